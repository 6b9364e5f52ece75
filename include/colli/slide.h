/** @file
 * Move and slide, for a box among boxes and for a shape on one geometry. colli_world_slide() does
 * the same in a world.
 *
 * A shape that starts clear never ends inside or beyond anything, at any speed. It stops a small
 * gap, the skin, away from what it pushes against.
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
    /** Chooses what blocks. A grid uses only the layers, and an array of boxes ignores the
     * filter. */
    colli_filter filter;
    colli_vec3 velocity; /**< A velocity to clip against the contacts. See the result. */
    /** The gap to keep from surfaces; default a 60th of the shape's smallest half size. */
    float skin;
    uint32_t flags; /**< ::COLLI_SLIDE_STOP. */
    uint32_t since; /**< In a world: colli_world_moment() after this shape's last slide, or zero. */
    float dt;       /**< In a world: the seconds that have passed `since`. */
    float restitution; /**< The share of the impact speed that bounces back, up to 1. */
    float friction;    /**< The coefficient of friction, as in Coulomb's law. */
    float rest_speed; /**< A slower impact does not bounce; the default follows the shape's size. */
} colli_slide_options;

/** The most contacts that a result lists. Contacts past this number still block. */
#define COLLI_MAX_CONTACTS 8

/** What a slide met. */
typedef struct colli_slide_result {
    colli_hit contacts[COLLI_MAX_CONTACTS]; /**< What the shape pushed against, in order. */
    uint32_t contact_count;                 /**< How many in `contacts`. */
    colli_vec3 velocity;  /**< The options' velocity, clipped against the final contacts. */
    colli_vec3 push;      /**< How far the shape was pushed out of an overlap at the start. */
    uint32_t reserved[9]; /**< Zero. */
} colli_slide_result;

/** Sweeps a box, given by its half sizes and centre, against an array of boxes: ::COLLI_MISS,
 * ::COLLI_HIT or ::COLLI_INSIDE. `hit` may be null; its `part` is the index in the array. */
COLLI_API colli_status colli_slide_sweep_boxes(const colli_aabb *boxes, uint32_t count,
                                               colli_vec3_in half, colli_vec3_in from,
                                               colli_vec3_in move, colli_hit *hit);

/** Moves a box, given by its half sizes, through an array of boxes.
 *
 * Writes the box's new centre to `to`, which may be `from`. `result` may be null. Returns
 * ::COLLI_MISS if nothing was in the way, and ::COLLI_HIT if something was. If the box starts
 * inside something, it is first pushed out, and the call returns ::COLLI_INSIDE, or
 * ::COLLI_ERROR_NO_ROOM if there is no way out. */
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
