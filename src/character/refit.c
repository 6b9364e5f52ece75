/* Changing a character's shape, turn, up direction or place, where there is room. */
#include "character/character.h"
#include "world/observer.h"

#define TURN_HALVINGS 4 /* of a step of a turn that does not fit */

/* Whether the present form fits within `most_push` of where it is; if so, it goes there. */
static bool fits_nearby(colli_character *c, float most_push)
{
    mover *m = &c->mover;
    const vec3 at = c->memory.at;
    colli_begin_move(c, 0, 0);
    if (colli_mover_depenetrate(m) && !f_less(most_push, v_length(v_sub(m->at, at)))) return true;
    if (!(c->memory.flags & STATE_GROUNDED)) return false;
    /* On a slope, a blunter shape with its feet in the same place is in the ground. */
    const float lift = f_min(c->stride / STEP_STRIDE, colli_body_half_size(c, m->up));
    m->at = v_along(at, m->up, lift);
    colli_mover_find_contacts(m);
    if (mover_is_cramped(m)) return false;
    colli_mover_move(m, v_scale(m->up, -lift));
    return true;
}

static void go_back_to(colli_character *c, const character_memory *before, vec3 position)
{
    c->memory = *before;
    colli_character_take_form(c, &before->form);
    colli_publish_position(c, position);
}

/* Its collider goes to where the mover is, and carries none of those who stand on it. */
static void leave_riders(colli_character *c)
{
    if (!c->report.body) return;
    colli_transform placement = c->world->colliders[slot_of(c->report.body)].given.placement;
    placement.position = v_add(c->mover.origin, c->mover.at);
    colli_world_place(c->world, c->report.body, &placement, COLLI_PLACE_TELEPORT);
}

static void finish_refit(colli_character *c)
{
    c->memory.flags &= ~(uint32_t)(STATE_PLACED | STATE_CRUSHED);
    colli_end_move(c);
    forget_surroundings(c);
}

/* Takes a new form. `anchor` is zero, or the direction of the end that stays in place, which was
 * `extent` from its position. Otherwise nothing changes. */
static colli_status refit(colli_character *c, const character_form *form, vec3 anchor, float extent,
                          float most_push, const body_store *store)
{
    const character_memory before = c->memory;
    const vec3 position = c->report.position;
    colli_status status = colli_character_take_form(c, form);
    /* No character is made with boxes, so one that has not moved yet takes them as if it were. */
    const bool fresh =
        form->kind == FORM_BOXES && before.form.kind != FORM_BOXES && before.flags & STATE_PLACED;
    if (status >= 0 && !fresh && !v_is_zero(anchor)) {
        const vec3 shift = v_scale(anchor, extent - colli_body_extent(c, anchor));
        c->memory.at = v_add(c->memory.at, shift);
        c->memory.footing_depth += height_of(c, shift);
    }
    if (status >= 0 && !fresh && !fits_nearby(c, most_push)) status = COLLI_ERROR_NO_ROOM;
    if (status >= 0 && !fresh) {
        if (!v_is_zero(anchor)) leave_riders(c);
        finish_refit(c);
    }
    if (status >= 0) status = colli_character_shape_body(c, false);
    if (status < 0) {
        c->store = *store;
        go_back_to(c, &before, position);
    }
    return status;
}

colli_status colli_character_reshape(colli_character *c, const character_form *form,
                                     const body_store *before)
{
    const body_store after = c->store;
    const vec3 up = c->mover.up;
    const float feet = c->half_height, head = colli_body_extent(c, up), push = 2 * c->options.skin;
    bool tucks = c->options.flags & COLLI_CHARACTER_TUCK && !(c->memory.flags & STATE_GROUNDED);
    colli_status status = tucks ? refit(c, form, up, head, push, before) : COLLI_ERROR_NO_ROOM;
    c->store = after;
    if (status == COLLI_ERROR_NO_ROOM) status = refit(c, form, v_neg(up), feet, push, before);
    if (status < 0) c->store = *before;
    colli_store_release(c, status < 0 ? &after : before, &c->store);
    return status;
}

static colli_status set_character_shape(colli_character *character, const colli_shape *shape)
{
    if (!character) return COLLI_ERROR_NULL;
    const body_store before = character->store;
    character_form form = character->memory.form;
    TRY(colli_form_set_shape(character, &form, shape));
    colli_sync_with_world(character, false);
    return colli_character_reshape(character, &form, &before);
}

colli_status colli_character_set_shape(colli_character *character, const colli_shape *shape)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SET_SHAPE, call->shape = shape);
    return after_call(call, set_character_shape(character, shape));
}

static colli_status set_character_up(colli_character *c, colli_vec3_in up)
{
    vec3 direction;
    if (!c) return COLLI_ERROR_NULL;
    TRY(read_vec(up, &direction));
    character_form form = c->memory.form;
    TRY(colli_form_set_up(&form, direction));
    colli_sync_with_world(c, false);
    return refit(c, &form, v_splat(0), 0, v_length(c->mover.half), &c->store);
}

colli_status colli_character_set_up(colli_character *character, colli_vec3_in up)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SET_UP, call->move = up);
    return after_call(call, set_character_up(character, up));
}

/* No point goes further in one step than half way into the thinnest part of the body. So whatever
 * it meets is still nearest on the side from which it came, and pushes the body back that way. */
colli_status colli_turn(colli_character *c, float radians)
{
    if (!f_less(0, f_abs(radians))) return COLLI_OK;
    const float reach = v_length(v_add(c->mover.half, v_abs(c->mover.middle)));
    const float travel = f_max(0.5f * c->thinnest, c->options.skin);
    float step = travel / reach, left = f_abs(radians);
    for (int refusals = 0; f_less(0, left);) {
        character_form form = c->memory.form;
        const float angle = f_min(step, left);
        form.yaw += f_sign(radians) * angle;
        if (f_less(0.5f * FULL_TURN, f_abs(form.yaw))) form.yaw -= f_sign(form.yaw) * FULL_TURN;
        if (refit(c, &form, v_splat(0), 0, 2 * (angle * reach + c->options.skin), &c->store) >= 0)
            left -= angle;
        else if (refusals++ < TURN_HALVINGS) step = 0.5f * angle;
        else return COLLI_HIT;
    }
    return COLLI_OK;
}

static colli_status turn_character(colli_character *character, float radians)
{
    if (!character) return COLLI_ERROR_NULL;
    TRY(check_float(radians));
    if (f_less(FULL_TURN, f_abs(radians))) return COLLI_ERROR_LIMIT;
    colli_sync_with_world(character, false);
    return colli_turn(character, radians);
}

colli_status colli_character_turn(colli_character *character, float radians)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_TURN, call->numbers[0] = radians);
    return after_call(call, turn_character(character, radians));
}

static colli_status teleport_character(colli_character *c, colli_vec3_in position)
{
    vec3 place;
    if (!c) return COLLI_ERROR_NULL;
    TRY(read_vec(position, &place));
    character_memory *memory = &c->memory;
    const character_memory before = *memory;
    memory->origin = place;
    memory->at = v_splat(0);
    forget_surroundings(c);
    colli_refresh_cache(c);
    colli_prepare_mover(c, 0, 0);
    colli_spread(c);
    colli_mover_find_contacts(&c->mover);
    bool inside =
        !v_is_zero(c->mover.at) || f_less(colli_mover_least_gap(&c->mover), -c->mover.noise);
    if (!colli_mover_find_room(&c->mover, true)) {
        go_back_to(c, &before, c->report.position);
        return COLLI_ERROR_NO_ROOM;
    }
    leave_riders(c);
    finish_refit(c);
    memory->flags &= STATE_RETUNED;
    memory->seen = c->world->clock;
    memory->momentum = memory->carried = c->report.velocity = v_splat(0);
    memory->turned = memory->rise_speed = c->report.rise_speed = 0;
    memory->carrier = c->report.flags = 0;
    return inside ? COLLI_INSIDE : COLLI_OK;
}

colli_status colli_character_teleport(colli_character *character, colli_vec3_in position)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_TELEPORT, call->from = position);
    return after_call(call, teleport_character(character, position));
}
