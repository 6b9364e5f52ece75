/* The speeds that are left after a move. */
#include "character/velocity.h"

#include "walk/ground.h"

/* Cosine: a contact whose normal is this close to its face's is on the face, and not on an edge. */
#define ON_FACE_COSINE 0.999f

move_start colli_move_start(const body *b, vec3 ground_velocity)
{
    move_start start = {b->state.grounded, ground_velocity, {0, 0, 0}};
    const contact *slope = start.grounded ? NULL : colli_steep_underfoot(&b->walker);
    if (slope && v_dot(slope->separation.normal, contact_face_normal(slope)) > ON_FACE_COSINE)
        start.slope_normal = slope->separation.normal;
    return start;
}

static bool met_ceiling(const walker *w)
{
    for (uint32_t i = 0; i < w->mover.contacts.count; i++)
        if (is_ceiling(w, &w->mover.contacts.list[i])) return true;
    return w->last_ceiling.met;
}

static float rise_speed_after(flight_state *flight, const walker *w, float speed,
                              const move_start *start)
{
    if (start->grounded) speed += height_of(w, start->ground_velocity);
    if (speed > 0) return met_ceiling(w) ? 0 : speed;
    if (v_is_zero(start->slope_normal) || colli_steep_underfoot(w)) return speed;
    /* The body has slid off the end of a steep face. It had only the part of its fall that lay
     * along the face, so that is what it takes into the air. */
    const vec3 along = v_across(v_scale(w->mover.up, speed), start->slope_normal);
    flight->momentum = v_add(flight->momentum, horizontal(w, along));
    return height_of(w, along);
}

vec3 colli_update_flight(flight_state *flight, const body *b, const move_order *order,
                         const move_start *start, float per_second)
{
    const walker *w = &b->walker;
    const bool falls = !b->state.grounded && !w->style.flies, walks = order->flags & MOVE_BY_WALK;
    if (!v_is_zero(flight->momentum) && !b->state.grounded)
        flight->momentum = colli_mover_project(&w->mover, flight->momentum);
    const vec3 own_move = v_along(w->clipped_move, flight->momentum, -order->dt);
    if (!falls) flight->momentum = v_splat(0);
    else if (start->grounded && b->options.flags & COLLI_CHARACTER_KEEP_VELOCITY)
        flight->momentum = walks ? horizontal(w, start->ground_velocity) : start->ground_velocity;
    if (walks)
        flight->rise_speed = falls ? rise_speed_after(flight, w, order->rise_speed, start) : 0;
    return v_is_zero(v_sub(own_move, order->move)) ? order->velocity
                                                   : v_scale(own_move, per_second);
}
