/** @file
 * Debug drawing: what colli sees, as lines and triangles for any renderer.
 *
 * These calls only read, and never allocate. Everything is drawn in world space.
 */
#ifndef COLLI_DEBUG_H
#define COLLI_DEBUG_H

#include "character.h"

/** The colours that things are drawn in, as 0xRRGGBB. */
enum {
    COLLI_COLOUR_GEOMETRY = 0xa9b6cc,  /**< Meshes, box sets, brushes, voxels and heightfields. */
    COLLI_COLOUR_SHAPE = 0xb79cf2,     /**< Convex shapes. */
    COLLI_COLOUR_TRIGGER = 0x8fdc6e,   /**< Triggers of any kind. */
    COLLI_COLOUR_CHARACTER = 0x4fd1c5, /**< A character's body. */
    COLLI_COLOUR_BOUNDS = 0x5b9cf5,    /**< The boxes of a tree or a grid. */
    COLLI_COLOUR_CELL = 0x6d7a90,      /**< The cells of a grid. */
    COLLI_COLOUR_PATH = 0xffc857,      /**< The sweeps of a slide. */
    COLLI_COLOUR_CONTACT = 0xff6b81    /**< A contact, and the part that it is on. */
};

/** Where drawing goes. Either callback may be null: lines give outlines, and triangles surfaces. */
typedef struct colli_pen {
    /** Draws a line between `ends[0]` and `ends[1]`. */
    void (*line)(void *user, const colli_vec3 *ends, uint32_t colour);
    /** Draws a triangle, whose three `corners` run counter-clockwise seen from outside. */
    void (*triangle)(void *user, const colli_vec3 *corners, uint32_t colour);
    void *user; /**< Passed to both. */
    /** If not null, lines and triangles whose bounds miss this box are left out. */
    const colli_aabb *region;
    uint32_t colour;      /**< If not zero, the colour of everything. */
    float normal_length;  /**< The length of a drawn normal, or ::COLLI_OFF; default 0.5. */
    uint32_t reserved[6]; /**< Zero. */
} colli_pen;

/** Draws a shape. A hull with more than 128 corners is drawn from 128 of them. */
COLLI_API colli_status colli_debug_shape(const colli_shape *shape, colli_vec3_in position,
                                         const colli_pen *pen);

/** Draws geometry of any kind. `placement` may be null. Give endless voxels a region. */
COLLI_API colli_status colli_debug_geometry(const colli_geometry *geometry,
                                            const colli_transform *placement, const colli_pen *pen);

/** Outlines the boxes at one `depth` of a mesh's or a brush level's tree, and returns how many it
 * drew. Depth 0 is the box around everything. Other kinds of geometry have only depth 0. */
COLLI_API colli_status colli_debug_tree(const colli_geometry *geometry,
                                        const colli_transform *placement, uint32_t depth,
                                        const colli_pen *pen);

/** Outlines the boxes in a grid, and the cells that hold them. */
COLLI_API colli_status colli_debug_grid(const colli_grid *grid, const colli_pen *pen);

/** Draws a collider where its placement puts it, such as one from colli_world_get(). */
COLLI_API colli_status colli_debug_collider(const colli_collider *collider, const colli_pen *pen);

/** Draws the colliders of a world that are on one of `layers`, where zero means all. */
COLLI_API colli_status colli_debug_world(const colli_world *world, uint32_t layers,
                                         const colli_pen *pen);

/** Marks a hit's point and normal. Unless `world` is null, it also draws the triangle, box or other
 * part that was hit, if that is still there. */
COLLI_API colli_status colli_debug_hit(const colli_world *world, const colli_hit *hit,
                                       const colli_pen *pen);

/** Draws each sweep that colli_world_slide() would make, what it meets and where the shape ends,
 * and returns what that call would. */
COLLI_API colli_status colli_debug_slide(const colli_world *world, const colli_shape *shape,
                                         colli_vec3_in from, colli_vec3_in move,
                                         const colli_slide_options *options, const colli_pen *pen);

/** Draws a character's body, and the ground, wall and ceiling of its last move. From its position,
 * a line shows each contact's normal, and a line twice as long shows the direction of its
 * velocity. */
COLLI_API colli_status colli_debug_character(const colli_character *character,
                                             const colli_pen *pen);

#endif
