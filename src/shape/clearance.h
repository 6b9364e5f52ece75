/* The distance queries that have closed forms, one for each pair of kinds. */
#ifndef COLLI_SRC_CLEARANCE_H
#define COLLI_SRC_CLEARANCE_H

#include "shape/solid.h"

/* A separating plane. The gap is how much the body can grow before it touches. Most bodies grow by
 * a ball. Against flat faces an aligned box grows by a cube, so that it stays a box. Its distance
 * from the plane is then `gap * stretch`. */
typedef struct clearance {
    vec3 normal;
    float gap, stretch;
} clearance;

/* The distance query of one pair of kinds. `face` is from colli_triangle_plane; `enough` is as for
 * colli_convex_distance. */
typedef clearance clearance_query(const convex *body, vec3 at, const convex *obstacle,
                                  const colli_plane *face, float enough);

/* round_pairs.c and box_pairs.c: each query handles only the pair that it is named for. */
clearance_query colli_clearance_round_round, colli_clearance_round_box,
    colli_clearance_round_triangle;
clearance_query colli_clearance_box_box, colli_clearance_box_turned_box,
    colli_clearance_box_triangle;
clearance_query colli_clearance_box_planes;

/* The closed forms against one kind of obstacle. Either may be null. */
typedef struct closed_forms {
    clearance_query *from_round; /* the true distance of a sphere or a capsule */
    clearance_query *from_box;   /* the same for an aligned box, which grows by a cube */
} closed_forms;

/* sweep.c */
extern const closed_forms colli_closed_forms[CONVEX_KINDS];

#endif
