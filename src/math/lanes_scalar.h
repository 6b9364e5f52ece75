/* The scalar back end of lanes.h. */
#ifndef COLLI_SRC_LANES_SCALAR_H
#define COLLI_SRC_LANES_SCALAR_H

#include "math/vec.h"

#define LANES_NAME "scalar"
#define LANES_SCALAR 1

typedef struct f4 {
    float at[4];
} f4;

typedef unsigned mask4;

#define EACH_LANE(expression)                                                                      \
    f4 result;                                                                                     \
    for (int i = 0; i < 4; i++) result.at[i] = (expression);                                       \
    return result

#define EACH_LANE_TEST(expression)                                                                 \
    mask4 result = 0;                                                                              \
    for (int i = 0; i < 4; i++) result |= (unsigned)(expression) << i;                             \
    return result

static inline f4 f4_make(float a, float b, float c, float d) { return (f4){{a, b, c, d}}; }
static inline f4 f4_splat(float a) { return f4_make(a, a, a, a); }
static inline f4 f4_load(const float *from) { EACH_LANE(from[i]); }
static inline void f4_store(float *to, f4 a) { memcpy(to, a.at, sizeof a.at); }
static inline f4 f4_add(f4 a, f4 b) { EACH_LANE(a.at[i] + b.at[i]); }
static inline f4 f4_sub(f4 a, f4 b) { EACH_LANE(a.at[i] - b.at[i]); }
static inline f4 f4_mul(f4 a, f4 b) { EACH_LANE(a.at[i] * b.at[i]); }
static inline f4 f4_div(f4 a, f4 b) { EACH_LANE(a.at[i] / b.at[i]); }
static inline f4 f4_min(f4 a, f4 b) { EACH_LANE(a.at[i] < b.at[i] ? a.at[i] : b.at[i]); }
static inline f4 f4_max(f4 a, f4 b) { EACH_LANE(a.at[i] > b.at[i] ? a.at[i] : b.at[i]); }
static inline f4 f4_abs(f4 a) { EACH_LANE(f_abs(a.at[i])); }
static inline mask4 f4_less(f4 a, f4 b) { EACH_LANE_TEST(a.at[i] < b.at[i]); }
static inline mask4 f4_at_most(f4 a, f4 b) { EACH_LANE_TEST(a.at[i] <= b.at[i]); }
static inline mask4 mask4_and(mask4 a, mask4 b) { return a & b; }
static inline mask4 mask4_or(mask4 a, mask4 b) { return a | b; }
static inline unsigned mask4_bits(mask4 a) { return a; }

static inline f4 f4_select(mask4 which, f4 yes, f4 no)
{
    EACH_LANE(which >> i & 1 ? yes.at[i] : no.at[i]);
}

static inline f4 f4_skip_first(f4 a) { EACH_LANE(a.at[(i + 1) % 4]); }
static inline float f4_first(f4 a) { return a.at[0]; }

static inline void f4_gather(const float *a, const float *b, const float *c, const float *d, f4 *x,
                             f4 *y, f4 *z)
{
    *x = f4_make(a[0], b[0], c[0], d[0]);
    *y = f4_make(a[1], b[1], c[1], d[1]);
    *z = f4_make(a[2], b[2], c[2], d[2]);
}

typedef struct i4 {
    uint32_t at[4];
} i4;

#define EACH_WORD(expression)                                                                      \
    i4 result;                                                                                     \
    for (int i = 0; i < 4; i++) result.at[i] = (uint32_t)(expression);                             \
    return result

static inline i4 i4_splat(int32_t a) { EACH_WORD(a); }
static inline i4 i4_load(const int32_t *from) { EACH_WORD(from[i]); }
static inline void i4_store(int32_t *to, i4 a) { memcpy(to, a.at, sizeof a.at); }
static inline i4 i4_truncate(f4 a) { EACH_WORD((int32_t)a.at[i]); }
static inline i4 i4_add(i4 a, i4 b) { EACH_WORD(a.at[i] + b.at[i]); }
static inline i4 i4_sub(i4 a, i4 b) { EACH_WORD(a.at[i] - b.at[i]); }
static inline i4 i4_and(i4 a, i4 b) { EACH_WORD(a.at[i] & b.at[i]); }
static inline i4 i4_or(i4 a, i4 b) { EACH_WORD(a.at[i] | b.at[i]); }
static inline i4 i4_left(i4 a, int bits) { EACH_WORD(a.at[i] << bits); }
static inline i4 i4_right(i4 a, int bits) { EACH_WORD(a.at[i] >> bits); }
static inline i4 i4_less(i4 a, i4 b) { EACH_WORD(-((int32_t)a.at[i] < (int32_t)b.at[i])); }
static inline i4 i4_equal(i4 a, i4 b) { EACH_WORD(-(a.at[i] == b.at[i])); }
static inline unsigned i4_signs(i4 a) { EACH_LANE_TEST(a.at[i] >> 31); }

static inline void i4_interleave(int32_t *to, i4 a, i4 b, i4 c, i4 d)
{
    for (int i = 0; i < 4; i++) i4_store(to + 4 * i, (i4){{a.at[i], b.at[i], c.at[i], d.at[i]}});
}

#endif
