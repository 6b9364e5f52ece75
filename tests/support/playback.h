/* Replaying a whole recording, and counting what came of it. */
#ifndef COLLI_TESTS_PLAYBACK_H
#define COLLI_TESTS_PLAYBACK_H

#include "scenes/game.h"
#include "support/check.h"
#include "support/records.h"

typedef struct replay_tally {
    colli_status end;
    uint32_t events, kinds[COLLI_EVENT_CHARACTER + 1], sweeps, unanswered, differences;
    uint32_t large_differences; /* more than rounding could make */
    /* Of the first difference. */
    char name[48];
    uint32_t tick;
    double recorded, replayed;
} replay_tally;

replay_tally replay_all(const void *bytes, size_t size, const colli_allocator *allocator);

bench_tape game_tape(uint64_t seed, uint32_t lead, uint32_t ticks);

/* Finds a record with this tag, after skipping `skip` of them. Fails the test if there is none. */
unsigned char *find_record(const bench_tape *tape, uint32_t tag, uint32_t skip);

#endif
