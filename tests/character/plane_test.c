/* A character that is locked to a plane. */
#include "support/arenas.h"

static void lock(stage *s) { s->options.plane_normal = *VEC(0, 0, 1); }

SCENE(gets_out_of_a_crate_or_another_player_within_its_plane)
{
    for (int way = 0; way < 4; way++) {
        const bool in_player = way & 1, teleports = way & 2;
        stage_clear(s);
        stage_floor(s);
        lock(s), s->options.layers = 2;
        if (in_player) stage_extra(s, s->body, 0, 0.905, 0);
        else stage_box(s, -1, 0, -0.25, 1, 1.5, 0.25);
        stage_spawn(s, teleports ? 9 : 0.1, 0.005, 0);
        if (teleports)
            assert_int_equal(colli_character_teleport(s->character, VEC(0.1, 0.905, 0)),
                             COLLI_INSIDE);
        stage_walk_for(s, 0, 0, 1);
        assert_true(s->at.z == 0);
        assert_true(fabsf(s->at.x) > (in_player ? 0.59 : 1.29) || stage_feet(s) > 1.5);
        assert_lacks(s, COLLI_CRUSHED);
    }
}

SCENE(is_crushed_by_a_thin_ram_and_does_not_slip_aside)
{
    stage_floor(s);
    stage_box(s, 1, 0, -0.1, 2, 6, 0.1);
    const colli_id ram = stage_box(s, -3, 0, -0.1, -1, 6, 0.1);
    lock(s);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 14; tick++) {
        stage_place(s, ram, 8.0 * tick / 60 - 2, 3, 0);
        stage_walk(s, 0, 0);
        assert_true(s->at.z == 0);
    }
    assert_reports(s, COLLI_CRUSHED);
}

/* In its plane, a slanting wall is a wall, a sideways roof is a floor, and a slanting door pushes.
 */
SCENE(meets_only_what_crosses_its_plane)
{
    stage_turn(s, stage_box(s, -20, -0.1, -3, 20, 0.1, 3), VEC(1, 0, 0), 55 * DEGREES);
    const colli_id door = stage_box(s, 2.9, -5, -3, 3.1, 5, 3);
    stage_turn(s, door, VEC(0, 1, 0), 50 * DEGREES);
    lock(s);
    stage_stand(s, 0, 1, 0);
    const colli_vec3 start = s->at;
    stage_walk_for(s, 2, 5, 0.5);
    assert_vec_near(s->at, start.x + 1, start.y, 0, 1e-3);
    stage_walk_for(s, 2, 0, 2);
    assert_reports(s, COLLI_ON_GROUND | COLLI_ON_WALL);
    assert_vec_near(s->moved, 0, 0, 0, 1e-5);
    const double stop = s->at.x;
    for (int tick = 1; tick <= 20; tick++) {
        stage_place(s, door, 3 - 0.1 * tick, 0, 0);
        stage_walk(s, 0, 0);
        assert_lacks(s, COLLI_CRUSHED);
    }
    assert_vec_near(s->at, stop - 2, start.y, 0, 0.01);
}

SCENE(rides_only_the_part_of_a_motion_that_lies_in_its_plane)
{
    s->next.surface_velocity.z = 3;
    const colli_id raft = stage_box(s, -9, -1, -9, 9, 0, 9);
    lock(s);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 30; tick++)
        stage_place(s, raft, 0.1 * tick, -0.5, 0.1 * tick), stage_walk(s, 0, 0);
    assert_vec_near(s->at, 3, s->body.half.y + 0.005, 0, 5e-3);
    assert_vec_near(s->report->ground_velocity, 6, 0, 0, 1e-3);
    assert_vec_near(stage_slide(s, *VEC(2, -1, 5)), 2, 0, 0, 1e-3);
}

/* In ragged levels and in any upright plane, hounded by a block and a stronger character. */
SCENE(never_leaves_its_plane_nor_enters_the_level)
{
    const walker_body judged = body_of_shape(s->body);
    double travelled = 0;
    for (unsigned long run = 0; run < 2 * ARENA_KINDS * seeds_wanted(); run++) {
        rng r = {run * 8 + s->kind};
        arena *a = arena_create((int)(run % ARENA_KINDS), &r);
        arena_install(a, PLAIN_SPACE, s);
        const vec start = arena_free_place(a, &judged, &r),
                  normal = heading(run % 2 ? random_between(&r, 0, 7) : 0);
        const colli_id block = stage_box(s, 20, 0, 0, 21.4, 1.8, 1.4);
        s->options = (colli_character_options){.layers = 2, .strength = 1};
        colli_character *bully = stage_extra(s, s->body, start.x, start.y, start.z);
        s->options =
            (colli_character_options){.layers = 2,
                                      .plane_normal = to_game(PLAIN_SPACE, scale(normal, 3)),
                                      .flags = random_below(&r, 16)};
        stage_spawn(s, start.x, start.y - s->body.half.y, start.z);
        colli_vec3 place = s->at, way = s->at, wish = s->at;
        for (int tick = 0; tick < 300; tick++) {
            if (tick % 50 == 0)
                way = random_direction(&r), place = colli_vec3_along(s->at, way, -2.5f);
            if (tick % 30 == 0) wish = random_point(&r, 6), s->flags = random_below(&r, 32);
            place = colli_vec3_along(place, way, 0.06f);
            assert_ok(colli_world_place(s->world, block, &(colli_transform){.position = place},
                                        tick % 50 ? 0 : COLLI_PLACE_TELEPORT));
            stage_jump(s, wish.x, wish.z, tick % 40 ? 0 : 6);
            const colli_vec3 chase = colli_vec3_scale(
                colli_vec3_sub(s->at, colli_character_get_report(bully)->position), 3);
            assert_ok(colli_character_walk(bully, &chase, 0, GRAVITY, s->dt, 0, NULL));
            assert_near(dot(sub(widen(s->report->position), start), normal), 0, 2e-5);
            if (tick) assert_false(arena_blocks(a, s->body, s->at, *VEC(0, 0, 0)));
            travelled += length_of(s->moved);
        }
        arena_destroy(a);
    }
    assert_true(travelled > 50);
}

SCENE(a_lock_that_is_set_in_play_holds_it_where_it_is)
{
    stage_floor(s);
    stage_stand(s, 0, 0, 0);
    stage_walk_for(s, 0, 2, 1);
    lock(s);
    assert_ok(colli_character_set_options(s->character, &s->options));
    stage_walk_for(s, 1, 2, 1);
    assert_vec_near(s->at, 1, s->body.half.y + 0.005, 2, 1e-3);
}

SCENE(up_must_lie_in_the_plane)
{
    stage_floor(s);
    lock(s);
    stage_stand(s, 0, 0, 0);
    assert_int_equal(colli_character_set_up(s->character, VEC(0, 1, 0.1)), COLLI_ERROR_DEGENERATE);
    assert_ok(colli_character_set_up(s->character, VEC(0.1, 1, 0)));
    s->options.plane_normal.x = 1;
    assert_int_equal(colli_character_set_options(s->character, &s->options),
                     COLLI_ERROR_DEGENERATE);
    s->options.plane_normal.x = NAN;
    assert_int_equal(colli_character_set_options(s->character, &s->options),
                     COLLI_ERROR_NOT_FINITE);
    stage_walk_for(s, 0, 3, 0.5);
    assert_true(s->at.z == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_TALL_BODIES(gets_out_of_a_crate_or_another_player_within_its_plane),
        WITH_TALL_BODIES(is_crushed_by_a_thin_ram_and_does_not_slip_aside),
        WITH_ALL_BODIES(meets_only_what_crosses_its_plane),
        WITH_WALKERS(rides_only_the_part_of_a_motion_that_lies_in_its_plane),
        WITH_ALL_BODIES(never_leaves_its_plane_nor_enters_the_level),
        WITH_BODY(a_lock_that_is_set_in_play_holds_it_where_it_is, CAPSULE),
        WITH_BODY(up_must_lie_in_the_plane, CAPSULE)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
