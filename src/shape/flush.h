/* A ray at solids that lie flush. The faces that it leaves by are moved out by the rounding of
 * their numbers, so that it cannot slip between two solids. Of two that are hit at a seam the one
 * whose face is open wins:
 *
 *          \
 *     ------*------     The left solid is entered by its top alone. The right one is entered
 *           |           by its top and its hidden side at once.
 */
#ifndef COLLI_SRC_FLUSH_H
#define COLLI_SRC_FLUSH_H

#include "shape/convex.h"

typedef struct flush_hit {
    float score; /* the fraction, or minus the depth */
    float tie;   /* fractions closer to it than this may differ by rounding alone */
    vec3 normal;
    uint32_t faces; /* how many it enters by; zero from inside */
} flush_hit;

/* A ray's whole line at an aligned box, or at a solid that has its faces as planes. `reach` is the
 * largest coordinate that the ray's start was rounded at. False for a miss. */
bool colli_flush_clip(const convex *solid, vec3 from, vec3 move, float reach, flush_hit *hit);

#endif
