#ifndef COLLI_SRC_SPREAD_H
#define COLLI_SRC_SPREAD_H

#include "character/body.h"

/* Takes a body out of any solid characters that it was put in: it slides away through them, but
 * through nothing else, to the first free place. Returns false if it finds none. */
bool colli_spread(body *b);

#endif
