/* Slides among colliders that move, and a collider's velocity at a point. */
#include "support/stage.h"

typedef struct grenade {
    colli_vec3 at;
    colli_slide_options options;
    colli_slide_result result;
    colli_status status;
} grenade;

static grenade thrown(const stage *s, const colli_vec3 *at, const colli_vec3 *velocity)
{
    return (grenade){.at = *at,
                     .options = {.velocity = *velocity,
                                 .since = colli_world_moment(s->world),
                                 .dt = s->dt,
                                 .restitution = 0.3f,
                                 .friction = 0.8f,
                                 .rest_speed = 2 * GRAVITY * s->dt}};
}

static void fly(const stage *s, grenade *g)
{
    const colli_shape body = colli_shape_make(s->kind, 0.06f, 0.06f, 0.06f);
    g->options.velocity.y -= GRAVITY * s->dt;
    const colli_vec3 move = colli_vec3_scale(g->options.velocity, s->dt);
    g->status = colli_world_slide(s->world, &body, &g->at, &move, &g->options, &g->at, &g->result);
    assert_true(g->status >= 0);
    g->options.velocity = g->result.velocity;
    g->options.since = colli_world_moment(s->world);
}

static void drive(const stage *s, colli_id id, colli_vec3 position)
{
    assert_ok(colli_world_place(s->world, id, &(colli_transform){.position = position},
                                COLLI_PLACE_CONTINUOUS));
}

/* By Coulomb's law it lags by v^2 / (2 friction g) as the ferry starts, and gains that as it stops.
 */
SCENE(rides_a_ferry_and_stops_with_it)
{
    const colli_id ferry = stage_box(s, -3, -0.2, -3, 3, 0, 3);
    grenade g = thrown(s, VEC(0, 0.062, 0), VEC(0, 0, 0));
    for (int tick = 1; tick <= 180; tick++) {
        if (tick <= 120) stage_place(s, ferry, 2 * tick * (double)s->dt, -0.1, 0);
        fly(s, &g);
        if (tick == 120) assert_near(g.at.x, 4 - 0.125, 0.02);
        if (tick == 120) assert_vec_near(g.options.velocity, 2, 0, 0, 1e-3);
    }
    assert_vec_near(g.at, 4, 0.061, 0, 0.01);
}

SCENE(stays_on_a_thin_lift_at_any_speed)
{
    for (int speed = 1; speed < 40; speed += 3) {
        stage_clear(s);
        const colli_id lift = stage_box(s, -2, -0.1, -2, 2, 0, 2);
        grenade g = thrown(s, VEC(0, 0.1, 0), VEC(0, 0, 0));
        for (int tick = 1; tick <= 150; tick++) {
            drive(s, lift, *VEC(0, speed * tick * (double)s->dt - 0.05, 0));
            fly(s, &g);
            assert_true(g.at.y > (float)(speed * tick) * s->dt);
        }
        assert_near(g.at.y, speed * 2.5 + 0.061, 0.002);
    }
}

/* Returns where it is in the cabin after a second. The cabin is ten colliders, with seams. */
static colli_vec3 throw_in_cabin(stage *s, colli_vec3 velocity, colli_vec3 cabin_velocity,
                                 int placements)
{
    static const float parts[10][6] = {{-1, -0.1f, -1, 1, 0.1f, 1}, {1, -0.1f, -1, 1, 0.1f, 1},
                                       {-1, -0.1f, 1, 1, 0.1f, 1},  {1, -0.1f, 1, 1, 0.1f, 1},
                                       {-2, 2, 0, 0.1f, 2, 2},      {2, 2, 0, 0.1f, 2, 2},
                                       {0, 2, -2, 2, 2, 0.1f},      {0, 2, 2, 2, 2, 0.1f},
                                       {-1, 4, 0, 1, 0.1f, 2},      {1, 4, 0, 1, 0.1f, 2}};
    colli_id ids[10];
    stage_clear(s);
    for (int i = 0; i < 10; i++) {
        const float *p = parts[i];
        ids[i] = stage_box(s, p[0] - p[3], p[1] - p[4], p[2] - p[5], p[0] + p[3], p[1] + p[4],
                           p[2] + p[5]);
    }
    velocity = colli_vec3_add(velocity, cabin_velocity);
    grenade g = thrown(s, VEC(0.3, 1, 0.2), &velocity);
    colli_vec3 cabin = {0, 0, 0};
    for (int step = 1; step <= 60 * placements; step++) {
        cabin = colli_vec3_scale(cabin_velocity, (float)step * s->dt / (float)placements);
        for (int i = 0; i < 10; i++)
            drive(s, ids[i], colli_vec3_add(cabin, *VEC(parts[i][0], parts[i][1], parts[i][2])));
        if (step % placements == 0) fly(s, &g);
    }
    return colli_vec3_sub(g.at, cabin);
}

SCENE(bounces_in_a_moving_cabin_as_in_a_still_one)
{
    rng r = {3};
    for (int run = 0; run < 40; run++) {
        const colli_vec3 velocity = random_point(&r, 12), cabin_velocity = random_point(&r, 25);
        const colli_vec3 still = throw_in_cabin(s, velocity, *VEC(0, 0, 0), 1);
        const colli_vec3 moving = throw_in_cabin(s, velocity, cabin_velocity, 1 + run % 4);
        assert_vec_near(moving, still.x, still.y, still.z, 0.02);
    }
}

SCENE(goes_round_on_a_turntable_and_along_on_a_belt)
{
    const colli_id table = stage_box(s, -3, -0.2, -3, 3, 0, 3);
    s->next.surface_velocity.z = 1;
    stage_box(s, 10, -0.2, -9, 12, 0, 9);
    grenade round = thrown(s, VEC(2, 0.061, 0), VEC(0, 0, -2)),
            along = thrown(s, VEC(11, 0.061, 0), VEC(0, 0, 1));
    for (int tick = 1; tick <= 180; tick++) {
        stage_turn(s, table, VEC(0, 1, 0), tick * (double)s->dt);
        fly(s, &round), fly(s, &along);
    }
    assert_vec_near(round.at, 2 * cos(3), 0.061, -2 * sin(3), 0.01);
    assert_vec_near(along.at, 11, 0.061, 3, 0.01);
}

SCENE(a_thin_bat_hits_it_at_the_bats_own_speed)
{
    stage_floor(s);
    const colli_id bat = stage_box(s, -2.01, 0, -2, -1.99, 3, 2);
    grenade g = thrown(s, VEC(0, 2, 0), VEC(0, 0, 0));
    g.options.friction = 0;
    for (int tick = 1; tick <= 3; tick++) {
        assert_int_equal(g.status, COLLI_MISS);
        drive(s, bat, *VEC(0.9 * tick - 2, 1.5, 0));
        fly(s, &g);
    }
    assert_int_equal(g.status, COLLI_HIT);
    assert_int_equal(g.result.contacts[0].collider, bat);
    assert_near(g.options.velocity.x, 1.3 * 54, 0.01);
    assert_true(g.at.x > 0.77f);
}

SCENE(a_second_mover_pushes_it_off_its_carrier)
{
    const colli_id ferry = stage_box(s, -3, -0.2, -3, 3, 0, 3),
                   broom = stage_box(s, -3, 0, -1.01, 3, 1, -0.99);
    grenade g = thrown(s, VEC(0, 0.061, 0), VEC(0, 0, 0));
    g.options.restitution = 0;
    for (int tick = 1; tick <= 10; tick++) {
        stage_place(s, ferry, 0.01 * tick, -0.1, 0);
        drive(s, broom, *VEC(0, 0.5, 0.3 * tick - 1));
        fly(s, &g);
        assert_true(g.at.z > 0.3 * tick - 0.935);
    }
    assert_near(g.options.velocity.z, 18, 0.5);
}

/* A target goes by behind a post, or behind a slit. */
SCENE(a_moving_target_does_not_bend_an_arrows_way)
{
    for (int through_slit = 0; through_slit < 2; through_slit++) {
        stage_clear(s);
        const colli_id post =
            stage_box(s, 0.5, -1, -0.05 + 0.15 * through_slit, 0.6, 1, 0.05 + through_slit);
        if (through_slit) stage_box(s, 0.5, -1, -1, 0.6, 1, -0.1);
        const colli_id target = stage_box(s, 1.3, -1, -2, 1.5, 1, 2);
        grenade g = thrown(s, VEC(0, 0, 0), VEC(90, GRAVITY * s->dt, 0));
        g.options.flags = COLLI_SLIDE_STOP;
        stage_place(s, target, 1.4, 0, 0.3);
        fly(s, &g);
        assert_int_equal(g.result.contacts[0].collider, through_slit ? target : post);
        assert_near(g.result.contacts[0].fraction, (through_slit ? 1.24 : 0.44) / 1.5, 0.002);
        assert_vec_near(g.at, through_slit ? 1.239 : 0.439, 0,
                        through_slit ? 0.3 * (1 - 1.239 / 1.5) : 0, 1e-3);
    }
}

SCENE(a_piston_that_goes_out_and_back_pushes_it)
{
    stage_floor(s);
    const colli_id piston = stage_box(s, -2, 0, -1, -0.2, 1, 1);
    grenade g = thrown(s, VEC(0, 0.061, 0), VEC(0, 0, 0));
    stage_place(s, piston, -0.4, 0.5, 0);
    stage_place(s, piston, -1.1, 0.5, 0);
    fly(s, &g);
    assert_int_equal(g.status, COLLI_HIT);
    assert_near(g.at.x, 0.561, 0.01);
}

SCENE(a_press_leaves_it_no_room_and_nothing_is_written)
{
    stage_floor(s);
    const colli_id press = stage_box(s, -2, 0.2, -2, 2, 2.2, 2);
    const colli_shape body = colli_shape_make(s->kind, 0.06f, 0.06f, 0.06f);
    const grenade g = thrown(s, VEC(0, 0.061, 0), VEC(0, 0, 0));
    colli_slide_result result = {.contact_count = 77};
    colli_vec3 to = {7, 7, 7};
    stage_place(s, press, 0, 1.1, 0);
    assert_int_equal(
        colli_world_slide(s->world, &body, &g.at, VEC(0, -0.01, 0), &g.options, &to, &result),
        COLLI_ERROR_NO_ROOM);
    assert_true(to.x == 7 && result.contact_count == 77);
}

SCENE(a_moment_rolls_back_with_a_snapshot)
{
    static char snapshot[4096];
    const colli_id ferry = stage_box(s, -3, -0.2, -3, 3, 0, 3);
    grenade g = thrown(s, VEC(0, 0.1, 0), VEC(0, 0, 0)), saved = g, first = g;
    for (int tick = 1; tick <= 60; tick++) {
        stage_place(s, ferry, 0.1 * (tick > 40 ? tick - 20 : tick), -0.1, 0);
        fly(s, &g);
        if (tick == 20)
            saved = g, assert_ok(colli_world_save(s->world, snapshot, sizeof snapshot, NULL));
        if (tick == 40)
            first = g, g = saved,
            assert_ok(colli_world_restore(s->world, snapshot, sizeof snapshot));
    }
    assert_memory_equal(&g.at, &first.at, sizeof g.at);
    assert_int_equal(g.options.since, first.options.since);
}

SCENE(a_collider_has_a_velocity_at_each_point)
{
    s->next.surface_velocity.y = 0.5f;
    const colli_id id = stage_box(s, -1, -1, -1, 1, 1, 1);
    const uint32_t start = colli_world_moment(s->world);
    colli_vec3 v;
    for (int step = 1; step <= 2; step++)
        assert_ok(colli_world_move(
            s->world, id,
            &(colli_transform){.position.x = 0.03f * (float)step,
                               .rotation = turn_about(VEC(0, 1, 0), 0.001 * step)}));
    assert_ok(colli_world_velocity(s->world, id, VEC(5.06, 0, 0), start, 0.02f, &v));
    assert_vec_near(v, 3, 0.5, -0.5, 2e-3);
    assert_ok(
        colli_world_velocity(s->world, id, VEC(5, 0, 0), colli_world_moment(s->world), 0.02f, &v));
    assert_vec_near(v, 0, 0.5, 0, 1e-6);
    assert_ok(colli_world_place(s->world, id, NULL, COLLI_PLACE_TELEPORT));
    assert_ok(colli_world_velocity(s->world, id, VEC(5, 0, 0), start, 0.02f, &v));
    assert_vec_near(v, 0, 0.5, 0, 1e-6);

    const uint32_t before_leap = colli_world_moment(s->world);
    stage_place(s, id, 20, 0, 0);
    assert_ok(colli_world_velocity(s->world, id, VEC(20, 0, 0), before_leap, 0.5f, &v));
    assert_vec_near(v, 40, 0.5, 0, 1e-4);
    for (int step = 1; step <= 4; step++) stage_place(s, id, 20 + step, 0, 0);
    assert_int_equal(colli_world_velocity(s->world, id, &v, before_leap, 1, &v), COLLI_ERROR_LIMIT);

    assert_int_equal(colli_world_moment(NULL), 0);
    assert_int_equal(colli_world_velocity(NULL, id, &v, start, 1, &v), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_velocity(s->world, id, &v, start, 1, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_velocity(s->world, id + 1, &v, start, 1, &v),
                     COLLI_ERROR_STALE_ID);
    assert_int_equal(colli_world_velocity(s->world, id, VEC(NAN, 0, 0), start, 1, &v),
                     COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_world_velocity(s->world, id, &v, 5, 1, &v), COLLI_ERROR_OPTION);
    assert_int_equal(colli_world_velocity(s->world, id, &v, start, -1, &v), COLLI_ERROR_NEGATIVE);
    assert_int_equal(colli_world_velocity(s->world, id, &v, start, 0, &v), COLLI_ERROR_DEGENERATE);
}

#define WITH_GRENADES(name) WITH_BODY(name, SPHERE), WITH_BODY(name, BOX)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_GRENADES(rides_a_ferry_and_stops_with_it),
        WITH_GRENADES(stays_on_a_thin_lift_at_any_speed),
        WITH_GRENADES(bounces_in_a_moving_cabin_as_in_a_still_one),
        WITH_GRENADES(goes_round_on_a_turntable_and_along_on_a_belt),
        WITH_GRENADES(a_thin_bat_hits_it_at_the_bats_own_speed),
        WITH_GRENADES(a_second_mover_pushes_it_off_its_carrier),
        WITH_GRENADES(a_moving_target_does_not_bend_an_arrows_way),
        WITH_GRENADES(a_piston_that_goes_out_and_back_pushes_it),
        WITH_GRENADES(a_press_leaves_it_no_room_and_nothing_is_written),
        WITH_BODY(a_moment_rolls_back_with_a_snapshot, SPHERE),
        WITH_BODY(a_collider_has_a_velocity_at_each_point, SPHERE)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
