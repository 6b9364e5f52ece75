/** @file
 * Axis-aligned and oriented boxes.
 *
 * A box includes its surface, and may be flat. Every `hit` may be null.
 */
#ifndef COLLI_BOUNDS_H
#define COLLI_BOUNDS_H

#include "math.h"

/** A box along the world's axes. */
typedef struct colli_aabb {
    colli_vec3 min; /**< The lowest corner. */
    colli_vec3 max; /**< The highest corner. */
} colli_aabb;

/** An oriented box. */
typedef struct colli_obb {
    colli_vec3 centre;  /**< The centre. */
    colli_vec3 half;    /**< Half its size along each of its axes. */
    colli_vec3 axes[3]; /**< Unit vectors, at right angles to each other. */
} colli_obb;

/** Gets the smallest aligned box around points of three floats each. A stride of 0 means 12.
 * Returns ::COLLI_ERROR_DEGENERATE if there are no points. */
COLLI_API colli_status colli_aabb_from_points(const void *points, uint32_t count, uint32_t stride,
                                              colli_aabb *box);

/** ::COLLI_HIT if the box holds the point. */
COLLI_API colli_status colli_aabb_contains(const colli_aabb *box, colli_vec3_in point);

/** Writes the box's closest point to `closest`. Returns ::COLLI_HIT, or ::COLLI_INSIDE if the box
 * holds `point`. */
COLLI_API colli_status colli_aabb_closest(const colli_aabb *box, colli_vec3_in point,
                                          colli_vec3_out closest);

/** Casts a ray: ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. A ray that arrives in the plane of a
 * face hits. A ray that starts on the surface hits only if it moves inward. */
COLLI_API colli_status colli_aabb_ray(const colli_aabb *box, colli_vec3_in from, colli_vec3_in move,
                                      colli_hit *hit);

/** ::COLLI_HIT if two boxes overlap or touch. The hit has the shortest way out for `box`, and the
 * point of `other` that is nearest to the centre of `box`. */
COLLI_API colli_status colli_aabb_overlap(const colli_aabb *box, const colli_aabb *other,
                                          colli_hit *hit);

/** Transforms an aligned box into an oriented one. `placement` may be null. */
COLLI_API colli_status colli_obb_from_aabb(const colli_aabb *box, const colli_transform *placement,
                                           colli_obb *placed);

/** Gets the smallest aligned box around an oriented one. */
COLLI_API colli_status colli_obb_bounds(const colli_obb *box, colli_aabb *bounds);

/** Writes 24 floats. Corner i lies on the positive side of axis k if bit k of i is set. */
COLLI_API colli_status colli_obb_corners(const colli_obb *box, void *corners);

/** As colli_aabb_contains(). */
COLLI_API colli_status colli_obb_contains(const colli_obb *box, colli_vec3_in point);

/** As colli_aabb_closest(). */
COLLI_API colli_status colli_obb_closest(const colli_obb *box, colli_vec3_in point,
                                         colli_vec3_out closest);

/** As colli_aabb_ray(). */
COLLI_API colli_status colli_obb_ray(const colli_obb *box, colli_vec3_in from, colli_vec3_in move,
                                     colli_hit *hit);

/** As colli_aabb_overlap(): the exact test, on all 15 separating axes. */
COLLI_API colli_status colli_obb_overlap(const colli_obb *box, const colli_obb *other,
                                         colli_hit *hit);

#endif
