/* What the closed forms share: nearest points to a core, and a triangle with an edge to a lane. */
#ifndef COLLI_SRC_NEAREST_H
#define COLLI_SRC_NEAREST_H

#include "math/packed.h"
#include "math/wide.h"
#include "shape/convex.h"

#define TINY 1e-30f /* keeps a zero from being a divisor, and changes no other */

/* The core runs from -half to half. */
typedef struct nearest_pair {
    vec3 way;      /* from the other's point to the core's */
    float on_core; /* from -1 to 1 */
} nearest_pair;

/* round_pairs.c: with the segment that runs from `from` by `edge`. */
nearest_pair colli_nearest_to_segment(vec3 half, vec3 from, vec3 edge);

/* round_pairs.c: the point of a box, a cylinder or a round solid's core, that is nearest to the
 * core about `centre`, all relative to the solid's own centre. False for one that is sheared, oval
 * or flat. */
bool colli_nearest_point(const convex *solid, vec3 centre, vec3 half, vec3 *point);

/* One coordinate of three vectors, from `first` on and round again. */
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

/* The edges of a triangle that a point in its plane is not inside, one bit each; edge i runs from
 * corner i to the next. It looks along the axis that is nearest to the normal. */
HOT_INLINE unsigned edges_beyond(const vec3 corners[3], vec3 normal, vec3 point)
{
    vec3 size = v_abs(normal);
    /* Floors are most of what a walker meets, and get a copy with the axis fixed. */
    if (f_less(f_max(size.x, size.z), size.y)) return edges_beyond_along(corners, normal, point, 1);
    return edges_beyond_along(corners, normal, point, 2 * (unsigned)f_less(size.x, size.z));
}

/* Whether a triangle holds the origin, which lies in its plane. One copy, in round_pairs.c. */
bool colli_holds_origin(const vec3 corners[3], const vec3 *normal);

/* The edge to begin with, so that those in a set come first on the way round. */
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

/* A triangle's corners relative to a point. Returns their rounding. */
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
