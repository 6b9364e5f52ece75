#ifndef COLLI_SRC_WALK_MOVE_H
#define COLLI_SRC_WALK_MOVE_H

#include "walk/walker.h"

/* Makes one whole move. The mover's contacts must be up to date. `grounded` says whether the last
 * move ended on the ground. Returns whether this move ends on the ground. */
typedef bool walker_move(walker *w, vec3 move, bool grounded);

/* For a move that is a plain displacement. On the ground its downward part is ignored, so gravity
 * cannot drag the walker down a slope. */
walker_move colli_move_by_displacement;

/* For a move that is a velocity times the length of a tick. Afterwards, dividing `clipped_move` by
 * that time gives the new velocity. */
walker_move colli_move_by_velocity;

#endif
