/* A ray against solids that lie flush. The faces that the ray leaves by are moved out by their
 * rounding error, so that the ray cannot slip between two solids. If it hits two solids at a seam,
 * the solid that it enters by fewer faces wins:
 *
 *          \
 *     ------*------     The left solid is entered by its top alone. The right solid is entered
 *           |           by its top and its hidden side at once.
 */
#ifndef COLLI_SRC_FLUSH_H
#define COLLI_SRC_FLUSH_H

#include "shape/convex.h"

typedef struct flush_hit {
    float score; /* the fraction, or minus the depth */
    float tie;   /* a fraction within this of `score` may differ by rounding alone */
    vec3 normal;
    uint32_t faces; /* how many faces the ray enters by at once; zero from inside */
} flush_hit;

/* Clips a ray's whole line to an aligned box, or to a solid whose `planes` are its faces. `reach`
 * is the largest coordinate at which the ray's start was rounded. Returns false for a miss. */
bool colli_flush_clip(const convex *solid, vec3 from, vec3 move, float reach, flush_hit *hit);

#endif
