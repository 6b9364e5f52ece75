/** @file
 * Move and slide: the one solver, here for a box among boxes and for a shape on one geometry.
 *
 * A shape that starts clear never ends inside or beyond anything, at any speed. It rests a small
 * gap, the skin, away from what it pushes against. colli_world_slide() does the same in a world.
 */
#ifndef COLLI_SLIDE_H
#define COLLI_SLIDE_H

#include "geometry.h"
#include "grid.h"

/** The values of colli_slide_options::flags. */
enum {
    COLLI_SLIDE_STOP = 1 /**< Stop at the first contact instead of sliding on. */
};

/** How to slide. */
typedef struct colli_slide_options {
    colli_filter filter; /**< What blocks. A grid reads only its layers, and an array nothing. */
    colli_vec3 velocity; /**< Any vector; it comes back clipped in the result. */
    float skin;          /**< Default: a 60th of the shape's smallest half size. */
    uint32_t flags;      /**< ::COLLI_SLIDE_STOP. */
    uint32_t since;      /**< In a world: colli_world_moment() after its last slide, or zero. */
    float dt;            /**< In a world: the seconds since then, which give surfaces a velocity. */
    float restitution;   /**< The share of its speed into a surface that it gets back, up to 1. */
    float friction;      /**< The speed along a surface that it loses, for each unit taken by it. */
    float rest_speed; /**< A slower `velocity` into a surface does not bounce; default by size. */
} colli_slide_options;

/** The most contacts that a result lists. More still block. */
#define COLLI_MAX_CONTACTS 8

/** What a slide met. */
typedef struct colli_slide_result {
    colli_hit contacts[COLLI_MAX_CONTACTS]; /**< What it pushed against, in the order met. */
    uint32_t contact_count;                 /**< How many of them. */
    colli_vec3 velocity;  /**< The options' velocity, less what points into the last contacts. */
    colli_vec3 push;      /**< How far it was first moved, to get out of a bad start. */
    uint32_t reserved[9]; /**< Zero. */
} colli_slide_result;

/** Sweeps a box, given by its half sizes and centre, against an array of boxes: ::COLLI_MISS,
 * ::COLLI_HIT or ::COLLI_INSIDE. `hit` may be null; its `part` is the index in the array. */
COLLI_API colli_status colli_slide_sweep_boxes(const colli_aabb *boxes, uint32_t count,
                                               colli_vec3_in half, colli_vec3_in from,
                                               colli_vec3_in move, colli_hit *hit);

/** Moves a box, given by its half sizes, through an array of boxes.
 *
 * Writes where its centre ends to `to`, which may be `from`. `result` may be null. Returns
 * ::COLLI_MISS if nothing was in the way, ::COLLI_HIT if something was, ::COLLI_INSIDE if it first
 * had to get out of something, and ::COLLI_ERROR_NO_ROOM if it found no way out. */
COLLI_API colli_status colli_slide_boxes(const colli_aabb *boxes, uint32_t count,
                                         colli_vec3_in half, colli_vec3_in from, colli_vec3_in move,
                                         const colli_slide_options *options, colli_vec3_out to,
                                         colli_slide_result *result);

/** As colli_slide_boxes(), through a grid. A contact's `part` is the box's key. */
COLLI_API colli_status colli_slide_grid(const colli_grid *grid, colli_vec3_in half,
                                        colli_vec3_in from, colli_vec3_in move,
                                        const colli_slide_options *options, colli_vec3_out to,
                                        colli_slide_result *result);

/** As colli_slide_boxes(), for any shape on a mesh or other geometry. */
COLLI_API colli_status colli_slide_geometry(const colli_geometry *geometry,
                                            const colli_transform *placement,
                                            const colli_shape *shape, colli_vec3_in from,
                                            colli_vec3_in move, const colli_slide_options *options,
                                            colli_vec3_out to, colli_slide_result *result);

#endif
