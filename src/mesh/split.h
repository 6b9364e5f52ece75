/* Dividing a run of triangles in two, for the tree's builder. */
#ifndef COLLI_SRC_MESH_SPLIT_H
#define COLLI_SRC_MESH_SPLIT_H

#include "mesh/mesh.h"

/* A triangle's box. The spare lane of `low` carries its number, as the bits of a harmless float. */
typedef struct mesh_item {
    float low[4], high[4];
} mesh_item;

#define MESH_ITEM_TAG 0x40000000u

typedef struct mesh_run {
    uint32_t first, count;
    float area; /* of the box around it, halved */
} mesh_run;

/* Reorders a run of two or more items, and keeps its first part in `run` and the rest in `rest`.
 * It cuts where queries will cost least, or with `evenly` in the middle. */
void colli_mesh_split(mesh_item *items, mesh_run *run, mesh_run *rest, bool evenly);

#endif
