/** @file
 * A few tight boxes for any triangle mesh, closed or not.
 *
 * The boxes cover the whole surface and the solid inside. The solid is where the triangles wind
 * around a point more than half a turn, or enclose it whichever way they face. The same input gives
 * the same bits. A mesh with no triangles is ::COLLI_ERROR_DEGENERATE.
 */
#ifndef COLLI_FIT_H
#define COLLI_FIT_H

#include "boxset.h"

#define COLLI_MAX_FIT_BOXES 16384u /**< The largest budget. */
#define COLLI_MAX_FIT_EFFORT 9u    /**< The highest effort. */
#define COLLI_MAX_OCTANT_DEPTH 8u  /**< The deepest subdivision. */

/** The values of colli_fit_options::flags. */
enum {
    COLLI_FIT_ALIGNED = 1 /**< Keep every box along the mesh's axes. */
};

/** How to fit. */
typedef struct colli_fit_options {
    /** Is called with the progress, from 0 to 1, and returns zero to cancel. May be null. */
    int32_t (*progress)(void *user, float done);
    void *user; /**< Passed to `progress`. */
    /** The budget: the most boxes to use. Default 16, or ::COLLI_MAX_FIT_BOXES if `precision` is
     * set. */
    uint32_t boxes;
    /** If not zero, the widest gap allowed between the boxes' surface and the solid. The fit uses
     * as many boxes as that needs. It returns ::COLLI_ERROR_LIMIT if `boxes` is too few, or if
     * `precision` is under a 10,000th of the mesh's diagonal. */
    float precision;
    /** How hard to search for a tight fit, for budgets of up to 128 boxes; default 5. An effort of
     * 1 does no search, and suits load time on a slow device. From 2 on, each step doubles the
     * search. */
    uint32_t effort;
    uint32_t flags;       /**< ::COLLI_FIT_ALIGNED. */
    uint32_t reserved[6]; /**< Zero. */
} colli_fit_options;

/** How well boxes fit a mesh, estimated from a fixed set of samples. */
typedef struct colli_fit_report {
    float volume;       /**< The volume of the boxes' union. */
    float solid_volume; /**< The volume of the mesh's solid within the boxes. */
    /** The widest gap between the union's surface and the mesh, outside the solid. */
    float largest_gap;
    uint32_t reserved[5]; /**< Zero. */
} colli_fit_report;

/** Makes a box set that covers a mesh. */
COLLI_API colli_status colli_fit_boxes(const colli_triangles *triangles,
                                       const colli_fit_options *options,
                                       const colli_allocator *allocator, colli_geometry **set);

/** Makes a box set by cutting the mesh's bounds into eight, `depth` times over, and keeping the
 * cells that a triangle touches or that lie inside. A cell that is wholly inside is not cut
 * further. Only the options' progress callback is used. */
COLLI_API colli_status colli_fit_octants(const colli_triangles *triangles, uint32_t depth,
                                         const colli_fit_options *options,
                                         const colli_allocator *allocator, colli_geometry **set);

/** Measures any box set against a mesh. */
COLLI_API colli_status colli_fit_measure(const colli_geometry *set,
                                         const colli_triangles *triangles,
                                         const colli_allocator *allocator,
                                         colli_fit_report *report);

#endif
