#ifndef COLLI_SRC_STEER_H
#define COLLI_SRC_STEER_H

#include "walk/walker.h"

/* A wish after steering. */
typedef struct steered_move {
    vec3 wish;           /* horizontal, and turned along any walls */
    float rise;          /* the height that the ground gains over the length of `wish` */
    const contact *ramp; /* the contact that sets `rise`, or null */
} steered_move;

/* Turns a wish along the walls, and finds the rise that keeps it on the ground. Without
 * `follow_down`, the rise is never negative. */
steered_move colli_steer(const walker *w, vec3 wish, bool follow_down);

/* The fraction of a steered move to make before steering again. It stops the body at the ramp's
 * top, so that a bump cannot launch it. */
float colli_ramp_fraction(const walker *w, const steered_move *way);

/* Records the wall and the ceiling that block a move. The owner needs them even if they are no
 * longer contacts when the move ends. */
void colli_note_blockers(walker *w, vec3 move);

#endif
