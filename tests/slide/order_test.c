/* A sweep's answer must not depend on the order of the pieces, or a cache would change results. */
#include "slide/mover.h"
#include "support/check.h"

enum { PIECES = 6 };

typedef struct piece_list {
    obstacles base;
    convex solids[PIECES];
    bool reversed;
} piece_list;

static void visit_list(const obstacles *self, vec3 origin, visitor *v)
{
    const piece_list *list = (const piece_list *)self;
    (void)origin;
    for (uint32_t n = 0; n < PIECES; n++) {
        const uint32_t i = list->reversed ? PIECES - 1 - n : n;
        v->meet(v, &(piece){.solid = list->solids[i], .name.part = i});
    }
}

TEST(grazing_sweeps_agree_in_either_order)
{
    rng r = {1};
    int hits = 0;
    for (int run = 0; run < 4000; run++) {
        piece_list list = {.base = {visit_list}};
        for (int i = 0; i < PIECES; i++) {
            const vec3 centre = {random_between(&r, 0, 0.1f), -1,
                                 random_between(&r, -1e-4f, 1e-4f) + 0.8026f};
            list.solids[i] = aligned_box(centre, v_splat(0.5f));
        }
        mover m = {.scene = &list.base, .enumerate = colli_mover_stream};
        colli_mover_set_body(&m, &(convex){.kind = CONVEX_ROUND, .radius = 0.3f});
        colli_mover_set_skin(&m, 0.005f, 4);
        const vec3 move = {0, -2, random_between(&r, 0, 6e-4f)};
        float fractions[2];
        contact found[2];
        bool blocked[2];
        for (int way = 0; way < 2; way++) {
            list.reversed = way;
            blocked[way] = colli_mover_sweep(&m, m.at, move, &fractions[way], &found[way]);
        }
        assert_int_equal(blocked[0], blocked[1]);
        assert_near(fractions[0], fractions[1], 0);
        if (blocked[0])
            assert_int_equal(found[0].with.piece.name.part, found[1].with.piece.name.part);
        hits += blocked[0];
    }
    assert_true(hits > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(grazing_sweeps_agree_in_either_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
