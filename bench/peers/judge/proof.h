/* What the judge can prove about a body in a level. Each answer errs in the subject's favour. */
#ifndef COLLI_PEERS_PROOF_H
#define COLLI_PEERS_PROOF_H

#include "judge/world.h"

typedef struct overlap {
    double depth;     /* into faces that had to stop the body; zero for none */
    bool from_behind; /* it is entering a back face, which a one-sided library allows */
} overlap;

/* How deep a body that has just moved from `from` to `to` lies in the level. */
overlap prove_overlap(world *w, const subject_shape *body, vec from, vec to);

/* The triangle that the body's centre went through, if no way round of at most `longest_path`
 * metres exists; otherwise null. */
const triangle *prove_crossing(world *w, const subject_shape *body, vec from, vec to,
                               double longest_path);

/* Whether the body can walk a short way in a horizontal direction, on the level or up walkable
 * ground, without drawing nearer to anything within its skin. */
bool prove_free_way(world *w, const subject_shape *body, vec centre, vec direction);

/* Whether the body stands on walkable ground and is near nothing else. */
bool prove_footing(world *w, const subject_shape *body, vec centre);

#endif
