/* The Minkowski difference of two solids' cores: every point of the body minus every point of the
 * obstacle. Its distance from the origin is theirs from each other, and it holds the origin if they
 * overlap. */
#ifndef COLLI_SRC_DIFFERENCE_H
#define COLLI_SRC_DIFFERENCE_H

#include "shape/convex.h"

typedef struct difference {
    const convex *body, *obstacle;
    vec3 offset; /* from the obstacle's centre to the body's */
    vec3 size;   /* the largest coordinates met, which set the rounding */
    /* The widest gap measured so far. Every answer comes from here, so a search that rounding leads
     * astray still answers with a plane that is really there. */
    separation best;
} difference;

typedef struct difference_point {
    vec3 at;
    vec3 on_body; /* relative to the body's centre */
} difference_point;

/* A point, an edge or a triangle of the difference, and where it is nearest to the origin. */
typedef struct simplex {
    difference_point corners[3];
    int count;
    vec3 direction; /* from the origin, of unit length; zero if the origin is on it */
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

/* How far a gap along a normal may be off. A wide floor adds nothing to it along its normal. */
HOT_INLINE float difference_rounding(const difference *d, vec3 normal)
{
    return FLOAT_STEP * v_dot(v_abs(normal), d->size);
}

/* ---- gjk.c ---- */

/* Measures the gap along a unit normal, and returns the lowest point along it. */
difference_point colli_difference_probe(difference *d, vec3 normal);

/* Measures along the obstacle's own face. Over a wide face, even the last bit of a normal that a
 * search found costs a part of the gap. */
void colli_difference_try_face(difference *d);

/* Finds the nearest point, or a gap of more than `enough`. False if the cores touch or overlap. */
bool colli_difference_nearest(difference *d, float enough, simplex *nearest);

/* ---- simplex.c ---- */

/* A normal of any length, counter-clockwise; zero without an area. Even for a sliver it is square
 * to a long edge, so the error across the triangle stays within the rounding of its corners. */
vec3 colli_triangle_cross(const vec3 *a, const vec3 *b, const vec3 *c);

/* Drops the corners that the nearest point does not need, and sets the direction and distance. */
void colli_simplex_reduce(simplex *s);

/* Adds a corner and reduces. False, with nothing changed, if the four surround the origin. */
bool colli_simplex_add(simplex *s, difference_point corner);

/* ---- epa.c: finds the shortest way out of an overlap, or one shorter than `-enough`. ---- */

void colli_difference_depth(difference *d, float enough);

#endif
