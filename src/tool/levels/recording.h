/* Recordings as files. */
#ifndef COLLI_TOOL_RECORDING_H
#define COLLI_TOOL_RECORDING_H

#include "tool/common/files.h"

#include <colli/record.h>

/* Judges by the extension, or by the magic number. */
bool is_recording_file(const char *path);

typedef struct playback {
    const char *path;
    char *bytes;
    colli_replay *replay;
    colli_status end; /* how the replay ended; COLLI_HIT while it runs */
    uint32_t ticks, characters;
    uint32_t first_differing_tick;
    uint64_t calls, differences;
} playback;

/* Exits with a message on error. `flags` are those of colli_replay_options. */
playback open_playback(const char *path, uint32_t flags);
void close_playback(playback *p);

/* Returns null at the end, or where the recording is truncated or corrupt. */
const colli_event *next_event(playback *p);

/* Writes a line such as "position.y was 1.5, and is now 1.25". Returns `text`. */
const char *describe_difference(const colli_event *event, char *text, size_t size);

/* A recording that is being written. If started with a null path, the calls below do nothing. */
typedef struct recording {
    output out;
    colli_recorder *recorder;
} recording;

void start_recording(recording *r, colli_world *world, const char *path, const char *input);
void record_tick(const recording *r);
void record_note(const recording *r, const char *text);
void finish_recording(recording *r);

#endif
