/* The inside of a replay. */
#ifndef COLLI_SRC_REPLAY_STATE_H
#define COLLI_SRC_REPLAY_STATE_H

#include "record/call.h"
#include "record/codec.h"
#include "record/scratch.h"
#include "record/table.h"
#include "slide/mover.h"

#include <colli/bake.h>

typedef struct replay_geometry {
    colli_geometry *geometry;
    void *data; /* baked bytes, or a terrain's samples and then its materials */
    size_t data_size;
    word_table blocks; /* of voxels */
    colli_bake_storage storage;
} replay_geometry;

struct colli_replay {
    sweep_watcher watcher;
    world_observer observer;
    colli_world *world;
    colli_allocator allocator;
    const unsigned char *at;
    size_t left;
    uint32_t flags, recorded_by, tick;
    colli_status state; /* COLLI_HIT until it ends */

    codec call; /* the payload of a call that awaits its answer; `at` is null without one */
    uint32_t call_number;
    word_table refusals;   /* by collider: the last call that refused it */
    word_table geometries; /* by number */
    word_table characters; /* likewise */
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

static inline table_key number_key(uint64_t number)
{
    return (table_key){{(uint32_t)number, (uint32_t)(number >> 32), 0}};
}

/* Null if there is none. */
static inline void *numbered(const word_table *table, uint32_t number)
{
    const table_entry *entry = colli_table_find(table, number_key(number));
    return entry ? entry->value.pointer : NULL;
}

static inline colli_status payload_status(const codec *c)
{
    return c->stopped ? COLLI_ERROR_CORRUPT : COLLI_OK;
}

#endif
