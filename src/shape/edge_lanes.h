/* A triangle with one edge in each lane. The fourth lane repeats the third corner. */
#ifndef COLLI_SRC_EDGE_LANES_H
#define COLLI_SRC_EDGE_LANES_H

#include "math/lanes.h"
#include "shape/convex.h"

#define TINY 1e-30f /* keeps a zero from being a divisor, and changes no other */

/* The corners relative to the body. In lane i, `from` to `to` is edge i. */
typedef struct edge_lanes {
    vec3x4 from, to, opposite;
    float slack; /* the rounding in a distance from them */
} edge_lanes;

HOT_INLINE vec3x4 rotate_corners(vec3x4 v)
{
    return (vec3x4){f4_rotate3(v.x), f4_rotate3(v.y), f4_rotate3(v.z)};
}

HOT_INLINE edge_lanes load_edges(const convex *triangle, vec3 body_centre)
{
    const vec3 *c = triangle->axes;
    vec3x4 corners = {f4_make(c[0].x, c[1].x, c[2].x, c[2].x),
                      f4_make(c[0].y, c[1].y, c[2].y, c[2].y),
                      f4_make(c[0].z, c[1].z, c[2].z, c[2].z)};
    edge_lanes e;
    e.from = v4_add(corners, v4_splat(v_sub(triangle->centre, body_centre)));
    e.to = rotate_corners(e.from);
    e.opposite = rotate_corners(e.to);
    f4 sizes = f4_add(f4_add(f4_abs(e.from.x), f4_abs(e.from.y)), f4_abs(e.from.z));
    e.slack = FLOAT_STEP * f4_largest3(sizes);
    return e;
}

HOT_INLINE f4 f4_clamp(f4 a, float low, float high)
{
    return f4_min(f4_max(a, f4_splat(low)), f4_splat(high));
}

/* Whether a point lies over the triangle's inside. */
HOT_INLINE bool covers_point(const edge_lanes *e, vec3x4 edges, vec3 normal, vec3 point)
{
    f4 inward = v4_dot(v4_cross(edges, v4_sub(v4_splat(point), e->from)), v4_splat(normal));
    return (mask4_bits(f4_less(f4_splat(0), inward)) & 7) == 7;
}

/* For each edge, the shortest way from it to the segment from -half to half. */
HOT_INLINE vec3x4 ways_from_edges(vec3x4 from, vec3x4 edges, vec3 half)
{
    vec3x4 axis = v4_splat(half),
           per_axis = v4_splat(v_scale(half, 1 / (v_dot(half, half) + TINY)));
    f4 start = v4_dot(from, per_axis), rise = v4_dot(edges, per_axis);
    /* Seen along the segment, the nearest point of an edge is well defined, even if parallel. */
    vec3x4 across = v4_sub(edges, v4_scale(axis, rise));
    f4 t = f4_div(v4_dot(v4_sub(v4_scale(axis, start), from), across),
                  f4_add(v4_dot(across, across), f4_splat(TINY)));
    f4 s = f4_clamp(f4_add(start, f4_mul(rise, f4_clamp(t, 0, 1))), -1, 1);
    t = f4_div(v4_dot(v4_sub(v4_scale(axis, s), from), edges),
               f4_add(v4_dot(edges, edges), f4_splat(TINY)));
    t = f4_clamp(t, 0, 1);
    s = f4_clamp(f4_add(start, f4_mul(rise, t)), -1, 1);
    return v4_sub(v4_scale(axis, s), v4_add(from, v4_scale(edges, t)));
}

HOT_INLINE float lane_value(f4 a, int lane)
{
    float values[4];
    f4_store(values, a);
    return values[lane];
}

HOT_INLINE vec3 lane_of(vec3x4 v, int lane)
{
    return v_make(lane_value(v.x, lane), lane_value(v.y, lane), lane_value(v.z, lane));
}

#endif
