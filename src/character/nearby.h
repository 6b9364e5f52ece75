/* The pieces around a character, gathered once for all the sweeps of several moves.
 * It offers what a visit of the world would, in the same order, so it never changes a result. */
#ifndef COLLI_SRC_NEARBY_H
#define COLLI_SRC_NEARBY_H

#include "slide/mover.h"

#define MOST_NEARBY 64

/* Planes in the space of the body's position: it is clear by a margin where
 * dot(normal, position) - offset > stretch * margin. */
typedef struct lane_planes {
    float normal[3][4], offset[4], stretch[4];
} lane_planes;

/* What it takes to rule out four pieces at once. */
typedef struct nearby_group {
    float low[3][4], high[3][4];
    lane_planes proof; /* at first the piece's own face; then the last plane that parted the two */
} nearby_group;

typedef struct nearby {
    bool valid;
    uint32_t count;
    uint32_t pause;    /* queries to stream before the next try, after too many pieces */
    uint32_t thrift;   /* gatherings to make without a lead, likewise */
    colli_aabb region; /* every piece that touches this is listed */
    vec3 spare,
        lead; /* the next region is a query's bounds, grown by one and drawn out by the other */
    nearby_group groups[MOST_NEARBY / 4];
    target targets[MOST_NEARBY];
} nearby;

/* For mover::offer, with a body that is symmetric about its position. */
void colli_nearby_offer(const mover *m, probe *p);

#endif
