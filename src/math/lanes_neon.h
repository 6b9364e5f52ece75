/* The NEON back end of lanes.h. */
#ifndef COLLI_SRC_LANES_NEON_H
#define COLLI_SRC_LANES_NEON_H

#include "base/base.h"

#include <arm_neon.h>

#define LANES_NAME "neon"

typedef float32x4_t f4;
typedef uint32x4_t mask4;

HOT_INLINE f4 f4_splat(float a) { return vdupq_n_f32(a); }
HOT_INLINE f4 f4_load(const float *from) { return vld1q_f32(from); }
HOT_INLINE void f4_store(float *to, f4 a) { vst1q_f32(to, a); }
HOT_INLINE f4 f4_add(f4 a, f4 b) { return vaddq_f32(a, b); }
HOT_INLINE f4 f4_sub(f4 a, f4 b) { return vsubq_f32(a, b); }
HOT_INLINE f4 f4_mul(f4 a, f4 b) { return vmulq_f32(a, b); }
HOT_INLINE f4 f4_abs(f4 a) { return vabsq_f32(a); }
HOT_INLINE mask4 f4_less(f4 a, f4 b) { return vcltq_f32(a, b); }
HOT_INLINE mask4 f4_at_most(f4 a, f4 b) { return vcleq_f32(a, b); }
HOT_INLINE mask4 mask4_and(mask4 a, mask4 b) { return vandq_u32(a, b); }
HOT_INLINE mask4 mask4_or(mask4 a, mask4 b) { return vorrq_u32(a, b); }
HOT_INLINE f4 f4_select(mask4 which, f4 yes, f4 no) { return vbslq_f32(which, yes, no); }

/* NEON's own minimum and maximum treat NaN and the two zeros differently. */
HOT_INLINE f4 f4_min(f4 a, f4 b) { return f4_select(f4_less(a, b), a, b); }
HOT_INLINE f4 f4_max(f4 a, f4 b) { return f4_select(f4_less(b, a), a, b); }

HOT_INLINE f4 f4_make(float a, float b, float c, float d)
{
    const float lanes[4] = {a, b, c, d};
    return f4_load(lanes);
}

HOT_INLINE f4 f4_div(f4 a, f4 b)
{
#if defined(__aarch64__) || defined(_M_ARM64)
    return vdivq_f32(a, b);
#else /* ARMv7 has only an estimate. */
    float x[4], y[4];
    f4_store(x, a);
    f4_store(y, b);
    return f4_make(x[0] / y[0], x[1] / y[1], x[2] / y[2], x[3] / y[3]);
#endif
}

HOT_INLINE unsigned mask4_bits(mask4 a)
{
    static const uint32_t weights[4] = {1, 2, 4, 8};
    uint32x4_t bits = vandq_u32(a, vld1q_u32(weights));
    uint32x2_t half = vorr_u32(vget_low_u32(bits), vget_high_u32(bits));
    return vget_lane_u32(vpadd_u32(half, half), 0);
}

HOT_INLINE f4 f4_skip_first(f4 a) { return vextq_f32(a, a, 1); }
HOT_INLINE float f4_first(f4 a) { return vgetq_lane_f32(a, 0); }

HOT_INLINE f4 f4_rotate_three(f4 a) { return vsetq_lane_f32(f4_first(a), f4_skip_first(a), 2); }

HOT_INLINE f4 f4_with_last(f4 a, float last) { return vsetq_lane_f32(last, a, 3); }

HOT_INLINE f4 f4_load_three(const float *from)
{
    return vcombine_f32(vld1_f32(from), vld1_lane_f32(from + 2, vdup_n_f32(0), 0));
}

HOT_INLINE void f4_store_three(float *to, f4 a)
{
    vst1_f32(to, vget_low_f32(a));
    vst1q_lane_f32(to + 2, a, 2);
}

HOT_INLINE float f4_sum_three(f4 a)
{
    return f4_first(a) + vgetq_lane_f32(a, 1) + vgetq_lane_f32(a, 2);
}

HOT_INLINE void f4_gather(const float *a, const float *b, const float *c, const float *d, f4 *x,
                          f4 *y, f4 *z)
{
    float32x4x2_t first = vtrnq_f32(f4_load(a), f4_load(b));
    float32x4x2_t second = vtrnq_f32(f4_load(c), f4_load(d));
    *x = vcombine_f32(vget_low_f32(first.val[0]), vget_low_f32(second.val[0]));
    *y = vcombine_f32(vget_low_f32(first.val[1]), vget_low_f32(second.val[1]));
    *z = vcombine_f32(vget_high_f32(first.val[0]), vget_high_f32(second.val[0]));
}

typedef uint32x4_t i4;

HOT_INLINE i4 i4_splat(int32_t a) { return vdupq_n_u32((uint32_t)a); }
HOT_INLINE i4 i4_load(const int32_t *from) { return vld1q_u32((const uint32_t *)from); }
HOT_INLINE void i4_store(int32_t *to, i4 a) { vst1q_u32((uint32_t *)to, a); }
HOT_INLINE i4 i4_truncate(f4 a) { return vreinterpretq_u32_s32(vcvtq_s32_f32(a)); }
HOT_INLINE i4 i4_add(i4 a, i4 b) { return vaddq_u32(a, b); }
HOT_INLINE i4 i4_sub(i4 a, i4 b) { return vsubq_u32(a, b); }
HOT_INLINE i4 i4_and(i4 a, i4 b) { return vandq_u32(a, b); }
HOT_INLINE i4 i4_or(i4 a, i4 b) { return vorrq_u32(a, b); }
HOT_INLINE i4 i4_left(i4 a, int bits) { return vshlq_u32(a, vdupq_n_s32(bits)); }
HOT_INLINE i4 i4_right(i4 a, int bits) { return i4_left(a, -bits); }
HOT_INLINE i4 i4_equal(i4 a, i4 b) { return vceqq_u32(a, b); }

HOT_INLINE i4 i4_less(i4 a, i4 b)
{
    return vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b));
}

HOT_INLINE unsigned i4_signs(i4 a) { return mask4_bits(i4_less(a, i4_splat(0))); }

HOT_INLINE f4 f4_sqrt(f4 a)
{
#if defined(__aarch64__) || defined(_M_ARM64)
    return vsqrtq_f32(a);
#else
    float x[4];
    f4_store(x, a);
    return f4_make(sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3]));
#endif
}

HOT_INLINE f4 f4_flip(f4 a, f4 by)
{
    uint32x4_t signs = vandq_u32(vreinterpretq_u32_f32(by), vdupq_n_u32(0x80000000u));
    return vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(a), signs));
}

HOT_INLINE void i4_interleave(int32_t *to, i4 a, i4 b, i4 c, i4 d)
{
    uint32x4x4_t all = {{a, b, c, d}};
    vst4q_u32((uint32_t *)to, all);
}

#endif
