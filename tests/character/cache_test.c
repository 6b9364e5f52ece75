/* A character with its cache moves just as one without does, on meshes that are too fine for the
 * cache to keep a copy of each triangle. */
#include "character/character.h"
#include "support/arenas.h"

enum { CELLS = 40, TICKS = 300 };

/* A square of ground with bumps, each up to one cell high. */
static void add_rough_ground(stage *s, float cell, rng *r)
{
    static float heights[CELLS + 1][CELLS + 1];
    static colli_vec3 corners[6 * CELLS * CELLS];
    static const int right[6] = {0, 1, 1, 0, 0, 1}, ahead[6] = {0, 1, 0, 0, 1, 1};
    for (int x = 0; x <= CELLS; x++)
        for (int z = 0; z <= CELLS; z++) heights[x][z] = random_between(r, 0, 0.5f * cell);
    for (int i = 0; i < 6 * CELLS * CELLS; i++) {
        const int x = i / 6 % CELLS + right[i % 6], z = i / 6 / CELLS + ahead[i % 6];
        corners[i] = *VEC(cell * (x - 0.5 * CELLS), heights[x][z], cell * (z - 0.5 * CELLS));
    }
    const colli_id id = stage_triangles(s, corners, 2 * CELLS * CELLS);
    colli_collider ground;
    assert_ok(colli_world_get(s->world, id, &ground));
    if (random_below(r, 2)) ground.placement.rotation = turn_about(VEC(0.1, 1, 0), 0.7);
    if (random_below(r, 2)) ground.placement.scale = *VEC(1.1, 0.7, -1);
    if (random_below(r, 2)) ground.flags = COLLI_COLLIDER_ONE_WAY;
    ground.placement.position = random_point(r, 0.1f);
    assert_ok(colli_world_set(s->world, id, &ground));
}

static void assert_same_reports(const colli_character_report *a, const colli_character_report *b)
{
    assert_memory_equal(&a->position, &b->position, sizeof a->position);
    assert_int_equal(a->flags, b->flags);
    if (a->flags & COLLI_ON_GROUND) assert_memory_equal(&a->ground, &b->ground, sizeof a->ground);
    assert_int_equal(a->contact_count, b->contact_count);
    assert_memory_equal(a->contacts, b->contacts, a->contact_count * sizeof *a->contacts);
}

SCENE(fetched_triangles_give_the_same_bits)
{
    static const float cells[] = {0.12f, 0.17f, 0.2f, 0.25f, 0.4f};
    uint32_t longest_list = 0, overflows = 0;
    for (unsigned long run = 0; run < COUNT_OF(cells) * seeds_wanted(); run++) {
        rng r = {run * 8 + s->kind};
        stage_clear(s);
        add_rough_ground(s, cells[run % COUNT_OF(cells)], &r);
        const colli_id crate = stage_box(s, 0.5, 0, 0.5, 0.9, 0.3, 0.9);
        const colli_vec3 sail[3] = {{0, 0, 0}, {0, 1, 0}, {0.5f, 0, 0}};
        stage_shape(s, colli_shape_triangle(sail), -1, 0, -0.7);
        stage_spawn(s, 0, 0.5, 0);
        colli_character *plain = stage_extra(s, s->body, s->at.x, s->at.y, s->at.z);
        plain->body.cache.pause = UINT32_MAX;
        colli_vec3 wish = {0, 0, 0};
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick % 20 == 0) wish = v_sub(random_point(&r, 3), v_scale(s->at, 2));
            if (tick % 3 == 0) stage_place(s, crate, sin(0.02 * tick), 0.15, 0.7);
            const float jump = tick % 70 == 69 ? 4 : 0;
            stage_jump(s, wish.x, wish.z, jump);
            assert_ok(
                colli_character_walk(plain, VEC(wish.x, 0, wish.z), jump, GRAVITY, s->dt, 0, NULL));
            assert_same_reports(s->report, colli_character_get_report(plain));
            const piece_cache *cache = &s->character->body.cache;
            if (cache->valid && cache->count > longest_list) longest_list = cache->count;
            overflows += cache->small_gathers > 0;
        }
        assert_false(plain->body.cache.valid);
    }
    assert_true(!WITH_CACHE || (longest_list > 2 * CACHE_BLOCKS && overflows > 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(fetched_triangles_give_the_same_bits, CAPSULE, "meshes", true),
        STAGED(fetched_triangles_give_the_same_bits, BOX, "meshes", true),
        STAGED(fetched_triangles_give_the_same_bits, ELLIPSOID, "meshes", true)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
