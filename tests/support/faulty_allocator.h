/* An allocator that fails on demand and keeps books, to test running out of memory:
 *
 *     faulty_allocator heap;
 *     faulty_allocator_init(&heap);
 *     for (size_t n = 1;; n++) {
 *         faulty_allocator_fail_nth(&heap, n);
 *         colli_status status = colli_thing_create(..., &heap.allocator, &thing);
 *         if (!heap.failed) break;
 *         assert_int_equal(status, COLLI_ERROR_MEMORY);
 *         assert_no_leaks(&heap);
 *     }
 *
 * Releasing a block twice, with the wrong size or to the wrong allocator fails the test at once. */
#ifndef COLLI_TESTS_FAULTY_ALLOCATOR_H
#define COLLI_TESTS_FAULTY_ALLOCATOR_H

#include "support/check.h"

#include <stdbool.h>

typedef struct faulty_allocator {
    colli_allocator allocator; /* points back here, so the struct must not move */
    size_t calls;              /* allocations asked for so far, failed ones too */
    size_t live_blocks, live_bytes, peak_bytes;
    bool failed; /* since the last faulty_allocator_fail_nth() */
    size_t failing_call;
    struct faulty_block *blocks;
} faulty_allocator;

/* Starts with no failure planned. */
void faulty_allocator_init(faulty_allocator *heap);

/* Makes the nth allocation from now fail, and only that one. 1 is the next; 0 is none. */
void faulty_allocator_fail_nth(faulty_allocator *heap, size_t n);

#define assert_no_leaks(heap) assert_int_equal((heap)->live_blocks, 0)

#endif
