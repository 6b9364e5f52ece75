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

static inline void code_voxels_head(codec *c, stored_voxels *v)
{
    for (int axis = 0; axis < 3; axis++) colli_code_signed(c, &v->source.first[axis], "first");
    for (int axis = 0; axis < 3; axis++) colli_code_word(c, &v->source.size[axis], "size");
    colli_code_word(c, &v->options.max_reads, "max_reads");
    colli_code_count(c, &v->options.block_count, 1, COLLI_MAX_BLOCK_TYPES, "block_count");
    colli_code_count(c, &v->box_count, 6, UINT32_MAX, "box_count");
}

static inline void code_block_box(codec *c, colli_aabb *box)
{
    colli_code_vec(c, &box->min, "min");
    colli_code_vec(c, &box->max, "max");
}

/* Followed by a float for each sample, row by row, and then if it has materials by a word each. */
typedef struct stored_terrain {
    colli_heightfield grid;
    colli_heightfield_options options;
    uint32_t has_materials;
} stored_terrain;

static inline void code_terrain_head(codec *c, stored_terrain *t)
{
    for (int side = 0; side < 2; side++) colli_code_word(c, &t->grid.size[side], "size");
    for (int side = 0; side < 2; side++) colli_code_float(c, &t->grid.spacing[side], "spacing");
    colli_code_float(c, &t->grid.height_scale, "height_scale");
    colli_code_float(c, &t->options.min_height, "min_height");
    colli_code_float(c, &t->options.max_height, "max_height");
    colli_code_word(c, &t->options.hole_materials, "hole_materials");
    colli_code_word(c, &t->options.flags, "flags");
    colli_code_word(c, &t->has_materials, "has_materials");
}

#endif
