/* Times a case with clock(), in samples sized to the CPU's speed and the clock's tick. */
#include "frame/frame.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SHORTEST_SAMPLE 0.01 /* seconds */
#define TICKS_PER_SAMPLE 25  /* so that the clock's tick is at most 4% of a sample */
#define MOST_SAMPLES 9
#define FEWEST_SAMPLES 3
#define PATIENCE 1.5 /* after this many seconds, FEWEST_SAMPLES are enough */

typedef struct trial {
    const bench_case *c;
    void *scene;
    uint32_t done;
} trial;

/* Answers go here, so that no compiler can drop the work. */
static volatile uint32_t sink;

static trial begin(const bench_case *c) { return (trial){c, c->create(c), 0}; }

static void operate(trial *s, uint32_t count)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += s->c->operate(s->scene, s->done + i);
    s->done += count;
    sink = sum;
}

static result finish(trial *s, double median, double spread)
{
    result r = {.source = s->c, .median = median, .spread = spread};
    snprintf(r.name, sizeof r.name, "%s", s->c->name);
    r.right = s->c->check(s->scene);
    r.memory = bench_memory_reset();
    return r;
}

static double seconds_between(clock_t start, clock_t end)
{
    return (double)(end - start) / (double)CLOCKS_PER_SEC;
}

/* Waits for the clock to change. */
static clock_t next_tick(void)
{
    clock_t before = clock(), now = before;
    if (before == (clock_t)-1) bench_fail("this system has no clock(); --self-check needs none");
    while (now == before) now = clock();
    return now;
}

static double sample_length(void)
{
    double shortest = 1;
    for (int i = 0; i < 3; i++) {
        clock_t start = next_tick();
        double tick = seconds_between(start, next_tick());
        if (tick < shortest) shortest = tick;
    }
    double length = TICKS_PER_SAMPLE * shortest;
    return length > SHORTEST_SAMPLE ? length : SHORTEST_SAMPLE;
}

static double sample(trial *s, uint32_t count)
{
    clock_t start = next_tick();
    operate(s, count);
    return seconds_between(start, clock());
}

/* The number of operations that fills a sample. Finding it also warms the caches. */
static uint32_t calibrate(trial *s)
{
    double wanted = sample_length();
    uint32_t count = 1;
    for (;;) {
        double seconds = sample(s, count);
        if (seconds >= wanted || count >= 1u << 26) return count;
        count *= seconds < wanted / 16 ? 8 : 2;
    }
}

static int compare_doubles(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

result time_case(const bench_case *c)
{
    trial s = begin(c);
    uint32_t count = calibrate(&s);
    double samples[MOST_SAMPLES], total = 0;
    size_t n = 0;
    while (n < MOST_SAMPLES && (n < FEWEST_SAMPLES || n % 2 == 0 || total < PATIENCE)) {
        samples[n] = sample(&s, count);
        total += samples[n++];
    }
    qsort(samples, n, sizeof *samples, compare_doubles);
    double median = samples[n / 2], range = samples[n - 1 - n / 4] - samples[n / 4];
    return finish(&s, 1e9 * median / count, median > 0 ? range / median : 0);
}

result check_case(const bench_case *c)
{
    trial s = begin(c);
    operate(&s, 1);
    return finish(&s, 0, 0);
}

void repeat_case(const bench_case *c, uint32_t operations)
{
    trial s = begin(c);
    operate(&s, operations);
    bench_memory_reset();
}

#ifdef __wasm__ /* It has no setjmp, and memory enough. */
bool run_if_it_fits(result (*how)(const bench_case *), const bench_case *c, result *measured)
{
    *measured = how(c);
    return true;
}
#else
#include <setjmp.h>

static jmp_buf before_case;

static void abandon_case(void) { longjmp(before_case, 1); }

bool run_if_it_fits(result (*how)(const bench_case *), const bench_case *c, result *measured)
{
    if (setjmp(before_case)) {
        bench_memory_reset();
        fprintf(stderr, "colli-bench: %s does not fit in memory, and is left out\n", c->name);
        return false;
    }
    bench_when_memory_runs_out(abandon_case);
    *measured = how(c);
    return true;
}
#endif
