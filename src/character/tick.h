#ifndef COLLI_SRC_TICK_H
#define COLLI_SRC_TICK_H

#include "character/character.h"

/* One whole move, with its arguments checked. */
void colli_character_tick(colli_character *c, const move_order *order);

#endif
