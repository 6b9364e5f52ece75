#include "bench.h"

#include <string.h>

void bench_hash_word(bench_hash *hash, uint32_t word)
{
    /* Each step can be undone, so a difference in one word always shows. */
    uint64_t mixed = (hash->value + word + 1) * 0xd6e8feb86659fd93u;
    hash->value = mixed ^ mixed >> 32;
}

void bench_hash_status(bench_hash *hash, colli_status status)
{
    bench_hash_word(hash, (uint32_t)status);
}

void bench_hash_id(bench_hash *hash, colli_id id)
{
    bench_hash_word(hash, (uint32_t)id);
    bench_hash_word(hash, (uint32_t)(id >> 32));
}

void bench_hash_float(bench_hash *hash, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bench_hash_word(hash, bits);
}

void bench_hash_vec(bench_hash *hash, colli_vec3 v)
{
    bench_hash_float(hash, v.x);
    bench_hash_float(hash, v.y);
    bench_hash_float(hash, v.z);
}

void bench_hash_hit(bench_hash *hash, colli_status status, const colli_hit *hit)
{
    bench_hash_status(hash, status);
    if (status <= 0) return;
    bench_hash_id(hash, hit->collider);
    bench_hash_float(hash, hit->fraction);
    bench_hash_float(hash, hit->distance);
    bench_hash_vec(hash, hit->point);
    bench_hash_vec(hash, hit->normal);
    bench_hash_vec(hash, hit->surface_normal);
    bench_hash_word(hash, hit->part);
    bench_hash_word(hash, hit->material);
    for (int i = 0; i < 3; i++) bench_hash_word(hash, (uint32_t)hit->cell[i]);
    bench_hash_word(hash, hit->flags);
}
