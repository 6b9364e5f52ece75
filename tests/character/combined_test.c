/* Places where two features meet. rules_test.c has the same rules as properties. */
#include "support/stage.h"

static const float rates[] = {30, 60, 144};
#define AT_EACH_RATE(s)                                                                            \
    for (const float *rate = rates;                                                                \
         rate < rates + 3 && (stage_clear(s), (s)->dt = 1 / *rate, true); rate++)

static colli_vec3 position_of(const colli_character *c)
{
    return colli_character_get_report(c)->position;
}

static void idle(const stage *s, colli_character *c)
{
    assert_ok(colli_character_walk(c, VEC(0, 0, 0), 0, GRAVITY, s->dt, 0, NULL));
}

static colli_vec3 coast(stage *s, colli_vec3 velocity)
{
    velocity.y -= GRAVITY * s->dt;
    return stage_slide(s, velocity);
}

static void add_belt(stage *s, double x0, double x1, double top, float speed)
{
    s->next.surface_velocity.x = speed;
    stage_box(s, x0, top - 1, -2, x1, top, 2);
    s->next.surface_velocity.x = 0;
}

/* ---- Motion is relative ---- */

SCENE(a_jump_against_the_front_of_a_train_lands_there)
{
    s->options.flags = COLLI_CHARACTER_KEEP_VELOCITY;
    AT_EACH_RATE(s)
    {
        const colli_id floor = stage_box(s, -30, -1, -2, 30, 0, 2);
        const colli_id wall = stage_box(s, 0.5, 0, -2, 0.7, 4, 2);
        stage_stand(s, 0, 0.1, 0);
        for (int tick = 1; tick <= (int)*rate; tick++) {
            const double x = 15.0 * tick * s->dt;
            stage_place(s, floor, x, -0.5, 0);
            stage_place(s, wall, x + 0.6, 2, 0);
            stage_jump(s, tick >= 4 && tick < (int)*rate / 2 ? 2 : 0, 0, tick == 4 ? 6 : 0);
        }
        assert_near(s->at.x, 15.2, 0.05);
    }
}

SCENE(a_jump_keeps_the_speed_of_a_train_that_is_placed_less_often)
{
    s->options.flags = COLLI_CHARACTER_KEEP_VELOCITY;
    s->dt = 1.0f / 120;
    for (int phase = 0; phase < 4; phase++) {
        stage_clear(s);
        const colli_id train = stage_box(s, -30, -1, -2, 30, 0, 2);
        stage_stand(s, 0, 0.1, 0);
        for (int tick = 1; tick <= 240; tick++) {
            if (tick % 4 == 0) stage_place(s, train, 0.1 * tick, -0.5, 0);
            stage_jump(s, 0, 0, tick == 120 + phase ? 6 : 0);
        }
        assert_near(s->at.x, 24, 0.45); /* one placement is 0.4 */
    }
}

SCENE(a_belt_hands_an_idle_rider_down_and_over_a_lip)
{
    for (int i = -3; i < 2; i++) {
        const double next = 0.1 * i;
        AT_EACH_RATE(s)
        {
            add_belt(s, -5, 0, 0, 2);
            add_belt(s, 0, 20, next, 2);
            stage_stand(s, -2, 0.01, 0);
            stage_walk_for(s, 0, 0, 2.5);
            assert_between(s->at.x, 3, 4.1);
            assert_stands_at(s, next);
        }
    }
}

SCENE(a_thin_wall_at_speed_takes_a_jumper_along)
{
    for (int i = 0; i < 10; i++) {
        const double start = -3 + 0.1 * i;
        stage_clear(s);
        const colli_id wall = stage_box(s, start - 0.02, -5, -2, start + 0.02, 5, 2);
        stage_spawn(s, 0, 0, 0);
        stage_move(s, 0, 0, 0);
        for (int tick = 1; tick <= 6; tick++) {
            stage_place(s, wall, start + tick, 0, 0);
            stage_move(s, 0, 0, 0);
        }
        assert_between(s->at.x, start + 6.3, start + 6.35);
    }
}

SCENE(a_thin_trigger_at_speed_is_never_missed)
{
    s->next.flags = COLLI_COLLIDER_TRIGGER;
    for (int i = 0; i < 20; i++) {
        const double start = -3 + 0.05 * i;
        stage_clear(s);
        const colli_id beam = stage_box(s, start - 0.02, -5, -2, start + 0.02, 5, 2);
        uint32_t entered = 0;
        stage_spawn(s, 0, 0, 0);
        stage_move(s, 0, 0, 0);
        for (int tick = 1; tick <= 6; tick++) {
            stage_place(s, beam, start + tick, 0, 0);
            stage_move(s, 0, 0, 0);
            entered += s->report->entered_count;
        }
        assert_int_equal(entered, 1);
    }
}

SCENE(a_one_way_lift_leaves_its_rider_on_a_one_way_top)
{
    s->next.flags = COLLI_COLLIDER_ONE_WAY;
    const colli_id lift = stage_box(s, -1, 0.9, -1, 1, 1, 1);
    stage_box(s, -2, -0.1, -2, 2, 0, 2);
    stage_stand(s, 0, 1.01, 0);
    for (int tick = 1; tick <= 60; tick++) {
        stage_place(s, lift, 0, 0.95 - 0.04 * tick, 0);
        stage_walk(s, 0, 0);
    }
    assert_stands_at(s, 0);
}

/* ---- The velocity is that of the motion made ---- */

SCENE(a_leap_passes_a_lip_that_it_could_step_onto)
{
    AT_EACH_RATE(s)
    {
        stage_floor(s);
        stage_box(s, 0.31, 0, -5, 40, 1, 5);
        stage_stand(s, 0, 0.01, 0);
        colli_vec3 velocity = {0, 14, 0};
        while (velocity.y > 0) {
            s->flags = COLLI_MOVE_AIR_STEP | (velocity.y > 2 ? COLLI_MOVE_NO_SNAP : 0u);
            velocity.x = 2;
            velocity = coast(s, velocity);
        }
        assert_between(stage_feet(s), 4.6, 5.3); /* 14 * 14 / 40, and the step */
    }
}

SCENE(stairs_take_no_speed_without_a_snap)
{
    AT_EACH_RATE(s)
    {
        stage_floor(s);
        for (int i = 0; i < 8; i++) stage_box(s, 0.35 * i, 0, -5, 40, 0.2 * (i + 1), 5);
        s->flags = 0;
        stage_stand(s, -1, 0.01, 0);
        s->flags = COLLI_MOVE_NO_SNAP;
        colli_vec3 velocity = {6, 0, 0};
        for (int tick = 0; tick < (int)*rate; tick++) velocity = coast(s, velocity);
        assert_between(velocity.x, 5.5, 6.01);
        assert_between(s->at.x, 4, 5.01);
    }
}

SCENE(slides_from_rest_down_a_slope_without_a_snap)
{
    const double sine = 0.6, cosine = 0.8;
    stage_prism(s, {-40, -30}, {40, -30}, {40, 30});
    stage_stand(s, 0, 0.4, 0);
    const double start = s->at.x;
    s->flags = COLLI_MOVE_NO_SNAP;
    colli_vec3 velocity = {0, 0, 0};
    for (int tick = 0; tick < 60; tick++) velocity = coast(s, velocity);
    assert_near(length_of(velocity), GRAVITY * sine, 0.1);
    assert_near(start - s->at.x, 0.5 * GRAVITY * sine * cosine, 0.15);
}

SCENE(a_velocity_leads_into_no_wall_beside_a_step)
{
    stage_floor(s);
    stage_box(s, -9, 0, 0.31, 9, 3, 1);
    stage_box(s, 1, 0, -5, 9, 0.3, 5);
    stage_stand(s, 0, 0.01, 0);
    stage_slide(s, *VEC(1, -1, 4));
    for (int tick = 0; tick < 120; tick++) assert_near(stage_slide(s, *VEC(1, -1, 4)).z, 0, 0.01);
    assert_stands_at(s, 0.3);
}

SCENE(a_velocity_does_not_lead_into_a_steep_slope_that_it_climbs)
{
    stage_floor(s);
    stage_prism(s, {1, 0}, {9, 0}, {9, 0.34f}, {1.28f, 0.34f});
    stage_stand(s, 0, 0.01, 0);
    int stopped = 0;
    for (int tick = 0; tick < 120; tick++) stopped += stage_slide(s, *VEC(1, -0.3, 0)).x < 0.01f;
    assert_between(stopped, 5, 20);
    assert_stands_at(s, 0.34);
}

SCENE(passes_a_post_that_leaves_it_just_enough_room)
{
    stage_floor(s);
    stage_box(s, -9, 0, 0.305, 9, 3, 1);
    stage_shape(s, colli_shape_cylinder(0.5f, 4), 1, 2, -0.8053);
    stage_stand(s, 0, 0.01, 0);
    stage_walk_for(s, 0.2, 1, 7);
    assert_near(s->at.x, 1.4, 0.02);
}

SCENE(a_velocity_leads_into_neither_side_of_a_crack)
{
    stage_prism(s, {0, 0}, {-2, 4}, {-2, 0});
    stage_prism(s, {0, 0}, {2, 0}, {2, 4});
    stage_stand(s, 0, 1, 0);
    for (int tick = 0; tick < 20; tick++) {
        const colli_vec3 left = stage_slide(s, *VEC(0.5, -0.3, 3));
        if (tick > 2) assert_true(2 * fabsf(left.x) <= left.y + 0.01f);
    }
}

SCENE(flat_ground_that_it_may_not_walk_on_builds_up_no_fall)
{
    s->next.flags = COLLI_COLLIDER_NO_WALK;
    stage_floor(s);
    s->next.flags = 0;
    stage_box(s, 2, 0, -3, 3, 3, 3);
    stage_spawn(s, 0, 0.01, 0);
    stage_walk_for(s, 1, 0, 5);
    assert_between(s->report->rise_speed, -0.5, 0);
    assert_lacks(s, COLLI_ON_GROUND);
}

SCENE(a_wall_gives_no_footing_on_a_slope_that_it_may_not_walk_on)
{
    stage_box(s, -40, -9, 0.305, 40, 9, 1);
    s->next.flags = COLLI_COLLIDER_NO_WALK;
    stage_prism(s, {-40, -7}, {40, -7}, {40, 7});
    stage_spawn(s, 0, 0.1, 0);
    for (int tick = 0; tick < 60; tick++) {
        stage_walk(s, 0, 1);
        assert_lacks(s, COLLI_ON_GROUND);
    }
    assert_between(s->at.x, -3, -1);
}

SCENE(a_fall_by_walk_adds_nothing_to_a_later_slide)
{
    stage_prism(s, {-20, -30}, {20, -30}, {20, 30});
    stage_spawn(s, 0, 1, 0);
    stage_walk_for(s, 0, 0, 0.5);
    stage_slide(s, *VEC(0, 1, 0));
    assert_vec_near(s->moved, 0, s->dt, 0, 1e-3);
}

SCENE(one_tick_of_dropping_passes_one_ledge)
{
    s->next.flags = COLLI_COLLIDER_ONE_WAY;
    AT_EACH_RATE(s)
    {
        stage_shape(s, colli_shape_box(2, 0.05f, 2), 0, 2.95, 0);
        stage_shape(s, colli_shape_box(2, 0.05f, 2), 0, -0.05, 0);
        stage_stand(s, 0, 3.1, 0);
        s->flags = COLLI_MOVE_DROP_THROUGH;
        stage_walk(s, 0, 0);
        s->flags = 0;
        stage_walk_for(s, 0, 0, 1);
        assert_stands_at(s, 0);
    }
}

/* ---- The feet are the fixed point, and a turn is a move of the ends ---- */

SCENE(keeps_its_place_on_a_deck_that_it_rolls_with)
{
    AT_EACH_RATE(s)
    {
        const colli_id deck = stage_box(s, -9, -0.1, -9, 9, 0.1, 9);
        stage_stand(s, 0, 0.11, 0);
        const int ticks = 3 * (int)*rate;
        for (int tick = 1; tick <= ticks; tick++) {
            const double angle = 90 * DEGREES * tick / ticks;
            stage_turn(s, deck, VEC(0, 0, 1), angle);
            assert_ok(colli_character_set_up(s->character, VEC(-sin(angle), cos(angle), 0)));
            stage_walk(s, 0, 0);
        }
        assert_vec_near(s->at, -1.005, 0, 0, 0.05);
    }
}

SCENE(a_turn_steps_onto_a_kerb)
{
    s->body = colli_shape_box(1.2f, 0.5f, 0.4f);
    AT_EACH_RATE(s)
    {
        stage_floor(s);
        stage_box(s, -9, 0, 0.6, 9, 0.1, 9);
        stage_stand(s, 0, 0.01, 0);
        for (int tick = 0; tick < (int)*rate; tick++) {
            assert_ok(colli_character_turn(s->character, (float)(90 * DEGREES) * s->dt));
            stage_walk(s, 0, 0);
        }
        assert_vec_near(s->at, 0, 0.605, 0, 0.06);
    }
}

SCENE(a_turn_pushes_only_a_weaker_character)
{
    s->body = colli_shape_box(1.2f, 0.5f, 0.4f);
    for (uint32_t strength = 0; strength < 2; strength++) {
        stage_clear(s);
        stage_floor(s);
        s->options.layers = 2, s->options.strength = 0;
        colli_character *other = stage_extra(s, standard_body(s->kind), 0.6, 0.905, -0.8);
        idle(s, other);
        s->options.strength = strength;
        stage_stand(s, 0, 0.01, 0);
        for (int tick = 0; tick < 30; tick++) {
            assert_true(colli_character_turn(s->character, 0.02f) >= 0);
            stage_walk(s, 0, 0);
            idle(s, other);
        }
        const double moved = length_of(colli_vec3_sub(position_of(other), *VEC(0.6, 0.905, -0.8)));
        assert_between(moved, strength ? 0.1 : 0, strength ? 1 : 0.001);
    }
}

TEST(the_default_skin_does_not_depend_on_up)
{
    const colli_shape box = colli_shape_box(0.3f, 0.9f, 0.3f);
    const colli_character_options slanting = {.up = {0.6f, 0.5f, -0.3f}};
    colli_world *world;
    colli_character *c;
    colli_character_options taken;
    assert_ok(colli_world_create(NULL, NULL, &world));
    assert_ok(colli_character_create(world, &box, VEC(0, 0, 0), &slanting, NULL, &c));
    assert_ok(colli_character_get_options(c, &taken));
    assert_near(taken.skin, 0.005, 1e-6);
    colli_character_destroy(c);
    colli_world_destroy(world);
}

/* ---- A load goes with its carrier ---- */

SCENE(walks_uphill_with_another_on_its_head)
{
    s->options.layers = 2;
    stage_prism(s, {-40, -7}, {40, -7}, {40, 7});
    stage_stand(s, 0, 0.2, 0);
    colli_character *rider = stage_extra(s, s->body, 0.1, 3, 0);
    for (int tick = 0; tick < 30; tick++) idle(s, rider);
    for (int tick = 0; tick < 60; tick++) stage_walk(s, 4, 0), idle(s, rider);
    assert_near(s->at.x, 4, 0.01);
    assert_vec_near(position_of(rider), 4.1, s->at.y + 1.8, 0, 0.1);
}

SCENE(a_loaded_crate_keeps_its_place_on_a_rolling_deck)
{
    s->options.layers = 2;
    const colli_id deck = stage_box(s, -10, -0.1, -10, 10, 0.1, 10);
    colli_character *crate = stage_extra(s, colli_shape_box(0.5f, 0.5f, 0.5f), 4, 0.605, 2);
    idle(s, crate);
    stage_stand(s, 4, 1.12, 2);
    for (int tick = 1; tick <= 720; tick++) {
        stage_turn(s, deck, VEC(0, 0, 1), 15 * DEGREES * sin(1.5 * DEGREES * tick));
        idle(s, crate), stage_walk(s, 0, 0);
    }
    assert_near(position_of(crate).x, 4, 0.02);
}

SCENE(a_ghost_that_turns_solid_gets_out_of_another)
{
    stage_floor(s);
    stage_box(s, -9, 0, 0.5, 9, 3, 1), stage_box(s, -9, 0, -1, 9, 3, -0.5);
    s->options.layers = 2;
    colli_character *other = stage_extra(s, s->body, 0, 0.905, 0);
    idle(s, other);
    s->options.layers = 0, s->options.filter.layers = 1;
    stage_stand(s, 0, 0.01, 0.1);
    s->options.layers = 2, s->options.filter.layers = 3;
    assert_ok(colli_character_set_options(s->character, &s->options));
    for (int tick = 0; tick < 10; tick++) stage_walk(s, 0, 0), idle(s, other);
    assert_lacks(s, COLLI_CRUSHED);
    assert_between(length_of(colli_vec3_sub(s->at, position_of(other))), 0.6, 2);
}

/* ---- Never out of the world ---- */

SCENE(an_enormous_move_stays_in_a_closed_room)
{
    const test_solid room = solid_box(*VEC(-5, -5, -5), *VEC(5, 5, 5));
    stage_triangles(s, room.triangles, room.triangle_count);
    for (int length = 100000; length <= 100000000; length *= 10)
        for (int turn = 0; turn < 12; turn++) {
            const colli_vec3 move = *VEC(length * cos(turn), 0, length * sin(turn));
            colli_vec3 slid;
            stage_spawn(s, 0, -4.99, 0);
            stage_walk(s, 0, 0);
            assert_true(colli_world_slide(s->world, &s->body, &s->at, &move, NULL, &slid, NULL) >=
                        0);
            stage_move(s, move.x, 0, move.z);
            assert_vec_near(s->at, 0, 0, 0, 4.8);
            assert_vec_near(slid, 0, 0, 0, 4.8);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_WALKERS(a_jump_against_the_front_of_a_train_lands_there),
        WITH_BODY(a_jump_keeps_the_speed_of_a_train_that_is_placed_less_often, CAPSULE),
        WITH_TALL_BODIES(a_belt_hands_an_idle_rider_down_and_over_a_lip),
        WITH_WALKERS(a_thin_wall_at_speed_takes_a_jumper_along),
        WITH_WALKERS(a_thin_trigger_at_speed_is_never_missed),
        WITH_WALKERS(a_one_way_lift_leaves_its_rider_on_a_one_way_top),
        WITH_WALKERS(a_leap_passes_a_lip_that_it_could_step_onto),
        WITH_WALKERS(stairs_take_no_speed_without_a_snap),
        WITH_ALL_BODIES(slides_from_rest_down_a_slope_without_a_snap),
        WITH_WALKERS(a_velocity_leads_into_no_wall_beside_a_step),
        WITH_WALKERS(a_velocity_does_not_lead_into_a_steep_slope_that_it_climbs),
        WITH_WALKERS(passes_a_post_that_leaves_it_just_enough_room),
        WITH_WALKERS(a_velocity_leads_into_neither_side_of_a_crack),
        WITH_WALKERS(a_wall_gives_no_footing_on_a_slope_that_it_may_not_walk_on),
        WITH_WALKERS(a_fall_by_walk_adds_nothing_to_a_later_slide),
        WITH_WALKERS(flat_ground_that_it_may_not_walk_on_builds_up_no_fall),
        STAGED(one_tick_of_dropping_passes_one_ledge, CAPSULE, "shapes", false),
        STAGED(one_tick_of_dropping_passes_one_ledge, BOX, "shapes", false),
        WITH_WALKERS(keeps_its_place_on_a_deck_that_it_rolls_with),
        WITH_BODY(a_turn_steps_onto_a_kerb, BOX),
        WITH_WALKERS(a_turn_pushes_only_a_weaker_character),
        cmocka_unit_test(the_default_skin_does_not_depend_on_up),
        WITH_WALKERS(walks_uphill_with_another_on_its_head),
        WITH_WALKERS(a_loaded_crate_keeps_its_place_on_a_rolling_deck),
        WITH_WALKERS(a_ghost_that_turns_solid_gets_out_of_another),
        WITH_WALKERS(an_enormous_move_stays_in_a_closed_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
