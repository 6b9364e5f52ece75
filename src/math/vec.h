/* Short names for the vector arithmetic that the library uses everywhere, and input checks. */
#ifndef COLLI_SRC_VEC_H
#define COLLI_SRC_VEC_H

#include "base/base.h"
#include "math/tolerances.h"

#include <colli/math.h>
#include <float.h>
#include <math.h>

typedef colli_vec3 vec3;

/* A correctly rounded square root, with the same bits as sqrtf. */
float colli_soft_sqrt(float value);
#ifdef COLLI_SOFT_FLOAT
#undef sqrtf
#define sqrtf colli_soft_sqrt
#endif

ALWAYS_INLINE vec3 v_make(float x, float y, float z) { return (vec3){x, y, z}; }

ALWAYS_INLINE float f_abs(float a)
{
#ifdef __GNUC__
    return __builtin_fabsf(a);
#else
    return bits_float(float_bits(a) & 0x7fffffffu);
#endif
}

/* Checks that a number is finite and within COLLI_MAX_COORDINATE. */
ALWAYS_INLINE colli_status check_float(float value)
{
    uint32_t size = float_bits(value) & 0x7fffffffu;
    if (size <= float_bits(COLLI_MAX_COORDINATE)) return COLLI_OK;
    return size >= 0x7f800000u ? COLLI_ERROR_NOT_FINITE : COLLI_ERROR_LIMIT;
}

#define SHARED(type, name, arguments)                                                              \
    type name arguments __asm__("colli_" #name) __attribute__((pure))

/* With an FPU, passing vectors to a function takes more code than most arithmetic does. A compiler
 * that optimises for size misses this, so inlining is forced. Without an FPU each operation is a
 * call already, and sharing one copy makes a build for size a quarter smaller. */
#if defined(COLLI_SOFT_FLOAT) && defined(__OPTIMIZE_SIZE__)
#define SHARED_ARITHMETIC 1

SHARED(bool, f_less, (float a, float b));
SHARED(float, f_min, (float a, float b));
SHARED(float, f_max, (float a, float b));
SHARED(float, f_clamp, (float a, float low, float high));
SHARED(vec3, v_add, (vec3 a, vec3 b));
SHARED(vec3, v_sub, (vec3 a, vec3 b));
SHARED(vec3, v_mul, (vec3 a, vec3 b));
SHARED(vec3, v_neg, (vec3 a));
SHARED(vec3, v_abs, (vec3 a));
SHARED(bool, v_is_zero, (vec3 a));
SHARED(vec3, v_scale, (vec3 a, float by));
SHARED(vec3, v_along, (vec3 from, vec3 move, float by));
SHARED(float, v_dot, (vec3 a, vec3 b));
SHARED(float, v_length_squared, (vec3 a));
SHARED(float, v_length, (vec3 a));
SHARED(float, v_max_norm, (vec3 a));
SHARED(vec3, v_over, (vec3 a, float length));
SHARED(vec3, v_midpoint, (vec3 a, vec3 b));
SHARED(vec3, v_grow, (vec3 a, float by));
SHARED(bool, v_equal, (vec3 a, vec3 b));
SHARED(float, v_l1_norm, (vec3 a));
SHARED(vec3, v_across, (vec3 a, vec3 unit));
SHARED(vec3, v_min, (vec3 a, vec3 b));
SHARED(vec3, v_max, (vec3 a, vec3 b));
SHARED(float, v_largest, (vec3 a));
SHARED(float, v_smallest, (vec3 a));
SHARED(float, v_at, (vec3 a, int axis));
SHARED(vec3, v_on_axis, (int axis, float length));
SHARED(float, plane_distance, (colli_plane plane, vec3 point));
SHARED(colli_status, check_size, (float value));
#else
#define ARITHMETIC ALWAYS_INLINE
#include "math/arithmetic.h"
#endif

#ifdef __OPTIMIZE_SIZE__
SHARED(vec3, v_cross, (vec3 a, vec3 b));
SHARED(vec3, axes_combine, (const vec3 *axes, vec3 v));
SHARED(vec3, axes_project, (const vec3 *axes, vec3 v));
SHARED(colli_status, check_vec, (vec3 v));
#else
#define LONG_ARITHMETIC ALWAYS_INLINE
#include "math/long_arithmetic.h"
#endif

ALWAYS_INLINE bool f_differ(float a, float b) { return f_less(a, b) || f_less(b, a); }

/* Returns 1 or -1 by the sign bit, even for a zero. */
ALWAYS_INLINE float f_sign(float a)
{
#if defined(__GNUC__) && defined(__SSE2__)
    return __builtin_copysignf(1, a);
#else
    return bits_float((float_bits(a) & 0x80000000u) | 0x3f800000u);
#endif
}

/* Changes the sign of `a` if `by` has its sign bit set. */
ALWAYS_INLINE float f_flip(float a, float by)
{
#if defined(__GNUC__) && defined(__SSE2__)
    return a * f_sign(by); /* stays in the float registers */
#else
    return bits_float(float_bits(a) ^ (float_bits(by) & 0x80000000u));
#endif
}

ALWAYS_INLINE vec3 v_splat(float a) { return v_make(a, a, a); }

/* Returns `a` or its negative, whichever does not point against `toward`. */
HOT_INLINE vec3 v_facing(vec3 a, vec3 toward) { return v_dot(a, toward) < 0 ? v_neg(a) : a; }

static inline bool v_is_near_unit(vec3 a) { return f_abs(v_dot(a, a) - 1) < SHEAR_LIMIT; }

/* Normalises any finite vector, however long or short. Zero stays zero. */
vec3 colli_unit(vec3 a);

/* Some unit vector at right angles to a unit vector. */
vec3 colli_perpendicular(vec3 unit);

/* colli_perpendicular(up), rotated about `up` by an angle. */
vec3 colli_heading(vec3 up, float radians);

#define FULL_TURN 6.2831853f

/* Sets every byte to zero, faster than an initialiser does. */
void colli_clear_hit(colli_hit *hit);

/* Sine and cosine, and the angle of (x, y), with the same bits on every CPU; good to 2e-7. */
void colli_sin_cos(float radians, float *sine, float *cosine);
float colli_angle_of(float x, float y);

/* The caller's floats may be of any declared type, so they are copied as bytes. */
ALWAYS_INLINE vec3 v_load(const void *from)
{
    vec3 v;
    memcpy(&v, from, sizeof v);
    return v;
}

ALWAYS_INLINE void v_store(void *to, vec3 v) { memcpy(to, &v, sizeof v); }

static inline colli_status read_vec(colli_vec3_in from, vec3 *v)
{
    if (!from) return COLLI_ERROR_NULL;
    *v = v_load(from);
    return check_vec(*v);
}

#endif
