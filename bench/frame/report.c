/* Prints a run: as a table, as JSON, as a frame's budget, or beside another. */
#include "frame/frame.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void add_result(run *r, const result *row)
{
    result *grown = realloc(r->results, (r->count + 1) * sizeof *row);
    if (!grown) bench_fail("out of memory");
    r->results = grown;
    r->results[r->count++] = *row;
}

const result *find_result(const run *r, const char *name)
{
    for (size_t i = 0; i < r->count; i++)
        if (strcmp(r->results[i].name, name) == 0) return &r->results[i];
    return NULL;
}

static int name_width(const run *r)
{
    size_t width = strlen("case");
    for (size_t i = 0; i < r->count; i++)
        if (strlen(r->results[i].name) > width) width = strlen(r->results[i].name);
    return (int)width;
}

static void print_device(const char *label, const run *r)
{
    printf("%sCPU: %s; target: %s; compiler: %s; SIMD: %s\n", label, r->cpu, r->target, r->compiler,
           r->simd);
}

/* Prints a time in 10 columns, to three significant digits. */
static void print_time(const result *measured)
{
    static const char *const units[] = {"ns", "us", "ms", "s "};
    if (!measured) {
        printf("%10s", "-");
        return;
    }
    double time = measured->median;
    size_t unit = 0;
    for (; time >= 999.5 && unit + 1 < BENCH_COUNT(units); unit++) time /= 1000;
    printf("%7.*f %s", time < 9.995 ? 2 : time < 99.95 ? 1 : 0, time, units[unit]);
}

static void end_row(const result *measured) { puts(measured->right ? "" : "  WRONG ANSWERS"); }

void print_table(const run *r)
{
    int width = name_width(r);
    print_device("", r);
    printf("\n%-*s %10s  %-10s %6s %10s  %s\n", width, "case", "median", "for each", "spread",
           "memory", "speed");
    for (size_t i = 0; i < r->count; i++) {
        const result *row = &r->results[i];
        const result *baseline =
            row->source->baseline ? find_result(r, row->source->baseline) : NULL;
        printf("%-*s ", width, row->name);
        print_time(row);
        printf("  %-10s %5.1f%% %7.0f kB", row->source->unit, 100 * row->spread,
               (double)row->memory / 1000);
        if (baseline) printf("  %.2fx %s", baseline->median / row->median, baseline->name);
        end_row(row);
    }
}

static void print_json_text(const char *key, const char *text)
{
    printf("\"%s\": \"", key);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        printf(*c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    printf("\", ");
}

void print_json(const run *r)
{
    printf("{\"format\": 1, \"colli\": %lu,\n ", (unsigned long)colli_version());
    print_json_text("cpu", r->cpu);
    print_json_text("target", r->target);
    print_json_text("compiler", r->compiler);
    print_json_text("simd", r->simd);
    printf("\"cases\": [");
    for (size_t i = 0; i < r->count; i++) {
        const result *row = &r->results[i];
        printf("%s\n  {", i ? "," : "");
        print_json_text("name", row->name);
        print_json_text("unit", row->source->unit);
        if (row->source->baseline) print_json_text("baseline", row->source->baseline);
        printf("\"median_ns\": %.3f, \"spread\": %.4f, \"memory_bytes\": %.0f, \"right\": %s}",
               row->median, row->spread, (double)row->memory, row->right ? "true" : "false");
    }
    puts("\n]}");
}

void print_budget(const run *r, double milliseconds)
{
    print_device("", r);
    printf("\nAny one of these fits in %g ms:\n", milliseconds);
    for (size_t i = 0; i < r->count; i++) {
        const result *row = &r->results[i];
        double items = row->source->budget_items ? row->source->budget_items : 1;
        double whole = (double)(uint64_t)(items * milliseconds * 1e6 / row->median);
        printf("%10.0f %-24s %s", whole, row->source->budget, row->name);
        end_row(row);
    }
}

static void print_comparison_row(int width, const char *name, const result *before,
                                 const result *after)
{
    printf("%-*s ", width, name);
    print_time(before);
    print_time(after);
    if (before && after) printf(" %9.2fx", before->median / after->median);
    puts((before && !before->right) || (after && !after->right) ? "  WRONG ANSWERS" : "");
}

void print_comparison(const run *old_run, const run *new_run)
{
    int width = name_width(old_run);
    if (name_width(new_run) > width) width = name_width(new_run);
    print_device("old: ", old_run);
    print_device("new: ", new_run);
    printf("\n%-*s %10s%10s %10s\n", width, "case", "old", "new", "speed");
    for (size_t i = 0; i < new_run->count; i++) {
        const result *row = &new_run->results[i];
        print_comparison_row(width, row->name, find_result(old_run, row->name), row);
    }
    for (size_t i = 0; i < old_run->count; i++) {
        const result *row = &old_run->results[i];
        if (!find_result(new_run, row->name)) print_comparison_row(width, row->name, row, NULL);
    }
}
