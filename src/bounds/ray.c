/* Rays against boxes, by the slab method. It never divides by a zero speed, so no NaN arises. */
#include "bounds/bounds.h"

static colli_status ray_from_inside(const colli_aabb *box, vec3 from, colli_hit *hit)
{
    vec3 normal;
    float depth = colli_aabb_way_out(&(colli_aabb){from, from}, box, &normal);
    *hit = (colli_hit){.distance = -depth,
                       .point = v_along(from, normal, depth),
                       .normal = normal,
                       .surface_normal = normal,
                       .flags = COLLI_HIT_INSIDE};
    return COLLI_INSIDE;
}

bool colli_enter_slabs(const colli_aabb *box, vec3 move, unsigned open_axes, float slop,
                       box_entry *entry)
{
    float enter = -FLT_MAX, leave[2] = {FLT_MAX, FLT_MAX}; /* for closed axes, and for open axes */
    bool entered_open = false;
    for (int axis = 0; axis < 3; axis++) {
        float low = v_at(box->min, axis), high = v_at(box->max, axis), step = v_at(move, axis);
        bool open = open_axes >> axis & 1, back = step < 0;
        float near = back ? -high : low, far = back ? -low : high, speed = f_abs(step);
        float sunk = open ? near + slop : near, out = open ? far - slop : far;
        if (speed <= 0) {
            if (open ? sunk >= 0 || out <= 0 : near > 0 || far < 0) return false;
            continue;
        }
        leave[open] = f_min(leave[open], out / speed);
        sunk /= speed;
        if (enter >= sunk) continue;
        enter = sunk;
        entered_open = open;
        *entry = (box_entry){open ? f_max(near / speed, 0) : f_abs(sunk),
                             v_on_axis(axis, back ? 1.0f : -1.0f)};
    }
    leave[entered_open] = f_min(leave[entered_open], 1);
    return enter >= 0 && leave[0] >= enter && leave[0] > 0 && enter < leave[1];
}

colli_status colli_ray_through_slabs(const colli_aabb *box, vec3 from, vec3 move,
                                     unsigned open_axes, colli_hit *hit)
{
    const colli_aabb near = {v_sub(box->min, from), v_sub(box->max, from)};
    if (v_largest(near.min) < 0 && v_smallest(near.max) > 0) return ray_from_inside(box, from, hit);
    box_entry entry = {.fraction = 0};
    if (!colli_enter_slabs(&near, move, open_axes, 0, &entry)) return COLLI_MISS;
    *hit = (colli_hit){.fraction = entry.fraction,
                       .point = aabb_nearest(box, v_along(from, move, entry.fraction)),
                       .normal = entry.normal,
                       .surface_normal = entry.normal};
    return COLLI_HIT;
}

colli_status colli_aabb_ray(const colli_aabb *box, colli_vec3_in from, colli_vec3_in move,
                            colli_hit *hit)
{
    vec3 start, step;
    colli_hit unwanted;
    TRY(colli_check_aabb(box));
    TRY(read_vec(from, &start));
    TRY(read_vec(move, &step));
    return colli_ray_through_slabs(box, start, step, 0, hit ? hit : &unwanted);
}

colli_status colli_obb_ray(const colli_obb *box, colli_vec3_in from, colli_vec3_in move,
                           colli_hit *hit)
{
    vec3 start, step;
    colli_hit local;
    TRY(colli_check_obb(box));
    TRY(read_vec(from, &start));
    TRY(read_vec(move, &step));
    colli_aabb own = obb_own_bounds(box);
    colli_status status = colli_ray_through_slabs(&own, obb_to_local(box, start),
                                                  axes_project(box->axes, step), 0, &local);
    if (status == COLLI_MISS || !hit) return status;
    *hit = local;
    hit->point = obb_to_world(box, local.point);
    hit->normal = hit->surface_normal = axes_combine(box->axes, local.normal);
    return status;
}
