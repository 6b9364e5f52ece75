/* Tells the caller of a replay about one call. */
#ifndef COLLI_SRC_REPLAY_EVENT_H
#define COLLI_SRC_REPLAY_EVENT_H

#include "record/replay_state.h"

/* Describes the call before it is made, and then its recorded answer. */
void colli_event_ask(colli_replay *r, const colli_character *character);
void colli_event_answer(colli_replay *r, const colli_character *character);

#endif
