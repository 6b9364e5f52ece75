/* Four floats side by side. The SSE2, NEON and scalar back ends give the same bits.
 *
 * f4_min(a, b) is a < b ? a : b, and f4_max(a, b) is a > b ? a : b, also for NaN and both zeros.
 * A mask4 holds a yes or no for each lane; mask4_bits packs lane i into bit i.
 * f4_flip(a, by) changes the sign of a where `by` has its sign bit set.
 * f4_skip_first(a) is lanes 1, 2, 3 and 0. The SIMD back ends also have operations on the first
 * three lanes, for packed.h; f4_rotate_three(a) is lanes 1, 2 and 0.
 * An i4 is four int32_t; sums wrap, i4_right shifts zeros in, a comparison gives -1 or 0, and
 * i4_truncate must not overflow. i4_interleave stores the four first lanes, then the second, and so
 * on. */
#ifndef COLLI_SRC_LANES_H
#define COLLI_SRC_LANES_H

#include "math/vec.h"

#if defined(COLLI_NO_SIMD) || defined(__TINYC__)
#include "math/lanes_scalar.h"
#elif defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#include "math/lanes_sse2.h"
#elif (defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)) || defined(_M_ARM64)
#include "math/lanes_neon.h"
#else
#include "math/lanes_scalar.h"
#endif

/* Four vectors side by side. */
typedef struct vec3x4 {
    f4 x, y, z;
} vec3x4;

HOT_INLINE vec3x4 v4_splat(vec3 a) { return (vec3x4){f4_splat(a.x), f4_splat(a.y), f4_splat(a.z)}; }

/* Loads four vectors. The word after each vector must be readable. */
HOT_INLINE vec3x4 v4_gather(const float *a, const float *b, const float *c, const float *d)
{
    vec3x4 v;
    f4_gather(a, b, c, d, &v.x, &v.y, &v.z);
    return v;
}

HOT_INLINE vec3x4 v4_add(vec3x4 a, vec3x4 b)
{
    return (vec3x4){f4_add(a.x, b.x), f4_add(a.y, b.y), f4_add(a.z, b.z)};
}

HOT_INLINE vec3x4 v4_sub(vec3x4 a, vec3x4 b)
{
    return (vec3x4){f4_sub(a.x, b.x), f4_sub(a.y, b.y), f4_sub(a.z, b.z)};
}

HOT_INLINE vec3x4 v4_scale(vec3x4 a, f4 factor)
{
    return (vec3x4){f4_mul(a.x, factor), f4_mul(a.y, factor), f4_mul(a.z, factor)};
}

HOT_INLINE vec3x4 v4_abs(vec3x4 a) { return (vec3x4){f4_abs(a.x), f4_abs(a.y), f4_abs(a.z)}; }
HOT_INLINE f4 v4_largest(vec3x4 a) { return f4_max(f4_max(a.x, a.y), a.z); }

HOT_INLINE f4 v4_dot(vec3x4 a, vec3x4 b)
{
    return f4_add(f4_add(f4_mul(a.x, b.x), f4_mul(a.y, b.y)), f4_mul(a.z, b.z));
}

HOT_INLINE vec3x4 v4_cross(vec3x4 a, vec3x4 b)
{
    return (vec3x4){f4_sub(f4_mul(a.y, b.z), f4_mul(a.z, b.y)),
                    f4_sub(f4_mul(a.z, b.x), f4_mul(a.x, b.z)),
                    f4_sub(f4_mul(a.x, b.y), f4_mul(a.y, b.x))};
}

/* The index of the lowest set bit in a four-lane mask, which must not be zero. */
static inline int first_lane(unsigned bits)
{
#if defined(__GNUC__) && !defined(LANES_SCALAR)
    return __builtin_ctz(bits);
#else
    return (int)(0x12131210u >> (2 * bits) & 3);
#endif
}

HOT_INLINE float f4_largest(f4 a)
{
    a = f4_max(a, f4_skip_first(a));
    return f4_first(f4_max(a, f4_skip_first(f4_skip_first(a))));
}

#endif
