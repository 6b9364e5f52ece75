/* The three public ways to sweep an aligned box at another, on a lattice where most moves start,
 * run or end exactly touching. */
#include "support/check.h"

#include <colli/grid.h>
#include <colli/slide.h>

static colli_vec3 lattice_point(rng *r, int least, uint32_t count)
{
    float at[3];
    for (int i = 0; i < 3; i++) at[i] = 0.5f * (float)(least + (int)random_below(r, count));
    return colli_vec3_make(at[0], at[1], at[2]);
}

TEST(grid_slide_and_shape_give_one_answer)
{
    const colli_vec3 origin = {0, 0, 0};
    const colli_aabb still = {{-1, -0.5f, -1}, {1, 0.5f, 1}};
    const colli_shape other = colli_shape_box(1, 0.5f, 1);
    colli_grid *grid;
    assert_int_equal(colli_grid_create(NULL, NULL, &grid), COLLI_OK);
    assert_int_equal(colli_grid_insert(grid, 0, &still, 0), COLLI_OK);
    rng r = {1};
    int counts[3] = {0};
    for (int i = 0; i < 50000; i++) {
        colli_vec3 half = lattice_point(&r, 1, 2), from = lattice_point(&r, -6, 13),
                   move = lattice_point(&r, -6, 13);
        const colli_aabb box = {colli_vec3_sub(from, half), colli_vec3_add(from, half)};
        const colli_shape body = colli_shape_box(half.x, half.y, half.z);
        colli_hit hits[3] = {{0}};
        colli_status status = colli_grid_sweep(grid, &box, &move, 0, &hits[0]);
        assert_int_equal(colli_slide_sweep_boxes(&still, 1, &half, &from, &move, &hits[1]), status);
        assert_int_equal(colli_shape_sweep(&body, &from, &move, &other, &origin, NULL, &hits[2]),
                         status);
        for (int k = 1; k < 3; k++) {
            assert_near(hits[k].fraction, hits[0].fraction, 1e-5);
            assert_near(hits[k].distance, hits[0].distance, 1e-5);
        }
        counts[status]++;
    }
    assert_true(counts[COLLI_MISS] > 1000 && counts[COLLI_HIT] > 1000 &&
                counts[COLLI_INSIDE] > 1000);
    colli_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(grid_slide_and_shape_give_one_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
