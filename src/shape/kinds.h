/* What each kind of convex solid can do, in one table.
 *
 * To add a kind, name it in COLLI_SHAPE_ (colli/shape.h) and CONVEX_ (solid.h), and give it a case
 * in read_unturned (convex.c) and a row with its `support` in kinds.c. Every query then works on it
 * by the general method. The other entries only make it quicker or truer. debug/solids.c draws it,
 * and web/shape.ts names it for JavaScript.
 */
#ifndef COLLI_SRC_KINDS_H
#define COLLI_SRC_KINDS_H

#include "shape/clearance.h"

typedef struct convex_class {
    /* As colli_convex_core_support. Null if this build leaves the kind out. */
    vec3 (*support)(const convex *solid, vec3 direction);
    /* The face that agrees best with a contact's normal, or zero. Null for a smooth solid. */
    vec3 (*face)(const convex *solid, vec3 normal);
    clearance_query
        *from_round; /* a closed form for the true distance of a sphere or a capsule, or null */
    clearance_query *from_box; /* the same for an aligned box, which grows by a cube */
    /* The core's edges have at most three directions, so separating axes settle an overlap. */
    bool three_edges;
} convex_class;

extern const convex_class colli_convex_classes[CONVEX_KINDS];

static inline const convex_class *class_of(const convex *solid)
{
    return &colli_convex_classes[solid->kind];
}

/* The support point relative to the centre, and without a round solid's radius. */
vec3 colli_convex_core_support(const convex *solid, vec3 direction);

/* face.c */
vec3 colli_triangle_face(const convex *triangle, vec3 normal);
vec3 colli_box_face(const convex *box, vec3 normal);
vec3 colli_cylinder_face(const convex *cylinder, vec3 normal);
vec3 colli_hull_face(const convex *hull, vec3 normal);

#endif
