/** @file
 * Convex shapes, and the queries on one or two of them.
 *
 * A shape holds a size and a rotation. Its position comes with each call. In a call about two
 * shapes, the hit's point is on `other`, and its normal points from `other` toward `shape`.
 */
#ifndef COLLI_SHAPE_H
#define COLLI_SHAPE_H

#include "bounds.h"

/** The values of colli_shape::kind. Capsules and cylinders stand along their own Y axis. */
enum {
    COLLI_SHAPE_SPHERE = 1,    /**< Radius `half.x`; zero makes a point. */
    COLLI_SHAPE_CAPSULE = 2,   /**< Radius `half.x`, and `half.y` from the centre to a tip. */
    COLLI_SHAPE_BOX = 3,       /**< Half sizes `half`. */
    COLLI_SHAPE_CYLINDER = 4,  /**< Radius `half.x`, and `half.y` from the centre to an end. */
    COLLI_SHAPE_ELLIPSOID = 5, /**< Radii `half`. */
    COLLI_SHAPE_TRIANGLE = 6,  /**< Three `points`. */
    COLLI_SHAPE_HULL = 7       /**< The convex hull of `points`. */
};

/** The most points in a hull. */
#define COLLI_MAX_HULL_POINTS 4096u

/** A convex shape, as plain data. */
typedef struct colli_shape {
    const void *points;    /**< Three floats each, relative to the shape's position. */
    uint32_t point_count;  /**< How many points. */
    uint32_t point_stride; /**< Bytes from one point to the next; default 12. */
    uint32_t kind;         /**< ::COLLI_SHAPE_SPHERE or another. */
    colli_vec3 half;       /**< Half its size along its local axes. */
    colli_quat rotation;   /**< A rotation about its position; all zeros for none. */
    uint32_t reserved[4];  /**< Zero. */
} colli_shape;

/** An unturned shape of any kind, from its half sizes. */
COLLI_INLINE colli_shape colli_shape_make(uint32_t kind, float half_x, float half_y, float half_z)
{
    colli_shape shape;
    shape.points = NULL;
    shape.point_count = shape.point_stride = 0;
    shape.kind = kind;
    shape.half = colli_vec3_make(half_x, half_y, half_z);
    shape.rotation.x = shape.rotation.y = shape.rotation.z = shape.rotation.w = 0;
    shape.reserved[0] = shape.reserved[1] = shape.reserved[2] = shape.reserved[3] = 0;
    return shape;
}

/** A sphere. */
COLLI_INLINE colli_shape colli_shape_sphere(float radius)
{
    return colli_shape_make(COLLI_SHAPE_SPHERE, radius, radius, radius);
}

/** A capsule, `height` from tip to tip, which is at least twice the radius. */
COLLI_INLINE colli_shape colli_shape_capsule(float radius, float height)
{
    return colli_shape_make(COLLI_SHAPE_CAPSULE, radius, 0.5f * height, radius);
}

/** A box, from its half sizes. */
COLLI_INLINE colli_shape colli_shape_box(float half_x, float half_y, float half_z)
{
    return colli_shape_make(COLLI_SHAPE_BOX, half_x, half_y, half_z);
}

/** A cylinder, `height` from end to end. */
COLLI_INLINE colli_shape colli_shape_cylinder(float radius, float height)
{
    return colli_shape_make(COLLI_SHAPE_CYLINDER, radius, 0.5f * height, radius);
}

/** An ellipsoid, from its radii. */
COLLI_INLINE colli_shape colli_shape_ellipsoid(float radius_x, float radius_y, float radius_z)
{
    return colli_shape_make(COLLI_SHAPE_ELLIPSOID, radius_x, radius_y, radius_z);
}

/** The convex hull of the caller's points, which are not copied. A stride of 0 means 12. */
COLLI_INLINE colli_shape colli_shape_hull(const void *points, uint32_t count, uint32_t stride)
{
    colli_shape shape = colli_shape_make(COLLI_SHAPE_HULL, 0, 0, 0);
    shape.points = points;
    shape.point_count = count;
    shape.point_stride = stride;
    return shape;
}

/** A triangle of nine floats, which are not copied. */
COLLI_INLINE colli_shape colli_shape_triangle(const void *corners)
{
    colli_shape shape = colli_shape_hull(corners, 3, 0);
    shape.kind = COLLI_SHAPE_TRIANGLE;
    return shape;
}

/** The smallest axis-aligned box around a shape. */
COLLI_API colli_status colli_shape_bounds(const colli_shape *shape, colli_vec3_in position,
                                          colli_aabb *bounds);

/** Casts a ray at a shape: ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. `hit` may be null. */
COLLI_API colli_status colli_shape_ray(const colli_shape *shape, colli_vec3_in position,
                                       colli_vec3_in from, colli_vec3_in move, colli_hit *hit);

/** Returns ::COLLI_HIT if two shapes overlap or touch. `hit`, which may be null, gets the way out.
 */
COLLI_API colli_status colli_shape_overlap(const colli_shape *shape, colli_vec3_in position,
                                           const colli_shape *other, colli_vec3_in other_position,
                                           colli_hit *hit);

/** Finds the distance between two shapes. Returns ::COLLI_HIT, or ::COLLI_INSIDE if they overlap,
 * in which case the distance is minus the depth. `hit` is required. The closest point of `shape`
 * is `hit->point + hit->distance * hit->normal`. */
COLLI_API colli_status colli_shape_closest(const colli_shape *shape, colli_vec3_in position,
                                           const colli_shape *other, colli_vec3_in other_position,
                                           colli_hit *hit);

/** Sweeps two moving shapes: ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. Touching blocks only
 * motion into the surface. `other_move` is null for a still shape, and `hit` may be null. */
COLLI_API colli_status colli_shape_sweep(const colli_shape *shape, colli_vec3_in from,
                                         colli_vec3_in move, const colli_shape *other,
                                         colli_vec3_in other_from, colli_vec3_in other_move,
                                         colli_hit *hit);

#endif
