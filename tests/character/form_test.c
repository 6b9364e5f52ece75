/* Putting a character somewhere, and changing its shape and its up. */
#include "support/stage.h"

static void assert_clear(const stage *s, const colli_shape *body)
{
    const colli_filter others = {.ignore = s->report->body};
    assert_int_equal(colli_world_overlap(s->world, body, &s->at, &others, NULL, 0), 0);
}

static colli_status teleport(stage *s, double x, double y, double z)
{
    colli_status status = colli_character_teleport(s->character, VEC(x, y, z));
    stage_look(s);
    return status;
}

SCENE(teleports_and_forgets_its_fall_and_its_ground)
{
    colli_id raft = stage_box(s, -2, -1, -2, 2, 0, 2);
    stage_stand(s, 0, 0, 0);
    stage_place(s, raft, 1, -0.5, 0);
    for (int again = 0; again < 2; again++) {
        assert_ok(teleport(s, 3000, 5, -7));
        assert_vec_near(s->at, 3000, 5, -7, 0);
        assert_int_equal(s->report->flags, 0);
        stage_walk(s, 0, 0);
        assert_vec_near(s->moved, 0, -0.0028, 0, 0.0001);
        stage_walk_for(s, 0, 0, 1);
    }
}

SCENE(teleports_to_the_nearest_free_place)
{
    stage_floor(s);
    stage_box(s, 2, 0, -5, 5, 5, 5);
    stage_stand(s, 0, 0, 0);
    assert_int_equal(teleport(s, 1.9, s->body.half.y - 0.2, 1), COLLI_INSIDE);
    assert_vec_near(s->at, 2 - s->body.half.x, s->body.half.y, 1, RESTING_GAP);
    assert_clear(s, &s->body);
    stage_walk_for(s, -1, 0, 0.2);
    assert_stands_at(s, 0);
}

static void add_bedrock(stage *s)
{
    for (int i = 0; i < 27; i++) {
        const int x = i % 3 * 30 + 55, y = i / 3 % 3 * 30 - 45, z = i / 9 * 30 - 45;
        stage_box(s, x, y, z, x + 30, y + 30, z + 30);
    }
}

SCENE(a_teleport_into_bedrock_is_refused)
{
    stage_box(s, -5, -1, -5, 5, 0, 5);
    add_bedrock(s);
    stage_stand(s, 0, 0, 0);
    assert_int_equal(teleport(s, 100, 0, 0), COLLI_ERROR_NO_ROOM);
    assert_vec_near(s->moved, 0, 0, 0, 0);
    stage_walk(s, 3, 0);
    assert_vec_near(s->moved, 0.05, 0, 0, 1e-5);
    assert_stands_at(s, 0);

    stage_spawn(s, 100, 0, 0);
    stage_walk(s, 0, 0);
    assert_reports(s, COLLI_CRUSHED);
    assert_ok(teleport(s, 0, 1, 0));
    stage_walk_for(s, 0, 0, 0.5);
    assert_int_equal(s->report->flags, COLLI_ON_GROUND);
}

SCENE(a_spawn_in_a_wide_block_does_not_leave_through_the_floor)
{
    stage_box(s, -9, -0.1, -9, 9, 0, 9);
    stage_box(s, -2.4, 0, -2.4, 2.4, 9, 2.4);
    stage_box(s, 0.1, 0, -0.2, 0.2, 9, 0.2);
    stage_box(s, -0.2, 0, -0.2, -0.1, 9, 0.2);
    stage_spawn(s, 0, -0.1, 0);
    stage_walk(s, 0, 0);
    assert_between(stage_feet(s), -0.11, 9.1);
}

SCENE(gets_out_of_where_it_spawned)
{
    const double half = s->body.half.y;
    const colli_vec3 feet[] = {*VEC(-5, -0.1, 0),  *VEC(-5, -half, 0), *VEC(0, 0, 0),
                               *VEC(0.1, -0.3, 0), *VEC(5, 0, 0),      *VEC(10, 0, 0),
                               *VEC(15, 0, 0)};
    stage_floor(s);
    stage_box(s, -0.01, 0, -5, 0.01, 5, 5);    /* a thin wall */
    stage_box(s, 4.5, 0, -0.5, 5.5, 0.8, 0.5); /* a crate */
    stage_box(s, 9.7, 0, -0.7, 9.8, 5, 0.7);   /* a slot that is too narrow */
    stage_box(s, 10.2, 0, -0.7, 10.3, 5, 0.7);
    stage_box(s, 14, 0.8, -1, 16, 0.9, 1); /* a table */
    for (size_t i = 0; i < sizeof feet / sizeof feet[0]; i++) {
        stage_spawn(s, feet[i].x, feet[i].y, feet[i].z);
        stage_walk(s, 0, 0);
        assert_lacks(s, COLLI_CRUSHED);
        assert_clear(s, &s->body);
        assert_between(length_of(s->moved), 0, 2);
        stage_walk_for(s, 0, 0, 1);
        assert_reports(s, COLLI_ON_GROUND);
        assert_between(stage_feet(s), 0, 1);
    }
}

static colli_status set_shape(stage *s, colli_shape shape)
{
    colli_status status = colli_character_set_shape(s->character, &shape);
    if (status >= 0) s->body = shape;
    stage_look(s);
    return status;
}

SCENE(crouches_with_its_feet_in_place)
{
    const colli_shape standing = s->body, crouched = colli_shape_make(s->kind, 0.3f, 0.5f, 0.3f);
    colli_hit hit;
    stage_floor(s);
    stage_box(s, 1, 1.1, -5, 3, 3, 5);
    s->options.layers = 2;
    stage_stand(s, 0, 0, 0);
    stage_walk_for(s, 3, 0, 1);
    assert_between(s->at.x, 0.68, 0.72);
    assert_ok(set_shape(s, crouched));
    assert_stands_at(s, 0);
    assert_int_equal(colli_world_ray(s->world, VEC(s->at.x, 2, 0), VEC(0, -2, 0), NULL, &hit), 1);
    assert_near(hit.point.y, 1, RESTING_GAP);
    stage_walk_for(s, 3, 0, 0.5);
    assert_int_equal(set_shape(s, standing), COLLI_ERROR_NO_ROOM);
    assert_vec_near(s->moved, 0, 0, 0, 0);
    stage_walk_for(s, 3, 0, 0.5);
    assert_ok(set_shape(s, standing));
    stage_jump(s, 0, 0, 6);
    assert_between(s->moved.y, 0.09, 0.1);
}

SCENE(crouches_on_a_slope_beside_a_wall_without_drifting)
{
    stage_prism(s, {-10, -7}, {10, -7}, {10, 7});
    stage_box(s, -9, -9, 1, 9, 9, 2);
    stage_stand(s, 0, 0.5, 0);
    stage_walk_for(s, 0, 3, 1);
    const colli_vec3 start = s->at;
    for (int i = 0; i < 40; i++) {
        assert_ok(set_shape(s, colli_shape_make(s->kind, 0.3f, i % 2 ? 0.9f : 0.5f, 0.3f)));
        stage_walk_for(s, 0, 0, 0.1);
        assert_reports(s, COLLI_ON_GROUND);
        assert_clear(s, &s->body);
    }
    assert_vec_near(s->at, start.x, start.y, start.z, RESTING_GAP);
}

SCENE(takes_any_other_shape)
{
    stage_floor(s);
    stage_stand(s, 0, 0, 0);
    for (uint32_t kind = COLLI_SHAPE_SPHERE; kind <= COLLI_SHAPE_ELLIPSOID; kind++) {
        assert_ok(set_shape(s, standard_body(kind)));
        assert_stands_at(s, 0);
        stage_walk(s, 3, 0);
        assert_vec_near(s->moved, 0.05, 0, 0, 1e-4);
    }
}

SCENE(walks_on_each_side_of_a_room)
{
    static const colli_vec3 ups[] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {0, 0, -1},
                                     {0, 0, 1}, {-1, 0, 0}, {0, 1, 0}};
    for (int side = -4; side <= 3; side += 7) {
        stage_box(s, side, -4, -4, side + 1, 4, 4);
        stage_box(s, -4, side, -4, 4, side + 1, 4);
        stage_box(s, -4, -4, side, 4, 4, side + 1);
    }
    stage_stand(s, 0, -3, 0);
    for (size_t i = 0; i < sizeof ups / sizeof ups[0]; i++) {
        assert_ok(colli_character_set_up(s->character, &ups[i]));
        stage_walk_for(s, 0, 0, 1.2);
        assert_reports(s, COLLI_ON_GROUND);
        assert_vec_near(s->report->ground.normal, ups[i].x, ups[i].y, ups[i].z, 1e-4);
        assert_between(colli_vec3_dot(s->at, ups[i]) + 3 - s->body.half.y, 0, RESTING_GAP);
    }
}

SCENE(cannot_turn_where_there_is_no_room)
{
    stage_floor(s);
    stage_box(s, -1.4, 0, -50, -0.4, 50, 50);
    stage_box(s, 0.4, 0, -50, 1.4, 50, 50);
    stage_stand(s, 0, 0, 0);
    assert_int_equal(colli_character_set_up(s->character, VEC(1, 0, 0)), COLLI_ERROR_NO_ROOM);
    stage_walk(s, 0, 3);
    assert_vec_near(s->moved, 0, 0, 0.05, 1e-5);
    assert_stands_at(s, 0);
}

SCENE(walks_round_a_planet)
{
    stage_shape(s, colli_shape_sphere(10), 0, 0, 0);
    stage_stand(s, 0, 10, 0);
    double angle = 0;
    for (int tick = 0; tick < 720; tick++) {
        const colli_vec3 up = colli_vec3_scale(s->at, (float)(1 / length_of(s->at)));
        const colli_vec3 ahead = colli_vec3_scale(colli_vec3_cross(*VEC(0.6, 0, 0.8), up), 6);
        assert_ok(colli_character_set_up(s->character, &s->at));
        assert_ok(colli_character_walk(s->character, &ahead, 0, GRAVITY, s->dt, 0, NULL));
        stage_look(s);
        assert_int_equal(s->report->flags, COLLI_ON_GROUND);
        assert_between(length_of(s->at) - 10 - s->body.half.y, 0, RESTING_GAP);
        angle += colli_vec3_dot(s->moved, ahead) / 6 / length_of(s->at);
    }
    assert_near(angle, 72 / (10 + s->body.half.y), 0.05);
}

SCENE(works_in_any_unit)
{
    for (int power = -3; power <= 5; power += 2) {
        const float u = powf(10, (float)power);
        const colli_vec3 half = colli_vec3_scale(standard_body(s->kind).half, u);
        stage_clear(s);
        stage_box(s, -9 * u, -u, -9 * u, 9 * u, 0, 9 * u);
        stage_box(s, u, 0, -9 * u, 9 * u, 0.15 * u, 9 * u);
        stage_box(s, 3 * u, 0, -9 * u, 9 * u, u, 9 * u);
        s->body = colli_shape_make(s->kind, half.x, half.y, half.z);
        s->options.step_height = 0;
        stage_spawn(s, 0, 0, 0);
        for (int tick = 0; tick < 100; tick++) stage_move(s, 0.05 * u, -0.005 * u, 0.02 * u);
        assert_int_equal(s->report->flags, COLLI_ON_GROUND | COLLI_ON_WALL);
        assert_vec_near(s->at, 2.99 * u - half.x, 0.16 * u + half.y, 2 * u, 0.01 * u);
    }
}

SCENE(keeps_the_skin_that_it_is_given)
{
    stage_floor(s);
    stage_box(s, 2, 0, -5, 3, 3, 5);
    s->options.skin = 0.05f;
    stage_stand(s, 0, 0.2, 0);
    stage_walk_for(s, 3, 0, 1);
    assert_vec_near(s->at, 1.95 - s->body.half.x, 0.05 + s->body.half.y, 0, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_WALKERS(teleports_and_forgets_its_fall_and_its_ground),
        WITH_ALL_BODIES(teleports_to_the_nearest_free_place),
        STAGED(a_teleport_into_bedrock_is_refused, CAPSULE, "shapes", false),
        WITH_ALL_BODIES(gets_out_of_where_it_spawned),
        WITH_TALL_BODIES(crouches_with_its_feet_in_place),
        WITH_TALL_BODIES(crouches_on_a_slope_beside_a_wall_without_drifting),
        WITH_WALKERS(takes_any_other_shape),
        WITH_ALL_BODIES(walks_on_each_side_of_a_room),
        WITH_TALL_BODIES(cannot_turn_where_there_is_no_room),
        WITH_ALL_BODIES(a_spawn_in_a_wide_block_does_not_leave_through_the_floor),
        WITH_ALL_BODIES(walks_round_a_planet),
        WITH_ALL_BODIES(works_in_any_unit),
        WITH_ALL_BODIES(keeps_the_skin_that_it_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
