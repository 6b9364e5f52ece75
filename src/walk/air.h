#ifndef COLLI_SRC_AIR_H
#define COLLI_SRC_AIR_H

#include "walk/walker.h"

/* Moves through the air by `wish`, and up by `rise`. If `left` is not null, the move ends when the
 * walker lands: it then returns true, and `*left` is the fraction that has not been made. */
bool colli_move_in_air(walker *w, vec3 wish, float rise, float *left);

#endif
