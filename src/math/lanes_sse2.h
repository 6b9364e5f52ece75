/* The SSE2 back end of lanes.h. */
#ifndef COLLI_SRC_LANES_SSE2_H
#define COLLI_SRC_LANES_SSE2_H

#include "base/base.h"

#include <emmintrin.h>

#define LANES_NAME "sse2"

typedef __m128 f4;
typedef __m128 mask4;

HOT_INLINE f4 f4_make(float a, float b, float c, float d) { return _mm_setr_ps(a, b, c, d); }
HOT_INLINE f4 f4_splat(float a) { return _mm_set1_ps(a); }
HOT_INLINE f4 f4_load(const float *from) { return _mm_loadu_ps(from); }
HOT_INLINE void f4_store(float *to, f4 a) { _mm_storeu_ps(to, a); }
HOT_INLINE f4 f4_add(f4 a, f4 b) { return _mm_add_ps(a, b); }
HOT_INLINE f4 f4_sub(f4 a, f4 b) { return _mm_sub_ps(a, b); }
HOT_INLINE f4 f4_mul(f4 a, f4 b) { return _mm_mul_ps(a, b); }
HOT_INLINE f4 f4_div(f4 a, f4 b) { return _mm_div_ps(a, b); }
HOT_INLINE f4 f4_min(f4 a, f4 b) { return _mm_min_ps(a, b); }
HOT_INLINE f4 f4_max(f4 a, f4 b) { return _mm_max_ps(a, b); }
HOT_INLINE f4 f4_abs(f4 a) { return _mm_andnot_ps(_mm_set1_ps(-0.0f), a); }
HOT_INLINE mask4 f4_less(f4 a, f4 b) { return _mm_cmplt_ps(a, b); }
HOT_INLINE mask4 f4_at_most(f4 a, f4 b) { return _mm_cmple_ps(a, b); }
HOT_INLINE mask4 mask4_and(mask4 a, mask4 b) { return _mm_and_ps(a, b); }
HOT_INLINE mask4 mask4_or(mask4 a, mask4 b) { return _mm_or_ps(a, b); }
HOT_INLINE unsigned mask4_bits(mask4 a) { return (unsigned)_mm_movemask_ps(a); }

HOT_INLINE f4 f4_select(mask4 which, f4 yes, f4 no)
{
    return _mm_or_ps(_mm_and_ps(which, yes), _mm_andnot_ps(which, no));
}

HOT_INLINE f4 f4_skip_first(f4 a) { return _mm_shuffle_ps(a, a, _MM_SHUFFLE(0, 3, 2, 1)); }
HOT_INLINE float f4_first(f4 a) { return _mm_cvtss_f32(a); }

ALWAYS_INLINE f4 f4_rotate_three(f4 a) { return _mm_shuffle_ps(a, a, _MM_SHUFFLE(3, 0, 2, 1)); }

ALWAYS_INLINE f4 f4_with_last(f4 a, float last)
{
    return _mm_movelh_ps(a, _mm_unpacklo_ps(_mm_movehl_ps(a, a), _mm_set1_ps(last)));
}

ALWAYS_INLINE f4 f4_load_three(const float *from)
{
    return _mm_movelh_ps(_mm_castsi128_ps(_mm_loadl_epi64((const void *)from)),
                         _mm_load_ss(from + 2));
}

ALWAYS_INLINE void f4_store_three(float *to, f4 a)
{
    memcpy(to, &a, 2 * sizeof *to);
    to[2] = f4_first(_mm_movehl_ps(a, a));
}

/* Uses the integer shuffle, because the float shuffle would need a copy of its input. */
ALWAYS_INLINE float f4_sum_three(f4 a)
{
    const __m128i bits = _mm_castps_si128(a);
    return f4_first(a) + f4_first(_mm_castsi128_ps(_mm_shuffle_epi32(bits, 1))) +
           f4_first(_mm_castsi128_ps(_mm_shuffle_epi32(bits, 2)));
}

HOT_INLINE void f4_gather(const float *a, const float *b, const float *c, const float *d, f4 *x,
                          f4 *y, f4 *z)
{
    f4 p = f4_load(a), q = f4_load(b), r = f4_load(c), s = f4_load(d);
    f4 first = _mm_unpacklo_ps(p, q), second = _mm_unpacklo_ps(r, s);
    *x = _mm_movelh_ps(first, second);
    *y = _mm_movehl_ps(second, first);
    *z = _mm_movelh_ps(_mm_unpackhi_ps(p, q), _mm_unpackhi_ps(r, s));
}

typedef __m128i i4;

HOT_INLINE i4 i4_splat(int32_t a) { return _mm_set1_epi32(a); }
HOT_INLINE i4 i4_load(const int32_t *from) { return _mm_loadu_si128((const void *)from); }
HOT_INLINE void i4_store(int32_t *to, i4 a) { _mm_storeu_si128((void *)to, a); }
HOT_INLINE i4 i4_truncate(f4 a) { return _mm_cvttps_epi32(a); }
HOT_INLINE i4 i4_add(i4 a, i4 b) { return _mm_add_epi32(a, b); }
HOT_INLINE i4 i4_sub(i4 a, i4 b) { return _mm_sub_epi32(a, b); }
HOT_INLINE i4 i4_and(i4 a, i4 b) { return _mm_and_si128(a, b); }
HOT_INLINE i4 i4_or(i4 a, i4 b) { return _mm_or_si128(a, b); }
HOT_INLINE i4 i4_left(i4 a, int bits) { return _mm_slli_epi32(a, bits); }
HOT_INLINE i4 i4_right(i4 a, int bits) { return _mm_srli_epi32(a, bits); }
HOT_INLINE i4 i4_less(i4 a, i4 b) { return _mm_cmplt_epi32(a, b); }
HOT_INLINE i4 i4_equal(i4 a, i4 b) { return _mm_cmpeq_epi32(a, b); }
HOT_INLINE unsigned i4_signs(i4 a) { return mask4_bits(_mm_castsi128_ps(a)); }

HOT_INLINE f4 f4_sqrt(f4 a) { return _mm_sqrt_ps(a); }
HOT_INLINE f4 f4_flip(f4 a, f4 by) { return _mm_xor_ps(a, _mm_and_ps(by, _mm_set1_ps(-0.0f))); }

HOT_INLINE void i4_interleave(int32_t *to, i4 a, i4 b, i4 c, i4 d)
{
    i4 p = _mm_unpacklo_epi32(a, b), q = _mm_unpacklo_epi32(c, d);
    i4 r = _mm_unpackhi_epi32(a, b), s = _mm_unpackhi_epi32(c, d);
    i4_store(to, _mm_unpacklo_epi64(p, q));
    i4_store(to + 4, _mm_unpackhi_epi64(p, q));
    i4_store(to + 8, _mm_unpacklo_epi64(r, s));
    i4_store(to + 12, _mm_unpackhi_epi64(r, s));
}

#endif
