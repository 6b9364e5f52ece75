/* Geometry and shapes that are turned, stretched, mirrored and far away. */
#include "support/reference.h"

#include <colli/boxset.h>
#include <colli/mesh.h>
#include <math.h>

static const colli_vec3 origin = {0, 0, 0}, half = {0.5f, 0.7f, 0.3f};

static colli_transform random_placement(rng *r, bool even)
{
    colli_transform t = {.position = random_point(r, 20)};
    if (random_below(r, 4)) t.rotation = random_rotation(r);
    float sizes[3];
    for (int i = 0; i < 3; i++) {
        sizes[i] = even && i ? fabsf(sizes[0]) : random_between(r, 0.5f, 2);
        if (random_below(r, 2)) sizes[i] = -sizes[i];
    }
    t.scale = (colli_vec3){sizes[0], sizes[1], sizes[2]};
    return t;
}

/* Casts from outside at a world that holds one thing, whose solid is `solid`. */
static void check_casts(rng *r, const colli_world *world, const reference *solid)
{
    test_shape body;
    random_shape(r, 1 + random_below(r, SHAPE_KINDS), false, &body);
    colli_vec3 away = colli_vec3_scale(random_direction(r), 6);
    colli_vec3 from = colli_vec3_add(solid->placement.position, away);
    colli_vec3 move = colli_vec3_along(random_point(r, 1.5f), away, -1.5f);
    colli_hit hit;
    reference start = reference_at(&body.shape, from);
    assert_int_equal(colli_world_closest(world, &body.shape, &from, 10, NULL, &hit), COLLI_HIT);
    assert_near(hit.distance, reference_distance(&start, solid), 1e-4);
    for (int ray = 0; ray < 2; ray++) {
        reference mover = ray ? reference_point(from) : start;
        if (ray ? colli_world_ray(world, &from, &move, NULL, &hit)
                : colli_world_sweep(world, &body.shape, &from, &move, NULL, &hit)) {
            mover.placement.position = colli_vec3_along(from, move, hit.fraction);
            reference point = reference_point(hit.point);
            assert_near(reference_distance(&mover, solid), 0, 1e-4);
            assert_near(reference_gap(&mover, solid, hit.normal), 0, 2e-3);
            assert_near(reference_distance(&point, solid), 0, 1e-3);
            assert_true(colli_vec3_dot(hit.normal, move) < 0);
        } else {
            mover.sweep = move;
            assert_true(reference_distance(&mover, solid) > 0);
        }
    }
}

TEST(placed_colliders_match_the_reference)
{
    colli_geometry *kinds[2] = {mesh_box(origin, half)};
    colli_obb box = {origin, half, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    assert_int_equal(colli_boxset_create(&box, 1, NULL, NULL, &kinds[1]), COLLI_OK);
    colli_world *world;
    assert_int_equal(colli_world_create(NULL, NULL, &world), COLLI_OK);
    rng r = {8};
    for (uint32_t i = 0; i < 1800; i++) {
        uint32_t kind = i % (SHAPE_KINDS + 2);
        test_shape s = {.shape = colli_shape_box(half.x, half.y, half.z)};
        if (kind >= 2) random_shape(&r, kind - 1, i % 2, &s);
        colli_transform t = random_placement(&r, s.shape.kind == COLLI_SHAPE_CAPSULE);
        colli_collider c = {kind < 2 ? kinds[kind] : NULL, .shape = s.shape, .placement = t};
        colli_id id = add_collider(world, c);
        check_casts(&r, world, &(reference){.shape = s.shape, .placement = t});
        assert_int_equal(colli_world_remove(world, id), COLLI_OK);
    }
    colli_world_destroy(world);
    for (int i = 0; i < 2; i++) colli_geometry_destroy(kinds[i]);
}

TEST(bounds_hold_placed_geometry)
{
    colli_geometry *mesh = mesh_box((colli_vec3){1, 0, 0}, half);
    colli_transform t = {{10, 0, 0}, {0, 0, 1, 1}, {-2, 1, 1}};
    colli_aabb box;
    assert_int_equal(colli_geometry_bounds(mesh, &t, &box), COLLI_OK);
    assert_vec_near(box.min, 9.3, -3, -0.3, 1e-4);
    assert_vec_near(box.max, 10.7, -1, 0.3, 1e-4);
    colli_geometry_destroy(mesh);
}

TEST(a_mirror_keeps_the_solid_side)
{
    static const colli_vec3 corners[] = {{-2, 0, -2}, {0, 0, 2}, {2, 0, -2}};
    colli_triangles one = {corners, .vertex_count = 3, .triangle_count = 1};
    colli_geometry *mesh;
    colli_mesh_options options = {.flags = COLLI_MESH_ONE_WAY};
    assert_int_equal(colli_mesh_create(&one, &options, NULL, &mesh), COLLI_OK);
    colli_shape ball = colli_shape_sphere(0.5f);
    for (int i = 0; i < 8; i++) {
        colli_transform t = {.scale = {i & 1 ? -1 : 1, i & 2 ? -1 : 1, 1}};
        colli_vec3 from = {0, i & 4 ? -2 : 2, 0}, move = colli_vec3_scale(from, -2);
        bool blocks = from.y * t.scale.y > 0;
        assert_int_equal(colli_geometry_ray(mesh, &t, &from, &move, NULL, NULL), blocks);
        assert_int_equal(colli_geometry_sweep(mesh, &t, &ball, &from, &move, NULL, NULL), blocks);
    }
    colli_geometry_destroy(mesh);
}

TEST(ledge_normal)
{
    colli_geometry *block = mesh_box((colli_vec3){-1, -1, 0}, (colli_vec3){1, 1, 1});
    colli_shape ball = colli_shape_sphere(0.5f);
    rng r = {9};
    for (int i = 0; i < 500; i++) {
        colli_transform t = {.rotation = i ? random_rotation(&r) : (colli_quat){0}};
        colli_vec3 from, move;
        colli_transform_to_world(&t, VEC(0.3, 2, 0), &from);
        colli_transform_to_world(&t, VEC(0, -2, 0), &move);
        colli_hit hit;
        assert_int_equal(colli_geometry_sweep(block, &t, &ball, &from, &move, NULL, &hit), 1);
        colli_transform_to_local(&t, &hit.normal, &hit.normal);
        colli_transform_to_local(&t, &hit.surface_normal, &hit.surface_normal);
        assert_near(hit.fraction, 0.8, 1e-5);
        assert_vec_near(hit.point, 0, 0, 0, 1e-4);
        assert_vec_near(hit.normal, 0.6, 0.8, 0, 1e-4);
        assert_vec_near(hit.surface_normal, 0, 1, 0, 1e-5);
        assert_int_equal(hit.part, 7);
    }
    colli_geometry_destroy(block);
}

TEST(overlap_lists_the_deepest_first)
{
    colli_geometry *room = mesh_box(origin, (colli_vec3){1, 1, 1});
    colli_shape ball = colli_shape_sphere(1.5f);
    colli_hit all[12], few[5];
    const colli_vec3 at = {0.3f, 0.2f, 0.1f};
    assert_int_equal(colli_geometry_overlap(room, NULL, &ball, &at, NULL, all, 12), 12);
    assert_int_equal(colli_geometry_overlap(room, NULL, &ball, &at, NULL, few, 5), 12);
    assert_memory_equal(all, few, sizeof few);
    assert_near(all[0].distance, -0.8, 1e-6);
    for (int i = 1; i < 12; i++) assert_true(all[i - 1].distance <= all[i].distance);
    colli_filter any = {.flags = COLLI_FILTER_ANY};
    assert_int_equal(colli_geometry_overlap(room, NULL, &ball, &at, &any, NULL, 0), 1);
    assert_int_equal(colli_geometry_closest(room, NULL, NULL, &at, 0.69f, NULL, all), COLLI_MISS);
    assert_int_equal(colli_geometry_closest(room, NULL, NULL, &at, 1e9f, NULL, all), COLLI_HIT);
    assert_vec_near(all[0].point, 1, 0.2, 0.1, 1e-6);
    colli_geometry_destroy(room);
}

/* The position after a hit is rounded, here by half a millimetre, and may be just inside. */
TEST(a_stop_far_from_the_origin_is_a_touch)
{
    colli_geometry *block = mesh_box(origin, (colli_vec3){3, 3, 3});
    rng r = {10};
    for (uint32_t i = 0; i < 3000; i++) {
        test_shape body;
        random_shape(&r, 1 + i % SHAPE_KINDS, i % 2, &body);
        colli_transform t = {{8000, 8000, -8000}, .rotation = random_rotation(&r)};
        colli_vec3 move = colli_vec3_scale(random_direction(&r), 8);
        colli_vec3 from = colli_vec3_sub(t.position, move);
        colli_hit hit;
        assert_int_equal(colli_geometry_sweep(block, &t, &body.shape, &from, &move, NULL, &hit), 1);
        from = colli_vec3_along(from, move, hit.fraction);
        assert_int_equal(colli_geometry_sweep(block, &t, &body.shape, &from, &move, NULL, NULL), 1);
        assert_int_equal(
            colli_geometry_sweep(block, &t, &body.shape, &from, &hit.normal, NULL, NULL), 0);
    }
    colli_geometry_destroy(block);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placed_colliders_match_the_reference),
        cmocka_unit_test(bounds_hold_placed_geometry),
        cmocka_unit_test(a_mirror_keeps_the_solid_side),
        cmocka_unit_test(ledge_normal),
        cmocka_unit_test(overlap_lists_the_deepest_first),
        cmocka_unit_test(a_stop_far_from_the_origin_is_a_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
