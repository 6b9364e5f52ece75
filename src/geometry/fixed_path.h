/* A moving box in fixed point, which culls boxes and triangles with no float arithmetic.
 *
 * Without an FPU one float operation costs as much as a whole test here. These tests are more
 * conservative than the float tests that follow them, so they change no answer. */
#ifndef COLLI_SRC_FIXED_PATH_H
#define COLLI_SRC_FIXED_PATH_H

#include "math/vec.h"

enum {
    FIXED_ONE = 1 << 15, /* the whole move, as a fraction */
    PATH_BITS = 26,      /* each of the path's numbers is below 2^26 units */
    FAR_BITS = 29        /* a box's face is clamped to 2^29 units from the origin */
};

/* The fractions between which something may be touched. */
typedef struct fixed_span {
    int32_t enter, leave;
} fixed_span;

/* One axis, mirrored so that the box moves in the positive direction. */
typedef struct fixed_axis {
    uint32_t mirror;     /* a float's sign bit, or zero */
    int32_t lead, trail; /* the box's faces at the start */
    int32_t length;      /* of the move */
    int32_t shift, pace; /* a distance d is the fraction (d >> shift) * pace / FIXED_ONE */
} fixed_axis;

typedef struct fixed_path {
    fixed_axis axes[3];
    int32_t exponent; /* of the path's largest float, which sets the unit */
    int32_t from[3], move[3], half[3], radius;
    bool is_ray;
} fixed_path;

/* The box's edges are rounded off by `radius`. */
void colli_fixed_start(fixed_path *path, vec3 from, vec3 move, vec3 half, float radius);

/* Converts a fraction from 0 to 1 to fixed point, rounding up. */
int32_t colli_fixed_fraction(float fraction);

HOT_INLINE int32_t i_min(int32_t a, int32_t b) { return a < b ? a : b; }
HOT_INLINE int32_t i_max(int32_t a, int32_t b) { return a > b ? a : b; }

/* Converts a float's bits, rounding toward zero. A float with this exponent gets PATH_BITS bits. */
HOT_INLINE int32_t fixed_of_bits(uint32_t bits, int32_t exponent)
{
    int32_t shift = exponent + (32 - PATH_BITS) - (int32_t)(bits >> 23 & 255);
    int32_t size = shift < 32 - FAR_BITS ? 1 << FAR_BITS
                   : shift < 32          ? (int32_t)((bits << 8 | 0x80000000u) >> shift)
                                         : 0;
    return bits >> 31 ? -size : size;
}

/* Narrows a span to where a box is touched, and tells whether anything is left. The box is six
 * floats that are `stride` apart: the low corner, then the high one. */
static inline bool fixed_meets_box(const fixed_path *path, const float *box, size_t stride,
                                   fixed_span *s)
{
    int32_t enter = s->enter, leave = s->leave, exponent = path->exponent;
    for (const fixed_axis *a = path->axes; a < path->axes + 3; a++, box += stride) {
        uint32_t low = float_bits(box[0]), high = float_bits(box[3 * stride]);
        int32_t near = fixed_of_bits((a->mirror ? high : low) ^ a->mirror, exponent) - a->lead;
        if (near > a->length) return false;
        int32_t far = fixed_of_bits((a->mirror ? low : high) ^ a->mirror, exponent) - a->trail;
        if (far < 0) return false;
        if (near > 0) enter = i_max(enter, (near >> a->shift) * a->pace >> 15);
        if (far < a->length) leave = i_min(leave, (far >> a->shift) * a->pace >> 15);
        if (enter > leave) return false;
    }
    *s = (fixed_span){enter, leave};
    return true;
}

/* Whether a triangle may be touched within a span. Each corner is three floats. */
bool colli_fixed_meets_triangle(const fixed_path *path, const float *const corners[3],
                                fixed_span s);

#endif
