#include "support/box_judge.h"

#include <colli/corners.h>
#include <math.h>

static colli_obb scaled(colli_obb box, float factor)
{
    box.centre = colli_vec3_scale(box.centre, factor);
    box.half = colli_vec3_scale(box.half, factor);
    return box;
}

TEST(it_agrees_with_doubles_at_every_scale)
{
    rng r = {1};
    int hits = 0;
    for (int i = 0; i < 20000; i++) {
        colli_obb a = random_box(&r, 1.5f, 0.01f, 2), b = random_box(&r, 1.5f, 0.01f, 1);
        float factor = ldexpf(1, (int)random_below(&r, 90) - 64);
        colli_obb big_a = scaled(a, factor), big_b = scaled(b, factor);
        colli_status status = colli_corners_obb(&big_a, &big_b);
        int agreed = 0;
        for (int side = -1; side <= 1; side += 2) {
            judged_box wide_a = judge_box(&a, side * 2e-5, NULL),
                       wide_b = judge_box(&b, side * 2e-5, NULL);
            agreed += judged_corner_held(&wide_a, &wide_b) == status;
        }
        assert_true(agreed > 0);
        hits += status;
    }
    assert_between(hits, 2000, 18000);
}

TEST(a_plus_sign_is_missed)
{
    colli_obb a = plain_box(0, 0, 0, 3, 0.5f, 0.5f), b = plain_box(0, 0, 0, 0.4f, 3, 0.4f);
    assert_int_equal(colli_corners_obb(&a, &b), COLLI_MISS);
    assert_int_equal(colli_obb_overlap(&a, &b, NULL), COLLI_HIT);
}

TEST(coincident_boxes_are_found_but_not_once_one_turns)
{
    rng r = {2};
    for (int i = 0; i < 1000; i++) {
        colli_obb box = random_box(&r, 1000, 0.1f, 2);
        assert_int_equal(colli_corners_obb(&box, &box), COLLI_HIT);
    }
    colli_obb cube = plain_box(0, 0, 0, 1, 1, 1), turned;
    colli_transform turn = {.rotation = {0.01f, 0.02f, 0.04f, 1}};
    colli_obb_from_aabb(&(colli_aabb){{-1, -1, -1}, {1, 1, 1}}, &turn, &turned);
    assert_int_equal(colli_corners_obb(&cube, &turned), COLLI_MISS);
}

/* The rates that the manual gives. Each half size varies by a fifth either way. */
TEST(miss_rates_are_as_documented)
{
    const struct {
        const char *name;
        colli_vec3 halves[2];
        float reach; /* of the centres; zero puts them at one point */
        double percent;
    } kinds[] = {{"crates", {{1, 1, 1}, {1, 1, 1}}, 2, 12},
                 {"a crate and one a fifth its size", {{1, 1, 1}, {0.2f, 0.2f, 0.2f}}, 1.2f, 3},
                 {"boards", {{1, 1, 0.1f}, {1, 1, 0.1f}}, 1.5f, 58},
                 {"posts", {{0.1f, 1, 0.1f}, {0.1f, 1, 0.1f}}, 1, 58},
                 {"crates with one centre", {{1, 1, 1}, {1, 1, 1}}, 0, 92}};
    rng r = {5};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        int touching = 0, missed = 0;
        while (touching < 10000) {
            colli_obb pair[2];
            for (int k = 0; k < 2; k++) {
                pair[k] = random_box(&r, k ? 2 * kinds[i].reach : 0, 0.8f, 1.2f);
                colli_vec3 a = pair[k].half, b = kinds[i].halves[k];
                pair[k].half = colli_vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
            }
            if (!colli_obb_overlap(&pair[0], &pair[1], NULL)) continue;
            touching++;
            missed += !colli_corners_obb(&pair[0], &pair[1]);
        }
        print_message("%s: %.1f%% missed\n", kinds[i].name, 100.0 * missed / touching);
        assert_near(100.0 * missed / touching, kinds[i].percent, 1);
    }
}

TEST(flush_faces_and_points_count)
{
    colli_obb a = plain_box(0, 0, 0, 1, 1, 1), b = plain_box(2, 0.5f, 0, 1, 1, 1);
    colli_obb point = plain_box(1, 0, 0, 0, 0, 0), far = plain_box(-1e9f, 0, 1e9f, 1, 1, 1);
    assert_int_equal(colli_corners_obb(&a, &b), COLLI_HIT);
    assert_int_equal(colli_corners_obb(&point, &a), COLLI_HIT);
    assert_int_equal(colli_corners_obb(&point, &point), COLLI_HIT);
    assert_int_equal(colli_corners_obb(&a, &far), COLLI_MISS);
    b.centre.x = 2.0001f;
    assert_int_equal(colli_corners_obb(&a, &b), COLLI_MISS);
}

TEST(bad_boxes_are_refused)
{
    colli_obb good = plain_box(0, 0, 0, 1, 1, 1), negative = plain_box(0, 0, 0, -1, 1, 1);
    colli_obb lost = plain_box(NAN, 0, 0, 1, 1, 1), huge = plain_box(0, 0, 0, 1, 1e30f, 1);
    assert_int_equal(colli_corners_obb(NULL, &good), COLLI_ERROR_NULL);
    assert_int_equal(colli_corners_obb(&good, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_corners_obb(&good, &negative), COLLI_ERROR_NEGATIVE);
    assert_int_equal(colli_corners_obb(&lost, &good), COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_corners_obb(&good, &huge), COLLI_ERROR_LIMIT);
    assert_int_equal(colli_corners_boxset(NULL, NULL, NULL, NULL, NULL, 0), COLLI_ERROR_NULL);
}

enum { BOXES = 24 };

/* The judge's answer, unless that hangs on the last digits. */
static void assert_pair_judged(const colli_obb *const boxes[2], const colli_transform places[2],
                               bool (*judge)(const judged_box *, const judged_box *), bool found)
{
    int agreed = 0;
    for (int side = -1; side <= 1; side += 2) {
        judged_box a = judge_box(boxes[0], side * 1e-4, &places[0]),
                   b = judge_box(boxes[1], side * 1e-4, &places[1]);
        agreed += judge(&a, &b) == found;
    }
    assert_true(agreed > 0);
}

static colli_transform random_placement(rng *r)
{
    colli_transform place = {.position = random_point(r, 1.5f)};
    place.rotation = random_rotation(r);
    float size = random_between(r, 0.5f, 2);
    const colli_vec3 scales[] = {
        {0, 0, 0}, {size, size, size}, {size, -size, size}, {size, 0.7f, -1.5f}};
    place.scale = scales[random_below(r, 4)];
    return place;
}

TEST(both_tests_list_the_right_pairs_of_placed_sets)
{
    rng r = {3};
    int totals[2] = {0, 0};
    for (int round = 0; round < 120; round++) {
        colli_obb boxes[2][BOXES];
        colli_geometry *sets[2];
        colli_transform places[2];
        for (int s = 0; s < 2; s++) {
            for (int i = 0; i < BOXES; i++) boxes[s][i] = random_box(&r, 2, 0.05f, 0.7f);
            assert_int_equal(colli_boxset_create(boxes[s], BOXES, NULL, NULL, &sets[s]), COLLI_OK);
            places[s] = random_placement(&r);
        }
        int exact = round % 2;
        colli_box_pair pairs[BOXES * BOXES];
        bool listed[BOXES][BOXES] = {{false}};
        colli_status count = (exact ? colli_boxset_overlap : colli_corners_boxset)(
            sets[0], &places[0], sets[1], &places[1], pairs, BOXES * BOXES);
        totals[exact] += count;
        for (int i = 0; i < count; i++) {
            assert_false(listed[pairs[i].box][pairs[i].other_box]);
            listed[pairs[i].box][pairs[i].other_box] = true;
        }
        for (int a = 0; a < BOXES; a++)
            for (int b = 0; b < BOXES; b++)
                assert_pair_judged((const colli_obb *[]){&boxes[0][a], &boxes[1][b]}, places,
                                   exact ? judged_boxes_touch : judged_corner_held, listed[a][b]);
        colli_geometry_destroy(sets[0]);
        colli_geometry_destroy(sets[1]);
    }
    assert_true(totals[0] > 300 && totals[1] > 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_doubles_at_every_scale),
        cmocka_unit_test(a_plus_sign_is_missed),
        cmocka_unit_test(coincident_boxes_are_found_but_not_once_one_turns),
        cmocka_unit_test(miss_rates_are_as_documented),
        cmocka_unit_test(flush_faces_and_points_count),
        cmocka_unit_test(bad_boxes_are_refused),
        cmocka_unit_test(both_tests_list_the_right_pairs_of_placed_sets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
