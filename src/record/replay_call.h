/* Repeats recorded calls, and compares answers. COLLI_HIT means that an event was made. */
#ifndef COLLI_SRC_REPLAY_CALL_H
#define COLLI_SRC_REPLAY_CALL_H

#include "record/replay_state.h"

/* Repeats the pending call, `r->call`. `answer` is null if the recording ends without one. */
colli_status colli_replay_call(colli_replay *r, const codec *answer);
colli_status colli_replay_collider(colli_replay *r, codec *c);
colli_status colli_replay_character(colli_replay *r, codec *c);
colli_status colli_replay_free_slot(colli_replay *r, codec *c);

#endif
