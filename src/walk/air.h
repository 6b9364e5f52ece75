#ifndef COLLI_SRC_AIR_H
#define COLLI_SRC_AIR_H

#include "walk/walker.h"

/* Moves through the air by `wish`, and up by `rise`. If the walker lands, this stops, stores the
 * unused fraction of the move in `left_on_landing`, and returns true. Pass null to never land. */
bool colli_move_in_air(walker *w, vec3 wish, float rise, float *left_on_landing);

#endif
