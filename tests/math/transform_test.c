#include "support/check.h"

#include <math.h>

static const struct {
    float value;
    colli_status status;
} bad_numbers[] = {
    {NAN, COLLI_ERROR_NOT_FINITE}, {-INFINITY, COLLI_ERROR_NOT_FINITE}, {2e9f, COLLI_ERROR_LIMIT}};

static colli_vec3 to_world(const colli_transform *transform, colli_vec3 point)
{
    assert_int_equal(colli_transform_to_world(transform, &point, &point), COLLI_OK);
    return point;
}

static colli_vec3 turn(colli_quat rotation, colli_vec3 point)
{
    return to_world(&(colli_transform){.rotation = rotation}, point);
}

static colli_transform random_transform(rng *r)
{
    colli_transform t = {.position = random_point(r, 50)};
    t.rotation = random_rotation(r);
    t.scale.x = random_between(r, 0.2f, 3);
    t.scale.y = random_between(r, 0.2f, 3);
    t.scale.z = random_between(r, 0.2f, 3);
    if (random_below(r, 2)) t.scale.y = -t.scale.y;
    return t;
}

TEST(zeros_and_null_change_nothing)
{
    assert_vec_near(to_world(NULL, *VEC(1, 2, 3)), 1, 2, 3, 0);
    assert_vec_near(to_world(&(colli_transform){0}, *VEC(1, 2, 3)), 1, 2, 3, 0);
}

TEST(it_scales_then_turns_then_moves_and_a_quarter_turn_is_exact)
{
    colli_transform t = {.position = {10, 20, 30}, .scale = {2, 3, 4}};
    assert_int_equal(colli_quat_from_axis_angle(VEC(0, 0, 5), 1.57079633f, &t.rotation), COLLI_OK);
    assert_vec_near(to_world(&t, *VEC(1, 1, 1)), 7, 22, 34, 0);
}

TEST(turns_agree_with_the_formula_of_rodrigues)
{
    rng r = {1};
    for (int i = 0; i < 2000; i++) {
        colli_vec3 axis = random_direction(&r), p = random_point(&r, 1);
        float angle = random_between(&r, -100, 100);
        colli_quat q;
        assert_int_equal(colli_quat_from_axis_angle(&axis, angle, &q), COLLI_OK);
        colli_vec3 want = colli_vec3_scale(p, cosf(angle));
        want = colli_vec3_along(want, colli_vec3_cross(axis, p), sinf(angle));
        want = colli_vec3_along(want, axis, colli_vec3_dot(axis, p) * (1 - cosf(angle)));
        assert_vec_near(turn(q, p), want.x, want.y, want.z, 3e-6);
    }
}

TEST(combined_rotations_do_the_first_first)
{
    rng r = {2};
    for (int i = 0; i < 1000; i++) {
        colli_quat first = random_rotation(&r), second = random_rotation(&r), both;
        colli_vec3 p = random_point(&r, 1), want = turn(second, turn(first, p));
        assert_int_equal(colli_quat_combine(&first, &second, &both), COLLI_OK);
        assert_vec_near(turn(both, p), want.x, want.y, want.z, 3e-6);
    }
}

TEST(to_local_undoes_to_world)
{
    rng r = {3};
    for (int i = 0; i < 1000; i++) {
        colli_transform t = random_transform(&r);
        colli_vec3 p = random_point(&r, 5), back = to_world(&t, p);
        assert_int_equal(colli_transform_to_local(&t, &back, &back), COLLI_OK);
        assert_vec_near(back, p.x, p.y, p.z, 1e-4);
    }
}

TEST(a_matrix_splits_into_the_same_transform)
{
    rng r = {4};
    for (int i = 0; i < 1000; i++) {
        colli_transform t = random_transform(&r), linear = t, split;
        linear.position = *VEC(0, 0, 0);
        const struct {
            colli_vec3 xyz;
            float w;
        } columns[4] = {{to_world(&linear, *VEC(1, 0, 0)), 0},
                        {to_world(&linear, *VEC(0, 1, 0)), 0},
                        {to_world(&linear, *VEC(0, 0, 1)), 0},
                        {t.position, 1}};
        assert_int_equal(colli_transform_from_matrix(columns, &split), COLLI_OK);
        colli_vec3 p = random_point(&r, 5), want = to_world(&t, p);
        assert_vec_near(to_world(&split, p), want.x, want.y, want.z, 1e-4);
    }
}

static colli_status split_identity_with(int element, float value)
{
    float m[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    m[element] = value;
    colli_transform t = {.position = {7, 7, 7}};
    colli_status status = colli_transform_from_matrix(m, &t);
    if (status < 0) assert_vec_near(t.position, 7, 7, 7, 0);
    return status;
}

TEST(a_matrix_that_shears_flattens_or_projects_is_refused)
{
    assert_int_equal(split_identity_with(1, 1e-5f), COLLI_OK);
    assert_int_equal(split_identity_with(1, 0.1f), COLLI_ERROR_DEGENERATE);
    assert_int_equal(split_identity_with(5, 0), COLLI_ERROR_DEGENERATE);
    assert_int_equal(split_identity_with(11, -1), COLLI_ERROR_DEGENERATE);
    assert_int_equal(split_identity_with(15, 2), COLLI_ERROR_DEGENERATE);
}

TEST(a_plane_faces_the_counter_clockwise_side)
{
    colli_plane plane;
    assert_int_equal(colli_plane_from_points(VEC(0, 2, 0), VEC(0, 2, 1), VEC(1, 2, 0), &plane),
                     COLLI_OK);
    assert_vec_near(plane.normal, 0, 1, 0, 0);
    assert_near(colli_plane_distance(plane, *VEC(5, -1, 5)), -3, 0);
}

TEST(bad_numbers_are_named)
{
    const colli_vec3 good = {1, 0, 0};
    for (size_t i = 0; i < sizeof bad_numbers / sizeof *bad_numbers; i++) {
        float bad = bad_numbers[i].value;
        colli_status status = bad_numbers[i].status;
        colli_vec3 v = {0, bad, 0}, out;
        colli_quat q = {0, 0, 0, 1};
        colli_plane plane;
        const colli_transform spoilt[] = {{.position = v}, {.rotation.w = bad}, {.scale = v}};
        for (int j = 0; j < 3; j++)
            assert_int_equal(colli_transform_to_world(&spoilt[j], &good, &out), status);
        assert_int_equal(colli_transform_to_local(NULL, &v, &out), status);
        assert_int_equal(colli_quat_from_axis_angle(&v, 1, &q), status);
        assert_int_equal(colli_quat_from_axis_angle(&good, bad, &q), status);
        assert_int_equal(colli_quat_combine(&q, &(colli_quat){.x = bad}, &q), status);
        assert_int_equal(colli_plane_from_points(&good, &good, &v, &plane), status);
        assert_int_equal(split_identity_with(13, bad), status);
    }
}

TEST(null_and_degenerate_arguments)
{
    colli_vec3 v = {1, 0, 0};
    colli_quat q = {0, 0, 0, 1};
    colli_plane plane;
    colli_transform t = {.scale = {1, 0, 1}};
    const float matrix[16] = {0};
    assert_int_equal(colli_transform_to_world(NULL, NULL, &v), COLLI_ERROR_NULL);
    assert_int_equal(colli_transform_to_local(NULL, &v, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_transform_to_local(&t, &v, &v), COLLI_ERROR_DEGENERATE);
    assert_int_equal(colli_transform_from_matrix(NULL, &t), COLLI_ERROR_NULL);
    assert_int_equal(colli_transform_from_matrix(matrix, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_quat_from_axis_angle(NULL, 1, &q), COLLI_ERROR_NULL);
    assert_int_equal(colli_quat_from_axis_angle(&v, 1, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_quat_from_axis_angle(&v, -2e4f, &q), COLLI_ERROR_LIMIT);
    assert_int_equal(colli_quat_from_axis_angle(VEC(0, 0, 0), 1, &q), COLLI_ERROR_DEGENERATE);
    assert_int_equal(colli_quat_combine(NULL, &q, &q), COLLI_ERROR_NULL);
    assert_int_equal(colli_quat_combine(&q, &q, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_quat_combine(&(colli_quat){.x = 1e-30f}, &q, &q),
                     COLLI_ERROR_DEGENERATE);
    assert_int_equal(colli_plane_from_points(&v, &v, NULL, &plane), COLLI_ERROR_NULL);
    assert_int_equal(colli_plane_from_points(&v, &v, &v, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_plane_from_points(&v, VEC(2, 0, 0), VEC(3, 0, 0), &plane),
                     COLLI_ERROR_DEGENERATE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zeros_and_null_change_nothing),
        cmocka_unit_test(it_scales_then_turns_then_moves_and_a_quarter_turn_is_exact),
        cmocka_unit_test(turns_agree_with_the_formula_of_rodrigues),
        cmocka_unit_test(combined_rotations_do_the_first_first),
        cmocka_unit_test(to_local_undoes_to_world),
        cmocka_unit_test(a_matrix_splits_into_the_same_transform),
        cmocka_unit_test(a_matrix_that_shears_flattens_or_projects_is_refused),
        cmocka_unit_test(a_plane_faces_the_counter_clockwise_side),
        cmocka_unit_test(bad_numbers_are_named),
        cmocka_unit_test(null_and_degenerate_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
