/* What the general method needs to know of each kind of convex solid.
 *
 * To add a kind, name it in COLLI_SHAPE_ (colli/shape.h) and CONVEX_ (solid.h), and give it a case
 * in read_unturned (convex.c) and a row with its `support` in kinds.c. Every query then works on it
 * by the general method. A closed form in sweep.c makes it quicker, and face.c gives the normals of
 * its flat faces. debug/solids.c draws it, and web/shape.ts names it for JavaScript.
 */
#ifndef COLLI_SRC_KINDS_H
#define COLLI_SRC_KINDS_H

#include "shape/solid.h"

typedef struct convex_class {
    /* As colli_convex_core_support. Null if this build leaves the kind out. */
    vec3 (*support)(const convex *solid, vec3 direction);
    /* The core's edges have at most three directions, so separating axes give an exact depth. */
    bool three_edges;
} convex_class;

extern const convex_class colli_convex_classes[CONVEX_KINDS];

static inline const convex_class *class_of(const convex *solid)
{
    return &colli_convex_classes[solid->kind];
}

/* The support point relative to the centre, and without a round solid's radius. */
vec3 colli_convex_core_support(const convex *solid, vec3 direction);

#endif
