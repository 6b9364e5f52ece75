/* Handing a leaf's triangle to a visitor. */
#include "mesh/leaf.h"

/* A handle is the leaf's number times four, plus the lane, plus one. */
HOT_INLINE void make_piece(const mesh_data *m, const mesh_leaf *leaf, int lane, piece *p)
{
    const uint32_t part = leaf->parts[lane];
    const float *a = leaf_corner(m, leaf, lane, 0), *b = leaf_corner(m, leaf, lane, 1),
                *c = leaf_corner(m, leaf, lane, 2);
    triangle_piece(p, v_make(a[0], a[1], a[2]), v_make(b[0], b[1], b[2]), v_make(c[0], c[1], c[2]),
                   m->flags & COLLI_MESH_ONE_WAY);
    p->name = (piece_name){.part = part, .material = mesh_material(m, part)};
    p->solid.triangle_handle = (uint32_t)(leaf - m->leaves) * 4 + (uint32_t)lane + 1;
}

void colli_mesh_fetch(const colli_geometry *self, uint32_t handle, piece *p)
{
    const mesh_data *m = (const mesh_data *)self;
    make_piece(m, &m->leaves[(handle - 1) / 4], (int)((handle - 1) % 4), p);
}

NO_INLINE void colli_mesh_offer(const mesh_data *m, const mesh_leaf *leaf, int lane, visitor *v)
{
    piece p;
    make_piece(m, leaf, lane, &p);
    if (!(p.name.material & v->skip_materials)) v->meet(v, &p);
}
