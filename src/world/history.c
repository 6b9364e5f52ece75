/* Reads the record of motion: where a collider was, and how it carries a point. */
#include "world/history.h"

/* Treat a movement as straight if the sine of half its turn is below this. Its arc and its chord
 * then differ only by rounding. */
#define MIN_ARC_SINE 1e-4f

uint64_t colli_history_time(const colli_world *world, uint32_t slot, uint32_t which)
{
    const uint32_t before = which ? world->histories[slot].before[which - 1] : 0;
    return before == NEVER ? 0 : world->colliders[slot].placed_at - before;
}

uint32_t colli_movement_count(const colli_world *world, uint32_t slot, uint64_t since)
{
    uint32_t count = 0;
    while (count < HISTORY_LENGTH && colli_history_time(world, slot, count) > since) count++;
    return count;
}

movement colli_movement(const colli_world *world, uint32_t slot, uint64_t since, uint32_t age)
{
    const history *h = &world->histories[slot];
    const uint32_t count = colli_movement_count(world, slot, since),
                   later = age < count ? age : count;
    const colli_transform *to = later ? &h->from[later - 1] : &world->colliders[slot].placement;
    return age < count ? (movement){&h->from[age], to, placement_flags(h, age)}
                       : (movement){to, to, 0};
}

/* A speed over less than 1e-20 seconds would not be finite. */
float colli_per_second(float dt) { return dt > 0 ? 1 / f_max(dt, 1e-20f) : 0; }

static vec3 quat_axis(colli_quat q) { return v_make(q.x, q.y, q.z); }

colli_quat colli_turn_between(const colli_transform *from, const colli_transform *to)
{
    const colli_quat *q = &from->rotation;
    colli_quat back = {-q->x, -q->y, -q->z, q->w}, turn = {0, 0, 0, 1};
    if (memcmp((const void *)q, (const void *)&to->rotation, sizeof *q) != 0)
        colli_quat_combine(&back, &to->rotation, &turn);
    return turn.w < 0 ? (colli_quat){-turn.x, -turn.y, -turn.z, -turn.w} : turn;
}

void colli_swept_bounds(const colli_aabb *from, const colli_aabb *to, movement way, colli_aabb *box)
{
    *box = *to;
    if (is_teleport(way)) return;
    colli_aabb_widen(box, from);
    /* A turning point follows an arc, which bulges from its chord by at most half the chord's
     * length times the sine of half the angle. */
    const float sine = v_length(quat_axis(colli_turn_between(way.from, way.to)));
    const float bulge = 0.5f * sine * v_length(v_sub(box->max, box->min));
    box->min = v_grow(box->min, -bulge);
    box->max = v_grow(box->max, bulge);
}

float colli_movement_angle(movement p)
{
    colli_quat turn = colli_turn_between(p.from, p.to);
    return v_is_zero(quat_axis(turn)) ? 0 : 2 * colli_angle_of(turn.w, v_length(quat_axis(turn)));
}

colli_transform colli_movement_at(movement p, float fraction)
{
    if (fraction >= 1) return *p.to;
    colli_transform at = *p.from;
    if (fraction <= 0 || p.from == p.to) return at;
    const vec3 turn = quat_axis(colli_turn_between(p.from, p.to)), axis = colli_unit(turn);
    const vec3 chord = v_sub(p.to->position, at.position), across = v_across(chord, axis);
    float half = 0.5f * colli_movement_angle(p), sine, cosine, lag_sine, lag_cosine;
    colli_sin_cos(fraction * half, &sine, &cosine);
    colli_sin_cos((fraction - 1) * half, &lag_sine, &lag_cosine);
    /* The chord to a point part of the way along the arc is the whole chord, turned back and then
     * shortened. */
    vec3 part = v_along(v_scale(across, lag_cosine), v_cross(axis, across), lag_sine);
    float share = v_length(turn) > MIN_ARC_SINE ? sine / v_length(turn) : fraction;
    at.position = v_add(at.position, v_along(v_scale(part, share), v_sub(chord, across), fraction));
    at.scale = v_along(at.scale, v_sub(p.to->scale, at.scale), fraction);
    const colli_quat turned = {axis.x * sine, axis.y * sine, axis.z * sine, cosine};
    colli_quat_combine(&p.from->rotation, &turned, &at.rotation);
    return at;
}

vec3 colli_carry(const colli_transform *from, const colli_transform *to, vec3 origin, vec3 at)
{
    const vec3 shift = v_sub(to->position, from->position);
    colli_transform unshifted = *to;
    unshifted.position = from->position;
    frame then, now;
    if (same_placement(from, &unshifted) || colli_read_frame(from, &then) < 0 ||
        colli_read_frame(to, &now) < 0)
        return shift;
    const vec3 arm = v_add(v_sub(origin, from->position), at);
    return v_add(shift, v_sub(colli_frame_to_world(&now, colli_frame_to_local(&then, arm)), arm));
}

void colli_collider_copy(const colli_world *world, uint32_t slot, const colli_transform *placement,
                         collider *copy)
{
    *copy = world->colliders[slot];
    if (!same_placement(placement, &copy->placement)) colli_collider_place(copy, placement);
}

void colli_bounds_at(const colli_world *world, uint32_t slot, const colli_transform *placement,
                     colli_aabb *bounds)
{
    collider copy;
    colli_collider_copy(world, slot, placement, &copy);
    *bounds = copy.bounds;
}

bool colli_movement_enters(const colli_world *world, uint32_t slot, movement way, vec3 origin,
                           const visitor *v)
{
    if (way.from == way.to) return false;
    colli_aabb from, to, swept;
    colli_bounds_at(world, slot, way.from, &from);
    colli_bounds_at(world, slot, way.to, &to);
    colli_swept_bounds(&from, &to, way, &swept);
    const colli_aabb box = aabb_about(v_add(origin, v->from), v->half);
    return aabbs_meet(&swept, &box);
}
