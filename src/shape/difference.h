/* The Minkowski difference of two solids' cores (the solids without their radii): every point of
 * the body minus every point of the obstacle. Its distance from the origin is the distance between
 * the cores, and it contains the origin if they overlap. */
#ifndef COLLI_SRC_DIFFERENCE_H
#define COLLI_SRC_DIFFERENCE_H

#include "shape/convex.h"

typedef struct difference {
    const convex *body, *obstacle;
    vec3 offset; /* from the obstacle's centre to the body's */
    vec3 size;   /* the largest coordinates met, which set the rounding */
    /* The widest gap measured so far. Every answer comes from here, so even a search that rounding
     * leads astray returns a valid plane. */
    separation best;
} difference;

typedef struct difference_point {
    vec3 at;
    vec3 on_body; /* relative to the body's centre */
} difference_point;

/* A point, an edge or a triangle of the difference, and its closest point to the origin. */
typedef struct simplex {
    difference_point corners[3];
    int count;
    vec3 direction; /* from the origin, of unit length; zero if the origin is on the simplex */
    float distance;
} simplex;

static inline difference difference_of(const convex *body, vec3 at, const convex *obstacle)
{
    vec3 offset = v_sub(v_add(at, body->centre), obstacle->centre);
    return (difference){.body = body,
                        .obstacle = obstacle,
                        .offset = offset,
                        .size = v_abs(offset),
                        .best = {{0, 1, 0}, -FLT_MAX}};
}

/* The rounding error in a gap along a normal. A floor's width adds none along its own normal. */
HOT_INLINE float difference_rounding(const difference *d, vec3 normal)
{
    return FLOAT_STEP * v_dot(v_abs(normal), d->size);
}

/* ---- gjk.c ---- */

/* Returns the difference's lowest point along a unit normal, and updates `best` with that gap. */
difference_point colli_difference_probe(difference *d, vec3 normal);

/* Probes along the obstacle's own face normal. Over a wide face, a searched normal that is off by
 * only its last bit loses part of the gap. */
void colli_difference_try_face(difference *d);

/* Finds the nearest point, or a gap of more than `enough`. False if the cores touch or overlap. */
bool colli_difference_nearest(difference *d, float enough, simplex *nearest);

/* ---- simplex.c ---- */

/* A triangle's counter-clockwise normal, of any length; zero if it has no area. Even a sliver's
 * normal is perpendicular to a long edge, so the plane's error is within the corners' rounding. */
vec3 colli_triangle_cross(const vec3 *a, const vec3 *b, const vec3 *c);

/* Drops the corners that the nearest point does not need, and sets the direction and distance. */
void colli_simplex_reduce(simplex *s);

/* Adds a corner and reduces. Returns false, changing nothing, if the four enclose the origin. */
bool colli_simplex_add(simplex *s, difference_point corner);

/* ---- epa.c: finds the penetration depth, or stops early at a gap above `enough`. ---- */

void colli_difference_depth(difference *d, float enough);

#endif
