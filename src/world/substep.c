#include "world/substep.h"

/* Copies a collider as it is at the end of the substep. During a teleport it is nowhere. */
static bool place_in_substep(const substep *s, uint32_t slot, collider *copy)
{
    const movement way = movement_of(s, slot);
    if (is_teleport(way)) return false;
    const colli_transform placement = colli_movement_at(way, s->to);
    colli_collider_copy(s->view.world, slot, &placement, copy);
    return true;
}

static NO_INLINE void visit_as_it_was(const substep *s, uint32_t slot, vec3 origin, visitor *v)
{
    collider copy;
    if (place_in_substep(s, slot, &copy)) colli_placed_visit(s->view.world, &copy, slot, origin, v);
}

void colli_substep_visit(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    const substep *s = (const substep *)view;
    /* A solid character is always where it is now, even if it has teleported or changed shape. */
    const uint32_t missed = view->world->colliders[slot].is_body ? 0 : missed_count(s, slot);
    for (uint32_t i = 0; i < s->count; i++)
        if (s->slots[i] == slot) return;
    if (s->riding && missed > s->age) return;
    if (missed) visit_as_it_was(s, slot, origin, v);
    else colli_collider_visit(view->world, slot, origin, v);
}

void colli_substep_each(substep *s, vec3 from, vec3 to, float reach, view_taker *take)
{
    const mover *m = s->mover;
    const vec3 half_way = v_scale(v_sub(to, from), 0.5f), middle = v_add(from, half_way);
    visitor box = colli_body_visitor(m, middle, middle, TOUCH_REACH * m->skin + reach);
    view_taker *const usual = s->view.take;
    box.half = v_add(box.half, v_abs(half_way));
    s->view.take = take;
    s->view.triggers = true;
    colli_world_each(&s->view, m->origin, &box, NULL);
    s->view.take = usual;
    s->view.triggers = false;
}

static void survey_collider(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    substep *s = (substep *)view;
    const uint32_t missed = missed_count(s, slot);
    const movement way = movement_of(s, slot);
    if (missed > s->max_missed) s->max_missed = missed;
    if (is_teleport(way) || !colli_movement_enters(view->world, slot, way, origin, v)) return;
    s->meets_any = true;
    s->max_angle = f_max(s->max_angle, colli_movement_angle(way));
    s->max_travel =
        f_max(s->max_travel, v_l1_norm(colli_carry(way.from, way.to, origin, s->outset)));
}

void colli_substep_survey(substep *s, vec3 carry)
{
    s->meets_any = false;
    s->max_travel = 0;
    s->view.any_order = true;
    colli_substep_each(s, s->outset, v_add(s->outset, carry),
                       0.25f * s->max_angle * v_l1_norm(carry), survey_collider);
    s->view.any_order = false;
}

bool colli_substep_meets(const substep *s, uint32_t slot, const visitor *v, collider *now,
                         vec3 *carry)
{
    const movement way = movement_of(s, slot);
    if (!colli_movement_enters(s->view.world, slot, way, s->mover->origin, v) ||
        !place_in_substep(s, slot, now))
        return false;
    const colli_transform before = colli_movement_at(way, s->from);
    *carry = colli_carry(&before, &now->placement, s->mover->origin, s->start);
    return true;
}

vec3 colli_substep_push(substep *s, uint32_t slot, const collider *now, vec3 carry)
{
    if (s->count == MAX_PUSH_PLANES) return v_splat(0); /* It still pushes, by its overlap. */
    mover *m = s->mover;
    collider_view lone = colli_collider_view(s->view.world, slot);
    lone.placed = now;
    const vec3 goal = m->at;
    const bool is_locked = m->is_locked;
    m->scene = &lone.base;
    m->is_locked = false; /* In the collider's frame, the body's plane moves. */
    m->one_way_depth =
        colli_movement_angle(movement_of(s, slot)) * (s->to - s->from) * v_length(m->half);
    m->at = v_add(s->start, carry);
    colli_mover_find_contacts(m);
    if (mover_is_cramped(m)) colli_mover_depenetrate(m);
    colli_mover_slide_by(m, v_sub(goal, m->at), NULL);
    const vec3 push = v_sub(m->at, goal);
    m->at = goal;
    m->one_way_depth = 0;
    m->is_locked = is_locked;
    m->scene = &s->view.base;
    clearance behind = {colli_unit(push), v_length(push), 1};
    if (behind.gap <= MIN_PUSH * m->skin + 4 * m->noise) return v_splat(0);
    mover_lock_clearance(m, &behind);
    s->slots[s->count] = slot;
    s->planes[s->count++] =
        (colli_plane){behind.normal, v_dot(behind.normal, goal) + behind.gap * behind.stretch};
    return push;
}
