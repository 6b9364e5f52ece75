/* A seeded player who looks for trouble. Every subject gets the same plan. Only a move that aims at
 * a nearby wall depends on where the subject's walker is. */
#ifndef COLLI_PEERS_DRIVER_H
#define COLLI_PEERS_DRIVER_H

#include "reference/rng.h"
#include "reference/world.h"

typedef struct pace {
    const char *name;
    double speed;
    bool uneven_time; /* steps of 1 ms to 250 ms among the usual ones */
} pace;

typedef struct driver {
    world *world;
    const pace *pace;
    rng plan;
    rng whim; /* reseeded from the plan at each move, so that moves cannot disturb later ones */
    vec wish;
    int move, steps_left, jumps_left;
} driver;

driver driver_start(world *w, const pace *p, rng plan);
subject_input driver_next(driver *d, vec centre);

#endif
