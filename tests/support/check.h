/* cmocka, a seeded random source and comparisons with a tolerance. */
#ifndef COLLI_TESTS_CHECK_H
#define COLLI_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <colli/colli.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(value, expected, tolerance)                                                    \
    check_between((double)(value), (double)(expected) - (double)(tolerance),                       \
                  (double)(expected) + (double)(tolerance), #value, __FILE__, __LINE__)

#define assert_between(value, low, high)                                                           \
    check_between((double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)

#define assert_vec_near(value, want_x, want_y, want_z, tolerance)                                  \
    (assert_near((value).x, want_x, tolerance), assert_near((value).y, want_y, tolerance),         \
     assert_near((value).z, want_z, tolerance))

#define VEC(x, y, z) (&(colli_vec3){(float)(x), (float)(y), (float)(z)})

/* Fails for NaN too. */
void check_between(double value, double low, double high, const char *text, const char *file,
                   int line);

typedef struct rng {
    uint64_t state;
} rng;

uint32_t random_below(rng *r, uint32_t limit);
float random_between(rng *r, float low, float high);
colli_vec3 random_point(rng *r, float reach);
colli_vec3 random_direction(rng *r);
colli_quat random_rotation(rng *r);

#endif
