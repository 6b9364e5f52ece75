/* The parts of colli-bench that are not cases. */
#ifndef COLLI_BENCH_FRAME_H
#define COLLI_BENCH_FRAME_H

#include "bench.h"

#define TEXT_SIZE 96
#define MAX_RESULTS 1024

/* What one case measured. Read from a file, it has no `source` and only a name and a median. */
typedef struct result {
    char name[TEXT_SIZE];
    const bench_case *source;
    double median; /* nanoseconds an operation */
    double spread; /* the range of the middle half of the samples, over the median */
    size_t memory; /* the most bytes held at once, the scene's included */
    bool right;
} result;

/* One run on one device. */
typedef struct run {
    char cpu[TEXT_SIZE], target[TEXT_SIZE], compiler[TEXT_SIZE], simd[TEXT_SIZE];
    size_t count;
    result results[MAX_RESULTS];
} run;

/* device.c */
void describe_device(run *r);
bool stderr_is_terminal(void);

/* level.c: loads a baked file for the cases of its module, or ends the program with the reason.
 * A zero for either of the last two takes the default for its kind. */
void open_level(const char *path, double metres_a_unit, char up);
extern const bench_module bench_module_level;

/* measure.c: each sets a case up, runs it, and frees it. */
result time_case(const bench_case *c);
result check_case(const bench_case *c);
void repeat_case(const bench_case *c, uint32_t operations);

/* report.c */
const result *find_result(const run *r, const char *name);
void print_table(const run *r);
void print_json(const run *r);
void print_budget(const run *r, double milliseconds);
void print_comparison(const run *old_run, const run *new_run);

/* read_run.c: reads what print_json() wrote, or ends the program with the reason. */
void read_run(const char *path, run *r);

#endif
