/* Solid characters that move in one call: few, many, and made all at one point. */
#include "scenes/crowd.h"
#include "bench.h"

#define LARGE_CROWD 10000
#define SETTLING_TICKS 10

static void *create(const bench_case *self) { return bench_crowd_create(self->size); }

static uint32_t tick(void *crowd, uint32_t index)
{
    bench_crowd_tick(crowd, NULL);
    return index;
}

static uint32_t as_many_steps_as_a_large_crowd(void *context, uint32_t index)
{
    bench_crowd *crowd = context;
    for (uint32_t steps = 0; steps < LARGE_CROWD; steps += crowd->count) tick(crowd, index);
    return index;
}

static uint32_t spawn_wave(void *crowd, uint32_t index)
{
    bench_crowd_spawn(crowd, true);
    return tick(crowd, index);
}

static bool check(void *crowd)
{
    for (uint32_t i = 0; i < SETTLING_TICKS; i++) tick(crowd, i);
    return bench_crowd_is_clear(crowd);
}

static void checksum(bench_hash *hash)
{
    bench_crowd *crowd = bench_crowd_create(6);
    bench_crowd_spawn(crowd, true);
    for (uint32_t i = 0; i < 60 * crowd->count; i++) {
        if (i % crowd->count == 0) tick(crowd, i);
        bench_hash_vec(
            hash, colli_character_get_report(crowd->moves[i % crowd->count].character)->position);
    }
}

#define CROWD(count, operation)                                                                    \
    .create = create, .operate = (operation), .check = check, .size = (count)

static const bench_case cases[] = {
    {"crowd/tick", "100 steps", NULL, CROWD(100, tick)},
    {"crowd/spawn-wave", "100 steps", "crowd/tick", CROWD(100, spawn_wave)},
    {"crowd/among-100", "10k steps", NULL, CROWD(100, as_many_steps_as_a_large_crowd),
     .large = true},
    {"crowd/among-10k", "10k steps", "crowd/among-100",
     CROWD(LARGE_CROWD, as_many_steps_as_a_large_crowd), .large = true},
};

BENCH_MODULE(crowd, cases, checksum);
