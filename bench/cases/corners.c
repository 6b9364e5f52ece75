/* The corner test compared with the exact one: on pairs of which about half touch, and on pairs
 * that all touch. */
#include "bench.h"

#define PAIRS 256

enum { NEAR, TOUCHING };

static colli_obb *make_pairs(uint32_t variant)
{
    colli_obb *boxes = bench_allocate(PAIRS, 2 * sizeof *boxes);
    bench_rng rng = {12};
    for (colli_obb *pair = boxes; pair < boxes + (size_t)2 * PAIRS;) {
        for (int k = 0; k < 2; k++)
            pair[k] = bench_turned_box(&rng, 1.5f, (colli_aabb){{0.5f, 0.5f, 0.5f}, {1, 1, 1}});
        if (variant == NEAR || colli_obb_overlap(pair, pair + 1, NULL)) pair += 2;
    }
    return boxes;
}

static void *create(const bench_case *self) { return make_pairs(self->variant); }

static const colli_obb *pair_at(const colli_obb *boxes, size_t index)
{
    return boxes + 2 * (index % PAIRS);
}

static uint32_t by_corners(void *boxes, uint32_t index)
{
    return (uint32_t)colli_corners_obb(pair_at(boxes, index), pair_at(boxes, index) + 1);
}

static uint32_t exactly(void *boxes, uint32_t index)
{
    return (uint32_t)colli_obb_overlap(pair_at(boxes, index), pair_at(boxes, index) + 1, NULL);
}

static bool check(void *boxes)
{
    for (uint32_t i = 0; i < PAIRS; i++) {
        const colli_obb *pair = pair_at(boxes, i);
        uint32_t held = 0;
        for (int k = 0; k < 2; k++) {
            colli_vec3 corners[8];
            BENCH_MUST(colli_obb_corners(&pair[k], corners));
            for (int c = 0; c < 8; c++)
                held |= (uint32_t)colli_obb_contains(&pair[1 - k], &corners[c]);
        }
        if (by_corners(boxes, i) != held || exactly(boxes, i) < held) return false;
    }
    return true;
}

static void checksum(bench_hash *hash)
{
    colli_obb *boxes = make_pairs(NEAR);
    for (uint32_t i = 0; i < PAIRS; i++) bench_hash_word(hash, by_corners(boxes, i));
}

static const bench_case cases[] = {
    {"corners/near", "pair", "corners/near-exact", create, by_corners, check, .variant = NEAR},
    {"corners/near-exact", "pair", NULL, create, exactly, check, .variant = NEAR},
    {"corners/touching", "pair", "corners/touching-exact", create, by_corners, check,
     .variant = TOUCHING},
    {"corners/touching-exact", "pair", NULL, create, exactly, check, .variant = TOUCHING},
};

BENCH_MODULE(corners, cases, checksum);
