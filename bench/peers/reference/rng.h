/* Seeded random doubles. Never draw twice in one expression: C leaves the order
 * open, and two compilers would then give different work for the same seed. */
#ifndef COLLI_PEERS_RNG_H
#define COLLI_PEERS_RNG_H

#include "judge/vec.h"
#include "scenes/scenes.h"

typedef bench_rng rng;

/* One of many independent streams under a seed. */
static inline rng rng_stream(uint64_t seed, uint64_t stream)
{
    rng r = {seed};
    r.state = bench_random(&r) + stream;
    return (rng){bench_random(&r)};
}

static inline double rng_range(rng *r, double lo, double hi)
{
    return lo + (hi - lo) * (double)(bench_random(r) >> 11) * 0x1p-53;
}

static inline uint32_t rng_below(rng *r, uint32_t n) { return (uint32_t)(bench_random(r) % n); }
static inline bool rng_chance(rng *r, double p) { return rng_range(r, 0, 1) < p; }

static inline vec rng_direction(rng *r)
{
    double y = rng_range(r, -1, 1);
    return along(up(y), heading(rng_range(r, 0, 2 * PI)), sqrt(1 - y * y));
}

#endif
