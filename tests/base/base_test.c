#include "base/base.h"
#include "support/faulty_allocator.h"

#include <math.h>

TEST(the_library_is_the_version_of_its_headers)
{
    assert_int_equal(colli_version(), COLLI_VERSION);
}

TEST(every_error_has_words_of_its_own)
{
    for (colli_status a = COLLI_OK; a >= COLLI_ERROR_LEFT_OUT; a--)
        for (colli_status b = a - 1; b >= COLLI_ERROR_LEFT_OUT - 1; b--)
            assert_string_not_equal(colli_status_text(a), colli_status_text(b));
    assert_string_equal(colli_status_text(COLLI_ERROR_MEMORY), "out of memory");
    assert_string_equal(colli_status_text(INT32_MIN), "unknown error");
    assert_string_equal(colli_status_text(INT32_MAX), "found");
}

TEST(no_allocator_means_the_heap)
{
    colli_allocator heap;
    assert_int_equal(colli_allocator_choose(NULL, &heap), COLLI_OK);
    void *block = colli_allocate(&heap, 3, 100);
    assert_non_null(block);
    memset(block, 1, 300);
    colli_release(&heap, block, 3, 100);
    assert_int_equal(colli_allocator_choose(&(colli_allocator){0}, &heap), COLLI_ERROR_NULL);
}

TEST(sizes_that_overflow_or_are_empty)
{
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    assert_null(colli_allocate(&heap.allocator, SIZE_MAX / 2 + 2, 2));
    assert_int_equal(heap.calls, 0);
    void *empty = colli_allocate(&heap.allocator, 0, 8);
    assert_non_null(empty);
    colli_release(&heap.allocator, empty, 0, 8);
    colli_release(&heap.allocator, NULL, 1, 8);
    assert_no_leaks(&heap);
}

TEST(an_allocator_need_not_release)
{
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    colli_allocator keeps = heap.allocator;
    keeps.release = NULL;
    void *block = colli_allocate(&keeps, 2, 8);
    colli_release(&keeps, block, 2, 8);
    assert_int_equal(heap.live_bytes, 16);
    colli_release(&heap.allocator, block, 2, 8);
}

TEST(keys_sort_as_floats_do)
{
    const float rising[] = {-INFINITY, -1e30f, -1, -1e-40f, 0, 1e-40f, 1, 1.0000001f, INFINITY};
    for (size_t i = 1; i < COUNT_OF(rising); i++)
        assert_true(float_key(rising[i - 1]) < float_key(rising[i]));
    assert_int_equal(float_key(-0.0f), float_key(0.0f));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_is_the_version_of_its_headers),
        cmocka_unit_test(every_error_has_words_of_its_own),
        cmocka_unit_test(no_allocator_means_the_heap),
        cmocka_unit_test(sizes_that_overflow_or_are_empty),
        cmocka_unit_test(an_allocator_need_not_release),
        cmocka_unit_test(keys_sort_as_floats_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
