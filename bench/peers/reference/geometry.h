/* One shape against one triangle, in double precision. Written to be obviously right, not fast. */
#ifndef COLLI_PEERS_GEOMETRY_H
#define COLLI_PEERS_GEOMETRY_H

#include "judge/vec.h"
#include "subject.h"

#define NO_HIT INFINITY

typedef struct triangle {
    vec corner[3];
    vec normal; /* of unit length, or zero if the triangle has no area */
    vec lo, hi;
} triangle;

triangle triangle_make(vec a, vec b, vec c);

/* How far a point lies in front of the triangle's plane. */
static inline double triangle_height(const triangle *t, vec p)
{
    return dot(t->normal, sub(p, t->corner[0]));
}

/* How far a shape reaches from its centre along a unit direction. */
double shape_reach(const subject_shape *shape, vec direction);

/* The gap between a shape and a triangle; negative when they overlap. It errs only toward zero:
 * a capsule's depth stops growing at its radius, and a box's gap is that of its best separating
 * axis. Either way it is a convex function of `centre` with a slope of at most one. */
double triangle_clearance(const triangle *t, const subject_shape *shape, vec centre);

/* The first fraction of `move` at which the clearance falls to `gap`, or NO_HIT. */
double triangle_sweep(const triangle *t, const subject_shape *shape, vec from, vec move,
                      double gap);

/* The fraction of `move` at which a point crosses either side, edges included, or NO_HIT. */
double triangle_ray(const triangle *t, vec from, vec move);

#endif
