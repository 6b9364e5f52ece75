/* What every source file needs: strict floats, memory and bit tricks. */
#ifndef COLLI_SRC_BASE_H
#define COLLI_SRC_BASE_H

#include "base/assert.h"
#include "base/config.h"

#include <colli/base.h>
#include <stdbool.h>
#include <string.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(_M_FP_FAST)
#error "colli's own sources need exact floats: build them without -ffast-math or /fp:fast"
#endif

#if defined(__TINYC__) && __TINYC__ <= 927 && defined(__x86_64__) && !defined(_WIN32)
#error                                                                                             \
    "tcc 0.9.27 for x86-64 corrupts the stack when a function returns three floats: use gcc or clang"
#endif

/* A fused multiply-add rounds differently. GCC takes -ffp-contract=off instead. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* Without an FPU each float operation is a call, so comparisons are better done on the bits. */
#if defined(__SOFTFP__) || defined(__mips_soft_float) || defined(_SOFT_FLOAT)
#define COLLI_SOFT_FLOAT 1
#endif

#if defined(__GNUC__)
#define ALWAYS_INLINE static inline __attribute__((always_inline)) /* smaller than a call */
#define NO_INLINE __attribute__((noinline))
#define COLD __attribute__((cold)) /* runs rarely, so it is compiled for size */
#else
#define ALWAYS_INLINE static inline
#define NO_INLINE
#define COLD
#endif

/* HOT_INLINE forces inlining for speed, except in a build for size. Such a build also leaves out
 * the fast paths behind TAKES_SHORTCUTS, which give the same bits as the general code. */
#ifdef __OPTIMIZE_SIZE__
#define HOT_INLINE static inline
#define TAKES_SHORTCUTS 0
#else
#define HOT_INLINE ALWAYS_INLINE
#define TAKES_SHORTCUTS 1
#endif

/* Prefetches base + offset into the cache. The address need not be valid. */
ALWAYS_INLINE void fetch_ahead(const void *base, size_t offset)
{
#ifdef __GNUC__
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    __builtin_prefetch((const void *)((uintptr_t)base + offset));
#else
    (void)base;
    (void)offset;
#endif
}

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Returns from the calling function if a status is an error. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        colli_status tried = (call);                                                               \
        if (tried < 0) return tried;                                                               \
    } while (0)

static inline colli_status check_reserved(const uint32_t *words, size_t count)
{
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++) any |= words[i];
    return any ? COLLI_ERROR_OPTION : COLLI_OK;
}

#define CHECK_RESERVED(owner) check_reserved((owner)->reserved, COUNT_OF((owner)->reserved))

/* Copies the caller's allocator. If `given` is null, chooses malloc() and free(). */
colli_status colli_allocator_choose(const colli_allocator *given, colli_allocator *chosen);

/* Returns null if out of memory or count * size overflows. Release with the same count and size. */
void *colli_allocate(const colli_allocator *allocator, size_t count, size_t size);
void colli_release(const colli_allocator *allocator, void *block, size_t count, size_t size);

static inline bool is_little_endian(void)
{
    const uint32_t one = 1;
    return *(const unsigned char *)&one;
}

ALWAYS_INLINE uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

ALWAYS_INLINE float bits_float(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* An integer that sorts as the float does, with both zeros equal. Not for NaN. */
HOT_INLINE int32_t float_key(float value)
{
    uint32_t bits = float_bits(value);
    int32_t size = (int32_t)(bits & 0x7fffffffu);
    return bits >> 31 ? -size : size;
}

#endif
