/** @file
 * The broadphase: many moving boxes of any size, anywhere.
 */
#ifndef COLLI_GRID_H
#define COLLI_GRID_H

#include "bounds.h"

/** A set of boxes, each under a key that the caller chooses. */
typedef struct colli_grid colli_grid;

#endif
