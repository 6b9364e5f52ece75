/* A body that turns steadily about an axis through the origin, while the origin moves. */
#ifndef COLLI_SRC_TURNING_H
#define COLLI_SRC_TURNING_H

#include "shape/query.h"

typedef struct spin {
    vec3 axis;   /* of unit length */
    float angle; /* in radians, over the whole move; from zero to COLLI_MAX_TURN */
} spin;

/* The body after a fraction of the turn. */
convex colli_spun(const convex *body, spin turn, float fraction);

/* An aligned box around all that a box passes through as it turns. */
colli_aabb colli_spun_bounds(colli_aabb box, spin turn);

/* As colli_convex_cast, for a turning body. Any error stops the body short. */
finding colli_cast_turning(const convex *body, vec3 move, spin turn, const convex *obstacle,
                           float limit, float slop);

#endif
