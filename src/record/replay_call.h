/* Makes recorded calls again, and compares their answers. Each function that makes an event returns
 * COLLI_HIT. */
#ifndef COLLI_SRC_REPLAY_CALL_H
#define COLLI_SRC_REPLAY_CALL_H

#include "record/replay_state.h"

/* Makes the waiting call, and compares. `answer` is null if the recording ends without one. */
colli_status colli_replay_call(colli_replay *r, const codec *answer);
colli_status colli_replay_collider(colli_replay *r, codec *c);
colli_status colli_replay_character(colli_replay *r, codec *c);
colli_status colli_replay_free_slot(colli_replay *r, codec *c);

#endif
