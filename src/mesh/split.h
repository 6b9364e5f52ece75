/* Dividing a run of triangles in two, for the tree's builder. */
#ifndef COLLI_SRC_MESH_SPLIT_H
#define COLLI_SRC_MESH_SPLIT_H

#include "mesh/mesh.h"

/* A triangle's box. `low[3]` holds its index, with MESH_ITEM_TAG set to make a normal float. */
typedef struct mesh_item {
    float low[4], high[4];
} mesh_item;

#define MESH_ITEM_TAG 0x40000000u

typedef struct mesh_run {
    uint32_t first, count;
    float area; /* half the surface area of its bounds */
} mesh_run;

/* Splits a run of more than four items: the first part stays in `run`, and the second goes to
 * `rest`. The split is where queries will cost least or, with `evenly`, in the middle. */
void colli_mesh_split(mesh_item *items, mesh_run *run, mesh_run *rest, bool evenly);

#endif
