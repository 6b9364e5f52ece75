/* Measures the stack that queries and moves use: each kind of call runs many times, among every
 * kind of geometry and shape, on a thread whose stack was painted first. */
#define _POSIX_C_SOURCE 200112L

#include "support/check.h"
#include "support/zoo.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define LIMIT 8000 /* bytes */
#define LONG_LIMIT 12000
#define STACK_SIZE (256 * 1024)
#define PAINT 0xa5
#define ROUNDS 400
#define ROW 20
#define ROW_LIMIT 28000 /* bytes */

/* Static, so that only the library's frames are on the painted stack. */
static struct {
    colli_geometry *geometries[ZOO_GEOMETRIES];
    colli_world *world;
    colli_grid *grid;
    colli_id platform;
    colli_character *walkers[COLLI_SHAPE_ELLIPSOID];
    colli_aabb boxes[64];
    colli_world *yard;
    colli_id deck, wall;
    colli_character *row[ROW];
} scene;

static struct {
    const colli_geometry *geometry;
    colli_character *walker;
    colli_transform placement;
    colli_shape shape, other;
    colli_vec3 from, move, to;
    colli_hit hits[8];
    colli_slide_result slide;
    colli_collider_pair pairs[8];
    colli_box_pair box_pairs[8];
    uint32_t keys[8];
} q;

static void choose_question(rng *r)
{
    q.geometry = scene.geometries[random_below(r, ZOO_GEOMETRIES)];
    q.walker = scene.walkers[random_below(r, COLLI_SHAPE_ELLIPSOID)];
    q.shape = zoo_shape(1 + random_below(r, ZOO_SHAPES));
    q.other = zoo_shape(1 + random_below(r, ZOO_SHAPES));
    if (random_below(r, 2)) q.shape.rotation = random_rotation(r);
    q.placement = (colli_transform){.position = random_point(r, 1)};
    if (random_below(r, 2)) q.placement.rotation = random_rotation(r);
    if (random_below(r, 2)) q.placement.scale = *VEC(1, -1.5, 0.75);
    q.from = random_point(r, random_below(r, 2) ? 1 : 5);
    q.move = random_point(r, 4);
}

/* Each makes its calls, and tells whether they found something. */

static int shape_pairs(void)
{
    const colli_vec3 *at = &q.placement.position;
    colli_shape_ray(&q.shape, at, &q.from, &q.move, q.hits);
    colli_shape_closest(&q.shape, &q.from, &q.other, at, q.hits);
    colli_shape_sweep(&q.shape, &q.from, &q.move, &q.other, at, NULL, q.hits);
    return colli_shape_overlap(&q.shape, &q.from, &q.other, at, q.hits) > 0;
}

static int box_sets(void)
{
    const colli_geometry *set = scene.geometries[COLLI_GEOMETRY_BOXSET - 1];
    colli_boxset_contains(set, &q.placement, &q.from, q.keys, 8);
    colli_corners_boxset(set, &q.placement, set, NULL, q.box_pairs, 8);
    return colli_boxset_overlap(set, &q.placement, set, NULL, q.box_pairs, 8) > 0;
}

static int grid_queries(void)
{
    colli_grid_overlap(scene.grid, scene.boxes, 0, q.keys, 8);
    colli_grid_along(scene.grid, scene.boxes, &q.move, 0, q.keys, 8);
    colli_grid_sweep(scene.grid, scene.boxes, &q.move, 0, q.hits);
    colli_grid_pairs(scene.grid, NULL, q.keys, 4);
    return colli_grid_ray(scene.grid, &q.from, &q.move, 0, q.hits) > 0;
}

static int box_slides(void)
{
    colli_slide_grid(scene.grid, &q.shape.half, &q.from, &q.move, NULL, &q.to, &q.slide);
    return colli_slide_boxes(scene.boxes, 64, &q.shape.half, &q.from, &q.move, NULL, &q.to, NULL) >
           0;
}

static int geometry_rays(void)
{
    return colli_geometry_ray(q.geometry, &q.placement, &q.from, &q.move, NULL, q.hits) > 0;
}

static int geometry_queries(void)
{
    colli_geometry_overlap(q.geometry, &q.placement, &q.shape, &q.from, NULL, q.hits, 8);
    colli_geometry_closest(q.geometry, &q.placement, &q.shape, &q.from, 2, NULL, q.hits);
    return colli_geometry_sweep(q.geometry, &q.placement, &q.shape, &q.from, &q.move, NULL,
                                q.hits) > 0;
}

static int geometry_slides(void)
{
    return colli_slide_geometry(q.geometry, &q.placement, &q.shape, &q.from, &q.move, NULL, &q.to,
                                &q.slide) > 0;
}

static int world_rays(void)
{
    colli_world_ray_all(scene.world, &q.from, &q.move, NULL, q.hits, 8);
    return colli_world_ray(scene.world, &q.from, &q.move, NULL, q.hits) > 0;
}

static int world_queries(void)
{
    colli_world_overlap(scene.world, &q.shape, &q.from, NULL, q.hits, 8);
    colli_world_closest(scene.world, &q.shape, &q.from, 2, NULL, q.hits);
    colli_world_sweep_all(scene.world, &q.shape, &q.from, &q.move, NULL, q.hits, 8);
    return colli_world_sweep(scene.world, &q.shape, &q.from, &q.move, NULL, q.hits) > 0;
}

static int world_pairs(void)
{
    colli_world_move(scene.world, scene.platform, &q.placement);
    return colli_world_pairs(scene.world, NULL, q.pairs, 8) > 0;
}

static int world_slides(void)
{
    return colli_world_slide(scene.world, &q.shape, &q.from, &q.move, NULL, &q.to, &q.slide) > 0;
}

static int slides_among_movers(void)
{
    const colli_slide_options options = {
        .since = colli_world_moment(scene.world), .dt = 0.1f, .restitution = 0.5f};
    colli_world_move(scene.world, scene.platform, &q.placement);
    return colli_world_slide(scene.world, &q.shape, &q.from, &q.move, &options, &q.to, &q.slide) >
           0;
}

static int trial_moves(void)
{
    colli_character_teleport(q.walker, &q.from);
    colli_world_move(scene.world, scene.platform, &q.placement);
    return colli_character_try_move(q.walker, &q.move, 0.1f, COLLI_MOVE_GUARD_EDGES, &q.to) > 0;
}

static int character_moves(void)
{
    colli_character_teleport(q.walker, &q.from);
    colli_character_set_shape(q.walker, &q.other);
    colli_world_move(scene.world, scene.platform, &q.placement);
    for (uint32_t tick = 0; tick < 4; tick++)
        colli_character_walk(q.walker, &q.move, 0, 30, 0.1f, tick & COLLI_MOVE_GUARD_EDGES, NULL);
    return (colli_character_get_report(q.walker)->flags & COLLI_ON_GROUND) != 0;
}

/* A deck carries a row that is longer than a push reaches, and a wall pushes it, up a step and into
 * another wall. */
static int pushed_rows(void)
{
    static colli_transform wall, deck = {.position.y = -1};
    wall.position.x += 0.1f;
    deck.position.x += 0.05f;
    colli_world_move(scene.yard, scene.deck, &deck);
    colli_world_move(scene.yard, scene.wall, &wall);
    for (int i = 0; i < ROW; i++)
        colli_character_walk(scene.row[i], VEC(0, 0, 0), 0, 30, 0.1f, 0, NULL);
    return colli_character_get_report(scene.row[0])->position.x > 1.2f;
}

typedef struct trial {
    const char *name;
    int (*calls)(void);
    int rounds, found;
    uintptr_t top; /* of the stack, above the calls */
} trial;

static __attribute__((noinline)) void call_from_top(trial *t)
{
    t->top = (uintptr_t)__builtin_frame_address(0);
    t->found += t->calls();
}

static void *run_trial(void *argument)
{
    trial *t = argument;
    rng r = {1};
    for (int i = 0; i < t->rounds; i++) {
        choose_question(&r);
        call_from_top(t);
    }
    return NULL;
}

static size_t stack_used(trial *t)
{
    void *stack;
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(posix_memalign(&stack, 65536, STACK_SIZE), 0);
    const unsigned char *deepest = memset(stack, PAINT, STACK_SIZE);
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK_SIZE), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_trial, t), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    while (*deepest == PAINT) deepest++;
    size_t used = t->top - (uintptr_t)deepest;
    free(stack);
    return used;
}

static void add_collider(colli_collider collider, colli_id *id)
{
    assert_int_equal(colli_world_add(scene.world, &collider, id), COLLI_OK);
}

static void build_row(void)
{
    const colli_collider boxes[] = {
        {.shape = colli_shape_box(40, 1, 9), .placement.position.y = -1},
        {.shape = colli_shape_box(9, 0.2f, 9), .placement.position.x = ROW + 10},
        {.shape = colli_shape_box(1, 9, 9), .placement.position.x = ROW + 5},
        {.shape = colli_shape_box(0.4f, 9, 9)}};
    assert_int_equal(colli_world_create(NULL, NULL, &scene.yard), COLLI_OK);
    for (int i = 0; i < 4; i++)
        assert_int_equal(colli_world_add(scene.yard, &boxes[i], i ? &scene.wall : &scene.deck),
                         COLLI_OK);
    for (int i = 0; i < ROW; i++) {
        const colli_shape body =
            colli_shape_make(i % 2 ? COLLI_SHAPE_CYLINDER : COLLI_SHAPE_BOX, 0.49f, 0.9f, 0.49f);
        assert_int_equal(colli_character_create(scene.yard, &body, VEC(i + 1, 0.91, 0),
                                                &(colli_character_options){.layers = 1}, NULL,
                                                &scene.row[i]),
                         COLLI_OK);
    }
}

static int build_scene(void **state)
{
    (void)state;
    rng r = {2};
    assert_int_equal(colli_world_create(NULL, NULL, &scene.world), COLLI_OK);
    for (uint32_t i = 0; i < ZOO_GEOMETRIES; i++) {
        scene.geometries[i] = zoo_geometry(i + 1);
        add_collider((colli_collider){.geometry = scene.geometries[i]}, NULL);
    }
    for (uint32_t kind = 1; kind <= ZOO_SHAPES; kind++) {
        colli_collider shape = {.shape = zoo_shape(kind), .flags = kind % 3};
        shape.placement.position = random_point(&r, 3);
        add_collider(shape, NULL);
    }
    /* A crowd far away, so that the world's index has several levels. */
    for (int i = 0; i < 64; i++)
        add_collider(
            (colli_collider){.shape = zoo_shape(1), .placement.position = {50, 0, (float)i}}, NULL);
    add_collider((colli_collider){.geometry = scene.geometries[0]}, &scene.platform);
    for (uint32_t i = 0; i < COLLI_SHAPE_ELLIPSOID; i++) {
        colli_shape body = zoo_shape(i + 1);
        colli_character_options options = {.layers = i % 2};
        assert_true(colli_character_create(scene.world, &body, VEC(0, 9, i), &options, NULL,
                                           &scene.walkers[i]) >= 0);
    }
    build_row();
    assert_int_equal(colli_grid_create(NULL, NULL, &scene.grid), COLLI_OK);
    for (uint32_t i = 0; i < 64; i++) {
        colli_vec3 low = random_point(&r, 4);
        scene.boxes[i] = (colli_aabb){low, colli_vec3_add(low, *VEC(1, 0.5, 1 + i % 4))};
        assert_int_equal(colli_grid_insert(scene.grid, i, &scene.boxes[i], 0), COLLI_OK);
    }
    return 0;
}

static int free_scene(void **state)
{
    (void)state;
    for (int i = 0; i < COLLI_SHAPE_ELLIPSOID; i++) colli_character_destroy(scene.walkers[i]);
    for (int i = 0; i < ROW; i++) colli_character_destroy(scene.row[i]);
    colli_world_destroy(scene.yard);
    colli_world_destroy(scene.world);
    colli_grid_destroy(scene.grid);
    for (int i = 0; i < ZOO_GEOMETRIES; i++) colli_geometry_destroy(scene.geometries[i]);
    return 0;
}

#define TRIAL(calls, rounds)                                                                       \
    {                                                                                              \
#calls, calls, rounds, 0, 0                                                                \
    }

static void assert_within(trial *trials, size_t count, size_t limit)
{
    size_t worst = 0;
    for (size_t i = 0; i < count; i++) {
        size_t used = stack_used(&trials[i]);
        print_message("%-20s %5zu bytes\n", trials[i].name, used);
        assert_true(trials[i].found > 0);
        if (used > worst) worst = used;
    }
    assert_in_range(worst, 1000, limit);
}

TEST(no_plain_query_or_move_needs_over_8_kB)
{
    trial trials[] = {TRIAL(shape_pairs, ROUNDS),      TRIAL(box_sets, ROUNDS),
                      TRIAL(grid_queries, ROUNDS),     TRIAL(box_slides, ROUNDS),
                      TRIAL(geometry_rays, ROUNDS),    TRIAL(geometry_queries, ROUNDS),
                      TRIAL(geometry_slides, ROUNDS),  TRIAL(world_rays, ROUNDS),
                      TRIAL(world_queries, ROUNDS),    TRIAL(world_pairs, ROUNDS / 10),
                      TRIAL(world_slides, ROUNDS / 4), TRIAL(character_moves, ROUNDS / 10)};
    assert_within(trials, sizeof trials / sizeof *trials, LIMIT);
}

TEST(trial_moves_and_slides_among_movers_need_under_12_kB)
{
    trial trials[] = {TRIAL(slides_among_movers, ROUNDS / 4), TRIAL(trial_moves, ROUNDS / 10)};
    assert_within(trials, sizeof trials / sizeof *trials, LONG_LIMIT);
}

TEST(a_pushed_row_needs_more_but_no_more_than_its_depth_allows)
{
    trial row = TRIAL(pushed_rows, 60);
    assert_within(&row, 1, ROW_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_plain_query_or_move_needs_over_8_kB),
        cmocka_unit_test(trial_moves_and_slides_among_movers_need_under_12_kB),
        cmocka_unit_test(a_pushed_row_needs_more_but_no_more_than_its_depth_allows)};
    return cmocka_run_group_tests(tests, build_scene, free_scene);
}
