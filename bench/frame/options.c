/* colli-bench's command line. */
#include "frame/frame.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "Usage: colli-bench [MODE] [OPTIONS]\n"
    "Times colli on this device, on scenes made in code, and checks the answers.\n"
    "\n"
    "Modes (the default prints a table):\n"
    "  --json                   print the results as JSON\n"
    "  --budget [MS]            how much fits in 2 ms of a frame, or in MS\n"
    "  --compare OLD [NEW]      set saved JSON beside this device, or beside NEW\n"
    "  --self-check             check every case's answers and memory, without timing\n"
    "  --checksum               hash fixed scenes; equal hashes mean equal bits\n"
    "  --repeat CASE N          do exactly N operations of a case, to count or profile\n"
    "  --list                   name the cases and their units\n"
    "  --help, --version\n"
    "\n"
    "Options:\n"
    "  --filter TEXT            only cases with TEXT in their name, and their baselines\n"
    "  --large                  also the cases that need over 16 MB or a fast CPU\n"
    "  --level FILE             walk, sweep and cast rays in your own level, from colli bake\n"
    "  --scale METRES           in one of its units; default 1, and for brushes 0.03125\n"
    "  --up AXIS                x, y or z; default y, and for brushes z\n"
    "  --quiet                  show no progress\n";

enum { OPERAND = 1, FIRST_MODE = 256 };

/* The modes come first, so that a mode is the index of its flag. */
static const struct option flags[] = {[JSON] = {"json", no_argument, NULL, FIRST_MODE + JSON},
                                      {"budget", no_argument, NULL, FIRST_MODE + BUDGET},
                                      {"compare", no_argument, NULL, FIRST_MODE + COMPARE},
                                      {"self-check", no_argument, NULL, FIRST_MODE + SELF_CHECK},
                                      {"checksum", no_argument, NULL, FIRST_MODE + CHECKSUM},
                                      {"repeat", no_argument, NULL, FIRST_MODE + REPEAT},
                                      {"list", no_argument, NULL, FIRST_MODE + LIST},
                                      {"filter", required_argument, NULL, 'f'},
                                      {"level", required_argument, NULL, 'l'},
                                      {"scale", required_argument, NULL, 's'},
                                      {"up", required_argument, NULL, 'u'},
                                      {"large", no_argument, NULL, 'L'},
                                      {"quiet", no_argument, NULL, 'q'},
                                      {"help", no_argument, NULL, 'h'},
                                      {"version", no_argument, NULL, 'v'},
                                      {NULL, 0, NULL, 0}};

static const struct {
    int fewest, most;
} operands[TABLE + 1] = {[BUDGET] = {0, 1}, [COMPARE] = {1, 2}, [REPEAT] = {2, 2}};

static void add_operand(request *o, const char *text)
{
    if (o->value_count == operands[o->mode].most) bench_fail("unknown option %s; try --help", text);
    o->values[o->value_count++] = text;
}

request read_options(int argc, char **argv)
{
    request o = {.mode = TABLE, .filter = ""};
    opterr = 0;
    for (;;) {
        const char *word = argv[optind ? optind : argc > 0]; /* picolibc starts at zero */
        int code = getopt_long(argc, argv, "-:h", flags, NULL);
        if (code == -1) break;
        switch (code) {
        case OPERAND: add_operand(&o, optarg); break;
        case 'f': o.filter = optarg; break;
        case 'l': o.level = optarg; break;
        case 's': o.scale = optarg; break;
        case 'u': o.up = optarg; break;
        case 'L': o.large = true; break;
        case 'q': o.quiet = true; break;
        case 'h': fputs(usage, stdout); exit(0);
        case 'v':
            printf("colli-bench %d.%d.%d\n", COLLI_VERSION_MAJOR, COLLI_VERSION_MINOR,
                   COLLI_VERSION_PATCH);
            exit(0);
        case ':': bench_fail("%s lacks a value; try --help", word);
        case '?': bench_fail("unknown option %s; try --help", word);
        default:
            if (o.mode != TABLE) bench_fail("%s cannot go with --%s", word, flags[o.mode].name);
            o.mode = (mode)(code - FIRST_MODE);
        }
    }
    while (optind < argc) add_operand(&o, argv[optind++]);
    if (o.value_count < operands[o.mode].fewest)
        bench_fail("--%s lacks a value; try --help", flags[o.mode].name);
    return o;
}
