/* The payload of RECORD_GEOMETRY: its kind, and then what that kind is made from. */
#ifndef COLLI_SRC_GEOMETRY_CODEC_H
#define COLLI_SRC_GEOMETRY_CODEC_H

#include "record/codec.h"

#include <colli/heightfield.h>
#include <colli/voxels.h>

/* In the payload, this is followed by each block type's box count, and then by all the boxes. */
typedef struct stored_voxels {
    colli_voxels source;
    colli_voxels_options options;
    uint32_t box_count;
} stored_voxels;

void colli_code_voxels_head(codec *c, stored_voxels *v);

/* Next in the payload come a float per sample, row by row, and then any materials, a word each. */
typedef struct stored_terrain {
    colli_heightfield grid;
    colli_heightfield_options options;
    uint32_t has_materials;
} stored_terrain;

void colli_code_terrain_head(codec *c, stored_terrain *t);

#endif
