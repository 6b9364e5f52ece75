/* Every body walks generated levels under an independent judge, with Y, Z and a slant as up, in
 * metres and in Quake's units. COLLI_TEST_SEEDS=100 makes the run a hundred times as long. */
#include "support/arenas.h"
#include "support/judge.h"

#include <stdlib.h>

#define LIFE_TICKS 500
#define QUAKE_UNIT 32.0 /* to the metre, for a player 56 high */

static const game_space spaces[] = {
    {1, 0, 1}, {0, 1, 1}, {1, 0, QUAKE_UNIT}, {0, 1, QUAKE_UNIT}, {0.8, 0.6, 1}};

static walk_input random_input(rng *r)
{
    static const double speeds[] = {0, 1, 3, 6, 6, 6, 60};
    static const double rates[] = {20, 60, 60, 240};
    const double speed = speeds[random_below(r, 7)], dt = 1 / rates[random_below(r, 4)];
    const double angle =
        random_below(r, 4) ? random_between(r, 0, 7) : random_below(r, 8) * 45 * DEGREES;
    return (walk_input){{speed * cos(angle), 0, speed * sin(angle)},
                        random_below(r, 6) ? 0 : 6,
                        speed > 6 ? fmin(dt, 1.0 / 60) : dt};
}

static void enter_level(stage *s, game_space space, dvec start)
{
    const colli_vec3 half = colli_vec3_scale(s->body.half, (float)space.unit),
                     at = to_game(space, start);
    const colli_shape body = colli_shape_make(s->kind, half.x, half.y, half.z);
    const colli_character_options options = {.up = to_game(space, (dvec){0, 1, 0}),
                                             .step_height = (float)(0.35 * space.unit)};
    assert_ok(colli_character_create(s->world, &body, &at, &options, NULL, &s->character));
    s->report = colli_character_get_report(s->character);
}

/* Returns whether it had no fault, and adds how far it got. */
static bool live(stage *s, const arena *a, game_space space, rng *r, double *travelled)
{
    judge j = judge_start(&a->judged, &s->body, arena_free_place(a, &s->body, r));
    arena_install(a, space, s);
    enter_level(s, space, j.at);
    walk_input input = {.dt = 0};
    for (uint32_t tick = 0, change = 0; tick < LIFE_TICKS; tick++) {
        if (tick == change) input = random_input(r), change += 10 + random_below(r, 130);
        const colli_vec3 wish = to_game(space, input.wish);
        assert_ok(colli_character_walk(s->character, &wish, (float)(input.jump * space.unit),
                                       (float)(GRAVITY * space.unit), (float)input.dt, 0, NULL));
        const dvec to = from_game(space, s->report->position);
        *travelled += hypot(to.x - j.at.x, to.z - j.at.z);
        unsigned faults = judge_tick(&j, &input, to, s->report->flags & COLLI_ON_GROUND);
        if (s->report->flags & COLLI_CRUSHED) faults |= 1u << INSIDE;
        for (int kind = 0; kind < FAULT_KINDS; kind++)
            if (faults >> kind & 1) print_error("%s ", fault_names[kind]);
        if (!faults) continue;
        print_error("at tick %u, (%.4f, %.4f, %.4f), ", tick, to.x, to.y, to.z);
        return false;
    }
    return true;
}

SCENE(walks_without_a_fault)
{
    unsigned long lives = 0, faulty = 0;
    double travelled = 0;
    for (unsigned long seed = 0; seed < seeds_wanted(); seed++)
        for (int kind = 0; kind < ARENA_KINDS; kind++) {
            rng r = {((seed * ARENA_KINDS + (unsigned)kind) * 8 + s->kind) * 2 + s->meshes};
            arena *a = arena_create(kind, &r);
            for (int way = 0; way < 5; way++, lives++) {
                const game_space space = spaces[way];
                rng own = {r.state + (unsigned)way};
                if (live(s, a, space, &own, &travelled)) continue;
                print_error("in %s, seed %lu, up (0, %g, %g), %g to the metre\n", arena_names[kind],
                            seed, space.up_y, space.up_z, space.unit);
                faulty++;
            }
            arena_destroy(a);
        }
    assert_int_equal(faulty, 0);
    assert_true(travelled > 5 * (double)lives);
}

/* Plays a scene once in each level, with the character made and clear of everything. */
static void in_each_level(stage *s, void (*scene)(stage *, const arena *, rng *))
{
    for (unsigned long run = 0; run < ARENA_KINDS * seeds_wanted(); run++) {
        rng r = {run * 8 + s->kind};
        arena *a = arena_create((int)(run % ARENA_KINDS), &r);
        arena_install(a, PLAIN_SPACE, s);
        enter_level(s, PLAIN_SPACE, arena_free_place(a, &s->body, &r));
        stage_look(s);
        scene(s, a, &r);
        arena_destroy(a);
    }
}

static void sneak(stage *s, const arena *a, rng *r)
{
    walk_input input = {.dt = 0};
    (void)a;
    stage_walk_for(s, 0, 0, 3);
    s->flags = COLLI_MOVE_GUARD_EDGES;
    for (int tick = 0; tick < 300; tick++) {
        if (tick % 30 == 0) input = random_input(r);
        stage_walk(s, input.wish.x, input.wish.z);
        assert_reports(s, COLLI_ON_GROUND);
    }
    s->flags = 0;
}

SCENE(a_guarded_walker_never_leaves_the_ground) { in_each_level(s, sneak); }

/* A block as high as the body hunts it, and pushes, lifts and crushes it against the level. */
static void hound(stage *s, const arena *a, rng *r)
{
    const colli_shape thin = body_thinned(&s->body, 1e-4), point = colli_shape_sphere(0);
    colli_id block = stage_box(s, -0.7, -0.9, -0.7, 0.7, 0.9, 0.7);
    colli_vec3 place = s->at, way = s->at;
    for (int tick = 0; tick < 400; tick++) {
        if (tick % 50 == 0) {
            way = random_direction(r);
            place = colli_vec3_along(s->at, way, -2.5f);
        }
        place = colli_vec3_along(place, way, 0.08f);
        stage_place(s, block, place.x, place.y, place.z);
        stage_walk(s, tick % 100 < 50 ? 0 : -2 * way.x, 0);
        const dvec at = d_of(s->at);
        assert_true(level_gap(&a->judged, &thin, at, (dvec){0, 0, 0}, 1e-6) > 0);
        /* When the block leaps it may carry its rider far, and round a corner. */
        if (tick % 50 == 0) continue;
        assert_true(level_gap(&a->judged, &point, at, d_scale(d_of(s->moved), -1), 1e-6) > 0);
    }
}

SCENE(nothing_forces_it_into_the_level) { in_each_level(s, hound); }

/* What the judge finds in a made-up walk on a floor, with a wall at x = 1. The walker stands at
 * `x`, moves by `drift` each tick and by `shake` on every other one. */
static unsigned verdict(uint32_t kind, double x, dvec wish, dvec drift, dvec shake)
{
    static const colli_vec3 corners[] = {{-50, 0, -50}, {-50, 0, 90}, {90, 0, -50},
                                         {1, -9, -90},  {1, -9, 90},  {1, 90, 0}};
    const judged_level level = judged_level_make(corners, 2);
    const colli_shape body = standard_body(kind);
    const dvec start = {x - body.half.x, body.half.y + 0.005, 0};
    judge j = judge_start(&level, &body, start);
    unsigned faults = 0;
    for (int tick = 0; tick < 120 && !faults; tick++)
        faults = judge_tick(&j, &(walk_input){wish, 0, 1.0 / 60},
                            d_along(d_along(start, drift, tick), shake, tick % 2), true);
    free(level.triangles);
    return faults;
}

TEST(the_judge_finds_each_fault)
{
    const dvec none = {0, 0, 0}, ahead = {1, 0, 0}, slanting = {1, 0, 2};
    for (uint32_t kind = COLLI_SHAPE_SPHERE; kind <= COLLI_SHAPE_ELLIPSOID; kind++) {
        assert_int_equal(verdict(kind, 0, none, none, none), 0);
        assert_int_equal(verdict(kind, 0.995, ahead, none, none), 0);
        assert_int_equal(verdict(kind, 0.995, slanting, (dvec){0, 0, 0.03}, none), 0);
        assert_int_equal(verdict(kind, 1.0002, ahead, none, none), 1 << INSIDE);
        assert_int_equal(verdict(kind, 0.995, ahead, (dvec){1.1, 0, 0}, none), 1 << THROUGH);
        assert_int_equal(verdict(kind, 0, ahead, none, none), 1 << STUCK);
        assert_int_equal(verdict(kind, 0.995, slanting, none, none), 1 << SNAG);
        assert_int_equal(verdict(kind, 0.995, ahead, none, (dvec){0, 0.0002, 0}), 1 << JITTER);
        assert_int_equal(verdict(kind, 0, none, (dvec){0, 0, 0.00005}, none), 1 << CREEP);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_judge_finds_each_fault),
        WITH_ALL_BODIES(walks_without_a_fault),
        WITH_ALL_BODIES(a_guarded_walker_never_leaves_the_ground),
        WITH_ALL_BODIES(nothing_forces_it_into_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
