/* The speeds that are left after a move. */
#include "character/velocity.h"

#include "walk/ground.h"

/* For colli_character_walk(): clips the character's own fall and its momentum. */
static void update_fall(flight_state *flight, const walker *w, float speed)
{
    const mover *m = &w->mover;
    bool met_ceiling = w->last_ceiling.was_hit;
    for (uint32_t i = 0; i < m->contacts.count; i++)
        met_ceiling |= is_ceiling(w, &m->contacts.list[i]);
    flight->rise_speed = speed > 0 && met_ceiling ? 0 : speed;
    if (!m->contacts.count) return;
    /* A face turns the fall along itself. An edge does not, or it would fling the body off. */
    const contact *under = speed < 0 ? colli_underfoot(w) : NULL;
    const bool turns_fall =
        under && (is_on_face(under) || v_is_zero(colli_mover_project(m, v_neg(m->up))));
    const vec3 clipped =
        colli_mover_project(m, v_along(flight->momentum, m->up, turns_fall ? speed : 0));
    flight->momentum = horizontal(w, clipped);
    if (turns_fall) flight->rise_speed = f_min(height_of(w, clipped), 0);
}

void colli_update_flight(flight_state *flight, const body *b, const move_order *order,
                         const move_outcome *outcome)
{
    const walker *w = &b->walker;
    const bool falls = !b->state.grounded && !w->style.flies, walks = order->flags & MOVE_BY_WALK;
    vec3 added = v_splat(0); /* what the walker made of the move beside the order's */
    if (is_coasting(flight)) {
        /* The contacts stand still, and so can block only the drift that was left for this move. */
        const vec3 due = drift_due(flight, order->dt), drift = colli_mover_project(&w->mover, due);
        flight->drift = v_along(flight->drift, v_sub(drift, due), colli_per_second(order->dt));
        added = v_along(drift, flight->momentum, order->dt);
        if (b->state.grounded) added = horizontal(w, added);
        flight->drifted = v_splat(0);
    }
    flight->slides = order->flags & MOVE_BY_SLIDE;
    if (flight->slides) {
        const vec3 own = v_sub(w->clipped_move, added);
        const bool unclipped = v_equal(own, order->move);
        flight->velocity = unclipped ? order->velocity : v_scale(own, colli_per_second(order->dt));
    }
    if (!falls) {
        flight->momentum = flight->drift = v_splat(0);
        if (walks) flight->rise_speed = 0;
        return;
    }
    if (walks) update_fall(flight, w, order->rise_speed);
    if (!outcome->was_grounded) return;
    /* A jump always keeps the upward speed of a lift, since it would otherwise be no jump. */
    if (b->options.flags & COLLI_CHARACTER_KEEP_VELOCITY)
        flight->drift = outcome->take_off_velocity;
    else if (walks) flight->drift = v_scale(w->mover.up, height_of(w, outcome->take_off_velocity));
}
