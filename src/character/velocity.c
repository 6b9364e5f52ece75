/* The speeds that are left after a move. */
#include "character/velocity.h"

#include "walk/ground.h"

/* Cosine: a contact whose normal is this close to its face's is on the face, and not on an edge. */
#define ON_FACE_COSINE 0.999f
#define MIN_SECONDS 1e-20f /* A speed over less time would not be finite. */

move_outcome colli_begin_outcome(const body *b, carrier_state *carrier, float dt)
{
    move_outcome outcome = {.was_grounded = b->state.grounded, .ground_turn = carrier->turned};
    if (dt > 0) outcome.per_second = 1 / f_max(dt, MIN_SECONDS);
    if (!v_is_zero(carrier->carried))
        outcome.ground_velocity = v_scale(carrier->carried, outcome.per_second);
    carrier->velocity = outcome.ground_velocity;
    carrier->carried = v_splat(0);
    carrier->turned = 0;
    const contact *slope = b->state.grounded ? NULL : colli_steep_underfoot(&b->walker);
    if (slope && v_dot(slope->separation.normal, contact_face_normal(slope)) > ON_FACE_COSINE)
        outcome.slope_normal = slope->separation.normal;
    return outcome;
}

static bool met_ceiling(const walker *w)
{
    for (uint32_t i = 0; i < w->mover.contacts.count; i++)
        if (is_ceiling(w, &w->mover.contacts.list[i])) return true;
    return w->last_ceiling.met;
}

static float rise_speed_after(flight_state *flight, const walker *w, float speed,
                              const move_outcome *outcome)
{
    if (outcome->was_grounded) speed += height_of(w, outcome->ground_velocity);
    if (speed > 0) return met_ceiling(w) ? 0 : speed;
    if (v_is_zero(outcome->slope_normal) || colli_steep_underfoot(w)) return speed;
    /* The body has slid off the end of a steep face. It had only the part of its fall that lay
     * along the face, so that is what it takes into the air. */
    const vec3 along = v_across(v_scale(w->mover.up, speed), outcome->slope_normal);
    flight->momentum = v_add(flight->momentum, horizontal(w, along));
    return height_of(w, along);
}

void colli_update_flight(flight_state *flight, const body *b, const move_order *order,
                         const move_outcome *outcome)
{
    const walker *w = &b->walker;
    const bool falls = !b->state.grounded && !w->style.flies, walks = order->flags & MOVE_BY_WALK;
    if (!v_is_zero(flight->momentum) && !b->state.grounded)
        flight->momentum = colli_mover_project(&w->mover, flight->momentum);
    if (order->flags & MOVE_BY_SLIDE) {
        const vec3 own = v_along(w->clipped_move, flight->momentum, -order->dt);
        const bool unclipped = v_is_zero(v_sub(own, order->move));
        flight->velocity = unclipped ? order->velocity : v_scale(own, outcome->per_second);
    }
    if (!falls) flight->momentum = v_splat(0);
    else if (outcome->was_grounded && b->options.flags & COLLI_CHARACTER_KEEP_VELOCITY)
        flight->momentum =
            walks ? horizontal(w, outcome->ground_velocity) : outcome->ground_velocity;
    if (walks)
        flight->rise_speed = falls ? rise_speed_after(flight, w, order->rise_speed, outcome) : 0;
}
