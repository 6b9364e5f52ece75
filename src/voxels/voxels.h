/* A world of blocks: where the caller's cells are, and the boxes of each block type. */
#ifndef COLLI_SRC_VOXELS_H
#define COLLI_SRC_VOXELS_H

#include "geometry/swept_box.h"
#include "mesh/material.h"

#include <colli/voxels.h>

typedef struct voxel_world {
    colli_geometry base;
    colli_voxels source; /* with its defaults filled in */
    size_t strides[3];
    uint64_t max_reads;
    uint32_t block_count;
    const uint32_t *first_box; /* each type's first index in `boxes`, and then their end */
    const colli_aabb *boxes;
    colli_allocator allocator;
    size_t bytes;
} voxel_world;

/* Finds a type's boxes, within the unit cube, and returns their number. `type` must not be 0. */
uint32_t colli_voxels_boxes(const voxel_world *world, uint32_t type, const colli_aabb **boxes);

void colli_voxels_visit(const colli_geometry *self, visitor *v);

static inline uint32_t voxel_type_at(const voxel_world *world, const int32_t cell[3])
{
    const colli_voxels *source = &world->source;
    if (!source->cells) return source->block_at(source->user, cell[0], cell[1], cell[2]);
    const unsigned char *at = source->cells;
    for (int axis = 0; axis < 3; axis++)
        at += (size_t)(cell[axis] - source->first[axis]) * world->strides[axis];
    return read_unsigned(at, source->type_size);
}

static inline vec3 voxel_corner(const int32_t cell[3])
{
    return v_make((float)cell[0], (float)cell[1], (float)cell[2]);
}

static inline colli_aabb voxel_box(const colli_aabb *box, const int32_t cell[3])
{
    return (colli_aabb){v_add(voxel_corner(cell), box->min), v_add(voxel_corner(cell), box->max)};
}

#endif
