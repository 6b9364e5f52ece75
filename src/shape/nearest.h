/* The nearest points of a round solid's core and a segment, a box or a triangle. */
#ifndef COLLI_SRC_NEAREST_H
#define COLLI_SRC_NEAREST_H

#include "shape/convex.h"

#define TINY 1e-30f /* keeps a zero from being a divisor, and changes no other */

/* The core runs from -half to half. */
typedef struct nearest_pair {
    vec3 way;      /* from the other's point to the core's */
    float on_core; /* from -1 to 1 */
} nearest_pair;

/* round_pairs.c: with the segment that runs from `from` by `edge`. */
nearest_pair colli_nearest_to_segment(vec3 half, vec3 from, vec3 edge);

/* round_pairs.c: the point of a box, or of a round solid's core, that is nearest to the core about
 * `centre`, all relative to the solid's own centre. False for a sheared or flat box. */
bool colli_nearest_point(const convex *solid, vec3 centre, vec3 half, vec3 *point);

/* The edges of a triangle that a point in its plane is not inside, one bit each; edge i runs from
 * corner i to the next. It looks along the axis that is nearest to the normal. */
HOT_INLINE unsigned edges_beyond(const vec3 corners[3], vec3 normal, vec3 point)
{
    vec3 size = v_abs(normal);
    int axis = f_less(f_max(size.x, size.y), size.z) ? 2 : f_less(size.x, size.y);
    int u = axis == 2 ? 0 : axis + 1, v = axis == 0 ? 2 : axis - 1;
    const float *c = &corners->x, p[3] = {point.x, point.y, point.z};
    const float n[3] = {normal.x, normal.y, normal.z};
    unsigned beyond = 0;
    for (int i = 0, last = 2; i < 3; last = i++) {
        const float *from = c + 3 * last, *to = c + 3 * i;
        float turn = (to[u] - from[u]) * (p[v] - from[v]) - (to[v] - from[v]) * (p[u] - from[u]);
        beyond |= (unsigned)!f_less(0, f_flip(turn, n[axis])) << last;
    }
    return beyond;
}

/* A triangle's corners relative to a point. Returns the rounding in a distance from them. */
HOT_INLINE float corners_from(const convex *triangle, vec3 point, vec3 corners[3])
{
    vec3 shift = v_sub(triangle->centre, point), size = v_splat(0);
    for (int i = 0; i < 3; i++) {
        corners[i] = v_add(triangle->axes[i], shift);
        size = v_max(size, v_abs(corners[i]));
    }
    return FLOAT_STEP * (size.x + size.y + size.z);
}

#endif
