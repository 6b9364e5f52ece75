/* Recordings as files. */
#ifndef COLLI_TOOL_RECORDING_H
#define COLLI_TOOL_RECORDING_H

#include "tool/common/files.h"

#include <colli/record.h>

/* By its extension, or by how it begins. */
bool is_recording_file(const char *path);

typedef struct playback {
    const char *path;
    char *bytes;
    colli_replay *replay;
    colli_status end; /* COLLI_HIT until then */
    uint32_t ticks, characters;
    uint32_t first_differing_tick;
    uint64_t calls, differences;
} playback;

/* Fails with the cause. `flags` are those of colli_replay_options. */
playback open_playback(const char *path, uint32_t flags);
void close_playback(playback *p);

/* Null at the end, or at a cut or damage. */
const colli_event *next_event(playback *p);

/* Such as "position.y was 1.5, and is now 1.25". Returns `text`. */
const char *describe_difference(const colli_event *event, char *text, size_t size);

/* A recording that is being written. Without a path, each of these does nothing. */
typedef struct recording {
    output out;
    colli_recorder *recorder;
} recording;

void start_recording(recording *r, colli_world *world, const char *path, const char *input);
void record_tick(const recording *r);
void record_note(const recording *r, const char *text);
void finish_recording(recording *r);

#endif
