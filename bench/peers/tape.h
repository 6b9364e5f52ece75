/* A recording of what one subject's walkers were told, replayed with no judge for timing. */
#ifndef COLLI_PEERS_TAPE_H
#define COLLI_PEERS_TAPE_H

#include "subject.h"

typedef struct tape_life {
    float start[3];
    size_t first_step, step_count;
    double best_ns;
} tape_life;

typedef struct tape_step {
    subject_input input;
    double best_ns;
} tape_step;

typedef struct tape {
    tape_life *lives;
    tape_step *steps;
    size_t life_count, step_count;
} tape;

void tape_begin_life(tape *t, const float start[3]);
void tape_record(tape *t, const subject_input *input);

/* Plays it once, keeping the best time yet of each life and of each step. */
void tape_replay(tape *t, const subject *s, void *built, const subject_walker *walker);

double tape_mean_ns(const tape *t);
double tape_p99_ns(const tape *t);
void tape_free(tape *t);

#endif
