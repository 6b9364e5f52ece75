/* Snapping, steps, slopes and edges, and what the report says of them. */
#include "support/stage.h"

SCENE(snap_is_switched_per_call)
{
    stage_floor(s);
    stage_box(s, -5, 0, -5, 0, 0.3, 5);
    for (int snaps = 0; snaps < 2; snaps++) {
        stage_stand(s, -1, 0.3, 0);
        s->flags = snaps ? 0 : COLLI_MOVE_NO_SNAP;
        stage_move(s, 2, 0, 0);
        assert_near(s->at.x, 1, 1e-4);
        assert_near(s->moved.y, snaps ? -0.3 : 0, 0.002);
        assert_near(s->report->stepped, snaps ? -0.3 : 0, 0.002);
        assert_int_equal(s->report->flags, snaps ? COLLI_ON_GROUND : 0);
    }
}

SCENE(snap_follows_only_its_distance)
{
    static const struct {
        float snap, drop;
        bool follows;
    } cases[] = {{0, 0.34f, true},  {0, 0.37f, false},   {1, 0.95f, true},
                 {1, 1.05f, false}, {0.1f, 0.2f, false}, {COLLI_OFF, 0.05f, false}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        stage_clear(s);
        stage_floor(s);
        stage_box(s, -5, 0, -5, 0, cases[i].drop, 5);
        s->options.snap_distance = cases[i].snap;
        stage_stand(s, -1, cases[i].drop, 0);
        stage_move(s, 2, 0, 0);
        assert_int_equal(s->report->flags, cases[i].follows ? COLLI_ON_GROUND : 0);
        assert_near(s->moved.y, cases[i].follows ? -cases[i].drop : 0, 0.002);
    }
}

SCENE(snap_swallows_no_jump)
{
    static const float rates[] = {20, 60, 1000};
    stage_floor(s);
    for (int i = 0; i < 6; i++) {
        const double speed = i < 3 ? 2 : 6;
        s->dt = 1 / rates[i % 3];
        stage_stand(s, 0, 0, 0);
        const double start = s->at.y;
        for (int tick = 1; tick * (double)s->dt < 2 * speed / GRAVITY - 0.01; tick++) {
            const double t = tick * (double)s->dt;
            stage_jump(s, 3, 0, tick == 1 ? speed : 0);
            assert_lacks(s, COLLI_ON_GROUND);
            assert_near(s->at.y - start, speed * t - GRAVITY / 2 * t * t, 0.001);
            assert_near(s->report->rise_speed, speed - GRAVITY * t, 0.001);
        }
        stage_walk_for(s, 3, 0, 0.1);
        assert_stands_at(s, 0);
        assert_near(s->report->rise_speed, 0, 0);
    }
}

SCENE(snap_swallows_no_fall)
{
    stage_floor(s);
    stage_spawn(s, 0, 0.3, 0);
    for (int tick = 0; tick < 28; tick++) {
        stage_move(s, 0.05, -0.01, 0);
        assert_vec_near(s->moved, 0.05, -0.01, 0, 1e-5);
        assert_int_equal(s->report->flags, 0);
    }
}

SCENE(jumps_only_from_the_ground)
{
    stage_floor(s);
    stage_stand(s, 0, 0, 0);
    double highest = 0;
    for (int tick = 0; tick < 200; tick++) {
        stage_jump(s, 0, 0, 6);
        highest = fmax(highest, stage_feet(s));
    }
    assert_near(highest, 0.9, RESTING_GAP);
}

SCENE(jumps_while_running_uphill)
{
    stage_prism(s, {-10, -7}, {10, -7}, {10, 7});
    stage_stand(s, 0, 0.5, 0);
    double highest = 0, start = s->at.y - 0.7 * s->at.x;
    for (int tick = 0; tick < 20; tick++) {
        stage_jump(s, 4, 0, tick ? 0 : 6);
        assert_near(s->moved.x, 4.0 / 60, 1e-4);
        highest = fmax(highest, s->at.y - 0.7 * s->at.x - start);
    }
    assert_near(highest, 3.2 * 3.2 / 40, RESTING_GAP);
}

/* Walks from x = -1 for the time that 3 m take, and a tenth more, in several ways. */
static void assert_crossing(stage *s, bool passes, double end_height)
{
    static const struct {
        float rate;
        double speed, slant;
    } runs[] = {{20, 1, 0}, {20, 6, 0}, {20, 6, 0.8}, {60, 1, 0.8}, {60, 6, 0}, {1000, 6, 0.8}};
    for (size_t i = 0; i < sizeof runs / sizeof runs[0]; i++) {
        const double speed = runs[i].speed, slant = runs[i].slant;
        s->dt = 1 / runs[i].rate;
        stage_stand(s, -1, 0, -1);
        double highest = 0;
        for (int tick = 0; tick * (double)s->dt < 3.3 / speed; tick++) {
            stage_walk(s, speed, slant * speed);
            assert_reports(s, COLLI_ON_GROUND);
            assert_between(hypotf(s->moved.x, s->moved.z), 0,
                           hypot(1, slant) * speed * s->dt + 1e-3);
            highest = fmax(highest, stage_feet(s));
        }
        if (passes) {
            assert_between(s->at.x, 2, 2.7);
            assert_stands_at(s, end_height);
        } else {
            assert_between(s->at.x, -1, 0.3);
            assert_between(highest, 0, end_height + RESTING_GAP);
            assert_near(s->moved.x, 0, 1e-4);
            assert_near(s->moved.y, 0, 1e-4);
            assert_near(s->moved.z, slant * speed * s->dt, 1e-4);
        }
    }
}

static void add_kerb(stage *s, double height)
{
    stage_clear(s);
    stage_floor(s);
    stage_box(s, 0, 0, -9, 9, height, 9);
}

SCENE(steps_up_to_its_step_height)
{
    static const double heights[] = {0.004, 0.02, 0.1, 0.35, 0.37};
    for (int i = 0; i < 5; i++) {
        add_kerb(s, heights[i]);
        assert_crossing(s, i < 4, i < 4 ? heights[i] : 0);
    }
}

SCENE(step_height_has_a_default_and_may_be_off)
{
    const double fifth = 0.4 * s->body.half.y;
    s->options.step_height = 0;
    add_kerb(s, fifth - 0.01);
    assert_crossing(s, true, fifth - 0.01);
    add_kerb(s, fifth + 0.02);
    assert_crossing(s, false, 0);
    s->options.step_height = COLLI_OFF;
    add_kerb(s, 0.2);
    assert_crossing(s, false, 0);
}

SCENE(steps_under_a_low_ceiling)
{
    add_kerb(s, 0.2);
    stage_box(s, -9, 2 * s->body.half.y + 0.23, -9, 9, 3, 9);
    assert_crossing(s, true, 0.2);
}

SCENE(steps_under_a_lintel)
{
    add_kerb(s, 0.2);
    stage_box(s, 0, 2 * s->body.half.y + 0.23, -9, 0.3, 3, 9);
    assert_crossing(s, true, 0.2);
}

SCENE(does_not_step_where_it_does_not_fit)
{
    add_kerb(s, 0.3);
    stage_box(s, -9, 2 * s->body.half.y + 0.1, -9, 9, 3, 9);
    assert_crossing(s, false, 0.1);
}

SCENE(steps_onto_a_bevelled_kerb)
{
    stage_floor(s);
    stage_prism(s, {0, 0}, {9, 0}, {9, 0.3f}, {0.05f, 0.3f}, {0, 0.2f});
    assert_crossing(s, true, 0.3);
    stage_clear(s);
    stage_floor(s);
    stage_prism(s, {0, 0}, {9, 0}, {9, 0.3f}, {0.2f, 0.3f});
    assert_crossing(s, true, 0.3);
}

SCENE(a_bevel_adds_nothing_to_the_step_height)
{
    stage_floor(s);
    stage_prism(s, {0, 0}, {9, 0}, {9, 0.5f}, {0.1f, 0.5f}, {0, 0.3f});
    assert_crossing(s, false, 0);
}

SCENE(steps_over_a_thin_rail)
{
    for (int tall = 0; tall < 2; tall++) {
        stage_clear(s);
        stage_floor(s);
        stage_box(s, 0, 0, -9, 0.01, tall ? 0.4 : 0.25, 9);
        assert_crossing(s, !tall, 0);
    }
}

SCENE(steps_onto_a_floating_plank)
{
    stage_floor(s);
    stage_box(s, 0, 0.28, -9, 9, 0.3, 9);
    assert_crossing(s, true, 0.3);
}

SCENE(takes_stairs_both_ways)
{
    static const float rates[] = {20, 60, 1000};
    stage_floor(s);
    for (int i = 0; i < 10; i++) stage_box(s, 0.28 * i, 0.18 * i, -2, 9, 0.18 * (i + 1), 2);
    for (int run = 0; run < 5; run++) {
        const double speed = run % 2 ? 1.5 : 6;
        s->dt = 1 / rates[run / 2];
        stage_stand(s, -1, 0, 0);
        for (int way = 1; way >= -1; way -= 2) {
            for (long tick = lround(6 / speed / s->dt); tick > 0; tick--) {
                stage_walk(s, way * speed, 0);
                assert_reports(s, COLLI_ON_GROUND);
                assert_between(way * (double)s->moved.x, 0.9 * speed * s->dt, speed * s->dt + 1e-3);
            }
            assert_stands_at(s, way > 0 ? 1.8 : 0);
        }
    }
}

/* A round body takes part of a step as a slope, which needs no smoothing. */
SCENE(reports_the_height_stepped)
{
    add_kerb(s, 0.3);
    stage_stand(s, -1, 0, 0);
    for (int way = 1; way >= -1; way -= 2) {
        double sum = 0;
        for (int tick = 0; tick < 60; tick++) {
            stage_walk(s, 2 * way, 0);
            sum += s->report->stepped;
            assert_near(s->moved.y - s->report->stepped, 0, 2.0 / 60 + 0.005);
        }
        assert_between(way * sum, 0.1, 0.305);
        assert_near(s->report->stepped, 0, 0);
    }
}

static void add_slope(stage *s, double degrees)
{
    stage_clear(s);
    stage_floor(s);
    stage_prism(s, {0, 0}, {20, 0}, {20, (float)(20 * tan(degrees * DEGREES))});
}

SCENE(climbs_up_to_its_slope_limit)
{
    for (int limit = 25; limit <= 65; limit += 20)
        for (int over = -1; over <= 1; over++) {
            s->options.max_slope = limit == 45 ? 0 : (float)(limit * DEGREES);
            add_slope(s, limit + over);
            stage_stand(s, -1, 0, 0);
            stage_walk_for(s, 3, 0, 2);
            assert_reports(s, COLLI_ON_GROUND);
            if (over > 0) assert_stands_at(s, 0);
            else assert_between(s->at.x, 4.9, 5.001);
        }
}

SCENE(slides_down_what_is_steep)
{
    add_slope(s, 55);
    stage_spawn(s, 3, 5, 0);
    int steep_ticks = 0;
    for (int tick = 0; tick < 90; tick++) {
        stage_walk(s, 0, 0);
        assert_between(s->moved.y, -1, 0);
        if (stage_feet(s) > RESTING_GAP) assert_lacks(s, COLLI_ON_GROUND);
        if (!(s->report->flags & COLLI_ON_STEEP)) continue;
        steep_ticks++;
        assert_vec_near(s->report->ground.normal, -sin(55 * DEGREES), cos(55 * DEGREES), 0, 1e-3);
    }
    assert_true(steep_ticks > 20);
    assert_stands_at(s, 0);
}

SCENE(cannot_jump_up_what_is_steep)
{
    for (int degrees = 47; degrees < 90; degrees += 14)
        for (int run = 0; run < 4; run++) {
            s->dt = run % 2 ? 0.05f : 0.008f;
            add_slope(s, degrees);
            stage_stand(s, -1, 0, 0);
            for (int tick = 0; tick * (double)s->dt < 3; tick++) {
                stage_jump(s, run / 2 ? 30 : 5, 2, 6);
                assert_between(stage_feet(s), 0, 0.9 + RESTING_GAP);
            }
        }
}

SCENE(is_held_between_steep_faces)
{
    stage_prism(s, {0, 0}, {3, 0}, {3, 6});
    stage_prism(s, {-3, 0}, {0, 0}, {-3, 5});
    stage_spawn(s, 0.5, 3, 0);
    stage_walk_for(s, 0, 0, 1.5);
    const colli_vec3 rest = s->at;
    for (int tick = 0; tick < 60; tick++) {
        stage_walk(s, tick < 20 ? 0 : tick < 40 ? -1 : 1, 0);
        assert_reports(s, COLLI_ON_GROUND);
        assert_vec_near(s->at, rest.x, rest.y, rest.z, 0.001);
    }
    stage_walk_for(s, 0, 3, 1);
    assert_vec_near(s->at, rest.x, rest.y, 3, 0.01);
    stage_jump(s, 0, 0, 6);
    assert_between(s->moved.y, 0.09, 0.1);
}

SCENE(slides_along_a_sloping_ceiling)
{
    stage_floor(s);
    stage_prism(s, {-5, 3}, {5, 0}, {5, 3});
    stage_stand(s, -5, 0, 0);
    stage_walk_for(s, 4, 1, 3);
    for (int tick = 0; tick < 60; tick++) {
        stage_walk(s, 4, 1);
        assert_vec_near(s->moved, 0, 0, 1.0 / 60, 1e-4);
        assert_stands_at(s, 0);
        assert_reports(s, COLLI_ON_CEILING);
    }
    stage_walk(s, -4, 0);
    assert_near(s->moved.x, -4.0 / 60, 1e-4);
}

SCENE(reports_ground_and_wall)
{
    s->next.material = 5;
    colli_id floor = stage_floor(s);
    s->next.material = 8;
    colli_id wall = stage_box(s, 2, 0, -5, 3, 3, 5);
    stage_stand(s, 0, 0, 1);
    assert_int_equal(s->report->flags, COLLI_ON_GROUND);
    stage_walk_for(s, 3, 0, 1);
    const colli_character_report *r = s->report;
    assert_int_equal(r->flags, COLLI_ON_GROUND | COLLI_ON_WALL);
    assert_int_equal(r->ground.collider, floor);
    assert_int_equal(r->ground.material, 5);
    assert_vec_near(r->ground.normal, 0, 1, 0, 1e-4);
    assert_vec_near(r->ground.surface_normal, 0, 1, 0, 1e-4);
    assert_vec_near(r->ground.point, s->at.x, 0, 1, 0.301);
    assert_near(r->ground.point.y, 0, 1e-4);
    assert_vec_near(r->ground_velocity, 0, 0, 0, 0);
    assert_int_equal(r->wall.collider, wall);
    assert_int_equal(r->wall.material, 8);
    assert_vec_near(r->wall.normal, -1, 0, 0, 1e-4);
    assert_near(r->wall.point.x, 2, 1e-4);
    assert_int_equal(r->body, 0);
    stage_walk(s, -3, 0);
    assert_int_equal(r->flags, COLLI_ON_GROUND);
}

SCENE(reports_a_wall_that_it_slid_off_within_the_move)
{
    stage_floor(s);
    colli_id wall = stage_box(s, 1, 0, -5, 2, 3, 2);
    stage_stand(s, 0, 0, 0);
    stage_move(s, 4, 0, 4);
    assert_near(s->at.z, 4, 0.001);
    assert_reports(s, COLLI_ON_WALL);
    assert_int_equal(s->report->wall.collider, wall);
}

SCENE(guards_edges)
{
    static const double speeds[] = {0.5, 4, 40};
    stage_box(s, -2, -1, -2, 2, 0, 2);
    s->flags = COLLI_MOVE_GUARD_EDGES;
    for (int run = 0; run < 36; run++) {
        const double speed = speeds[run % 3], angle = (run - run % 3) * 10 * DEGREES;
        const double x = cos(angle), z = sin(angle);
        stage_stand(s, 1.5 * x, 0, 1.5 * z);
        for (int tick = 0; tick < 180; tick++) {
            stage_walk(s, speed * x, speed * z);
            assert_reports(s, COLLI_ON_GROUND);
            assert_between(stage_feet(s), -0.35 - RESTING_GAP, RESTING_GAP);
        }
        assert_between(fmaxf(fabsf(s->at.x), fabsf(s->at.z)), 1.95 - speed / 60, 2.52);
        stage_walk_for(s, -2 * x, -2 * z, 1);
        assert_stands_at(s, 0);
    }
}

SCENE(sneaks_along_an_edge_and_down_a_step)
{
    stage_box(s, -2, -1, -9, 2, 0, 0);
    stage_box(s, -2, -1, 0, 2, -0.25, 9);
    s->flags = COLLI_MOVE_GUARD_EDGES;
    stage_stand(s, 0, 0, -2);
    stage_walk_for(s, 0, 2, 2);
    assert_stands_at(s, -0.25);
    stage_walk_for(s, 3, 1, 3);
    assert_reports(s, COLLI_ON_GROUND);
    assert_near(s->at.z, 5, 0.1);
    s->flags = 0;
    stage_walk_for(s, 3, 1, 1);
    assert_int_equal(s->report->flags, 0);
    assert_between(stage_feet(s), -12, -5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_ALL_BODIES(snap_is_switched_per_call),
        WITH_ALL_BODIES(snap_follows_only_its_distance),
        WITH_ALL_BODIES(snap_swallows_no_jump),
        WITH_ALL_BODIES(snap_swallows_no_fall),
        WITH_WALKERS(jumps_only_from_the_ground),
        WITH_ALL_BODIES(jumps_while_running_uphill),
        WITH_ALL_BODIES(steps_up_to_its_step_height),
        WITH_ALL_BODIES(step_height_has_a_default_and_may_be_off),
        WITH_ALL_BODIES(steps_under_a_low_ceiling),
        WITH_ALL_BODIES(steps_under_a_lintel),
        WITH_ALL_BODIES(does_not_step_where_it_does_not_fit),
        WITH_ALL_BODIES(steps_onto_a_bevelled_kerb),
        WITH_ALL_BODIES(a_bevel_adds_nothing_to_the_step_height),
        WITH_ALL_BODIES(steps_over_a_thin_rail),
        WITH_ALL_BODIES(steps_onto_a_floating_plank),
        WITH_ALL_BODIES(takes_stairs_both_ways),
        WITH_ALL_BODIES(reports_the_height_stepped),
        WITH_ALL_BODIES(climbs_up_to_its_slope_limit),
        WITH_ALL_BODIES(slides_down_what_is_steep),
        WITH_ALL_BODIES(cannot_jump_up_what_is_steep),
        WITH_ALL_BODIES(is_held_between_steep_faces),
        WITH_ALL_BODIES(slides_along_a_sloping_ceiling),
        WITH_ALL_BODIES(reports_ground_and_wall),
        WITH_WALKERS(reports_a_wall_that_it_slid_off_within_the_move),
        WITH_ALL_BODIES(guards_edges),
        WITH_ALL_BODIES(sneaks_along_an_edge_and_down_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
