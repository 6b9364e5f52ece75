#ifndef COLLI_SRC_LOADS_H
#define COLLI_SRC_LOADS_H

#include "character/character.h"

/* Whether solid characters stand on this one. */
bool colli_has_loads(const colli_character *c);

/* Makes a character's own move by calling `move`, and takes along those that stand on it. Returns
 * what `move` does. */
bool colli_move_with_loads(colli_character *c, bool (*move)(colli_character *c));

#endif
