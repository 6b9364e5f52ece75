/* Adding, changing and removing colliders, and what filters and flags do to queries. */
#include "support/faulty_allocator.h"
#include "support/reference.h"

#include <math.h>

static const colli_vec3 above = {0, 10, 0}, down = {0, -20, 0};
static faulty_allocator heap;
static colli_world *world;

static int make_world(void **state)
{
    (void)state;
    faulty_allocator_init(&heap);
    return colli_world_create(NULL, &heap.allocator, &world);
}

static int free_world(void **state)
{
    (void)state;
    colli_world_destroy(world);
    return heap.live_blocks != 0;
}

static colli_collider slab(float top)
{
    return (colli_collider){.shape = colli_shape_box(2, 0.25f, 2),
                            .placement.position.y = top - 0.25f};
}

/* What a ray and a sweep from above both hit first, or zero. */
static colli_id first_below(const colli_filter *filter)
{
    colli_hit ray = {0}, sweep = {0};
    colli_shape ball = colli_shape_sphere(0.1f);
    assert_true(colli_world_ray(world, &above, &down, filter, &ray) >= 0);
    assert_true(colli_world_sweep(world, &ball, &above, &down, filter, &sweep) >= 0);
    assert_int_equal(ray.collider, sweep.collider);
    assert_int_equal(ray.flags, sweep.flags);
    return ray.collider;
}

TEST(a_change_shows_at_once)
{
    assert_int_equal(first_below(NULL), 0);
    colli_id low = add_collider(world, slab(0)), high = add_collider(world, slab(1));
    assert_int_equal(first_below(NULL), high);
    size_t calls = heap.calls;
    assert_int_equal(colli_world_move(world, low, &(colli_transform){.position.y = 5}), COLLI_OK);
    assert_int_equal(first_below(NULL), low);
    assert_int_equal(colli_world_move(world, low, NULL), COLLI_OK);
    assert_int_equal(first_below(NULL), high);
    assert_int_equal(heap.calls, calls);
    colli_collider tower = {.shape = colli_shape_cylinder(1, 8)};
    assert_int_equal(colli_world_set(world, low, &tower), COLLI_OK);
    assert_int_equal(first_below(NULL), low);
    assert_int_equal(colli_world_remove(world, low), COLLI_OK);
    assert_int_equal(first_below(NULL), high);
}

TEST(stale_ids_stay_stale)
{
    colli_collider c = slab(0);
    colli_id old = add_collider(world, c);
    assert_int_equal(colli_world_remove(world, old), COLLI_OK);
    for (int reused = 0; reused < 2; reused++) {
        const colli_id ids[] = {old, 0, old + 1, old + ((colli_id)2 << 32), UINT64_MAX};
        for (int i = 0; i < 5; i++) {
            assert_int_equal(colli_world_get(world, ids[i], &c), COLLI_ERROR_STALE_ID);
            assert_int_equal(colli_world_set(world, ids[i], &c), COLLI_ERROR_STALE_ID);
            assert_int_equal(colli_world_move(world, ids[i], NULL), COLLI_ERROR_STALE_ID);
            assert_int_equal(colli_world_remove(world, ids[i]), COLLI_ERROR_STALE_ID);
        }
        assert_int_not_equal(add_collider(world, c), old);
    }
}

TEST(bad_changes_change_nothing)
{
    colli_collider c = {.shape = colli_shape_capsule(1, 4)};
    colli_id id = add_collider(world, c);
    colli_world *none = NULL;
    assert_int_equal(colli_world_create(NULL, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_create(NULL, &(colli_allocator){0}, &none), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_create(&(colli_world_options){.reserved[6] = 1}, NULL, &none),
                     COLLI_ERROR_OPTION);
    colli_world_options vast = {.capacity = COLLI_MAX_COLLIDERS + 1};
    assert_int_equal(colli_world_create(&vast, NULL, &none), COLLI_ERROR_LIMIT);
    assert_null(none);
    colli_world_destroy(NULL);
    assert_int_equal(colli_world_add(NULL, &c, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_add(world, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_remove(NULL, id), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_move(NULL, id, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_get(world, id, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_set(world, id, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_world_set(world, id, &(colli_collider){.flags = 16}),
                     COLLI_ERROR_OPTION);
    assert_int_equal(colli_world_set(world, id, &(colli_collider){.key_index = 1}),
                     COLLI_ERROR_OPTION);
    assert_int_equal(colli_world_move(world, id, &(colli_transform){.position.x = NAN}),
                     COLLI_ERROR_NOT_FINITE);
    colli_transform stretched = {.position.x = 50, .scale = {1, 2, 1}};
    assert_int_equal(colli_world_move(world, id, &stretched), COLLI_ERROR_KIND);
    assert_int_equal(first_below(NULL), id);
}

TEST(points_are_copied_and_defaults_filled_in)
{
    float padded[4][4] = {{-1, 0, -1, NAN}, {1, 0, -1, NAN}, {0, 0, 1, NAN}, {0, 3, 0, NAN}};
    colli_collider c = {.shape = colli_shape_hull(padded, 4, sizeof *padded), .user = &heap};
    colli_id id = add_collider(world, c);
    padded[3][1] = 7;
    for (int i = 0; i < 2; i++) { /* the second time, from its own copy */
        assert_int_equal(colli_world_get(world, id, &c), COLLI_OK);
        assert_int_equal(colli_world_set(world, id, &c), COLLI_OK);
    }
    assert_ptr_equal(c.user, &heap);
    assert_int_equal(c.layers, 1);
    assert_vec_near(c.front, 0, 1, 0, 0);
    assert_vec_near(c.placement.scale, 1, 1, 1, 0);
    assert_near(c.placement.rotation.w, 1, 0);
    colli_hit hit;
    assert_int_equal(colli_world_closest(world, NULL, &above, 100, NULL, &hit), COLLI_HIT);
    assert_vec_near(hit.point, 0, 3, 0, 1e-6);
}

TEST(each_allocation_may_fail)
{
    test_shape hull;
    hull_box((colli_vec3){1, 0.1f, 1}, &hull);
    colli_id top = 0, id = 0;
    for (int i = 0; i < 40; i++) {
        colli_collider c = {.shape = hull.shape, .placement.position.y = 0.2f * (float)i};
        for (size_t n = 1;; n++) {
            size_t blocks = heap.live_blocks;
            faulty_allocator_fail_nth(&heap, n);
            colli_status status =
                i % 4 == 3 ? colli_world_set(world, id, &c) : colli_world_add(world, &c, &id);
            assert_int_equal(status, heap.failed ? COLLI_ERROR_MEMORY : COLLI_OK);
            if (!heap.failed) break;
            assert_int_equal(heap.live_blocks, blocks);
            assert_int_equal(first_below(NULL), top);
        }
        assert_int_equal(first_below(NULL), top = id);
    }
}

TEST(room_made_at_once_is_enough)
{
    colli_world_destroy(world);
    for (size_t n = 1;; n++) {
        faulty_allocator_fail_nth(&heap, n);
        colli_status status =
            colli_world_create(&(colli_world_options){.capacity = 50}, &heap.allocator, &world);
        assert_int_equal(status, heap.failed ? COLLI_ERROR_MEMORY : COLLI_OK);
        if (!heap.failed) break;
        assert_no_leaks(&heap);
    }
    faulty_allocator_fail_nth(&heap, 1);
    for (int i = 0; i < 50; i++) add_collider(world, slab((float)i));
    assert_false(heap.failed);
}

static int32_t accept_only(void *wanted, colli_id id) { return id == *(colli_id *)wanted; }

TEST(filters)
{
    colli_id ids[3];
    for (uint32_t i = 0; i < 3; i++) {
        colli_collider c = slab(-(float)i);
        c.layers = c.material = 1u << i;
        ids[i] = add_collider(world, c);
    }
    for (int padding = 0; padding < 2; padding++) { /* without the grid, and with it */
        assert_int_equal(first_below(&(colli_filter){0}), ids[0]);
        assert_int_equal(first_below(&(colli_filter){.ignore = ids[0]}), ids[1]);
        assert_int_equal(first_below(&(colli_filter){.layers = 4}), ids[2]);
        assert_int_equal(first_below(&(colli_filter){.layers = 8}), 0);
        assert_int_equal(first_below(&(colli_filter){.skip_materials = 3}), ids[2]);
        assert_int_equal(first_below(&(colli_filter){.accept = accept_only, .user = &ids[1]}),
                         ids[1]);
        colli_filter any = {.flags = COLLI_FILTER_ANY};
        assert_int_not_equal(first_below(&any), 0);
        assert_int_equal(colli_world_ray(world, &above, &down, &any, NULL), COLLI_HIT);
        assert_int_equal(colli_world_ray_all(world, &above, &down, &any, NULL, 0), 1);
        assert_int_equal(colli_world_ray_all(world, &above, &down, NULL, NULL, 0), 3);
        for (int i = 0; i < 20; i++) add_collider(world, slab(100 + (float)i));
    }
}

TEST(triggers_are_listed_and_block_nothing)
{
    colli_collider c = slab(3);
    c.flags = COLLI_COLLIDER_TRIGGER;
    colli_id trigger = add_collider(world, c), floor = add_collider(world, slab(0));
    assert_int_equal(first_below(NULL), floor);
    assert_int_equal(first_below(&(colli_filter){.flags = COLLI_FILTER_TRIGGERS}), trigger);
    colli_hit hits[2];
    assert_int_equal(colli_world_ray_all(world, &above, &down, NULL, hits, 2), 2);
    assert_int_equal(hits[0].flags, COLLI_HIT_TRIGGER);
    assert_int_equal(hits[1].flags, 0);
    colli_shape ball = colli_shape_sphere(0.5f);
    assert_int_equal(colli_world_overlap(world, &ball, VEC(0, 3, 0), NULL, hits, 2), 1);
    assert_int_equal(hits[0].flags, COLLI_HIT_TRIGGER | COLLI_HIT_INSIDE);
}

TEST(a_closed_trigger_mesh_has_an_inside)
{
    colli_geometry *mesh = mesh_box((colli_vec3){0, 0, 0}, (colli_vec3){4, 2, 4});
    colli_collider pool = {mesh, .flags = COLLI_COLLIDER_TRIGGER};
    const colli_id id = add_collider(world, pool);
    const colli_shape ball = colli_shape_sphere(0.25f);
    colli_hit hit;
    assert_int_equal(colli_world_overlap(world, &ball, VEC(1, 0.5f, 0), NULL, &hit, 1), 1);
    assert_int_equal(hit.flags, COLLI_HIT_TRIGGER | COLLI_HIT_INSIDE);
    assert_near(hit.distance, -1.75, 1e-5);
    assert_near(hit.normal.y, 1, 1e-5);
    assert_int_equal(colli_world_overlap(world, &ball, VEC(1, 0.5f, 0), NULL, NULL, 0), 1);
    assert_int_equal(colli_world_overlap(world, &ball, VEC(1, 2.5f, 0), NULL, NULL, 0), 0);
    add_collider(world, (colli_collider){.shape = ball});
    assert_int_equal(colli_world_pairs(world, NULL, NULL, 0), 1);

    pool.flags = 0; /* A solid mesh is only a surface, as a room is. */
    assert_int_equal(colli_world_set(world, id, &pool), COLLI_OK);
    assert_int_equal(colli_world_overlap(world, &ball, VEC(1, 0.5f, 0), NULL, NULL, 0), 0);
    assert_int_equal(colli_world_pairs(world, NULL, NULL, 0), 0);
    colli_geometry_destroy(mesh);
}

TEST(one_way_colliders_block_from_their_front)
{
    colli_geometry *mesh = mesh_box((colli_vec3){0, 0, 0}, (colli_vec3){2, 0.25f, 2});
    colli_shape ball = colli_shape_sphere(0.5f);
    for (int i = 0; i < 4; i++) {
        float up = i & 2 ? -1 : 1; /* mirrored, it faces down */
        colli_collider c = {i & 1 ? mesh : NULL, .shape = slab(0).shape,
                            .placement.scale = {1, up, 1}, .flags = COLLI_COLLIDER_ONE_WAY};
        colli_id id = add_collider(world, c);
        colli_vec3 front = {0, 5 * up, 0}, back = {0, -5 * up, 0}, through = {0, -10 * up, 0};
        colli_hit hit;
        assert_int_equal(colli_world_sweep(world, &ball, &front, &through, NULL, &hit), COLLI_HIT);
        assert_near(hit.fraction, 0.425, 1e-5);
        assert_int_equal(colli_world_ray(world, &front, &through, NULL, &hit), COLLI_HIT);
        assert_near(hit.fraction, 0.475, 1e-5);
        through.y = -through.y;
        assert_int_equal(colli_world_sweep(world, &ball, &back, &through, NULL, NULL), COLLI_MISS);
        assert_int_equal(colli_world_ray(world, &back, &through, NULL, NULL), COLLI_MISS);
        assert_int_equal(colli_world_sweep(world, &ball, VEC(0, 0, 0), &back, NULL, NULL), 0);
        if (!c.geometry)
            assert_int_equal(
                colli_world_sweep(world, &ball, VEC(5, 0, 0), VEC(-9, 0, 0), NULL, NULL), 0);
        assert_int_equal(colli_world_overlap(world, &ball, VEC(0, 0, 0), NULL, NULL, 0), 1);
        assert_int_equal(colli_world_remove(world, id), COLLI_OK);
    }
    colli_geometry_destroy(mesh);
}

TEST(ray_in_face_plane)
{
    colli_collider box = {.shape = colli_shape_box(1, 1, 1)};
    colli_id first = add_collider(world, box);
    box.placement.position.x = 2;
    add_collider(world, box);
    colli_hit hit;
    assert_int_equal(colli_world_ray(world, VEC(1, 5, 0), VEC(-0.0, -10, -0.0), NULL, &hit), 1);
    assert_near(hit.fraction, 0.4, 1e-6);
    assert_int_equal(hit.collider, first);
}

#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, make_world, free_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_change_shows_at_once),
        WORLD_TEST(stale_ids_stay_stale),
        WORLD_TEST(bad_changes_change_nothing),
        WORLD_TEST(points_are_copied_and_defaults_filled_in),
        WORLD_TEST(each_allocation_may_fail),
        WORLD_TEST(room_made_at_once_is_enough),
        WORLD_TEST(filters),
        WORLD_TEST(triggers_are_listed_and_block_nothing),
        WORLD_TEST(a_closed_trigger_mesh_has_an_inside),
        WORLD_TEST(one_way_colliders_block_from_their_front),
        WORLD_TEST(ray_in_face_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
