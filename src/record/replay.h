/* The inside of a replay. */
#ifndef COLLI_SRC_REPLAY_H
#define COLLI_SRC_REPLAY_H

#include "record/call.h"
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

/* Memory that only grows, and keeps nothing when it does. */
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

/* ---- replay.c ---- */

colli_status colli_scratch_reserve(const colli_replay *r, scratch *s, uint64_t size);

/* ---- replay_call.c: each that makes an event returns COLLI_HIT ---- */

/* Makes the waiting call, and compares. `answer` is null if the recording ends without one. */
colli_status colli_replay_call(colli_replay *r, const codec *answer);
colli_status colli_replay_collider(colli_replay *r, codec *c);
colli_status colli_replay_character(colli_replay *r, codec *c);
colli_status colli_replay_vacancy(colli_replay *r, codec *c);

/* ---- replay_event.c ---- */

/* Describes the call before it is made, and then its recorded answer. */
void colli_event_ask(colli_replay *r, const colli_character *character);
void colli_event_answer(colli_replay *r, const colli_character *character);

/* ---- replay_geometry.c ---- */

colli_status colli_replay_geometry(colli_replay *r, codec *c);
colli_status colli_replay_cell(colli_replay *r, codec *c);
void colli_replay_free_geometry(colli_replay *r);

#endif
