/* The world's index against a plain array, through adds, moves and removes. */
#include "support/check.h"
#include "world/index.h"

enum { KEYS = 600 };

typedef struct twin {
    box_index index;
    colli_aabb boxes[KEYS];
    bool present[KEYS], is_body[KEYS];
    uint32_t visits[KEYS];
} twin;

static bool count_visit(void *context, uint32_t key)
{
    ((twin *)context)->visits[key]++;
    return true;
}

/* Returns how many keys are under a node, all of which must be equally deep. */
static uint32_t check_node(const box_index *index, uint32_t number, uint32_t height)
{
    const bvh_node *node = &index->nodes[number];
    uint32_t keys = 0, children = 0;
    for (; children < 4 && node->links[children] != LINK_LEAF; children++) {
        uint32_t link = node->links[children];
        assert_int_equal((link & LINK_LEAF) != 0, height == 0);
        keys += height ? check_node(index, link >> LINK_SHIFT, height - 1) : 1;
    }
    assert_true(children >= 2 || !index->height);
    return keys;
}

static void check_queries(twin *t, rng *r)
{
    colli_vec3 from = random_point(r, 20), move = random_point(r, 20),
               half = v_splat(random_between(r, 0, 3));
    for (int moving = 0; moving < 2; moving++) {
        const float limit = 1;
        static const unsigned choices[] = {INDEX_ALL, INDEX_SCENERY, INDEX_BODIES};
        const unsigned kinds = choices[moving ? 0 : random_below(r, 3)];
        memset(t->visits, 0, sizeof t->visits);
        if (moving)
            colli_index_visit_path(&t->index, &(bvh_path){from, move, half, 0}, &limit, count_visit,
                                   t);
        else
            colli_index_visit(&t->index, kinds, &(colli_aabb){v_sub(from, half), v_add(from, half)},
                              count_visit, t);
        for (uint32_t key = 0; key < KEYS; key++) {
            colli_aabb wide = {v_sub(t->boxes[key].min, half), v_add(t->boxes[key].max, half)};
            bool touched = moving ? colli_aabb_ray(&wide, &from, &move, NULL)
                                  : colli_aabb_contains(&wide, &from);
            const bool wanted =
                t->present[key] && kinds & (t->is_body[key] ? INDEX_BODIES : INDEX_SCENERY);
            assert_in_range(t->visits[key], wanted && touched, wanted);
        }
    }
}

static void change(twin *t, rng *r, uint32_t key, bool removes)
{
    colli_aabb *box = &t->boxes[key];
    if (removes) {
        colli_index_remove(&t->index, key);
    } else {
        bool steps = t->present[key] && random_below(r, 2);
        colli_vec3 at = steps ? v_add(box->min, random_point(r, 0.2f)) : random_point(r, 20);
        float size = random_below(r, 50) ? (float)random_below(r, 3) : 100;
        *box = (colli_aabb){at, v_add(at, steps ? v_sub(box->max, box->min) : v_splat(size))};
        if (!random_below(r, 8)) t->is_body[key] = !t->is_body[key];
        colli_index_put(&t->index, key, box, t->is_body[key] ? INDEX_BODIES : INDEX_SCENERY);
    }
    t->present[key] = !removes;
}

TEST(it_stays_balanced_and_finds_every_box_once)
{
    static twin t;
    colli_allocator allocator;
    rng r = {1};
    assert_int_equal(colli_allocator_choose(NULL, &allocator), COLLI_OK);
    check_queries(&t, &r);
    for (uint32_t round = 0; round < 40000; round++) {
        uint32_t room = round < 1000 ? 9 : KEYS;
        if (room > t.index.capacity)
            assert_int_equal(colli_index_reserve(&t.index, room, &allocator), COLLI_OK);
        /* It fills and drains by turns. */
        change(&t, &r, random_below(&r, room),
               random_below(&r, 100) < (round / 5000 % 2 ? 99 : 10));
        if (round % 100) continue;
        uint32_t keys =
            check_node(&t.index, t.index.nodes[0].links[3] >> LINK_SHIFT, t.index.height);
        for (int lane = 0; lane < 3; lane++) keys += t.index.nodes[0].links[lane] != LINK_LEAF;
        for (uint32_t key = 0; key < KEYS; key++) keys -= t.present[key];
        assert_int_equal(keys, 0);
        check_queries(&t, &r);
    }
    colli_index_release(&t.index, &allocator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stays_balanced_and_finds_every_box_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
