/* Random play with every kind of change, rolled back and played again to the same bits. */
#include "support/stage.h"

enum { ACTORS = 6, MOVERS = 4, WINDOW = 10, TICKS = 200 };

/* What a game keeps beside colli, and rolls back itself. */
typedef struct game {
    colli_id movers[MOVERS], litter;
    double shift;
} game;

static void place_movers(stage *s, const game *g, rng *r, int tick)
{
    for (int i = 0; i < MOVERS; i++)
        for (uint32_t early = random_below(r, 3); early--;) {
            const double phase = tick * 0.05 + i * 1.7 - early * 0.02;
            const colli_transform placement = {
                .position = *VEC(g->shift + 2 * sin(phase), i == 1 ? 1 + sin(phase) : 0.3 * i + 0.2,
                                 1.5 * i - 2),
                .rotation = turn_about(VEC(0, 1, 0), 2 * phase * (i % 2))};
            assert_ok(colli_world_place(s->world, g->movers[i], &placement,
                                        random_below(r, 9) ? 0 : 1 + random_below(r, 2)));
        }
}

static void change_something(stage *s, game *g, rng *r, colli_character *c)
{
    const colli_vec3 spot = *VEC(g->shift + random_between(r, -3, 3), 2, random_between(r, -3, 3));
    const colli_shape crouched =
        colli_shape_make(s->kind, 0.3f, random_between(r, 0.5f, 0.9f), 0.3f);
    const colli_id held[] = {0, 0, g->movers[random_below(r, MOVERS)],
                             colli_character_get_report(s->extras[random_below(r, ACTORS)])->body};
    const colli_collider litter = {
        .shape = colli_shape_sphere(0.3f), .placement.position = spot, .flags = random_below(r, 3)};
    colli_character_options options;
    assert_ok(colli_character_get_options(c, &options));
    switch (random_below(r, 60)) {
    case 0:
        options.flags = random_below(r, 16);
        options.strength = random_below(r, 3);
        options.layers = random_below(r, 3) ? 2 : 0;
        assert_ok(colli_character_set_options(c, &options));
        break;
    case 1: colli_character_teleport(c, &spot); break;
    case 2: colli_character_hold(c, held[random_below(r, 4)]); break;
    case 3: colli_character_turn(c, random_between(r, -1, 1)); break;
    case 4: colli_character_set_shape(c, &crouched); break;
    case 5:
        if (colli_world_remove(s->world, g->litter) < 0)
            assert_ok(colli_world_add(s->world, &litter, &g->litter));
        break;
    case 6:
        assert_ok(colli_world_shift(s->world, VEC(3.3, 0, 0)));
        for (int i = 0; i < ACTORS; i++)
            assert_ok(colli_character_shift(s->extras[i], VEC(3.3, 0, 0)));
        g->shift += 3.3;
        break;
    default: break;
    }
}

static void play_tick(stage *s, game *g, uint64_t seed, int tick, colli_character_report *reports)
{
    rng r = {seed * TICKS + (uint64_t)tick};
    place_movers(s, g, &r, tick);
    for (int i = 0; i < ACTORS; i++) {
        colli_character *c = s->extras[i];
        change_something(s, g, &r, c);
        const colli_vec3 velocity =
            *VEC(4 * sin(tick * 0.03 + 2 * i), colli_character_get_report(c)->velocity.y - 0.3f,
                 4 * cos(tick * 0.04 + i));
        if (i % 2) assert_ok(colli_character_slide(c, &velocity, s->dt, 0, NULL));
        else if (random_below(&r, 20)) /* now and then it misses a tick */
            assert_ok(colli_character_walk(c, i ? &velocity : VEC(0, 0, 0),
                                           random_below(&r, 30) ? 0 : 6, GRAVITY, s->dt, 0, NULL));
    }
    for (int i = 0; i < ACTORS; i++) reports[i] = *colli_character_get_report(s->extras[i]);
}

static game build_yard(stage *s)
{
    game g = {.litter = 0};
    stage_clear(s);
    s->next.flags = 0;
    stage_floor(s);
    for (int side = -10; side <= 10; side += 20) {
        stage_box(s, side - 5, -2, -15, side + 5, 10, 15);
        stage_box(s, -15, -2, side - 5, 15, 10, side + 5);
    }
    s->next.surface_velocity.z = 2;
    stage_box(s, 3, 0, -4, 5, 0.1, 4);
    s->next.surface_velocity.z = 0;
    for (int i = 0; i < MOVERS; i++) {
        s->next.flags = i == 1 ? COLLI_COLLIDER_ONE_WAY : i == 2 ? COLLI_COLLIDER_TRIGGER : 0;
        g.movers[i] =
            i < 2 ? stage_box(s, -1, 0, -1, 1, 0.4, 1) : stage_box(s, -1, 0, 3, 1, 1.6, 3.2);
    }
    for (uint32_t i = 0; i < ACTORS; i++) {
        s->options.layers = i ? 2 : 0;
        s->options.strength = i % 3;
        stage_extra(s, s->body, i - 2.5, 2, 0);
    }
    return g;
}

static void assert_same_report(const colli_character_report *a, const colli_character_report *b)
{
    assert_memory_equal(&a->position, &b->position, sizeof a->position);
    assert_memory_equal(&a->velocity, &b->velocity, sizeof a->velocity);
    assert_memory_equal(&a->ground_velocity, &b->ground_velocity, sizeof a->ground_velocity);
    assert_int_equal(a->flags, b->flags);
    assert_int_equal(a->entered_count, b->entered_count);
    assert_int_equal(a->left_count, b->left_count);
}

SCENE(any_play_is_repeated_after_a_rollback)
{
    static char snapshot[1 << 15];
    static colli_character_report first[WINDOW][ACTORS], again[ACTORS];
    for (uint64_t seed = 0; seed < 6; seed++) {
        game g = build_yard(s);
        for (int start = 0; start < TICKS; start += WINDOW) {
            colli_character_state states[ACTORS];
            const game saved = g;
            assert_ok(colli_world_save(s->world, snapshot, sizeof snapshot, NULL));
            for (int i = 0; i < ACTORS; i++)
                assert_ok(colli_character_save(s->extras[i], &states[i]));
            for (int tick = 0; tick < WINDOW; tick++)
                play_tick(s, &g, seed, start + tick, first[tick]);

            g = saved;
            assert_ok(colli_world_restore(s->world, snapshot, sizeof snapshot));
            for (int i = 0; i < ACTORS; i++)
                assert_ok(colli_character_restore(s->extras[i], &states[i]));
            for (int tick = 0; tick < WINDOW; tick++) {
                play_tick(s, &g, seed, start + tick, again);
                for (int i = 0; i < ACTORS; i++) assert_same_report(&first[tick][i], &again[i]);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {WITH_WALKERS(any_play_is_repeated_after_a_rollback)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
