/* The visit of a box that moves. */
#ifndef COLLI_SRC_MESH_VISIT_MOVING_H
#define COLLI_SRC_MESH_VISIT_MOVING_H

#include "mesh/mesh.h"

void colli_mesh_visit_moving(const mesh_data *m, visitor *v);

#endif
