/* Checks of colli's own reasoning, such as the size of a fixed stack. Never for a caller's input.
 * Builds with a sanitizer define COLLI_ASSERTS; a release has no trace of them. */
#ifndef COLLI_SRC_ASSERT_H
#define COLLI_SRC_ASSERT_H

#ifdef COLLI_ASSERTS
#include <assert.h>
#define COLLI_ASSERT(condition) assert(condition)
#else
#define COLLI_ASSERT(condition) ((void)sizeof(condition))
#endif

#endif
