#ifndef COLLI_SRC_PUSH_H
#define COLLI_SRC_PUSH_H

#include "character/body.h"
#include "world/substep.h"

/* Strengths, beside a character's own. A collider's push moves any character. A carried character
 * moves only those that have no ground of their own. */
#define STRENGTH_NONE 0
#define STRENGTH_COLLIDER UINT64_MAX
#define STRENGTH_CARRIED (STRENGTH_COLLIDER - 1)

typedef struct crush_state {
    bool crushed;
    bool run_over; /* The crusher has gone right through the body since its last move. */
    colli_id crusher;
    vec3 normal; /* of the crusher's face that met the body */
} crush_state;

/* Moves the body in front of some planes, and out of what it overlaps, as far as there is room. */
void colli_push(body *b, const crush_state *crush, const colli_plane *planes, uint32_t count,
                uint64_t strength);

/* Walks a grounded body by a displacement, but only if that takes it up a step. */
void colli_step_over(body *b, vec3 move);

/* Gets the body out of whatever has come into it, or else marks it as crushed. */
void colli_depenetrate(body *b, crush_state *crush, uint64_t strength);

/* Marks the body as crushed if it overlaps any of its contacts, and otherwise as free. */
void colli_note_overlap(body *b, crush_state *crush);

/* For a body that has just been crushed: searches for a free place within `reach` of its position,
 * and then of where it was `before` the push. */
void colli_escape(body *b, crush_state *crush, vec3 before, float reach);

/* A crushed body can slide wherever it gets no deeper. Returns whether it ends on the ground. */
bool colli_move_while_crushed(body *b, crush_state *crush, vec3 move);

#endif
