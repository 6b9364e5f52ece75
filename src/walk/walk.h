#ifndef COLLI_SRC_WALK_H
#define COLLI_SRC_WALK_H

#include "walk/walker.h"

/* Moves along the ground by a wish. Returns whether the walker ends on the ground, which means that
 * it has footing or is perched. */
bool colli_walk(walker *w, vec3 wish);

#endif
