/* A character meets moving colliders along their relative path, at any speed and tick rate. */
#include "support/reference.h"
#include "support/stage.h"

#include "character/character.h"

static void place_with(stage *s, colli_id id, colli_vec3 position, double yaw, uint32_t flags)
{
    const colli_transform placement = {.position = position,
                                       .rotation = turn_about(VEC(0, 1, 0), yaw)};
    assert_ok(colli_world_place(s->world, id, &placement, flags));
}

SCENE(lands_on_a_one_way_ledge_that_rises_to_meet_it)
{
    s->next.flags = COLLI_COLLIDER_ONE_WAY;
    for (int speed = 1; speed <= 32; speed *= 2)
        for (int drop = 0; drop < 14; drop++) {
            stage_clear(s);
            colli_id ledge = stage_shape(s, colli_shape_box(2, 0.05f, 2), 0, 0, 0);
            stage_spawn(s, 0, 2 + 0.07 * drop, 0);
            for (int tick = 1; tick <= 60; tick++) {
                stage_place(s, ledge, 0, speed * tick / 60.0, 0);
                stage_walk(s, 0, 0);
            }
            assert_stands_at(s, speed + 0.05);
        }
}

SCENE(stays_on_a_one_way_ledge_that_tilts)
{
    s->next.flags = COLLI_COLLIDER_ONE_WAY;
    colli_id ledge = stage_shape(s, colli_shape_box(4, 0.05f, 4), 0, 0, 0);
    stage_stand(s, 2, 0.05, 0);
    for (int tick = 1; tick <= 120; tick++) {
        stage_turn(s, ledge, VEC(0, 0, 1), 0.4 * sin(tick * 0.2));
        stage_walk(s, 0, 0);
        assert_reports(s, COLLI_ON_GROUND);
    }
}

/* It rises onto an edge and comes down again, but gets nowhere by that. */
SCENE(does_not_creep_on_a_seesaw)
{
    colli_id deck = stage_box(s, -4, -0.2, -4, 4, 0, 4);
    stage_stand(s, 2, 0, 0);
    for (int tick = 1; tick <= 1200; tick++) {
        stage_turn(s, deck, VEC(0, 0, 1), 0.4 * sin(tick * 3 * DEGREES));
        stage_walk(s, 0, 0);
    }
    assert_near(s->at.x, 2, 0.005);
}

/* A leaf 4 long and 0.1 thick, with its hinge at the origin. */
static colli_id add_door(stage *s)
{
    const test_solid leaf = solid_box(*VEC(0, 0, -0.05), *VEC(4, 2.5, 0.05));
    return stage_solid(s, &leaf);
}

static double side_of_door(const stage *s, double yaw)
{
    return s->at.x * sin(yaw) + s->at.z * cos(yaw);
}

SCENE(is_pushed_by_a_fast_door)
{
    for (int speed = 4; speed <= 32; speed += 7) {
        stage_clear(s);
        stage_floor(s);
        colli_id door = add_door(s);
        stage_stand(s, 2.5, 0, -0.06 - s->body.half.z);
        for (int tick = 1; tick <= 3; tick++) {
            const double yaw = speed / 2.5 * tick / 60;
            place_with(s, door, *VEC(0, 0, 0), yaw, 0);
            stage_walk(s, 0, 0);
            assert_between(side_of_door(s, yaw), -0.6, -0.05 - s->body.half.z);
            assert_lacks(s, COLLI_CRUSHED);
        }
    }
}

SCENE(is_pushed_by_a_continuous_move_at_any_speed)
{
    stage_box(s, -10, -1, -10, 2000, 0, 10);
    colli_id wall = stage_box(s, -1.02, 0, -5, -1, 3, 5);
    stage_stand(s, 0, 0, 0);
    place_with(s, wall, *VEC(1000, 1.5, 0), 0, COLLI_PLACE_CONTINUOUS);
    stage_walk(s, 0, 0);
    assert_near(s->at.x, 1000.01 + s->body.half.x, RESTING_GAP);
    assert_stands_at(s, 0);
    assert_int_equal(s->report->contacts[0].collider, wall);
    assert_near(s->report->contacts[0].speed, 60000, 100);

    colli_id door = add_door(s);
    assert_ok(colli_character_teleport(s->character, VEC(1.5, s->body.half.y + 0.01, -1)));
    place_with(s, door, *VEC(0, 0, 0), 1.5, COLLI_PLACE_CONTINUOUS);
    stage_walk(s, 0, 0);
    assert_between(side_of_door(s, 1.5), -0.6, -0.05 - s->body.half.z);
}

SCENE(reports_a_crusher_that_went_right_through_it)
{
    stage_floor(s);
    stage_box(s, 1, 0, -5, 2, 3, 5);
    colli_id wall = stage_box(s, -1.02, 0, -5, -1, 3, 5);
    stage_stand(s, 0, 0, 0);
    place_with(s, wall, *VEC(5, 1.5, 0), 0, COLLI_PLACE_CONTINUOUS);
    stage_walk(s, 0, 0);
    assert_int_equal(s->report->crusher, wall);
    assert_near(s->at.x, 1 - s->body.half.x, RESTING_GAP);
    stage_walk(s, 0, 0);
    assert_lacks(s, COLLI_CRUSHED);
}

SCENE(meets_each_of_four_placements)
{
    stage_floor(s);
    colli_id wall = stage_box(s, -0.62, 0, -5, -0.6, 3, 5);
    stage_stand(s, 0, 0, 0);
    const double there_and_back[] = {-0.1, 0.4, 0.9, -3};
    for (int i = 0; i < 4; i++) stage_place(s, wall, there_and_back[i], 1.5, 0);
    stage_walk(s, 0, 0);
    assert_near(s->at.x, 0.91 + s->body.half.x, RESTING_GAP);
}

SCENE(keeps_its_place_in_a_fast_carriage_of_several_colliders)
{
    const colli_id parts[] = {stage_box(s, -1, -0.2, -1, 1, 0, 1),
                              stage_box(s, -0.7, 0, -1, -0.6, 3, 1),
                              stage_box(s, 0.6, 0, -1, 0.7, 3, 1)};
    const colli_vec3 middles[] = {{0, -0.1f, 0}, {-0.65f, 1.5f, 0}, {0.65f, 1.5f, 0}};
    stage_stand(s, 0, 0, 0);
    for (int placement = 1; placement <= 120; placement++) {
        for (int i = 0; i < 3; i++)
            stage_place(s, parts[i], middles[i].x + 0.9 * placement, middles[i].y, 0);
        if (placement % 4 == 0 || placement > 60) stage_walk(s, 0, 0);
        if (placement > 90) stage_walk(s, 0, 0);
    }
    assert_near(s->at.x, 108, 1e-3);
    assert_stands_at(s, 0);
}

SCENE(a_teleport_carries_and_pushes_nobody)
{
    colli_id belt = stage_box(s, -5, -1, -1, 5, 0, 1);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 30; tick++) {
        if (tick % 10 == 0) place_with(s, belt, *VEC(-0.1, -0.5, 0), 0, COLLI_PLACE_TELEPORT);
        stage_place(s, belt, 0.1 * (tick % 10), -0.5, 0);
        stage_walk(s, 0, 0);
        assert_near(s->moved.x, 0.1, 1e-5);
    }
    for (int later = 0; later <= 5; later += 5) {
        place_with(s, belt, *VEC(0, -0.5, 0), 0, COLLI_PLACE_TELEPORT);
        stage_stand(s, 0, 0, 0);
        place_with(s, belt, *VEC(20, -0.5, 0), 0, COLLI_PLACE_TELEPORT);
        for (int i = 1; i <= later; i++) stage_place(s, belt, 20 + 0.1 * i, -0.5, 0);
        stage_walk(s, 0, 0);
        assert_near(s->at.x, 0, 1e-6);
        assert_lacks(s, COLLI_ON_GROUND);
    }
    assert_int_equal(colli_world_place(s->world, belt, NULL, 3), COLLI_ERROR_OPTION);
}

SCENE(is_pushed_over_a_step)
{
    stage_floor(s);
    stage_box(s, 1, 0, -5, 9, 0.3, 5);
    colli_id wall = stage_box(s, -1.1, 0, -5, -1, 3, 5);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 100; tick++) {
        stage_place(s, wall, -1.05 + 0.04 * tick, 1.5, 0);
        stage_walk(s, 0, 0);
        assert_lacks(s, COLLI_CRUSHED);
    }
    assert_near(s->at.x, 3 + s->body.half.x, RESTING_GAP);
    assert_stands_at(s, 0.3);
}

SCENE(is_squeezed_out_of_a_wedge)
{
    stage_floor(s);
    colli_id press = stage_box(s, -3, 3, -3, 3, 3.2, 3);
    stage_turn(s, press, VEC(0, 0, 1), 15 * DEGREES);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 200; tick++) {
        stage_place(s, press, 0, 3.1 - 0.015 * tick, 0);
        stage_walk(s, 0, 0);
        assert_lacks(s, COLLI_CRUSHED);
    }
    assert_between(s->at.x, 2.9, 3.6);
}

static int entered, left;

static void count_events(stage *s, double speed, int ticks)
{
    while (ticks--) {
        stage_walk(s, speed, 0);
        entered += (int)s->report->entered_count;
        left += (int)s->report->left_count;
    }
}

SCENE(notices_a_trigger_that_passes_over_it)
{
    stage_floor(s);
    s->next.flags = COLLI_COLLIDER_TRIGGER;
    colli_id blade = add_door(s);
    stage_stand(s, 2, 0, -2);
    for (uint32_t flags = 0; flags <= COLLI_PLACE_TELEPORT; flags++) {
        entered = left = 0;
        place_with(s, blade, *VEC(0, 0, 0), 0, COLLI_PLACE_TELEPORT);
        place_with(s, blade, *VEC(0, 0, 0), 1.5, flags);
        count_events(s, 0, 2);
        assert_true(entered == left && entered == (flags != COLLI_PLACE_TELEPORT));
    }
}

SCENE(does_not_cross_a_trigger_that_rides_with_it)
{
    colli_id train = stage_box(s, -3, -1, -3, 3, 0, 3);
    s->next.flags = COLLI_COLLIDER_TRIGGER;
    colli_id gate = stage_box(s, -1.1, 0, -3, -1, 3, 3);
    stage_stand(s, 0, 0, 0);
    entered = 0;
    for (int tick = 1; tick <= 5; tick++) {
        place_with(s, train, *VEC(2 * tick, -0.5, 0), 0, COLLI_PLACE_CONTINUOUS);
        place_with(s, gate, *VEC(2 * tick - 1.05, 1.5, 0), 0, COLLI_PLACE_CONTINUOUS);
        count_events(s, 0, 1);
    }
    assert_int_equal(entered, 0);
}

/* The way through the middle has the diagonals of the cube's faces straight above and beside it. */
SCENE(triggers_have_insides)
{
    const test_solid cube = solid_box(*VEC(-3, -3, -3), *VEC(3, 3, 3));
    const uint32_t contents[] = {COLLI_CONTENTS_TRIGGER, COLLI_CONTENTS_WATER};
    for (int form = 0; form < 4; form++) {
        stage_clear(s);
        s->next.flags = 0;
        stage_box(s, -9, -2, -9, 9, -s->body.half.y - 0.005, 9);
        s->next.flags = COLLI_COLLIDER_TRIGGER;
        if (form < 2) {
            const colli_brush zone = {
                .planes = cube.planes, .plane_count = cube.plane_count, .contents = contents[form]};
            assert_ok(colli_brush_create(&zone, 1, NULL, NULL, &s->geometries[s->geometry_count]));
            add_collider(s->world, (colli_collider){.geometry = s->geometries[s->geometry_count++],
                                                    .flags = COLLI_COLLIDER_TRIGGER});
        } else if (form == 2) {
            stage_triangles(s, cube.triangles, cube.triangle_count);
        } else { /* two curtains have no inside */
            const colli_vec3 curtains[] = {{-2, -9, -9}, {-2, -9, 9}, {-2, 9, 0},
                                           {2, -9, 9},   {2, -9, -9}, {2, 9, 0}};
            stage_triangles(s, curtains, 2);
        }
        stage_spawn(s, -5, -s->body.half.y, 0);
        entered = left = 0;
        count_events(s, 3.75, 160);
        assert_true(entered == left && entered == (form == 3 ? 2 : 1));
    }
}

static int32_t accept_all(void *user, colli_id id) { return !user && id; }

SCENE(a_change_far_away_leaves_what_it_knows)
{
    static const float heights[4] = {0};
    stage_floor(s);
    colli_id far = stage_box(s, 50, 0, 0, 51, 1, 1), near = stage_box(s, 0.55, 0, 0, 1, 1, 1);
    const colli_heightfield terrain = {.samples = heights, .size = {2, 2}};
    assert_ok(colli_heightfield_create(
        &terrain, &(colli_heightfield_options){.flags = COLLI_HEIGHTFIELD_EDITABLE}, NULL,
        &s->geometries[s->geometry_count]));
    add_collider(s->world, (colli_collider){.geometry = s->geometries[s->geometry_count++],
                                            .placement.position.z = 70});
    s->options.filter.accept = accept_all;
    stage_stand(s, 0.2, 0, 0);
    stage_place(s, far, 60, 0.5, 0);
    stage_box(s, 30, 0, 0, 31, 1, 1);
    colli_body_refresh(&s->character->body);
    assert_true(s->character->body.resting || !WITH_CACHE);
    stage_place(s, near, 0.78, 0.5, 0.5);
    colli_body_refresh(&s->character->body);
    assert_false(s->character->body.resting);
}

SCENE(is_carried_through_more_placements_than_are_kept)
{
    colli_id lift = stage_box(s, -1, -0.2, -1, 1, 0, 1);
    stage_stand(s, 0, 0, 0);
    for (int count = 1, made = 0; count <= 20; count++) {
        for (int i = 0; i < count; i++, made++)
            stage_place(s, lift, 0.5 + 0.5 * made, 0.1 * made, 0);
        stage_walk(s, 0, 0);
        assert_near(s->at.x, 0.5 * made, 1e-3);
        assert_stands_at(s, 0.1 * made);
    }
}

SCENE(a_collider_from_a_pool_has_not_come_the_whole_way)
{
    colli_collider crate;
    stage_floor(s);
    s->options.filter.layers = 1;
    s->next.layers = 2;
    const colli_id id = stage_box(s, -1, 0, -1, 1, 2, 1);
    stage_stand(s, 0, 0, 0);
    assert_ok(colli_world_get(s->world, id, &crate));
    crate.layers = 1;
    crate.placement.position.x += 1.2f;
    assert_ok(colli_world_set(s->world, id, &crate));
    stage_walk(s, 0, 0);
    assert_between(s->at.x, -0.1 - RESTING_GAP, -0.1);
    assert_near(s->at.z, 0, 1e-3);
}

SCENE(can_be_saved_after_any_number_of_turns)
{
    colli_character_state state;
    colli_id table = stage_box(s, -2, -0.2, -2, 2, 0, 2);
    stage_stand(s, 1, 0, 0);
    for (int tick = 1; tick <= 400; tick++) {
        stage_turn(s, table, VEC(0, 1, 0), 0.4 * tick);
        assert_ok(colli_character_turn(s->character, 0));
    }
    assert_ok(colli_character_save(s->character, &state));
    assert_ok(colli_character_restore(s->character, &state));
    stage_walk(s, 0, 0);
    assert_near(cos((double)s->report->ground_turn), cos(160), 1e-2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_ALL_BODIES(lands_on_a_one_way_ledge_that_rises_to_meet_it),
        WITH_WALKERS(stays_on_a_one_way_ledge_that_tilts),
        WITH_ALL_BODIES(does_not_creep_on_a_seesaw),
        WITH_TALL_BODIES(is_pushed_by_a_fast_door),
        WITH_TALL_BODIES(is_pushed_by_a_continuous_move_at_any_speed),
        WITH_ALL_BODIES(reports_a_crusher_that_went_right_through_it),
        WITH_ALL_BODIES(meets_each_of_four_placements),
        WITH_ALL_BODIES(keeps_its_place_in_a_fast_carriage_of_several_colliders),
        WITH_WALKERS(a_teleport_carries_and_pushes_nobody),
        WITH_ALL_BODIES(is_pushed_over_a_step),
        WITH_TALL_BODIES(is_squeezed_out_of_a_wedge),
        WITH_WALKERS(notices_a_trigger_that_passes_over_it),
        WITH_WALKERS(does_not_cross_a_trigger_that_rides_with_it),
        WITH_WALKERS(triggers_have_insides),
        WITH_BODY(a_change_far_away_leaves_what_it_knows, CAPSULE),
        WITH_WALKERS(is_carried_through_more_placements_than_are_kept),
        WITH_WALKERS(a_collider_from_a_pool_has_not_come_the_whole_way),
        WITH_BODY(can_be_saved_after_any_number_of_turns, CAPSULE),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
