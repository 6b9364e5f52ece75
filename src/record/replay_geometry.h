/* Rebuilds recorded geometry, and applies the recorded edits. */
#ifndef COLLI_SRC_REPLAY_GEOMETRY_H
#define COLLI_SRC_REPLAY_GEOMETRY_H

#include "record/replay_state.h"

colli_status colli_replay_geometry(colli_replay *r, codec *c);
colli_status colli_replay_cell(colli_replay *r, codec *c);
void colli_replay_free_geometry(colli_replay *r);

#endif
