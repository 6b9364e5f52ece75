/* Seeded places in verified free space. Each fails if the level has none. */
#ifndef COLLI_PEERS_SPAWN_H
#define COLLI_PEERS_SPAWN_H

#include "reference/rng.h"
#include "reference/world.h"

/* Picks triangles by the square root of their area, so both fine detail and open ground get a
 * share. */
typedef struct spawner {
    world *world;
    double *weight_so_far;
} spawner;

spawner spawner_make(world *w, bool walkable_only);
void spawner_free(spawner *s);
const triangle *spawner_pick(const spawner *s, rng *r);

/* A centre just above the ground, from which no back face is in sight. */
vec spawn_standing(const spawner *s, const subject_shape *body, rng *r);

/* A centre within about half a metre of the front of some triangle, which it also returns. */
vec spawn_floating(const spawner *s, const subject_shape *shape, rng *r, const triangle **beside);

#endif
