#ifndef COLLI_SRC_TICK_H
#define COLLI_SRC_TICK_H

#include "character/character.h"

/* Checks an order and the public `flags`, makes the whole move, and writes the position to `to`
 * unless that is null. */
colli_status colli_checked_tick(colli_character *c, move_order *order, uint32_t flags,
                                colli_vec3_out to);

#endif
