/* Converts a float to a 64-bit integer, in place of libgcc's routine, which turns 7.5 into 8. */
#include <stdint.h>
#include <string.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler calls it by this name. */
int64_t __fixsfdi(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    int shift = (int)(bits >> 23 & 0xff) - 150;
    int64_t mantissa = (bits & 0x7fffff) | 0x800000;
    int64_t size = shift >= 0 ? mantissa << shift : shift > -24 ? mantissa >> -shift : 0;
    return bits >> 31 ? -size : size;
}
