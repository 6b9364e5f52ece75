/* Writes the world's record of motion. */
#ifndef COLLI_SRC_PLACEMENT_H
#define COLLI_SRC_PLACEMENT_H

#include "world/history.h"

/* Records a move of the collider in a slot, and marks the characters near its path for update. Call
 * it before storing `next`, the moved collider, whose `placed_at` it sets. */
void colli_record_placement(colli_world *world, uint32_t slot, collider *next, uint32_t flags);

/* Moves all of a history, when the world's origin shifts. */
void colli_history_shift(history *h, vec3 offset);

#endif
