/* All that recording and replay know about the inside of a character. */
#ifndef COLLI_SRC_RECORD_CHARACTERS_H
#define COLLI_SRC_RECORD_CHARACTERS_H

#include "record/call.h"

/* Its shape, turned to its up direction. For a box set it is the bounding box, which may be off
 * centre and so is a hull of `corners`. */
colli_shape colli_character_body(const colli_character *character, vec3 corners[8]);
vec3 colli_character_up(const colli_character *character);

/* Fills in the call that would make it, and its state. */
void colli_character_describe(const colli_character *character, call_question *q);

/* Gives a character that was made from such a call, but on no layers, its state, its report and so
 * its collider. */
colli_status colli_character_resume(colli_character *character, const call_question *q,
                                    uint32_t layers);

void colli_character_watch(colli_character *character, const struct sweep_watcher *watcher);

/* Puts it where a report has it, if it is elsewhere. */
void colli_character_correct(colli_character *character, const colli_character_report *report);

#endif
