/* Handing a leaf's triangle to a visitor. */
#include "mesh/leaf.h"

NO_INLINE void colli_mesh_offer(const mesh_data *m, const mesh_leaf *leaf, int lane, visitor *v)
{
    uint32_t part = leaf->parts[lane], material = mesh_material(m, part);
    if (material & v->skip_materials) return;
    piece p;
    const float *a = leaf_corner(m, leaf, lane, 0), *b = leaf_corner(m, leaf, lane, 1),
                *c = leaf_corner(m, leaf, lane, 2);
    triangle_piece(&p, v_make(a[0], a[1], a[2]), v_make(b[0], b[1], b[2]), v_make(c[0], c[1], c[2]),
                   m->flags & COLLI_MESH_ONE_WAY);
    p.name = (piece_name){.part = part, .material = material};
    v->meet(v, &p);
}
