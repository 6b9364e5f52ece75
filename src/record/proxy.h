/* The game edits voxels and terrain without calling colli. So queries read them through a proxy,
 * which gives the same answers and records each cell that has changed since its last record. */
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
    uint32_t number; /* the geometry's number in the recording */
    record_sink *sink;
    const colli_allocator *allocator;
    word_table blocks; /* the voxels as recorded so far */
    uint32_t *cells;   /* the terrain as recorded so far: a height and a material per sample */
} geometry_proxy;

/* The word that a recording stores for terrain: a sample at layer 0, or a material at layer 1. */
static inline uint32_t terrain_word(const terrain *t, uint32_t x, uint32_t layer, uint32_t z)
{
    if (!layer) return float_bits(terrain_sample(&t->grid, x, z));
    return x + 1 < t->grid.size[0] && z + 1 < t->grid.size[1] ? terrain_material(t, x, z) : 0;
}

/* The proxy's source, sink and allocator must be set. Returns false if out of memory. */
bool colli_proxy_start(geometry_proxy *proxy);
void colli_proxy_free(geometry_proxy *proxy);

#endif
