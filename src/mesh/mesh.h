/* A mesh in memory: flat arrays of 32-bit words, which baking stores as they are.
 *
 * Node boxes are floats, not quantised, so that fine detail in a huge level still gets a good tree.
 * To make up for their size, a triangle's corner is an index of only one byte. */
#ifndef COLLI_SRC_MESH_H
#define COLLI_SRC_MESH_H

#include "bounds/bounds.h"
#include "geometry/bvh.h"
#include "geometry/geometry.h"

#include <colli/mesh.h>

enum { MESH_WINDOW = 256 }; /* how many consecutive vertices one leaf can index */

/* Up to four triangles. Unused lanes are zero. */
typedef struct mesh_leaf {
    uint32_t first_vertex;
    uint32_t corners[3]; /* byte i, from the low end, is lane i's offset from first_vertex */
    uint32_t parts[4];
} mesh_leaf;

/* The arrays share one block, in this order, so loading four floats at the last vertex is safe. The
 * root is node 0. Nodes and leaves are each numbered in depth-first order. */
typedef struct mesh_data {
    colli_geometry geometry;
    const bvh_node *nodes;
    const float *vertices;
    const mesh_leaf *leaves;
    const uint32_t *materials; /* by part; may be null */
    uint32_t node_count, vertex_count, leaf_count, triangle_count;
    uint32_t flags;
} mesh_data;

static inline const float *leaf_corner(const mesh_data *m, const mesh_leaf *leaf, int lane,
                                       int corner)
{
    const float *window = m->vertices + 3 * (size_t)leaf->first_vertex;
    const unsigned char *bytes = (const unsigned char *)&leaf->corners[corner];
    return window + 3 * (size_t)bytes[is_little_endian() ? lane : 3 - lane];
}

HOT_INLINE vec3x4 leaf_corners(const mesh_data *m, const mesh_leaf *leaf, int corner)
{
    return v4_gather(leaf_corner(m, leaf, 0, corner), leaf_corner(m, leaf, 1, corner),
                     leaf_corner(m, leaf, 2, corner), leaf_corner(m, leaf, 3, corner));
}

static inline uint32_t mesh_material(const mesh_data *m, uint32_t part)
{
    return m->materials ? m->materials[part] : 0;
}

/* The bounds of the vertices, with no margin. */
static inline colli_aabb mesh_bounds(const mesh_data *m)
{
    vec3 first = m->vertex_count ? v_load(m->vertices) : v_splat(0);
    colli_aabb box = {first, first};
    for (size_t i = 1; i < m->vertex_count; i++)
        box = aabb_with_point(box, v_load(m->vertices + 3 * i));
    return box;
}

/* Points the arrays at a block of words, given the counts. */
static inline void mesh_lay_out(mesh_data *m, const void *words, bool has_materials)
{
    m->nodes = words;
    m->vertices = (const void *)(m->nodes + m->node_count);
    m->leaves = (const void *)(m->vertices + 3 * (size_t)m->vertex_count);
    m->materials = has_materials ? (const void *)(m->leaves + m->leaf_count) : NULL;
}

/* The size of the block that mesh_lay_out() expects. */
static inline uint64_t mesh_bytes(const mesh_data *m, bool has_materials)
{
    return (uint64_t)m->node_count * sizeof(bvh_node) + (uint64_t)m->vertex_count * sizeof(vec3) +
           (uint64_t)m->leaf_count * sizeof(mesh_leaf) +
           (has_materials ? (uint64_t)m->triangle_count * sizeof(uint32_t) : 0);
}

/* visit.c, leaf.c and ray.c: the entries of geometry_class. */
void colli_mesh_fetch(const colli_geometry *self, uint32_t handle, piece *p);
void colli_mesh_visit(const colli_geometry *self, visitor *v);
colli_status colli_mesh_ray(const colli_geometry *self, const local_ray *ray, colli_hit *hit);

#endif
