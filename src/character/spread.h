#ifndef COLLI_SRC_SPREAD_H
#define COLLI_SRC_SPREAD_H

#include "character/body.h"

/* Takes a body out of any solid characters that it was put in: it slides away through them, but
 * through nothing else, to the first free place. Returns false if it finds none. */
bool colli_spread(body *b);

/* Takes a new body out of everything that it was made in, and finds its contacts. If it stays in a
 * pile of characters, it sees only scenery for the rest of this move. */
void colli_spawn(body *b);

static inline bool is_in_pile(const body *b) { return b->view.kinds != INDEX_ALL; }

static inline void see_kinds(body *b, uint16_t kinds)
{
    b->view.kinds = kinds;
    forget_surroundings(b);
}

#endif
