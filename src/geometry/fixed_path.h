/* A moving box in fixed point, which culls boxes and triangles with no float arithmetic.
 *
 * Without an FPU one float operation costs as much as a whole test here. These tests only err
 * toward a touch, by more than the float ones can, so they change no answer. */
#ifndef COLLI_SRC_FIXED_PATH_H
#define COLLI_SRC_FIXED_PATH_H

#include "math/vec.h"

enum { FIXED_ONE = 1 << 15 }; /* the whole move, as a fraction */

/* The fractions between which something may be touched. */
typedef struct fixed_span {
    int32_t enter, leave;
} fixed_span;

/* One axis, mirrored so that the box moves up it. */
typedef struct fixed_axis {
    uint32_t mirror;     /* a float's sign bit, or zero */
    int32_t lead, trail; /* the box's faces at the start */
    int32_t length;      /* of the move */
    int32_t shift, pace; /* a way `d` is the fraction (d >> shift) * pace / FIXED_ONE */
} fixed_axis;

typedef struct fixed_path {
    fixed_axis axes[3];
    int32_t exponent; /* of the path's largest float, which sets the unit */
    int32_t from[3], move[3], half[3], radius;
    bool is_ray;
} fixed_path;

/* The box's edges are rounded off by `radius`. */
void colli_fixed_start(fixed_path *path, vec3 from, vec3 move, vec3 half, float radius);

/* A fraction from 0 to 1, rounded up. */
int32_t colli_fixed_fraction(float fraction);

/* Narrows a span to where a box is touched, and tells whether anything is left. The box is six
 * floats that are `stride` apart: the low corner, then the high one. */
bool colli_fixed_meets_box(const fixed_path *path, const float *box, size_t stride, fixed_span *s);

/* Whether a triangle may be touched within a span. Each corner is three floats. */
bool colli_fixed_meets_triangle(const fixed_path *path, const float *const corners[3],
                                fixed_span s);

#endif
