/* Solid walkers who mill about on hills, one to each 9 square metres however many they are. */
#ifndef COLLI_BENCH_CROWD_H
#define COLLI_BENCH_CROWD_H

#include "scenes/scenes.h"

typedef struct bench_crowd {
    colli_world *world;
    const bench_level *level;
    colli_move *moves;
    colli_vec3 *homes;
    uint32_t count, tick;
    bench_rng rng;
} bench_crowd;

bench_crowd *bench_crowd_create(uint32_t count);

/* Makes every walker anew, each at its home or all at one point. */
void bench_crowd_spawn(bench_crowd *crowd, bool at_one_point);

/* `threads` may be null. */
void bench_crowd_tick(bench_crowd *crowd, const colli_threads *threads);

/* Whether each walker is above the ground, and overlaps no collider but its own. */
bool bench_crowd_is_clear(const bench_crowd *crowd);

#endif
