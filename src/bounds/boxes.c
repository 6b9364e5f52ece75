/* Constructing boxes, and point queries on them. */
#include "bounds/bounds.h"

colli_status colli_aabb_from_points(const void *points, uint32_t count, uint32_t stride,
                                    colli_aabb *box)
{
    if (!box || (count && !points)) return COLLI_ERROR_NULL;
    if (!stride) stride = sizeof(vec3);
    if (stride < sizeof(vec3)) return COLLI_ERROR_OPTION;
    if (!count) return COLLI_ERROR_DEGENERATE;
    colli_aabb around = aabb_nothing();
    for (uint32_t i = 0; i < count; i++) {
        vec3 point;
        TRY(read_vec((const char *)points + (size_t)i * stride, &point));
        around = aabb_with_point(around, point);
    }
    *box = around;
    return COLLI_OK;
}

colli_status colli_aabb_contains(const colli_aabb *box, colli_vec3_in point)
{
    vec3 p;
    TRY(colli_check_aabb(box));
    TRY(read_vec(point, &p));
    return v_none_above(box->min, p) && v_none_above(p, box->max);
}

colli_status colli_aabb_closest(const colli_aabb *box, colli_vec3_in point, colli_vec3_out closest)
{
    colli_status held = colli_aabb_contains(box, point);
    TRY(held);
    if (!closest) return COLLI_ERROR_NULL;
    v_store(closest, aabb_nearest(box, v_load(point)));
    return held ? COLLI_INSIDE : COLLI_HIT;
}

colli_status colli_obb_from_aabb(const colli_aabb *box, const colli_transform *placement,
                                 colli_obb *placed)
{
    frame f;
    TRY(colli_check_aabb(box));
    TRY(colli_read_frame(placement, &f));
    if (!placed) return COLLI_ERROR_NULL;
    colli_obb result = {v_add(f.origin, colli_frame_to_world(&f, aabb_middle(box))),
                        v_abs(v_mul(aabb_half_size(box), f.scale)),
                        {f.axes[0], f.axes[1], f.axes[2]}};
    TRY(colli_check_obb(&result));
    *placed = result;
    return COLLI_OK;
}

vec3 colli_axes_reach(const vec3 *axes, vec3 half)
{
    const vec3 sizes[3] = {v_abs(axes[0]), v_abs(axes[1]), v_abs(axes[2])};
    return axes_combine(sizes, half);
}

colli_status colli_obb_bounds(const colli_obb *box, colli_aabb *bounds)
{
    TRY(colli_check_obb(box));
    if (!bounds) return COLLI_ERROR_NULL;
    *bounds = aabb_about(box->centre, colli_axes_reach(box->axes, box->half));
    return COLLI_OK;
}

vec3 colli_obb_corner(const colli_obb *box, unsigned index)
{
    vec3 h = box->half;
    return obb_to_world(
        box, v_make(index & 1 ? h.x : -h.x, index & 2 ? h.y : -h.y, index & 4 ? h.z : -h.z));
}

colli_obb colli_obb_part(const colli_obb *box, const colli_aabb *local)
{
    colli_obb part = *box;
    part.centre = obb_to_world(box, aabb_middle(local));
    part.half = aabb_half_size(local);
    return part;
}

colli_status colli_obb_corners(const colli_obb *box, void *corners)
{
    TRY(colli_check_obb(box));
    if (!corners) return COLLI_ERROR_NULL;
    for (unsigned i = 0; i < 8; i++)
        v_store((char *)corners + i * sizeof(vec3), colli_obb_corner(box, i));
    return COLLI_OK;
}

colli_status colli_obb_contains(const colli_obb *box, colli_vec3_in point)
{
    vec3 p;
    TRY(colli_check_obb(box));
    TRY(read_vec(point, &p));
    return obb_holds(box, p);
}

colli_status colli_obb_closest(const colli_obb *box, colli_vec3_in point, colli_vec3_out closest)
{
    colli_status held = colli_obb_contains(box, point);
    TRY(held);
    if (!closest) return COLLI_ERROR_NULL;
    vec3 p = v_load(point);
    v_store(closest, held ? p : obb_nearest(box, p));
    return held ? COLLI_INSIDE : COLLI_HIT;
}

void colli_aabb_widen(colli_aabb *box, const colli_aabb *other)
{
    *box = aabb_with_box(*box, *other);
}
