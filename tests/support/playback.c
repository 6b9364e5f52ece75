#include "support/playback.h"

#include <math.h>
#include <stdio.h>

replay_tally replay_all(const void *bytes, size_t size, const colli_allocator *allocator)
{
    replay_tally t = {0};
    colli_replay *replay;
    const colli_event *e;
    t.end = colli_replay_create(bytes, size, NULL, allocator, &replay);
    if (t.end < 0) return t;
    while ((t.end = colli_replay_next(replay, &e)) == COLLI_HIT) {
        t.events++;
        t.kinds[e->kind]++;
        t.sweeps += e->sweep_count;
        t.unanswered += e->status == COLLI_ERROR_TRUNCATED;
        t.large_differences += e->difference && !(fabs(e->recorded - e->replayed) < 1e-3);
        if (!e->difference || t.differences++) continue;
        snprintf(t.name, sizeof t.name, "%s", e->difference);
        t.tick = e->tick;
        t.recorded = e->recorded;
        t.replayed = e->replayed;
    }
    assert_int_equal(colli_replay_next(replay, &e), t.end);
    colli_replay_destroy(replay);
    return t;
}

bench_tape game_tape(uint64_t seed, uint32_t lead, uint32_t ticks)
{
    bench_tape tape = {.capacity = 16384 + 8192 * (size_t)ticks};
    bench_game_record(&tape, seed, lead, ticks);
    return tape;
}

unsigned char *find_record(const bench_tape *tape, uint32_t tag, uint32_t skip)
{
    for (size_t at = FIRST_RECORD; at < tape->size;
         at += record_size(tape->bytes + at, tape->size - at))
        if (record_word(tape->bytes + at, 0) == tag && !skip--) return tape->bytes + at;
    fail_msg("too few records have the tag %u", tag);
    return tape->bytes;
}
