/* What the still and the moving visit share. */
#ifndef COLLI_SRC_MESH_VISIT_H
#define COLLI_SRC_MESH_VISIT_H

#include "mesh/mesh.h"

/* Offers one triangle, unless its material is skipped. */
void colli_mesh_offer(const mesh_data *m, const mesh_leaf *leaf, int lane, visitor *v);

/* The rows of mesh_node::box for four triangles. */
HOT_INLINE void box_corners(vec3x4 a, vec3x4 b, vec3x4 c, float box[6][4])
{
    f4_store(box[0], f4_min(f4_min(a.x, b.x), c.x));
    f4_store(box[1], f4_min(f4_min(a.y, b.y), c.y));
    f4_store(box[2], f4_min(f4_min(a.z, b.z), c.z));
    f4_store(box[3], f4_max(f4_max(a.x, b.x), c.x));
    f4_store(box[4], f4_max(f4_max(a.y, b.y), c.y));
    f4_store(box[5], f4_max(f4_max(a.z, b.z), c.z));
}

void colli_mesh_visit_moving(const mesh_data *m, visitor *v);

#endif
