/** @file
 * A model's boxes, as one geometry.
 *
 * Rays, sweeps, bounds and destroying are in geometry.h; a hit's `part` is the box's index.
 * fit.h makes a box set for any mesh.
 */
#ifndef COLLI_BOXSET_H
#define COLLI_BOXSET_H

#include "geometry.h"

/** The most boxes in a set. */
#define COLLI_MAX_BOXES (1u << 20)

/** How to make a box set. */
typedef struct colli_boxset_options {
    /** Null, or a material for each box. For colli_boxset_from_mesh(), give a material for each
     * triangle; a box takes that of its first triangle. */
    const uint32_t *materials;
    uint32_t reserved[6]; /**< Zero. */
} colli_boxset_options;

/** Two boxes that touch. */
typedef struct colli_box_pair {
    uint32_t box;       /**< Its index in the first set. */
    uint32_t other_box; /**< Its index in the other set. */
} colli_box_pair;

/** Makes a set from a copy of the boxes. Returns ::COLLI_ERROR_DEGENERATE if their axes are not
 * unit vectors at right angles. */
COLLI_API colli_status colli_boxset_create(const colli_obb *boxes, uint32_t count,
                                           const colli_boxset_options *options,
                                           const colli_allocator *allocator, colli_geometry **set);

/** Makes a set from boxes drawn in a modelling program. Each connected part of the mesh must be a
 * box, or the call returns ::COLLI_ERROR_DEGENERATE. Parts are found by shared indices, or failing
 * that by shared positions. Boxes are numbered in the order of their first triangles. */
COLLI_API colli_status colli_boxset_from_mesh(const colli_triangles *triangles,
                                              const colli_boxset_options *options,
                                              const colli_allocator *allocator,
                                              colli_geometry **set);

/** Lists the boxes, in the set's own space. `boxes` may be null if `capacity` is zero. */
COLLI_API colli_status colli_boxset_boxes(const colli_geometry *set, colli_obb *boxes,
                                          uint32_t capacity);

/** Lists the indices of the boxes that hold a point. With a `capacity` of zero it stops at the
 * first, and returns ::COLLI_HIT or ::COLLI_MISS. */
COLLI_API colli_status colli_boxset_contains(const colli_geometry *set,
                                             const colli_transform *placement, colli_vec3_in point,
                                             uint32_t *boxes, uint32_t capacity);

/** Lists the pairs of boxes that overlap or touch, exactly, in a fixed order. With a `capacity` of
 * zero it stops at the first, and returns ::COLLI_HIT or ::COLLI_MISS. */
COLLI_API colli_status colli_boxset_overlap(const colli_geometry *set,
                                            const colli_transform *placement,
                                            const colli_geometry *other,
                                            const colli_transform *other_placement,
                                            colli_box_pair *pairs, uint32_t capacity);

#endif
