/* Scenes of touching, overlapping and very unequal shapes. */
#include "support/reference.h"

#include <math.h>

static const colli_vec3 origin = {0, 0, 0};

static colli_vec3 turned(colli_quat rotation, colli_vec3 v)
{
    colli_transform_to_world(&(colli_transform){.rotation = rotation}, &v, &v);
    return v;
}

/* A floor as a box, a hull or a triangle, and the position that puts its top at y = 0. */
static colli_vec3 make_floor(uint32_t variant, float half, test_shape *floor)
{
    hull_box((colli_vec3){half, 0.5f, half}, floor);
    if (variant == 0) floor->shape = colli_shape_box(half, 0.5f, half);
    if (variant == 2) {
        floor->points[0] = (colli_vec3){-2 * half, 0.5f, -half};
        floor->points[1] = (colli_vec3){2 * half, 0.5f, -half};
        floor->points[2] = (colli_vec3){0, 0.5f, 2 * half};
        floor->shape = colli_shape_triangle(floor->points);
    }
    return (colli_vec3){0, -0.5f, 0};
}

/* Each kind that has a volume, 0.5 from its centre to its lowest point. */
static void make_body(uint32_t variant, test_shape *body)
{
    hull_box((colli_vec3){0.3f, 0.5f, 0.3f}, body);
    if (variant < 5) body->shape = colli_shape_make(1 + variant, variant ? 0.3f : 0.5f, 0.5f, 0.4f);
}

TEST(resting_start)
{
    static const float gaps[] = {0, 1e-6f, 0.001f};
    static const colli_vec3 free_moves[] = {{1, 0, 0}, {0, 1, 0}, {1, 0.001f, 0}};
    for (uint32_t i = 0; i < 6 * 3 * 3; i++) {
        test_shape body, floor;
        make_body(i % 6, &body);
        colli_vec3 place = make_floor(i / 6 % 3, 10, &floor), from = {0.7f, 0.5f + gaps[i / 18], 1};
        for (int m = 0; m < 3; m++)
            assert_int_equal(colli_shape_sweep(&body.shape, &from, &free_moves[m], &floor.shape,
                                               &place, NULL, NULL),
                             COLLI_MISS);
        colli_hit hit;
        assert_int_equal(
            colli_shape_sweep(&body.shape, &from, VEC(0, -1, 0), &floor.shape, &place, NULL, &hit),
            COLLI_HIT);
        assert_near(hit.fraction, gaps[i / 18], 1e-6);
        assert_vec_near(hit.normal, 0, 1, 0, 1e-5);
    }
}

TEST(overlap_sideways)
{
    static const colli_vec3 corners[] = {{0, 0, 0}, {0, 0, 4}, {4, 0, 0}}, at = {1, 0.5f, 1};
    static const colli_vec3 moves[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 0}};
    colli_shape capsule = colli_shape_capsule(0.3f, 1.8f), triangle = colli_shape_triangle(corners);
    for (int i = 0; i < 4; i++) {
        colli_hit hit;
        if (i < 3)
            assert_int_equal(
                colli_shape_sweep(&capsule, &at, &moves[i], &triangle, &origin, NULL, &hit),
                COLLI_INSIDE);
        else assert_int_equal(colli_shape_overlap(&capsule, &at, &triangle, &origin, &hit), 1);
        assert_int_equal(hit.flags, COLLI_HIT_INSIDE);
        assert_near(hit.fraction, 0, 0);
        assert_near(hit.distance, -0.4, 1e-6);
        assert_vec_near(hit.normal, 0, 1, 0, 1e-6);
        assert_vec_near(hit.point, 1, 0, 1, 1e-6);
    }
}

TEST(stacked_cubes)
{
    test_shape hull;
    hull_box((colli_vec3){0.5f, 0.5f, 0.5f}, &hull);
    const colli_shape cubes[] = {hull.shape, colli_shape_box(0.5f, 0.5f, 0.5f)};
    for (int i = 0; i < 4; i++) {
        const colli_shape *a = &cubes[i / 2], *b = &cubes[i % 2];
        colli_hit hit;
        assert_int_equal(colli_shape_closest(a, VEC(0, 0.95, 0), b, &origin, &hit), COLLI_INSIDE);
        assert_near(hit.distance, -0.05, 1e-6);
        assert_vec_near(hit.normal, 0, 1, 0, 1e-6);
        assert_int_equal(colli_shape_closest(a, VEC(0, 1, 0), b, &origin, &hit), COLLI_HIT);
        assert_near(hit.distance, 0, 0);
        assert_vec_near(hit.normal, 0, 1, 0, 1e-6);
        assert_int_equal(colli_shape_overlap(a, VEC(0, 1, 0), b, &origin, NULL), COLLI_HIT);
        assert_int_equal(colli_shape_closest(a, &origin, b, &origin, &hit), COLLI_INSIDE);
        assert_near(hit.distance, -1, 1e-6);
        assert_near(colli_vec3_dot(hit.normal, hit.normal), 1, 1e-6);
        assert_near(fabsf(hit.normal.x) + fabsf(hit.normal.y) + fabsf(hit.normal.z), 1, 1e-6);
    }
}

TEST(huge_floor)
{
    static const float halves[] = {5, 500, 5000};
    rng r = {2};
    for (uint32_t i = 0; i < 6 * 3 * 3 * 300; i++) {
        test_shape body, floor;
        make_body(i % 6, &body);
        colli_vec3 place = make_floor(i / 6 % 3, halves[i / 18 % 3], &floor);
        colli_vec3 from = random_point(&r, 2.5f);
        from.y = 2;
        if (i % 5 == 0) from.z = from.x + random_between(&r, -1e-3f, 1e-3f); /* on a diagonal */
        colli_hit hit;
        assert_int_equal(
            colli_shape_sweep(&body.shape, &from, VEC(0, -3, 0), &floor.shape, &place, NULL, &hit),
            COLLI_HIT);
        assert_near(2 - 3 * hit.fraction, 0.5, 1e-5);
        assert_vec_near(hit.normal, 0, 1, 0, 1e-5);
        assert_vec_near(hit.surface_normal, 0, 1, 0, 1e-5);
        assert_vec_near(hit.point, from.x, 0, from.z, 0.41);
    }
}

/* A character slides on this normal, so an error in it would be felt as a slope. */
TEST(normal_over_a_tilted_face)
{
    rng r = {3};
    for (uint32_t i = 0; i < 20000; i++) {
        test_shape body, floor;
        random_shape(&r, 1 + i % SHAPE_KINDS, i % 2, &body);
        make_floor(i % 3, 3, &floor);
        floor.shape.rotation = random_rotation(&r);
        if (i % 5 == 0) body.shape.rotation = floor.shape.rotation;
        colli_vec3 up = turned(floor.shape.rotation, (colli_vec3){0, 1, 0});
        colli_vec3 at = random_point(&r, 0.3f);
        reference a = reference_at(&body.shape, at), b = reference_at(&floor.shape, origin);
        at = colli_vec3_along(at, up, 0.005f - (float)reference_gap(&a, &b, up));
        colli_hit hit;
        colli_shape_closest(&body.shape, &at, &floor.shape, &origin, &hit);
        assert_near(hit.distance, 0.005, 2e-6);
        assert_vec_near(hit.normal, up.x, up.y, up.z, 1e-5);
        assert_vec_near(hit.surface_normal, up.x, up.y, up.z, 1e-5);
    }
}

TEST(ledge_normal)
{
    colli_shape ball = colli_shape_sphere(0.5f);
    rng r = {4};
    for (uint32_t i = 0; i < 300; i++) {
        test_shape block;
        hull_box((colli_vec3){1, 1, 1}, &block);
        if (i % 3) block.shape = colli_shape_make(i % 3 + COLLI_SHAPE_CAPSULE, 1, 1, 1);
        colli_quat q = block.shape.rotation = i < 3 ? (colli_quat){0} : random_rotation(&r);
        /* Nearer to the top than to the side, and then the other way round. */
        bool top = i % 2;
        colli_vec3 from = turned(q, (colli_vec3){top ? 1.3f : 1.4f, 3, 0});
        colli_vec3 move = turned(q, (colli_vec3){0, -2, 0});
        colli_hit hit;
        assert_int_equal(colli_shape_sweep(&ball, &from, &move, &block.shape, &origin, NULL, &hit),
                         COLLI_HIT);
        colli_quat back = {-q.x, -q.y, -q.z, q.w};
        assert_near(hit.fraction, top ? 0.8 : 0.85, 1e-5);
        assert_vec_near(turned(back, hit.point), 1, 1, 0, 1e-3);
        assert_vec_near(turned(back, hit.normal), top ? 0.6 : 0.8, top ? 0.8 : 0.6, 0, 2e-3);
        assert_vec_near(turned(back, hit.surface_normal), !top, top, 0, 2e-3);
    }
}

TEST(point_of_a_flat_contact_is_in_the_patch)
{
    static const colli_vec3 corners[] = {{0.4f, 0, 0.6f}, {0.6f, 0, 0.1f}, {3, 0, 3}};
    colli_shape box = colli_shape_box(0.55f, 1, 0.55f), triangle = colli_shape_triangle(corners);
    colli_hit hit;
    assert_int_equal(colli_shape_closest(&box, VEC(0, 1.005, 0), &triangle, &origin, &hit), 1);
    assert_vec_near(hit.point, 0.48, 0, 0.39, 0.17);
    assert_between(hit.point.x, 0.4, 0.55001);
}

TEST(ray_in_face_plane)
{
    colli_shape box = colli_shape_box(1, 1, 1);
    static const colli_vec3 moves[] = {{0, -10, 0}, {-0.0f, -10, -0.0f}};
    for (int i = 0; i < 2; i++) {
        colli_hit hit;
        assert_int_equal(colli_shape_ray(&box, &origin, VEC(1, 5, 0), &moves[i], &hit), COLLI_HIT);
        assert_near(hit.fraction, 0.4, 1e-6);
        assert_vec_near(hit.normal, 0, 1, 0, 0);
    }
}

TEST(ray_from_the_surface_or_from_inside)
{
    for (uint32_t i = 0; i < 6; i++) {
        test_shape s;
        colli_hit hit;
        make_body(i, &s);
        const colli_vec3 top = {0, 0.5f, 0};
        assert_int_equal(colli_shape_ray(&s.shape, &origin, &top, VEC(0, 1, 0), NULL), COLLI_MISS);
        assert_int_equal(colli_shape_ray(&s.shape, &origin, &top, &origin, NULL), COLLI_MISS);
        assert_int_equal(colli_shape_ray(&s.shape, &origin, &top, VEC(0, -1, 0), &hit), COLLI_HIT);
        assert_near(hit.fraction, 0, 0);
        assert_int_equal(colli_shape_ray(&s.shape, &origin, VEC(0, 0.45, 0), &origin, &hit),
                         COLLI_INSIDE);
        assert_near(hit.distance, -0.05, 1e-5);
        assert_vec_near(hit.point, 0, 0.5, 0, 1e-3);
    }
}

TEST(a_point_does_not_pass_through_a_disc)
{
    rng r = {5};
    colli_shape point = colli_shape_sphere(0), disc = colli_shape_cylinder(1, 0);
    for (int i = 0; i < 5000; i++) {
        disc.rotation = random_rotation(&r);
        colli_vec3 from = colli_vec3_scale(random_direction(&r), i % 2 ? 4 : 400);
        colli_vec3 move = colli_vec3_scale(from, -1.7f);
        assert_int_equal(colli_shape_ray(&disc, &origin, &from, &move, NULL), COLLI_HIT);
        assert_int_equal(colli_shape_sweep(&point, &from, &move, &disc, &origin, NULL, NULL), 1);
    }
}

TEST(a_flat_box_does_not_pass_through_another)
{
    colli_shape sheet = colli_shape_box(1, 0, 1);
    colli_hit hit;
    assert_int_equal(
        colli_shape_sweep(&sheet, VEC(0, 1, 0), VEC(0, -4, 0), &sheet, &origin, NULL, &hit), 1);
    assert_near(hit.fraction, 0.25, 1e-6);
}

TEST(ray_from_far_away)
{
    for (uint32_t i = 0; i < 6; i++) {
        test_shape s;
        colli_hit hit;
        make_body(i, &s);
        assert_int_equal(colli_shape_ray(&s.shape, &origin, VEC(0, 1e4, 0), VEC(0, -2e4, 0), &hit),
                         COLLI_HIT);
        assert_near(hit.point.y, 0.5, 4e-3);
        assert_int_equal(
            colli_shape_ray(&s.shape, &origin, VEC(0.52, 1e4, 0), VEC(0, -2e4, 0), &hit), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resting_start),
        cmocka_unit_test(overlap_sideways),
        cmocka_unit_test(stacked_cubes),
        cmocka_unit_test(huge_floor),
        cmocka_unit_test(normal_over_a_tilted_face),
        cmocka_unit_test(ledge_normal),
        cmocka_unit_test(point_of_a_flat_contact_is_in_the_patch),
        cmocka_unit_test(ray_in_face_plane),
        cmocka_unit_test(ray_from_the_surface_or_from_inside),
        cmocka_unit_test(a_point_does_not_pass_through_a_disc),
        cmocka_unit_test(a_flat_box_does_not_pass_through_another),
        cmocka_unit_test(ray_from_far_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
