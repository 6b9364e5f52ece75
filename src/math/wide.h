/* As many floats as the CPU works on at once: four lanes with SIMD, and otherwise one.
 *
 * Code that loops over its items WIDTH at a time gets the same bits either way, and a scalar build
 * computes only the items that it needs. The operations are those of lanes.h. */
#ifndef COLLI_SRC_WIDE_H
#define COLLI_SRC_WIDE_H

#include "math/lanes.h"

#ifdef LANES_SCALAR
#define SCALAR_OR_SIMD(scalar, simd) scalar
#else
#define SCALAR_OR_SIMD(scalar, simd) simd
#endif

enum { WIDTH = SCALAR_OR_SIMD(1, 4) };
enum { WIDE_LANES = (1 << WIDTH) - 1 }; /* a bit for each lane */

typedef SCALAR_OR_SIMD(float, f4) floatw;
typedef SCALAR_OR_SIMD(bool, mask4) maskw;
typedef SCALAR_OR_SIMD(vec3, vec3x4) vec3w;

#define fw_make(a, b, c, d) SCALAR_OR_SIMD((a), f4_make(a, b, c, d))
#define fw_splat(a) SCALAR_OR_SIMD(((float)(a)), f4_splat(a))
#define fw_load(from) SCALAR_OR_SIMD((*(from)), f4_load(from))
#define fw_store(to, a) SCALAR_OR_SIMD((*(to) = (a)), f4_store(to, a))
#define fw_add(a, b) SCALAR_OR_SIMD(((a) + (b)), f4_add(a, b))
#define fw_sub(a, b) SCALAR_OR_SIMD(((a) - (b)), f4_sub(a, b))
#define fw_mul(a, b) SCALAR_OR_SIMD(((a) * (b)), f4_mul(a, b))
#define fw_div(a, b) SCALAR_OR_SIMD(((a) / (b)), f4_div(a, b))
#define fw_min SCALAR_OR_SIMD(f_min, f4_min)
#define fw_max SCALAR_OR_SIMD(f_max, f4_max)
#define fw_abs SCALAR_OR_SIMD(f_abs, f4_abs)
#define fw_flip SCALAR_OR_SIMD(f_flip, f4_flip)
#define fw_sqrt SCALAR_OR_SIMD(sqrtf, f4_sqrt)
#define fw_largest(a) SCALAR_OR_SIMD((a), f4_largest(a))
#define fw_less SCALAR_OR_SIMD(f_less, f4_less)
#define fw_at_most(a, b) SCALAR_OR_SIMD((!f_less(b, a)), f4_at_most(a, b))
#define fw_select(which, yes, no)                                                                  \
    SCALAR_OR_SIMD(((which) ? (yes) : (no)), f4_select(which, yes, no))
#define maskw_and(a, b) SCALAR_OR_SIMD(((a) && (b)), mask4_and(a, b))
#define maskw_or(a, b) SCALAR_OR_SIMD(((a) || (b)), mask4_or(a, b))
#define maskw_bits(a) SCALAR_OR_SIMD(((unsigned)(a)), mask4_bits(a))
#define vw_splat(a) SCALAR_OR_SIMD((a), v4_splat(a))
#define vw_add SCALAR_OR_SIMD(v_add, v4_add)
#define vw_sub SCALAR_OR_SIMD(v_sub, v4_sub)
#define vw_scale SCALAR_OR_SIMD(v_scale, v4_scale)
#define vw_abs SCALAR_OR_SIMD(v_abs, v4_abs)
#define vw_largest SCALAR_OR_SIMD(v_largest, v4_largest)
#define vw_dot SCALAR_OR_SIMD(v_dot, v4_dot)
#define vw_cross SCALAR_OR_SIMD(v_cross, v4_cross)

#endif
