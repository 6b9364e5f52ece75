/* A town on any level: props, swinging doors, and walkers who roam near their homes. */
#ifndef COLLI_BENCH_TOWN_H
#define COLLI_BENCH_TOWN_H

#include "scenes/scenes.h"
#include "subject_town.h"

#define TOWN_SPEED 5.0f
#define TOWN_RAY_LENGTH 20.0f
#define TOWN_SWEEP_LENGTH 3.0f

/* Each setting adds to the one before it. */
typedef enum town_setting { TOWN_BARE, TOWN_PROPS, TOWN_CROWD, TOWN_SETTINGS } town_setting;

typedef struct town_walker {
    colli_vec3 at, velocity;
} town_walker;

typedef struct town_cast {
    float from[3], move[3];
} town_cast;

typedef struct bench_town {
    town_plan plan;
    town_box *boxes; /* the plan's, as they stand now */
    colli_vec3 *places, *homes;
    town_walker *walkers;
    float *floor_so_far; /* the running total of floor area by triangle, in square metres */
    bench_rng rng;
    uint32_t tick;
    double travel; /* metres that all walkers have made along their wishes */
} bench_town;

/* The level has packed vertices and 32-bit indices. Null if it has no floor. */
bench_town *bench_town_plan(const colli_triangles *level, town_setting setting,
                            uint32_t most_walkers, uint32_t seed);

/* From above a walker's head, in any direction. */
town_cast *bench_town_casts(bench_town *t, uint32_t count, float length);

/* A tick is these three in turn. Only the second is the library's work. */
void bench_town_begin_tick(bench_town *t, const subject_town *library, void *town);
void bench_town_play_tick(const bench_town *t, const subject_town *library, void *town,
                          colli_vec3 *ends);
void bench_town_end_tick(bench_town *t, const colli_vec3 *ends);

/* The distance that the walkers have made so far, divided by the distance that they wished for. */
double bench_town_travel(const bench_town *t);

#endif
