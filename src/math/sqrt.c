/* A square root for CPUs with no FPU, at a sixth of the cost of the usual bit-by-bit one. Newton's
 * method finds 1 / sqrt(x) in fixed point, and an exact remainder settles the last bit. */
#include "math/vec.h"

HOT_INLINE uint32_t high_product(uint32_t a, uint32_t b)
{
    return (uint32_t)((uint64_t)a * b >> 32);
}

float colli_soft_sqrt(float value)
{
    uint32_t bits = float_bits(value);
    if (!(bits << 1) || bits == 0x7f800000u) return value;
    if (bits > 0x7f800000u) return bits_float(0x7fc00000u);
    uint32_t exponent = (bits >> 23) + 127;
    if (bits < 0x800000u)
        for (exponent++; bits < 0x800000u; bits <<= 1) exponent--;
    /* x is the mantissa, from 1 to 4, with 30 fraction bits. */
    uint32_t x = (bits << 8 | 0x80000000u) >> (~exponent & 1);
    /* 1 / sqrt(x) has 31 fraction bits. The first guess is within 9%; each round squares that. */
    uint32_t inverse = 0x88500000u - high_product(x, 0x4dd00000u);
    for (int round = 0; round < 3; round++)
        inverse =
            high_product(inverse, 0x30000000u - high_product(x, high_product(inverse, inverse)))
            << 3;
    uint32_t root = (high_product(x, inverse) >> 6) - 1;
    /* The remainder x - root^2 is small enough to fit in its low word. */
    for (uint32_t rest = (x << 16) - root * root; (int32_t)rest > (int32_t)root; root++)
        rest -= 2 * root + 1;
    return bits_float((((exponent >> 1) - 1) << 23) + root);
}
