/* A small game that makes every call that a recording can hold, on every kind of geometry, with
 * edits and filter callbacks. */
#ifndef COLLI_BENCH_GAME_H
#define COLLI_BENCH_GAME_H

#include "scenes/scenes.h"

enum { GAME_CHARACTERS = 3, GAME_CRATES = 6, GAME_SIDE = 6, GAME_GEOMETRIES = 6 };

typedef struct bench_game {
    colli_world *world;
    colli_character *characters[GAME_CHARACTERS];
    colli_geometry *geometries[GAME_GEOMETRIES];
    colli_id lift, crates[GAME_CRATES];
    colli_character_state saved;
    uint8_t blocks[GAME_SIDE][2][GAME_SIDE];
    int16_t heights[GAME_SIDE][GAME_SIDE];
    uint8_t materials[GAME_SIDE - 1][GAME_SIDE - 1];
    bench_rng rng;
    uint32_t tick, moment;
    uint32_t digest; /* of the answers so far */
} bench_game;

/* The struct must not move afterwards. Its memory is bench_allocator's. */
void bench_game_start(bench_game *game, uint64_t seed);
void bench_game_tick(bench_game *game);
void bench_game_end(bench_game *game);

/* A buffer for colli_recorder_options::write. Set `capacity`, and zero the rest. */
typedef struct bench_tape {
    unsigned char *bytes;
    size_t size, capacity;
} bench_tape;

colli_recorder_options bench_tape_options(bench_tape *tape);

/* Plays `lead` ticks of a game unrecorded, records `ticks` more, and returns the game's digest. */
uint32_t bench_game_record(bench_tape *tape, uint64_t seed, uint32_t lead, uint32_t ticks);

#endif
