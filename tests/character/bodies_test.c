/* Bodies that turn, hulls and box sets, and options that change in play. */
#include "support/faulty_allocator.h"
#include "support/stage.h"

static colli_shape horse(void) { return colli_shape_box(1.3f, 0.8f, 0.35f); }

static bool overlaps_turned(const stage *s)
{
    colli_shape body = s->body;
    body.rotation = turn_about(VEC(0, 1, 0), s->report->yaw);
    return colli_world_overlap(s->world, &body, &s->report->position, NULL, NULL, 0) > 0;
}

SCENE(a_horse_shoulders_itself_off_a_wall)
{
    s->body = horse();
    stage_floor(s);
    stage_box(s, -9, 0, 0.36, 9, 3, 0.37);
    stage_stand(s, 0, 0, 0);
    for (int tick = 0; tick < 120; tick++) {
        assert_ok(colli_character_turn(s->character, (float)(0.75 * DEGREES)));
        assert_false(overlaps_turned(s));
        stage_walk(s, 0, 0);
    }
    assert_near(s->report->yaw, 90 * DEGREES, 1e-4);
    assert_near(s->at.z, 0.36 - hypot(1.3, 0.35), RESTING_GAP);
    assert_ok(colli_character_turn(s->character, (float)(180 * DEGREES)));
    assert_near(s->report->yaw, -90 * DEGREES, 1e-4);
    assert_int_equal(colli_character_turn(s->character, NAN), COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_character_turn(s->character, 7), COLLI_ERROR_LIMIT);
}

/* A half turn ends free, but there is no way to get there. */
SCENE(a_turn_is_swept)
{
    s->body = horse();
    stage_floor(s);
    for (int side = -1; side <= 1; side += 2)
        stage_box(s, -9, 0, 0.6 * side - 0.005, 9, 3, 0.6 * side + 0.005);
    stage_stand(s, 0, 0, 0);
    assert_int_equal(colli_character_turn(s->character, (float)(180 * DEGREES)), COLLI_HIT);
    assert_near(1.3 * sin((double)s->report->yaw) + 0.35 * cos((double)s->report->yaw), 0.585,
                0.01);
    assert_false(overlaps_turned(s));
}

SCENE(turns_on_a_slope_without_creeping)
{
    stage_turn(s, stage_box(s, -50, -0.2, -50, 50, 0, 50), VEC(0, 0, 1), 20 * DEGREES);
    stage_stand(s, 0, 0.5, 0);
    for (int tick = 1; tick <= 720; tick++) {
        colli_shape body = s->body;
        body.rotation = turn_about(VEC(0, 1, 0), 2 * tick * DEGREES);
        assert_ok(tick % 360 < 180 ? colli_character_set_shape(s->character, &body)
                                   : colli_character_turn(s->character, 0.03f));
        stage_walk(s, 0, 0);
    }
    assert_near(s->at.x, 0, 0.005);
}

SCENE(turns_with_its_platform)
{
    s->body = horse();
    s->options.flags = COLLI_CHARACTER_TURN_WITH_GROUND;
    colli_id disc = stage_box(s, -5, -1, -5, 5, 0, 5);
    stage_stand(s, 2, 0, 0);
    for (int tick = 1; tick <= 100; tick++) {
        stage_turn(s, disc, VEC(0, 1, 0), 0.02 * tick);
        stage_walk(s, 0, 0);
    }
    assert_near(s->report->yaw, 2, 1e-3);
    assert_vec_near(s->at, 2 * cos(2), 0.805, -2 * sin(2), 2e-3);
}

SCENE(gives_the_plane_under_its_feet)
{
    colli_plane plane;
    s->body = horse();
    stage_turn(s, stage_box(s, -5, -1, -5, 5, 0, 5), VEC(0.6, 0, 0.8), 0.3);
    stage_spawn(s, 0, 1, 0);
    assert_int_equal(colli_character_get_footprint(s->character, &plane), COLLI_MISS);
    assert_near(plane.offset, 1, 1e-6);
    stage_walk_for(s, 0, 0, 1);
    assert_ok(colli_character_turn(s->character, 1));
    stage_walk(s, 0, 0);
    assert_int_equal(colli_character_get_footprint(s->character, &plane), COLLI_HIT);
    assert_vec_near(plane.normal, -0.8 * sin(0.3), cos(0.3), 0.6 * sin(0.3), 1e-3);
    assert_near(plane.offset, 0.5 - 0.5 * cos(0.3), 1e-3);

    /* With its front on a step, and its back on the floor. */
    stage_clear(s);
    stage_floor(s);
    stage_box(s, 0.5, 0, -5, 5, 0.3, 5);
    stage_stand(s, 0, 0.3, 0);
    assert_int_equal(colli_character_get_footprint(s->character, &plane), COLLI_HIT);
    assert_near(-plane.normal.x / plane.normal.y, 0.3 / (1.6 * 1.3), 1e-3);
    assert_int_equal(colli_character_get_footprint(s->character, NULL), COLLI_ERROR_NULL);
}

/* Its position is at its feet, and the points are the game's own only during the call. */
SCENE(a_hull_walks_up_stairs)
{
    colli_vec3 points[] = {{-0.3f, 0, -0.3f}, {0.3f, 0, -0.3f}, {0, 0, 0.4f}, {0, 1.7f, 0}};
    stage_floor(s);
    for (int i = 0; i < 4; i++) stage_box(s, 1 + i, 0, -2, 9, 0.3 * (i + 1), 2);
    s->body = colli_shape_hull(points, 4, 0);
    s->options.layers = 2;
    stage_stand(s, 0, 0.1, 0);
    points[3].y = 0;
    assert_int_equal(colli_character_set_shape(s->character, &s->body), COLLI_ERROR_DEGENERATE);
    stage_walk_for(s, 3, 0, 2);
    assert_near(s->at.x, 6, 0.01);
    assert_stands_at(s, 1.2);
    assert_int_equal(colli_world_ray(s->world, VEC(5, 2.7, 0), VEC(2, 0, 0), NULL, NULL),
                     COLLI_HIT);
}

/* Two legs and a beam. */
static colli_geometry *add_arch(stage *s)
{
    const colli_obb boxes[] = {
        {{0, 1, -0.8f}, {0.2f, 1, 0.1f}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        {{0, 1, 0.8f}, {0.2f, 1, 0.1f}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        {{0, 1.9f, 0}, {0.2f, 0.1f, 0.9f}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    assert_ok(colli_boxset_create(boxes, 3, NULL, NULL, &s->geometries[s->geometry_count]));
    return s->geometries[s->geometry_count++];
}

SCENE(a_box_set_keeps_its_hollows)
{
    stage_floor(s);
    stage_box(s, 2, 0, -0.3, 2.5, 1.5, 0.3);
    colli_id post = stage_box(s, 5, 0, -0.3, 5.5, 1.9, 0.3);
    s->options.step_height = COLLI_OFF;
    s->options.layers = 2;
    stage_spawn(s, 0, 0.01 - s->body.half.y, 0);
    assert_ok(colli_character_set_boxes(s->character, add_arch(s)));
    stage_walk_for(s, 3, 0, 2);
    assert_vec_near(s->at, 4.8, 0, 0, RESTING_GAP);
    assert_int_equal(s->report->wall.collider, post);
    assert_int_equal(colli_world_ray(s->world, VEC(3, 1, 0), VEC(1.99, 0, 0), NULL, NULL),
                     COLLI_MISS);
    assert_int_equal(colli_world_ray(s->world, VEC(3, 1, 0.8), VEC(1.99, 0, 0), NULL, NULL),
                     COLLI_HIT);

    colli_character_state state;
    assert_ok(colli_character_save(s->character, &state));
    stage_walk_for(s, -3, 0, 0.3);
    assert_ok(colli_character_set_shape(s->character, &s->body));
    assert_ok(colli_character_restore(s->character, &state));
    assert_int_equal(colli_world_ray(s->world, VEC(3, 1, 0.8), VEC(1.99, 0, 0), NULL, NULL),
                     COLLI_HIT);
    assert_int_equal(colli_character_restore(stage_extra(s, s->body, 0, 9, 0), &state),
                     COLLI_ERROR_KIND);
}

/* Each starts with its nose at a tree, a little more to one side than the last. */
SCENE(goats_slide_round_a_tree)
{
    const colli_obb goat[] = {
        {{0, 0.7f, 0}, {0.5f, 0.2f, 0.2f}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        {{0.6f, 1, 0}, {0.1f, 0.1f, 0.1f}, {{0.8f, 0, 0.6f}, {0, 1, 0}, {-0.6f, 0, 0.8f}}},
        {{0.4f, 0.25f, 0}, {0.06f, 0.25f, 0.18f}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        {{-0.4f, 0.25f, 0}, {0.06f, 0.25f, 0.18f}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    colli_geometry **boxes = &s->geometries[s->geometry_count++];
    assert_ok(colli_boxset_create(goat, 4, NULL, NULL, boxes));
    stage_floor(s);
    stage_shape(s, colli_shape_cylinder(0.4f, 6), 2, 3, 0);
    for (int i = 0; i < 100; i++) {
        stage_spawn(s, 0, 0.01 - s->body.half.y, 0.01 * i - 0.495);
        assert_ok(colli_character_set_boxes(s->character, *boxes));
        stage_walk_for(s, 3, 0, 3);
        assert_between(s->at.x, 4, 9.01);
    }
}

SCENE(a_body_that_cannot_be_stored_changes_nothing)
{
    const colli_vec3 points[] = {{-0.3f, 0, -0.3f}, {0.3f, 0, -0.3f}, {0, 0, 0.4f}, {0, 1.7f, 0}};
    const colli_shape hull = colli_shape_hull(points, 4, 0);
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    stage_floor(s);
    stage_box(s, -5, 1.2, -5, 5, 2, 5);
    s->body.half.y = 0.5f;
    assert_ok(colli_character_create(s->world, &s->body, VEC(0, 0.51, 0), NULL, &heap.allocator,
                                     &s->character));
    assert_ok(colli_character_move(s->character, VEC(0, -1, 0), 0, 0, NULL));
    colli_character_state before, after;
    assert_ok(colli_character_save(s->character, &before));
    for (size_t fails = 0; fails < 2; fails++) {
        const colli_status why = fails ? COLLI_ERROR_MEMORY : COLLI_ERROR_NO_ROOM;
        faulty_allocator_fail_nth(&heap, fails);
        assert_int_equal(colli_character_set_shape(s->character, &hull), why);
        faulty_allocator_fail_nth(&heap, fails);
        assert_int_equal(colli_character_set_boxes(s->character, add_arch(s)), why);
    }
    if (s->meshes)
        assert_int_equal(colli_character_set_boxes(s->character, s->geometries[0]),
                         COLLI_ERROR_KIND);
    assert_ok(colli_character_save(s->character, &after));
    assert_memory_equal(&before, &after, sizeof after);
    assert_int_equal(heap.live_blocks, 1);
    colli_character_destroy(s->character);
    s->character = NULL;
}

SCENE(tucks_about_its_head_in_the_air)
{
    const colli_shape tucked = colli_shape_make(s->kind, 0.3f, 0.5f, 0.3f);
    s->options.flags = COLLI_CHARACTER_TUCK;
    stage_floor(s);
    stage_spawn(s, 0, 1, 0);
    assert_ok(colli_character_set_shape(s->character, &tucked));
    assert_near(s->report->position.y + 0.5, 2.8, 1e-5);
    stage_move(s, 0, -1.7, 0);
    assert_ok(colli_character_set_shape(s->character, &s->body));
    assert_near(s->report->position.y - 0.9, 0.1, 1e-5);
    stage_walk_for(s, 0, 0, 1);
    assert_ok(colli_character_set_shape(s->character, &tucked));
    assert_near(s->report->position.y - 0.5, 0.005, 1e-3);
}

SCENE(options_change_in_play_and_roll_back)
{
    colli_character_options options;
    colli_character_state first, later;
    colli_collider body;
    stage_floor(s);
    stage_box(s, 1, 0, -2, 9, 0.5, 2);
    s->next.flags = COLLI_COLLIDER_TRIGGER;
    stage_shape(s, colli_shape_sphere(20), 0, 0, 0);
    s->options.layers = 2;
    stage_stand(s, 0, 0, 0);
    const colli_id id = s->report->body;
    assert_ok(colli_world_get(s->world, id, &body));
    body.user = s;
    assert_ok(colli_world_set(s->world, id, &body));
    assert_ok(colli_character_save(s->character, &first));

    assert_ok(colli_character_get_options(s->character, &options));
    assert_near(options.max_slope, 45 * DEGREES, 1e-6);
    options.step_height = -2;
    assert_int_equal(colli_character_set_options(s->character, &options), COLLI_ERROR_NEGATIVE);
    options.step_height = 0.6f;
    options.layers = 0;
    assert_ok(colli_character_set_options(s->character, &options));
    assert_ok(colli_character_save(s->character, &later));
    for (int pass = 0; pass < 3; pass++) {
        const bool changed = pass != 1;
        if (pass) assert_ok(colli_character_restore(s->character, changed ? &later : &first));
        assert_int_equal(colli_world_ray(s->world, VEC(-1, 1, 0), VEC(1, 0, 0), NULL, NULL),
                         !changed);
        stage_walk(s, 3, 0);
        assert_int_equal(s->report->entered_count + s->report->left_count, 0);
        stage_walk_for(s, 3, 0, 1);
        assert_stands_at(s, changed ? 0.5 : 0);
    }
    assert_int_equal(s->report->body, id);
    assert_ok(colli_world_get(s->world, id, &body));
    assert_ptr_equal(body.user, s);
}

SCENE(becomes_solid_in_play)
{
    stage_spawn(s, 0, 0, 0);
    s->options.layers = 4;
    assert_ok(colli_character_set_options(s->character, &s->options));
    colli_hit hit;
    assert_int_equal(
        colli_world_ray(s->world, VEC(-1, 1, 0), VEC(1, 0, 0), &(colli_filter){.layers = 4}, &hit),
        COLLI_HIT);
    assert_int_equal(hit.collider, s->report->body);
    s->options.flags = 16;
    assert_int_equal(colli_character_set_options(s->character, &s->options), COLLI_ERROR_OPTION);
    assert_int_equal(colli_character_set_options(s->character, NULL), COLLI_ERROR_NULL);
}

SCENE(a_shift_of_the_origin_is_no_motion)
{
    s->offset = *VEC(4096, 0, 0);
    colli_id ferry = stage_box(s, -3, -1, -3, 3, 0, 3);
    s->next.flags = COLLI_COLLIDER_TRIGGER;
    stage_box(s, -1, 0, -1, 1, 2, 1);
    stage_box(s, -2000, 0, -1, -1999, 2, 1);
    s->options.layers = 2;
    stage_stand(s, 0, 0, 0);
    stage_place(s, ferry, 0.125, -0.5, 0);
    assert_int_equal(colli_world_shift(s->world, VEC(COLLI_MAX_COORDINATE, 0, 0)),
                     COLLI_ERROR_LIMIT);
    assert_ok(colli_world_shift(s->world, VEC(-4096, 0, 0)));
    assert_ok(colli_character_shift(s->character, VEC(-4096, 0, 0)));
    assert_near(s->report->position.x, 0, 0);
    s->offset.x = 0;
    stage_walk(s, 0, 0);
    assert_near(s->at.x, 0.125, 1e-6);
    assert_near(s->report->ground_velocity.x, 7.5, 1e-3);
    assert_int_equal(s->report->entered_count + s->report->left_count, 0);
    assert_stands_at(s, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_BODY(a_horse_shoulders_itself_off_a_wall, BOX),
        WITH_BODY(a_turn_is_swept, BOX),
        WITH_BODY(turns_on_a_slope_without_creeping, BOX),
        WITH_BODY(turns_with_its_platform, BOX),
        WITH_BODY(gives_the_plane_under_its_feet, BOX),
        WITH_BODY(a_hull_walks_up_stairs, BOX),
        WITH_BODY(a_box_set_keeps_its_hollows, BOX),
        WITH_BODY(goats_slide_round_a_tree, BOX),
        WITH_BODY(a_body_that_cannot_be_stored_changes_nothing, CAPSULE),
        WITH_WALKERS(tucks_about_its_head_in_the_air),
        WITH_WALKERS(options_change_in_play_and_roll_back),
        WITH_BODY(becomes_solid_in_play, CAPSULE),
        WITH_WALKERS(a_shift_of_the_origin_is_no_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
