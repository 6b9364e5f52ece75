/* Rays at edges, vertices and T-junctions, and triangles with no area. */
#include "math/vec.h"
#include "support/soup.h"

#include <colli/colli.h>

static vec3 corners[3 * 1280];
static uint32_t count;

static void add_triangle(vec3 a, vec3 b, vec3 c)
{
    corners[3 * count] = a;
    corners[3 * count + 1] = b;
    corners[3 * count++ + 2] = c;
}

static vec3 midpoint(vec3 a, vec3 b) { return v_scale(v_add(a, b), 0.5f); }

static void add_ball_face(vec3 centre, vec3 a, vec3 b, vec3 c, int splits)
{
    if (!splits) {
        add_triangle(v_add(centre, a), v_add(centre, b), v_add(centre, c));
        return;
    }
    vec3 ab = colli_unit(v_add(a, b)), bc = colli_unit(v_add(b, c)), ca = colli_unit(v_add(c, a));
    add_ball_face(centre, a, ab, ca, splits - 1);
    add_ball_face(centre, b, bc, ab, splits - 1);
    add_ball_face(centre, c, ca, bc, splits - 1);
    add_ball_face(centre, ab, bc, ca, splits - 1);
}

/* An icosahedron's faces are its triples of neighbours. Their winding comes out mixed. */
static colli_geometry *make_ball(vec3 centre)
{
    vec3 p[12];
    for (int i = 0; i < 12; i++)
        p[i] = colli_unit(v_add(v_on_axis(i % 3, i / 3 % 2 ? 1 : -1),
                                v_on_axis((i + 1) % 3, i / 6 ? 1.618034f : -1.618034f)));
    count = 0;
    for (int a = 0; a < 12; a++)
        for (int b = 0; b < a; b++)
            for (int c = 0; c < b; c++)
                if (v_dot(p[a], p[b]) > 0 && v_dot(p[b], p[c]) > 0 && v_dot(p[c], p[a]) > 0)
                    add_ball_face(centre, p[a], p[b], p[c], 3);
    assert_int_equal(count, 1280);
    return soup_mesh(corners, count, NULL);
}

static colli_hit must_hit(const colli_geometry *mesh, vec3 from, vec3 move)
{
    colli_hit hit;
    assert_int_equal(colli_geometry_ray(mesh, NULL, &from, &move, NULL, &hit), COLLI_HIT);
    return hit;
}

TEST(ray_on_shared_edge)
{
    for (int far = 0; far < 2; far++) {
        vec3 centre = v_add(v_make(3.1f, 0.7f, -2.3f), v_splat(far ? 8000 : 0));
        colli_geometry *mesh = make_ball(centre);
        for (uint32_t i = 0; i < 6 * count; i++) {
            uint32_t corner = i / 2, next = corner / 3 * 3 + (corner + 1) % 3;
            vec3 out = v_sub(midpoint(corners[corner], corners[i % 2 ? next : corner]), centre);
            colli_hit hit = must_hit(mesh, v_along(centre, out, 3), v_scale(out, -3));
            assert_near(hit.fraction, 2.0 / 3, far ? 1e-3 : 1e-5);
            assert_between(v_dot(hit.normal, out), 0.98, 1.01);
        }
        colli_geometry_destroy(mesh);
    }
}

/* At 8 km a crack may be 2 mm wide, but a ray on a shared edge is in none. */
TEST(a_surface_hidden_just_behind_an_edge_is_not_hit)
{
    const vec3 a = {8000, 0, 8000}, b = {8001, 0, 8000.7f};
    count = 0;
    add_triangle(a, b, v_make(8001, 0, 7999));
    add_triangle(b, a, v_make(8000, 0, 8002));
    add_triangle(v_make(7990, -1e-3f, 7990), v_make(8020, -1e-3f, 7990),
                 v_make(8000, -1e-3f, 8020));
    colli_geometry *mesh = soup_mesh(corners, count, NULL);
    rng r = {3};
    for (int i = 0; i < 2000; i++) {
        vec3 from = v_add(v_add(a, random_point(&r, 1)), v_make(0, 3, 0));
        vec3 to_edge = v_along(v_sub(a, from), v_sub(b, a), random_between(&r, 0.1f, 0.9f));
        colli_hit hit = must_hit(mesh, from, v_scale(to_edge, 2));
        assert_in_range(hit.part, 0, 1);
        assert_near(hit.fraction, 0.5, 1e-6);
    }
    colli_geometry_destroy(mesh);
}

/* One long edge against a fan of short ones, whose vertices are rounded off it. */
TEST(t_junctions_leave_no_crack)
{
    rng r = {5};
    for (int round = 0; round < 200; round++) {
        vec3 centre = random_point(&r, round % 2 ? 8000 : 10), along = random_direction(&r);
        vec3 across = colli_perpendicular(along), normal = v_cross(along, across);
        vec3 start = v_along(centre, along, -4), edge = v_sub(v_along(centre, along, 4), start);
        count = 0;
        add_triangle(start, v_add(start, edge), v_along(centre, across, 3));
        for (int i = 0; i < 7; i++)
            add_triangle(v_along(start, edge, (float)(i + 1) / 7),
                         v_along(start, edge, (float)i / 7), v_along(centre, across, -3));
        colli_geometry *mesh = soup_mesh(corners, count, NULL);
        for (int i = 0; i < 200; i++) {
            vec3 target = v_along(start, edge, i % 2 ? random_between(&r, 0.1f, 0.9f) : 3.0f / 7);
            vec3 from = v_along(target, random_direction(&r), 2);
            float height = f_abs(v_dot(v_sub(from, target), normal));
            if (height < 0.05f) continue;
            colli_hit hit = must_hit(mesh, from, v_scale(v_sub(target, from), 2));
            assert_near(hit.fraction, 0.5, (round % 2 ? 2e-3f : 1e-5f) / height);
            assert_near(f_abs(v_dot(hit.normal, normal)), 1, 1e-4);
        }
        colli_geometry_destroy(mesh);
    }
}

static void add_floor(float half)
{
    add_triangle(v_make(-half, 0, -half), v_make(-half, 0, half), v_make(half, 0, half));
    add_triangle(v_make(-half, 0, -half), v_make(half, 0, half), v_make(half, 0, -half));
}

static void add_flat_oddities(void)
{
    add_triangle(v_make(1, 0, 0), v_make(1, 0, 0), v_make(1, 0, 0));
    add_triangle(v_make(2, 0, -1), v_make(2, 0, -1), v_make(2, 0, 1));
    add_triangle(v_make(3, 0, -1), v_make(3, 0, 0.25f), v_make(3, 0, 1));
    add_triangle(v_make(0, 0, -5), v_make(0, 0, 5), v_make(1e-7f, 0, 0));
}

static colli_geometry *turned_mesh(const colli_transform *turn)
{
    for (uint32_t i = 0; i < 3 * count; i++)
        colli_transform_to_world(turn, &corners[i], &corners[i]);
    return soup_mesh(corners, count, NULL);
}

static void assert_lands_on_floor(const colli_hit *hit, vec3 up, float fraction)
{
    assert_near(hit->fraction, fraction, 1e-5);
    assert_vec_near(hit->surface_normal, up.x, up.y, up.z, 1e-5);
}

/* Also with the floor tilted, where rounding gives the slivers normals of their own. */
TEST(zero_area)
{
    rng r = {6};
    const colli_shape bodies[] = {colli_shape_sphere(0.5f), colli_shape_capsule(0.3f, 1),
                                  colli_shape_box(0.3f, 0.5f, 0.3f)};
    for (int round = 0; round < 50; round++) {
        colli_transform turn = {.rotation = round ? random_rotation(&r) : (colli_quat){0, 0, 0, 1}};
        count = 0;
        add_flat_oddities();
        add_floor(10);
        add_floor(10);
        colli_geometry *mesh = turned_mesh(&turn);
        for (int x = 0; x < 4; x++) {
            vec3 from, up;
            colli_transform_to_world(&turn, VEC(x, 2, 0), &from);
            colli_transform_to_world(&turn, VEC(0, 1, 0), &up);
            vec3 move = v_scale(up, -4);
            colli_hit hit = must_hit(mesh, from, move);
            assert_lands_on_floor(&hit, up, 0.5f);
            for (int i = 0; i < 3 && !round; i++) {
                assert_int_equal(
                    colli_geometry_sweep(mesh, NULL, &bodies[i], &from, &move, NULL, &hit),
                    COLLI_HIT);
                assert_lands_on_floor(&hit, up, 0.375f);
                assert_vec_near(hit.normal, 0, 1, 0, 1e-5);
                assert_int_equal(colli_geometry_sweep(mesh, NULL, &bodies[i], VEC(-2, 0.5, 0),
                                                      VEC(7, 0, 0), NULL, NULL),
                                 COLLI_MISS);
            }
        }
        colli_geometry_destroy(mesh);
    }
}

TEST(points_and_segments_alone_still_block_sweeps)
{
    count = 0;
    add_flat_oddities();
    colli_geometry *mesh = soup_mesh(corners, count, NULL);
    const colli_shape bodies[] = {colli_shape_sphere(0.25f), colli_shape_box(0.25f, 0.25f, 0.25f)};
    for (int i = 0; i < 8; i++) {
        colli_hit hit;
        assert_int_equal(colli_geometry_sweep(mesh, NULL, &bodies[i % 2], VEC(i >> 1, 1.25, 0),
                                              VEC(0, -2, 0), NULL, &hit),
                         COLLI_HIT);
        assert_near(hit.fraction, 0.5, 1e-5);
        assert_vec_near(hit.normal, 0, 1, 0, 1e-5);
        assert_near(v_length(hit.surface_normal), 1, 1e-5);
    }
    colli_geometry_destroy(mesh);
}

TEST(a_ray_on_a_face_is_blocked_only_going_in)
{
    count = 0;
    add_floor(5000);
    colli_geometry *mesh = soup_mesh(corners, count, NULL);
    const vec3 free_moves[] = {{0, 1, 0}, {3, 0, -7}, {0, 0, 0}, {-0.0f, 1e-3f, 9}};
    for (int i = 0; i < 4; i++)
        assert_int_equal(colli_geometry_ray(mesh, NULL, VEC(1, 0, 1), &free_moves[i], NULL, NULL),
                         COLLI_MISS);
    assert_near(must_hit(mesh, v_make(1, 0, 1), v_make(1, -1, 0)).fraction, 0, 0);
    assert_near(must_hit(mesh, v_make(1, 1, 2), v_make(0, -1, 0)).fraction, 1, 0);
    assert_vec_near(must_hit(mesh, v_make(1, -1e-6f, 3), v_make(0, 1, 0)).normal, 0, -1, 0, 0);
    colli_geometry_destroy(mesh);
}

/* Far out, a sweep aims half a millimetre deep, which at this angle is a metre along the move. */
TEST(a_shallow_sweep_stops_at_the_triangle_and_not_at_its_plane)
{
    count = 0;
    add_triangle(v_make(8000, 0, -1), v_make(8000, 0, 1), v_make(8008, 0, 0));
    colli_geometry *mesh = soup_mesh(corners, count, NULL);
    colli_shape ball = colli_shape_sphere(0.3f);
    colli_hit hit;
    for (int i = 0; i < 2; i++) {
        vec3 from = {7995, i ? 0.302f : 0.3f, 0}, move = {20, i ? -0.01f : -0.005f, 0};
        assert_int_equal(colli_geometry_sweep(mesh, NULL, &ball, &from, &move, NULL, &hit),
                         COLLI_HIT);
        assert_between(7995 + 20 * hit.fraction, 7999.95, 8000.01);
    }
    colli_geometry_destroy(mesh);
}

/* The faces at a tip all tie, within rounding, and choosing among them must not lose the hit. */
TEST(a_ball_that_clips_a_shared_tip_hits_it)
{
    const colli_shape ball = colli_shape_sphere(0.3f);
    const vec3 tip = {8000, 15, 8000};
    rng r = {11};
    for (int level = 0; level < 100; level++) {
        vec3 rim[8];
        for (int i = 0; i < 8; i++) {
            float angle = 0.785f * (float)i;
            rim[i] = v_add(tip, v_make(cosf(angle), -random_between(&r, 0.5f, 2), sinf(angle)));
        }
        count = 0;
        for (int i = 0; i < 8; i++) add_triangle(rim[i], tip, rim[(i + 1) % 8]);
        colli_geometry *mesh = soup_mesh(corners, count, NULL);
        for (int i = 0; i < 200; i++) {
            vec3 way = colli_unit(v_mul(random_direction(&r), v_make(1, 0, 1)));
            vec3 from = v_along(tip, way, -random_between(&r, 0.1f, 1)), move = v_scale(way, 20);
            from.y += random_between(&r, 0.295f, 0.298f);
            colli_hit hit;
            assert_int_equal(colli_geometry_sweep(mesh, NULL, &ball, &from, &move, NULL, &hit),
                             COLLI_HIT);
        }
        colli_geometry_destroy(mesh);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ray_on_shared_edge),
        cmocka_unit_test(a_surface_hidden_just_behind_an_edge_is_not_hit),
        cmocka_unit_test(t_junctions_leave_no_crack),
        cmocka_unit_test(zero_area),
        cmocka_unit_test(points_and_segments_alone_still_block_sweeps),
        cmocka_unit_test(a_ray_on_a_face_is_blocked_only_going_in),
        cmocka_unit_test(a_shallow_sweep_stops_at_the_triangle_and_not_at_its_plane),
        cmocka_unit_test(a_ball_that_clips_a_shared_tip_hits_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
