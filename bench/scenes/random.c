#include "scenes/scenes.h"

#include <math.h>

/* SplitMix64, whose neighbouring seeds give unrelated streams. */
uint64_t bench_random(bench_rng *rng)
{
    uint64_t z = rng->state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return z ^ z >> 31;
}

static uint32_t next_word(bench_rng *rng) { return (uint32_t)(bench_random(rng) >> 32); }

uint32_t bench_below(bench_rng *rng, uint32_t limit)
{
    return (uint32_t)((uint64_t)next_word(rng) * limit >> 32);
}

float bench_between(bench_rng *rng, float low, float high)
{
    return low + (high - low) * ((float)(next_word(rng) >> 8) / 16777216.0f);
}

colli_vec3 bench_point_in(bench_rng *rng, colli_aabb box)
{
    colli_vec3 point;
    point.x = bench_between(rng, box.min.x, box.max.x);
    point.y = bench_between(rng, box.min.y, box.max.y);
    point.z = bench_between(rng, box.min.z, box.max.z);
    return point;
}

colli_vec3 bench_point(bench_rng *rng, float reach)
{
    return bench_point_in(rng, (colli_aabb){{-reach, -reach, -reach}, {reach, reach, reach}});
}

/* Evenly spread over the unit sphere in the first `dimensions` of four. */
static colli_quat on_sphere(bench_rng *rng, int dimensions)
{
    for (;;) {
        float at[4] = {0}, squared = 0;
        for (int i = 0; i < dimensions; i++) {
            at[i] = bench_between(rng, -1, 1);
            squared += at[i] * at[i];
        }
        if (squared < 0.01f || squared > 1) continue;
        float length = sqrtf(squared);
        return (colli_quat){at[0] / length, at[1] / length, at[2] / length, at[3] / length};
    }
}

colli_vec3 bench_level_direction(bench_rng *rng)
{
    colli_quat q = on_sphere(rng, 2);
    return colli_vec3_make(q.x, 0, q.y);
}

colli_vec3 bench_direction(bench_rng *rng)
{
    colli_quat q = on_sphere(rng, 3);
    return colli_vec3_make(q.x, q.y, q.z);
}

colli_quat bench_rotation(bench_rng *rng) { return on_sphere(rng, 4); }

bool bench_near(float value, float expected, float tolerance)
{
    return value >= expected - tolerance && value <= expected + tolerance;
}

bool bench_near_vec(colli_vec3 value, colli_vec3 expected, float tolerance)
{
    colli_vec3 error = colli_vec3_sub(value, expected);
    return colli_vec3_dot(error, error) <= tolerance * tolerance;
}
