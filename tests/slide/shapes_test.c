/* Any shape, in a world and on one geometry. */
#include "support/arenas.h"
#include "support/zoo.h"

static colli_status slide_with(stage *s, double x, double y, double z,
                               const colli_slide_options *options, colli_slide_result *result)
{
    const colli_vec3 from = s->at;
    colli_status status =
        colli_world_slide(s->world, &s->body, &s->at, VEC(x, y, z), options, &s->at, result);
    s->moved = colli_vec3_sub(s->at, from);
    return status;
}

static colli_status slide(stage *s, double x, double y, double z)
{
    return slide_with(s, x, y, z, NULL, NULL);
}

SCENE(flush_boxes)
{
    stage_cubes(s);
    s->at = *VEC(0.5, 1, 0.4);
    assert_int_equal(slide(s, 0, -1, 1), COLLI_HIT);
    const colli_vec3 start = s->at;
    for (int tick = 0; tick < 480; tick++) {
        colli_slide_result result;
        assert_int_equal(slide_with(s, 4.0 / 60, -0.005, 1.0 / 60, NULL, &result), COLLI_HIT);
        assert_near(s->moved.x, 4.0 / 60, 0.05 * 4 / 60);
        assert_near(s->at.y, start.y, 0.0005);
        for (uint32_t i = 0; i < result.contact_count; i++)
            assert_near(result.contacts[i].normal.x, 0, 0.1 * DEGREES);
    }
    assert_near(s->at.x - start.x, 32, 0.1);
}

SCENE(shallow_graze)
{
    if (s->kind == COLLI_SHAPE_ELLIPSOID) s->body = colli_shape_ellipsoid(0.4f, 0.9f, 0.4f);
    stage_box(s, -600, -1, -600, 600, 0, 600);
    s->at = *VEC(0, s->body.half.y + 0.03, 0);
    for (int tick = 0; tick < 4000; tick++) {
        assert_in_range(slide(s, 0.125, -0.00002, 0), COLLI_MISS, COLLI_HIT);
        assert_between(stage_feet(s), 0, 0.03);
        assert_between(s->moved.y, -1, 0.0001);
    }
    assert_near(s->at.x, 500, 0.05);
}

SCENE(resting_start)
{
    static const double gaps[] = {0, 1e-6, 0.001};
    stage_floor(s);
    for (int i = 0; i < 12; i++) {
        static const colli_vec3 moves[] = {{1, 0, 0}, {0, 1, 0}, {1, 0.001f, 0}, {0, -1, 0}};
        const colli_vec3 move = moves[i / 3];
        s->at = *VEC(0, s->body.half.y + gaps[i % 3], 0);
        assert_int_equal(slide(s, move.x, move.y, 0), move.y < 0 ? COLLI_HIT : COLLI_MISS);
        assert_near(s->at.x, move.x, 1e-4);
        assert_between(stage_feet(s) - fmax(move.y, 0), 0, RESTING_GAP);
    }
}

SCENE(overlap_sideways)
{
    static const colli_vec3 triangle[] = {{0, 0, 0}, {0, 0, 4}, {4, 0, 0}};
    static const colli_vec3 moves[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 0}};
    if (s->meshes) stage_triangles(s, triangle, 1);
    else stage_shape(s, colli_shape_triangle(triangle), 0, 0, 0);
    for (int i = 0; i < 3; i++) {
        colli_slide_result result;
        s->at = *VEC(1, s->body.half.y - 0.4, 1);
        assert_int_equal(slide_with(s, moves[i].x, moves[i].y, 0, NULL, &result), COLLI_INSIDE);
        assert_vec_near(result.push, 0, 0.41, 0, 0.01);
        assert_vec_near(s->moved, moves[i].x, moves[i].y + result.push.y, 0, 1e-4);
    }
}

SCENE(follows_a_crease_and_rests_at_its_end)
{
    colli_id left = stage_prism(s, {-3, 0}, {0, 0}, {-3, 5});
    colli_id right = stage_prism(s, {0, 0}, {3, 0}, {3, 9});
    colli_slide_options options = {.velocity = {1, -5, 2}};
    colli_slide_result result;
    stage_box(s, -3, 0, 6, 3, 9, 7);
    s->at = *VEC(0, 4, 0);
    assert_int_equal(slide_with(s, 0, -20, 2, &options, &result), COLLI_HIT);
    assert_near(s->at.z, 2, 0.001);
    assert_vec_near(result.velocity, 0, 0, 2, 0.01);
    assert_int_equal(result.contact_count, 2);
    assert_int_equal(result.contacts[0].collider ^ result.contacts[1].collider, left ^ right);
    slide(s, 0, -1, 9);
    for (int tick = 0; tick < 60; tick++) {
        assert_int_equal(slide_with(s, 0.01, -0.1, 0.1, &options, &result), COLLI_HIT);
        assert_vec_near(s->moved, 0, 0, 0, 0);
        assert_vec_near(result.velocity, 0, 0, 0, 1e-4);
    }
    assert_between(6 - s->at.z - s->body.half.z, 0, RESTING_GAP);
}

SCENE(stops_and_filters)
{
    s->next.flags = COLLI_COLLIDER_TRIGGER;
    stage_box(s, 1, -9, -9, 2, 9, 9);
    s->next = (colli_collider){.layers = 2, .material = 4};
    colli_id near = stage_box(s, 3, -9, -9, 4, 9, 9);
    s->next = (colli_collider){.material = 1};
    colli_id far = stage_box(s, 6, -9, -9, 7, 9, 9);
    const colli_filter filters[] = {
        {.layers = 0}, {.layers = 1}, {.ignore = near}, {.skip_materials = 4}};
    for (int i = 0; i < 4; i++) {
        const colli_slide_options options = {filters[i], .skin = 0.1f, .flags = COLLI_SLIDE_STOP};
        const double x = (i ? 6 : 3) - 0.1 - s->body.half.x;
        colli_slide_result result;
        s->at = *VEC(0, 0, 0);
        assert_int_equal(slide_with(s, 10, 0, 5, &options, &result), COLLI_HIT);
        assert_vec_near(s->at, x, 0, x / 2, 0.002);
        assert_int_equal(result.contact_count, 1);
        assert_int_equal(result.contacts[0].collider, i ? far : near);
        assert_int_equal(result.contacts[0].material, i ? 1 : 4);
        assert_near(result.contacts[0].fraction, x / 10, 0.001);
    }
}

SCENE(slides_on_placed_geometry)
{
    const colli_transform placement = {
        {10, 0, 0}, turn_about(VEC(0, 0, 1), 90 * DEGREES), {2, 4, -2}};
    const test_solid slab = solid_box(*VEC(-5, -1, -5), *VEC(5, 1, 5));
    colli_slide_result result;
    stage_triangles(s, slab.triangles, slab.triangle_count);
    assert_int_equal(colli_slide_geometry(s->geometries[0], &placement, &s->body, &s->at,
                                          VEC(20, 3, 8), NULL, &s->at, &result),
                     COLLI_HIT);
    assert_vec_near(s->at, 6 - s->body.half.x - 0.01, 3, 8, 0.01);
    assert_vec_near(result.contacts[0].normal, -1, 0, 0, 1e-4);
    assert_int_equal(result.contacts[0].collider, 0);
}

/* Moves of 0.001 to 170, which is 10,000 a second, are held for some ticks each. */
static colli_vec3 random_move(rng *r)
{
    return colli_vec3_scale(random_direction(r), 170 * powf(10, -(float)random_below(r, 6)));
}

static void assert_within_arena(const stage *s, const arena *a)
{
    assert_vec_near(s->at, 0, 2, 0, ARENA_REACH);
    for (uint32_t i = 0; i < a->solid_count; i++)
        assert_true(solid_height(&a->solids[i], s->at) > 0);
}

SCENE(never_ends_inside_or_outside)
{
    for (unsigned long run = 0; run < ARENA_KINDS * seeds_wanted(); run++) {
        rng r = {run * 8 + s->kind};
        arena *a = arena_create((int)(run % ARENA_KINDS), &r);
        a->scene.give = 1e-5;
        arena_install(a, PLAIN_SPACE, s);
        const walker_body body = body_of_shape(s->body);
        s->at = to_game(PLAIN_SPACE, arena_free_place(a, &body, &r));
        colli_vec3 move = random_move(&r);
        double travelled = 0;
        for (int tick = 0; tick < 400; tick++) {
            if (!random_below(&r, 4)) move = random_move(&r);
            assert_in_range(slide(s, move.x, move.y, move.z), COLLI_MISS, COLLI_HIT);
            assert_false(arena_blocks(a, s->body, s->at, *VEC(0, 0, 0)));
            assert_within_arena(s, a);
            assert_between(length_of(s->moved), 0, length_of(move) + RESTING_GAP);
            travelled += length_of(s->moved);
        }
        assert_true(travelled > 40);
        arena_destroy(a);
    }
}

/* The judge knows only upright bodies, so these are held against the overlap query. */
SCENE(turned_shapes_never_end_inside_or_outside)
{
    for (unsigned long run = 0; run < 3 * ZOO_SHAPES * seeds_wanted(); run++) {
        rng r = {run};
        arena *a = arena_create((int)(run % ARENA_KINDS), &r);
        arena_install(a, PLAIN_SPACE, s);
        s->body = zoo_shape((uint32_t)(run % ZOO_SHAPES) + 1);
        s->body.rotation = random_rotation(&r);
        do s->at = *VEC(random_between(&r, -4, 4), 4.5, random_between(&r, -4, 4));
        while (colli_world_overlap(s->world, &s->body, &s->at, NULL, NULL, 0));
        for (int tick = 0; tick < 150; tick++) {
            const colli_vec3 move = random_move(&r);
            assert_in_range(slide(s, move.x, move.y, move.z), COLLI_MISS, COLLI_HIT);
            assert_int_equal(colli_world_overlap(s->world, &s->body, &s->at, NULL, NULL, 0), 0);
            assert_vec_near(s->at, 0, 2, 0, ARENA_REACH);
        }
        arena_destroy(a);
    }
}

SCENE(bad_starts_end_clear_or_are_refused)
{
    rng r = {s->kind};
    arena *a = arena_create(ARENA_RUBBLE, &r);
    int freed = 0, refused = 0;
    arena_install(a, PLAIN_SPACE, s);
    for (int round = 0; round < 100; round++) {
        colli_slide_result result;
        s->at = random_point(&r, 5);
        s->at.y = random_between(&r, 0.1f, 1.5f);
        const colli_status status = slide_with(s, 0, 0, 0, NULL, &result);
        if (status == COLLI_ERROR_NO_ROOM) {
            assert_vec_near(s->moved, 0, 0, 0, 0);
            refused++;
            continue;
        }
        assert_false(arena_blocks(a, s->body, s->at, *VEC(0, 0, 0)));
        assert_vec_near(s->moved, result.push.x, result.push.y, result.push.z, 1e-5);
        freed += status == COLLI_INSIDE;
    }
    assert_true(freed > 50 && refused < 10);
    arena_destroy(a);
}

SCENE(bad_arguments)
{
    const colli_shape *body = &s->body, negative = colli_shape_sphere(-1),
                      unknown = colli_shape_make(99, 1, 1, 1), nan = colli_shape_box(1, NAN, 1);
    const colli_vec3 *o = VEC(0, 2, 0), *nowhere = VEC(NAN, 0, 0);
    const struct {
        const colli_shape *shape;
        const colli_vec3 *from, *move;
        colli_slide_options options;
        colli_status why;
    } cases[] = {{NULL, o, o, .why = COLLI_ERROR_NULL},
                 {body, NULL, o, .why = COLLI_ERROR_NULL},
                 {body, o, NULL, .why = COLLI_ERROR_NULL},
                 {&negative, o, o, .why = COLLI_ERROR_NEGATIVE},
                 {&unknown, o, o, .why = COLLI_ERROR_KIND},
                 {&nan, o, o, .why = COLLI_ERROR_NOT_FINITE},
                 {body, nowhere, o, .why = COLLI_ERROR_NOT_FINITE},
                 {body, o, nowhere, .why = COLLI_ERROR_NOT_FINITE},
                 {body, o, VEC(2e9, 0, 0), .why = COLLI_ERROR_LIMIT},
                 {body, o, o, {.skin = -1}, COLLI_ERROR_NEGATIVE},
                 {body, o, o, {.flags = 2}, COLLI_ERROR_OPTION},
                 {body, o, o, {.filter.reserved[2] = 1}, COLLI_ERROR_OPTION}};
    stage_floor(s);
    const colli_geometry *mesh = s->geometries[0];
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_equal(colli_world_slide(s->world, cases[i].shape, cases[i].from, cases[i].move,
                                           &cases[i].options, &s->at, NULL),
                         cases[i].why);
        assert_int_equal(colli_slide_geometry(mesh, NULL, cases[i].shape, cases[i].from,
                                              cases[i].move, &cases[i].options, &s->at, NULL),
                         cases[i].why);
    }
    assert_int_equal(colli_world_slide(NULL, body, o, o, NULL, &s->at, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_slide(s->world, body, o, o, NULL, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_slide_geometry(NULL, NULL, body, o, o, NULL, &s->at, NULL),
                     COLLI_ERROR_NULL);
    assert_int_equal(colli_slide_geometry(mesh, &(colli_transform){.position = *nowhere}, body, o,
                                          o, NULL, &s->at, NULL),
                     COLLI_ERROR_NOT_FINITE);
    assert_vec_near(s->at, 0, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_ALL_BODIES(flush_boxes),
        WITH_ALL_BODIES(shallow_graze),
        WITH_ALL_BODIES(resting_start),
        WITH_ALL_BODIES(overlap_sideways),
        WITH_ALL_BODIES(follows_a_crease_and_rests_at_its_end),
        WITH_ALL_BODIES(stops_and_filters),
        WITH_ALL_BODIES(slides_on_placed_geometry),
        WITH_ALL_BODIES(never_ends_inside_or_outside),
        WITH_BODY(turned_shapes_never_end_inside_or_outside, BOX),
        WITH_ALL_BODIES(bad_starts_end_clear_or_are_refused),
        STAGED(bad_arguments, CAPSULE, "meshes", true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
