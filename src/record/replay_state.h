/* The inside of a replay. */
#ifndef COLLI_SRC_REPLAY_STATE_H
#define COLLI_SRC_REPLAY_STATE_H

#include "record/call.h"
#include "record/codec.h"
#include "record/table.h"
#include "slide/mover.h"

#include <colli/bake.h>

typedef struct replay_geometry {
    colli_geometry *geometry;
    void *data; /* baked bytes, or a terrain's samples and then its materials */
    size_t data_size;
    word_table blocks; /* for voxels: the block type of each recorded cell */
    colli_bake_storage storage;
} replay_geometry;

typedef struct scratch {
    void *bytes;
    size_t size;
} scratch;

struct colli_replay {
    sweep_watcher watcher;
    world_observer observer;
    colli_world *world;
    colli_allocator allocator;
    const unsigned char *at;
    size_t left;
    uint32_t flags, recorded_by, tick;
    colli_status state; /* COLLI_HIT until the replay ends */

    codec call; /* the payload of a call that awaits its answer; `at` is null without one */
    uint32_t call_number;
    word_table refusals;   /* by collider and asker: the number of the last call that refused */
    word_table geometries; /* by number */
    word_table characters; /* by number */
    uint32_t geometry_count;

    call_question question;
    call_answer recorded, replayed;
    scratch points, text, recorded_items, replayed_items;
    colli_event event;
    colli_shape body;
    vec3 body_corners[8];
    codec_difference difference;
    colli_event_sweep sweeps[COLLI_MAX_EVENT_SWEEPS];
};

/* Makes a buffer at least `size` bytes long. Growing it loses its contents. */
static inline colli_status reserve_scratch(const colli_replay *r, scratch *s, uint64_t size)
{
    if (size <= s->size) return COLLI_OK;
    void *bytes = size == (size_t)size ? colli_allocate(&r->allocator, (size_t)size, 1) : NULL;
    if (!bytes) return COLLI_ERROR_MEMORY;
    colli_release(&r->allocator, s->bytes, s->size, 1);
    *s = (scratch){bytes, (size_t)size};
    return COLLI_OK;
}

static inline colli_status payload_status(const codec *c)
{
    return c->stopped ? COLLI_ERROR_CORRUPT : COLLI_OK;
}

#endif
