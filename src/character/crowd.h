#ifndef COLLI_SRC_CROWD_H
#define COLLI_SRC_CROWD_H

#include "character/character.h"

/* Has all solid characters catch up that the game's placements may have met. */
void colli_update_crowd(colli_world *world);

/* Has the solid character that carries this one catch up. Returns false if that has to wait. */
bool colli_update_carrier(const colli_character *c, push_chain *chain);

/* For a call that is not a move: has the character catch up if it is solid and a placement came
 * near it, if it is not solid, or if `always` is set. */
void colli_sync_with_world(colli_character *c, bool always);

/* For body::clear_way. */
bool colli_clear_way(body *b, const vec3 *move, uint64_t strength);

#endif
