/* Bad arguments and failed allocations get a status that names the cause, and change nothing. */
#include "support/faulty_allocator.h"
#include "support/stage.h"

static const struct {
    float value;
    colli_status why;
} bad_sizes[] = {{NAN, COLLI_ERROR_NOT_FINITE},
                 {INFINITY, COLLI_ERROR_NOT_FINITE},
                 {2e9f, COLLI_ERROR_LIMIT},
                 {-2, COLLI_ERROR_NEGATIVE}};
enum { BAD_COORDINATES = 3, BAD_SIZES = 4 };

static void assert_not_made(stage *s, const colli_shape *shape, const colli_vec3 *position,
                            colli_character_options options, colli_status why)
{
    options.layers = 2;
    assert_int_equal(
        colli_character_create(s->world, shape, position, &options, NULL, &s->character), why);
    assert_null(s->character);
    assert_int_equal(colli_world_closest(s->world, NULL, VEC(0, 0, 0), 100, NULL, NULL),
                     COLLI_MISS);
}

#define OPTIONS(...) ((colli_character_options){__VA_ARGS__})

SCENE(create_checks_its_arguments)
{
    const colli_shape *body = &s->body;
    const colli_vec3 *o = &s->at;
    for (int i = 0; i < BAD_SIZES; i++) {
        const float bad = bad_sizes[i].value;
        const colli_status why = bad_sizes[i].why;
        const colli_shape box = colli_shape_box(1, bad, 1);
        assert_not_made(s, &box, o, s->options, why);
        assert_not_made(s, body, o, OPTIONS(.max_slope = bad), why);
        assert_not_made(s, body, o, OPTIONS(.step_height = bad), why);
        assert_not_made(s, body, o, OPTIONS(.snap_distance = bad), why);
        assert_not_made(s, body, o, OPTIONS(.skin = bad), why);
        if (i >= BAD_COORDINATES) continue;
        assert_not_made(s, body, VEC(0, 0, bad), s->options, why);
        assert_not_made(s, body, o, OPTIONS(.up = {bad, 1, 0}), why);
    }
    assert_not_made(s, NULL, o, s->options, COLLI_ERROR_NULL);
    assert_not_made(s, body, NULL, s->options, COLLI_ERROR_NULL);
    assert_not_made(s, body, o, OPTIONS(.max_slope = 45), COLLI_ERROR_LIMIT);
    assert_not_made(s, body, o, OPTIONS(.plane_normal = {0, 1, 1}), COLLI_ERROR_DEGENERATE);
    assert_not_made(s, body, o, OPTIONS(.filter.flags = 64), COLLI_ERROR_OPTION);
    assert_int_equal(colli_character_create(NULL, body, o, NULL, NULL, &s->character),
                     COLLI_ERROR_NULL);
    assert_int_equal(colli_character_create(s->world, body, o, NULL, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(
        colli_character_create(s->world, body, o, NULL, &(colli_allocator){0}, &s->character),
        COLLI_ERROR_NULL);
    assert_ok(colli_character_create(s->world, body, o, NULL, NULL, &s->character));
}

SCENE(a_null_character_is_refused)
{
    colli_character_state state = {{0}};
    const colli_vec3 *v = VEC(0, 1, 0);
    assert_int_equal(colli_character_move(NULL, v, 0, 0, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_character_walk(NULL, v, 0, 0, 0, 0, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_character_teleport(NULL, v), COLLI_ERROR_NULL);
    assert_int_equal(colli_character_set_shape(NULL, &s->body), COLLI_ERROR_NULL);
    assert_int_equal(colli_character_set_up(NULL, v), COLLI_ERROR_NULL);
    assert_int_equal(colli_character_save(NULL, &state), COLLI_ERROR_NULL);
    assert_int_equal(colli_character_restore(NULL, &state), COLLI_ERROR_NULL);
    assert_null(colli_character_get_report(NULL));
    colli_character_destroy(NULL);
}

static void try_bad_vector(stage *s, const colli_vec3 *bad, colli_status why)
{
    assert_int_equal(colli_character_move(s->character, bad, 0, 0, &s->at), why);
    assert_int_equal(colli_character_walk(s->character, bad, 0, 1, 1, 0, &s->at), why);
    assert_int_equal(colli_character_teleport(s->character, bad), why);
    assert_int_equal(colli_character_set_up(s->character, bad), why);
}

static void try_bad_shape(stage *s, colli_shape bad, colli_status why)
{
    colli_character *other;
    assert_int_equal(colli_character_set_shape(s->character, &bad), why);
    assert_int_equal(colli_character_create(s->world, &bad, &s->at, NULL, NULL, &other), why);
}

SCENE(bad_calls_change_nothing)
{
    static const colli_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    colli_character_state before, after;
    stage_floor(s);
    stage_stand(s, 0, 0, 0);
    colli_character *c = s->character;
    const colli_vec3 *v = VEC(1, 0, 0), at = s->at;
    const colli_character_report report = *s->report;
    assert_ok(colli_character_save(c, &before));
    for (int i = 0; i < BAD_SIZES; i++) {
        const float bad = bad_sizes[i].value;
        const colli_status why = bad_sizes[i].why;
        assert_int_equal(colli_character_move(c, v, bad, 0, &s->at), why);
        assert_int_equal(colli_character_walk(c, v, bad, 1, 1, 0, &s->at), why);
        assert_int_equal(colli_character_walk(c, v, 1, bad, 1, 0, &s->at), why);
        assert_int_equal(colli_character_walk(c, v, 1, 1, bad, 0, &s->at), why);
        try_bad_shape(s, colli_shape_sphere(bad), why);
        if (i < BAD_COORDINATES) try_bad_vector(s, VEC(bad, 0, 0), why);
    }
    try_bad_vector(s, NULL, COLLI_ERROR_NULL);
    try_bad_shape(s, colli_shape_hull(corners, 3, 0), COLLI_ERROR_DEGENERATE);
    try_bad_shape(s, colli_shape_triangle(corners), COLLI_ERROR_KIND);
    try_bad_shape(s, colli_shape_sphere(0), COLLI_ERROR_DEGENERATE);
    try_bad_shape(s, colli_shape_box(1, 0, 1), COLLI_ERROR_DEGENERATE);
    assert_int_equal(colli_character_move(c, v, 0, 32, &s->at), COLLI_ERROR_OPTION);
    assert_int_equal(colli_character_walk(c, v, 0, 1, 1, 32, &s->at), COLLI_ERROR_OPTION);
    assert_int_equal(colli_character_walk(c, v, 0, 1e9f, 1e9f, 0, &s->at), COLLI_ERROR_LIMIT);
    assert_int_equal(colli_character_set_shape(c, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_character_set_up(c, VEC(0, 0, 0)), COLLI_ERROR_DEGENERATE);
    assert_int_equal(colli_character_save(c, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_character_restore(c, NULL), COLLI_ERROR_NULL);

    assert_ok(colli_character_save(c, &after));
    assert_memory_equal(&after, &before, sizeof after);
    assert_memory_equal(s->report, &report, sizeof report);
    assert_memory_equal(&s->at, &at, sizeof at);
    stage_walk(s, 3, 0);
    assert_vec_near(s->moved, 0.05, 0, 0, 1e-6);
}

SCENE(stays_within_the_largest_coordinate)
{
    stage_spawn(s, 0, 0, 0);
    stage_move(s, 9e8, 0, 0);
    assert_near(s->at.x, 9e8, 100);
    assert_int_equal(colli_character_move(s->character, VEC(9e8, 0, 0), 0, 0, NULL),
                     COLLI_ERROR_LIMIT);
}

SCENE(outlives_its_own_collider)
{
    stage_floor(s);
    s->options.layers = 2;
    stage_stand(s, 0, 0, 0);
    assert_ok(colli_world_remove(s->world, s->report->body));
    colli_id wall = stage_box(s, 2, 0, -5, 3, 3, 5);
    assert_ok(colli_character_set_shape(s->character, &s->body));
    stage_walk_for(s, 3, 0, 1);
    assert_near(s->at.x, 2 - s->body.half.x, RESTING_GAP);
    colli_character_destroy(s->character);
    s->character = NULL;
    assert_ok(colli_world_remove(s->world, wall));
}

SCENE(survives_each_failed_allocation_and_moves_without_any)
{
    faulty_allocator heap;
    colli_world *world;
    colli_character *c = NULL;
    faulty_allocator_init(&heap);
    s->options.layers = 2;
    size_t n = 1;
    for (;; n++) {
        faulty_allocator_fail_nth(&heap, 0);
        assert_ok(colli_world_create(NULL, &heap.allocator, &world));
        faulty_allocator_fail_nth(&heap, n);
        colli_status status =
            colli_character_create(world, &s->body, &s->at, &s->options, &heap.allocator, &c);
        if (!heap.failed) break;
        assert_int_equal(status, COLLI_ERROR_MEMORY);
        assert_null(c);
        assert_int_equal(colli_world_overlap(world, &s->body, &s->at, NULL, NULL, 0), 0);
        colli_world_destroy(world);
        assert_no_leaks(&heap);
    }
    assert_true(n > 1);

    const size_t calls = heap.calls;
    const colli_shape giant = colli_shape_box(50, 90, 50);
    colli_character_state state;
    assert_ok(colli_character_save(c, &state));
    for (int tick = 0; tick < 100; tick++)
        assert_ok(colli_character_move(c, VEC(99, 0, 7), 0, 0, NULL));
    assert_ok(colli_character_set_shape(c, &giant));
    assert_ok(colli_character_set_up(c, VEC(1, 1, 0)));
    assert_ok(colli_character_teleport(c, VEC(-1000, 0, 0)));
    assert_ok(colli_character_restore(c, &state));
    assert_int_equal(heap.calls, calls);
    colli_character_destroy(c);
    colli_world_destroy(world);
    assert_no_leaks(&heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(create_checks_its_arguments, CAPSULE, "shapes", false),
        STAGED(a_null_character_is_refused, CAPSULE, "shapes", false),
        WITH_WALKERS(bad_calls_change_nothing),
        STAGED(stays_within_the_largest_coordinate, CAPSULE, "shapes", false),
        WITH_BODY(outlives_its_own_collider, CAPSULE),
        STAGED(survives_each_failed_allocation_and_moves_without_any, CAPSULE, "shapes", false),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
