/* Snapshots among scenes, spawns, deaths and changes of options, against a world that never rolls
 * back. The scene is the examples' vault. */
#include "support/arenas.h"
#include "support/faulty_allocator.h"
#include "support/playback.h"
#include "support/reference.h"

#include <stdio.h>

enum { SCENES = 2, ACTORS = 5, WINDOW = 6, TICKS = 240 };

typedef struct snapshot {
    char bytes[1 << 16];
} snapshot;

/* What a game keeps beside colli, and rolls back itself. */
typedef struct ledger {
    bool is_added[SCENES];
    int born[ACTORS]; /* the tick, or zero while dead */
    colli_id crate;
} ledger;

typedef struct game {
    colli_world *world;
    colli_scene *scenes[SCENES];
    colli_character *actors[ACTORS];
    colli_id lift;
    ledger ledger;
} game;

static colli_scene *load_vault(void)
{
    static uint32_t words[4096];
    static size_t size;
    colli_scene *scene;
    if (!size) {
        FILE *file = fopen(TESTS_FOLDER "/scene/vault-little.colli", "rb");
        assert_non_null(file);
        size = fread(words, 1, sizeof words, file);
        fclose(file);
        assert_ok(colli_bake_convert(words, size, COLLI_ORDER_NATIVE));
    }
    assert_ok(colli_scene_load(words, size, NULL, &scene));
    return scene;
}

static colli_id add_box(colli_world *world, const colli_vec3 *centre, float half)
{
    return add_collider(world, (colli_collider){.shape = colli_shape_box(half, 0.2f, half),
                                                .placement.position = *centre});
}

static void save(const colli_world *world, snapshot *s)
{
    assert_ok(colli_world_save(world, s, sizeof *s, NULL));
}
static colli_status restore(colli_world *world, const snapshot *s)
{
    return colli_world_restore(world, s, sizeof *s);
}

static game open_game(void)
{
    game g = {.scenes = {load_vault(), load_vault()}};
    assert_ok(colli_world_create(NULL, NULL, &g.world));
    add_box(g.world, VEC(0, -0.2, 0), 90);
    g.lift = add_box(g.world, VEC(0, 0, 0), 2);
    return g;
}

static void close_game(const game *g)
{
    for (int i = 0; i < ACTORS; i++) colli_character_destroy(g->actors[i]);
    for (int i = 0; i < SCENES; i++) colli_scene_destroy(g->scenes[i]);
    colli_world_destroy(g->world);
}

/* What an actor is made with follows from its birth, so that a rollback can make it anew. */
static void spawn(game *g, int who, int tick)
{
    rng r = {(uint64_t)(tick * ACTORS + who)};
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    const colli_vec3 at = {random_between(&r, -2, 2), 3, random_between(&r, -2, 2)};
    const colli_character_options options = {.layers = random_below(&r, 5) ? 2 : 0,
                                             .key = who % 2 ? (uint32_t)who : 0};
    assert_ok(colli_character_create(g->world, &body, &at, &options, NULL, &g->actors[who]));
    g->ledger.born[who] = tick;
}

static void destroy_actor(game *g, int who)
{
    colli_character_destroy(g->actors[who]);
    g->actors[who] = NULL;
    g->ledger.born[who] = 0;
}

static void stream_scene(game *g, int which, rng *r)
{
    colli_scene_options options = {.placement.scale = {0.02f, 0.02f, 0.02f},
                                   .key = which ? 100 : 0};
    options.placement.position = *VEC(random_between(r, 2, 9), 0, 9 * which);
    assert_true((g->ledger.is_added[which]
                     ? colli_scene_remove(g->scenes[which])
                     : colli_scene_add(g->scenes[which], g->world, &options, NULL, 0)) >= 0);
    g->ledger.is_added[which] = !g->ledger.is_added[which];
}

static void play_tick(game *g, uint64_t seed, int tick)
{
    rng r = {seed * 2 * TICKS + (uint64_t)tick};
    const int who = (int)random_below(&r, ACTORS);
    colli_character_options options;
    assert_ok(colli_world_move(g->world, g->lift,
                               &(colli_transform){.position = *VEC(sin(0.1 * tick), 0, 0)}));
    switch (random_below(&r, 8)) {
    case 0: stream_scene(g, who % SCENES, &r); break;
    case 1: destroy_actor(g, who); break;
    case 2:
        if (colli_world_remove(g->world, g->ledger.crate) < 0)
            g->ledger.crate = add_box(g->world, VEC(-3, 0, who), 0.5f);
        break;
    case 3:
        if (colli_character_get_options(g->actors[who], &options) < 0) break;
        options.layers = random_below(&r, 2) * 2, options.strength = random_below(&r, 3),
        options.flags = random_below(&r, 16);
        assert_ok(colli_character_set_options(g->actors[who], &options));
        break;
    default:
        if (!g->actors[who]) spawn(g, who, tick);
    }
    for (int i = 0; i < ACTORS; i++)
        if (g->actors[i])
            assert_ok(colli_character_walk(
                g->actors[i], VEC(3 * sin(0.05 * tick + i), 0, 3 * cos(0.07 * tick + i)), 0,
                GRAVITY, 1.0f / 60, 0, NULL));
}

/* Plays on with wrong guesses, and takes them back by the manual's recipe. */
static void guess_and_roll_back(game *g, uint64_t seed, int tick)
{
    static snapshot before, after;
    colli_character_state states[ACTORS];
    const ledger then = g->ledger;
    save(g->world, &before);
    for (int i = 0; i < ACTORS; i++)
        if (g->actors[i]) assert_ok(colli_character_save(g->actors[i], &states[i]));
    for (int ahead = 0; ahead < WINDOW; ahead++) play_tick(g, seed + 1000, tick + ahead + TICKS);
    save(g->world, &after);
    assert_ok(restore(g->world, &before)), assert_ok(restore(g->world, &after));

    for (int i = 0; i < ACTORS; i++) {
        if (g->ledger.born[i] == then.born[i]) continue;
        destroy_actor(g, i);
        if (then.born[i]) spawn(g, i, then.born[i]);
    }
    assert_ok(restore(g->world, &before));
    for (int i = 0; i < ACTORS; i++)
        if (g->actors[i]) assert_ok(colli_character_restore(g->actors[i], &states[i]));
    g->ledger = then;
}

static void assert_same_scene(const colli_scene *a, const colli_scene *b)
{
    colli_scene_object ours, theirs;
    for (uint32_t i = 0; colli_scene_get(a, i, &ours) == COLLI_OK; i++) {
        assert_ok(colli_scene_get(b, i, &theirs));
        assert_memory_equal(&ours.placement, &theirs.placement, sizeof ours.placement);
        for (uint32_t k = 0; k < ours.id_count; k++) {
            assert_int_equal(ours.ids[k], theirs.ids[k]);
            assert_int_equal(colli_scene_find_collider(a, ours.ids[k], NULL) != COLLI_MISS,
                             ours.ids[k] != 0);
        }
    }
}

static void assert_same_game(const game *a, const game *b)
{
    const colli_shape everywhere = colli_shape_box(99, 99, 99);
    assert_int_equal(colli_world_overlap(a->world, &everywhere, VEC(0, 0, 0), NULL, NULL, 0),
                     colli_world_overlap(b->world, &everywhere, VEC(0, 0, 0), NULL, NULL, 0));
    assert_int_equal(a->ledger.crate, b->ledger.crate);
    for (int i = 0; i < SCENES; i++) assert_same_scene(a->scenes[i], b->scenes[i]);
    for (int i = 0; i < ACTORS; i++) {
        colli_character_state ours, theirs;
        if (!a->actors[i]) continue;
        assert_ok(colli_character_save(a->actors[i], &ours)),
            assert_ok(colli_character_save(b->actors[i], &theirs));
        assert_memory_equal(&ours, &theirs, sizeof ours);
        assert_int_equal(colli_character_get_report(a->actors[i])->body,
                         colli_character_get_report(b->actors[i])->body);
    }
}

TEST(a_world_that_rolls_back_keeps_up_with_one_that_does_not)
{
    for (uint64_t seed = 0; seed < 8 * seeds_wanted(); seed++) {
        game steady = open_game(), guessing = open_game();
        for (int tick = 1; tick <= TICKS; tick++) {
            if (tick % 3 == 0) guess_and_roll_back(&guessing, seed, tick);
            play_tick(&steady, seed, tick), play_tick(&guessing, seed, tick);
            assert_same_game(&guessing, &steady);
        }
        close_game(&steady), close_game(&guessing);
    }
}

TEST(a_recording_of_such_rollbacks_replays_to_the_same_bits)
{
    for (uint64_t seed = 0; seed < 2 * seeds_wanted(); seed++) {
        static unsigned char bytes[1 << 23];
        bench_tape tape = {bytes, 0, sizeof bytes};
        const colli_recorder_options options = bench_tape_options(&tape);
        colli_recorder *recorder;
        game g = open_game();
        assert_ok(colli_recorder_create(g.world, &options, NULL, &recorder));
        for (int tick = 1; tick <= TICKS; tick++) {
            if (tick % 20 == 0) guess_and_roll_back(&g, seed, tick);
            play_tick(&g, seed, tick);
        }
        colli_recorder_destroy(recorder);
        const replay_tally tally = replay_all(tape.bytes, tape.size, NULL);
        assert_int_equal(tally.end, COLLI_MISS);
        assert_string_equal(tally.name, "");
        close_game(&g);
    }
}

TEST(a_snapshot_of_a_scene_that_is_gone_is_refused)
{
    static snapshot with;
    for (int moves_away = 0; moves_away < 2; moves_away++) {
        game g = open_game(), other = open_game();
        assert_true(colli_scene_add(g.scenes[0], g.world, NULL, NULL, 0) > 0);
        save(g.world, &with);
        assert_ok(colli_scene_remove(g.scenes[0]));
        if (moves_away) assert_true(colli_scene_add(g.scenes[0], other.world, NULL, NULL, 0) > 0);
        else colli_scene_destroy(g.scenes[0]), g.scenes[0] = load_vault();
        const colli_id crate = add_box(g.world, VEC(0, 9, 0), 1);
        assert_int_equal(restore(g.world, &with), COLLI_ERROR_STALE_ID);
        assert_ok(colli_world_remove(g.world, crate));
        close_game(&g), close_game(&other);
    }
}

TEST(a_removed_scene_may_outlive_its_world)
{
    static snapshot with;
    game g = open_game(), next = open_game();
    colli_scene *scene = g.scenes[0];
    assert_true(colli_scene_add(scene, g.world, NULL, NULL, 0) > 0);
    save(g.world, &with);
    assert_ok(colli_scene_remove(scene));
    g.scenes[0] = NULL;
    close_game(&g);
    assert_true(colli_scene_add(scene, next.world, NULL, NULL, 0) > 0);
    colli_scene_destroy(scene);
    close_game(&next);
}

TEST(a_scene_has_a_key_for_all_its_colliders)
{
    game g = open_game();
    colli_scene_object object;
    colli_id id;
    const colli_scene_options options = {.key = 5};
    assert_true(colli_scene_add(g.scenes[0], g.world, &options, NULL, 0) > 0);
    assert_int_equal(colli_scene_add(g.scenes[1], g.world, &options, NULL, 0), COLLI_ERROR_IN_USE);
    assert_true(colli_scene_add(g.scenes[1], g.world, &(colli_scene_options){.key = 6}, NULL, 0) >
                0);
    for (uint32_t i = 0, index = 0; colli_scene_get(g.scenes[0], i, &object) == COLLI_OK; i++)
        for (uint32_t k = 0; k < object.id_count; k++) {
            assert_int_equal(colli_world_find_key(g.world, 5, index++, &id), COLLI_HIT);
            assert_int_equal(id, object.ids[k]);
        }
    close_game(&g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_that_rolls_back_keeps_up_with_one_that_does_not),
        cmocka_unit_test(a_recording_of_such_rollbacks_replays_to_the_same_bits),
        cmocka_unit_test(a_snapshot_of_a_scene_that_is_gone_is_refused),
        cmocka_unit_test(a_removed_scene_may_outlive_its_world),
        cmocka_unit_test(a_scene_has_a_key_for_all_its_colliders)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
