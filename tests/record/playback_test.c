/* Replaying: events, differences, and files that are cut, damaged or from another version.
 * With a path, it writes the kind of recording that tests/record/game.colrec is. */
#include "lift_scene.h"
#include "support/faulty_allocator.h"
#include "support/playback.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { STORED_SEED = 3, STORED_LEAD = 12, STORED_TICKS = 24, WALK_TICKS = 30 };

/* A capsule walks along x over a floor and into a wall at x = 1.5, and a ray is cast each tick. */
static bench_tape walk_tape(void)
{
    bench_tape tape = {.capacity = 1 << 16};
    const colli_recorder_options options = bench_tape_options(&tape);
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f), block = colli_shape_box(5, 5, 5);
    colli_world *world;
    colli_character *walker;
    colli_recorder *recorder;
    colli_world_create(NULL, NULL, &world);
    colli_recorder_create(world, &options, NULL, &recorder);
    colli_world_add(world, &(colli_collider){.shape = block, .placement.position = {0, -5, 0}},
                    NULL);
    colli_world_add(world, &(colli_collider){.shape = block, .placement.position = {6.5f, 0, 0}},
                    NULL);
    colli_character_create(world, &body, VEC(0, 0.905, 0), NULL, NULL, &walker);
    colli_recorder_note(recorder, "five!");
    for (int tick = 0; tick < WALK_TICKS; tick++) {
        colli_character_walk(walker, VEC(4, 0, 0), 0, 20, 1.0f / 64, 0, NULL);
        colli_world_ray(world, VEC(0, 1, 0), VEC(0, -4, 0), NULL, NULL);
        colli_recorder_tick(recorder);
    }
    colli_character_destroy(walker);
    colli_recorder_destroy(recorder);
    colli_world_destroy(world);
    return tape;
}

static const colli_event *expect(colli_replay *replay, uint32_t kind, const char *text)
{
    const colli_event *e = NULL;
    assert_int_equal(colli_replay_next(replay, &e), COLLI_HIT);
    assert_int_equal(e->kind, kind);
    assert_null(e->difference);
    if (text) assert_string_equal(e->text, text);
    return e;
}

TEST(events_tell_what_happened)
{
    bench_tape tape = walk_tape();
    colli_replay *replay;
    uint32_t wall_sweeps = 0;
    assert_int_equal(colli_replay_create(tape.bytes, tape.size, NULL, NULL, &replay), COLLI_OK);
    assert_int_equal(colli_replay_recorded_by(replay), colli_version());
    colli_id floor = expect(replay, COLLI_EVENT_COLLIDER, "colli_world_add")->collider;
    colli_id wall = expect(replay, COLLI_EVENT_COLLIDER, "colli_world_add")->collider;
    const colli_event *made = expect(replay, COLLI_EVENT_CHARACTER, "colli_character_create");
    assert_vec_near(made->up, 0, 1, 0, 0);
    expect(replay, COLLI_EVENT_NOTE, "five!");
    for (uint32_t tick = 0; tick < WALK_TICKS; tick++) {
        const colli_event *e = expect(replay, COLLI_EVENT_CHARACTER, "colli_character_walk");
        assert_true(e->tick == tick && e->character == 1 && e->shape->kind == COLLI_SHAPE_CAPSULE);
        assert_vec_near(e->move, 0.0625, 0, 0, 0);
        assert_vec_near(e->to, fmin(0.0625 * (tick + 1), 1.195), 0.905, 0, 0.004);
        assert_int_equal(e->report->ground.collider, floor);
        for (uint32_t i = 0; i < e->sweep_count; i++) {
            if (!e->sweeps[i].status || e->sweeps[i].hit.collider != wall) continue;
            assert_vec_near(e->sweeps[i].hit.normal, -1, 0, 0, 1e-5);
            assert_near(e->sweeps[i].hit.point.x, 1.5, 1e-5);
            wall_sweeps++;
        }
        e = expect(replay, COLLI_EVENT_QUERY, "colli_world_ray");
        assert_true(e->status == COLLI_HIT && e->hit_count == 1 && e->hits[0].collider == floor);
        assert_vec_near(e->to, 0, 0, 0, 1e-6);
        expect(replay, COLLI_EVENT_TICK, NULL);
    }
    assert_true(wall_sweeps > 0);
    assert_null(expect(replay, COLLI_EVENT_CHARACTER, "colli_character_destroy")->shape);
    assert_int_equal(
        colli_world_ray(colli_replay_world(replay), VEC(0, 1, 0), VEC(2, 0, 0), NULL, NULL),
        COLLI_HIT);
    colli_replay_destroy(replay);
}

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The answers are two adds, a create, and then a walk and a ray for each tick. */
static unsigned char *answer_at(const bench_tape *tape, uint32_t tick, uint32_t is_ray)
{
    return find_record(tape, TAG_ANSWER, 3 + 2 * tick + is_ray);
}

TEST(the_first_difference_is_named)
{
    bench_tape tape = walk_tape();
    set_record_word(answer_at(&tape, 9, 1), 5, bits_of(0.5f));
    set_record_word(answer_at(&tape, 12, 1), 2, (uint32_t)COLLI_ERROR_LIMIT);
    replay_tally t = replay_all(tape.bytes, tape.size, NULL);
    assert_true(t.end == COLLI_MISS && t.differences == 2 && t.tick == 9);
    assert_string_equal(t.name, "hit.fraction");
    assert_true(t.recorded == 0.5 && t.replayed == 0.25);
}

/* As if the version that recorded it had a fault that moved the walker aside at tick 5. */
TEST(a_character_follows_the_recording_after_a_difference)
{
    bench_tape tape = walk_tape();
    for (uint32_t tick = 5; tick < WALK_TICKS; tick++)
        set_record_word(answer_at(&tape, tick, 0), 5, bits_of(2));
    colli_replay *replay;
    const colli_event *e;
    uint32_t ticks = 0;
    colli_replay_create(tape.bytes, tape.size, NULL, NULL, &replay);
    while (colli_replay_next(replay, &e) == COLLI_HIT) {
        ticks += e->kind == COLLI_EVENT_TICK;
        if (!e->report) continue;
        assert_near(e->from.z, e->tick > 5 ? 2 : 0, 0);
        if (e->tick == 5) assert_string_equal(e->difference, "position.z");
        if (e->sweep_count) assert_near(e->sweeps[0].from.z, e->from.z, 0);
    }
    assert_int_equal(ticks, WALK_TICKS);
    colli_replay_destroy(replay);
}

TEST(a_cut_recording_opens_up_to_the_cut)
{
    bench_tape tape = game_tape(1, 3, 3);
    unsigned char *padded = bench_allocate(tape.size, 1);
    uint32_t events = 0, unanswered = 0;
    for (size_t size = 0; size < tape.size - 4; size += 13) {
        replay_tally t = replay_all(tape.bytes, size, NULL);
        assert_true(t.end == COLLI_ERROR_TRUNCATED && !t.differences && t.events >= events);
        events = t.events;
        unanswered += t.unanswered;
        if (size < FIRST_RECORD) continue;
        replay_tally zeros = replay_all(memcpy(padded, tape.bytes, size), tape.size, NULL);
        assert_true(zeros.end == COLLI_ERROR_TRUNCATED && zeros.events >= t.events);
    }
    assert_true(unanswered > 0 && events + 1 >= replay_all(tape.bytes, tape.size, NULL).events);
}

TEST(the_call_that_crashed_runs_only_when_asked)
{
    bench_tape tape = walk_tape();
    size_t size = (size_t)(answer_at(&tape, 4, 0) - tape.bytes);
    for (uint32_t flags = 0; flags <= COLLI_REPLAY_UNANSWERED; flags++) {
        colli_replay *replay;
        const colli_event *e;
        colli_replay_create(tape.bytes, size, &(colli_replay_options){.flags = flags}, NULL,
                            &replay);
        do assert_int_equal(colli_replay_next(replay, &e), COLLI_HIT);
        while (e->status >= 0);
        assert_true(e->status == COLLI_ERROR_TRUNCATED && e->tick == 4);
        assert_int_equal(e->sweep_count > 0, flags);
        assert_int_equal(colli_replay_next(replay, &e), COLLI_ERROR_TRUNCATED);
        colli_replay_destroy(replay);
    }
}

TEST(any_damaged_byte_is_noticed)
{
    bench_tape tape = walk_tape();
    for (size_t at = 0; at < tape.size; at += at < 12 ? 1 : 29) {
        if (at == 12) continue; /* the library's version may be any */
        tape.bytes[at] ^= 16;
        replay_tally t = replay_all(tape.bytes, tape.size, NULL);
        assert_true(t.end < 0 && !t.differences);
        tape.bytes[at] ^= 16;
    }
}

TEST(hostile_words_take_bounded_memory)
{
    static const uint32_t words[] = {0,          1,          5,          0xffffff,
                                     0x7fffffff, 0xffffffff, 0x7fc00000, 0x4e000000};
    bench_tape tape = game_tape(2, 9, 2);
    faulty_allocator heap;
    rng r = {1};
    uint32_t refused = 0;
    faulty_allocator_init(&heap);
    for (size_t at = FIRST_RECORD, size; (size = record_size(tape.bytes + at, tape.size - at));
         at += size)
        for (size_t i = 0; i < size / 4 - 1 && i < 24; i += i ? 1 : 2) {
            unsigned char *record = tape.bytes + at;
            uint32_t kept = record_word(record, i);
            set_record_word(record, i, i ? words[random_below(&r, 8)] : 1 + random_below(&r, 12));
            refused +=
                replay_all(tape.bytes, tape.size, &heap.allocator).end == COLLI_ERROR_CORRUPT;
            set_record_word(record, i, kept);
            assert_no_leaks(&heap);
        }
    assert_true(refused > 100);
    assert_true(heap.peak_bytes < 20 * tape.size + 65536);
}

TEST(what_a_later_version_adds_is_skipped)
{
    bench_tape tape = walk_tape();
    uint32_t events = replay_all(tape.bytes, tape.size, NULL).events;
    set_record_word(find_record(&tape, TAG_NOTE, 0), 0, 99);
    set_record_word(find_record(&tape, TAG_CALL, 4), 2, 99);
    /* A tick gets a payload. */
    unsigned char *tick = find_record(&tape, TAG_TICK, 3);
    memmove(tick + 4, tick, tape.size - (size_t)(tick - tape.bytes));
    tape.size += 4;
    set_record_word(tick, 1, 1);
    replay_tally t = replay_all(tape.bytes, tape.size, NULL);
    assert_true(t.end == COLLI_MISS && t.events == events - 2 && !t.differences);
    tape.bytes[8]++;
    assert_int_equal(replay_all(tape.bytes, tape.size, NULL).end, COLLI_ERROR_VERSION);
}

TEST(each_allocation_may_fail)
{
    bench_tape tape = game_tape(STORED_SEED, STORED_LEAD, STORED_TICKS);
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    for (size_t n = 1; n == 1 || heap.failed; n++) {
        faulty_allocator_fail_nth(&heap, n);
        replay_tally t = replay_all(tape.bytes, tape.size, &heap.allocator);
        assert_int_equal(t.end, heap.failed ? COLLI_ERROR_MEMORY : COLLI_MISS);
        assert_int_equal(t.differences, 0);
        assert_no_leaks(&heap);
    }
}

static void count_triangle(void *count, const colli_vec3 *corners, uint32_t colour)
{
    (void)corners;
    (void)colour;
    ++*(uint32_t *)count;
}

static uint32_t floor_block(void *user, int32_t x, int32_t y, int32_t z)
{
    (void)user;
    (void)x;
    (void)z;
    return y < 0;
}

TEST(endless_voxels_are_drawn_where_they_were_read)
{
    bench_tape tape = {.capacity = 4096};
    const colli_recorder_options options = bench_tape_options(&tape);
    colli_collider collider = {0};
    colli_geometry *voxels;
    colli_world *world;
    colli_recorder *recorder;
    colli_id id;
    colli_voxels_create(&(colli_voxels){.block_at = floor_block}, NULL, NULL, &voxels);
    colli_world_create(NULL, NULL, &world);
    colli_world_add(world, &(colli_collider){.geometry = voxels}, &id);
    colli_recorder_create(world, &options, NULL, &recorder);
    for (int i = 0; i < 4; i++)
        assert_int_equal(
            colli_world_ray(world, VEC(i % 2 * 5000 + 0.5, 2.5, 0.5), VEC(0, -3, 0), NULL, NULL),
            COLLI_HIT);
    colli_recorder_destroy(recorder);

    colli_replay *replay;
    const colli_event *e;
    uint32_t triangles = 0;
    const colli_pen pen = {.triangle = count_triangle, .user = &triangles};
    colli_replay_create(tape.bytes, tape.size, NULL, NULL, &replay);
    while (colli_replay_next(replay, &e) == COLLI_HIT) assert_null(e->difference);
    assert_int_equal(colli_world_get(colli_replay_world(replay), id, &collider), COLLI_OK);
    assert_int_equal(colli_replay_draw(replay, collider.geometry, NULL, &pen), COLLI_OK);
    assert_int_equal(triangles, 2 * 12);
    assert_int_equal(colli_replay_draw(NULL, collider.geometry, NULL, &pen), COLLI_ERROR_NULL);
    assert_int_equal(colli_replay_draw(replay, NULL, NULL, &pen), COLLI_ERROR_NULL);
    assert_int_equal(colli_replay_draw(replay, voxels, NULL, NULL), COLLI_ERROR_NULL);
    colli_replay_destroy(replay);
    colli_world_destroy(world);
    colli_geometry_destroy(voxels);
}

static bench_tape stored_tape(const char *path)
{
    static unsigned char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const bench_tape tape = {.bytes = bytes, .size = fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    return tape;
}

/* A later version may mend an answer, so differences are allowed. The file must open whole. */
TEST(the_stored_recordings_open_whole)
{
    static const char *const paths[] = {TESTS_FOLDER "/record/game.colrec",
                                        TESTS_FOLDER "/record/game-1.2.0.colrec"};
    static const int trial_moves[] = {0, 3}; /* which count as queries */
    for (int i = 0; i < 2; i++) {
        const bench_tape tape = stored_tape(paths[i]);
        replay_tally t = replay_all(tape.bytes, tape.size, NULL);
        assert_int_equal(t.end, COLLI_MISS);
        assert_int_equal(t.kinds[COLLI_EVENT_TICK], STORED_TICKS);
        assert_int_equal(t.kinds[COLLI_EVENT_QUERY], 2 * STORED_TICKS + trial_moves[i]);
        assert_int_equal(t.kinds[COLLI_EVENT_CHARACTER],
                         GAME_CHARACTERS * (STORED_TICKS + 2) - trial_moves[i]);
        assert_true(t.sweeps > 0 && t.large_differences < t.events / 4);
    }
}

/* In 1.0.0 the lift rose through the lower rider, whom the upper one held down. */
TEST(a_lift_recorded_by_1_0_differs_where_it_was_wrong)
{
    const bench_tape old = stored_tape(TESTS_FOLDER "/record/lift-1.0.0.colrec");
    replay_tally t = replay_all(old.bytes, old.size, NULL);
    assert_int_equal(t.end, COLLI_MISS);
    assert_int_equal(t.kinds[COLLI_EVENT_TICK], LIFT_TICKS);
    assert_int_equal(t.kinds[COLLI_EVENT_CHARACTER], LIFT_CHARACTERS * (LIFT_TICKS + 1));
    assert_int_equal(t.tick, 1);
    assert_string_equal(t.name, "position.y");
    assert_near(t.recorded, 0.905, 1e-4);
    assert_near(t.replayed, 1.005, 1e-3);

    colli_replay *replay;
    const colli_event *e;
    assert_int_equal(colli_replay_create(old.bytes, old.size, NULL, NULL, &replay), COLLI_OK);
    assert_int_equal(colli_replay_recorded_by(replay), 10000);
    while (colli_replay_next(replay, &e) == COLLI_HIT)
        if (e->character == 1) assert_vec_near(e->to, 0.5, 0.905, 0, 1e-4);
    colli_replay_destroy(replay);

    bench_tape fresh = {.capacity = 1 << 16};
    const colli_recorder_options options = bench_tape_options(&fresh);
    record_lift_scene(&options);
    t = replay_all(fresh.bytes, fresh.size, NULL);
    assert_true(t.end == COLLI_MISS && !t.differences);
}

TEST(a_body_of_boxes_is_shown_where_they_are)
{
    bench_tape tape = {.capacity = 1 << 14};
    const colli_recorder_options options = bench_tape_options(&tape);
    const colli_obb box = {{2, 1, 0}, {0.5f, 1, 0.25f}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const colli_shape ball = colli_shape_sphere(1);
    colli_geometry *boxes;
    colli_world *world;
    colli_character *character;
    colli_recorder *recorder;
    colli_boxset_create(&box, 1, NULL, &bench_allocator, &boxes);
    colli_world_create(NULL, &bench_allocator, &world);
    colli_character_create(world, &ball, VEC(10, 0, 0), NULL, &bench_allocator, &character);
    colli_recorder_create(world, &options, NULL, &recorder);
    assert_int_equal(colli_character_set_boxes(character, boxes), COLLI_OK);
    colli_recorder_destroy(recorder);

    colli_replay *replay;
    colli_aabb bounds;
    colli_replay_create(tape.bytes, tape.size, NULL, NULL, &replay);
    expect(replay, COLLI_EVENT_CHARACTER, "colli_character_create");
    const colli_event *e = expect(replay, COLLI_EVENT_CHARACTER, "colli_character_set_boxes");
    assert_int_equal(colli_shape_bounds(e->shape, &e->to, &bounds), COLLI_OK);
    assert_vec_near(bounds.min, 11.5, 0, -0.25, 1e-4);
    assert_vec_near(bounds.max, 12.5, 2, 0.25, 1e-4);
    colli_replay_destroy(replay);
}

TEST(bad_arguments)
{
    bench_tape tape = walk_tape();
    colli_replay *replay = NULL;
    const colli_event *e;
    assert_int_equal(colli_replay_create(NULL, 0, NULL, NULL, &replay), COLLI_ERROR_NULL);
    assert_int_equal(colli_replay_create(tape.bytes, tape.size, NULL, NULL, NULL),
                     COLLI_ERROR_NULL);
    assert_int_equal(colli_replay_create("v 0 0 0", 7, NULL, NULL, &replay), COLLI_ERROR_CORRUPT);
    assert_int_equal(colli_replay_create(tape.bytes, tape.size, &(colli_replay_options){.flags = 2},
                                         NULL, &replay),
                     COLLI_ERROR_OPTION);
    assert_int_equal(colli_replay_create(tape.bytes, tape.size,
                                         &(colli_replay_options){.reserved = {1}}, NULL, &replay),
                     COLLI_ERROR_OPTION);
    assert_int_equal(colli_replay_next(replay, &e), COLLI_ERROR_NULL);
    assert_null(colli_replay_world(replay));
    assert_int_equal(colli_replay_recorded_by(replay), 0);
    colli_replay_destroy(replay);
    colli_replay_create(tape.bytes, tape.size, NULL, NULL, &replay);
    assert_int_equal(colli_replay_next(replay, NULL), COLLI_ERROR_NULL);
    colli_replay_destroy(replay);
}

static int write_game(const char *path)
{
    bench_tape tape = game_tape(STORED_SEED, STORED_LEAD, STORED_TICKS);
    FILE *file = fopen(path, "wb");
    if (!file) return 1;
    size_t written = fwrite(tape.bytes, 1, tape.size, file);
    return fclose(file) != 0 || written != tape.size;
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_tell_what_happened),
        cmocka_unit_test(the_first_difference_is_named),
        cmocka_unit_test(a_character_follows_the_recording_after_a_difference),
        cmocka_unit_test(a_cut_recording_opens_up_to_the_cut),
        cmocka_unit_test(the_call_that_crashed_runs_only_when_asked),
        cmocka_unit_test(any_damaged_byte_is_noticed),
        cmocka_unit_test(hostile_words_take_bounded_memory),
        cmocka_unit_test(what_a_later_version_adds_is_skipped),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(endless_voxels_are_drawn_where_they_were_read),
        cmocka_unit_test(the_stored_recordings_open_whole),
        cmocka_unit_test(a_lift_recorded_by_1_0_differs_where_it_was_wrong),
        cmocka_unit_test(a_body_of_boxes_is_shown_where_they_are),
        cmocka_unit_test(bad_arguments)};
    int failed = argc > 1 ? write_game(argv[1]) : cmocka_run_group_tests(tests, NULL, NULL);
    bench_memory_reset();
    return failed;
}
