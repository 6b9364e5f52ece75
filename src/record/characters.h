/* All that recording and replay know about the inside of a character. */
#ifndef COLLI_SRC_RECORD_CHARACTERS_H
#define COLLI_SRC_RECORD_CHARACTERS_H

#include "record/call.h"

/* The character's shape, turned to its up direction. A box set is given as its bounding box. That
 * box may be off centre, so it is returned as a hull of `corners`. */
colli_shape colli_character_body(const colli_character *character, vec3 corners[8]);
vec3 colli_character_up(const colli_character *character);

/* Fills `q` with the call that would create the character, and with its saved state. */
void colli_character_describe(const colli_character *character, call_question *q);

/* Restores the state, report and collider from such a description. The character must have been
 * created with no layers, so that it has no collider yet. */
colli_status colli_character_resume(colli_character *character, const call_question *q,
                                    uint32_t layers);

void colli_character_watch(colli_character *character, const struct sweep_watcher *watcher);

/* Moves the character to a recorded report's position and rise speed, if either differs. */
void colli_character_correct(colli_character *character, const colli_character_report *report);

#endif
