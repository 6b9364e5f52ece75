/* Seeded random numbers (SplitMix64). Never draw twice in one expression: C leaves the order
 * open, and two compilers would then give different work for the same seed. */
#ifndef COLLI_PEERS_RNG_H
#define COLLI_PEERS_RNG_H

#include "judge/vec.h"

#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint64_t rng_next(rng *r)
{
    uint64_t z = r->state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return z ^ z >> 31;
}

/* One of many independent streams under a seed. */
static inline rng rng_stream(uint64_t seed, uint64_t stream)
{
    rng r = {seed};
    r.state = rng_next(&r) + stream;
    return (rng){rng_next(&r)};
}

static inline double rng_range(rng *r, double lo, double hi)
{
    return lo + (hi - lo) * (double)(rng_next(r) >> 11) * 0x1p-53;
}

static inline uint32_t rng_below(rng *r, uint32_t n) { return (uint32_t)(rng_next(r) % n); }
static inline bool rng_chance(rng *r, double p) { return rng_range(r, 0, 1) < p; }

static inline vec rng_direction(rng *r)
{
    double y = rng_range(r, -1, 1);
    return along(up(y), heading(rng_range(r, 0, 2 * PI)), sqrt(1 - y * y));
}

#endif
