/* A character among colliders that move, that are one-way, that are triggers or other characters.
 */
#include "support/stage.h"

#include <stdlib.h>

SCENE(is_carried_and_walks_on_a_platform)
{
    colli_id raft = stage_box(s, -3, -1, -3, 3, 0, 3);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 120; tick++) {
        const double t = tick / 60.0;
        stage_place(s, raft, 30 * t, -0.5 - 8 * t, -2 * t);
        stage_walk(s, 0, 1);
        assert_stands_at(s, -8 * t);
        assert_near(s->at.x, 30 * t, 0.001);
        assert_near(s->at.z, -t, 0.001);
        assert_vec_near(s->report->ground_velocity, 30, -8, -2, 0.01);
        assert_int_equal(s->report->ground.collider, raft);
    }
    stage_walk(s, 0, 0);
    assert_vec_near(s->report->ground_velocity, 0, 0, 0, 0);
    stage_place(s, raft, 61, -16.5, -4);
    s->dt = 0;
    stage_move(s, 0, 0, 0);
    assert_near(s->moved.x, 1, 0.001);
    assert_vec_near(s->report->ground_velocity, 0, 0, 0, 0);
}

SCENE(rides_a_seesaw)
{
    colli_id plank = stage_box(s, -4, -0.1, -1, 4, 0.1, 1);
    stage_stand(s, 2, 0.1, 0);
    for (int tick = 1; tick <= 600; tick++) {
        stage_turn(s, plank, VEC(0, 0, 1), 25 * DEGREES * sin(tick * 3 * DEGREES));
        stage_walk(s, 0, 0);
        assert_int_equal(s->report->flags, COLLI_ON_GROUND);
    }
    assert_stands_at(s, 0.1);
    assert_near(s->at.x, 2, 0.05);
}

SCENE(is_scraped_off_a_platform_by_a_wall)
{
    stage_box(s, -20, -4, -20, 20, -3, 20);
    stage_box(s, 2, 0.1, -5, 2.01, 3, 5);
    colli_id raft = stage_box(s, -1, -0.5, -1, 1, 0, 1);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 150; tick++) {
        stage_place(s, raft, tick * 0.05, -0.25, 0);
        stage_walk(s, 0, 0);
        assert_lacks(s, COLLI_CRUSHED);
        if (stage_feet(s) > -0.1) assert_between(s->at.x, 0, 2 - s->body.half.x);
    }
    assert_stands_at(s, -3);
}

SCENE(is_picked_up_by_a_rising_lift)
{
    for (int speed = 1; speed <= 25; speed *= 5) {
        stage_clear(s);
        stage_floor(s);
        colli_id lift = stage_box(s, -2, -0.55, -2, 2, -0.45, 2);
        stage_stand(s, 0, 0, 0);
        for (int tick = 1; tick <= 60; tick++) {
            stage_place(s, lift, 0, speed * tick / 60.0 - 0.5, 0);
            stage_walk(s, 0, 0);
            assert_stands_at(s, fmax(0, speed * tick / 60.0 - 0.45));
        }
    }
}

SCENE(falls_when_its_ground_is_removed)
{
    stage_floor(s);
    colli_id trapdoor = stage_box(s, -1, 1.9, -1, 1, 2, 1);
    stage_stand(s, 0, 2, 0);
    assert_ok(colli_world_remove(s->world, trapdoor));
    stage_box(s, 7, 0, 7, 8, 1, 8);
    stage_walk(s, 0, 0);
    assert_int_equal(s->report->flags, 0);
    assert_vec_near(s->moved, 0, -0.003, 0, 0.001);
    stage_walk_for(s, 0, 0, 1);
    assert_stands_at(s, 0);
}

static void push_with_thin_wall(stage *s, double speed, double resistance)
{
    stage_clear(s);
    stage_floor(s);
    colli_id wall = stage_box(s, -1.02, 0, -5, -1, 3, 5);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 90 && speed * tick / 60 < 90; tick++) {
        const double face = speed * tick / 60 - 1;
        stage_place(s, wall, face - 0.01, 1.5, 0);
        stage_walk(s, -resistance, 0);
        assert_between(s->at.x - s->body.half.x, face, fmax(face + RESTING_GAP, 0));
        assert_near(s->at.z, 0, 0.001);
        assert_stands_at(s, 0);
        assert_lacks(s, COLLI_CRUSHED);
    }
}

SCENE(is_pushed_by_a_thin_wall)
{
    for (int speed = 1; speed <= 31; speed += 10) {
        push_with_thin_wall(s, speed, 0);
        push_with_thin_wall(s, speed, 3);
    }
}

SCENE(is_left_be_only_by_a_wall_that_leaps_far)
{
    stage_floor(s);
    colli_id wall = stage_box(s, -1.02, 0, -1, -1, 3, 1);
    stage_stand(s, 0, 0, 0);
    stage_place(s, wall, 12, 1.5, 0);
    stage_walk(s, 0, 0);
    assert_vec_near(s->moved, 0, 0, 0, 0);
    assert_int_equal(s->report->flags, COLLI_ON_GROUND);
    stage_place(s, wall, 1, 1.5, 0);
    stage_place(s, wall, -1, 1.5, 0);
    stage_walk(s, 0, 0);
    assert_near(s->at.x, -1.01 - s->body.half.x, RESTING_GAP);
}

SCENE(is_pushed_by_a_swinging_door)
{
    stage_floor(s);
    colli_id door = stage_box(s, -6, 0, -0.02, 6, 3, 0.02);
    stage_stand(s, 2, 0, -1);
    for (int tick = 1; tick <= 20; tick++) {
        const double angle = tick * 4 * DEGREES;
        stage_turn(s, door, VEC(0, 1, 0), angle);
        stage_walk(s, 0, 0);
        assert_between(-s->at.x * sin(angle) - s->at.z * cos(angle), s->body.half.x + 0.02, 1);
        assert_stands_at(s, 0);
    }
}

SCENE(is_pushed_up_a_ramp)
{
    stage_floor(s);
    stage_prism(s, {1, 0}, {21, 0}, {21, 10});
    colli_id wall = stage_box(s, -2, 0, -5, -1, 10, 5);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 120; tick++) {
        stage_place(s, wall, tick * 0.05 - 1.5, 5, 0);
        stage_walk(s, 0, 0);
        assert_lacks(s, COLLI_CRUSHED);
        assert_reports(s, COLLI_ON_GROUND);
    }
    assert_between(s->at.x - s->body.half.x, 5, 5 + RESTING_GAP);
}

SCENE(is_crushed_against_a_wall_and_let_go)
{
    const double radius = s->body.half.x;
    stage_floor(s);
    stage_box(s, 1, 0, -5, 1.01, 5, 5);
    colli_id press = stage_box(s, -2, 0, -5, -1, 5, 5);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 190; tick++) {
        const double face = 0.9 - abs(95 - tick) * 0.02, room = 1 - face - 2 * radius;
        stage_place(s, press, face - 0.5, 2.5, 0);
        stage_walk(s, 1, 0);
        assert_between(s->at.x, 0, 1 - radius);
        assert_stands_at(s, 0);
        if (room > RESTING_GAP) assert_lacks(s, COLLI_CRUSHED);
        if (room > -0.01) continue;
        assert_reports(s, COLLI_CRUSHED);
        assert_int_equal(s->report->crusher, press);
    }
    assert_int_equal(s->report->crusher, 0);
    stage_walk(s, -3, 0);
    assert_near(s->moved.x, -0.05, 1e-4);
}

SCENE(is_crushed_by_its_own_lift)
{
    stage_box(s, -5, 3, -5, 5, 3.01, 5);
    colli_id lift = stage_box(s, -5, -0.2, -5, 5, 0, 5);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 250; tick++) {
        const double top = 2.5 - abs(125 - tick) * 0.02, room = 3 - top - 2 * s->body.half.y;
        stage_place(s, lift, 0, top - 0.1, 0);
        stage_walk(s, 0, 0);
        assert_between(s->at.y, 0, 3 - s->body.half.y);
        if (room < -0.01) assert_reports(s, COLLI_CRUSHED);
        if (room > RESTING_GAP) assert_stands_at(s, top);
    }
    assert_int_equal(s->report->flags, COLLI_ON_GROUND);
}

SCENE(walks_out_from_under_a_crusher)
{
    stage_floor(s);
    colli_id slab = stage_box(s, -1, 2, -1, 1, 3, 1);
    stage_stand(s, 0, 0, 0);
    stage_place(s, slab, 0, 2 * s->body.half.y + 0.4, 0);
    stage_walk(s, 0, 0);
    assert_reports(s, COLLI_CRUSHED);
    stage_walk_for(s, 2, 0, 1);
    assert_int_equal(s->report->flags, COLLI_ON_GROUND);
    assert_stands_at(s, 0);
    assert_between(s->at.x, 1.9, 2.6);
}

/* Each triangle of a mesh is one-way by itself, so a platform of them is a single sheet. */
static void add_one_way_platform(stage *s, double top)
{
    stage_floor(s);
    s->next.flags = COLLI_COLLIDER_ONE_WAY;
    stage_box(s, -2, s->meshes ? top : top - 0.1, -2, 2, top, 2);
}

SCENE(walks_in_under_a_one_way_platform)
{
    add_one_way_platform(s, 0.5);
    stage_stand(s, -4, 0, 0);
    stage_walk_for(s, 4, 0, 1);
    assert_near(s->at.x, 0, 0.001);
    assert_stands_at(s, 0);
}

SCENE(jumps_through_a_one_way_platform_and_drops_back)
{
    add_one_way_platform(s, 0.8);
    stage_stand(s, 0, 0, 0);
    assert_stands_at(s, 0);
    for (int speed = 5; speed <= 7; speed += 2) {
        stage_jump(s, 0, 0, speed);
        stage_walk_for(s, 0, 0, 1);
        assert_stands_at(s, speed == 5 ? 0 : 0.8);
    }
    stage_walk_for(s, 1, 1, 1);
    assert_stands_at(s, 0.8);
    s->flags = COLLI_MOVE_DROP_THROUGH;
    stage_walk_for(s, 0, 0, 0.1);
    s->flags = 0;
    stage_walk_for(s, 0, 0, 1);
    assert_stands_at(s, 0);
    assert_near(s->at.x, 1, 0.001);

    stage_spawn(s, 0, 50, 0);
    stage_move(s, 0, -200, 0);
    assert_stands_at(s, 0.8);
}

SCENE(passes_a_one_way_gate_once)
{
    stage_floor(s);
    s->next = (colli_collider){.flags = COLLI_COLLIDER_ONE_WAY, .front = {1, 0, 0}};
    stage_box(s, -0.1, 0, -5, 0, 3, 5);
    stage_stand(s, -2, 0, 0);
    stage_walk_for(s, 4, 0, 1);
    assert_near(s->at.x, 2, RESTING_GAP);
    stage_walk_for(s, -4, 0, 1);
    assert_between(s->at.x - s->body.half.x, 0, RESTING_GAP);
}

static int32_t all_but(void *user, colli_id collider) { return collider != *(colli_id *)user; }

SCENE(its_filter_says_what_blocks)
{
    s->next.layers = 3;
    stage_floor(s);
    s->next = (colli_collider){.layers = 2, .material = 4};
    colli_id wall = stage_box(s, 1, 0, -5, 2, 3, 5), refused = wall;
    const colli_filter filters[] = {{.layers = 2},
                                    {.layers = 1},
                                    {.ignore = wall},
                                    {.skip_materials = 6},
                                    {.accept = all_but, .user = &refused}};
    for (int i = 0; i < 5; i++) {
        s->options.filter = filters[i];
        stage_stand(s, 0, 0, 0);
        stage_walk_for(s, 3, 0, 1);
        assert_near(s->at.x, i ? 3 : 1 - s->body.half.x, RESTING_GAP);
    }
    refused = 0;
    stage_walk_for(s, -3, 0, 1);
    assert_near(s->at.x, 2 + s->body.half.x, RESTING_GAP);
}

SCENE(solid_characters_block_one_another)
{
    const double width = 2 * s->body.half.x;
    colli_character *other;
    colli_vec3 there = {2, s->body.half.y, 0};
    stage_floor(s);
    s->options.layers = 2;
    assert_ok(colli_character_create(s->world, &s->body, &there, &s->options, NULL, &other));
    stage_stand(s, -2, 0, 0);
    for (int tick = 0; tick < 60; tick++) {
        assert_ok(colli_character_walk(other, VEC(-4, 0, 0), 0, GRAVITY, s->dt, 0, &there));
        stage_walk(s, 4, 0);
        assert_between(there.x - s->at.x, width, 4);
        assert_stands_at(s, 0);
    }
    assert_near(there.x - s->at.x, width, RESTING_GAP);
    assert_near(there.x + s->at.x, 0, 0.2);
    assert_reports(s, COLLI_ON_WALL);
    assert_int_equal(s->report->wall.collider, colli_character_get_report(other)->body);

    colli_hit hit;
    assert_int_equal(colli_world_ray(s->world, VEC(s->at.x, 5, 0), VEC(0, -9, 0), NULL, &hit), 1);
    assert_int_equal(hit.collider, s->report->body);
    colli_character_destroy(other);
    stage_walk(s, 4, 0);
    assert_near(s->moved.x, 4.0 / 60, 1e-4);
}

SCENE(a_crowd_never_overlaps)
{
    enum { CROWD = 12 };
    colli_character *crowd[CROWD];
    colli_vec3 at[CROWD];
    stage_floor(s);
    s->options.layers = 2;
    for (int i = 0; i < CROWD; i++) {
        at[i] = *VEC(3 * cos(i * 30 * DEGREES), 1, (3 + i % 3) * sin(i * 30 * DEGREES));
        assert_ok(colli_character_create(s->world, &s->body, &at[i], &s->options, NULL, &crowd[i]));
    }
    for (int turn = 0; turn < 200 * CROWD; turn++) {
        const int i = turn % CROWD;
        const colli_vec3 inward = colli_vec3_scale(at[i], turn < 140 * CROWD ? -3 : 3);
        assert_ok(
            colli_character_walk(crowd[i], &inward, turn % 97 ? 0 : 5, GRAVITY, s->dt, 0, &at[i]));
        assert_false(colli_character_get_report(crowd[i])->flags & COLLI_CRUSHED);
        for (int k = 0; k < CROWD; k++) at[k] = colli_character_get_report(crowd[k])->position;
        for (int k = 0; k < CROWD; k++)
            assert_int_equal(colli_shape_overlap(&s->body, &at[i], &s->body, &at[k], NULL), k == i);
    }
    for (int i = 0; i < CROWD; i++) colli_character_destroy(crowd[i]);
}

static void assert_triggers(const stage *s, colli_id entered, colli_id left)
{
    assert_int_equal(s->report->entered_count, entered != 0);
    assert_int_equal(s->report->left_count, left != 0);
    if (entered) assert_int_equal(s->report->entered[0], entered);
    if (left) assert_int_equal(s->report->left[0], left);
}

static colli_id add_trigger(stage *s, double x, double z, float half)
{
    s->next.flags = COLLI_COLLIDER_TRIGGER;
    return stage_shape(s, colli_shape_box(half, 2, half), x, 1, z);
}

SCENE(enters_and_leaves_a_trigger)
{
    stage_floor(s);
    colli_id zone = add_trigger(s, 3.05, 0, 1);
    stage_stand(s, 0, 0, 0);
    bool was_in = false;
    for (int tick = 0; tick < 120; tick++) {
        stage_walk(s, tick % 2 ? 0 : 6, 0);
        bool is_in = fabs(s->at.x - 3.05) < 1 + s->body.half.x;
        assert_triggers(s, is_in && !was_in ? zone : 0, was_in && !is_in ? zone : 0);
        assert_int_equal(s->report->flags, COLLI_ON_GROUND);
        was_in = is_in;
    }
    assert_near(s->at.x, 6, 0.001);
}

SCENE(crosses_a_trigger_within_one_move)
{
    stage_floor(s);
    stage_box(s, -9, 0, 2, 19, 3, 3);
    colli_id on_the_path = add_trigger(s, 3, 1.9, 0.01f);
    add_trigger(s, 5, 0.5, 0.01f); /* on the straight line from start to end */
    stage_stand(s, 0, 0, 0);
    stage_move(s, 15, 0, 15);
    assert_triggers(s, on_the_path, on_the_path);
    stage_move(s, 0, 0, 0);
    assert_triggers(s, 0, 0);
}

SCENE(triggers_come_and_go_around_it)
{
    stage_floor(s);
    stage_stand(s, 0, 0, 0);
    colli_id zone = add_trigger(s, 0, 0, 1);
    for (int step = 0; step < 4; step++) {
        if (step == 3) assert_ok(colli_world_remove(s->world, zone));
        else stage_place(s, zone, step % 2 * 5, 1, 0);
        stage_walk(s, 0, 0);
        assert_triggers(s, step % 2 ? 0 : zone, step % 2 ? zone : 0);
        stage_walk(s, 0, 0);
        assert_triggers(s, 0, 0);
    }
}

SCENE(a_teleport_crosses_no_trigger)
{
    stage_floor(s);
    colli_id first = add_trigger(s, 0, 0, 1), last = add_trigger(s, 10, 0, 1);
    add_trigger(s, 5, 0, 1);
    stage_stand(s, 0, 0, 0);
    assert_ok(colli_character_teleport(s->character, VEC(10, 1, 0)));
    stage_walk(s, 0, 0);
    assert_triggers(s, last, first);
}

SCENE(too_many_triggers_are_flagged_and_stay_paired)
{
    enum { ZONES = COLLI_MAX_TRIGGERS + 8 };
    colli_id zones[ZONES];
    int inside[ZONES] = {0}, flagged = 0, entries = 0;
    stage_floor(s);
    for (int i = 0; i < ZONES; i++) zones[i] = add_trigger(s, 8 - 0.1 * i, 0, 2);
    stage_stand(s, 0, 0, 0);
    for (int tick = 0; tick < 60; tick++) {
        stage_walk(s, 14, 0);
        const colli_character_report *r = s->report;
        flagged += (r->flags & COLLI_MORE_TRIGGERS) != 0;
        entries += (int)r->entered_count;
        assert_true(r->entered_count <= COLLI_MAX_TRIGGERS && r->left_count <= COLLI_MAX_TRIGGERS);
        for (int i = 0; i < ZONES; i++) {
            for (uint32_t k = 0; k < r->entered_count; k++) inside[i] += r->entered[k] == zones[i];
            for (uint32_t k = 0; k < r->left_count; k++) inside[i] -= r->left[k] == zones[i];
            assert_in_range(inside[i], 0, tick < 59);
        }
    }
    assert_true(flagged > 0 && entries >= COLLI_MAX_TRIGGERS);
    assert_lacks(s, COLLI_MORE_TRIGGERS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_ALL_BODIES(is_carried_and_walks_on_a_platform),
        WITH_ALL_BODIES(rides_a_seesaw),
        WITH_ALL_BODIES(is_scraped_off_a_platform_by_a_wall),
        WITH_ALL_BODIES(is_picked_up_by_a_rising_lift),
        WITH_WALKERS(falls_when_its_ground_is_removed),
        WITH_ALL_BODIES(is_pushed_by_a_thin_wall),
        WITH_WALKERS(is_left_be_only_by_a_wall_that_leaps_far),
        WITH_ALL_BODIES(is_pushed_by_a_swinging_door),
        WITH_ALL_BODIES(is_pushed_up_a_ramp),
        WITH_ALL_BODIES(is_crushed_against_a_wall_and_let_go),
        WITH_ALL_BODIES(is_crushed_by_its_own_lift),
        WITH_ALL_BODIES(walks_out_from_under_a_crusher),
        WITH_ALL_BODIES(walks_in_under_a_one_way_platform),
        WITH_ALL_BODIES(jumps_through_a_one_way_platform_and_drops_back),
        WITH_ALL_BODIES(passes_a_one_way_gate_once),
        WITH_WALKERS(its_filter_says_what_blocks),
        WITH_ALL_BODIES(solid_characters_block_one_another),
        WITH_ALL_BODIES(a_crowd_never_overlaps),
        WITH_ALL_BODIES(enters_and_leaves_a_trigger),
        WITH_ALL_BODIES(crosses_a_trigger_within_one_move),
        WITH_WALKERS(triggers_come_and_go_around_it),
        WITH_WALKERS(a_teleport_crosses_no_trigger),
        WITH_WALKERS(too_many_triggers_are_flagged_and_stay_paired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
