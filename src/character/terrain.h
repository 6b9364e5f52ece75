#ifndef COLLI_SRC_TERRAIN_H
#define COLLI_SRC_TERRAIN_H

#include "character/push.h"

/* Lifts a body out of editable terrain that has risen into it or over it.
 * The contacts are then out of date. */
void colli_rise_with_terrain(body *b, crush_state *crush, colli_id carrier);

/* For a body that has just been crushed at `start`. If that was by a voxel, the shortest way out of
 * that block may have led into another. So this searches for free space. */
void colli_escape_voxels(body *b, crush_state *crush, vec3 start);

#endif
