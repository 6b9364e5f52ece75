#ifndef COLLI_SRC_WALK_MOVE_H
#define COLLI_SRC_WALK_MOVE_H

#include "walk/walker.h"

/* Makes one move in the walker's style, from a place whose contacts have been found. `grounded`
 * says whether the last move ended on the ground. Returns whether this one does. */
bool colli_walker_move(walker *w, vec3 move, bool grounded);

#endif
