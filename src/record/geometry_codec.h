/* The payload of RECORD_GEOMETRY: its kind, and then what that kind is made from. */
#ifndef COLLI_SRC_GEOMETRY_CODEC_H
#define COLLI_SRC_GEOMETRY_CODEC_H

#include "record/codec.h"

#include <colli/heightfield.h>
#include <colli/voxels.h>

/* Followed by each block type's number of boxes, and then by all the boxes. */
typedef struct stored_voxels {
    colli_voxels source;
    colli_voxels_options options;
    uint32_t box_count;
} stored_voxels;

void colli_code_voxels_head(codec *c, stored_voxels *v);

static inline void code_block_box(codec *c, colli_aabb *box)
{
    CODE_WORDS(c, box->min);
    CODE_WORDS(c, box->max);
}

/* Followed by a float for each sample, row by row, and then if it has materials by a word each. */
typedef struct stored_terrain {
    colli_heightfield grid;
    colli_heightfield_options options;
    uint32_t has_materials;
} stored_terrain;

void colli_code_terrain_head(codec *c, stored_terrain *t);

#endif
