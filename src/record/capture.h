/* Copies a call's arguments and results into plain data that can be stored. */
#ifndef COLLI_SRC_CAPTURE_H
#define COLLI_SRC_CAPTURE_H

#include "record/call.h"

/* These fail for arguments that a recording cannot hold: a null pointer, a bad shape or a nonzero
 * reserved word. The public call rejects those arguments too. */
colli_status colli_capture_question(const observed_call *call, call_question *q);
colli_status colli_capture_collider(const colli_collider *given, call_question *q);

/* Copies the results, once the call has returned. */
void colli_capture_answer(const observed_call *call, colli_status status, call_answer *a);

#endif
