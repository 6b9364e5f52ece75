/* Trigonometry from Taylor series, since no two C libraries round theirs alike. */
#include "math/vec.h"

#define QUARTER_TURN 1.57079633f

void colli_sin_cos(float radians, float *sine, float *cosine)
{
    int32_t quarters = (int32_t)(radians / QUARTER_TURN + (radians < 0 ? -0.5f : 0.5f));
    /* Subtract n quarter turns in three parts. The first two are short, so multiply exactly. */
    float n = (float)quarters;
    float x = radians - n * 1.5703125f - n * 4.83751296997e-4f - n * 7.54978995489e-8f;
    float xx = x * x;
    float s = x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * (1 - xx / 72))));
    float c = 1 - xx / 2 * (1 - xx / 12 * (1 - xx / 30 * (1 - xx / 56)));
    uint32_t quadrant = (uint32_t)quarters;
    *sine = (quadrant & 1 ? c : s) * (quadrant & 2 ? -1.0f : 1.0f);
    *cosine = (quadrant & 1 ? s : c) * ((quadrant + 1) & 2 ? -1.0f : 1.0f);
}

float colli_angle_of(float x, float y)
{
    float larger = f_max(f_abs(x), f_abs(y));
    if (!(larger > 0)) return 0;
    float t = f_min(f_abs(x), f_abs(y)) / larger;
    /* Halve the angle twice, so that a short series is enough. */
    for (int i = 0; i < 2; i++) t /= 1 + sqrtf(1 + t * t);
    float tt = t * t;
    float angle = 4 * t * (1 - tt * (1.0f / 3 - tt * (0.2f - tt * (1.0f / 7 - tt / 9))));
    if (f_abs(y) > f_abs(x)) angle = QUARTER_TURN - angle;
    if (x < 0) angle = 2 * QUARTER_TURN - angle;
    return y < 0 ? -angle : angle;
}

vec3 colli_heading(vec3 up, float radians)
{
    const vec3 ahead = colli_perpendicular(up);
    float sine, cosine;
    colli_sin_cos(radians, &sine, &cosine);
    return v_along(v_scale(ahead, cosine), v_cross(up, ahead), sine);
}
