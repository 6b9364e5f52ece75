/* The game edits voxels and terrain without a call. A proxy answers as they do, and records each
 * cell that a query reads through it and that has changed since it was last recorded. */
#ifndef COLLI_SRC_PROXY_H
#define COLLI_SRC_PROXY_H

#include "heightfield/heightfield.h"
#include "record/codec.h"
#include "record/table.h"
#include "voxels/voxels.h"

typedef struct geometry_proxy {
    union {
        colli_geometry base;
        voxel_world voxels;
        terrain ground;
    } as;
    const colli_geometry *source;
    uint32_t number; /* of the geometry in the recording */
    record_sink *sink;
    const colli_allocator *allocator;
    word_table blocks; /* the voxels as recorded so far */
    uint32_t *cells;   /* likewise the terrain: a sample and a material each */
} geometry_proxy;

/* A terrain's sample at layer 0, and its cell's material at layer 1, as a recording stores them. */
static inline uint32_t terrain_word(const terrain *t, uint32_t x, uint32_t layer, uint32_t z)
{
    if (!layer) return float_bits(terrain_sample(&t->grid, x, z));
    return x + 1 < t->grid.size[0] && z + 1 < t->grid.size[1] ? terrain_material(t, x, z) : 0;
}

/* For one that has its source, sink and allocator. False if there is no memory. */
bool colli_proxy_start(geometry_proxy *proxy);
void colli_proxy_free(geometry_proxy *proxy);

#endif
