/** @file
 * Levels made of brushes: convex solids given by their planes, as Quake's editors make them.
 *
 * One level serves bodies of every size and shape. A hit's `part` is the index of the brush, and
 * its `material` is the brush's contents.
 */
#ifndef COLLI_BRUSH_H
#define COLLI_BRUSH_H

#include "geometry.h"

/** The most brushes in a level. */
#define COLLI_MAX_BRUSHES (1u << 22)

/** The most planes in a brush. */
#define COLLI_MAX_BRUSH_PLANES 256u

/** What fills a brush. The bits from 256 up are the caller's own. */
enum {
    COLLI_CONTENTS_SOLID = 1,   /**< A wall. */
    COLLI_CONTENTS_CLIP = 2,    /**< An unseen wall for characters. Let shots skip it. */
    COLLI_CONTENTS_WATER = 4,   /**< Water. */
    COLLI_CONTENTS_SLIME = 8,   /**< Slime. */
    COLLI_CONTENTS_LAVA = 16,   /**< Lava. */
    COLLI_CONTENTS_TRIGGER = 32 /**< A region that the game watches. */
};

/** A convex solid: the points that are behind all of its planes. */
typedef struct colli_brush {
    /** In any order. Normals may be of any length; planes may repeat, or miss the solid. */
    const colli_plane *planes;
    uint32_t plane_count; /**< How many planes. */
    uint32_t contents;    /**< Bits such as ::COLLI_CONTENTS_WATER; default solid. */
    uint32_t reserved[4]; /**< Zero. */
} colli_brush;

/** How to make a level of brushes. */
typedef struct colli_brush_options {
    /** Is called with the index of each brush that cannot be used, and the reason. Return nonzero
     * to leave the brush out, or zero to fail with that status. If this is null, the first bad
     * brush fails the call. */
    int32_t (*bad_brush)(void *user, uint32_t index, colli_status why);
    void *user; /**< Passed to `bad_brush`. */
    /** Only brushes with one of these contents block; default solid and clip. The others are seen
     * by colli_brush_contents() alone. */
    uint32_t blocking;
    uint32_t reserved[7]; /**< Zero. */
} colli_brush_options;

/** Makes a level from a copy of the brushes. Returns ::COLLI_ERROR_LIMIT if a brush is open on some
 * side, and ::COLLI_ERROR_DEGENERATE if a brush is empty or flat. */
COLLI_API colli_status colli_brush_create(const colli_brush *brushes, uint32_t count,
                                          const colli_brush_options *options,
                                          const colli_allocator *allocator,
                                          colli_geometry **geometry);

/** Gets the bitwise OR of the contents of all brushes that hold a point, also on their surface.
 * Returns ::COLLI_HIT, or ::COLLI_MISS with contents of zero. `placement` and `contents` may be
 * null. */
COLLI_API colli_status colli_brush_contents(const colli_geometry *geometry,
                                            const colli_transform *placement, colli_vec3_in point,
                                            uint32_t *contents);

#endif
