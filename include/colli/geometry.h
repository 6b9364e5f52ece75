/** @file
 * The handle that meshes, box sets, brushes, voxels and heightfields share, and the queries on it.
 *
 * Each kind of geometry is made by its own module. Every query takes a `placement`, which may be
 * null to leave the geometry where it was made. A `filter` and a single `hit` may be null too.
 */
#ifndef COLLI_GEOMETRY_H
#define COLLI_GEOMETRY_H

#include "shape.h"

/** A mesh, box set, brush level, block world or terrain. Any number of threads may query it at
 * once. */
typedef struct colli_geometry colli_geometry;

/** The answers of colli_geometry_kind(). */
enum {
    COLLI_GEOMETRY_MESH = 1,       /**< From mesh.h. */
    COLLI_GEOMETRY_BOXSET = 2,     /**< From boxset.h. */
    COLLI_GEOMETRY_BRUSH = 3,      /**< From brush.h. */
    COLLI_GEOMETRY_VOXELS = 4,     /**< From voxels.h. */
    COLLI_GEOMETRY_HEIGHTFIELD = 5 /**< From heightfield.h. */
};

/** The values of colli_filter::flags. */
enum {
    COLLI_FILTER_ANY = 1,     /**< Any hit will do, not only the nearest: for lines of sight. */
    COLLI_FILTER_TRIGGERS = 2 /**< Single-hit queries see triggers too. Lists always do. */
};

/** Chooses what a query sees. With a zeroed or null filter, a query sees everything that blocks,
 * and a list sees triggers too. Outside a world, only `skip_materials` and ::COLLI_FILTER_ANY have
 * an effect. */
typedef struct colli_filter {
    colli_id ignore; /**< A collider to pass through. */
    /** Returns zero for a collider to pass through. May be null; must not change the world. */
    int32_t (*accept)(void *user, colli_id collider);
    void *user;              /**< Passed to `accept`. */
    uint32_t layers;         /**< Only colliders on one of these layers; default all. */
    uint32_t skip_materials; /**< Passes through parts whose material has one of these bits. */
    uint32_t flags;          /**< ::COLLI_FILTER_ANY and ::COLLI_FILTER_TRIGGERS. */
    uint32_t reserved[3];    /**< Zero. */
} colli_filter;

/** Frees geometry that no world holds any more. Null is allowed. */
COLLI_API void colli_geometry_destroy(colli_geometry *geometry);

/** Returns ::COLLI_GEOMETRY_MESH or another kind, or an error. */
COLLI_API colli_status colli_geometry_kind(const colli_geometry *geometry);

/** Gets an axis-aligned box around the geometry. */
COLLI_API colli_status colli_geometry_bounds(const colli_geometry *geometry,
                                             const colli_transform *placement, colli_aabb *bounds);

/** Casts a ray: ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. */
COLLI_API colli_status colli_geometry_ray(const colli_geometry *geometry,
                                          const colli_transform *placement, colli_vec3_in from,
                                          colli_vec3_in move, const colli_filter *filter,
                                          colli_hit *hit);

/** Sweeps a shape: ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. */
COLLI_API colli_status colli_geometry_sweep(const colli_geometry *geometry,
                                            const colli_transform *placement,
                                            const colli_shape *shape, colli_vec3_in from,
                                            colli_vec3_in move, const colli_filter *filter,
                                            colli_hit *hit);

/** Lists the parts that a shape overlaps or touches, the deepest first. */
COLLI_API colli_status colli_geometry_overlap(const colli_geometry *geometry,
                                              const colli_transform *placement,
                                              const colli_shape *shape, colli_vec3_in position,
                                              const colli_filter *filter, colli_hit *hits,
                                              uint32_t capacity);

/** Finds the point closest to a shape, within `reach`. A null shape is a point. Returns
 * ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. */
COLLI_API colli_status colli_geometry_closest(const colli_geometry *geometry,
                                              const colli_transform *placement,
                                              const colli_shape *shape, colli_vec3_in position,
                                              float reach, const colli_filter *filter,
                                              colli_hit *hit);

#endif
