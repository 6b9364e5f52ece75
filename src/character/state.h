#ifndef COLLI_SRC_STATE_H
#define COLLI_SRC_STATE_H

#include "character/body.h"

/* Gives a body a character's collider that has no owner, in place of its own. */
void colli_body_adopt_collider(body *b, colli_id id);

#endif
