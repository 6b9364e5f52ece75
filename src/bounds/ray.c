/* Rays at boxes, by slabs. A ray along a slab is never divided by, so no NaN arises. */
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

colli_status colli_ray_through_slabs(const colli_aabb *box, vec3 from, vec3 move, colli_hit *hit)
{
    float enter = -FLT_MAX, leave = FLT_MAX;
    int entered = 0;
    bool within = true;
    for (int axis = 0; axis < 3; axis++) {
        float low = v_at(box->min, axis) - v_at(from, axis);
        float high = v_at(box->max, axis) - v_at(from, axis), step = v_at(move, axis);
        within &= f_less(low, 0) && f_less(0, high);
        if (float_key(step) == 0) {
            if (f_less(0, low) || f_less(high, 0)) return COLLI_MISS;
            continue;
        }
        float first = (f_less(0, step) ? low : high) / step;
        leave = f_min(leave, (f_less(0, step) ? high : low) / step);
        if (f_less(enter, first)) {
            enter = first;
            entered = axis;
        }
    }
    if (within) return ray_from_inside(box, from, hit);
    if (f_less(enter, 0) || f_less(f_min(leave, 1), enter) || !f_less(0, leave)) return COLLI_MISS;

    vec3 normal = v_on_axis(entered, f_less(0, v_at(move, entered)) ? -1.0f : 1.0f);
    *hit = (colli_hit){.fraction = f_abs(enter),
                       .point = aabb_nearest(box, v_along(from, move, enter)),
                       .normal = normal,
                       .surface_normal = normal};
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
    return colli_ray_through_slabs(box, start, step, hit ? hit : &unwanted);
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
                                                  axes_project(box->axes, step), &local);
    if (status == COLLI_MISS || !hit) return status;
    *hit = local;
    hit->point = obb_to_world(box, local.point);
    hit->normal = hit->surface_normal = axes_combine(box->axes, local.normal);
    return status;
}
