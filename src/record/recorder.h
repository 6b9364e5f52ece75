/* The inside of a recorder. */
#ifndef COLLI_SRC_RECORDER_H
#define COLLI_SRC_RECORDER_H

#include "heightfield/heightfield.h"
#include "record/call.h"
#include "record/table.h"
#include "voxels/voxels.h"

/* Geometry that a collider or a call is using. The game may edit voxels and terrain unseen, so for
 * those the world gets a stand-in, which records each cell that it reads and finds changed. */
typedef struct held_geometry {
    union {
        colli_geometry base;
        voxel_world voxels;
        terrain ground;
    } stand_in;
    const colli_geometry *source;
    colli_recorder *recorder;
    uint32_t number, users;
    word_table blocks; /* the voxels as recorded so far */
    uint32_t *cells;   /* likewise the terrain: a sample and a material each */
} held_geometry;

struct colli_recorder {
    world_observer observer;
    colli_world *world;
    colli_allocator allocator;
    bool in_call;
    word_table held;       /* by the address of a source or a stand-in */
    word_table baked;      /* the numbers of baked geometry, by its size and checksums */
    word_table characters; /* their numbers, by address */
    uint32_t geometry_count, character_count;
    call_question question;
    call_answer answer;
    record_sink sink;
};

/* A terrain's sample at layer 0, and its cell's material at layer 1, as a recording stores them. */
static inline uint32_t terrain_word(const terrain *t, uint32_t x, uint32_t layer, uint32_t z)
{
    if (!layer) return float_bits(terrain_sample(&t->grid, x, z));
    return x + 1 < t->grid.size[0] && z + 1 < t->grid.size[1] ? terrain_material(t, x, z) : 0;
}

/* Ends the recording for want of memory. */
static inline void recorder_starve(colli_recorder *r)
{
    if (!r->sink.status) r->sink.status = COLLI_ERROR_MEMORY;
}

/* ---- capture.c ---- */

/* Copies a call's arguments. An error if it is sure to be refused, and cannot be stored. */
colli_status colli_capture_call(const observed_call *call, call_question *q);
colli_status colli_capture_collider(const colli_collider *given, call_question *q);

/* Copies an answer to where the call would have put it. */
void colli_deliver_answer(const observed_call *call, const call_answer *a);

/* ---- holding.c ---- */

/* Records geometry unless that is done, and swaps it for its stand-in if it needs one. Returns its
 * number, which is zero for null, and once the recording has ended. */
uint32_t colli_recorder_hold(colli_recorder *r, const colli_geometry **geometry);

/* Undoes one hold. */
void colli_recorder_let_go(colli_recorder *r, const colli_geometry *geometry);

/* The game's own geometry, for what may be a stand-in. */
const colli_geometry *colli_recorder_source(const colli_recorder *r,
                                            const colli_geometry *geometry);

/* Gives the world the game's own geometry back, and undoes every hold. What is not held again is
 * forgotten only by the second. */
void colli_recorder_loosen(colli_recorder *r);
void colli_recorder_drop_unused(colli_recorder *r);

/* ---- stand_in.c ---- */

/* False if there is no memory. */
bool colli_stand_in_make(held_geometry *held);
void colli_stand_in_free(held_geometry *held);

#endif
