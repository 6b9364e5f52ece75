/* Solid characters ride together, are pushed in rows, and push each other. */
#include "support/stage.h"

static colli_vec3 place_of(const colli_character *c)
{
    return colli_character_get_report(c)->position;
}

/* One tick for all, first to last or the other way round. None may be crushed. */
static void idle_all(stage *s, int backward)
{
    for (uint32_t i = 0; i < s->extra_count; i++) {
        colli_character *c = s->extras[backward ? s->extra_count - 1 - i : i];
        assert_ok(colli_character_walk(c, VEC(0, 0, 0), 0, GRAVITY, s->dt, 0, NULL));
        assert_false(colli_character_get_report(c)->flags & COLLI_CRUSHED);
    }
}

static void add_row(stage *s, int count, double x, double spacing)
{
    s->options.layers = 2;
    for (int i = 0; i < count; i++)
        stage_extra(s, s->body, x + i * spacing, s->body.half.y + 0.01, 0);
    for (int tick = 0; tick < 20; tick++) idle_all(s, 0);
}

SCENE(riders_keep_their_places_on_a_train)
{
    const double spacing = 2 * s->body.half.x + 0.05;
    for (int way = 0; way < 4; way++) {
        const double speed = way < 2 ? 24 : -200;
        stage_clear(s);
        colli_id train = stage_box(s, -15, -0.2, -3, 15, 0, 3);
        add_row(s, 12, 0, spacing);
        for (int tick = 1; tick <= 60; tick++) {
            stage_place(s, train, speed * tick / 60, -0.1, 0);
            idle_all(s, way % 2);
        }
        for (int i = 0; i < 12; i++)
            assert_near(place_of(s->extras[i]).x, speed + i * spacing, 2e-3);
    }
}

SCENE(a_wall_pushes_a_row_and_crushes_only_at_the_end)
{
    const double width = 2 * s->body.half.x;
    for (int backward = 0; backward < 2; backward++) {
        stage_clear(s);
        stage_floor(s);
        for (int side = -1; side <= 1; side += 2)
            stage_box(s, -9, 0, side * (width / 2 + 0.51) - 0.5, 30, 3,
                      side * (width / 2 + 0.51) + 0.5);
        stage_box(s, 10, 0, -3, 11, 3, 3);
        colli_id wall = stage_box(s, -2, 0, -3, -1, 3, 3);
        add_row(s, 5, 0, width + 0.1);
        double face = -1;
        while ((face += 0.05) < 10 - 5 * (width + RESTING_GAP)) {
            stage_place(s, wall, face - 0.5, 1.5, 0);
            idle_all(s, backward);
        }
        assert_near(place_of(s->extras[4]).x, 10 - width / 2, 0.2);
        stage_place(s, wall, face - 0.3, 1.5, 0);
        assert_ok(colli_character_move(s->extras[0], VEC(0, 0, 0), 0, 0, NULL));
        assert_int_equal(colli_character_get_report(s->extras[0])->crusher, wall);
    }
}

SCENE(a_lift_carries_a_stack)
{
    s->options.layers = 2;
    for (int backward = 0; backward < 2; backward++) {
        stage_clear(s);
        colli_id lift = stage_box(s, -3, -0.2, -3, 3, 0, 3);
        colli_character *rider = stage_extra(s, s->body, 0, 2.1 + s->body.half.y, 0);
        for (int i = 0; i < 2; i++)
            stage_extra(s, colli_shape_box(0.5f, 0.5f, 0.5f), 0, 0.52 + 1.03 * i, 0);
        for (int tick = 0; tick < 30; tick++) idle_all(s, 1);
        const colli_vec3 start = place_of(rider);
        for (int tick = 1; tick <= 120; tick++) {
            const double rise = 4 * sin(tick * 0.05);
            stage_place(s, lift, 0.1 * tick, rise - 0.1, 0);
            idle_all(s, backward);
            assert_vec_near(place_of(rider), 0.1 * tick, start.y + rise, 0, 2e-3);
        }
    }
}

SCENE(one_that_is_not_solid_rides_among_those_that_are)
{
    colli_id train = stage_box(s, -15, -0.2, -3, 15, 0, 3);
    stage_stand(s, 0.65, 0, 0);
    add_row(s, 2, 0, 1.3);
    for (int tick = 1; tick <= 30; tick++) {
        stage_place(s, train, tick, -0.1, 0);
        idle_all(s, 0);
        stage_walk(s, 0, 0);
    }
    assert_near(s->at.x, 30.65, 1e-3);
}

SCENE(a_wave_made_at_one_point_spreads_out)
{
    s->options.layers = 2;
    stage_floor(s);
    for (int i = 0; i < 100; i++) stage_extra(s, s->body, 0, 1, 0);
    for (int tick = 0; tick < 2; tick++) idle_all(s, 0);
    for (int i = 0; i < 100; i++) {
        const colli_vec3 at = place_of(s->extras[i]);
        assert_int_equal(colli_world_overlap(s->world, &s->body, &at, NULL, NULL, 0), 1);
        assert_between(hypot((double)at.x, at.z), 0, 10 * 2 * s->body.half.x);
    }
}

SCENE(a_wave_does_not_spread_through_walls)
{
    s->options.layers = 2;
    stage_floor(s);
    for (int side = -1; side <= 1; side += 2) stage_box(s, -50, 0, side - 0.01, 50, 9, side + 0.01);
    for (int i = 0; i < 20; i++) stage_extra(s, s->body, 0, 1, 0);
    for (int tick = 0; tick < 30; tick++)
        for (int i = 0; i < 20; i++)
            assert_ok(colli_character_walk(s->extras[i], VEC(0, 0, 0), 0, GRAVITY, s->dt, 0, NULL));
    idle_all(s, 0);
    for (int i = 0; i < 20; i++) assert_near(place_of(s->extras[i]).z, 0, 1);
}

SCENE(pushes_a_row_of_weaker_ones_and_is_stopped_by_an_equal)
{
    const colli_shape crate = colli_shape_box(0.5f, 0.5f, 0.5f);
    stage_floor(s);
    s->options.layers = 2;
    for (int i = 0; i < 3; i++) {
        s->options.strength = i == 2 ? 5 : 4 * (uint32_t)i;
        stage_extra(s, crate, i == 2 ? 8 : 1.5 + 1.2 * i, 0.51, 0);
    }
    s->options.strength = 5;
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 240; tick++) {
        stage_walk(s, 2, 0);
        idle_all(s, 0);
        if (tick <= 120) assert_near(s->moved.x, 2 / 60.0, 1e-3);
    }
    assert_near(place_of(s->extras[2]).x, 8, 0);
    assert_near(s->at.x, 5.5 - s->body.half.x, 3 * RESTING_GAP);
    assert_int_equal(s->report->wall.collider, colli_character_get_report(s->extras[0])->body);
}

SCENE(a_teleport_leaves_its_rider_behind)
{
    stage_floor(s);
    s->options.layers = 2;
    colli_character *crate = stage_extra(s, colli_shape_box(0.5f, 0.5f, 0.5f), 0, 0.51, 0);
    stage_stand(s, 0, 1.1, 0);
    assert_ok(colli_character_move(crate, VEC(0.2, 0, 0), 0, 0, NULL));
    stage_walk(s, 0, 0);
    assert_near(s->at.x, 0.2, 1e-5);
    assert_ok(colli_character_teleport(crate, VEC(4, 0.51, 0)));
    stage_walk_for(s, 0, 0, 1);
    assert_near(s->at.x, 0.2, 1e-5);
    assert_stands_at(s, 0);
}

SCENE(a_rider_falls_freely_when_its_carrier_crouches)
{
    const colli_shape crouched = colli_shape_box(0.5f, 0.5f, 0.5f);
    stage_floor(s);
    s->options.layers = 2;
    colli_character *below = stage_extra(s, colli_shape_box(0.5f, 1, 0.5f), 0, 1.01, 0);
    idle_all(s, 0);
    stage_stand(s, 0, 2.1, 0);
    assert_ok(colli_character_set_shape(below, &crouched));
    stage_walk(s, 0, 0);
    assert_between(s->moved.y, -GRAVITY * s->dt * s->dt, 0);
    assert_near(s->report->rise_speed, -GRAVITY * s->dt, 1e-5);
}

SCENE(a_body_that_is_rewound_for_a_shot_pushes_nobody)
{
    stage_floor(s);
    add_row(s, 2, 0, 1);
    const colli_character_report *target = colli_character_get_report(s->extras[0]);
    stage_place(s, target->body, 0.9, target->position.y, 0);
    stage_place(s, target->body, 0, target->position.y, 0);
    idle_all(s, 1);
    assert_near(place_of(s->extras[1]).x, 1, 0);
}

static int32_t count_asks(void *user, colli_id id)
{
    ++*(uint32_t *)user;
    return id != 0;
}

/* A closet with room for four. Returns how often the filter is asked in one tick of the pile. */
static uint32_t overfill_closet(stage *s, uint32_t count, colli_id *door)
{
    static uint32_t asks;
    stage_clear(s);
    s->options =
        (colli_character_options){.layers = 2, .filter = {.accept = count_asks, .user = &asks}};
    stage_floor(s);
    stage_box(s, -1, 0, -1, -0.7, 3, 1), stage_box(s, -1, 0, -1, 1, 3, -0.7),
        stage_box(s, -1, 0, 0.7, 1, 3, 1);
    *door = stage_box(s, 0.7, 0, -1, 1, 3, 1);
    for (uint32_t i = 0; i < count; i++) stage_extra(s, s->body, 0, 0.91, 0);
    for (int tick = 0; tick < 6; tick++) {
        asks = 0;
        for (uint32_t i = 0; i < count; i++)
            assert_ok(colli_character_walk(s->extras[i], VEC(0, 0, 0), 0, GRAVITY, s->dt, 0, NULL));
    }
    return asks;
}

SCENE(an_overfull_room_costs_the_same_for_each_and_empties_when_it_is_opened)
{
    colli_id door;
    const uint32_t among_120 = overfill_closet(s, 120, &door) / 120,
                   among_20 = overfill_closet(s, 20, &door) / 20;
    assert_in_range(among_120, 1, among_20 * 3 / 2);
    assert_ok(colli_world_remove(s->world, door));
    for (int tick = 0; tick < 120; tick++)
        for (uint32_t i = 0; i < 20; i++)
            assert_ok(colli_character_walk(s->extras[i], VEC(0, 0, 0), 0, GRAVITY, s->dt, 0, NULL));
    for (uint32_t i = 0; i < 20; i++) {
        const colli_character_report *r = colli_character_get_report(s->extras[i]);
        assert_int_equal(r->flags & (COLLI_ON_GROUND | COLLI_CRUSHED), COLLI_ON_GROUND);
        assert_int_equal(colli_world_overlap(s->world, &s->body, &r->position,
                                             &(colli_filter){.ignore = r->body}, NULL, 0),
                         0);
    }
}

SCENE(a_ghost_that_turns_solid_in_a_pile_keeps_its_lift_s_speed)
{
    const colli_id lift = stage_box(s, -1, -1, -1, 1, 0, 1);
    for (int side = -1; side <= 1; side += 2) {
        stage_box(s, 1.35 * side - 1, 0.01, -3, 1.35 * side + 1, 9, 3);
        stage_box(s, -3, 0.01, 1.35 * side - 1, 3, 9, 1.35 * side + 1);
    }
    stage_stand(s, 0, 0, 0);
    s->options.layers = 2;
    for (int i = 0; i < 9; i++) stage_extra(s, s->body, 0, 1, 0);
    assert_ok(colli_character_set_options(s->character, &s->options));
    for (int tick = 1; tick <= 30; tick++) {
        for (uint32_t i = 0; tick == 30 && i < s->extra_count; i++)
            colli_character_destroy(s->extras[i]), s->extras[i] = NULL;
        stage_place(s, lift, 0, -0.5 + 0.5 * tick * s->dt, 0);
        stage_walk(s, 0, 0);
        assert_reports(s, COLLI_ON_GROUND);
        assert_near(s->report->ground_velocity.y, 0.5, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_ALL_BODIES(riders_keep_their_places_on_a_train),
        WITH_TALL_BODIES(a_wall_pushes_a_row_and_crushes_only_at_the_end),
        WITH_ALL_BODIES(a_lift_carries_a_stack),
        WITH_WALKERS(one_that_is_not_solid_rides_among_those_that_are),
        WITH_ALL_BODIES(a_wave_made_at_one_point_spreads_out),
        WITH_WALKERS(a_wave_does_not_spread_through_walls),
        WITH_WALKERS(a_ghost_that_turns_solid_in_a_pile_keeps_its_lift_s_speed),
        WITH_WALKERS(an_overfull_room_costs_the_same_for_each_and_empties_when_it_is_opened),
        WITH_TALL_BODIES(pushes_a_row_of_weaker_ones_and_is_stopped_by_an_equal),
        WITH_WALKERS(a_teleport_leaves_its_rider_behind),
        WITH_WALKERS(a_rider_falls_freely_when_its_carrier_crouches),
        WITH_WALKERS(a_body_that_is_rewound_for_a_shot_pushes_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
