/* Convex solids given twice: by their planes and by their triangles. */
#ifndef COLLI_TESTS_SOLIDS_H
#define COLLI_TESTS_SOLIDS_H

#include "support/check.h"

#include <colli/brush.h>

#define SOLID_MAX_SIDES 8

typedef struct test_solid {
    colli_plane planes[SOLID_MAX_SIDES + 2];
    colli_vec3 corners[2 * SOLID_MAX_SIDES];
    colli_vec3 triangles[3 * (4 * SOLID_MAX_SIDES - 4)];
    uint32_t plane_count, corner_count, triangle_count;
} test_solid;

/* Extrudes a convex outline, counter-clockwise in x and y, from z = -depth to z = depth. The far
 * end is scaled by `taper`, so zero makes a pyramid. */
test_solid solid_prism(const float outline[][2], uint32_t sides, float depth, float taper,
                       const colli_transform *placement);

test_solid solid_box(colli_vec3 min, colli_vec3 max);

/* An aligned box, or a turned prism, frustum or pyramid, some 1 to 4 across. */
test_solid random_solid(rng *r, colli_vec3 centre);

/* Brushes of the default contents. */
colli_geometry *brushes_of(const test_solid *solids, uint32_t count);

/* The greatest height of a point above any of the solid's planes. It is negative inside. */
double solid_height(const test_solid *solid, colli_vec3 point);

#endif
