/* The public calls that change a character between its moves. */
#include "character/crowd.h"
#include "character/form.h"
#include "character/options.h"
#include "character/refit.h"
#include "character/spread.h"

/* The new body is a shape, or else a box set. */
static colli_status set_body(colli_character *c, const colli_shape *shape,
                             const colli_geometry *boxes)
{
    if (!c || (!shape && !boxes)) return COLLI_ERROR_NULL;
    body *b = &c->body;
    const body_store before = b->store;
    const body_form *old = &b->state.form;
    body_form form = {FORM_BOXES, .yaw = old->yaw, .upright = old->upright, .up = old->up};
    TRY(shape ? colli_form_set_shape(b, &form, shape)
              : colli_compound_create(boxes, &b->allocator, &b->store.compound));
    colli_sync_with_world(c, false);
    return colli_reshape(c, &form, &before);
}

colli_status colli_character_set_shape(colli_character *character, const colli_shape *shape)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SET_SHAPE, call->shape = shape);
    return after_call(call, set_body(character, shape, NULL));
}

colli_status colli_character_set_boxes(colli_character *character, const colli_geometry *boxes)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SET_BOXES, call->geometry = boxes);
    return after_call(call, set_body(character, NULL, boxes));
}

static colli_status set_up(colli_character *c, colli_vec3_in up)
{
    vec3 direction;
    if (!c) return COLLI_ERROR_NULL;
    TRY(read_vec(up, &direction));
    body_form form = c->body.state.form;
    TRY(colli_form_set_up(&form, direction));
    TRY(colli_check_plane(c->body.options.plane_normal, form.up));
    colli_sync_with_world(c, false);
    return colli_set_up(c, &form);
}

colli_status colli_character_set_up(colli_character *character, colli_vec3_in up)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SET_UP, call->move = up);
    return after_call(call, set_up(character, up));
}

static colli_status turn_character(colli_character *c, float radians)
{
    if (!c) return COLLI_ERROR_NULL;
    TRY(check_float(radians));
    if (f_abs(radians) > FULL_TURN) return COLLI_ERROR_LIMIT;
    colli_sync_with_world(c, false);
    push_chain chain = {0, 0};
    c->chain = &chain;
    const colli_status status = colli_turn(c, radians);
    c->chain = NULL;
    return status;
}

colli_status colli_character_turn(colli_character *character, float radians)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_TURN, call->numbers[0] = radians);
    return after_call(call, turn_character(character, radians));
}

colli_status colli_character_teleport(colli_character *character, colli_vec3_in position)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_TELEPORT, call->from = position);
    vec3 place;
    const colli_status status = character ? read_vec(position, &place) : COLLI_ERROR_NULL;
    return after_call(call, status < 0 ? status : colli_teleport(character, place));
}

static colli_status hold_collider(colli_character *c, colli_id held)
{
    if (!c) return COLLI_ERROR_NULL;
    body *b = &c->body;
    if (held && !colli_world_find(b->world, held)) return COLLI_ERROR_STALE_ID;
    if (held && held == b->collider) return COLLI_ERROR_IN_USE;
    if (held == (c->carrier.held ? c->carrier.id : 0)) return COLLI_OK;
    colli_sync_with_world(c, true);
    c->carrier.held = true;
    if (held) colli_carrier_set(&c->carrier, b->world, held);
    else colli_carrier_find_ground(&c->carrier, b);
    const bool keeps_velocity = b->options.flags & COLLI_CHARACTER_KEEP_VELOCITY && !c->carrier.id;
    c->flight.drift = keeps_velocity ? c->carrier.velocity : v_splat(0);
    c->flight.momentum = c->flight.drifted = v_splat(0);
    b->resting = false;
    colli_publish_position(c);
    return COLLI_OK;
}

colli_status colli_character_hold(colli_character *character, colli_id held)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_HOLD, call->id = held);
    return after_call(call, hold_collider(character, held));
}

static colli_status shift_character(colli_character *c, colli_vec3_in offset)
{
    vec3 by;
    if (!c) return COLLI_ERROR_NULL;
    body *b = &c->body;
    TRY(read_vec(offset, &by));
    TRY(check_vec(v_add(b->position, by)));
    forget_surroundings(b);
    colli_body_refresh(b);
    b->state.origin = v_add(b->state.origin, by);
    b->position = v_add(b->state.origin, b->state.at);
    c->carrier.placement.position = v_add(c->carrier.placement.position, by);
    colli_report_shift(&c->reporter, by);
    colli_publish_position(c);
    return COLLI_OK;
}

colli_status colli_character_shift(colli_character *character, colli_vec3_in offset)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SHIFT, call->move = offset);
    return after_call(call, shift_character(character, offset));
}

colli_status colli_character_get_options(const colli_character *character,
                                         colli_character_options *options)
{
    if (!character || !options) return COLLI_ERROR_NULL;
    *options = character->body.options;
    options->up = character->body.state.form.up;
    const collider *own = colli_world_find(character->body.world, character->body.collider);
    if (own) options->key = own->key; /* A snapshot may have brought back another. */
    return COLLI_OK;
}

static colli_status set_options(colli_character *c, const colli_character_options *options)
{
    if (!c || !options) return COLLI_ERROR_NULL;
    body *b = &c->body;
    colli_character_options before;
    colli_character_get_options(c, &before);
    TRY(colli_body_take_options(b, options));
    const colli_status status = colli_body_shape_collider(b, options->layers != before.layers ||
                                                                 options->key != before.key);
    if (status < 0) colli_body_take_options(b, &before);
    else b->state.retuned = true;
    /* The plane of a lock passes through the body's origin, so a new plane needs a new origin. */
    if (!v_equal(b->options.plane_normal, before.plane_normal)) {
        b->state.origin = b->position;
        b->state.at = v_splat(0);
    }
    /* A ghost that turns solid may be inside other characters, as a new one may. */
    if (status >= 0 &&
        (b->options.layers & ~before.layers || b->options.filter.layers & ~before.filter.layers)) {
        colli_sync_with_world(c, false);
        colli_body_begin_move(b, 0, 0);
        b->state.spawning |= !colli_spread(b);
        colli_end_move(c);
        forget_surroundings(b);
    }
    report_pose(&c->reporter, b);
    return status;
}

colli_status colli_character_set_options(colli_character *character,
                                         const colli_character_options *options)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SET_OPTIONS, call->character_options = options);
    return after_call(call, set_options(character, options));
}
