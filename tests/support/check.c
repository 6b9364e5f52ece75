#include "support/check.h"

#include <math.h>

void check_between(double value, double low, double high, const char *text, const char *file,
                   int line)
{
    if (value >= low && value <= high) return;
    print_error("%s is %.9g, outside %.9g to %.9g\n", text, value, low, high);
    _fail(file, line);
}

static uint32_t random_word(rng *r)
{
    r->state = r->state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(((r->state ^ r->state >> 29) * 0xbf58476d1ce4e5b9u) >> 32);
}

uint32_t random_below(rng *r, uint32_t limit)
{
    return (uint32_t)((uint64_t)random_word(r) * limit >> 32);
}

float random_between(rng *r, float low, float high)
{
    return low + (high - low) * ((float)(random_word(r) >> 8) / 16777216.0f);
}

colli_vec3 random_point(rng *r, float reach)
{
    float x = random_between(r, -reach, reach), y = random_between(r, -reach, reach);
    return colli_vec3_make(x, y, random_between(r, -reach, reach));
}

colli_vec3 random_direction(rng *r)
{
    for (;;) {
        colli_vec3 v = random_point(r, 1);
        float squared = colli_vec3_dot(v, v);
        if (squared > 0.01f && squared <= 1) return colli_vec3_scale(v, 1 / sqrtf(squared));
    }
}

colli_quat random_rotation(rng *r)
{
    for (;;) {
        colli_vec3 v = random_point(r, 1);
        float w = random_between(r, -1, 1), length = sqrtf(colli_vec3_dot(v, v) + w * w);
        if (length > 0.1f && length <= 1)
            return (colli_quat){v.x / length, v.y / length, v.z / length, w / length};
    }
}
