/* What visits and rays do with the triangles of a leaf. */
#ifndef COLLI_SRC_MESH_LEAF_H
#define COLLI_SRC_MESH_LEAF_H

#include "geometry/fixed_path.h"
#include "mesh/mesh.h"

/* Emits one triangle, unless its material is skipped. */
void colli_mesh_offer(const mesh_data *m, const mesh_leaf *leaf, int lane, visitor *v);

void colli_mesh_visit_moving(const mesh_data *m, visitor *v);

/* Writes the bounds of four triangles, laid out as in bvh_node::box. */
HOT_INLINE void box_corners(vec3x4 a, vec3x4 b, vec3x4 c, float box[6][4])
{
    f4_store(box[0], f4_min(f4_min(a.x, b.x), c.x));
    f4_store(box[1], f4_min(f4_min(a.y, b.y), c.y));
    f4_store(box[2], f4_min(f4_min(a.z, b.z), c.z));
    f4_store(box[3], f4_max(f4_max(a.x, b.x), c.x));
    f4_store(box[4], f4_max(f4_max(a.y, b.y), c.y));
    f4_store(box[5], f4_max(f4_max(a.z, b.z), c.z));
}

#ifdef LANES_SCALAR
/* Whether a path may touch one triangle of a leaf, no later than `limit`. */
static inline bool path_meets_lane(const fixed_path *path, const mesh_data *m,
                                   const mesh_leaf *leaf, int lane, float limit)
{
    const float *const corners[3] = {leaf_corner(m, leaf, lane, 0), leaf_corner(m, leaf, lane, 1),
                                     leaf_corner(m, leaf, lane, 2)};
    return colli_fixed_meets_triangle(path, corners, (fixed_span){0, colli_fixed_fraction(limit)});
}
#endif

#endif
