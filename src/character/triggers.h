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

/* Puts a set in order again, and drops any zero. */
void colli_sort_ids(id_set *set);

/* Notes one trigger that the body has crossed, or all the still ones along the walker's path. */
void colli_note_crossing(trigger_state *t, colli_id trigger);
void colli_cross_triggers(trigger_state *t, const body *b);

/* Finds the triggers that the body is in now, and those that it has entered and left. */
void colli_update_triggers(trigger_state *t, const body *b, id_set *entered, id_set *left);

#endif
