/* Copies what a call's pointers point to, as plain data that can be stored. */
#ifndef COLLI_SRC_CAPTURE_H
#define COLLI_SRC_CAPTURE_H

#include "record/call.h"

/* An error for arguments that a recording cannot hold: a null pointer, a bad shape or a reserved
 * word. The call itself will refuse those. */
colli_status colli_capture_question(const observed_call *call, call_question *q);
colli_status colli_capture_collider(const colli_collider *given, call_question *q);

/* Once the call has returned. */
void colli_capture_answer(const observed_call *call, colli_status status, call_answer *a);

#endif
