/* Gives several collision libraries the same work, and judges their answers by its own geometry. */
#include "contest.h"
#include "support.h"
#include "table.h"

#include <dlfcn.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: ./dev peers [OPTION]... [LEVEL]...\n"
    "Sets colli beside other libraries. A level is rooms, terrain (by default both) or a model\n"
    "file, in metres with +Y up.\n\n"
    "  --casts N       casts in each row (2000)\n"
    "  --steps N       steps of a walker in each row (6000); a town gets a tick for every 50\n"
    "  --rounds N      timed rounds, of which the best counts (2)\n"
    "  --seed N        which work to generate (1)\n"
    "  --scale FACTOR  multiply every coordinate by this\n"
    "  --with FILE     a further library, as a module that implements bench/subject.h\n"
    "  --tsv           tab-separated tables\n";

static void add_entrant(contest *o, const char *path)
{
    char local[4096];
    if (o->entrant_count == MOST_ENTRANTS) fail_usage("there are too many libraries");
    snprintf(local, sizeof local, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *module = dlopen(local, RTLD_NOW | RTLD_LOCAL);
    if (!module) fail("%s", dlerror());
    const subject *(*describe)(void);
    void *symbol = dlsym(module, "subject_describe");
    if (!symbol) fail("%s does not export subject_describe", path);
    memcpy(&describe, &symbol, sizeof describe);
    if (!describe()->level_create) fail("%s does not take levels", path);
    const subject_town *(*describe_town)(void);
    symbol = dlsym(module, "subject_describe_town");
    memcpy(&describe_town, &symbol, sizeof describe_town);
    o->entrants[o->entrant_count++] =
        (entrant){.subject = describe(), .town = symbol ? describe_town() : NULL};
}

static double number(const char *name, double least, bool whole)
{
    char *end;
    double value = strtod(optarg, &end);
    if (end == optarg || *end || !(value >= least && value <= 1e7) ||
        (whole && value != floor(value)))
        fail_usage("--%s takes a%s number from %g to 10000000, not '%s'", name,
                   whole ? " whole" : "", least, optarg);
    return value;
}

static void parse_options(contest *o, int argc, char **argv)
{
    static const struct option options[] = {{"casts", required_argument, NULL, 'c'},
                                            {"steps", required_argument, NULL, 's'},
                                            {"rounds", required_argument, NULL, 'r'},
                                            {"seed", required_argument, NULL, 'e'},
                                            {"scale", required_argument, NULL, 'x'},
                                            {"with", required_argument, NULL, 'w'},
                                            {"tsv", no_argument, NULL, 't'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    for (int code; (code = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        switch (code) {
        case 'c': o->casts = (uint32_t)number("casts", 1, true); break;
        case 's': o->steps = (uint32_t)number("steps", 1, true); break;
        case 'r': o->rounds = (uint32_t)number("rounds", 1, true); break;
        case 'e': o->seed = (uint32_t)number("seed", 0, true); break;
        case 'x': o->scale = (float)number("scale", 1e-7, false); break;
        case 'w': add_entrant(o, optarg); break;
        case 't': o->tsv = true; break;
        case 'h': fputs(usage, stdout); exit(finish_printing(EXIT_SUCCESS));
        case ':': fail_usage("%s needs a value", argv[optind - 1]);
        default: fail_usage("unknown option '%s'; see ./dev peers --help", argv[optind - 1]);
        }
    }
    if (o->entrant_count == 0) fail_usage("name at least one library, with --with");
}

/* The first build also pays for a library's start-up, so it is never the one measured. */
static void run_builds(contest *o, const level *l)
{
    table t = {0};
    table_add(&t, "library\tbuild_ms\tbytes_per_triangle\n");
    for (entrant *e = o->entrants; e < o->entrants + o->entrant_count; e++) {
        double best_ns = INFINITY, bytes = 0;
        for (uint32_t round = 0; round <= o->rounds; round++) {
            if (round) e->subject->level_destroy(e->built);
            double heap = (double)heap_bytes(), start = thread_ns();
            e->built =
                e->subject->level_create(l->xyz, l->vertex_count, l->indices, l->triangle_count);
            if (round) best_ns = lesser(best_ns, thread_ns() - start);
            bytes = (double)heap_bytes() - heap;
            if (!e->built) fail("%s could not build the level", e->subject->name);
        }
        table_add(&t, "%s\t%.2f\t%.1f\n", e->subject->name, best_ns / 1e6,
                  bytes / l->triangle_count);
        tally_add(&e->tallies[BUILDS], best_ns / l->triangle_count, 0, 0);
    }
    table_flush(&t, o->tsv);
}

static void run_level(contest *o, const char *name)
{
    level l = level_load(name, o->scale);
    world w = world_make(&l);
    fputs("== ", stdout);
    for (const char *c = name; *c; c++) putchar((unsigned char)*c < ' ' ? ' ' : *c);
    printf(": %u triangles\n\n", (unsigned)l.triangle_count);
    run_builds(o, &l);
    run_casts(o, &w);
    run_walks(o, &w);
    run_towns(o, &l);
    for (size_t i = 0; i < o->entrant_count; i++)
        o->entrants[i].subject->level_destroy(o->entrants[i].built);
    world_free(&w);
    level_free(&l);
}

static void print_summary(const contest *o)
{
    static const char *const names[JOB_KINDS] = {
        "build a triangle", "ray", "sweep", "step", "town step", "town ray", "town sweep"};
    table t = {0};
    printf("== All levels: geometric means, and time as a multiple of %s's\n\n",
           o->entrants->subject->name);
    table_add(&t, "job\tlibrary\tns\ttime\ttries\tfaults\n");
    for (job kind = 0; kind < JOB_KINDS; kind++)
        for (const entrant *e = o->entrants; e < o->entrants + o->entrant_count; e++) {
            const tally *its = &e->tallies[kind], *first = &o->entrants->tallies[kind];
            if (its->rows == 0) continue;
            table_add(&t, "%s\t%s\t%.0f\t", names[kind], e->subject->name,
                      exp(its->log_ns / its->rows));
            if (its->rows != first->rows) table_add(&t, "-");
            else table_add(&t, "%.2fx", exp((its->log_ns - first->log_ns) / its->rows));
            if (its->tries == 0) table_add(&t, "\t-\t-\n");
            else table_add(&t, "\t%.0f\t%.0f\n", its->tries, its->faults);
        }
    table_flush(&t, o->tsv);
}

int main(int argc, char **argv)
{
    contest o = {.seed = 1, .casts = 2000, .steps = 6000, .rounds = 2, .scale = 1};
    parse_options(&o, argc, argv);
    if (optind == argc) {
        run_level(&o, "rooms");
        run_level(&o, "terrain");
    }
    for (int i = optind; i < argc; i++) run_level(&o, argv[i]);
    print_summary(&o);
    return finish_printing(EXIT_SUCCESS);
}
