/* Makes a stored call through its public function. */
#ifndef COLLI_SRC_DISPATCH_H
#define COLLI_SRC_DISPATCH_H

#include "record/call.h"

/* `character` is read, or written by a call that makes one. A list goes to `a->items`, which has
 * room for `q->word`. */
void colli_dispatch_call(colli_world *world, colli_character **character, call_question *q,
                         const colli_allocator *allocator, call_answer *a);

#endif
