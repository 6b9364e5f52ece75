/* Moves by velocity, flying, contacts, and surfaces with rules. */
#include "support/stage.h"

/* It rises toward +x from the origin. */
static colli_id add_ramp(stage *s, double degrees, double length)
{
    const float x = (float)(length * cos(degrees * DEGREES)),
                y = (float)(length * sin(degrees * DEGREES));
    return stage_prism(s, {0, 0}, {x, 0}, {x, y});
}

static colli_vec3 fall(const stage *s, colli_vec3 velocity)
{
    velocity.y -= GRAVITY * s->dt;
    return velocity;
}

SCENE(a_velocity_along_a_ramp_stays_on_the_ground)
{
    add_ramp(s, 20, 40);
    stage_stand(s, 2, 1, 0);
    colli_vec3 velocity = *VEC(6 * cos(20 * DEGREES), 6 * sin(20 * DEGREES), 0);
    for (int tick = 0; tick < 120; tick++) {
        velocity = stage_slide(s, velocity);
        assert_reports(s, COLLI_ON_GROUND);
    }
    assert_vec_near(velocity, 6 * cos(20 * DEGREES), 6 * sin(20 * DEGREES), 0, 1e-2);
    assert_near(s->at.x, 2 + 12 * cos(20 * DEGREES), 1e-2);
    velocity.y += 3;
    stage_slide(s, velocity);
    assert_lacks(s, COLLI_ON_GROUND);
}

SCENE(gravity_alone_causes_no_creep)
{
    add_ramp(s, 30, 40);
    stage_spawn(s, 5, 5, 0);
    colli_vec3 velocity = {0, 0, 0};
    for (int tick = 0; tick < 120; tick++) velocity = stage_slide(s, fall(s, velocity));
    assert_reports(s, COLLI_ON_GROUND);
    assert_near(s->at.x, 5, 1e-3);
    assert_vec_near(velocity, 0, 0, 0, 0);
}

SCENE(a_corner_takes_all_of_the_velocity)
{
    for (int side = -1; side <= 1; side += 2) {
        const test_solid wall = solid_box(*VEC(-20, -9, side - 1), *VEC(1, 9, side + 1));
        stage_turn(s, stage_solid(s, &wall), VEC(0, 1, 0), side * 20 * DEGREES);
    }
    for (s->flags = 0; s->flags <= COLLI_MOVE_FLY; s->flags += COLLI_MOVE_FLY) {
        stage_spawn(s, -5, 0, 0.3);
        colli_vec3 velocity = {18.75f, 0, 0};
        for (int tick = 0; tick < 30; tick++) velocity = stage_slide(s, velocity);
        assert_vec_near(velocity, 0, 0, 0, 1e-3);
        assert_vec_near(s->moved, 0, 0, 0, 1e-5);
    }
}

SCENE(leaves_a_slide_at_the_speed_that_it_had)
{
    add_ramp(s, 50, 10);
    for (int by_velocity = 0; by_velocity < 2; by_velocity++) {
        stage_spawn(s, 6, 8, 0);
        colli_vec3 velocity = {0, 0, 0}, before = velocity;
        while (stage_feet(s) > -2) {
            if (by_velocity) velocity = stage_slide(s, fall(s, velocity));
            else stage_walk(s, 0, 0);
            if (stage_feet(s) < 2)
                assert_vec_near(s->moved, before.x, before.y, 0, 1.5 * GRAVITY * s->dt * s->dt);
            before = s->moved;
        }
        assert_near(s->moved.x * 60, -sqrt(2 * GRAVITY * 7.2) * cos(50 * DEGREES), 1);
    }
}

/* Drives the character and a plain slide alike, and holds them to within 1% of the way made. */
static void agrees_with_a_slide(stage *s, colli_vec3 velocity, colli_vec3 thrust, int ticks)
{
    colli_slide_result slid = {.velocity = velocity};
    const colli_vec3 start = s->at;
    colli_vec3 at = start;
    while (ticks--) {
        velocity = stage_slide(s, colli_vec3_add(fall(s, velocity), thrust));
        const colli_slide_options options = {.velocity =
                                                 colli_vec3_add(fall(s, slid.velocity), thrust)};
        const colli_vec3 move = colli_vec3_scale(options.velocity, s->dt);
        assert_true(colli_world_slide(s->world, &s->body, &at, &move, &options, &at, &slid) >= 0);
    }
    assert_between(length_of(colli_vec3_sub(s->at, at)), 0,
                   0.01 * length_of(colli_vec3_sub(at, start)));
    assert_between(length_of(colli_vec3_sub(velocity, slid.velocity)), 0,
                   0.01 * length_of(velocity));
}

SCENE(surfs_as_a_slide_does)
{
    add_ramp(s, 60, 40);
    stage_spawn(s, 10, 18.5, -45);
    agrees_with_a_slide(s, *VEC(0, 0, 25), *VEC(0.5, 0, 0), 120);
    assert_reports(s, COLLI_ON_STEEP);
}

SCENE(launches_off_a_ramp_as_a_slide_does)
{
    stage_floor(s);
    add_ramp(s, 30, 9);
    s->flags = COLLI_MOVE_NO_SNAP;
    for (int across = 0; across <= 10; across += 10) {
        stage_stand(s, -3, 0, 0);
        agrees_with_a_slide(s, *VEC(31, 0, across), *VEC(0, 0, 0), 60);
        assert_between(stage_feet(s), 5, 10);
    }
}

SCENE(jumps_up_stairs_as_fast_as_it_walks)
{
    stage_floor(s);
    for (int i = 0; i < 40; i++) stage_box(s, 1 + 0.5 * i, 0, -2, 30, 0.25 * (i + 1), 2);
    s->flags = COLLI_MOVE_AIR_STEP;
    stage_stand(s, 0, 0, 0);
    colli_vec3 velocity = {10, 0, 0};
    for (int tick = 0; tick < 90; tick++) {
        if (s->report->flags & COLLI_ON_GROUND) velocity.y = 8;
        velocity = stage_slide(s, fall(s, velocity));
    }
    assert_between(s->at.x, 14.25, 15.01);
    stage_stand(s, 0, 0, 0);
    for (int tick = 0; tick < 90; tick++) stage_jump(s, 10, 0, 8);
    assert_between(s->at.x, 14.25, 15.01);
}

SCENE(keeps_its_velocity_on_stairs)
{
    stage_floor(s);
    for (int i = 0; i < 10; i++) stage_box(s, 1 + 0.5 * i, 0, -2, 15 - 0.5 * i, 0.25 * (i + 1), 2);
    stage_stand(s, 0, 0, 0);
    s->flags = COLLI_MOVE_NO_SNAP;
    for (int tick = 0; tick < 170; tick++) stage_slide(s, *VEC(3, -1, 0));
    assert_stands_at(s, 2.5);
    s->flags = 0;
    stage_stand(s, 0, 0, 0);
    colli_vec3 velocity = {5, 0, 0};
    for (int tick = 0; tick < 200; tick++) {
        velocity = stage_slide(s, fall(s, velocity));
        assert_reports(s, COLLI_ON_GROUND);
    }
    assert_vec_near(velocity, 5, 0, 0, 0.05);
}

SCENE(swims_up_a_bank_that_it_cannot_walk)
{
    add_ramp(s, 50, 10);
    stage_spawn(s, -1, 1, 0);
    s->flags = COLLI_MOVE_FLY;
    stage_walk_for(s, 3, 0, 2);
    assert_near(s->moved.y * 60, 3 * sin(50 * DEGREES) * cos(50 * DEGREES), 0.01);
    assert_int_equal(s->report->flags, COLLI_ON_WALL);
    s->flags = 0;
    stage_walk_for(s, 0, 0, 0.2);
    assert_reports(s, COLLI_ON_STEEP);
}

SCENE(lists_its_contacts_in_order)
{
    s->next.material = 3;
    colli_id floor = stage_floor(s);
    s->next.material = 5;
    colli_id wall = stage_box(s, 1, 0, -9, 2, 9, 9);
    stage_spawn(s, 0, 0.9, 0);
    s->dt = 0.1f;
    stage_slide(s, *VEC(20, -12, 3));
    assert_vec_near(s->report->velocity, 0, 0, 3, 1e-3);
    const colli_contact *first = s->report->contacts, *last = first + s->report->contact_count - 1;
    assert_true(first->collider == wall && first->material == 5 && last->collider == floor &&
                last->material == 3);
    assert_vec_near(first->normal, -1, 0, 0, 1e-4);
    assert_near(first->speed, 20, 1e-2);
    assert_near(last->speed, 12, 1e-2);
    s->dt = 0;
    stage_slide(s, *VEC(20, -12, 3));
    assert_vec_near(s->report->velocity, 20, -12, 3, 0);
    assert_int_equal(colli_character_slide(s->character, VEC(NAN, 0, 0), 1, 0, NULL),
                     COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_character_slide(s->character, VEC(1, 0, 0), -1, 0, NULL),
                     COLLI_ERROR_NEGATIVE);
}

SCENE(says_when_it_has_more_contacts_than_it_lists)
{
    stage_floor(s);
    for (int i = 0; i < 30; i++) stage_box(s, 1 + 0.3 * i, 0, -2, 30, 0.1 * (i + 1), 2);
    stage_stand(s, 0, 0, 0);
    stage_move(s, 12, -0.1, 0);
    assert_int_equal(s->report->contact_count, COLLI_MAX_MOVE_CONTACTS);
    assert_reports(s, COLLI_MORE_CONTACTS);
}

SCENE(keeps_its_speed_along_a_slope)
{
    add_ramp(s, 40, 40);
    s->options.flags = COLLI_CHARACTER_SLOPE_SPEED;
    stage_stand(s, 5, 5, 0);
    for (int way = -1; way <= 1; way += 2) {
        stage_walk(s, 6 * way, 0);
        assert_near(length_of(s->moved), 0.1, 1e-4);
    }
}

SCENE(lands_where_it_jumped_on_a_ferry)
{
    colli_id ferry = stage_box(s, -9, -1, -9, 9, 0, 9);
    s->options.flags = COLLI_CHARACTER_KEEP_VELOCITY;
    for (int by_velocity = 0; by_velocity < 2; by_velocity++) {
        stage_place(s, ferry, 0, -0.5, 0);
        stage_stand(s, 0, 0, 0);
        colli_vec3 velocity = {0, 7, 0};
        for (int tick = 1; tick <= 60; tick++) {
            stage_place(s, ferry, 0.1 * tick, -0.5, 0);
            if (by_velocity) velocity = stage_slide(s, fall(s, velocity));
            else stage_jump(s, 0, 0, tick == 1 ? 7 : 0);
            if (tick == 20) assert_lacks(s, COLLI_ON_GROUND);
        }
        assert_stands_at(s, 0);
        assert_near(s->at.x, 6, 1e-3);
    }
}

SCENE(slides_off_what_it_may_not_walk_on)
{
    for (int by_material = 0; by_material < 2; by_material++) {
        stage_clear(s);
        s->next = (colli_collider){.flags = 0};
        stage_floor(s);
        s->next =
            (colli_collider){.flags = by_material ? 0 : COLLI_COLLIDER_NO_WALK, .material = 6};
        s->options.no_walk_materials = by_material ? 2 : 1;
        add_ramp(s, 20, 20);
        stage_spawn(s, 5, 2, 0);
        stage_walk_for(s, 0, 0, 0.5);
        assert_reports(s, COLLI_ON_STEEP);
        stage_walk_for(s, 0, 0, 2);
        stage_walk_for(s, 3, 0, 2);
        assert_stands_at(s, 0);
    }
}

SCENE(stops_at_what_it_may_not_step_on)
{
    for (int by_material = 0; by_material < 2; by_material++) {
        stage_clear(s);
        s->next = (colli_collider){.flags = 0};
        stage_floor(s);
        s->next =
            (colli_collider){.flags = by_material ? 0 : COLLI_COLLIDER_NO_STEP, .material = 6};
        s->options.no_step_materials = by_material ? 4 : 1;
        stage_box(s, 1, 0, -2, 9, 0.3, 2);
        stage_stand(s, 0, 0, 0);
        stage_walk_for(s, 3, 0, 1);
        assert_stands_at(s, 0);
        for (int tick = 0; tick < 60; tick++) stage_jump(s, 3, 0, tick ? 0 : 5);
        assert_stands_at(s, 0.3);
    }
}

SCENE(rides_a_conveyor)
{
    s->next =
        (colli_collider){.surface_velocity = {2, 0, 0}, .conveyor_materials = 4, .material = 4};
    colli_id belt = stage_box(s, -5, -1, -5, 5, 0, 5);
    stage_turn(s, belt, VEC(0, 1, 0), 90 * DEGREES);
    s->next.material = 3;
    stage_box(s, -5, -1, -15, 5, 0, -5);
    stage_stand(s, 0, 0, 0);
    assert_vec_near(s->moved, 0, 0, -2 / 60.0, 1e-5);
    assert_vec_near(s->report->ground_velocity, 0, 0, -2, 1e-4);
    stage_walk_for(s, 0, 0, 4);
    assert_between(s->at.z, -5.4, -4.6);
    assert_vec_near(s->moved, 0, 0, 0, 0);
}

SCENE(is_carried_by_what_it_holds)
{
    colli_id ladder = stage_box(s, 0.6, 0, -1, 0.7, 9, 1);
    stage_spawn(s, 0, 3, 0);
    s->flags = COLLI_MOVE_FLY;
    assert_ok(colli_character_hold(s->character, ladder));
    for (int tick = 1; tick <= 60; tick++) {
        stage_place(s, ladder, 0.65 + 0.1 * tick, 4.5, 0.05 * tick);
        stage_slide(s, *VEC(0, 1, 0));
    }
    assert_vec_near(s->at, 6, 4 + s->body.half.y, 3, 1e-4);
    assert_ok(colli_character_hold(s->character, 0));
    stage_place(s, ladder, 9, 4.5, 3);
    stage_slide(s, *VEC(0, 0, 0));
    assert_vec_near(s->moved, 0, 0, 0, 0);
    assert_ok(colli_world_remove(s->world, ladder));
    assert_int_equal(colli_character_hold(s->character, ladder), COLLI_ERROR_STALE_ID);
}

SCENE(a_resting_body_notices_a_new_conveyor)
{
    colli_id floor = stage_floor(s);
    stage_stand(s, 0, 0, 0);
    stage_walk_for(s, 0, 0, 0.2);
    assert_ok(colli_world_remove(s->world, floor));
    s->next.surface_velocity.x = 3;
    stage_floor(s);
    stage_walk_for(s, 0, 0, 1);
    assert_near(s->at.x, 3 * (1 - s->dt), 1e-3);
    assert_int_equal(colli_character_move(s->character, VEC(0, 0, 0), 1e9f, 0, NULL),
                     COLLI_ERROR_LIMIT);
}

/* A game's friction takes a velocity through every size that a float has. */
SCENE(a_velocity_that_dies_away_stays_finite)
{
    stage_prism(s, {-9, -1}, {9, -1}, {9, 8});
    stage_box(s, -9, -9, 0.52, 9, 20, 9);
    s->options.flags = COLLI_CHARACTER_SLOPE_SPEED;
    for (uint32_t flags = 0; flags < 2 * COLLI_MOVE_AIR_STEP; flags++) {
        stage_stand(s, 0, 4, 0);
        s->flags = flags;
        for (int halvings = 0; halvings < 150; halvings++) {
            const double speed = ldexp(1, -halvings), fall = halvings % 2 ? -0.3 : 0;
            assert_between(
                length_of(stage_slide(s, *VEC(halvings % 4 < 2 ? speed : -speed, fall, speed))), 0,
                2);
            stage_walk(s, speed, speed);
            assert_between(length_of(s->at), 0, 20);
        }
        s->flags = 0;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_ALL_BODIES(a_velocity_along_a_ramp_stays_on_the_ground),
        WITH_ALL_BODIES(gravity_alone_causes_no_creep),
        WITH_ALL_BODIES(a_corner_takes_all_of_the_velocity),
        WITH_WALKERS(leaves_a_slide_at_the_speed_that_it_had),
        WITH_ALL_BODIES(surfs_as_a_slide_does),
        WITH_ALL_BODIES(launches_off_a_ramp_as_a_slide_does),
        WITH_WALKERS(jumps_up_stairs_as_fast_as_it_walks),
        WITH_WALKERS(keeps_its_velocity_on_stairs),
        WITH_ALL_BODIES(swims_up_a_bank_that_it_cannot_walk),
        WITH_WALKERS(lists_its_contacts_in_order),
        WITH_BODY(says_when_it_has_more_contacts_than_it_lists, BOX),
        WITH_WALKERS(keeps_its_speed_along_a_slope),
        WITH_WALKERS(lands_where_it_jumped_on_a_ferry),
        WITH_ALL_BODIES(slides_off_what_it_may_not_walk_on),
        WITH_WALKERS(stops_at_what_it_may_not_step_on),
        WITH_WALKERS(rides_a_conveyor),
        WITH_WALKERS(is_carried_by_what_it_holds),
        WITH_WALKERS(a_resting_body_notices_a_new_conveyor),
        WITH_WALKERS(a_velocity_that_dies_away_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
