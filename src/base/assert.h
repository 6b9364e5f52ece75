/* Checks colli's own invariants, such as the size of a fixed stack, and never a caller's input.
 * Sanitizer builds define COLLI_ASSERTS. In other builds the checks compile to nothing. */
#ifndef COLLI_SRC_ASSERT_H
#define COLLI_SRC_ASSERT_H

#ifdef COLLI_ASSERTS
#include <assert.h>
#define COLLI_ASSERT(condition) assert(condition)
#else
#define COLLI_ASSERT(condition) ((void)sizeof(condition))
#endif

#endif
