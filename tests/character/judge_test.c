/* The judge finds each fault in a made-up walk, and finds none in a sound one. */
#include "support/pilot.h"

/* A floor, a wall at x = 1, and one slab. */
typedef struct made_up {
    solid pieces[3];
    const solid *listed[3];
    thing slab;
    surroundings scene;
    judge judge;
} made_up;

static const vec none = {0, 0, 0};

static solid_list all_pieces(void *user, vec low, vec high)
{
    (void)low, (void)high;
    return (solid_list){((made_up *)user)->listed, 3};
}

static void move_slab(made_up *m, vec to)
{
    m->slab.before = m->slab.now;
    m->slab.now = pose_make(to, up(1), 0);
    m->pieces[2] = solid_make(SOLID_BOX, (vec){2, 0.05, 2}, m->slab.now);
    m->pieces[2].thing = &m->slab;
}

static void set_scene(made_up *m, uint32_t kind, vec at, vec slab)
{
    const walker_body body = judged_body(kind);
    *m = (made_up){
        .pieces = {solid_triangle((vec){-50, 0, -50}, (vec){-50, 0, 90}, (vec){90, 0, -50}),
                   solid_triangle((vec){1, -9, -90}, (vec){1, -9, 90}, (vec){1, 90, 0})},
        .listed = {&m->pieces[0], &m->pieces[1], &m->pieces[2]},
        .scene = {.near = all_pieces, .user = m, .give = 1e-4}};
    move_slab(m, slab);
    move_slab(m, slab);
    m->judge = judge_start(&m->scene, &body, at);
}

/* The walker stands with its front at `x`, moves by `drift` each tick and by `shake` on every
 * other. */
static unsigned verdict(uint32_t kind, double x, vec wish, vec drift, vec shake)
{
    const colli_vec3 half = standard_body(kind).half;
    const vec start = {x - half.x, half.y + 0.005, 0};
    made_up m;
    set_scene(&m, kind, start, up(50));
    unsigned faults = 0;
    for (int tick = 0; tick < 120 && !faults; tick++)
        faults = judge_tick(&m.judge, &(walk_input){.wish = wish, .dt = 1.0 / 60},
                            &(walk_outcome){.at = along(along(start, drift, tick), shake, tick % 2),
                                            .grounded = true});
    return faults;
}

TEST(on_a_still_level)
{
    const vec ahead = {1, 0, 0}, slanting = {1, 0, 2};
    for (uint32_t kind = COLLI_SHAPE_SPHERE; kind <= COLLI_SHAPE_ELLIPSOID; kind++) {
        assert_int_equal(verdict(kind, 0, none, none, none), 0);
        assert_int_equal(verdict(kind, 0.995, ahead, none, none), 0);
        assert_int_equal(verdict(kind, 0.995, slanting, (vec){0, 0, 0.03}, none), 0);
        assert_int_equal(verdict(kind, 1.0002, ahead, none, none), 1 << INSIDE);
        assert_int_equal(verdict(kind, 0.995, ahead, (vec){1.1, 0, 0}, none), 1 << THROUGH);
        assert_int_equal(verdict(kind, 0, ahead, none, none), 1 << STUCK);
        assert_int_equal(verdict(kind, 0.995, slanting, none, none), 1 << SNAG);
        assert_int_equal(verdict(kind, 0.995, ahead, none, (vec){0, 0.0002, 0}), 1 << JITTER);
        assert_int_equal(verdict(kind, 0, none, (vec){0, 0, 0.00005}, none), 1 << CREEP);
        assert_int_equal(verdict(kind, 0, none, up(0.1), none), 1 << FALSE_REPORT);
    }
}

/* A capsule stays where it is, while the slab goes from one place to another. */
static unsigned verdict_on_slab(role as, vec at, vec from, vec to, bool crushed)
{
    made_up m;
    set_scene(&m, COLLI_SHAPE_CAPSULE, at, from);
    m.slab.role = as;
    move_slab(&m, to);
    return judge_tick(&m.judge, &(walk_input){.dt = 1.0 / 60},
                      &(walk_outcome){.at = at, .crushed = crushed, .crusher = &m.slab});
}

TEST(among_things_that_move)
{
    const vec high = {-9, 5, 0}, low = {-9, 0.905, 0};
    assert_int_equal(verdict_on_slab(ROLE_WALL, high, (vec){-9, 3, 0}, (vec){-9, 4, 0}, false), 0);
    assert_int_equal(verdict_on_slab(ROLE_WALL, high, (vec){-9, 3, 0}, (vec){-9, 4.2, 0}, false),
                     1 << INSIDE);
    assert_int_equal(verdict_on_slab(ROLE_WALL, high, (vec){-9, 4, 0}, (vec){-9, 6, 0}, false),
                     1 << THROUGH);
    assert_int_equal(verdict_on_slab(ROLE_ONE_WAY, high, (vec){-9, 4, 0}, (vec){-9, 4.2, 0}, false),
                     1 << THROUGH);
    assert_int_equal(verdict_on_slab(ROLE_ONE_WAY, high, (vec){-9, 6, 0}, (vec){-9, 5.8, 0}, false),
                     0);
    assert_int_equal(verdict_on_slab(ROLE_WALL, low, (vec){-9, 1.9, 0}, (vec){-9, 1.7, 0}, true),
                     0);
    assert_int_equal(
        verdict_on_slab(ROLE_WALL, low, (vec){-11.1, 1.9, 0}, (vec){-11.1, 1.7, 0}, true),
        1 << FALSE_CRUSH);
    assert_true(verdict_on_slab(ROLE_WALL, low, (vec){-9, 3, 0}, (vec){-9, 2.9, 0}, true) &
                1 << FALSE_REPORT);
}

TEST(a_rider_that_is_left_behind_creeps)
{
    for (int slips = 0; slips < 2; slips++) {
        made_up m;
        unsigned faults = 0;
        set_scene(&m, COLLI_SHAPE_CAPSULE, (vec){-9, 5.955, 0}, (vec){-9, 5, 0});
        m.listed[0] = m.listed[1] = &m.pieces[2];
        for (int tick = 0; tick < 150; tick++) {
            move_slab(&m, (vec){-9, 5, 0.1 * tick});
            faults |= judge_tick(&m.judge, &(walk_input){.dt = 1.0 / 60},
                                 &(walk_outcome){.at = {-9, 5.955, (slips ? 0.0999 : 0.1) * tick},
                                                 .grounded = true,
                                                 .ground = &m.slab});
        }
        assert_int_equal(faults, slips << CREEP);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(on_a_still_level),
                                       cmocka_unit_test(among_things_that_move),
                                       cmocka_unit_test(a_rider_that_is_left_behind_creeps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
