/* How much sooner a large solid crowd moves on OpenMP's threads than on one. colli-bench cannot
 * tell, since clock() adds up the time of all threads. */
#include "scenes/crowd.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>

#define WALKERS 10000
#define ROUNDS 15
#define TICKS 4

static void run_on_threads(void *user, void (*job)(void *data, uint32_t index), void *data,
                           uint32_t count)
{
    (void)user;
#pragma omp parallel for schedule(static)
    for (int i = 0; i < (int)count; i++) job(data, (uint32_t)i);
}

static double seconds_a_step(bench_crowd *crowd, const colli_threads *threads)
{
    const double start = omp_get_wtime();
    for (int tick = 0; tick < TICKS; tick++) bench_crowd_tick(crowd, threads);
    return (omp_get_wtime() - start) / (TICKS * WALKERS);
}

int main(void)
{
    bench_crowd *crowd = bench_crowd_create(WALKERS);
    double alone = INFINITY, together = INFINITY;
    for (int tick = 0; tick < 60; tick++) bench_crowd_tick(crowd, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        alone = fmin(alone, seconds_a_step(crowd, NULL));
        together = fmin(together, seconds_a_step(crowd, &(colli_threads){run_on_threads, NULL}));
    }
    printf("A step among %d takes %.2f us on 1 thread and %.2f us on %d: %.2f times as fast.\n",
           WALKERS, 1e6 * alone, 1e6 * together, omp_get_max_threads(), alone / together);
    return bench_crowd_is_clear(crowd) ? 0 : 1;
}
