/* Operations on aligned and oriented boxes. Apart from the checks, they assume valid boxes. */
#ifndef COLLI_SRC_BOUNDS_H
#define COLLI_SRC_BOUNDS_H

#include "math/frame.h"

#include <colli/bounds.h>

colli_status colli_check_aabb(const colli_aabb *box);

/* Limits the size of each axis's coordinates, but does not check that the axes are orthonormal. */
colli_status colli_check_obb(const colli_obb *box);

/* An empty box, to be grown with the two functions below. */
static inline colli_aabb aabb_nothing(void)
{
    return (colli_aabb){v_splat(FLT_MAX), v_splat(-FLT_MAX)};
}

static inline colli_aabb aabb_with_point(colli_aabb a, vec3 point)
{
    return (colli_aabb){v_min(a.min, point), v_max(a.max, point)};
}

static inline colli_aabb aabb_with_box(colli_aabb a, colli_aabb b)
{
    return (colli_aabb){v_min(a.min, b.min), v_max(a.max, b.max)};
}

/* As aabb_with_box(), in place. Where speed does not matter, this call takes less code. */
void colli_aabb_widen(colli_aabb *box, const colli_aabb *other);

static inline colli_aabb aabb_about(vec3 centre, vec3 half)
{
    return (colli_aabb){v_sub(centre, half), v_add(centre, half)};
}

static inline vec3 aabb_middle(const colli_aabb *a) { return v_midpoint(a->min, a->max); }
static inline vec3 aabb_half_size(const colli_aabb *a)
{
    return v_scale(v_sub(a->max, a->min), 0.5f);
}

static inline vec3 aabb_nearest(const colli_aabb *a, vec3 point)
{
    return v_min(v_max(point, a->min), a->max);
}

HOT_INLINE bool v_none_above(vec3 a, vec3 b)
{
    return !f_less(b.x, a.x) && !f_less(b.y, a.y) && !f_less(b.z, a.z);
}

HOT_INLINE bool aabbs_meet(const colli_aabb *a, const colli_aabb *b)
{
    return v_none_above(a->min, b->max) && v_none_above(b->min, a->max);
}

static inline int v_largest_axis(vec3 a)
{
    return a.x < a.y ? (a.y < a.z ? 2 : 1) : a.x < a.z ? 2 : 0;
}

static inline vec3 obb_to_local(const colli_obb *box, vec3 point)
{
    return axes_project(box->axes, v_sub(point, box->centre));
}

static inline vec3 obb_to_world(const colli_obb *box, vec3 local)
{
    return v_add(box->centre, axes_combine(box->axes, local));
}

static inline bool obb_holds(const colli_obb *box, vec3 point)
{
    return v_none_above(v_abs(obb_to_local(box, point)), box->half);
}

/* The box in its own space. */
static inline colli_aabb obb_own_bounds(const colli_obb *box)
{
    return (colli_aabb){v_neg(box->half), box->half};
}

static inline vec3 obb_nearest(const colli_obb *box, vec3 point)
{
    colli_aabb own = obb_own_bounds(box);
    return obb_to_world(box, aabb_nearest(&own, obb_to_local(box, point)));
}

/* The half sizes of the aligned box around a box with these three axes. */
vec3 colli_axes_reach(const vec3 *axes, vec3 half);

vec3 colli_obb_corner(const colli_obb *box, unsigned index);

/* Turns `local`, an aligned box in the space of `box`, into an oriented box in the world. */
colli_obb colli_obb_part(const colli_obb *box, const colli_aabb *local);

typedef struct box_entry {
    float fraction;
    vec3 normal;
} box_entry;

/* ray.c: finds where a point that moves from the origin enters a box, by the slab method. To sweep
 * a box, widen the other box by its size first.
 *
 * On an open axis, the box excludes its faces and a layer `slop` deep, so that a body slides along
 * what it only touches. A ray has no open axes, or it would pass through seams. */
bool colli_enter_slabs(const colli_aabb *box, vec3 move, unsigned open_axes, float slop,
                       box_entry *entry);

/* A bit for each axis along which `size` is more than `least`. */
static inline unsigned axes_wider_than(vec3 size, float least)
{
    return (unsigned)((least < size.x) | (least < size.y) << 1 | (least < size.z) << 2);
}

/* ray.c: the slab test from any start, with the same answers as colli_aabb_ray(). */
colli_status colli_ray_through_slabs(const colli_aabb *box, vec3 from, vec3 move,
                                     unsigned open_axes, colli_hit *hit);

/* overlap.c: finds the shortest way to push `box` out of `other`, and returns the depth. */
float colli_aabb_way_out(const colli_aabb *box, const colli_aabb *other, vec3 *normal);

/* overlap.c: the full separating axis test. */
bool colli_obbs_touch(const colli_obb *a, const colli_obb *b);

#endif
