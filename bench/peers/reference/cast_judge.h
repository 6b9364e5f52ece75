/* Judges the answer to one cast. A shape of no size is a ray. */
#ifndef COLLI_PEERS_CAST_JUDGE_H
#define COLLI_PEERS_CAST_JUDGE_H

#include "reference/world.h"

typedef enum cast_fault { MISSED, LATE, EARLY, INVALID, CAST_FAULT_KINDS } cast_fault;

extern const char *const cast_fault_names[CAST_FAULT_KINDS];

typedef struct cast {
    float from[3], move[3];
    double latest; /* the fraction by which it must have stopped, or NO_HIT */
} cast;

typedef struct cast_verdict {
    cast_fault fault; /* CAST_FAULT_KINDS for none */
    double error;     /* the depth reached if missed or late, the gap left if early */
} cast_verdict;

/* Fills in `latest`. */
void cast_prepare(cast *c, world *w, const subject_shape *shape);

cast_verdict cast_judge(const cast *c, world *w, const subject_shape *shape, float answer);

#endif
