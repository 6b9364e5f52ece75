/* Fills in the event that describes one replayed call. */
#ifndef COLLI_SRC_REPLAY_EVENT_H
#define COLLI_SRC_REPLAY_EVENT_H

#include "record/replay_state.h"

/* The first describes the call, before it is repeated. The second adds its recorded answer. */
void colli_event_ask(colli_replay *r, const colli_character *character);
void colli_event_answer(colli_replay *r, const colli_character *character);

#endif
