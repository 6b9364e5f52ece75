/* When a moving box touches a still one, erring toward touching. */
#ifndef COLLI_SRC_GRID_PATH_H
#define COLLI_SRC_GRID_PATH_H

#include "grid/grid.h"

typedef struct grid_mover {
    colli_aabb start; /* widened */
    vec3 per_move;    /* 1 / move, kept finite */
} grid_mover;

/* The mover touches a box from `enter` to `leave`, or not at all if `leave` is the smaller. */
typedef struct grid_span {
    float enter, leave;
} grid_span;

grid_mover colli_grid_mover(const grid_path *path);
grid_span colli_grid_span(const grid_mover *mover, const colli_aabb *box, float limit);

#endif
