/* The solid characters that must catch up, because a collider has moved near them. */
#ifndef COLLI_SRC_MARKS_H
#define COLLI_SRC_MARKS_H

#include "world/world.h"

/* These set `needs_update`: on one body, or on every body within reach of a box. */
void colli_world_mark_for_update(colli_world *world, uint32_t slot);
void colli_world_mark_near(colli_world *world, const colli_aabb *box);

/* Takes the first slot from the queue, which must not be empty. It may have lost its mark since. */
uint32_t colli_world_next_marked(colli_world *world);

#endif
