/* Every body walks generated levels under an independent judge, with Y, Z and a slant as up, in
 * metres and in Quake's units. COLLI_TEST_SEEDS=100 makes the run a hundred times as long. */
#include "support/pilot.h"

#include <stdlib.h>

#define LIFE_TICKS 500
#define QUAKE_UNIT 32.0 /* to the metre, for a player 56 high */

static const game_space spaces[] = {
    {1, 0, 1}, {0, 1, 1}, {1, 0, QUAKE_UNIT}, {0, 1, QUAKE_UNIT}, {0.8, 0.6, 1}};

/* Returns whether it had no fault. */
static bool live(stage *s, const arena *a, pilot *p)
{
    const walker_body body = judged_body(s->kind);
    const vec start = arena_free_place(a, &body, &p->random);
    arena_install(a, p->space, s);
    pilot_start(p, s->world, a, s->kind, start, 0);
    bool faultless = true;
    for (uint32_t tick = 0; tick < LIFE_TICKS && faultless; tick++) {
        unsigned faults = pilot_turn(p);
        pilot_move(p);
        const walk_outcome outcome = {.at = from_game(p->space, p->report->position),
                                      .grounded = p->report->flags & COLLI_ON_GROUND};
        faults |= judge_tick(&p->judge, &p->input, &outcome);
        if (p->report->flags & COLLI_CRUSHED) faults |= 1u << FALSE_CRUSH;
        faultless = has_no_fault(p, faults, tick);
    }
    pilot_end(p);
    return faultless;
}

/* In each level, and in the first `ways` spaces counted from a different one each time. */
static void live_everywhere(stage *s, uint32_t drives, int ways)
{
    unsigned long lives = 0, faulty = 0;
    double travelled = 0;
    for (unsigned long seed = 0; seed < seeds_wanted(); seed++)
        for (int kind = 0; kind < ARENA_KINDS; kind++) {
            rng r = {((seed * ARENA_KINDS + (unsigned)kind) * 8 + s->kind) * 2 + s->meshes};
            arena *a = arena_create(kind, &r);
            for (int i = 0; i < ways; i++, lives++) {
                const unsigned way = (unsigned)(seed + (unsigned)(kind + i)) % 5;
                pilot p = {.space = spaces[way], .random = {r.state + way}, .drives = drives};
                const bool faultless = live(s, a, &p);
                travelled += p.travelled;
                if (faultless) continue;
                print_error("in %s, seed %lu, space %u\n", arena_names[kind], seed, way);
                faulty++;
            }
            arena_destroy(a);
        }
    print_message("%lu steps\n", lives * LIFE_TICKS);
    assert_int_equal(faulty, 0);
    assert_true(travelled > 5 * (double)lives);
}

SCENE(walks_without_a_fault) { live_everywhere(s, 1, 5); }
SCENE(moves_in_every_way_without_a_fault) { live_everywhere(s, DRIVE_KINDS, 2); }

/* Plays a scene once in each level, with the character made and clear of everything. */
static void in_each_level(stage *s, void (*scene)(stage *, const arena *, rng *))
{
    const walker_body body = judged_body(s->kind);
    for (unsigned long run = 0; run < ARENA_KINDS * seeds_wanted(); run++) {
        rng r = {run * 8 + s->kind};
        arena *a = arena_create((int)(run % ARENA_KINDS), &r);
        arena_install(a, PLAIN_SPACE, s);
        const vec start = arena_free_place(a, &body, &r);
        stage_spawn(s, start.x, start.y - s->body.half.y, start.z);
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
    colli_id block = stage_box(s, -0.7, -0.9, -0.7, 0.7, 0.9, 0.7);
    colli_vec3 place = s->at, way = s->at;
    for (int tick = 0; tick < 400; tick++) {
        if (tick % 50 == 0) {
            way = random_direction(r);
            place = colli_vec3_along(s->at, way, -2.5f);
        }
        place = colli_vec3_along(place, way, 0.08f);
        assert_ok(colli_world_place(s->world, block, &(colli_transform){.position = place},
                                    tick % 50 ? 0 : COLLI_PLACE_TELEPORT));
        stage_walk(s, tick % 100 < 50 ? 0 : -2 * way.x, 0);
        assert_false(arena_blocks(a, s->body, s->at, *VEC(0, 0, 0)));
        assert_false(arena_blocks(a, colli_shape_sphere(0), s->at, colli_vec3_scale(s->moved, -1)));
    }
}

SCENE(nothing_forces_it_into_the_level) { in_each_level(s, hound); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_ALL_BODIES(walks_without_a_fault),
        WITH_EVERY_BODY(moves_in_every_way_without_a_fault),
        WITH_ALL_BODIES(a_guarded_walker_never_leaves_the_ground),
        WITH_ALL_BODIES(nothing_forces_it_into_the_level),
    };
    cmocka_set_test_filter(getenv("COLLI_TEST_ONLY"));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
