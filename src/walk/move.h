#ifndef COLLI_SRC_WALK_MOVE_H
#define COLLI_SRC_WALK_MOVE_H

#include "walk/walker.h"

/* Each makes one whole move, from a place whose contacts have been found. `grounded` says whether
 * the last move ended on the ground. Returns whether this one does. */
typedef bool walker_move(walker *w, vec3 move, bool grounded);

/* For a move that is a plain displacement. On the ground its downward part is ignored, so gravity
 * cannot drag the walker down a slope. */
walker_move colli_move_by_displacement;

/* For a move that is a velocity times a tick. The walker's `clipped_move` then gives the velocity
 * that the contacts leave. */
walker_move colli_move_by_velocity;

#endif
