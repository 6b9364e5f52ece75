/** @file
 * A world of blocks, read where the game keeps it, so that an edit rebuilds nothing.
 *
 * Cell (x, y, z) is the unit cube from that point to (x + 1, y + 1, z + 1); a placement gives it
 * another size. It holds a block type, and type 0 is empty. A hit has the `cell`, the type as its
 * `material`, the block's box as its `part`, and the face as its `surface_normal`.
 */
#ifndef COLLI_VOXELS_H
#define COLLI_VOXELS_H

#include "geometry.h"

/** No cell is farther than this from the origin along an axis. */
#define COLLI_MAX_CELL (1 << 22)

/** The most entries in a table of block types. */
#define COLLI_MAX_BLOCK_TYPES (1u << 20)

/** The most boxes in one block. */
#define COLLI_MAX_BLOCK_BOXES 64u

/** The `part` of a hit on cells that a query left unread, and took as solid: see
 * colli_voxels_options::max_reads. */
#define COLLI_VOXELS_UNREAD 0xffffffffu

/** The caller's cells: either an array or a callback. Change them at any time between queries. */
typedef struct colli_voxels {
    const void *cells; /**< The block type of the `first` cell, and the rest by `stride`. */
    /** Gives the block type in a cell. Every thread that queries calls it. */
    uint32_t (*block_at)(void *user, int32_t x, int32_t y, int32_t z);
    void *user;       /**< Passed to `block_at`. */
    int32_t first[3]; /**< The lowest cell. */
    /** The number of cells along each axis. Cells outside are empty. With a callback, zero means
     * endless. */
    uint32_t size[3];
    uint32_t type_size;   /**< Bytes in the array's block type: the default 1, 2 or 4. */
    uint32_t stride[3];   /**< Bytes to the next cell along each axis; default `cells[z][y][x]`. */
    uint32_t reserved[6]; /**< Zero. */
} colli_voxels;

/** The solid parts of one type of block, such as a slab or a stair. */
typedef struct colli_block {
    const colli_aabb *boxes; /**< Within the unit cube. */
    uint32_t box_count;      /**< Zero for a block that stops nothing, such as water. */
    uint32_t reserved[3];    /**< Zero. */
} colli_block;

/** How to make a world of blocks. */
typedef struct colli_voxels_options {
    /** The shapes of the block types, indexed by type, and copied. Entry 0 is not read. Types past
     * the end are whole cubes. */
    const colli_block *blocks;
    uint32_t block_count; /**< How many entries. */
    /** The most cells that one query reads. Cells past that count as solid, so a cast stops short
     * instead of passing through. Default: all of an array, or 2^24 through a callback. */
    uint32_t max_reads;
    uint32_t reserved[6]; /**< Zero. */
} colli_voxels_options;

/** Makes geometry over the caller's cells, which must outlive it. */
COLLI_API colli_status colli_voxels_create(const colli_voxels *voxels,
                                           const colli_voxels_options *options,
                                           const colli_allocator *allocator,
                                           colli_geometry **geometry);

/** ::COLLI_HIT if a block of `type`, put in `cell`, would overlap a shape. Touching is a miss, so
 * a player may build under their own feet. `placement` may be null. */
COLLI_API colli_status colli_voxels_would_overlap(const colli_geometry *geometry,
                                                  const colli_transform *placement,
                                                  const int32_t cell[3], uint32_t type,
                                                  const colli_shape *shape, colli_vec3_in position);

#endif
