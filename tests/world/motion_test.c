/* Sweeps of turning shapes and of geometry. */
#include "support/reference.h"

#include <colli/boxset.h>
#include <math.h>

#define HALF_TURN 3.14159265f

static const colli_vec3 origin = {0, 0, 0};
static colli_world *world;

static int make_world(void **state)
{
    (void)state;
    return colli_world_create(NULL, NULL, &world);
}

static int free_world(void **state)
{
    (void)state;
    colli_world_destroy(world);
    return 0;
}

static colli_id add_shape(colli_shape shape, colli_vec3 position)
{
    return add_collider(world, (colli_collider){.shape = shape, .placement.position = position});
}

TEST(thin_blade_hits_thin_post)
{
    colli_id post = add_shape(colli_shape_cylinder(0.002f, 2), (colli_vec3){0, 0, -0.8f});
    colli_shape blade = colli_shape_box(0.5f, 0.02f, 0.001f);
    const colli_vec3 from = {0.5f, 0, 0};
    assert_int_equal(colli_world_overlap(world, &blade, &from, NULL, NULL, 0), 0);
    assert_int_equal(colli_world_overlap(world, &blade, VEC(-0.5, 0, 0), NULL, NULL, 0), 0);
    colli_motion swing = {.turn.y = HALF_TURN, .pivot.x = -0.5f};
    colli_hit hit;
    assert_int_equal(colli_world_sweep_turning(world, &blade, &from, &swing, NULL, &hit), 1);
    assert_int_equal(hit.collider, post);
    assert_near(hit.fraction, 0.5 - asin(0.003 / 0.8) / HALF_TURN, 1e-5);
    assert_vec_near(hit.normal, 1, 0, 0, 0.005);
    assert_vec_near(hit.point, 0.002, 0, -0.8, 0.0201);
    swing.turn.y = -HALF_TURN;
    assert_int_equal(colli_world_sweep_turning(world, &blade, &from, &swing, NULL, &hit), 0);
    swing.turn.y = -COLLI_MAX_TURN;
    assert_int_equal(colli_world_sweep_turning(world, &blade, &from, &swing, NULL, &hit), 1);
    assert_near(hit.fraction * COLLI_MAX_TURN, 1.5 * HALF_TURN, 0.005);
}

TEST(door_swings_over_flush_tiles)
{
    for (int i = 0; i < 16; i++)
        add_shape(colli_shape_box(0.25f, 0.5f, 0.25f),
                  (colli_vec3){0.5f * (float)(i % 4) - 0.6f, -0.5f, 0.5f * (float)(i >> 2) - 0.6f});
    colli_shape door = colli_shape_box(0.5f, 1, 0.02f);
    colli_motion swing = {.turn.y = 2 * HALF_TURN, .pivot.x = -0.5f};
    colli_hit hit;
    assert_int_equal(colli_world_sweep_turning(world, &door, VEC(0.5, 1, 0), &swing, NULL, &hit),
                     0);
    assert_int_equal(colli_world_sweep_turning(world, &door, VEC(0.5, 0.9, 0), &swing, NULL, &hit),
                     COLLI_INSIDE);
    /* Tipped about a bottom edge it falls flat, and about the other it digs in at once. */
    swing = (colli_motion){.turn.x = HALF_TURN, .pivot = {0, -1, 0.02f}};
    assert_int_equal(colli_world_sweep_turning(world, &door, VEC(0.5, 1, 0), &swing, NULL, &hit),
                     1);
    assert_near(hit.fraction, 0.5, 1e-4);
    swing.pivot.z = -0.02f;
    assert_int_equal(colli_world_sweep_turning(world, &door, VEC(0.5, 1, 0), &swing, NULL, &hit),
                     1);
    assert_near(hit.fraction, 0, 1e-4);
}

TEST(wheel_rolls_along_a_floor)
{
    add_shape(colli_shape_box(10, 0.5f, 10), (colli_vec3){0, -0.5f, 0});
    colli_shape wheels[] = {colli_shape_sphere(0.5f), colli_shape_cylinder(0.5f, 0.2f)};
    wheels[1].rotation = (colli_quat){1, 0, 0, 1};
    colli_motion roll = {.move.x = 3, .turn.z = -6};
    for (int i = 0; i < 2; i++)
        assert_int_equal(
            colli_world_sweep_turning(world, &wheels[i], VEC(0, 0.5, 0), &roll, NULL, NULL), 0);
}

TEST(pushing_again_and_again_does_not_sink_in)
{
    add_shape(colli_shape_box(2, 2, 0.5f), (colli_vec3){0, 0, -1});
    colli_shape door = colli_shape_box(1, 1, 0.02f);
    float angle = 0;
    for (int i = 0; i < 200; i++) {
        colli_hit hit;
        colli_quat_from_axis_angle(VEC(0, 1, 0), angle, &door.rotation);
        colli_motion swing = {.turn.y = i ? 0.05f : 1};
        assert_int_equal(colli_world_sweep_turning(world, &door, &origin, &swing, NULL, &hit), 1);
        angle += hit.fraction * swing.turn.y;
    }
    colli_motion back = {.turn.y = -0.3f};
    assert_int_equal(colli_world_sweep_turning(world, &door, &origin, &back, NULL, NULL), 0);
}

/* Where a shape at `from` is after part of a motion. */
static reference moved(const colli_shape *shape, colli_vec3 from, const colli_motion *m, float part)
{
    reference r = {.shape = *shape};
    colli_transform *t = &r.placement;
    colli_quat_from_axis_angle(&m->turn, part * sqrtf(colli_vec3_dot(m->turn, m->turn)),
                               &t->rotation);
    colli_vec3 arm = colli_vec3_scale(m->pivot, -1);
    colli_transform_to_world(t, &arm, &arm);
    t->position =
        colli_vec3_add(colli_vec3_along(colli_vec3_add(from, m->pivot), m->move, part), arm);
    return r;
}

TEST(turning_shapes_match_small_steps)
{
    rng r = {11};
    int hits = 0;
    for (uint32_t i = 0; i < 6 * SHAPE_KINDS * SHAPE_KINDS; i++) {
        test_shape body, other;
        random_shape(&r, 1 + i % SHAPE_KINDS, false, &body);
        random_shape(&r, 1 + i / SHAPE_KINDS % SHAPE_KINDS, false, &other);
        colli_id id = add_shape(other.shape, origin);
        reference obstacle = reference_at(&other.shape, origin);
        colli_vec3 from = colli_vec3_scale(random_direction(&r), 3.5f);
        colli_motion m = {.move = colli_vec3_along(random_point(&r, 1), from, -1.2f)};
        m.turn = random_point(&r, 5);
        m.pivot = random_point(&r, 0.7f);
        colli_hit hit = {.fraction = 1};
        if (colli_world_sweep_turning(world, &body.shape, &from, &m, NULL, &hit)) {
            reference end = moved(&body.shape, from, &m, hit.fraction),
                      at = reference_point(hit.point);
            assert_near(reference_distance(&end, &obstacle), 0, 1e-4);
            assert_near(reference_gap(&end, &obstacle, hit.normal), 0, 1e-4);
            assert_near(reference_distance(&at, &end) + reference_distance(&at, &obstacle), 0,
                        2e-3);
            hits++;
        }
        /* No point moves faster than this, so each step is safe, but for the shortest. */
        const double speed = 30;
        for (double t = 0; t < hit.fraction - 2e-3;) {
            reference now = moved(&body.shape, from, &m, (float)t);
            double distance = reference_distance(&now, &obstacle);
            assert_true(distance > 0);
            t += fmax(distance / speed, 4e-3);
        }
        colli_world_remove(world, id);
    }
    assert_between(hits, 100, 280);
}

enum { PRONGS = 3 };

/* A fork that opens toward +x. */
static const colli_obb fork_boxes[PRONGS] = {
    {{0, 0, 0}, {0.1f, 0.1f, 1}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {{1, 0, 0.9f}, {1, 0.1f, 0.1f}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {{1, 0, -0.9f}, {1, 0.1f, 0.1f}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};

TEST(a_post_fits_between_the_prongs)
{
    colli_geometry *set;
    assert_int_equal(colli_boxset_create(fork_boxes, PRONGS, NULL, NULL, &set), COLLI_OK);
    add_shape(colli_shape_cylinder(0.1f, 2), (colli_vec3){4, 0, 0});
    colli_hit hit;
    uint32_t part = 9;
    colli_motion m = {.move.x = 3};
    assert_int_equal(colli_world_sweep_geometry(world, set, NULL, &m, NULL, &hit, &part), 0);
    assert_int_equal(part, 9);
    m.move.x = 10;
    assert_int_equal(colli_world_sweep_geometry(world, set, NULL, &m, NULL, &hit, &part), 1);
    assert_near(hit.fraction, 0.38, 1e-5);
    assert_int_equal(part, 0);
    colli_transform around = {.position.x = 3};
    m = (colli_motion){.turn.y = 2};
    assert_int_equal(colli_world_sweep_geometry(world, set, &around, &m, NULL, NULL, &part), 1);
    assert_int_equal(part, 1);
    around.position.z = 0.85f;
    assert_int_equal(colli_world_sweep_geometry(world, set, &around, &m, NULL, &hit, &part), 2);
    assert_int_equal(part, 2);
    assert_near(hit.distance, -0.15, 1e-4);
    colli_geometry_destroy(set);
}

/* From outside, a box of triangles hits whatever the solid box hits, and at the same time. */
TEST(a_mesh_sweeps_as_its_solid_does)
{
    const colli_vec3 half = {0.8f, 0.3f, 0.5f};
    colli_geometry *mesh = mesh_box(origin, half);
    rng r = {12};
    for (uint32_t i = 0; i < 14; i++) {
        test_shape s;
        random_shape(&r, 1 + i % SHAPE_KINDS, false, &s);
        colli_collider c = {i % 2 ? mesh : NULL, .shape = s.shape};
        c.placement.position = random_point(&r, 3);
        c.placement.rotation = random_rotation(&r);
        add_collider(world, c);
    }
    int hits = 0;
    for (int i = 0; i < 600; i++) {
        colli_transform t = {.position = colli_vec3_scale(random_direction(&r), 8)};
        t.scale = (colli_vec3){-2, 1, 1};
        colli_shape solid = colli_shape_box(2 * half.x, half.y, half.z);
        solid.rotation = t.rotation = random_rotation(&r);
        colli_motion m = {.move = colli_vec3_along(random_point(&r, 6), t.position, -1.5f)};
        m.pivot = random_point(&r, 1);
        if (i % 2) m.turn = random_point(&r, i % 4 == 1 ? 3 : 0.1f);
        colli_hit want = {0}, got = {0};
        colli_status status =
            colli_world_sweep_turning(world, &solid, &t.position, &m, NULL, &want);
        assert_int_equal(colli_world_sweep_geometry(world, mesh, &t, &m, NULL, &got, NULL), status);
        assert_near(got.fraction, want.fraction, 1e-4);
        assert_int_equal(got.collider, want.collider);
        hits += status;
    }
    assert_between(hits, 200, 590);
    colli_geometry_destroy(mesh);
}

#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, make_world, free_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(thin_blade_hits_thin_post),
        WORLD_TEST(door_swings_over_flush_tiles),
        WORLD_TEST(wheel_rolls_along_a_floor),
        WORLD_TEST(pushing_again_and_again_does_not_sink_in),
        WORLD_TEST(turning_shapes_match_small_steps),
        WORLD_TEST(a_post_fits_between_the_prongs),
        WORLD_TEST(a_mesh_sweeps_as_its_solid_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
