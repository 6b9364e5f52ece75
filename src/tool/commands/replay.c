/* colli replay: runs a recording again, and names the first answer that differs. */
#include "tool/commands/command.h"
#include "tool/common/report.h"
#include "tool/levels/recording.h"

#include <inttypes.h>
#include <stdlib.h>

static void print_call(const colli_event *e)
{
    printf("tick %" PRIu32 ": %s", e->tick, e->text);
    if (e->character) printf(" of character %" PRIu32, e->character);
    if (e->kind == COLLI_EVENT_COLLIDER) printf(" of collider 0x%" PRIx64, e->collider);
    else
        printf(" from %.9g %.9g %.9g by %.9g %.9g %.9g", (double)e->from.x, (double)e->from.y,
               (double)e->from.z, (double)e->move.x, (double)e->move.y, (double)e->move.z);
    putchar('\n');
}

static void print_summary(const playback *p)
{
    uint32_t version = colli_replay_recorded_by(p->replay);
    printf("%" PRIu32 " ticks and %" PRIu64 " calls, recorded by colli %" PRIu32 ".%" PRIu32
           ".%" PRIu32 ": ",
           p->ticks, p->calls, version / 10000, version / 100 % 100, version % 100);
    if (!p->differences) printf("no answer differs\n");
    else
        printf("%" PRIu64 " %s\n", p->differences,
               p->differences == 1 ? "answer differs" : "answers differ");
    if (p->end == COLLI_ERROR_TRUNCATED) printf("The recording was cut short there.\n");
}

static int run_replay(int argc, char **argv)
{
    bool all = false, run_last = false;
    const command_option options[] = {
        {"all", NULL, "name every answer that differs", .flag = &all},
        {"run-last", NULL, "also run the call that the game crashed in", .flag = &run_last},
        {0}};
    const char *path = parse_arguments(&replay_command, options, argc, argv);
    playback p = open_playback(path, run_last ? COLLI_REPLAY_UNANSWERED : 0);
    for (const colli_event *e; (e = next_event(&p));) {
        char text[160];
        if (e->difference && (all || p.differences == 1)) {
            print_call(e);
            printf("  %s\n", describe_difference(e, text, sizeof text));
        } else if (e->status == COLLI_ERROR_TRUNCATED) {
            print_call(e);
            printf("  has no answer, and %s\n",
                   run_last ? "ran to its end here" : "runs only with --run-last");
        }
    }
    print_summary(&p);
    fflush(stdout);
    if (p.end != COLLI_ERROR_TRUNCATED) require(p.end, path);
    close_playback(&p);
    return p.differences ? EXIT_FAILURE : EXIT_SUCCESS;
}

const command replay_command = {
    "replay", "RECORDING", "Run a recording again, and name the first answer that differs",
    "The status is 1 if an answer differs. A recording that was cut short runs up to the cut.",
    run_replay};
