/* Judges a walk in doubles, from a level's triangles and the walker's positions alone. It charges
 * only what it can prove. Metres and seconds, with +Y up. */
#ifndef COLLI_TESTS_JUDGE_H
#define COLLI_TESTS_JUDGE_H

#include "support/clearance.h"

enum { INSIDE, THROUGH, STUCK, SNAG, JITTER, CREEP, FAULT_KINDS };
extern const char *const fault_names[FAULT_KINDS];

typedef struct walk_input {
    dvec wish; /* a level velocity */
    double jump, dt;
} walk_input;

typedef struct judge {
    const judged_level *level;
    colli_shape body;
    dvec at;
    double air_time;

    /* Since the input last changed. */
    walk_input held;
    dvec halt_place;
    double halt_time;
    int windows, windows_with_footing;

    /* Over the present window of ticks. */
    int ticks;
    dvec first, last, low, high;
    double path;
} judge;

judge judge_start(const judged_level *level, const colli_shape *body, dvec at);

/* Returns one bit for each kind of fault. */
unsigned judge_tick(judge *j, const walk_input *input, dvec to, bool grounded);

#endif
