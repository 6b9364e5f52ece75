#include "support/check.h"

#include <string.h>

static unsigned char buffer[8192];

static size_t used_in(const colli_allocator *arena)
{
    size_t used;
    assert_int_equal(colli_arena_usage(arena, &used, NULL), COLLI_OK);
    return used;
}

/* Replaces blocks at random, and checks that none is overwritten. Returns how often it was full. */
static int churn(const colli_allocator *arena, uint64_t seed)
{
    enum { BLOCKS = 24, ROUNDS = 2000 };
    unsigned char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    rng r = {seed};
    int refusals = 0;
    for (uint32_t round = 0; round < ROUNDS + BLOCKS; round++) {
        uint32_t i = round < ROUNDS ? random_below(&r, BLOCKS) : round - ROUNDS;
        for (size_t at = 0; blocks[i] && at < sizes[i]; at++) assert_int_equal(blocks[i][at], i);
        arena->release(arena->user, blocks[i], sizes[i]);
        if (round >= ROUNDS) continue;
        sizes[i] = 1 + random_below(&r, 200);
        blocks[i] = arena->allocate(arena->user, sizes[i]);
        refusals += !blocks[i];
        if (!blocks[i]) continue;
        assert_int_equal((uintptr_t)blocks[i] % 8, 0);
        memset(blocks[i], (int)i, sizes[i]);
    }
    return refusals;
}

TEST(blocks_stay_apart_and_join_again)
{
    for (size_t offset = 1; offset <= 16; offset++) {
        colli_allocator arena;
        memset(buffer, 0xee, sizeof buffer);
        assert_int_equal(colli_arena_init(buffer + offset, 3000, &arena), COLLI_OK);
        size_t books = used_in(&arena);
        assert_true(churn(&arena, offset) > 0);
        assert_int_equal(used_in(&arena), books);
        assert_non_null(arena.allocate(arena.user, 3000 - books - 16));
        assert_int_equal(buffer[offset - 1], 0xee);
        assert_int_equal(buffer[offset + 3000], 0xee);
    }
}

TEST(a_buffer_of_the_peak_size_is_enough)
{
    colli_allocator arena;
    size_t peak;
    assert_int_equal(colli_arena_init(buffer, sizeof buffer, &arena), COLLI_OK);
    assert_int_equal(churn(&arena, 1), 0);
    assert_int_equal(colli_arena_usage(&arena, NULL, &peak), COLLI_OK);
    assert_int_equal(colli_arena_init(buffer, peak, &arena), COLLI_OK);
    assert_int_equal(churn(&arena, 1), 0);
    assert_int_equal(colli_arena_init(buffer, peak - 16, &arena), COLLI_OK);
    assert_true(churn(&arena, 1) > 0);
}

TEST(bad_arguments)
{
    colli_allocator arena = {0};
    assert_int_equal(colli_arena_init(NULL, 100, &arena), COLLI_ERROR_NULL);
    assert_int_equal(colli_arena_init(buffer, 100, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_arena_init(buffer, 8, &arena), COLLI_ERROR_CAPACITY);
    assert_int_equal(colli_arena_usage(NULL, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_arena_usage(&arena, NULL, NULL), COLLI_ERROR_KIND);
    assert_int_equal(colli_arena_init(buffer, sizeof buffer, &arena), COLLI_OK);
    assert_null(arena.allocate(arena.user, 0));
    assert_null(arena.allocate(arena.user, sizeof buffer));
    assert_null(arena.allocate(arena.user, SIZE_MAX));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_stay_apart_and_join_again),
        cmocka_unit_test(a_buffer_of_the_peak_size_is_enough),
        cmocka_unit_test(bad_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
