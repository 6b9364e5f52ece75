/* Places where a sound solver can still go wrong: nearly flat corners, nearly plumb walls, slivers
 * far from the origin, and walls of very many triangles. */
#include "support/stage.h"

#include <stdlib.h>

static void add_quad(colli_vec3 *corners, uint32_t *count, colli_vec3 a, colli_vec3 b,
                     colli_vec3 rise)
{
    const colli_vec3 c = colli_vec3_add(b, rise), d = colli_vec3_add(a, rise);
    const colli_vec3 six[6] = {a, b, c, a, c, d};
    for (int i = 0; i < 6; i++) corners[(*count)++] = six[i];
}

SCENE(climbs_a_ramp_along_a_wall_that_leans_over_it)
{
    colli_vec3 corners[6];
    uint32_t count = 0;
    stage_prism(s, {-9, -4}, {9, -4}, {9, 3.6f}, {-9, -3.6f});
    add_quad(corners, &count, *VEC(-9, -4, 0.57), *VEC(9, -4, 0.57), *VEC(0, 12, -0.2));
    stage_triangles(s, corners, count / 3);
    stage_stand(s, -4, -1.2, -0.2);
    for (int tick = 0; tick < 100; tick++) {
        stage_walk(s, 5, 3);
        assert_between(s->moved.x, 0.95 * 5 / 60, 1.05 * 5 / 60);
        assert_reports(s, COLLI_ON_GROUND);
    }
    assert_reports(s, COLLI_ON_WALL);
}

SCENE(rests_in_a_corner_that_is_nearly_flat)
{
    rng r = {1};
    for (int run = 0; run < 40; run++) {
        const double bend = random_between(&r, 0.005f, 0.1f), speed = random_between(&r, 20, 60);
        colli_vec3 corners[12];
        uint32_t count = 0;
        stage_clear(s);
        stage_floor(s);
        add_quad(corners, &count, *VEC(-9 * bend, 0, -9), *VEC(0, 0, 0), *VEC(0, 3, 0));
        add_quad(corners, &count, *VEC(0, 0, 0), *VEC(-9 * bend, 0, 9), *VEC(0, 3, 0));
        stage_triangles(s, corners, count / 3);
        stage_stand(s, -2, 0, random_between(&r, -0.6f, 0.6f));
        double way = 0;
        for (int tick = 0; tick < 150; tick++) {
            stage_walk(s, speed, 0);
            if (fabsf(s->moved.z) < 1e-5f) continue;
            assert_true(way * s->moved.z >= 0);
            way = s->moved.z;
        }
        assert_between(length_of(s->moved), 0, 1e-5);
    }
}

/* Adds a wall that leaves (8000, 0, 8000) at `angle`, and a floor within `reach` of that point. */
static void stand_by_far_wall(stage *s, const colli_vec3 *corners, uint32_t count, double angle,
                              double reach)
{
    stage_triangles(s, corners, count / 3);
    stage_box(s, 8000 - reach, -1, 8000 - reach, 8000 + reach, 0, 8000 + reach);
    stage_stand(s, 8000 - 0.6 * sin(angle), 0, 8000 + 0.6 * cos(angle));
}

/* Floats are 1 mm apart there, so a strip of 2 mm faces well away from the wall that it is in. */
SCENE(glides_along_slivers_far_from_the_origin)
{
    rng r = {2};
    for (int run = 0; run < 12; run++) {
        const double angle = random_between(&r, 0.1f, 1.4f), c = cos(angle), n = sin(angle);
        colli_vec3 corners[6 * 80];
        uint32_t count = 0;
        stage_clear(s);
        for (double from = -2, to = 0; count < 6 * 80; from = to) {
            to = from +
                 (count % 12 ? random_between(&r, 0.001f, 0.005f) : random_between(&r, 0.2f, 0.5f));
            add_quad(corners, &count, *VEC(8000 + from * c, 0, 8000 + from * n),
                     *VEC(8000 + to * c, 0, 8000 + to * n), *VEC(0, 3, 0));
        }
        stand_by_far_wall(s, corners, count, angle, 20);
        for (int tick = 0; tick < 100; tick++) {
            stage_walk(s, 4 * c + 3 * n, 4 * n - 3 * c);
            if (tick < 20) continue;
            assert_near(s->moved.x * c + s->moved.z * n, 4.0 / 60, 0.003);
            assert_near(s->moved.z * c - s->moved.x * n, 0, 0.004);
            assert_stands_at(s, 0);
        }
    }
}

static void push_along_seamed_slope(stage *s, double degrees, double far, double panel_width)
{
    const double run = 2 * cos(degrees * DEGREES), rise = 2 * sin(degrees * DEGREES);
    rng r = {4};
    for (int turn = 0; turn < 60; turn++) {
        const double angle = random_between(&r, 0.02f, 1.5f), c = cos(angle), n = sin(angle);
        const double dx = panel_width * c, dz = panel_width * n;
        colli_vec3 corners[6 * 40];
        uint32_t count = 0;
        stage_clear(s);
        for (int i = -2; i < 38; i++)
            add_quad(corners, &count, *VEC(far + i * dx, 0, far + i * dz),
                     *VEC(far + (i + 1) * dx, 0, far + (i + 1) * dz),
                     *VEC(run * n, rise, -run * c));
        stage_triangles(s, corners, count / 3);
        stage_box(s, far - 50, -1, far - 50, far + 50, 0, far + 50);
        stage_stand(s, far - 0.6 * n, 0, far + 0.6 * c);
        for (int tick = 0; tick < 500; tick++) {
            stage_walk(s, 4 * c + 3 * n, 4 * n - 3 * c);
            assert_stands_at(s, 0);
        }
    }
}

/* A seam's edge can face further up than the slope does. A body meets it first where rounding has
 * lifted it, or where it comes down just beside it. */
SCENE(takes_no_seam_of_a_steep_slope_for_a_step)
{
    push_along_seamed_slope(s, 47, 8000, 1);
    push_along_seamed_slope(s, 70, 0, 3);
}

static colli_vec3 rub_along_wall(stage *s, int squares)
{
    const double c = cos(0.5), n = sin(0.5), side = 3.0 / squares;
    colli_vec3 *corners = test_malloc(6 * (size_t)squares * (size_t)squares * sizeof *corners);
    uint32_t count = 0;
    for (int row = 0; row < squares; row++)
        for (int i = 0; i < squares; i++)
            add_quad(corners, &count, *VEC(i * side * c, row * side, i * side * n),
                     *VEC((i + 1) * side * c, row * side, (i + 1) * side * n), *VEC(0, side, 0));
    stage_clear(s);
    stage_floor(s);
    stage_triangles(s, corners, count / 3);
    test_free(corners);
    stage_stand(s, 0.5 * c - 0.6 * n, 0, 0.5 * n + 0.6 * c);
    stage_walk_for(s, 2 * c + 2 * n, 2 * n - 2 * c, 1);
    assert_reports(s, COLLI_ON_WALL);
    return s->at;
}

SCENE(a_wall_of_fine_triangles_acts_as_one_of_two)
{
    const colli_vec3 coarse = rub_along_wall(s, 1), fine = rub_along_wall(s, 100);
    assert_vec_near(fine, coarse.x, coarse.y, coarse.z, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_WALKERS(climbs_a_ramp_along_a_wall_that_leans_over_it),
        WITH_WALKERS(rests_in_a_corner_that_is_nearly_flat),
        WITH_WALKERS(glides_along_slivers_far_from_the_origin),
        WITH_WALKERS(takes_no_seam_of_a_steep_slope_for_a_step),
        WITH_WALKERS(a_wall_of_fine_triangles_acts_as_one_of_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
