/* A snapshot brings back colliders, ids and motion, with no allocation. */
#include "support/faulty_allocator.h"
#include "support/stage.h"

#include <string.h>

#define IDS 24

static unsigned char buffer[1 << 18];

/* Returns a digest of the ids that it was given and of what rays then meet. */
static uint64_t change_at_random(colli_world *world, colli_id *ids, rng r, int changes)
{
    uint64_t digest = 0;
    while (changes--) {
        colli_vec3 points[12];
        for (int i = 0; i < 12; i++) points[i] = random_point(&r, 1);
        colli_id *id = &ids[random_below(&r, IDS)];
        colli_collider given = {.shape = colli_shape_hull(points, 4 + random_below(&r, 9), 0),
                                .flags = random_below(&r, 2)};
        given.placement.position = random_point(&r, 3);
        const uint32_t change = random_below(&r, 4);
        if (!*id) assert_ok(colli_world_add(world, &given, id));
        else if (change == 0) assert_ok(colli_world_remove(world, *id)), *id = 0;
        else if (change == 1) assert_ok(colli_world_set(world, *id, &given));
        else assert_ok(colli_world_move(world, *id, &given.placement));
        colli_hit hits[IDS];
        const colli_vec3 from = random_point(&r, 4), move = random_point(&r, 8);
        for (int i = colli_world_ray_all(world, &from, &move, NULL, hits, IDS); i-- > 0;)
            digest = digest * 31 + hits[i].collider + (uint64_t)(hits[i].fraction * 1e7f);
        digest = digest * 31 + *id;
    }
    return digest;
}

TEST(the_same_changes_follow_a_restore)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        faulty_allocator heap;
        faulty_allocator_init(&heap);
        colli_world *world;
        colli_id ids[IDS] = {0}, saved_ids[IDS];
        size_t size;
        assert_ok(colli_world_create(NULL, &heap.allocator, &world));
        change_at_random(world, ids, (rng){seed}, (int)seed * 3);
        memcpy(saved_ids, ids, sizeof ids);
        assert_ok(colli_world_save(world, buffer + 1, sizeof buffer - 1, &size));
        const uint64_t digest = change_at_random(world, ids, (rng){seed + 100}, 60);
        for (int pass = 0; pass < 2; pass++) {
            faulty_allocator_fail_nth(&heap, 1);
            assert_ok(colli_world_restore(world, buffer + 1, size));
            assert_false(heap.failed);
            faulty_allocator_fail_nth(&heap, 0);
            memcpy(ids, saved_ids, sizeof ids);
            assert_int_equal(change_at_random(world, ids, (rng){seed + 100}, 60), digest);
        }
        colli_world_destroy(world);
        assert_int_equal(heap.live_blocks, 0);
    }
}

SCENE(refusals_name_their_cause_and_change_nothing)
{
    colli_world *other;
    size_t size, needed;
    stage_floor(s);
    assert_ok(colli_world_save(s->world, NULL, 0, &needed));
    memset(buffer, 7, needed);
    assert_int_equal(colli_world_save(s->world, buffer, needed - 1, &size), COLLI_ERROR_CAPACITY);
    assert_true(size == needed && buffer[0] == 7);
    assert_int_equal(colli_world_restore(s->world, buffer, needed), COLLI_ERROR_CORRUPT);
    assert_ok(colli_world_save(s->world, buffer, needed, NULL));
    colli_id later = stage_box(s, 0, 0, 0, 1, 1, 1);
    assert_int_equal(colli_world_restore(s->world, buffer, needed - 1), COLLI_ERROR_TRUNCATED);
    assert_int_equal(colli_world_restore(s->world, buffer, 3), COLLI_ERROR_TRUNCATED);
    assert_int_equal(colli_world_restore(s->world, NULL, needed), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_save(NULL, buffer, needed, NULL), COLLI_ERROR_NULL);
    assert_ok(colli_world_create(NULL, NULL, &other));
    assert_int_equal(colli_world_restore(other, buffer, needed), COLLI_ERROR_OTHER_WORLD);
    colli_world_destroy(other);
    assert_ok(colli_world_move(s->world, later, NULL));
    assert_ok(colli_world_restore(s->world, buffer, needed));
    assert_int_equal(colli_world_move(s->world, later, NULL), COLLI_ERROR_STALE_ID);
}

SCENE(a_push_that_was_due_is_due_again)
{
    colli_character_state state;
    stage_floor(s);
    colli_id wall = stage_box(s, -0.33, 0, -5, -0.31, 3, 5);
    for (s->options.layers = 0; s->options.layers < 2; s->options.layers++) {
        stage_place(s, wall, -0.32, 1.5, 0);
        stage_stand(s, 0, 0, 0);
        stage_place(s, wall, 0.2, 1.5, 0);
        assert_ok(colli_world_save(s->world, buffer, sizeof buffer, NULL));
        assert_ok(colli_character_save(s->character, &state));
        for (int pass = 0; pass < 3; pass++) {
            stage_walk(s, 0, 0);
            assert_near(s->at.x, 0.515, 1e-3);
            stage_place(s, wall, -9, 1.5, pass);

            assert_ok(colli_world_restore(s->world, buffer, sizeof buffer));
            assert_ok(colli_character_restore(s->character, &state));
        }
    }
}

SCENE(a_new_character_takes_the_collider_of_one_that_was_destroyed)
{
    colli_character_state state;
    stage_floor(s);
    s->options.layers = 2;
    stage_stand(s, 0, 0, 0);
    const colli_id body = s->report->body;
    assert_ok(colli_world_save(s->world, buffer, sizeof buffer, NULL));
    assert_ok(colli_character_save(s->character, &state));
    stage_spawn(s, 9, 0, 0);
    assert_ok(colli_world_restore(s->world, buffer, sizeof buffer));
    assert_ok(colli_character_restore(s->character, &state));
    assert_int_equal(s->report->body, body);
    stage_walk_for(s, 3, 0, 1);
    colli_hit hit;
    assert_int_equal(colli_world_ray_all(s->world, VEC(-5, 1, 0), VEC(20, 0, 0), NULL, &hit, 1), 1);
    assert_near(hit.point.x, 2.7, 1e-3);
}

static colli_id seen_from_above(const stage *s, double x)
{
    colli_hit hit = {0};
    colli_world_ray(s->world, VEC(x, 5, 0), VEC(0, -4.5, 0), NULL, &hit);
    return hit.collider;
}

SCENE(a_rewind_past_a_spawn_and_back_changes_nothing)
{
    unsigned char *present = buffer + sizeof buffer / 2;
    stage_floor(s);
    assert_ok(colli_world_save(s->world, buffer, sizeof buffer / 2, NULL));
    s->options.layers = 2;
    stage_stand(s, 0, 0, 0);
    const colli_id body = s->report->body;
    assert_ok(colli_world_save(s->world, present, sizeof buffer / 2, NULL));
    assert_ok(colli_world_restore(s->world, buffer, sizeof buffer / 2));
    assert_int_equal(seen_from_above(s, 0), 0);
    assert_ok(colli_world_restore(s->world, present, sizeof buffer / 2));
    stage_walk_for(s, 3, 0, 1);
    assert_int_equal(seen_from_above(s, 3), body);
    assert_int_equal(seen_from_above(s, 0), 0);
}

SCENE(a_corpse_that_is_rolled_back_has_its_id_again)
{
    colli_character_state state;
    stage_cubes(s); /* so many that the world uses its index */
    s->options.layers = 2;
    stage_stand(s, 3, 0, 0);
    const colli_id body = s->report->body;
    assert_ok(colli_character_set_options(s->character, &(colli_character_options){.layers = 0}));
    assert_ok(colli_world_save(s->world, buffer, sizeof buffer, NULL));
    assert_ok(colli_character_save(s->character, &state));
    stage_spawn(s, 9, 0, 0);
    assert_ok(colli_world_restore(s->world, buffer, sizeof buffer));
    assert_ok(colli_character_restore(s->character, &state));
    assert_ok(colli_character_set_options(s->character, &s->options));
    assert_int_equal(s->report->body, body);
    assert_int_equal(seen_from_above(s, 3), body);
}

TEST(a_restore_or_a_new_shape_with_no_memory_changes_nothing)
{
    const colli_shape capsule = colli_shape_capsule(0.3f, 1.8f);
    const colli_vec3 corners[4] = {{0, 1, 0}, {1, -1, 0}, {-1, -1, 1}, {-1, -1, -1}};
    const colli_shape hull = colli_shape_hull(corners, 4, 0);
    faulty_allocator heap;
    colli_world *world;
    colli_character *characters[2];
    colli_character_state solid, before, after;
    faulty_allocator_init(&heap);
    assert_ok(colli_world_create(&(colli_world_options){.capacity = 1}, &heap.allocator, &world));
    for (int i = 0; i < 2; i++)
        assert_ok(
            colli_character_create(world, &capsule, VEC(9 * i, 0, 0), NULL, NULL, &characters[i]));
    assert_ok(colli_character_set_options(characters[0],
                                          &(colli_character_options){.layers = 2, .skin = 0.01f}));
    assert_ok(colli_character_save(characters[0], &solid));
    for (int i = 0; i < 2; i++) {
        const uint32_t moment = colli_world_moment(world);
        assert_ok(colli_character_save(characters[i], &before));
        faulty_allocator_fail_nth(&heap, 1);
        assert_int_equal(i ? colli_character_restore(characters[i], &solid)
                           : colli_character_set_shape(characters[i], &hull),
                         COLLI_ERROR_MEMORY);
        assert_ok(colli_character_save(characters[i], &after));
        assert_memory_equal(&before, &after, sizeof after);
        assert_int_equal(colli_world_moment(world), moment);
    }
    for (int i = 0; i < 2; i++) colli_character_destroy(characters[i]);
    colli_world_destroy(world);
}

static void *from_the_start(void *user, size_t size)
{
    static uint64_t memory[2048];
    size_t *used = user;
    *used += (size + 7) / 8;
    return memory + *used - (size + 7) / 8;
}

/* Both worlds lie at one address, and have had as many changes. */
TEST(a_snapshot_of_a_destroyed_world_is_refused_by_the_next)
{
    static unsigned char own[4096];
    for (int life = 0; life < 2; life++) {
        size_t used = 0;
        colli_world *world;
        assert_ok(colli_world_create(
            NULL, &(colli_allocator){.allocate = from_the_start, .user = &used}, &world));
        assert_ok(colli_world_add(
            world, &(colli_collider){.shape = colli_shape_sphere(1 + (float)life)}, NULL));
        assert_ok(colli_world_save(world, life ? own : buffer, sizeof own, NULL));
        assert_int_equal(colli_world_restore(world, buffer, sizeof own),
                         life ? COLLI_ERROR_OTHER_WORLD : COLLI_OK);
        colli_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_changes_follow_a_restore),
        cmocka_unit_test(a_restore_or_a_new_shape_with_no_memory_changes_nothing),
        cmocka_unit_test(a_snapshot_of_a_destroyed_world_is_refused_by_the_next),
        WITH_BODY(a_rewind_past_a_spawn_and_back_changes_nothing, CAPSULE),
        WITH_BODY(a_corpse_that_is_rolled_back_has_its_id_again, CAPSULE),
        WITH_BODY(refusals_name_their_cause_and_change_nothing, CAPSULE),
        WITH_WALKERS(a_push_that_was_due_is_due_again),
        WITH_WALKERS(a_new_character_takes_the_collider_of_one_that_was_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
