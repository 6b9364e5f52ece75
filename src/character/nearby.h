/* The pieces around a character, gathered once for all the sweeps of several moves.
 * It offers what a visit of the world would, in the same order, so it never changes a result. */
#ifndef COLLI_SRC_NEARBY_H
#define COLLI_SRC_NEARBY_H

#include "slide/mover.h"

#define MOST_NEARBY 64

/* What it takes to rule out four pieces at once. */
typedef struct nearby_group {
    float low[3][4], high[3][4];
    float normal[3][4], offset[4];
    float reach[4], stretch[4]; /* the body's, along the normal */
} nearby_group;

typedef struct nearby {
    bool valid;
    uint32_t count;
    uint32_t pause;    /* queries to stream before the next try, after too many pieces */
    colli_aabb region; /* every piece that touches this is listed */
    vec3 spare,
        lead; /* the next region is a query's bounds, grown by one and drawn out by the other */
    nearby_group groups[MOST_NEARBY / 4];
    target targets[MOST_NEARBY];
} nearby;

/* For mover::offer, with a body that is symmetric about its position. */
void colli_nearby_offer(const mover *m, probe *p);

#endif
