/** @file
 * Terrain over a grid of heights, read where the game keeps them.
 *
 * Sample (x, z) stands at (x * spacing[0], height, z * spacing[1]); a placement puts the terrain
 * elsewhere. Cell (x, z) lies between that sample and sample (x + 1, z + 1), and is two triangles.
 * A hit's `cell` is (x, 0, z), and its `part` is 2 * (z * (size[0] - 1) + x), plus one for the
 * triangle that holds the cell's edge at z + 1.
 */
#ifndef COLLI_HEIGHTFIELD_H
#define COLLI_HEIGHTFIELD_H

#include "geometry.h"

/** The most samples along one side. */
#define COLLI_MAX_HEIGHTFIELD_SIZE 32769u

/** The values of colli_heightfield::sample_type. */
enum {
    COLLI_SAMPLE_FLOAT = 0,  /**< `float`. */
    COLLI_SAMPLE_UINT16 = 1, /**< `uint16_t`. */
    COLLI_SAMPLE_INT16 = 2   /**< `int16_t`. */
};

/** Describes the caller's heights. In each array of two, the first value is for x and the second
 * for z. */
typedef struct colli_heightfield {
    const void *samples;  /**< The first sample, and the rest by `stride`. */
    uint32_t size[2];     /**< How many samples; at least 2. */
    uint32_t stride[2];   /**< Bytes to the next sample; default `samples[z][x]`. */
    uint32_t sample_type; /**< ::COLLI_SAMPLE_FLOAT or another. */
    float spacing[2];     /**< From one sample to the next; default 1. */
    float height_scale;   /**< A sample times this is its height; default 1. */
    uint32_t reserved[6]; /**< Zero. */
} colli_heightfield;

/** The values of colli_heightfield_options::flags. */
enum {
    /** The terrain blocks only from above. */
    COLLI_HEIGHTFIELD_ONE_WAY = 1,
    /** Cells are cut from (x + 1, z) to (x, z + 1), and not from (x, z) to (x + 1, z + 1). */
    COLLI_HEIGHTFIELD_FLIP = 2,
    /** Cells where x + z is odd are cut the other way. */
    COLLI_HEIGHTFIELD_ALTERNATE = 4,
    /** Samples and materials may change between queries. Otherwise they must not. */
    COLLI_HEIGHTFIELD_EDITABLE = 8
};

/** How to make a heightfield. */
typedef struct colli_heightfield_options {
    const void *materials;       /**< An unsigned integer for each cell, read in place; or null. */
    uint32_t material_size;      /**< Bytes in a material: 1, 2, or the default 4. */
    uint32_t material_stride[2]; /**< Bytes to the next cell; default `materials[z][x]`. */
    uint32_t hole_materials;     /**< A cell whose material has one of these bits is a hole. */
    /** Heights are clamped to this range. If both ends are zero, the range is that of the samples
     * at creation. For editable terrain it is then widened both ways by the terrain's longer side.
     */
    float min_height;
    float max_height;     /**< See `min_height`. */
    uint32_t flags;       /**< ::COLLI_HEIGHTFIELD_ONE_WAY and others. */
    uint32_t reserved[7]; /**< Zero. */
} colli_heightfield_options;

/** Makes geometry over the caller's samples and materials, which must outlive it. */
COLLI_API colli_status colli_heightfield_create(const colli_heightfield *heightfield,
                                                const colli_heightfield_options *options,
                                                const colli_allocator *allocator,
                                                colli_geometry **geometry);

#endif
