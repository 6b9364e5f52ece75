#ifndef COLLI_SRC_TRIGGERS_H
#define COLLI_SRC_TRIGGERS_H

#include "character/body.h"

/* Sorted by id, so that the order in which they were met does not matter. */
typedef struct id_set {
    colli_id ids[COLLI_MAX_TRIGGERS];
    uint32_t count, overflowed;
} id_set;

typedef struct trigger_state {
    id_set inside;  /* as of the last report */
    id_set crossed; /* met since then */
} trigger_state;

/* Whether the body, at `at`, is within `reach` of a collider. */
bool colli_body_meets(const body *b, const collider *other, vec3 at, float reach);

/* Notes a trigger, placed as given, if the body enters it between two positions. */
void colli_cross_trigger(trigger_state *t, const body *b, const collider *trigger, uint32_t slot,
                         vec3 from, vec3 to);

/* Notes the triggers along the walker's path. Those that have moved are left to platforms.c. */
void colli_cross_triggers(trigger_state *t, const body *b);

/* Finds the triggers that the body is in now, and those that it has entered and left. */
void colli_update_triggers(trigger_state *t, const body *b, id_set *entered, id_set *left);

#endif
