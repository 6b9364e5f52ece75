/* The corner test in fixed point. Without an FPU a float multiplication takes some 40 instructions,
 * and an integer multiplication takes 1. Every CPU takes this path, so all give the same answers.
 *
 * Axes have 30 fraction bits. Lengths share the exponent of the largest length, and have 26 bits,
 * which leaves room for the sums. */
#include "boxset/boxset.h"

#include <colli/corners.h>

/* Bits: a corner counts as on the surface within 2^-20 of the pair's largest length. That is a few
 * times the rounding in float axes, so flush faces touch at any rotation. */
#define CORNER_MARGIN_BITS 20

enum { AXIS_BITS = 30, LENGTH_BITS = 26, EXPONENT_OF_ONE = 127 };

typedef struct fixed_box {
    int32_t half[3], axes[3][3];
} fixed_box;

/* Scales a float so that an exponent field of `top`, the largest allowed, gives `bits` bits. */
HOT_INLINE int32_t to_fixed(float value, uint32_t top, uint32_t bits)
{
    uint32_t word = float_bits(value), shift = top + 32 - bits - (word << 1 >> 24);
    int32_t size = shift < 32 ? (int32_t)((word << 8 | 0x80000000u) >> shift) : 0;
    return word >> 31 ? -size : size;
}

HOT_INLINE void vec_to_fixed(const vec3 *v, uint32_t top, uint32_t bits, int32_t fixed[3])
{
    fixed[0] = to_fixed(v->x, top, bits);
    fixed[1] = to_fixed(v->y, top, bits);
    fixed[2] = to_fixed(v->z, top, bits);
}

static void axes_to_fixed(const vec3 axes[3], int32_t fixed[3][3])
{
    for (int i = 0; i < 3; i++) vec_to_fixed(&axes[i], EXPONENT_OF_ONE, AXIS_BITS + 1, fixed[i]);
}

/* Shifts as unsigned, because C does not define the right shift of a negative number. */
HOT_INLINE int32_t drop_axis_bits(int64_t product)
{
    return (int32_t)(uint32_t)((uint64_t)product >> AXIS_BITS);
}

HOT_INLINE int32_t fixed_dot(const int32_t a[3], const int32_t b[3])
{
    return drop_axis_bits((int64_t)a[0] * b[0] + (int64_t)a[1] * b[1] + (int64_t)a[2] * b[2]);
}

HOT_INLINE int32_t fixed_abs(int32_t a) { return a < 0 ? -a : a; }

HOT_INLINE uint32_t larger_bits(uint32_t most, float value)
{
    uint32_t size = float_bits(value) << 1;
    return size > most ? size : most;
}

HOT_INLINE uint32_t largest_bits(uint32_t most, const vec3 *v)
{
    return larger_bits(larger_bits(larger_bits(most, v->x), v->y), v->z);
}

/* A bit for each of a face's four corners whose projection lies between 0 and `width`. */
HOT_INLINE unsigned face_within(int32_t middle, const int32_t steps[2], uint32_t width)
{
    int32_t sum = steps[0] + steps[1], difference = steps[0] - steps[1];
    unsigned held = 0;
    if ((uint32_t)(middle - sum) <= width) held |= 1;
    if ((uint32_t)(middle + sum) <= width) held |= 2;
    if ((uint32_t)(middle - difference) <= width) held |= 4;
    if ((uint32_t)(middle + difference) <= width) held |= 8;
    return held;
}

typedef enum corner_verdict { CORNER_HELD, NO_CORNER_HELD, BOXES_APART } corner_verdict;

/* `between` joins the centres. Its sign does not matter, as a box is symmetric about its centre. */
static corner_verdict holds_a_corner(const fixed_box *box, const fixed_box *other,
                                     const int32_t between[3])
{
    unsigned held = 0xff;
    for (int i = 0; i < 3; i++) {
        int32_t half = box->half[i] + (1 << (LENGTH_BITS - CORNER_MARGIN_BITS));
        int32_t centre = fixed_dot(box->axes[i], between), reach = half, steps[3];
        for (int j = 0; j < 3; j++) {
            int32_t cosine = fixed_dot(box->axes[i], other->axes[j]);
            steps[j] = drop_axis_bits((int64_t)cosine * other->half[j]);
            reach += fixed_abs(steps[j]);
        }
        if (fixed_abs(centre) > reach) return BOXES_APART;
        uint32_t width = 2 * (uint32_t)half;
        held &= face_within(centre + half - steps[2], steps, width) |
                face_within(centre + half + steps[2], steps, width) << 4;
        if (!held) return NO_CORNER_HELD;
    }
    return CORNER_HELD;
}

static bool either_holds_a_corner(const colli_obb *box, const colli_obb *other)
{
    vec3 offset = v_sub(other->centre, box->centre);
    uint32_t top =
        largest_bits(largest_bits(largest_bits(0, &offset), &box->half), &other->half) >> 24;
    if (top < LENGTH_BITS) top = LENGTH_BITS; /* so that zero stays zero */

    fixed_box a, b;
    int32_t between[3], reach = 1 << (LENGTH_BITS - CORNER_MARGIN_BITS);
    vec_to_fixed(&offset, top, LENGTH_BITS, between);
    vec_to_fixed(&box->half, top, LENGTH_BITS, a.half);
    vec_to_fixed(&other->half, top, LENGTH_BITS, b.half);
    for (int i = 0; i < 3; i++) reach += a.half[i] + b.half[i];
    for (int i = 0; i < 3; i++)
        if (fixed_abs(between[i]) > reach) return false;

    axes_to_fixed(box->axes, a.axes);
    axes_to_fixed(other->axes, b.axes);
    corner_verdict verdict = holds_a_corner(&a, &b, between);
    if (verdict == NO_CORNER_HELD) verdict = holds_a_corner(&b, &a, between);
    return verdict == CORNER_HELD;
}

colli_status colli_corners_obb(const colli_obb *box, const colli_obb *other)
{
    TRY(colli_check_obb(box));
    TRY(colli_check_obb(other));
    return either_holds_a_corner(box, other);
}

/* Uses floats, because sheared boxes are rare. A point lies between two opposite faces if, along
 * their normal, it is no farther from the centre than the half edge that joins them reaches. */
static bool slanted_box_holds_a_corner(const colli_obb *box, const colli_obb *other)
{
    vec3 normals[3];
    for (int i = 0; i < 3; i++)
        normals[i] = v_cross(box->axes[(i + 1) % 3], box->axes[(i + 2) % 3]);
    colli_obb moved = *other;
    moved.centre = v_sub(other->centre, box->centre);
    float margin = v_largest(v_max(box->half, other->half)) / (1 << CORNER_MARGIN_BITS);
    vec3 reach = v_scale(v_grow(box->half, margin), f_abs(v_dot(normals[0], box->axes[0])));
    for (unsigned i = 0; i < 8; i++)
        if (v_none_above(v_abs(axes_project(normals, colli_obb_corner(&moved, i))), reach))
            return true;
    return false;
}

static bool corner_box_test(const colli_obb *box, const colli_obb *other, bool slanted)
{
    if (!slanted) return either_holds_a_corner(box, other);
    return slanted_box_holds_a_corner(box, other) || slanted_box_holds_a_corner(other, box);
}

colli_status colli_corners_boxset(const colli_geometry *set, const colli_transform *placement,
                                  const colli_geometry *other,
                                  const colli_transform *other_placement, colli_box_pair *pairs,
                                  uint32_t capacity)
{
    return colli_boxset_pairs(set, placement, other, other_placement, corner_box_test, pairs,
                              capacity);
}
