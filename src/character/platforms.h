#ifndef COLLI_SRC_PLATFORMS_H
#define COLLI_SRC_PLATFORMS_H

#include "character/character.h"

/* Takes a character through all that the colliders have done since it last caught up. It follows a
 * solid character that carries it only if `follows_body` is set. */
void colli_catch_up(colli_character *c, uint32_t flags, bool follows_body);

#endif
