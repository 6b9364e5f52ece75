#ifndef COLLI_SRC_REFIT_H
#define COLLI_SRC_REFIT_H

#include "character/character.h"

/* Gives the body a new form with its feet in place, if that fits. Otherwise the body goes back to
 * the store that it had `before`, and nothing changes. */
colli_status colli_reshape(colli_character *c, const body_form *form, const body_store *before);

/* These are the public calls of the same names, with their arguments checked. */
colli_status colli_set_up(colli_character *c, const body_form *form);
colli_status colli_turn(colli_character *c, float radians);
colli_status colli_teleport(colli_character *c, vec3 position);

#endif
