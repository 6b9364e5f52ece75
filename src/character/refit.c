/* Changing a character's shape, yaw, up direction or position, where there is room. */
#include "character/refit.h"

#include "character/form.h"
#include "character/spread.h"
#include "walk/ground.h"

#define MAX_TURN_HALVINGS 4 /* of a step that does not fit */

/* Enough for a full turn of any body with the default skin. A thinner body stops short. */
#define MAX_TURN_STEPS 16384

/* How a new form may be fitted in. */
typedef struct fitting {
    /* The end of the body that lies toward `anchor` is put at `point`, which is relative to the old
     * position. With no anchor the position stays. */
    vec3 anchor, point;
    float max_push, max_lift;
    bool needs_gap; /* It must not be left cramped, or it would later move by itself. */
} fitting;

/* Whether the present form fits near its position. If so, the mover goes there. */
static bool fits_nearby(body *b, const fitting *fit)
{
    mover *m = &b->walker.mover;
    const vec3 at = b->state.at;
    colli_body_begin_move(b, 0, 0);
    colli_mover_find_contacts(m);
    const vec3 pressed = v_neg(colli_mover_way_out(m, NULL, 0, true));
    if (b->options.strength) b->clear_way(b, &pressed, b->options.strength);
    const bool is_clear = colli_mover_depenetrate(m) && !(fit->needs_gap && mover_is_cramped(m));
    if (is_clear && v_length(v_sub(m->at, at)) <= fit->max_push) return true;
    if (!b->state.grounded) return false;
    /* On a slope or beside a kerb, the new form may be in the ground. So lower it from above. */
    m->at = v_along(at, m->up, fit->max_lift);
    colli_mover_find_contacts(m);
    if (mover_is_cramped(m)) return false;
    colli_mover_move(m, v_scale(m->up, -fit->max_lift));
    /* Only a floor may lift it far, or a turn could screw it up out of a crack. */
    const contact *under = colli_underfoot(&b->walker);
    return height_of(&b->walker, v_sub(m->at, at)) <= fit->max_push || !fit->needs_gap ||
           (under && is_floor(&b->walker, under));
}

static void undo_refit(colli_character *c, const body_state *state, vec3 position)
{
    c->body.state = *state;
    c->body.position = position;
    colli_body_take_form(&c->body, &state->form);
    colli_publish_position(c);
}

/* A body that changes its height or its place must not carry those who stand on it. */
static void finish_refit(colli_character *c, bool leaves_riders)
{
    body *b = &c->body;
    if (leaves_riders)
        colli_body_leave_riders(b, v_add(b->walker.mover.origin, b->walker.mover.at));
    b->state.spawning = c->crush.crushed = false;
    colli_end_move(c);
    forget_surroundings(b);
}

/* Takes a new form, or else changes nothing and goes back to `store`. */
static colli_status refit(colli_character *c, const body_form *form, fitting fit,
                          const body_store *store)
{
    body *b = &c->body;
    const body_state before = b->state;
    const vec3 position = b->position;
    colli_status status = colli_body_take_form(b, form);
    /* No character can be made with boxes, so a new one takes them as if it had been. */
    const bool as_if_new =
        form->kind == FORM_BOXES && before.form.kind != FORM_BOXES && before.spawning;
    if (status >= 0 && !as_if_new) {
        const mover *m = &b->walker.mover;
        const vec3 shift = v_along(fit.point, fit.anchor, -colli_mover_extent(m, fit.anchor));
        fit.max_lift = f_min(fit.max_lift, f_min(body_radius(b), colli_mover_half_size(m, m->up)));
        b->state.at = v_add(b->state.at, shift);
        b->state.footing_depth += height_of(&b->walker, shift);
        if (!fits_nearby(b, &fit)) status = COLLI_ERROR_NO_ROOM;
    }
    if (status >= 0 && !c->is_isolated) status = colli_body_shape_collider(b, false);
    if (status >= 0 && !as_if_new) finish_refit(c, !v_is_zero(fit.anchor));
    if (status < 0) {
        b->store = *store;
        undo_refit(c, &before, position);
    }
    return status;
}

colli_status colli_reshape(colli_character *c, const body_form *form, const body_store *before)
{
    body *b = &c->body;
    const body_store after = b->store;
    const vec3 up = b->walker.mover.up;
    const float push = 2 * b->options.skin;
    const fitting head = {up, v_scale(up, colli_mover_extent(&b->walker.mover, up)), push, FLT_MAX,
                          false};
    const fitting feet = {v_neg(up), v_scale(up, -b->walker.limits.feet_depth), push, FLT_MAX,
                          false};
    const bool tucks = b->options.flags & COLLI_CHARACTER_TUCK && !b->state.grounded;
    colli_status status = tucks ? refit(c, form, head, before) : COLLI_ERROR_NO_ROOM;
    b->store = after;
    if (status == COLLI_ERROR_NO_ROOM) status = refit(c, form, feet, before);
    if (status < 0) b->store = *before;
    colli_store_release(b, status < 0 ? &after : before, &b->store);
    return status;
}

colli_status colli_set_up(colli_character *c, const body_form *form)
{
    const walker *w = &c->body.walker;
    fitting fit = {.max_push = v_length(w->mover.half), .max_lift = FLT_MAX};
    /* A deck that tilts has carried the feet, so the body follows it by turning about them. */
    if (c->carrier.tilts)
        fit.anchor = v_neg(form->up), fit.point = v_scale(w->mover.up, -w->limits.feet_depth);
    return refit(c, form, fit, &c->body.store);
}

/* In one step, no point of the body moves more than a quarter of its thinnest part. So whatever the
 * body meets is still nearest on the side that it came from, and pushes the body back that way. */
colli_status colli_turn(colli_character *c, float radians)
{
    body *b = &c->body;
    const mover *m = &b->walker.mover;
    const float reach = v_length(v_add(m->half, v_abs(m->middle))), skin = b->options.skin;
    const float highest = height_of(&b->walker, b->position) + b->walker.limits.step_height + skin;
    float step = f_max(0.5f * b->thinnest, skin) / reach, left = f_abs(radians);
    for (int steps = 0, halvings = 0; left > 0; steps++) {
        if (steps == MAX_TURN_STEPS || halvings > MAX_TURN_HALVINGS) return COLLI_HIT;
        body_form form = b->state.form;
        const float angle = f_min(step, left);
        form.yaw += f_sign(radians) * angle;
        if (f_abs(form.yaw) > 0.5f * FULL_TURN) form.yaw -= f_sign(form.yaw) * FULL_TURN;
        const vec3 before = b->position;
        const fitting fit = {.max_push = 2 * (angle * reach + skin),
                             .max_lift = f_max(highest - height_of(&b->walker, before), 0),
                             .needs_gap = true};
        if (refit(c, &form, fit, &b->store) >= 0) left -= angle;
        else step = 0.5f * angle, halvings++;
        b->state.turn_offset = v_add(b->state.turn_offset, v_sub(b->position, before));
    }
    return COLLI_OK;
}

colli_status colli_teleport(colli_character *c, vec3 position)
{
    body *b = &c->body;
    mover *m = &b->walker.mover;
    const body_state before = b->state;
    b->state.origin = position;
    b->state.at = v_splat(0);
    forget_surroundings(b);
    colli_body_refresh(b);
    colli_body_begin_move(b, 0, 0);
    colli_spread(b);
    colli_mover_find_contacts(m);
    const bool was_inside = !v_is_zero(m->at) || colli_mover_least_gap(m) < -m->noise;
    if (!colli_mover_find_room(m, true)) {
        undo_refit(c, &before, b->position);
        return COLLI_ERROR_NO_ROOM;
    }
    finish_refit(c, true);
    b->state.grounded = b->state.perched = b->hindered = c->disturbed = c->crush.run_over = false;
    b->state.went_under = false;
    b->state.turn_offset = v_splat(0);
    b->state.clock = b->world->clock;
    c->carrier = (carrier_state){.id = 0};
    c->flight = (flight_state){.rise_speed = 0};
    report_teleport(&c->reporter);
    report_speeds(&c->reporter, &c->flight, m->up);
    return was_inside ? COLLI_INSIDE : COLLI_OK;
}
