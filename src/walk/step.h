#ifndef COLLI_SRC_STEP_H
#define COLLI_SRC_STEP_H

#include "walk/steer.h"

/* Tries to step onto the obstacle that blocks `wish`. Returns the fraction of the wish that the
 * step used, or zero if there was no step. `way` is the wish after steering. It stays valid if the
 * step fails. */
float colli_step_up(walker *w, vec3 wish, steered_move *way, bool follow_down);

/* Whether a contact is the riser of a step that the walker could take. */
bool colli_is_step(const walker *w, const contact *c);

#endif
