/* Faults that are known from other character controllers, each as a small scene. */
#include "support/stage.h"

static void rub_along_cubes(stage *s, double gain_tolerance, double steadiness)
{
    stage_cubes(s);
    stage_stand(s, 0.5, 0, 0.6);
    const colli_vec3 start = s->at;
    double low = start.y, high = start.y;
    for (int tick = 0; tick < 480; tick++) {
        stage_walk(s, 4, 1);
        assert_between(s->moved.x, 0.95 * 4 / 60, 1.05 * 4 / 60);
        assert_stands_at(s, 0);
        low = fmin(low, s->at.y), high = fmax(high, s->at.y);
        assert_near(s->report->ground.normal.x, 0, 1e-3);
        if (tick < 10) continue;
        assert_reports(s, COLLI_ON_WALL);
        assert_vec_near(s->report->wall.normal, 0, 0, -1, 1e-3);
    }
    assert_near(s->at.x - start.x, 32, gain_tolerance);
    assert_between(high - low, 0, steadiness);
}

SCENE(flush_boxes) { rub_along_cubes(s, 0.1, 0.001); }

/* A wall 3 high whose face runs from the origin toward -x, `angle` to one side. */
static void add_wedge_wall(stage *s, double angle, double side)
{
    const double c = cos(angle), n = sin(angle);
    colli_id wall = stage_box(s, -10, 0, -0.25, 10, 3, 0.25);
    stage_turn(s, wall, VEC(0, side, 0), angle);
    stage_place(s, wall, -10 * c + 0.25 * n, 1.5, side * (10 * n + 0.25 * c));
}

static void push_into_wedge(stage *s, double opening, double steadiness)
{
    const double angle = opening / 2 * DEGREES, c = cos(angle), n = sin(angle);
    const double reach = s->body.half.x * (s->kind == COLLI_SHAPE_BOX ? c + n : 1);
    stage_clear(s);
    stage_floor(s);
    add_wedge_wall(s, angle, 1);
    add_wedge_wall(s, angle, -1);
    stage_stand(s, -4, 0, 0.2);
    for (int tick = 0; tick < 240; tick++) {
        stage_walk(s, 5, 0);
        assert_stands_at(s, 0);
        double gap = -s->at.x * n - fabsf(s->at.z) * c - reach;
        assert_between(gap, 0, 4);
        if (tick < 120) continue;
        assert_between(s->at.x, -(reach + RESTING_GAP) / n, -reach / n);
        assert_between(length_of(s->moved), 0, steadiness);
    }
    stage_walk(s, -5, 0);
    assert_near(s->moved.x, -5.0 / 60, 0.001);
}

static void push_into_wedges(stage *s, double steadiness)
{
    for (int opening = 30; opening <= 150; opening += 60) push_into_wedge(s, opening, steadiness);
}

SCENE(acute_corner) { push_into_wedges(s, 0.0001); }

SCENE(far_from_origin)
{
    s->offset = *VEC(5000, 5000, 5000);
    rub_along_cubes(s, 0.2, 0.002);
    push_into_wedges(s, 0.0001);
}

SCENE(idle_on_slope)
{
    for (int degrees = 30; degrees <= 44; degrees += 14) {
        const float rise = (float)(10 * tan(degrees * DEGREES));
        stage_clear(s);
        stage_prism(s, {-10, -rise}, {10, -rise}, {10, rise});
        stage_stand(s, 0, 0.5, 0);
        const colli_vec3 start = s->at;
        for (int tick = 0; tick < 3600; tick++) {
            stage_walk(s, 0, 0);
            assert_reports(s, COLLI_ON_GROUND);
        }
        assert_between(length_of(colli_vec3_sub(s->at, start)), 0, 0.001);
    }
}

SCENE(steep_foot)
{
    stage_floor(s);
    stage_prism(s, {0, 0}, {5, 0}, {5, (float)(5 * tan(50 * DEGREES))});
    stage_stand(s, -1, 0, 0);
    const colli_vec3 start = s->at;
    for (int tick = 0; tick < 300; tick++) {
        stage_walk(s, 4, 2);
        assert_reports(s, COLLI_ON_GROUND);
        assert_near(s->at.y, start.y, 0.0005);
        if (tick < 30) continue;
        assert_near(s->moved.x, 0, 0.0001);
        if (s->kind == COLLI_SHAPE_CAPSULE) assert_between(s->at.x, -0.17, -0.12);
    }
    assert_near(s->at.z - start.z, 10, 0.1);
}

SCENE(run_downhill)
{
    stage_floor(s);
    stage_box(s, -20, 0, -50, 0, 5, 50);
    stage_prism(s, {0, 0}, {(float)(5 / tan(40 * DEGREES)), 0}, {0, 5});
    stage_stand(s, -3, 5, 0);
    for (int tick = 0; tick < 240; tick++) {
        stage_walk(s, tick < 120 ? 8 : -8, 0);
        assert_reports(s, COLLI_ON_GROUND);
        if (tick == 119) assert_stands_at(s, 0);
    }
    assert_stands_at(s, 5);
    assert_between(s->at.x, -8, -1);
}

static double rise_at_kerb(stage *s, float height, float lean, double speed)
{
    stage_clear(s);
    stage_floor(s);
    stage_prism(s, {0, 0}, {40, 0}, {40, height}, {lean * height, height});
    stage_stand(s, -1.5, 0, 0);
    double start = s->at.y, highest = start;
    for (int tick = 0; tick < 150; tick++) {
        stage_walk(s, speed, 0);
        highest = fmax(highest, s->at.y);
    }
    return highest - start;
}

SCENE(tall_kerb)
{
    static const double speeds[] = {1, 5, 15};
    static const float too_high[] = {0.5f, 0.6f, 0.8f};
    s->body = colli_shape_make(s->kind, 0.45f, s->kind == COLLI_SHAPE_SPHERE ? 0.45f : 0.9f, 0.45f);
    s->options.step_height = 0.45f;
    for (int lean = -1; lean <= 1; lean++)
        for (int i = 0; i < 3; i++) {
            assert_near(rise_at_kerb(s, 0.44f, 1e-6f * (float)lean, speeds[i]), 0.44, RESTING_GAP);
            assert_stands_at(s, 0.44);
            for (int k = 0; k < 3; k++)
                assert_between(rise_at_kerb(s, too_high[k], 1e-6f * (float)lean, speeds[i]), 0,
                               0.02);
        }
}

SCENE(step_at_any_rate)
{
    static const float rates[] = {20, 60, 240, 1000};
    stage_floor(s);
    stage_box(s, 0, 0, -5, 5, 0.25, 5);
    for (int run = 0; run < 8; run++) {
        const double speed = run < 4 ? 0.5 : 4;
        s->dt = 1 / rates[run % 4];
        stage_stand(s, -1, 0, 0);
        for (int tick = 1; s->at.x < 1 - 1e-5; tick++) {
            assert_between(tick * (double)s->dt, 0, 1.1 * 2 / speed + 1e-6);
            stage_walk(s, speed, 0);
            assert_between(s->moved.x, 0, speed * s->dt + 0.001);
        }
        assert_stands_at(s, 0.25);
    }
}

SCENE(head_bump)
{
    stage_floor(s);
    colli_id ceiling = stage_box(s, -10, 2.2, -10, 10, 3, 10);
    stage_stand(s, 0, 0, 0);
    int ticks = 0, bumps = 0;
    do {
        stage_jump(s, 3, 0, ticks++ ? 0 : 7);
        assert_near(s->moved.x, 3.0 / 60, 1e-5);
        if (s->at.y + 0.9 < 2.2 - RESTING_GAP || bumps++) continue;
        assert_reports(s, COLLI_ON_CEILING);
        assert_int_equal(s->report->ceiling.collider, ceiling);
        assert_vec_near(s->report->ceiling.normal, 0, -1, 0, 1e-4);
        assert_between(s->report->rise_speed, -1, 0);
    } while (!(s->report->flags & COLLI_ON_GROUND) && ticks < 60);
    assert_true(bumps > 0);
    assert_near(ticks / 60.0, 0.26, 0.05);
}

SCENE(stand_up_blocked)
{
    const colli_shape standing = s->body;
    stage_floor(s);
    stage_box(s, 0, 1.3, -2, 4, 1.5, 2);
    s->body.half.y = 0.5f;
    stage_stand(s, 2, 0, 0);
    assert_int_equal(colli_character_set_shape(s->character, &standing), COLLI_ERROR_NO_ROOM);
    stage_walk(s, 0, 0);
    assert_vec_near(s->moved, 0, 0, 0, 0);

    stage_walk_for(s, 2.5, 0, 1);
    assert_near(s->at.x, 4.5, 0.001);
    double feet = stage_feet(s);
    assert_ok(colli_character_set_shape(s->character, &standing));
    s->body = standing;
    stage_look(s);
    assert_near(stage_feet(s), feet, 0.001);
    stage_walk(s, 0, 0);
    assert_vec_near(s->moved, 0, 0, 0, 0.001);
}

static double raise_lift(stage *s, colli_id lift, int tick)
{
    double top = 2 * sin(1.5 * tick / 60);
    stage_place(s, lift, 0, top - 0.25, 0);
    return top;
}

SCENE(lift_ride)
{
    colli_id lift = stage_box(s, -2, -0.5, -2, 2, 0, 2);
    stage_stand(s, 0, 0, 0);
    const int fastest_descent = (int)lround(15 * 180 * DEGREES / 1.5 * 60);
    int tick = 1;
    for (; tick < fastest_descent; tick++) {
        double top = raise_lift(s, lift, tick);
        stage_walk(s, 0, 0);
        assert_stands_at(s, top);
        assert_vec_near(s->report->ground_velocity, 0, 3 * cos(1.5 * (tick - 0.5) / 60), 0, 0.01);
    }
    double widest = 0;
    for (; tick < fastest_descent + 40; tick++) {
        double top = raise_lift(s, lift, tick);
        stage_jump(s, 0, 0, tick == fastest_descent ? 3 : 0);
        widest = fmax(widest, stage_feet(s) - top);
        assert_between(stage_feet(s) - top, 0, 0.3);
    }
    assert_between(widest, 0.15, 0.3);
    assert_reports(s, COLLI_ON_GROUND);
}

SCENE(turntable)
{
    colli_id disc = s->meshes ? stage_box(s, -5, -0.5, -5, 5, 0, 5)
                              : stage_shape(s, colli_shape_cylinder(5, 0.5f), 0, -0.25, 0);
    stage_stand(s, 3, 0, 0);
    for (int tick = 1; tick <= 3600; tick++) {
        double angle = tick % 240 * 1.5 * DEGREES;
        stage_turn(s, disc, VEC(0, 1, 0), angle);
        stage_walk(s, 0, 0);
        assert_stands_at(s, 0);
        assert_near(s->report->ground_turn, 1.5 * DEGREES, 1e-4);
        assert_between(hypot(s->at.x - 3 * cos(angle), s->at.z + 3 * sin(angle)), 0, 0.01);
    }
}

static const colli_vec3 two_triangles[] = {{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10},
                                           {-10, 0, -10}, {10, 0, 10},  {10, 0, -10}};

SCENE(crusher)
{
    stage_triangles(s, two_triangles, 2);
    colli_id slab = stage_box(s, -2, 3, -2, 2, 3.2, 2);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 150; tick++) {
        stage_place(s, slab, 0, 3.1 - tick / 60.0, 0);
        stage_walk(s, 0, 0);
        assert_between(stage_feet(s), -0.02, RESTING_GAP);
        if (tick < 70) assert_lacks(s, COLLI_CRUSHED);
        if (tick < 74) continue;
        assert_reports(s, COLLI_CRUSHED);
        assert_int_equal(s->report->crusher, slab);
    }
}

SCENE(rounded_into_wall)
{
    for (int i = -601; i <= 601; i++) {
        const int k = i == -601 ? -8192 : i == 601 ? 8192 : i;
        for (int side = -1; side <= 1; side += 2) {
            stage_clear(s);
            stage_box(s, k - 5, -1, -5, k + 5, 0, 5);
            for (int cube = 0; cube < 6; cube++) {
                const int x = side > 0 ? k - 1 : k, y = cube % 2, z = cube / 2 - 1;
                stage_box(s, x, y, z, x + 1, y + 1, z + 1);
            }
            stage_spawn(s, k + side * 0.3, 0, 0);
            for (int tick = 0; tick < 120; tick++) {
                stage_walk(s, -4 * side, 0);
                assert_between(side * ((double)s->at.x - k), 0.3, 0.3 + RESTING_GAP);
            }
            stage_walk_for(s, -4 * side, 4, 0.25);
            assert_near(s->at.z, 1, 0.001);
            stage_walk(s, 4 * side, 0);
            assert_near(s->moved.x, side * 4.0 / 60, 0.001);
        }
    }
}

SCENE(zero_area)
{
    static const colli_vec3 additions[] = {{-2, 0, 0},  {-2, 0, 0}, {-2, 0, 0}, {-1, 0, -1},
                                           {-1, 0, -1}, {-1, 0, 1}, {1, 0, -1}, {1, 0, 0},
                                           {1, 0, 1},   {0, 0, -5}, {0, 0, 5},  {1e-7f, 0, 0}};
    colli_vec3 littered[24];
    for (int i = 0; i < 12; i++)
        littered[i] = two_triangles[i % 6], littered[12 + i] = additions[i];
    colli_character_report clean[120];
    for (int pass = 0; pass < 2; pass++) {
        stage_clear(s);
        stage_triangles(s, littered, pass ? 8 : 2);
        stage_stand(s, -3, 0.1, 0);
        for (int tick = 0; tick < 120; tick++) {
            stage_walk(s, 3, 0);
            assert_stands_at(s, 0);
            if (!pass) clean[tick] = *s->report;
            const colli_vec3 at = clean[tick].position, normal = clean[tick].ground.normal;
            assert_vec_near(s->at, at.x, at.y, at.z, 1e-5);
            assert_vec_near(s->report->ground.normal, normal.x, normal.y, normal.z, 1e-5);
            assert_vec_near(s->report->ground.surface_normal, 0, 1, 0, 1e-5);
        }
        assert_near(s->at.x, 3, 0.001);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_ALL_BODIES(flush_boxes),     WITH_ALL_BODIES(acute_corner),
        WITH_ALL_BODIES(far_from_origin), WITH_ALL_BODIES(idle_on_slope),
        WITH_ALL_BODIES(steep_foot),      WITH_ALL_BODIES(run_downhill),
        WITH_ALL_BODIES(tall_kerb),       WITH_ALL_BODIES(step_at_any_rate),
        WITH_TALL_BODIES(head_bump),      WITH_TALL_BODIES(stand_up_blocked),
        WITH_ALL_BODIES(lift_ride),       WITH_ALL_BODIES(turntable),
        WITH_TALL_BODIES(crusher),        WITH_BODY(rounded_into_wall, BOX),
        WITH_ALL_BODIES(zero_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
