/* The parts of colli-bench that are not cases. */
#ifndef COLLI_BENCH_FRAME_H
#define COLLI_BENCH_FRAME_H

#include "bench.h"

#define TEXT_SIZE 96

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
    result *results;
} run;

/* options.c: reads the command line, or ends the program with help or with the reason. */
typedef enum mode { JSON, BUDGET, COMPARE, SELF_CHECK, CHECKSUM, REPEAT, LIST, TABLE } mode;

typedef struct request {
    mode mode;
    const char *values[2]; /* the arguments of the mode's flag */
    int value_count;
    const char *filter, *level, *scale, *up;
    bool large, quiet;
} request;

request read_options(int argc, char **argv);

/* device.c */
void describe_device(run *r);
bool stderr_is_terminal(void);

/* level.c: loads a baked file for the cases of its module, or ends the program with the reason. If
 * `metres_a_unit` or `up` is zero, it takes the default for that kind of geometry. */
void open_level(const char *path, double metres_a_unit, char up);
extern const bench_module bench_module_level;

/* measure.c: each sets a case up, runs it, and frees it. */
result time_case(const bench_case *c);
result check_case(const bench_case *c);
void repeat_case(const bench_case *c, uint32_t operations);

/* False, with a line on standard error, if the device has too little memory for the case. */
bool run_if_it_fits(result (*how)(const bench_case *), const bench_case *c, result *measured);

/* report.c */
void add_result(run *r, const result *row);
const result *find_result(const run *r, const char *name);
void print_table(const run *r);
void print_json(const run *r);
void print_budget(const run *r, double milliseconds);
void print_comparison(const run *old_run, const run *new_run);

/* read_run.c: reads what print_json() wrote, or ends the program with the reason. */
void read_run(const char *path, run *r);

#endif
