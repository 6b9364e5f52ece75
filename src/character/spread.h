#ifndef COLLI_SRC_SPREAD_H
#define COLLI_SRC_SPREAD_H

#include "character/body.h"

/* Takes a body out of any solid characters that it was put in: it slides away through them, but
 * through nothing else, to the first free place. Returns false if it finds none. */
bool colli_spread(body *b);

/* Takes a new body out of everything that it was made in, and finds its contacts. Returns false if
 * it is in a pile of characters, and must wait for room. */
bool colli_spawn(body *b);

#endif
