/* Every body, alone and in a solid crowd, moves in every way among lifts, doors, presses, ledges
 * and triggers, under the judge of the still levels. Every few ticks the game is rolled back.
 * COLLI_TEST_SEEDS=100 makes the run a hundred times as long. */
#include "support/pilot.h"

#include <stdlib.h>
#include <string.h>

#define LIFE_TICKS 240
#define PROPS 8
#define CROWD 6
#define ROLLBACK_EVERY 40
#define ROLLBACK_TICKS 5
#define TICK (1.0 / 60)

/* It goes there and back along `travel`, and spins about `axis` through its origin. */
typedef struct prop {
    thing thing;
    solid own;
    vec home, travel, axis;
    double period, spin;
    colli_id id;
} prop;

typedef struct game {
    stage *stage;
    arena *arena;
    prop props[PROPS];
    int placements; /* a tick */
    uint32_t place_flags;
    pilot pilots[CROWD];
    thing walkers[CROWD];
    bool in_trigger[CROWD][PROPS];
    int count;
    unsigned long events, rides;
} game;

static prop random_prop(rng *r, int kind, double fastest)
{
    const double speed = 0.3 * pow(fastest / 0.3, random_between(r, 0, 1));
    prop p = {.home = flat(widen(random_point(r, 3.5f))), .axis = up(1)};
    vec half = {2, 0.1, 2}, middle = splat(0);
    switch (kind) {
    case 0: p.home.y = 0.1, p.travel = up(3); break;                                 /* a lift */
    case 1: p.home.y = 0.1, p.travel = add(scale(unit(p.home), -4), up(0.5)); break; /* a ferry */
    case 2: p.home.y = 0.1, p.spin = fmin(speed, 8) / 3; break; /* a turntable */
    case 3:
        half = (vec){1, 1.2, 0.03}, middle = (vec){1, 1.25, 0}, p.spin = speed / 2;
        break; /* a door */
    case 4:
        half = (vec){0.03, 1.2, 2}, p.home.y = 1.25, p.travel.x = -copysign(5, p.home.x);
        break;                                                                 /* a wall */
    case 5: half = (vec){1, 0.1, 1}, p.home.y = 3, p.travel = up(-2.5); break; /* a press */
    case 6: p.thing.role = ROLE_ONE_WAY, p.home.y = 0.4, p.travel = up(2); break;
    default:
        p.thing.role = ROLE_TRIGGER, half = splat(1.5), p.home.y = 1, p.travel.x = 2, p.spin = 1;
    }
    p.period = 2 * length(p.travel) / speed + TICK;
    p.own = solid_make(SOLID_BOX, half, pose_make(middle, up(1), 0));
    return p;
}

static pose pose_at(const prop *p, double time)
{
    const double part = 1 - fabs(2 * fmod(time / p->period, 1) - 1);
    return pose_make(along(p->home, p->travel, part), p->axis, p->spin * time);
}

static void place_props(game *g, double time, uint32_t flags)
{
    for (const prop *p = g->props; p < g->props + PROPS; p++) {
        const colli_vec3 axis = to_game(PLAIN_SPACE, p->axis);
        const colli_transform placement = {.position =
                                               to_game(PLAIN_SPACE, pose_at(p, time).position),
                                           .rotation = turn_about(&axis, p->spin * time)};
        assert_ok(colli_world_place(g->stage->world, p->id, &placement, flags));
    }
}

static walker_body body_in_world(const pilot *p)
{
    const pose at = pose_make(widen(p->report->position), up(1), 0);
    walker_body body = p->judge.body;
    for (int i = 0; i < body.count; i++) body.parts[i] = solid_placed(&body.parts[i], &at);
    return body;
}

/* Shows the judge everything but the level, where it is now. */
static void show_things(game *g)
{
    arena *a = g->arena;
    a->piece_count = a->triangle_count;
    for (prop *p = g->props; p < g->props + PROPS; p++) {
        a->pieces[a->piece_count] = solid_placed(&p->own, &p->thing.now);
        a->pieces[a->piece_count++].thing = &p->thing;
    }
    for (int i = 0; i < g->count && g->pilots[i].report->body; i++) {
        const walker_body body = body_in_world(&g->pilots[i]);
        g->walkers[i].now = pose_make(widen(g->pilots[i].report->position), up(1), 0);
        for (int k = 0; k < body.count; k++) {
            a->pieces[a->piece_count] = body.parts[k];
            a->pieces[a->piece_count++].thing = &g->walkers[i];
        }
    }
}

static void start_game(game *g, stage *s, unsigned long run)
{
    rng r = {(run * 128 + s->kind) * 2 + s->meshes};
    const bool crowd = run % 2, continuous = run % 8 >= 6;
    *g = (game){.stage = s,
                .arena = arena_create(run % 3 ? ARENA_EMPTY : ARENA_ROOMS, &r),
                .placements = run % 4 >= 2 ? 4 : 1,
                .place_flags = continuous ? COLLI_PLACE_CONTINUOUS : 0};
    arena_install(g->arena, PLAIN_SPACE, s);
    for (int i = 0; i < PROPS; i++) {
        prop *p = &g->props[i];

        *p = random_prop(&r, (int)random_below(&r, PROPS),
                         continuous                     ? 30
                         : s->kind == COLLI_SHAPE_BOXES ? 6
                                                        : 15);
        p->thing.now = pose_at(p, 0);
        const bool meshes = s->meshes;
        const test_solid box =
            solid_box(to_game(PLAIN_SPACE, p->own.low), to_game(PLAIN_SPACE, p->own.high));
        s->next.flags = p->thing.role == ROLE_TRIGGER   ? COLLI_COLLIDER_TRIGGER
                        : p->thing.role == ROLE_ONE_WAY ? COLLI_COLLIDER_ONE_WAY
                                                        : 0;
        s->meshes &= p->thing.role != ROLE_ONE_WAY;
        p->id = stage_solid(s, &box);
        s->meshes = meshes;
        s->next.flags = 0;
    }
    place_props(g, 0, COLLI_PLACE_TELEPORT);
    const walker_body body = judged_body(s->kind);
    for (show_things(g); g->count < (crowd ? CROWD : 2); show_things(g)) {
        pilot *p = &g->pilots[g->count];
        *p = (pilot){.space = PLAIN_SPACE,
                     .random = {random_below(&r, UINT32_MAX)},
                     .drives = DRIVE_KINDS,
                     .steady = true};
        pilot_start(p, s->world, g->arena, s->kind, arena_free_place(g->arena, &body, &r),
                    crowd ? 2 : 0);
        g->walkers[g->count].role = ROLE_WALKER;
        if (crowd) p->judge.self = &g->walkers[g->count];
        g->count++;
    }
}

/* The characters take turns in an order that changes. */
static void play_tick(game *g, uint32_t tick)
{
    for (int i = 1; i <= g->placements; i++)
        place_props(g, (tick + (double)i / g->placements) * TICK, g->place_flags);
    for (uint32_t i = 0; i < (uint32_t)g->count; i++)
        pilot_move(&g->pilots[(i * 5 + tick) % (uint32_t)g->count]);
}

static void play_ahead(game *g, uint32_t tick, colli_character_state *states)
{
    for (uint32_t ahead = 0; ahead < ROLLBACK_TICKS; ahead++) {
        for (int i = 0; i < g->count; i++) pilot_turn(&g->pilots[i]);
        play_tick(g, tick + ahead);
    }
    for (int i = 0; i < g->count; i++)
        assert_ok(colli_character_save(g->pilots[i].character, &states[i]));
}

/* Plays on twice from one tick: back by a snapshot, and then by placing the colliders as they were.
 */
static bool rolls_back(game *g, uint32_t tick)
{
    colli_character_state saved[CROWD], first[CROWD], again[CROWD];
    pilot *pilots = test_malloc(sizeof g->pilots);
    size_t size;
    assert_ok(colli_world_save(g->stage->world, NULL, 0, &size));
    void *snapshot = test_malloc(size);
    assert_ok(colli_world_save(g->stage->world, snapshot, size, NULL));
    for (int i = 0; i < g->count; i++)
        assert_ok(colli_character_save(g->pilots[i].character, &saved[i]));
    memcpy(pilots, g->pilots, sizeof g->pilots);
    bool same = true;
    for (int pass = 0; pass < 3; pass++) {
        play_ahead(g, tick, pass ? again : first);
        same &= !pass || !memcmp(first, again, (size_t)g->count * sizeof *first);
        if (pass == 1) place_props(g, tick * TICK, 0);
        else assert_ok(colli_world_restore(g->stage->world, snapshot, size));
        for (int i = 0; i < g->count; i++)
            assert_ok(colli_character_restore(g->pilots[i].character, &saved[i]));

        memcpy(g->pilots, pilots, sizeof g->pilots);
    }
    test_free(snapshot);
    test_free(pilots);
    if (!same) print_error("another result after a rollback to tick %u, ", tick);
    return same;
}

static const thing *thing_of(const game *g, colli_id id)
{
    for (int i = 0; i < PROPS; i++)
        if (g->props[i].id == id) return &g->props[i].thing;
    for (int i = 0; id && i < g->count; i++)
        if (g->pilots[i].report->body == id) return &g->walkers[i];
    return NULL;
}

static bool lists(const colli_id *ids, uint32_t count, colli_id id)
{
    while (count && ids[count - 1] != id) count--;
    return count;
}

/* Events come in turn, and leave it in just the triggers that it is in. */
static bool events_are_right(game *g, int who)
{
    const pilot *p = &g->pilots[who];
    const walker_body thin = body_thinned(&p->judge.body, 1e-4);
    for (int i = 0; i < PROPS; i++) {
        if (g->props[i].thing.role != ROLE_TRIGGER) continue;
        const solid *zone = &g->arena->pieces[g->arena->triangle_count + (uint32_t)i];
        const bool entered = lists(p->report->entered, p->report->entered_count, g->props[i].id);
        const bool left = lists(p->report->left, p->report->left_count, g->props[i].id);
        const bool was_in = g->in_trigger[who][i], is_in = (was_in || entered) && !left;
        const double gap = body_parting(&thin, p->judge.last.at, splat(0), zone, 1).gap;
        g->in_trigger[who][i] = is_in;
        g->events += entered;
        if ((entered ? !was_in : was_in || !left) && (is_in ? gap < 1e-3 : gap > 0)) continue;
        print_error("a wrong trigger event, ");
        return false;
    }
    return true;
}

static bool plays_without_a_fault(game *g)
{
    for (uint32_t tick = 0; tick < LIFE_TICKS; tick++) {
        if (tick % ROLLBACK_EVERY == ROLLBACK_EVERY - 1 && !rolls_back(g, tick)) return false;
        for (int i = 0; i < g->count; i++) {
            if (!has_no_fault(&g->pilots[i], pilot_turn(&g->pilots[i]), tick)) return false;
            if (g->pilots[i].drive == DRIVE_TURNING) show_things(g);
        }
        for (prop *p = g->props; p < g->props + PROPS; p++) {
            p->thing.before = p->thing.now;
            p->thing.now = pose_at(p, (tick + 1) * TICK);
        }
        for (int i = 0; i < g->count; i++) g->walkers[i].before = g->walkers[i].now;
        play_tick(g, tick);
        show_things(g);
        for (int i = 0; i < g->count; i++) {
            pilot *p = &g->pilots[i];
            const walk_outcome outcome = {.at = widen(p->report->position),
                                          .grounded = p->report->flags & COLLI_ON_GROUND,
                                          .crushed = p->report->flags & COLLI_CRUSHED,
                                          .ground = thing_of(g, p->report->ground.collider),
                                          .crusher = thing_of(g, p->report->crusher)};
            g->rides += outcome.grounded && outcome.ground;
            if (!has_no_fault(p, judge_tick(&p->judge, &p->input, &outcome), tick) ||
                !events_are_right(g, i)) {
                print_error("character %d, ", i);
                return false;
            }
        }
    }
    return true;
}

SCENE(lives_without_a_fault)
{
    game *g = test_malloc(sizeof *g);
    unsigned long faulty = 0, events = 0, rides = 0, steps = 0;
    /* These have rare events: a way out of a press, a rollback in a drift, a thin wall that
     * crushes. */
    static const unsigned long rare[] = {94, 258, 289};
    for (unsigned long k = 0; k < 3 + 8 * seeds_wanted(); k++) {
        const unsigned long run = k < 3 ? rare[k] : k - 3;
        start_game(g, s, run);
        if (!plays_without_a_fault(g)) {
            print_error("in run %lu\n", run);
            faulty++;
        }
        events += g->events, rides += g->rides, steps += LIFE_TICKS * (unsigned long)g->count;
        for (int i = 0; i < g->count; i++) pilot_end(&g->pilots[i]);
        arena_destroy(g->arena);
    }
    test_free(g);
    print_message("%lu steps, %lu of them on something that moves, %lu trigger events\n", steps,
                  rides, events);
    assert_int_equal(faulty, 0);
    assert_true(rides > steps / 50 && events > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {WITH_EVERY_BODY(lives_without_a_fault)};
    cmocka_set_test_filter(getenv("COLLI_TEST_ONLY"));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
