/* Reading the caller's triangles. */
#ifndef COLLI_SRC_TRIANGLES_H
#define COLLI_SRC_TRIANGLES_H

#include "math/vec.h"

/* Checks the counts, every index and every vertex in use, and fills in the defaults. */
colli_status colli_read_triangles(const colli_triangles *given, colli_triangles *checked);

/* The vertex index of a corner, where `place` is 3 * triangle + corner. */
static inline uint32_t triangles_index(const colli_triangles *t, uint32_t place)
{
    if (!t->indices) return place;
    const char *at = (const char *)t->indices + (size_t)place * t->index_size;
    if (t->index_size == 2) {
        uint16_t narrow;
        memcpy(&narrow, at, sizeof narrow);
        return narrow;
    }
    uint32_t wide;
    memcpy(&wide, at, sizeof wide);
    return wide;
}

static inline vec3 triangles_vertex(const colli_triangles *t, uint32_t index)
{
    return v_load((const char *)t->vertices + (size_t)index * t->vertex_stride);
}

static inline vec3 triangles_corner(const colli_triangles *t, uint32_t triangle, uint32_t corner)
{
    return triangles_vertex(t, triangles_index(t, 3 * triangle + corner));
}

#endif
