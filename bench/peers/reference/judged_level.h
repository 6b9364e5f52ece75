/* Shows a level and a library's walker to the judge in bench/judge, and measures depths. */
#ifndef COLLI_PEERS_JUDGED_LEVEL_H
#define COLLI_PEERS_JUDGED_LEVEL_H

#include "judge/judge.h"
#include "reference/world.h"

/* A still level can have only the judge's faults up to CREEP. These two are numbered after them. */
enum { DEEP = CREEP + 1, NOT_FINITE, LEVEL_FAULT_KINDS };

const char *level_fault_name(int kind);

typedef struct verdict {
    unsigned faults;
    double depth; /* in metres */
    bool life_over;
} verdict;

/* A level as the judge sees it. */
typedef struct judged_world {
    surroundings scene;
    world *world;
    solid *solids;
    const solid **found;
} judged_world;

void judged_world_make(judged_world *made, world *w);
void judged_world_free(judged_world *w);

judge level_judge_start(const judged_world *w, const subject_shape *body, vec centre);
verdict level_judge_step(judge *j, const subject_shape *body, const subject_input *input,
                         const subject_state *state);

#endif
