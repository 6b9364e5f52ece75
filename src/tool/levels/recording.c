#include "tool/levels/recording.h"

#include "tool/common/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Tests the magic number: four bytes count as truncated only if they can begin a recording. */
static bool begins_as_recording(const void *bytes, size_t size)
{
    colli_replay *replay;
    return size >= 4 && colli_replay_create(bytes, 4, NULL, NULL, &replay) == COLLI_ERROR_TRUNCATED;
}

bool is_recording_file(const char *path)
{
    char start[4];
    return has_extension(path, ".colrec") ||
           begins_as_recording(start, peek_file(path, start, sizeof start));
}

playback open_playback(const char *path, uint32_t flags)
{
    size_t size;
    playback p = {.path = path, .bytes = read_file(path, &size), .end = COLLI_HIT};
    if (!begins_as_recording(p.bytes, size))
        fail("%s: not a recording; colli walk --record makes one", path);
    require(colli_replay_create(p.bytes, size, &(colli_replay_options){.flags = flags}, NULL,
                                &p.replay),
            path);
    return p;
}

void close_playback(playback *p)
{
    colli_replay_destroy(p->replay);
    free(p->bytes);
}

const colli_event *next_event(playback *p)
{
    const colli_event *event;
    p->end = colli_replay_next(p->replay, &event);
    if (p->end != COLLI_HIT) return NULL;
    if (event->kind == COLLI_EVENT_TICK) p->ticks++;
    else if (event->kind != COLLI_EVENT_NOTE) p->calls++;
    if (event->character > p->characters) p->characters = event->character;
    if (event->difference && !p->differences++) p->first_differing_tick = event->tick;
    return event;
}

const char *describe_difference(const colli_event *event, char *text, size_t size)
{
    snprintf(text, size, "%s was %.9g, and is now %.9g", event->difference, event->recorded,
             event->replayed);
    return text;
}

static int32_t write_recorded_bytes(void *user, const void *bytes, size_t size)
{
    const output *out = user;
    if (fwrite(bytes, 1, size, out->stream) != size)
        fail("%s: cannot write: %s", out->path, strerror(errno));
    return 1;
}

void start_recording(recording *r, colli_world *world, const char *path, const char *input)
{
    *r = (recording){.recorder = NULL};
    if (!path) return;
    r->out = open_output(path, input);
    const colli_recorder_options options = {.write = write_recorded_bytes, .user = &r->out};
    require(colli_recorder_create(world, &options, NULL, &r->recorder), path);
}

void record_tick(const recording *r)
{
    if (r->recorder) require(colli_recorder_tick(r->recorder), r->out.path);
}

void record_note(const recording *r, const char *text)
{
    if (r->recorder) require(colli_recorder_note(r->recorder, text), r->out.path);
}

void finish_recording(recording *r)
{
    if (!r->recorder) return;
    colli_recorder_destroy(r->recorder);
    commit_output(&r->out);
}
