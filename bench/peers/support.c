#include "support.h"

#include <malloc.h>
#include <string.h>
#include <time.h>

void *allocate(size_t count, size_t size)
{
    return memset(resize_or_fail(NULL, count, size), 0, count * size);
}

void *grow(void *array, size_t count, size_t size)
{
    if (count & (count - 1)) return array; /* it is full only at powers of two */
    return resize_or_fail(array, count ? 2 * count : 1, size);
}

size_t heap_bytes(void)
{
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double thread_ns(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
double wall_ns(void) { return read_clock(CLOCK_MONOTONIC); }

double wall_read_cost_ns(void)
{
    enum { ROUNDS = 20, READS = 500 };
    double best = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        double start = wall_ns(), end = start;
        for (int i = 0; i < READS; i++) end = wall_ns();
        if (end - start < best) best = end - start;
    }
    return best / READS;
}
