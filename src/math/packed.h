/* A vector that stays in one SIMD register, for the kernels that run for every piece. Without SIMD
 * it is a plain vec3. Each operation gives the same bits as its namesake in vec.h. */
#ifndef COLLI_SRC_PACKED_H
#define COLLI_SRC_PACKED_H

#include "math/lanes.h"

#ifdef LANES_SCALAR

typedef vec3 pvec;

#define p_pack(a) (a)
#define p_unpack(a) (a)
#define p_load(from) (*(from))
#define p_store(to, a) (*(to) = (a))
#define p_splat v_splat
#define p_add v_add
#define p_sub v_sub
#define p_neg v_neg
#define p_abs v_abs
#define p_min v_min
#define p_max v_max
#define p_scale v_scale
#define p_over v_over
#define p_along v_along
#define p_dot v_dot
#define p_cross v_cross
#define p_l1_norm v_l1_norm
#define p_length_squared v_length_squared

HOT_INLINE pvec p_flip(pvec a, float by)
{
    return v_make(f_flip(a.x, by), f_flip(a.y, by), f_flip(a.z, by));
}

HOT_INLINE void p_store_and(void *to, pvec a, float next)
{
    const float four[4] = {a.x, a.y, a.z, next};
    memcpy(to, four, sizeof four);
}

HOT_INLINE bool p_all_less(pvec a, pvec b)
{
    return f_less(a.x, b.x) && f_less(a.y, b.y) && f_less(a.z, b.z);
}

#else

typedef f4 pvec; /* The fourth lane is never read. */

#define p_load(from) f4_load_three(&(from)->x)
#define p_store(to, a) f4_store_three(&(to)->x, a)
#define p_splat f4_splat
#define p_add f4_add
#define p_sub f4_sub
#define p_abs f4_abs
#define p_min f4_min
#define p_max f4_max

ALWAYS_INLINE pvec p_pack(vec3 a) { return p_load(&a); }

ALWAYS_INLINE vec3 p_unpack(pvec a)
{
    vec3 v;
    p_store(&v, a);
    return v;
}

/* Stores a vector and the next float in one write. A later 16-byte read would stall on several. */
ALWAYS_INLINE void p_store_and(void *to, pvec a, float next)
{
    f4_store(to, f4_with_last(a, next));
}

ALWAYS_INLINE pvec p_flip(pvec a, float by) { return f4_flip(a, f4_splat(by)); }
ALWAYS_INLINE pvec p_neg(pvec a) { return p_flip(a, -1); }
ALWAYS_INLINE pvec p_scale(pvec a, float by) { return f4_mul(a, f4_splat(by)); }
ALWAYS_INLINE pvec p_over(pvec a, float length) { return f4_div(a, f4_splat(length)); }
ALWAYS_INLINE pvec p_along(pvec from, pvec move, float by)
{
    return f4_add(from, p_scale(move, by));
}
ALWAYS_INLINE float p_dot(pvec a, pvec b) { return f4_sum_three(f4_mul(a, b)); }
ALWAYS_INLINE float p_l1_norm(pvec a) { return f4_sum_three(f4_abs(a)); }
ALWAYS_INLINE float p_length_squared(pvec a) { return p_dot(a, a); }
ALWAYS_INLINE bool p_all_less(pvec a, pvec b) { return (mask4_bits(f4_less(a, b)) & 7) == 7; }

ALWAYS_INLINE pvec p_cross(pvec a, pvec b)
{
    return f4_rotate_three(f4_sub(f4_mul(a, f4_rotate_three(b)), f4_mul(f4_rotate_three(a), b)));
}

#endif

#endif
