/* Helpers for the closed forms: closest points to a core, and triangles with one edge per lane. */
#ifndef COLLI_SRC_NEAREST_H
#define COLLI_SRC_NEAREST_H

#include "math/packed.h"
#include "math/wide.h"
#include "shape/convex.h"

#define TINY 1e-30f /* keeps a divisor from being zero, and is too small to change others */

/* The closest points of a core, which runs from -half to half, and another solid. */
typedef struct nearest_pair {
    vec3 delta;    /* from the other solid's point to the core's point */
    float on_core; /* from -1 to 1 */
} nearest_pair;

/* round_pairs.c: the closest points of a core and the segment from `from` to from + edge. */
nearest_pair colli_nearest_to_segment(vec3 half, vec3 from, vec3 edge);

/* round_pairs.c: the point of a box, a cylinder or a round solid's core that is closest to the
 * segment from centre - half to centre + half. Points are relative to the solid's centre. Returns
 * false if the solid is sheared, oval or flat. */
bool colli_nearest_point(const convex *solid, vec3 centre, vec3 half, vec3 *point);

/* One coordinate of each of three vectors, starting at vector `first` and wrapping around. */
HOT_INLINE floatw corner_lanes(const float *v, int first)
{
    return fw_make(v[first % 3 * 3], v[(first + 1) % 3 * 3], v[(first + 2) % 3 * 3],
                   v[(first + 2) % 3 * 3]);
}

HOT_INLINE vec3w lanes_of(const vec3 v[3], int first)
{
    return (vec3w){corner_lanes(&v->x, first), corner_lanes(&v->y, first),
                   corner_lanes(&v->z, first)};
}

HOT_INLINE vec3w next_axes(vec3w v) { return (vec3w){v.y, v.z, v.x}; }

/* edges_beyond, seen along one axis. */
HOT_INLINE unsigned edges_beyond_along(const vec3 corners[3], vec3 normal, vec3 point,
                                       unsigned axis)
{
    unsigned u = 9 >> 2 * axis & 3, v = 3 - axis - u;
    const float *c = &corners->x, p[3] = {point.x, point.y, point.z};
    const float n[3] = {normal.x, normal.y, normal.z};
    unsigned beyond = 0;
    for (int i = 0; i < 3; i += WIDTH) {
        floatw from_u = corner_lanes(c + u, i), from_v = corner_lanes(c + v, i);
        floatw edge_u = fw_sub(corner_lanes(c + u, i + 1), from_u),
               edge_v = fw_sub(corner_lanes(c + v, i + 1), from_v);
        floatw turn = fw_sub(fw_mul(edge_u, fw_sub(fw_splat(p[v]), from_v)),
                             fw_mul(edge_v, fw_sub(fw_splat(p[u]), from_u)));
        beyond |= maskw_bits(fw_at_most(fw_flip(turn, fw_splat(n[axis])), fw_splat(0))) << i;
    }
    return beyond & 7;
}

/* Returns a bit for each edge of a triangle that a point in its plane lies on or outside. Edge i
 * runs from corner i to the next. The test projects along the axis nearest to the normal. */
HOT_INLINE unsigned edges_beyond(const vec3 corners[3], vec3 normal, vec3 point)
{
    vec3 size = v_abs(normal);
    /* Floors are the most common case, so they get a copy of the test with a constant axis. */
    if (f_less(f_max(size.x, size.z), size.y)) return edges_beyond_along(corners, normal, point, 1);
    return edges_beyond_along(corners, normal, point, 2 * (unsigned)f_less(size.x, size.z));
}

/* round_pairs.c: whether a triangle contains the origin, which must lie in its plane. */
bool colli_holds_origin(const vec3 corners[3], const vec3 *normal);

/* The edge at which to start a loop around the triangle, so that those in `edges` come first. */
HOT_INLINE int first_edge(unsigned edges) { return edges == 5 ? 2 : first_lane(edges); }

/* The rounding in a distance from a triangle's corners. */
HOT_INLINE float corner_rounding(const vec3 corners[3])
{
    floatw most = fw_splat(0);
    for (int i = 0; i < 3; i += WIDTH) {
        vec3w size = vw_abs(lanes_of(corners, i));
        most = fw_max(fw_add(fw_add(size.x, size.y), size.z), most);
    }
    return FLOAT_STEP * fw_largest(most);
}

/* Finds a triangle's corners relative to a point, and returns their rounding error. */
HOT_INLINE float corners_from(const convex *triangle, vec3 point, vec3 corners[3])
{
    const pvec shift = p_sub(p_load(&triangle->centre), p_pack(point));
    float most = 0;
    for (int i = 0; i < 3; i++) {
        const pvec corner = p_add(p_load(&triangle->axes[i]), shift);
        p_store(&corners[i], corner);
        most = f_max(p_l1_norm(corner), most);
    }
    return FLOAT_STEP * most;
}

#endif
