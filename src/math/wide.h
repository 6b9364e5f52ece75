/* As many floats as the CPU works on at once: four lanes with SIMD, and otherwise one.
 *
 * Code that loops over its items WIDTH at a time gets the same bits either way, and a scalar build
 * computes only the items that it needs. The operations are those of lanes.h. */
#ifndef COLLI_SRC_WIDE_H
#define COLLI_SRC_WIDE_H

#include "math/lanes.h"

#ifdef LANES_SCALAR

enum { WIDTH = 1 };
typedef float floatw;
typedef bool maskw;
typedef vec3 vec3w;

#define fw_make(a, b, c, d) (a)
#define fw_splat(a) ((float)(a))
#define fw_load(from) (*(from))
#define fw_store(to, a) (*(to) = (a))
#define fw_add(a, b) ((a) + (b))
#define fw_sub(a, b) ((a) - (b))
#define fw_mul(a, b) ((a) * (b))
#define fw_div(a, b) ((a) / (b))
#define fw_min f_min
#define fw_max f_max
#define fw_abs f_abs
#define fw_flip f_flip
#define fw_sqrt sqrtf
#define fw_largest(a) (a)
#define fw_less f_less
#define fw_at_most(a, b) (!f_less(b, a))
#define fw_select(which, yes, no) ((which) ? (yes) : (no))
#define maskw_and(a, b) ((a) && (b))
#define maskw_or(a, b) ((a) || (b))
#define maskw_bits(a) ((unsigned)(a))
#define vw_splat(a) (a)
#define vw_add v_add
#define vw_sub v_sub
#define vw_scale v_scale
#define vw_abs v_abs
#define vw_largest v_largest
#define vw_dot v_dot
#define vw_cross v_cross

#else

enum { WIDTH = 4 };
typedef f4 floatw;
typedef mask4 maskw;
typedef vec3x4 vec3w;

#define fw_make f4_make
#define fw_splat f4_splat
#define fw_load f4_load
#define fw_store f4_store
#define fw_add f4_add
#define fw_sub f4_sub
#define fw_mul f4_mul
#define fw_div f4_div
#define fw_min f4_min
#define fw_max f4_max
#define fw_abs f4_abs
#define fw_flip f4_flip
#define fw_sqrt f4_sqrt
#define fw_largest f4_largest
#define fw_less f4_less
#define fw_at_most f4_at_most
#define fw_select f4_select
#define maskw_and mask4_and
#define maskw_or mask4_or
#define maskw_bits mask4_bits
#define vw_splat v4_splat
#define vw_add v4_add
#define vw_sub v4_sub
#define vw_scale v4_scale
#define vw_abs v4_abs
#define vw_largest v4_largest
#define vw_dot v4_dot
#define vw_cross v4_cross

#endif

enum { WIDE_LANES = (1 << WIDTH) - 1 }; /* a bit for each */

#endif
