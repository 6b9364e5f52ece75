/* Convex solids and the gaps between them, in doubles and without the library. */
#ifndef COLLI_JUDGE_SOLID_H
#define COLLI_JUDGE_SOLID_H

#include "judge/vec.h"

/* A turn, as the images of the three axes, and then a move. */
typedef struct pose {
    vec position, axes[3];
} pose;

pose pose_make(vec position, vec axis, double angle);
vec pose_direction(const pose *p, vec own);
vec pose_point(const pose *p, vec own);
vec pose_own_point(const pose *p, vec world);

typedef enum solid_kind {
    SOLID_CAPSULE, /* or a sphere */
    SOLID_BOX,
    SOLID_CYLINDER,
    SOLID_ELLIPSOID,
    SOLID_OCTAHEDRON,
    SOLID_TRIANGLE /* its axes are its corners */
} solid_kind;

typedef struct solid {
    solid_kind kind;
    pose place;
    vec half;
    vec low, high;             /* its bounds */
    const struct thing *thing; /* null for a piece of the level */
} solid;

solid solid_make(solid_kind kind, vec half, pose place);
solid solid_triangle(vec a, vec b, vec c);
solid solid_placed(const solid *own, const pose *by);
solid solid_thinned(const solid *s, double margin);

/* Zero for a triangle with no area. */
vec triangle_normal(const solid *s);

typedef struct parting {
    double gap; /* zero if they meet */
    vec normal; /* toward the first solid; valid only if there is a gap */
} parting;

/* The least gap to `b` while `a` goes from `at` by `move`. If the gap is over `enough`, the search
 * may stop early and return a smaller value that is still over `enough`. */
parting solid_parting(const solid *a, vec at, vec move, const solid *b, double enough);

#endif
