/* What the still and the moving visit share. */
#ifndef COLLI_SRC_MESH_VISIT_H
#define COLLI_SRC_MESH_VISIT_H

#include "mesh/facet.h"
#include "mesh/mesh.h"

HOT_INLINE void offer_triangle(const mesh_data *m, const mesh_leaf *leaf, int lane, visitor *v)
{
    uint32_t part = leaf->parts[lane], material = mesh_material(m, part);
    if (material & v->skip_materials) return;
    piece p;
    triangle_piece(&p, v_load(leaf_corner(m, leaf, lane, 0)), v_load(leaf_corner(m, leaf, lane, 1)),
                   v_load(leaf_corner(m, leaf, lane, 2)), m->flags & COLLI_MESH_ONE_WAY);
    p.name = (piece_name){0, part, material, {0, 0, 0}};
    v->meet(v, &p);
}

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
