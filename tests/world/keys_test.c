/* Keys find their colliders, through any adds, changes, removes and snapshots. */
#include "support/stage.h"

#include <string.h>

enum { KEYS = 40, INDICES = 3 };

typedef colli_id holders[KEYS][INDICES];

static colli_collider keyed(uint32_t key, uint32_t index)
{
    return (colli_collider){.shape = colli_shape_sphere(1), .key = key, .key_index = index};
}

/* Large and irregular, as a hash of a name would be. */
static uint32_t nth_key(uint32_t n) { return (n + 1) * 0x7feb352du; }

static void change_a_key(colli_world *world, holders held, rng *r)
{
    const uint32_t n = random_below(r, KEYS), index = random_below(r, INDICES);
    const colli_collider given = keyed(nth_key(n), index);
    colli_id *holder = &held[n][index],
             *other = &held[random_below(r, KEYS)][random_below(r, INDICES)];
    const colli_status expected = *holder ? COLLI_ERROR_IN_USE : COLLI_OK;
    const uint32_t change = random_below(r, 3);
    if (change == 0) {
        assert_int_equal(colli_world_add(world, &given, holder), expected);
    } else if (change == 1 && *other) {
        assert_int_equal(colli_world_set(world, *other, &given),
                         other == holder ? COLLI_OK : expected);
        if (!*holder) *holder = *other, *other = 0;
    } else if (*holder) {
        assert_ok(colli_world_remove(world, *holder));
        *holder = 0;
    }
}

TEST(each_key_finds_its_collider_and_no_other)
{
    static char snapshot[1 << 17];
    for (uint64_t seed = 0; seed < 10; seed++) {
        rng r = {seed};
        holders held = {{0}}, saved = {{0}};
        colli_world *world;
        assert_ok(colli_world_create(NULL, NULL, &world));
        assert_ok(colli_world_save(world, snapshot, sizeof snapshot, NULL));
        for (int round = 0; round < 600; round++) {
            change_a_key(world, held, &r);
            if (!random_below(&r, 40)) {
                assert_ok(colli_world_save(world, snapshot, sizeof snapshot, NULL));
                memcpy(saved, held, sizeof held);
            } else if (!random_below(&r, 40)) {
                assert_ok(colli_world_restore(world, snapshot, sizeof snapshot));
                memcpy(held, saved, sizeof held);
            }
            for (uint32_t i = 0; i < KEYS * INDICES; i++) {
                const colli_id holder = held[i / INDICES][i % INDICES];
                colli_id id = 1;
                assert_int_equal(
                    colli_world_find_key(world, nth_key(i / INDICES), i % INDICES, &id),
                    holder != 0);
                assert_int_equal(id, holder);
            }
        }
        colli_world_destroy(world);
    }
}

SCENE(a_solid_character_has_a_key_too)
{
    colli_id id;
    colli_character *twin = NULL;
    stage_floor(s);
    s->options.layers = 2, s->options.key = 7;
    stage_stand(s, 0, 0, 0);
    assert_int_equal(colli_world_find_key(s->world, 7, 0, &id), COLLI_HIT);
    assert_int_equal(id, s->report->body);
    assert_int_equal(
        colli_character_create(s->world, &s->body, VEC(5, 1, 0), &s->options, NULL, &twin),
        COLLI_ERROR_IN_USE);
    assert_null(twin);

    s->next.key = 8;
    stage_shape(s, colli_shape_sphere(1), 9, 0, 0);
    s->options.key = 8;
    assert_int_equal(colli_character_set_options(s->character, &s->options), COLLI_ERROR_IN_USE);
    assert_ok(colli_character_get_options(s->character, &s->options));
    assert_int_equal(s->options.key, 7);
    s->options.key = 9;
    assert_ok(colli_character_set_options(s->character, &s->options));
    assert_int_equal(colli_world_find_key(s->world, 7, 0, &id), COLLI_MISS);
    assert_int_equal(colli_world_find_key(s->world, 9, 0, &id), COLLI_HIT);
    assert_int_equal(id, s->report->body);
}

SCENE(bad_keys_are_refused)
{
    const colli_collider no_key = keyed(0, 1), far_index = keyed(1, COLLI_MAX_COLLIDERS);
    colli_id id = 5;
    stage_floor(s);
    assert_int_equal(colli_world_add(s->world, &no_key, NULL), COLLI_ERROR_OPTION);
    assert_int_equal(colli_world_add(s->world, &far_index, NULL), COLLI_ERROR_LIMIT);
    assert_int_equal(colli_world_find_key(NULL, 1, 0, &id), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_find_key(s->world, 1, 0, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_find_key(s->world, 0, 1, &id), COLLI_ERROR_OPTION);
    assert_int_equal(id, 5);
    assert_int_equal(colli_world_find_key(s->world, 0, 0, &id), COLLI_MISS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_finds_its_collider_and_no_other),
        STAGED(a_solid_character_has_a_key_too, CAPSULE, "shapes", false),
        STAGED(bad_keys_are_refused, CAPSULE, "shapes", false)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
