/* Random histories in worlds of many kinds, with every answer checked by trying all boxes. */
#include "grid/crowd.h"
#include "grid/grid.h"

enum { EVEN, FLAT, LINE, MIXED, HEAPS, LATTICE, POINTS, PILE, FAR, SMALL, RODS, SPARSE, KINDS };

static colli_aabb random_box(rng *r, int kind)
{
    colli_vec3 at = random_point(r, 8),
               half = colli_vec3_add(random_point(r, 0.2f), *VEC(.5, .5, .5));
    uint32_t pick = random_below(r, 12);
    switch (kind) {
    case FLAT: at = *VEC(3 * at.x, 0, 3 * at.z), half.y = 0; break;
    case LINE: at = *VEC(at.x / 20, at.y / 20, 30 * at.z); break;
    case MIXED: half = colli_vec3_scale(half, 0.1f / random_between(r, 0.0005f, 1)); break;
    case HEAPS:
        at = colli_vec3_along(colli_vec3_scale(at, 0.4f), *VEC(1, -3, 2), (float)(pick % 3) * 3e4f);
        break;
    case LATTICE: return cube_at(floorf(at.x), floorf(at.y), floorf(at.z), 0.5f);
    case POINTS: return cube_at(floorf(at.x), floorf(at.y), 0, pick ? 0 : 2);
    case PILE: return cube_at(pick < 3 ? 1 : at.x, pick < 3 ? 1 : at.y, 1, 0.5f);
    case FAR: at = colli_vec3_along(at, *VEC(-1, 1, -0.01), pick ? 1e7f : 9e8f); break;
    case SMALL: at = colli_vec3_scale(at, 1e-5f), half = colli_vec3_scale(half, 1e-5f); break;
    case RODS: half = *VEC(pick == 0 ? 30 : 0.1, pick == 1 ? 30 : 0.1, pick == 2 ? 30 : 0.1); break;
    case SPARSE: at = colli_vec3_scale(at, pick ? 1000 : 0.2f); break;
    default: break;
    }
    return box_at(at, half);
}

static uint32_t random_layers(rng *r) { return 1 + random_below(r, 7); }

static colli_aabb nudged(rng *r, colli_aabb box)
{
    colli_vec3 step = random_point(r, 0.2f * fminf(box.max.x - box.min.x, 1));
    return (colli_aabb){colli_vec3_add(box.min, step), colli_vec3_add(box.max, step)};
}

static void churn(crowd *c, rng *r, int kind, uint32_t changes)
{
    assert_int_equal(colli_grid_settle(c->grid), 0);
    memset(c->moved, 0, sizeof c->moved);
    for (uint32_t i = 0; i < changes; i++) {
        uint32_t key = random_below(r, c->end), what = random_below(r, 8);
        if (c->layers[key] && what == 0) {
            assert_int_equal(colli_grid_remove(c->grid, key), 0);
            c->layers[key] = 0;
        } else {
            colli_aabb box =
                c->layers[key] && what > 2 ? nudged(r, c->boxes[key]) : random_box(r, kind);
            crowd_put(c, key, box, random_layers(r));
        }
    }
}

static crowd *random_crowd(rng *r, int kind, uint32_t count, float cell_size)
{
    crowd *c = crowd_make(cell_size);
    for (uint32_t key = 0; key < count; key++) {
        colli_aabb box = random_box(r, kind);
        crowd_put(c, key, box, random_layers(r));
    }
    return c;
}

TEST(pairs_and_overlaps)
{
    static const uint32_t counts[] = {3, 27, 150, 601};
    rng r = {1};
    for (int kind = 0; kind < KINDS; kind++) {
        uint32_t pairs = 0, overlaps = 0;
        for (int size = 0; size < 4; size++) {
            crowd *c = random_crowd(&r, kind, counts[size], size == 2 ? 0.7f : 0);
            for (uint32_t round = 0; round < 6; round++) {
                churn(c, &r, kind, round % 2 ? c->end / 10 : 2 * c->end);
                pairs += assert_pairs_right(c, (colli_grid_pair_options){0});
                colli_grid_pair_options some = {.flags = round < 4, .layers = round / 2 * 3};
                some.other_layers = random_below(&r, 3);
                assert_pairs_right(c, some);
                for (uint32_t i = 0; i < 30; i++)
                    overlaps +=
                        assert_overlap_right(c, random_box(&r, i % 3 ? kind : MIXED), i % 4);
            }
            crowd_free(c);
        }
        assert_true(pairs > 100 && overlaps > 10);
    }
}

TEST(runs_of_moves_while_the_world_changes_its_kind)
{
    rng r = {2};
    crowd *c = random_crowd(&r, EVEN, 500, 0);
    for (int frame = 0; frame < 10 * KINDS; frame++) {
        uint32_t first = frame % 10 ? random_below(&r, 70) : 0, count = c->end - 2 * first;
        assert_int_equal(colli_grid_settle(c->grid), 0);
        for (uint32_t key = 0; key < c->end; key++) {
            c->moved[key] = key - first < count;
            if (c->moved[key])
                c->boxes[key] = frame % 10 ? nudged(&r, c->boxes[key]) : random_box(&r, frame / 10);
        }
        assert_int_equal(colli_grid_move_many(c->grid, first, c->boxes + first, count, 0), 0);
        assert_pairs_right(c, (colli_grid_pair_options){.flags = COLLI_GRID_MOVED});
        for (int i = 0; i < 10; i++)
            assert_true(assert_overlap_right(c, c->boxes[random_below(&r, c->end)], 0));
    }
    crowd_free(c);
}

/* In doubles, when `box`, grown by `grow`, first touches `other`; 2 for never. */
static double first_touch(const colli_aabb *box, colli_vec3 move, const colli_aabb *other,
                          double grow)
{
    float a[6], b[6], step[3] = {move.x, move.y, move.z};
    memcpy(a, box, sizeof a);
    memcpy(b, other, sizeof b);
    double enter = 0, leave = 1;
    for (int k = 0; k < 3; k++) {
        double low = (double)b[k] - a[k + 3] - grow, high = (double)b[k + 3] - a[k] + grow;
        if (low > high || (step[k] == 0 && (low > 0 || high < 0))) return 2;
        if (step[k] == 0) continue;
        enter = fmax(enter, fmin(low / step[k], high / step[k]));
        leave = fmin(leave, fmax(low / step[k], high / step[k]));
    }
    return enter <= leave ? enter : 2;
}

static double size_of(colli_vec3 v) { return fabsf(v.x) + fabsf(v.y) + fabsf(v.z); }

static uint32_t assert_path_right(const crowd *c, colli_aabb box, colli_vec3 move, uint32_t layers)
{
    uint32_t keys[CROWD_MOST], nearest[3], seen[CROWD_MOST] = {0};
    double blur = 2e-6 * (size_of(box.min) + size_of(box.max) + size_of(move)) + 1e-11;
    colli_status count = colli_grid_along(c->grid, &box, &move, layers, keys, CROWD_MOST);
    assert_int_equal(colli_grid_along(c->grid, &box, &move, layers, nearest, 3), count);
    assert_memory_equal(nearest, keys, (count < 3 ? (size_t)count : 3) * sizeof *keys);
    for (int i = 0; i < count; i++) {
        assert_true(!seen[keys[i]]++ && on_layers(c, keys[i], layers));
        double early = first_touch(&box, move, &c->boxes[keys[i]], blur);
        assert_between(early, 0, 1);
        if (i + 1 < count) assert_true(early <= first_touch(&box, move, &c->boxes[keys[i + 1]], 0));
    }
    double surely = 2;
    for (uint32_t key = 0; key < c->end; key++) {
        if (!on_layers(c, key, layers)) continue;
        if (!seen[key] && first_touch(&box, move, &c->boxes[key], 0) <= 1)
            fail_msg("missed %u", key);
        if (seen[key]) surely = fmin(surely, first_touch(&box, move, &c->boxes[key], -blur));
    }
    colli_hit hit;
    colli_status status = colli_grid_sweep(c->grid, &box, &move, layers, &hit);
    assert_in_range(status, surely <= 1 ? COLLI_HIT : COLLI_MISS, COLLI_INSIDE);
    if (surely == 0) assert_int_equal(status, COLLI_INSIDE);
    if (status == COLLI_MISS) return 0;
    assert_between(hit.fraction, first_touch(&box, move, &c->boxes[hit.part], blur),
                   fmin(surely, 1));
    assert_true(boxes_touch(&c->boxes[hit.part], &(colli_aabb){hit.point, hit.point}));
    return 1;
}

TEST(rays_and_sweeps)
{
    rng r = {3};
    for (int kind = 0; kind < KINDS; kind++)
        for (int size = 0; size < 3; size++) {
            crowd *c = random_crowd(&r, kind, size ? CROWD_MOST : 20, size == 2 ? 0.3f : 0);
            uint32_t hits = 0;
            churn(c, &r, kind, c->end);
            for (uint32_t i = 0; i < 120; i++) {
                colli_aabb box = random_box(&r, kind), goal = c->boxes[random_below(&r, c->end)];
                if (i % 2) box.max = box.min;
                colli_vec3 move = colli_vec3_sub(goal.max, box.min);
                move = colli_vec3_scale(
                    move, fminf(i % 7 ? 1.1f : 1e4f, (float)(9e8 / (size_of(move) + 1))));
                if (i % 5 == 0) move.y = 0;
                if (i % 15 == 0) move.x = -0.0f;
                if (i % 60 == 0) move.z = 0;
                hits += assert_path_right(c, box, move, i % 3);
            }
            assert_true(hits > 0);
            crowd_free(c);
        }
}

static bool stop_at_third(void *context, uint32_t key, const colli_aabb *box)
{
    (void)key, (void)box;
    return ++*(int *)context < 3;
}

TEST(a_visitor_ends_a_visit)
{
    rng r = {4};
    crowd *c = random_crowd(&r, EVEN, CROWD_MOST, 0);
    for (int half = 1; half < 100; half *= 8) {
        colli_aabb box = cube_at(0, 0, 0, (float)half);
        grid_path path = {{-12, 0, 0}, {30, 1, 1}, box.max, 1};
        int calls = 0;
        assert_false(colli_grid_visit(c->grid, &box, 7, stop_at_third, &calls));
        assert_int_equal(calls, 3);
        calls = 0;
        assert_false(colli_grid_visit_path(c->grid, &path, 7, stop_at_third, &calls));
        assert_int_equal(calls, 3);
    }
    crowd_free(c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_and_overlaps),
        cmocka_unit_test(runs_of_moves_while_the_world_changes_its_kind),
        cmocka_unit_test(rays_and_sweeps),
        cmocka_unit_test(a_visitor_ends_a_visit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
