/* A crowded world against asking each collider in turn. */
#include "support/reference.h"
#include "world/world.h"

#include <pthread.h>
#include <stdlib.h>

enum { CROWD = 150, QUESTIONS = 300, THREADS = 4 };

typedef struct crowd {
    colli_world *world;
    colli_geometry *mesh;
    colli_collider colliders[CROWD];
    test_shape shapes[CROWD];
    colli_id ids[CROWD];
} crowd;

/* With `lattice`, unit cubes stand flush in a floor, so that most answers are ties. Otherwise
 * there are shapes of all kinds. With `shuffle`, they get to their places by a detour. */
static crowd *make_crowd(bool lattice, bool shuffle)
{
    crowd *c = calloc(1, sizeof *c);
    rng r = {5}, detour = {6};
    c->mesh = mesh_box((colli_vec3){0, 0, 0}, (colli_vec3){0.5f, 0.5f, 0.5f});
    assert_int_equal(colli_world_create(NULL, NULL, &c->world), COLLI_OK);
    for (uint32_t i = 0; i < CROWD; i++) {
        colli_collider *given = &c->colliders[i];
        random_shape(&r, 1 + i % SHAPE_KINDS, false, &c->shapes[i]);
        given->shape = lattice ? colli_shape_box(0.5f, 0.5f, 0.5f) : c->shapes[i].shape;
        given->geometry = i % 5 ? NULL : c->mesh;
        uint32_t row = i / 12;
        given->placement.position =
            lattice ? (colli_vec3){(float)(i % 12) - 6, 0, (float)row - 6} : random_point(&r, 5);
        if (given->geometry && !lattice) given->placement.rotation = random_rotation(&r);
        colli_collider first = *given;
        if (shuffle) first.placement.position = random_point(&detour, 50);
        c->ids[i] = add_collider(c->world, first);
    }
    for (uint32_t n = 0, i = 0; shuffle && n < CROWD; n++, i = (i + 77) % CROWD)
        assert_int_equal(colli_world_move(c->world, c->ids[i], &c->colliders[i].placement), 0);
    return c;
}

static void free_crowd(crowd *c)
{
    colli_world_destroy(c->world);
    colli_geometry_destroy(c->mesh);
    free(c);
}

typedef struct question {
    enum { RAY, SWEEP, CLOSEST, OVERLAP } kind;
    test_shape body;
    colli_vec3 from, move;
} question;

static void make_question(uint32_t index, question *q)
{
    rng r = {index};
    q->kind = index % 4;
    random_shape(&r, 1 + index % SHAPE_KINDS, index % 3 == 0, &q->body);
    q->from = random_point(&r, q->kind == OVERLAP ? 4 : 7);
    q->move = colli_vec3_scale(colli_vec3_sub(random_point(&r, 3), q->from), 2);
}

static colli_status ask_world(const crowd *c, const question *q, colli_hit *hit)
{
    const colli_shape *body = &q->body.shape;
    switch (q->kind) {
    case RAY: return colli_world_ray(c->world, &q->from, &q->move, NULL, hit);
    case SWEEP: return colli_world_sweep(c->world, body, &q->from, &q->move, NULL, hit);
    default: return colli_world_closest(c->world, body, &q->from, q->kind == CLOSEST, NULL, hit);
    }
}

static colli_status ask_one(const colli_collider *c, const question *q, colli_hit *hit)
{
    const colli_shape *body = &q->body.shape;
    const colli_transform *t = &c->placement;
    float reach = q->kind == CLOSEST;
    if (q->kind == RAY)
        return c->geometry ? colli_geometry_ray(c->geometry, t, &q->from, &q->move, NULL, hit)
                           : colli_shape_ray(&c->shape, &t->position, &q->from, &q->move, hit);
    if (q->kind == SWEEP)
        return c->geometry
                   ? colli_geometry_sweep(c->geometry, t, body, &q->from, &q->move, NULL, hit)
                   : colli_shape_sweep(body, &q->from, &q->move, &c->shape, &t->position, NULL,
                                       hit);
    if (c->geometry)
        return colli_geometry_closest(c->geometry, t, body, &q->from, reach, NULL, hit);
    colli_status status = colli_shape_closest(body, &q->from, &c->shape, &t->position, hit);
    return hit->distance <= reach ? status : COLLI_MISS;
}

static float score(const colli_hit *hit) { return hit->fraction + hit->distance; }

static int by_score(const void *a, const void *b)
{
    return (score(a) > score(b)) - (score(a) < score(b));
}

static colli_status list_in_world(const crowd *c, const question *q, colli_hit *hits, uint32_t room)
{
    const colli_shape *body = &q->body.shape;
    if (q->kind == RAY) return colli_world_ray_all(c->world, &q->from, &q->move, NULL, hits, room);
    if (q->kind == OVERLAP) return colli_world_overlap(c->world, body, &q->from, NULL, hits, room);
    return colli_world_sweep_all(c->world, body, &q->from, &q->move, NULL, hits, room);
}

TEST(answers_equal_asking_each_collider)
{
    crowd *c = make_crowd(false, true);
    int answered = 0;
    for (uint32_t n = 0; n < QUESTIONS; n++) {
        question q;
        make_question(n, &q);
        colli_hit each[CROWD], listed[CROWD], best;
        uint32_t count = 0, room = n % 8 < 4 ? CROWD : 3;
        for (int i = 0; i < CROWD; i++)
            if (ask_one(&c->colliders[i], &q, &each[count])) each[count++].collider = c->ids[i];
        qsort(each, count, sizeof *each, by_score);
        colli_status status = ask_world(c, &q, &best);
        assert_int_equal(status, !count ? 0 : each[0].flags ? COLLI_INSIDE : COLLI_HIT);
        assert_int_equal(ask_world(c, &q, NULL), status);
        if (!count) continue;
        answered++;
        assert_int_equal(best.collider, each[0].collider);
        assert_near(score(&best), score(each), 3e-5);
        if (q.kind == CLOSEST) continue;
        assert_int_equal(list_in_world(c, &q, listed, room), count);
        for (uint32_t i = 0; i < count && i < room; i++) {
            assert_int_equal(listed[i].collider, each[i].collider);
            assert_near(score(&listed[i]), score(&each[i]), 3e-5);
        }
    }
    assert_true(answered > QUESTIONS / 2);
    free_crowd(c);
}

TEST(ties_do_not_depend_on_history)
{
    crowd *direct = make_crowd(true, false), *shuffled = make_crowd(true, true);
    for (uint32_t n = 0; n < 10 * QUESTIONS; n++) {
        question q;
        make_question(n, &q);
        colli_hit a = {0}, b = {0};
        assert_int_equal(ask_world(direct, &q, &a), ask_world(shuffled, &q, &b));
        assert_memory_equal(&a, &b, sizeof a);
    }
    free_crowd(direct);
    free_crowd(shuffled);
}

/* Each step is within the width of a tie of the next, but not of the one after. */
TEST(a_chain_of_near_ties_has_one_answer)
{
    colli_shape ball = colli_shape_sphere(1);
    colli_collider step = {.shape = colli_shape_box(1, 1, 1)};
    colli_world *world;
    colli_id ids[3];
    assert_int_equal(colli_world_create(NULL, NULL, &world), COLLI_OK);
    for (int i = 0; i < 3; i++) {
        step.placement.position.y = 1.5e-5f * (float)i;
        ids[i] = add_collider(world, step);
    }
    colli_hit hit;
    assert_int_equal(colli_world_sweep(world, &ball, VEC(0, 3, 0), VEC(0, -2, 0), NULL, &hit), 1);
    assert_int_equal(hit.collider, ids[1]);
    assert_near(hit.fraction, 0.5 - 1.5e-5, 1e-6);
    colli_world_destroy(world);
}

typedef struct order_check {
    visitor base;
    uint32_t last, count, stop_at;
} order_check;

static void note_order(visitor *v, piece *p)
{
    order_check *check = (order_check *)v;
    assert_true(p->name.collider >= check->last);
    check->count += p->name.collider > check->last;
    check->last = p->name.collider;
    if (check->count == check->stop_at) v->limit = -1;
}

TEST(a_still_visit_goes_by_slot)
{
    crowd *c = make_crowd(true, true);
    colli_filter filter;
    colli_read_filter(NULL, &filter);
    world_view view = colli_world_view(c->world, &filter, false);
    static const struct {
        float half;
        uint32_t stop_at, count;
    } cases[] = {{1, 0, 9}, {4, 0, 81}, {4, 70, 70}, {9, 0, CROWD}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        order_check check = {{note_order, .half = v_splat(cases[i].half), .limit = 1},
                             .stop_at = cases[i].stop_at};
        view.base.visit(&view.base, v_splat(0), &check.base);
        assert_int_equal(check.count, cases[i].count);
    }
    free_crowd(c);
}

/* The mesh is hollow, so two of them, which are alike, touch when their solids do. */
static bool touch(const colli_collider *a, const colli_collider *b)
{
    colli_shape solid = a->geometry ? colli_shape_box(0.5f, 0.5f, 0.5f) : a->shape;
    if (a->geometry && !b->geometry) return touch(b, a);
    if (a->geometry) solid.rotation = a->placement.rotation;
    const colli_vec3 *at = &a->placement.position;
    return b->geometry
               ? colli_geometry_overlap(b->geometry, &b->placement, &solid, at, NULL, NULL, 0)
               : colli_shape_overlap(&solid, at, &b->shape, &b->placement.position, NULL);
}

static int32_t every_third(void *user, colli_id id)
{
    (void)user;
    return (uint32_t)id % 3 == 0;
}

TEST(pairs_equal_testing_all_against_all)
{
    for (int round = 0; round < 4; round++) {
        crowd *c = make_crowd(round & 1, true);
        colli_filter filter = {.accept = round & 2 ? every_third : NULL};
        colli_collider_pair pairs[1000];
        colli_status count = colli_world_pairs(c->world, &filter, pairs, COUNT_OF(pairs)), want = 0;
        assert_in_range(count, 20, COUNT_OF(pairs));
        for (int i = 0; i < CROWD; i++) {
            for (int j = 0; j < i; j++) {
                colli_id a = c->ids[i], b = c->ids[j];
                int listed = 0;
                for (const colli_collider_pair *p = pairs; p < pairs + count; p++)
                    listed +=
                        (p->first == a && p->second == b) || (p->first == b && p->second == a);
                bool seen = !filter.accept || every_third(NULL, a) || every_third(NULL, b);
                assert_int_equal(listed, seen && touch(&c->colliders[i], &c->colliders[j]));
                want += listed;
            }
        }
        assert_int_equal(count, want);
        assert_int_equal(colli_world_pairs(c->world, &filter, NULL, 0), count);
        filter.flags = COLLI_FILTER_ANY;
        assert_int_equal(colli_world_pairs(c->world, &filter, pairs, 2), 1);
        free_crowd(c);
    }
}

typedef struct answers {
    const crowd *crowd;
    colli_hit hits[QUESTIONS];
    colli_status pairs;
} answers;

static void *answer_all(void *argument)
{
    answers *a = argument;
    for (uint32_t n = 0; n < QUESTIONS; n++) {
        question q;
        make_question(n, &q);
        if (n % 8 < 4) ask_world(a->crowd, &q, &a->hits[n]);
        else list_in_world(a->crowd, &q, &a->hits[n], 1);
    }
    a->pairs = colli_world_pairs(a->crowd->world, NULL, NULL, 0);
    return NULL;
}

TEST(threads_share_a_world)
{
    static answers all[THREADS + 1];
    crowd *c = make_crowd(false, true);
    pthread_t threads[THREADS];
    for (int i = 0; i <= THREADS; i++) all[i].crowd = c;
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, answer_all, &all[i]), 0);
    for (int i = 0; i < THREADS; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    answer_all(&all[THREADS]);
    for (int i = 0; i < THREADS; i++) assert_memory_equal(&all[i], &all[THREADS], sizeof *all);
    free_crowd(c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_equal_asking_each_collider),
        cmocka_unit_test(ties_do_not_depend_on_history),
        cmocka_unit_test(a_chain_of_near_ties_has_one_answer),
        cmocka_unit_test(a_still_visit_goes_by_slot),
        cmocka_unit_test(pairs_equal_testing_all_against_all),
        cmocka_unit_test(threads_share_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
