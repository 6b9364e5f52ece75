/* The libraries that take part, and the work that they are given. */
#ifndef COLLI_PEERS_CONTEST_H
#define COLLI_PEERS_CONTEST_H

#include "reference/world.h"
#include "subject_town.h"

#define MOST_ENTRANTS 16

typedef enum job { BUILDS, RAYS, SWEEPS, STEPS, TOWN_STEPS, TOWN_RAYS, TOWN_SWEEPS, JOB_KINDS } job;

/* One library's rows for one job, on all levels. */
typedef struct tally {
    double rows, log_ns, tries, faults;
} tally;

typedef struct entrant {
    const subject *subject;
    const subject_town *town; /* or null */
    void *built;              /* its copy of the level */
    tally tallies[JOB_KINDS];
} entrant;

typedef struct contest {
    entrant entrants[MOST_ENTRANTS];
    size_t entrant_count;
    uint32_t seed, casts, steps, rounds;
    float scale;
    bool tsv;
} contest;

static inline void tally_add(tally *t, double ns, double tries, double faults)
{
    *t =
        (tally){t->rows + 1, t->log_ns + log(greater(ns, 1)), t->tries + tries, t->faults + faults};
}

/* Each prints a table. */
void run_casts(contest *o, world *w);
void run_walks(contest *o, world *w);
void run_towns(contest *o, const level *l);

#endif
