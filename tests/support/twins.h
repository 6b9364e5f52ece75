/* Compares a level of solids with a mesh of the same solids. */
#ifndef COLLI_TESTS_TWINS_H
#define COLLI_TESTS_TWINS_H

#include "support/solids.h"

colli_geometry *mesh_of_solids(const test_solid *solids, uint32_t count);

/* Compares rays, sweeps, overlaps and closest points of every shape, within `reach` of the level's
 * origin. The level is tried as it is, and also moved, turned, scaled and mirrored. */
void assert_same_as_triangles(const colli_geometry *level, const test_solid *solids, uint32_t count,
                              float reach, rng *r);

#endif
