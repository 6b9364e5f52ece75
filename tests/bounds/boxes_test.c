#include "support/box_judge.h"

#include <math.h>

static const colli_aabb cube = {{-1, -1, -1}, {1, 1, 1}};

TEST(points_are_bounded_through_a_stride)
{
    const float points[] = {1, 2, 3, 99, -4, 5, 0, 99, 2, -1, 1, 99};
    colli_aabb box;
    assert_int_equal(colli_aabb_from_points(points, 3, 16, &box), COLLI_OK);
    assert_vec_near(box.min, -4, -1, 0, 0);
    assert_vec_near(box.max, 2, 5, 3, 0);
    assert_int_equal(colli_aabb_from_points(points, 0, 0, &box), COLLI_ERROR_DEGENERATE);
    assert_int_equal(colli_aabb_from_points(points, 3, 8, &box), COLLI_ERROR_OPTION);
    assert_int_equal(colli_aabb_from_points(NULL, 3, 0, &box), COLLI_ERROR_NULL);
    assert_int_equal(colli_aabb_from_points(VEC(0, NAN, 0), 1, 0, &box), COLLI_ERROR_NOT_FINITE);
    assert_vec_near(box.max, 2, 5, 3, 0);
}

TEST(a_turned_box_has_the_bounds_of_its_corners)
{
    rng r = {1};
    for (int i = 0; i < 200; i++) {
        colli_obb box = random_box(&r, 5, 0.1f, 2);
        colli_vec3 corners[8];
        colli_aabb bounds, expected;
        assert_int_equal(colli_obb_corners(&box, corners), COLLI_OK);
        assert_int_equal(colli_aabb_from_points(corners, 8, 0, &expected), COLLI_OK);
        assert_int_equal(colli_obb_bounds(&box, &bounds), COLLI_OK);
        assert_vec_near(bounds.min, expected.min.x, expected.min.y, expected.min.z, 1e-5);
        assert_vec_near(bounds.max, expected.max.x, expected.max.y, expected.max.z, 1e-5);
    }
}

TEST(placing_scales_then_turns_then_moves)
{
    colli_transform place = {{10, 0, 0}, {0, 0, 1, 1}, {-2, 1, 1}};
    colli_obb box;
    colli_aabb bounds;
    assert_int_equal(colli_obb_from_aabb(&(colli_aabb){{1, 0, 0}, {2, 1, 1}}, &place, &box), 0);
    assert_int_equal(colli_obb_bounds(&box, &bounds), COLLI_OK);
    assert_vec_near(bounds.min, 9, -4, 0, 1e-6);
    assert_vec_near(bounds.max, 10, -2, 1, 1e-6);
}

TEST(the_surface_belongs_to_the_box)
{
    colli_vec3 closest;
    assert_int_equal(colli_aabb_contains(&cube, VEC(1, -1, 0)), COLLI_HIT);
    assert_int_equal(colli_aabb_contains(&cube, VEC(1.0001, 0, 0)), COLLI_MISS);
    assert_int_equal(colli_aabb_closest(&cube, VEC(3, 0.5, -7), &closest), COLLI_HIT);
    assert_vec_near(closest, 1, 0.5, -1, 0);
    assert_int_equal(colli_aabb_closest(&cube, VEC(0.5, 0, 0), &closest), COLLI_INSIDE);
    assert_vec_near(closest, 0.5, 0, 0, 0);
}

TEST(no_corner_lies_beyond_the_closest_point)
{
    rng r = {2};
    for (int i = 0; i < 2000; i++) {
        colli_obb box = random_box(&r, 1, 0.2f, 2);
        colli_vec3 point = random_point(&r, 2), closest, corners[8];
        judged_box wide = judge_box(&box, 1e-5, NULL), narrow = judge_box(&box, -1e-5, NULL);
        colli_status held = colli_obb_contains(&box, &point);
        assert_true(held ? judged_box_holds(&wide, point) : !judged_box_holds(&narrow, point));
        assert_int_equal(colli_obb_closest(&box, &point, &closest),
                         held ? COLLI_INSIDE : COLLI_HIT);
        assert_true(judged_box_holds(&wide, closest));
        colli_obb_corners(&box, corners);
        for (int k = 0; k < 8; k++)
            assert_true(colli_vec3_dot(colli_vec3_sub(corners[k], closest),
                                       colli_vec3_sub(point, closest)) < 1e-4f);
    }
}

TEST(ray_in_face_plane)
{
    const colli_aabb beside = {{1, -1, -1}, {3, 1, 1}};
    const colli_vec3 moves[] = {{0, -10, 0}, {-0.0f, -10, -0.0f}};
    for (int i = 0; i < 4; i++) {
        colli_hit hit;
        assert_int_equal(colli_aabb_ray(i < 2 ? &cube : &beside, VEC(1, 5, 0), &moves[i % 2], &hit),
                         COLLI_HIT);
        assert_near(hit.fraction, 0.4, 1e-7);
        assert_vec_near(hit.normal, 0, 1, 0, 0);
    }
}

TEST(touching_blocks_only_a_ray_that_goes_in)
{
    colli_hit hit;
    assert_int_equal(colli_aabb_ray(&cube, VEC(0, 1, 0), VEC(0, 1, 0), NULL), COLLI_MISS);
    assert_int_equal(colli_aabb_ray(&cube, VEC(0, 1, 0), VEC(1, 0, 0), NULL), COLLI_MISS);
    assert_int_equal(colli_aabb_ray(&cube, VEC(0, 1, 0), VEC(0, 0, 0), NULL), COLLI_MISS);
    assert_int_equal(colli_aabb_ray(&cube, VEC(1, 1, 0), VEC(-1, 1, 0), NULL), COLLI_MISS);
    assert_int_equal(colli_aabb_ray(&cube, VEC(0, 2, 0), VEC(1e-40, 0, 0), NULL), COLLI_MISS);
    assert_int_equal(colli_aabb_ray(&cube, VEC(0, 1, 0), VEC(0, -1, 0), &hit), COLLI_HIT);
    assert_near(hit.fraction, 0, 0);
    assert_int_equal(colli_aabb_ray(&cube, VEC(0, 0, -0.75), VEC(5, 0, 0), &hit), COLLI_INSIDE);
    assert_vec_near(hit.normal, 0, 0, -1, 0);
    assert_near(hit.distance, -0.25, 0);
    assert_int_equal(hit.flags, COLLI_HIT_INSIDE);
}

TEST(rays_stop_at_the_surface_of_turned_boxes)
{
    rng r = {3};
    int hits = 0;
    for (int i = 0; i < 4000; i++) {
        colli_obb box = random_box(&r, 1, 0.2f, 2);
        colli_vec3 from = random_point(&r, 3), move = random_point(&r, 6);
        judged_box wide = judge_box(&box, 1e-5, NULL), narrow = judge_box(&box, -1e-5, NULL);
        colli_hit hit = {.fraction = 1};
        colli_status status = colli_obb_ray(&box, &from, &move, &hit);
        assert_int_equal(colli_obb_ray(&box, &from, &move, NULL), status);
        assert_int_equal(status == COLLI_INSIDE, judged_box_holds(&narrow, from));
        if (status == COLLI_INSIDE) continue;
        assert_false(judged_segment_meets(&narrow, from, colli_vec3_scale(move, hit.fraction)));
        if (status == COLLI_MISS) continue;
        hits++;
        assert_true(judged_box_holds(&wide, colli_vec3_along(from, move, hit.fraction)));
        assert_false(judged_box_holds(&wide, colli_vec3_along(hit.point, hit.normal, 1e-4f)));
    }
    assert_true(hits > 200);
}

TEST(aligned_boxes_leave_by_the_shortest_way)
{
    colli_hit hit;
    assert_int_equal(colli_aabb_overlap(&(colli_aabb){{0, -3, 0}, {2, -0.75f, 2}}, &cube, &hit),
                     COLLI_HIT);
    assert_vec_near(hit.normal, 0, -1, 0, 0);
    assert_near(hit.distance, -0.25, 0);
    assert_int_equal(colli_aabb_overlap(&(colli_aabb){{1, 1, 1}, {2, 2, 2}}, &cube, &hit),
                     COLLI_HIT);
    assert_int_equal(hit.flags, 0);
    assert_int_equal(colli_aabb_overlap(&(colli_aabb){{0, 0, 1.01f}, {2, 2, 2}}, &cube, NULL),
                     COLLI_MISS);
}

static bool touch_after(colli_obb a, colli_vec3 shift, float distance, const colli_obb *b,
                        double grow)
{
    a.centre = colli_vec3_along(a.centre, shift, distance);
    judged_box moved = judge_box(&a, grow, NULL), other = judge_box(b, 0, NULL);
    return judged_boxes_touch(&moved, &other);
}

TEST(overlap_is_exact_and_its_way_out_is_the_shortest)
{
    rng r = {4};
    int hits = 0;
    for (int i = 0; i < 6000; i++) {
        colli_obb a = random_box(&r, 1, 0.02f, 1.2f), b = random_box(&r, 1, 0.02f, 1.2f);
        for (int k = 0; k < 3 && i % 4 == 0; k++)
            b.axes[k] = a.axes[(k + i) % 3]; /* parallel edges */
        colli_hit hit;
        colli_status status = colli_obb_overlap(&a, &b, &hit);
        assert_int_equal(colli_obb_overlap(&b, &a, NULL), status);
        assert_int_equal(touch_after(a, a.centre, 0, &b, status ? 1e-5 : -1e-5), status);
        if (!status) continue;
        hits++;
        assert_false(touch_after(a, hit.normal, 1e-4f - hit.distance, &b, 0));
        assert_true(touch_after(a, hit.normal, -hit.distance, &b, 1e-3));
        assert_true(touch_after(a, random_direction(&r), -hit.distance, &b, 1e-3));
        assert_true(colli_vec3_dot(hit.normal, hit.surface_normal) > 0.57f);
    }
    assert_between(hits, 1000, 5000);
}

static void assert_obb_refused(const colli_obb *bad, colli_status expected)
{
    colli_obb good = plain_box(0, 0, 0, 1, 1, 1);
    colli_vec3 p[8] = {{0, 0, 0}};
    assert_int_equal(colli_obb_bounds(bad, &(colli_aabb){0}), expected);
    assert_int_equal(colli_obb_corners(bad, p), expected);
    assert_int_equal(colli_obb_contains(bad, p), expected);
    assert_int_equal(colli_obb_closest(bad, p, p), expected);
    assert_int_equal(colli_obb_ray(bad, p, p, NULL), expected);
    assert_int_equal(colli_obb_overlap(bad, &good, NULL), expected);
    assert_int_equal(colli_obb_overlap(&good, bad, NULL), expected);
}

static void assert_aabb_refused(const colli_aabb *bad, colli_status expected)
{
    colli_vec3 p = {0, 0, 0};
    assert_int_equal(colli_aabb_contains(bad, &p), expected);
    assert_int_equal(colli_aabb_closest(bad, &p, &p), expected);
    assert_int_equal(colli_aabb_ray(bad, &p, &p, NULL), expected);
    assert_int_equal(colli_aabb_overlap(bad, &cube, NULL), expected);
    assert_int_equal(colli_aabb_overlap(&cube, bad, NULL), expected);
    assert_int_equal(colli_obb_from_aabb(bad, NULL, &(colli_obb){0}), expected);
}

TEST(bad_numbers_are_named)
{
    const float values[] = {NAN, INFINITY, 2e9f, -3};
    const colli_status statuses[] = {COLLI_ERROR_NOT_FINITE, COLLI_ERROR_NOT_FINITE,
                                     COLLI_ERROR_LIMIT, COLLI_ERROR_NEGATIVE};
    colli_obb box = plain_box(0, 0, 0, 1, 1, -0.0f);
    colli_vec3 p = {0, 0, 0};
    for (int i = 0; i < 4; i++) {
        colli_obb bad = plain_box(0, 0, 0, 1, values[i], 1);
        assert_obb_refused(&bad, statuses[i]);
        assert_aabb_refused(&(colli_aabb){{0, 0, 0}, {1, 1, values[i]}}, statuses[i]);
        if (i == 3) continue;
        bad = plain_box(values[i], 0, 0, 1, 1, 1);
        assert_obb_refused(&bad, statuses[i]);
        assert_int_equal(colli_obb_contains(&box, &bad.centre), statuses[i]);
        assert_int_equal(colli_obb_ray(&box, &p, &bad.centre, NULL), statuses[i]);
        assert_int_equal(colli_aabb_ray(&cube, &bad.centre, &p, NULL), statuses[i]);
    }
    assert_int_equal(colli_obb_contains(&box, &p), COLLI_HIT);
    assert_int_equal(colli_obb_from_aabb(&(colli_aabb){{0, 0, 0}, {1e8f, 1, 1}},
                                         &(colli_transform){.scale = {100, 1, 1}}, &box),
                     COLLI_ERROR_LIMIT);
    box.axes[2].y = -2;
    assert_obb_refused(&box, COLLI_ERROR_DEGENERATE);
}

TEST(null_is_refused)
{
    colli_obb box = plain_box(0, 0, 0, 1, 1, 1);
    assert_obb_refused(NULL, COLLI_ERROR_NULL);
    assert_aabb_refused(NULL, COLLI_ERROR_NULL);
    assert_int_equal(colli_aabb_contains(&cube, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_aabb_closest(&cube, &box.centre, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_obb_closest(&box, &box.centre, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_obb_from_aabb(&cube, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_obb_bounds(&box, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_obb_corners(&box, NULL), COLLI_ERROR_NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_are_bounded_through_a_stride),
        cmocka_unit_test(a_turned_box_has_the_bounds_of_its_corners),
        cmocka_unit_test(placing_scales_then_turns_then_moves),
        cmocka_unit_test(the_surface_belongs_to_the_box),
        cmocka_unit_test(no_corner_lies_beyond_the_closest_point),
        cmocka_unit_test(ray_in_face_plane),
        cmocka_unit_test(touching_blocks_only_a_ray_that_goes_in),
        cmocka_unit_test(rays_stop_at_the_surface_of_turned_boxes),
        cmocka_unit_test(aligned_boxes_leave_by_the_shortest_way),
        cmocka_unit_test(overlap_is_exact_and_its_way_out_is_the_shortest),
        cmocka_unit_test(bad_numbers_are_named),
        cmocka_unit_test(null_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
