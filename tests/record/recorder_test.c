/* Recording: it changes no answer, replays to the same bits, and fails without harm. */
#include "support/faulty_allocator.h"
#include "support/playback.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

static uint32_t unrecorded_digest(uint64_t seed, uint32_t ticks)
{
    bench_game game;
    bench_game_start(&game, seed);
    while (game.tick < ticks) bench_game_tick(&game);
    bench_game_end(&game);
    return game.digest;
}

static void assert_replays(const bench_tape *tape, uint32_t ticks)
{
    replay_tally t = replay_all(tape->bytes, tape->size, NULL);
    if (t.differences)
        fail_msg("tick %u: %s was %.9g, not %.9g", t.tick, t.name, t.recorded, t.replayed);
    assert_int_equal(t.end, COLLI_MISS);
    assert_int_equal(t.kinds[COLLI_EVENT_TICK], ticks);
}

TEST(a_game_replays_from_any_start)
{
    for (uint32_t seed = 0; seed < 48; seed++) {
        bench_tape tape = {.capacity = 1 << 20};
        assert_int_equal(bench_game_record(&tape, seed, seed, 60),
                         unrecorded_digest(seed, seed + 60));
        assert_replays(&tape, 60);
        for (uint32_t tag = TAG_END; tag <= TAG_ANSWER; tag++)
            if (tag != TAG_VACANCY) find_record(&tape, tag, 0);
        bench_memory_reset();
    }
}

static colli_recorder *start(colli_world *world, bench_tape *tape, const colli_allocator *allocator)
{
    colli_recorder *recorder = NULL;
    const colli_recorder_options options = bench_tape_options(tape);
    assert_int_equal(colli_recorder_create(world, &options, allocator, &recorder), COLLI_OK);
    return recorder;
}

/* Plays 12 ticks with a recorder that may fail, and 4 more without. Returns what it last said. */
static colli_status play_with_trouble(bench_tape *tape, faulty_allocator *heap, uint32_t digest)
{
    bench_game game;
    colli_recorder *recorder = NULL;
    const colli_recorder_options options = bench_tape_options(tape);
    bench_game_start(&game, 5);
    colli_status status = colli_recorder_create(game.world, &options, &heap->allocator, &recorder);
    assert_int_equal(status < 0, !recorder);
    while (game.tick < 16) {
        bench_game_tick(&game);
        if (recorder) status = colli_recorder_tick(recorder);
        if (game.tick != 12) continue;
        colli_recorder_destroy(recorder);
        recorder = NULL;
        assert_no_leaks(heap);
    }
    assert_int_equal(game.digest, digest);
    bench_game_end(&game);
    replay_tally t = replay_all(tape->bytes, tape->size, NULL);
    assert_int_equal(t.end, status < 0 ? COLLI_ERROR_TRUNCATED : COLLI_MISS);
    assert_int_equal(t.differences, 0);
    bench_memory_reset();
    return status;
}

TEST(each_allocation_may_fail)
{
    uint32_t digest = unrecorded_digest(5, 16);
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    for (size_t n = 1; n == 1 || heap.failed; n++) {
        faulty_allocator_fail_nth(&heap, n);
        colli_status status = play_with_trouble(&(bench_tape){.capacity = 1 << 17}, &heap, digest);
        assert_int_equal(status, heap.failed ? COLLI_ERROR_MEMORY : COLLI_OK);
    }
}

TEST(a_full_disk_ends_only_the_recording)
{
    uint32_t digest = unrecorded_digest(5, 16);
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    for (size_t room = 1; room < 14000; room += 777)
        assert_int_equal(play_with_trouble(&(bench_tape){.capacity = room}, &heap, digest),
                         COLLI_ERROR_CANCELLED);
}

TEST(the_game_sees_its_own_geometry)
{
    bench_game game;
    bench_tape tape = {.capacity = 1 << 17};
    colli_hit hit;
    colli_collider before, during;
    bench_game_start(&game, 1);
    memset(game.blocks, 2, sizeof game.blocks);
    assert_int_equal(colli_world_ray(game.world, VEC(-2.9, 1.9, 9), VEC(0, 0, -4), NULL, &hit),
                     COLLI_HIT);
    assert_int_equal(colli_world_get(game.world, hit.collider, &before), COLLI_OK);
    assert_int_equal(colli_geometry_kind(before.geometry), COLLI_GEOMETRY_VOXELS);
    colli_recorder *recorder = start(game.world, &tape, NULL);
    assert_int_equal(colli_world_get(game.world, hit.collider, &during), COLLI_OK);
    assert_ptr_equal(during.geometry, before.geometry);
    assert_int_equal(colli_world_set(game.world, hit.collider, &during), COLLI_OK);
    assert_int_equal(colli_world_get(game.world, 0, &during), COLLI_ERROR_STALE_ID);
    colli_recorder_destroy(recorder);
    assert_int_equal(colli_world_get(game.world, hit.collider, &during), COLLI_OK);
    assert_ptr_equal(during.geometry, before.geometry);
    bench_game_end(&game);
}

TEST(geometry_is_stored_once)
{
    bench_tape tape = {.capacity = 1 << 17};
    colli_world *world;
    colli_geometry *mesh;
    colli_id id;
    colli_mesh_create(&bench_level_rooms(1)->triangles, NULL, NULL, &mesh);
    colli_world_create(NULL, NULL, &world);
    colli_recorder *recorder = start(world, &tape, NULL);
    size_t sizes[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(colli_world_add(world, &(colli_collider){.geometry = mesh}, &id),
                         COLLI_OK);
        assert_int_equal(colli_world_remove(world, id), COLLI_OK);
        sizes[i] = tape.size;
    }
    assert_true(sizes[0] > 4000 && sizes[1] - sizes[0] < 300);
    colli_recorder_destroy(recorder);
    assert_replays(&tape, 0);
    colli_world_destroy(world);
    colli_geometry_destroy(mesh);
}

/* Returns how many statuses it wrote. */
static size_t make_bad_calls(bench_game *game, colli_status *statuses)
{
    colli_world *w = game->world;
    colli_character *c = game->characters[0], *made;
    const colli_shape ball = colli_shape_sphere(1), bad = colli_shape_hull(NULL, 9, 0), none = {0};
    const colli_vec3 *here = VEC(0, 9, 0), *nan = VEC(NAN, 0, 0), *huge = VEC(0, 1e30, 0);
    colli_vec3 to;
    const colli_status all[] = {
        colli_world_add(w, NULL, NULL),
        colli_world_add(w, &(colli_collider){.shape = bad}, NULL),
        colli_world_add(
            w, &(colli_collider){.shape = {.kind = COLLI_SHAPE_SPHERE, .reserved = {1}}}, NULL),
        colli_world_add(w, &(colli_collider){.geometry = game->geometries[3], .flags = 64}, NULL),
        colli_world_set(w, 0, &(colli_collider){.geometry = game->geometries[0]}),
        colli_world_remove(w, 12345),
        colli_world_ray(w, NULL, here, NULL, NULL),
        colli_world_ray(w, nan, here, NULL, NULL),
        colli_world_ray(w, here, huge, NULL, NULL),
        colli_world_ray(w, here, here, &(colli_filter){.reserved = {1}}, NULL),
        colli_world_ray_all(w, here, here, NULL, NULL, 2),
        colli_world_sweep(w, NULL, here, here, NULL, NULL),
        colli_world_closest(w, &none, here, 1, NULL, NULL),
        colli_world_closest(w, NULL, here, -1, NULL, NULL),
        colli_world_sweep_turning(w, &ball, here, NULL, NULL, NULL),
        colli_world_sweep_geometry(w, NULL, NULL, &(colli_motion){.move = {0}}, NULL, NULL, NULL),
        colli_world_slide(w, &ball, here, here, NULL, NULL, NULL),
        colli_world_slide(w, &ball, here, here, &(colli_slide_options){.filter.reserved = {1}}, &to,
                          NULL),
        colli_character_create(w, &ball, here, NULL, NULL, NULL),
        colli_character_create(w, &ball, nan, NULL, NULL, &made),
        colli_character_move(c, NULL, 0, 0, NULL),
        colli_character_walk(c, here, 0, INFINITY, 1, 0, NULL),
        colli_character_restore(c, NULL),
        colli_character_restore(c, &(colli_character_state){{0}})};
    memcpy(statuses, all, sizeof all);
    return sizeof all / sizeof *all;
}

TEST(bad_calls_fail_as_they_do_unrecorded)
{
    bench_game game;
    bench_tape tape = {.capacity = 1 << 17};
    colli_status plain[32], recorded[32];
    bench_game_start(&game, 1);
    size_t count = make_bad_calls(&game, plain);
    colli_recorder *recorder = start(game.world, &tape, NULL);
    make_bad_calls(&game, recorded);
    colli_recorder_destroy(recorder);
    for (size_t i = 0; i < count; i++) {
        assert_true(plain[i] < 0);
        assert_int_equal(recorded[i], plain[i]);
    }
    assert_replays(&tape, 0);
    bench_game_end(&game);
}

TEST(a_call_that_found_no_memory_is_not_repeated)
{
    bench_tape tape = {.capacity = 4096};
    const colli_collider ball = {.shape = colli_shape_sphere(1)};
    faulty_allocator heap;
    colli_world *world;
    faulty_allocator_init(&heap);
    colli_world_create(NULL, &heap.allocator, &world);
    colli_recorder *recorder = start(world, &tape, NULL);
    faulty_allocator_fail_nth(&heap, 1);
    assert_int_equal(colli_world_add(world, &ball, NULL), COLLI_ERROR_MEMORY);
    assert_int_equal(colli_world_ray(world, VEC(0, 2, 0), VEC(0, -2, 0), NULL, NULL), COLLI_MISS);
    colli_recorder_destroy(recorder);
    assert_replays(&tape, 0);
    colli_world_destroy(world);
}

static int32_t accept_after_a_ray(void *world, colli_id id)
{
    return colli_world_ray(world, VEC(0, 2, 0), VEC(0, -2, 0), NULL, NULL) == COLLI_HIT && id;
}

TEST(a_call_within_a_call_is_not_recorded)
{
    bench_tape tape = {.capacity = 1 << 14};
    const colli_shape ball = colli_shape_sphere(1);
    colli_world *world;
    colli_character *solid;
    colli_world_create(NULL, &bench_allocator, &world);
    colli_recorder *recorder = start(world, &tape, NULL);
    colli_character_create(world, &ball, VEC(0, 0, 0), &(colli_character_options){.layers = 1},
                           NULL, &solid);
    const colli_filter filter = {.accept = accept_after_a_ray, .user = world};
    assert_int_equal(colli_world_ray(world, VEC(3, 0, 0), VEC(-3, 0, 0), &filter, NULL), COLLI_HIT);
    assert_int_equal(colli_character_teleport(solid, VEC(5, 0, 0)), COLLI_OK);
    colli_character_destroy(solid);
    colli_recorder_destroy(recorder);
    assert_replays(&tape, 0);
    assert_int_equal(replay_all(tape.bytes, tape.size, NULL).events, 4);
}

/* Otherwise later geometry at the same address would be taken for them. */
TEST(setting_a_characters_collider_keeps_no_hold_on_its_boxes)
{
    bench_tape tape = {.capacity = 1 << 14};
    const colli_obb box = {.half = {1, 1, 1}, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const colli_shape ball = colli_shape_sphere(1);
    faulty_allocator heap;
    colli_geometry *boxes;
    colli_world *world;
    colli_character *solid;
    colli_collider body;
    faulty_allocator_init(&heap);
    colli_boxset_create(&box, 1, NULL, &bench_allocator, &boxes);
    colli_world_create(NULL, &bench_allocator, &world);
    colli_character_create(world, &ball, VEC(0, 0, 0), &(colli_character_options){.layers = 1},
                           &bench_allocator, &solid);
    colli_recorder *recorder = start(world, &tape, &heap.allocator);
    assert_int_equal(colli_character_set_boxes(solid, boxes), COLLI_OK);
    const size_t before = heap.live_bytes;
    const colli_id id = colli_character_get_report(solid)->body;
    colli_world_get(world, id, &body);
    body.material = 2;
    assert_int_equal(colli_world_set(world, id, &body), COLLI_OK);
    assert_int_equal(heap.live_bytes, before);
    colli_recorder_destroy(recorder);
    assert_replays(&tape, 0);
}

/* A ring of characters, most of them solid, closes in on a rising floor. */
TEST(a_move_of_many_replays_as_single_moves)
{
    enum { WALKERS = 12, TICKS = 40 };
    bench_tape tape = {.capacity = 1 << 19};
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    colli_move moves[WALKERS];
    colli_world *world;
    colli_id floor;
    colli_world_create(NULL, &bench_allocator, &world);
    colli_world_add(world, &(colli_collider){.shape = colli_shape_box(9, 1, 9)}, &floor);
    colli_recorder *recorder = start(world, &tape, NULL);
    for (int i = 0; i < WALKERS; i++) {
        const colli_vec3 at = *VEC(2 * cos(0.5 * i), 1.905, 2 * sin(0.5 * i));
        moves[i] = (colli_move){.velocity = {-at.x, 0, -at.z}, .gravity = i % 2 ? 10.0f : 0.0f};
        colli_character_create(world, &body, &at, &(colli_character_options){.layers = i % 5 != 0},
                               &bench_allocator, &moves[i].character);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        colli_world_move(world, floor, &(colli_transform){.position.y = 0.02f * (float)tick});
        assert_int_equal(colli_character_move_many(moves, WALKERS, 0.03f, NULL), COLLI_OK);
        colli_recorder_tick(recorder);
    }
    colli_recorder_destroy(recorder);
    assert_replays(&tape, TICKS);
    assert_int_equal(replay_all(tape.bytes, tape.size, NULL).kinds[COLLI_EVENT_CHARACTER],
                     WALKERS * (TICKS + 1));
}

typedef struct shared_tape {
    bench_tape tape;
    pthread_mutex_t mutex;
    pthread_t holder;
    int depth;
    pthread_cond_t freed;
} shared_tape;

static void lock_tape(void *user)
{
    shared_tape *s = user;
    pthread_mutex_lock(&s->mutex);
    while (s->depth && !pthread_equal(s->holder, pthread_self()))
        pthread_cond_wait(&s->freed, &s->mutex);
    s->holder = pthread_self();
    s->depth++;
    pthread_mutex_unlock(&s->mutex);
}

static void unlock_tape(void *user)
{
    shared_tape *s = user;
    pthread_mutex_lock(&s->mutex);
    if (!--s->depth) pthread_cond_signal(&s->freed);
    pthread_mutex_unlock(&s->mutex);
}

static void *cast_rays(void *world)
{
    for (int i = 0; i < 300; i++)
        colli_world_ray(world, VEC(i % 11 - 5, 5, i % 13 - 6), VEC(0.3, -6, 0), NULL, NULL);
    return NULL;
}

TEST(threads_share_a_recorder_under_its_lock)
{
    bench_game game;
    shared_tape shared = {
        {.capacity = 1 << 20}, PTHREAD_MUTEX_INITIALIZER, .freed = PTHREAD_COND_INITIALIZER};
    colli_recorder_options options = bench_tape_options(&shared.tape);
    colli_recorder *recorder;
    pthread_t threads[3];
    options.lock = lock_tape;
    options.unlock = unlock_tape;
    bench_game_start(&game, 2);
    assert_int_equal(colli_recorder_create(game.world, &options, NULL, &recorder), COLLI_OK);
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, cast_rays, game.world), 0);
    for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
    colli_recorder_destroy(recorder);
    assert_replays(&shared.tape, 0);
    assert_int_equal(replay_all(shared.tape.bytes, shared.tape.size, NULL).kinds[COLLI_EVENT_QUERY],
                     900);
    bench_game_end(&game);
}

TEST(bad_arguments)
{
    static char text[COLLI_MAX_NOTE + 2];
    bench_tape tape = {.capacity = 1 << 14};
    colli_recorder_options good = bench_tape_options(&tape), half_locked = good, reserved = good;
    colli_recorder *other = NULL;
    colli_world *world;
    half_locked.lock = lock_tape;
    reserved.reserved[7] = 1;
    colli_world_create(NULL, NULL, &world);
    assert_int_equal(colli_recorder_create(NULL, &good, NULL, &other), COLLI_ERROR_NULL);
    assert_int_equal(colli_recorder_create(world, NULL, NULL, &other), COLLI_ERROR_NULL);
    assert_int_equal(colli_recorder_create(world, &good, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_recorder_create(world, &(colli_recorder_options){0}, NULL, &other),
                     COLLI_ERROR_NULL);
    assert_int_equal(colli_recorder_create(world, &half_locked, NULL, &other), COLLI_ERROR_NULL);
    assert_int_equal(colli_recorder_create(world, &reserved, NULL, &other), COLLI_ERROR_OPTION);
    assert_int_equal(tape.size, 0);

    colli_recorder *recorder = start(world, &tape, NULL);
    assert_int_equal(colli_recorder_create(world, &good, NULL, &other), COLLI_ERROR_IN_USE);
    assert_null(other);
    assert_int_equal(colli_recorder_tick(NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_recorder_note(NULL, ""), COLLI_ERROR_NULL);
    assert_int_equal(colli_recorder_note(recorder, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_recorder_note(recorder, text), COLLI_OK);
    memset(text, 'x', COLLI_MAX_NOTE + 1);
    assert_int_equal(colli_recorder_note(recorder, text), COLLI_ERROR_LIMIT);
    assert_int_equal(colli_recorder_note(recorder, text + 1), COLLI_OK);
    colli_recorder_destroy(recorder);
    colli_recorder_destroy(NULL);
    assert_replays(&tape, 0);
    colli_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_replays_from_any_start),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_full_disk_ends_only_the_recording),
        cmocka_unit_test(the_game_sees_its_own_geometry),
        cmocka_unit_test(geometry_is_stored_once),
        cmocka_unit_test(bad_calls_fail_as_they_do_unrecorded),
        cmocka_unit_test(a_call_that_found_no_memory_is_not_repeated),
        cmocka_unit_test(a_call_within_a_call_is_not_recorded),
        cmocka_unit_test(setting_a_characters_collider_keeps_no_hold_on_its_boxes),
        cmocka_unit_test(a_move_of_many_replays_as_single_moves),
        cmocka_unit_test(threads_share_a_recorder_under_its_lock),
        cmocka_unit_test(bad_arguments)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    bench_memory_reset();
    return failed;
}
