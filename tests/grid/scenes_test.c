/* Small scenes with known answers, bad input and failing allocations. */
#include "grid/cells.h"
#include "grid/crowd.h"
#include "support/faulty_allocator.h"

static const colli_grid_pair_options all_pairs = {0};

TEST(negative_cells)
{
    crowd *c = crowd_make(1);
    crowd_put(c, 0, cube_at(-0.35f, 0, 0, 0.3f), 1);
    crowd_put(c, 1, cube_at(0.2f, 0, 0, 0.3f), 1);
    assert_int_equal(assert_pairs_right(c, all_pairs), 1);
    uint32_t first = 0;
    for (int mirror = 0; mirror < 4; mirror++) {
        rng r = {1};
        for (uint32_t key = 0; key < 2000; key++) {
            colli_vec3 at = random_point(&r, 20);
            float half = random_between(&r, 0.1f, 1.5f);
            crowd_put(c, key,
                      cube_at(mirror == 1 ? -at.x : at.x, mirror == 2 ? -at.y : at.y,
                              mirror == 3 ? -at.z : at.z, half),
                      1);
        }
        uint32_t count = assert_pairs_right(c, all_pairs);
        if (!mirror) first = count;
        assert_true(count > 1000 && count == first);
    }
    crowd_free(c);
}

TEST(giant_box)
{
    crowd *c = crowd_make(1);
    for (uint32_t key = 0; key < 100; key++) {
        uint32_t row = key / 10;
        crowd_put(c, key, cube_at((float)(key % 10) * 2, (float)row * 2, 0, 0.5f), 1);
    }
    crowd_put(c, 100, cube_at(0, 0, 0, 1e6f), 1);
    colli_aabb far = cube_at(1e30f, 0, 0, 0.5f), lost = cube_at(NAN, 0, 0, 0.5f);
    assert_int_equal(colli_grid_move(c->grid, 0, &far), COLLI_ERROR_LIMIT);
    assert_int_equal(colli_grid_move(c->grid, 1, &lost), COLLI_ERROR_NOT_FINITE);
    assert_int_equal(assert_pairs_right(c, all_pairs), 100);
    assert_int_equal(assert_overlap_right(c, cube_at(0, 0, 0, 1e9f), 0), 101);

    /* The layers above may put any finite box. */
    c->boxes[0] = far;
    c->boxes[1] = cube_at(0, 0, 0, 3e38f);
    for (uint32_t key = 0; key < 2; key++) colli_grid_put(c->grid, key, &c->boxes[key], 1);
    assert_int_equal(assert_pairs_right(c, all_pairs), 98 + 100);
    assert_int_equal(assert_overlap_right(c, cube_at(0, 0, 0, 1e9f), 0), 100);
    assert_int_equal(colli_grid_along(c->grid, &c->boxes[2], VEC(0, 0, 1e9), 0, NULL, 0), 3);
    crowd_free(c);
}

TEST(ray_in_face_plane)
{
    crowd *c = crowd_make(0);
    crowd_put(c, 5, cube_at(0, 0, 0, 1), 1);
    crowd_put(c, 2, cube_at(2, 0, 0, 1), 2);
    colli_hit hit;
    assert_int_equal(colli_grid_ray(c->grid, VEC(1, 5, 0), VEC(-0.0, -10, -0.0), 0, &hit),
                     COLLI_HIT);
    assert_near(hit.fraction, 0.4, 1e-6);
    assert_vec_near(hit.point, 1, 1, 0, 1e-6);
    assert_vec_near(hit.normal, 0, 1, 0, 0);
    assert_int_equal(hit.part, 2);
    assert_int_equal(colli_grid_ray(c->grid, VEC(1, 5, 0), VEC(0, -10, 0), 1, &hit), COLLI_HIT);
    assert_int_equal(hit.part, 5);
    assert_int_equal(colli_grid_ray(c->grid, VEC(1, 5, 0), VEC(0, -10, 0), 4, NULL), COLLI_MISS);
    assert_int_equal(colli_grid_contains(c->grid, VEC(1, 1, 1), 0, NULL, 0), 2);
    crowd_free(c);
}

TEST(touching_blocks_only_motion_into_a_box)
{
    crowd *c = crowd_make(0);
    for (uint32_t key = 0; key < 40; key++)
        crowd_put(c, key, cube_at((float)key, -0.5f, 0, 0.5f), 1);
    colli_aabb resting = cube_at(3, 0.25f, 0, 0.25f), sunk = cube_at(3, 0.125f, 0, 0.25f);
    colli_hit hit;
    assert_int_equal(colli_grid_sweep(c->grid, &resting, VEC(20, 0, 0), 0, &hit), COLLI_MISS);
    assert_int_equal(colli_grid_along(c->grid, &resting, VEC(20, 0, 0), 0, NULL, 0), 21);
    assert_int_equal(colli_grid_sweep(c->grid, &resting, VEC(0, 1, 0), 0, &hit), COLLI_MISS);
    assert_int_equal(colli_grid_sweep(c->grid, &resting, VEC(0, -1, 0), 0, &hit), COLLI_HIT);
    assert_true(hit.fraction == 0 && hit.part == 3);
    assert_int_equal(colli_grid_sweep(c->grid, &sunk, VEC(1, 0, 0), 0, &hit), COLLI_INSIDE);
    assert_near(hit.distance, -0.125, 0);
    assert_vec_near(hit.normal, 0, 1, 0, 0);
    crowd_free(c);
}

TEST(cells_follow_the_boxes)
{
    crowd *c = crowd_make(0);
    static const float scales[] = {1000, 0.001f, 1};
    for (int i = 0; i < 3; i++) {
        rng r = {1};
        for (uint32_t change = 0; change < 40 * 1000; change++) {
            colli_vec3 at = random_point(&r, 10 * scales[i]);
            crowd_put(c, change % 1000, cube_at(at.x, at.y, at.z, scales[i] / 2), 1);
        }
        assert_between(1 / c->grid->levels[0].per_cell / scales[i], 1, 4);
    }
    crowd_free(c);
}

/* Each cube of a lattice touches its neighbours along X, and no other. */
TEST(a_large_lattice)
{
    enum { SIDE = 34, COUNT = SIDE * SIDE * SIDE };
    colli_grid *grid;
    assert_int_equal(colli_grid_create(NULL, NULL, &grid), 0);
    for (uint32_t key = 0; key < COUNT; key++) {
        uint32_t row = key / SIDE % SIDE, layer = key / SIDE / SIDE;
        colli_aabb box =
            cube_at((float)(key % SIDE), (float)row * 1.25f, (float)layer * -1.5f, 0.5f);
        assert_int_equal(colli_grid_insert(grid, key, &box, 0), 0);
    }
    for (int call = 0; call < 3; call++)
        assert_int_equal(colli_grid_pairs(grid, NULL, NULL, 0), COUNT - SIDE * SIDE);
    colli_grid_destroy(grid);
}

TEST(short_lists_are_counted_in_full)
{
    crowd *c = crowd_make(0);
    for (uint32_t count = 1; count <= 100; count++) {
        crowd_put(c, count - 1, cube_at(0, 0, 0, 1), 1);
        uint32_t keys[5] = {[4] = 777};
        assert_int_equal(colli_grid_pairs(c->grid, NULL, keys, 2), count * (count - 1) / 2);
        assert_int_equal(colli_grid_pairs(c->grid, NULL, NULL, 0), count * (count - 1) / 2);
        assert_int_equal(colli_grid_contains(c->grid, VEC(0, 0, 0), 0, keys, 4), count);
        assert_int_equal(colli_grid_along(c->grid, c->boxes, VEC(1, 0, 0), 0, keys, 4), count);
        assert_int_equal(keys[4], 777);
    }
    crowd_free(c);
}

TEST(runs_come_from_an_array_of_structs_and_move_all_or_none)
{
    struct {
        char name[4];
        colli_aabb box;
    } things[3];
    crowd *c = crowd_make(0);
    for (uint32_t i = 0; i < 3; i++) {
        crowd_put(c, 4 + i, cube_at(0, 0, 0, 1), 2);
        things[i].box = cube_at(10 * (float)(i + 1), 0, 0, 1);
    }
    const colli_aabb *boxes = &things[0].box;
    things[2].box.max.z = -2;
    assert_int_equal(colli_grid_move_many(c->grid, 4, boxes, 3, sizeof *things),
                     COLLI_ERROR_NEGATIVE);
    assert_int_equal(colli_grid_move_many(c->grid, 3, boxes, 2, sizeof *things),
                     COLLI_ERROR_STALE_ID);
    assert_int_equal(colli_grid_move_many(c->grid, 6, boxes, 2, sizeof *things),
                     COLLI_ERROR_STALE_ID);
    assert_int_equal(colli_grid_move_many(c->grid, 4, boxes, UINT32_MAX, 0), COLLI_ERROR_INDEX);
    assert_int_equal(colli_grid_move_many(c->grid, UINT32_MAX, boxes, 2, 0), COLLI_ERROR_INDEX);
    assert_int_equal(colli_grid_move_many(c->grid, 4, boxes, 2, 20), COLLI_ERROR_OPTION);
    assert_int_equal(colli_grid_move_many(c->grid, 4, boxes, 2, 26), COLLI_ERROR_OPTION);
    assert_int_equal(colli_grid_move_many(c->grid, 4, (const char *)boxes + 1, 1, 0),
                     COLLI_ERROR_ALIGNMENT);
    assert_int_equal(colli_grid_move_many(c->grid, 4, NULL, 1, 0), COLLI_ERROR_NULL);
    assert_int_equal(colli_grid_move_many(c->grid, 400, NULL, 0, 0), COLLI_OK);
    assert_int_equal(assert_pairs_right(c, all_pairs), 3);

    colli_aabb box;
    uint32_t layers;
    assert_int_equal(colli_grid_move_many(c->grid, 4, boxes, 2, sizeof *things), COLLI_OK);
    assert_int_equal(colli_grid_get(c->grid, 5, &box, &layers), COLLI_OK);
    assert_true(box.min.x == 19 && layers == 2);
    assert_int_equal(colli_grid_set_layers(c->grid, 5, 0), COLLI_OK);
    assert_int_equal(colli_grid_get(c->grid, 5, NULL, &layers), COLLI_OK);
    assert_int_equal(layers, 1);
    crowd_free(c);
}

static void assert_box_refused(colli_grid *grid, const colli_aabb *box, colli_status why)
{
    assert_int_equal(colli_grid_insert(grid, 1, box, 0), why);
    assert_int_equal(colli_grid_move(grid, 0, box), why);
    assert_int_equal(colli_grid_move_many(grid, 0, box, 1, 0), why);
    assert_int_equal(colli_grid_overlap(grid, box, 0, NULL, 0), why);
    assert_int_equal(colli_grid_sweep(grid, box, VEC(1, 0, 0), 0, NULL), why);
    assert_int_equal(colli_grid_along(grid, box, VEC(1, 0, 0), 0, NULL, 0), why);
}

static void assert_vector_refused(colli_grid *grid, const void *v, colli_status why)
{
    colli_aabb box = cube_at(0, 0, 0, 1);
    assert_int_equal(colli_grid_contains(grid, v, 0, NULL, 0), why);
    assert_int_equal(colli_grid_ray(grid, v, VEC(1, 0, 0), 0, NULL), why);
    assert_int_equal(colli_grid_ray(grid, VEC(1, 0, 0), v, 0, NULL), why);
    assert_int_equal(colli_grid_along(grid, &box, v, 0, NULL, 0), why);
}

static void assert_key_refused(colli_grid *grid, uint32_t key, colli_status why)
{
    colli_aabb box = cube_at(0, 0, 0, 1);
    assert_int_equal(colli_grid_move(grid, key, &box), why);
    assert_int_equal(colli_grid_remove(grid, key), why);
    assert_int_equal(colli_grid_set_layers(grid, key, 1), why);
    assert_int_equal(colli_grid_get(grid, key, NULL, NULL), why);
}

TEST(bad_input_is_named_and_changes_nothing)
{
    static const float bad[] = {NAN, INFINITY, -INFINITY, 2e9f, -2e9f};
    crowd *c = crowd_make(0);
    colli_aabb good = cube_at(0, 0, 0, 1);
    crowd_put(c, 0, good, 1);
    for (int i = 0; i < 5 * 6; i++) {
        colli_aabb box = good;
        colli_status why = i / 6 < 3 ? COLLI_ERROR_NOT_FINITE : COLLI_ERROR_LIMIT;
        memcpy((char *)&box + sizeof(float) * (size_t)(i % 6), &bad[i / 6], sizeof(float));
        assert_box_refused(c->grid, &box, why);
        assert_vector_refused(c->grid, i % 6 < 3 ? &box.min : &box.max, why);
    }
    assert_box_refused(c->grid, &(colli_aabb){good.max, good.min}, COLLI_ERROR_NEGATIVE);
    assert_box_refused(c->grid, NULL, COLLI_ERROR_NULL);
    assert_box_refused(NULL, &good, COLLI_ERROR_NULL);
    assert_vector_refused(c->grid, NULL, COLLI_ERROR_NULL);
    assert_vector_refused(NULL, &good, COLLI_ERROR_NULL);
    assert_key_refused(NULL, 0, COLLI_ERROR_NULL);
    assert_key_refused(c->grid, 1, COLLI_ERROR_STALE_ID);
    assert_key_refused(c->grid, COLLI_MAX_GRID_KEYS, COLLI_ERROR_INDEX);
    assert_int_equal(colli_grid_insert(c->grid, 0, &good, 0), COLLI_ERROR_IN_USE);
    assert_int_equal(colli_grid_insert(c->grid, COLLI_MAX_GRID_KEYS, &good, 0), COLLI_ERROR_INDEX);
    assert_int_equal(colli_grid_overlap(c->grid, &good, 0, NULL, 1), COLLI_ERROR_NULL);
    assert_int_equal(colli_grid_along(c->grid, &good, &good.min, 0, NULL, 1), COLLI_ERROR_NULL);
    assert_int_equal(colli_grid_pairs(c->grid, NULL, NULL, 1), COLLI_ERROR_NULL);
    assert_int_equal(colli_grid_pairs(NULL, NULL, NULL, 0), COLLI_ERROR_NULL);
    assert_int_equal(colli_grid_pairs(c->grid, &(colli_grid_pair_options){.flags = 2}, NULL, 0),
                     COLLI_ERROR_OPTION);
    assert_int_equal(
        colli_grid_pairs(c->grid, &(colli_grid_pair_options){.reserved = {1}}, NULL, 0),
        COLLI_ERROR_OPTION);
    assert_int_equal(colli_grid_settle(NULL), COLLI_ERROR_NULL);
    assert_int_equal(assert_overlap_right(c, cube_at(0, 0, 0, 1e9f), 0), 1);
    assert_int_equal(colli_grid_remove(c->grid, 0), COLLI_OK);
    assert_key_refused(c->grid, 0, COLLI_ERROR_STALE_ID);
    crowd_free(c);
}

static colli_status create_with(colli_grid_options options)
{
    colli_grid *grid = NULL;
    colli_status status = colli_grid_create(&options, NULL, &grid);
    assert_true((status < 0) == !grid);
    if (grid) assert_int_equal(colli_grid_pairs(grid, NULL, NULL, 0) + colli_grid_settle(grid), 0);
    colli_grid_destroy(grid);
    return status;
}

TEST(bad_options)
{
    assert_int_equal(colli_grid_create(NULL, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(create_with((colli_grid_options){.cell_size = -1}), COLLI_ERROR_NEGATIVE);
    assert_int_equal(create_with((colli_grid_options){.cell_size = NAN}), COLLI_ERROR_NOT_FINITE);
    assert_int_equal(create_with((colli_grid_options){.cell_size = 1e20f}), COLLI_ERROR_LIMIT);
    assert_int_equal(create_with((colli_grid_options){.cell_size = 1e-44f}), COLLI_OK);
    assert_int_equal(create_with((colli_grid_options){.capacity = 100}), COLLI_OK);
    assert_int_equal(create_with((colli_grid_options){.capacity = UINT32_MAX}), COLLI_ERROR_LIMIT);
    assert_int_equal(create_with((colli_grid_options){.reserved = {[5] = 1}}), COLLI_ERROR_OPTION);
}

/* Makes a call, and again if it met the failing allocation. */
#define AT_MOST_ONE_FAILURE(call, expected)                                                        \
    do {                                                                                           \
        bool failed_before = heap.failed;                                                          \
        colli_status status = (call);                                                              \
        if (heap.failed != failed_before) {                                                        \
            assert_int_equal(status, COLLI_ERROR_MEMORY);                                          \
            status = (call);                                                                       \
        }                                                                                          \
        assert_int_equal(status, expected);                                                        \
    } while (0)

TEST(each_allocation_may_fail)
{
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    for (size_t n = 1; n == 1 || heap.failed; n++) {
        colli_grid *grid;
        faulty_allocator_fail_nth(&heap, n);
        AT_MOST_ONE_FAILURE(
            colli_grid_create(&(colli_grid_options){.capacity = 3}, &heap.allocator, &grid), 0);
        for (uint32_t key = 0; key < 100; key++) {
            colli_aabb box = cube_at((float)key, 0, 0, 0.5f);
            AT_MOST_ONE_FAILURE(colli_grid_insert(grid, key, &box, 0), 0);
            AT_MOST_ONE_FAILURE(colli_grid_pairs(grid, NULL, NULL, 0), key);
        }
        size_t calls = heap.calls;
        for (uint32_t i = 0; i < 2000; i++) {
            colli_aabb box = cube_at(0, (float)i * 100, 0, (float)i);
            assert_int_equal(colli_grid_move(grid, i % 100, &box), 0);
        }
        assert_int_equal(heap.calls, calls);
        colli_grid_destroy(grid);
        assert_no_leaks(&heap);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(negative_cells),
        cmocka_unit_test(giant_box),
        cmocka_unit_test(ray_in_face_plane),
        cmocka_unit_test(touching_blocks_only_motion_into_a_box),
        cmocka_unit_test(cells_follow_the_boxes),
        cmocka_unit_test(a_large_lattice),
        cmocka_unit_test(short_lists_are_counted_in_full),
        cmocka_unit_test(runs_come_from_an_array_of_structs_and_move_all_or_none),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
        cmocka_unit_test(bad_options),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
