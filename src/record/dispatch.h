/* Runs a stored call, by calling its public function. */
#ifndef COLLI_SRC_DISPATCH_H
#define COLLI_SRC_DISPATCH_H

#include "record/call.h"

/* `*character` is the call's character, or receives the new one. Hits and pairs go to `a->items`,
 * which must have room for `q->word` of them. */
void colli_dispatch_call(colli_world *world, colli_character **character, call_question *q,
                         const colli_allocator *allocator, call_answer *a);

#endif
