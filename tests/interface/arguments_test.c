/* One rule across the modules: a bad point, placement or pointer gets the same status from every
 * call that takes it. The queries on shapes, geometry and worlds are in world/arguments_test.c. */
#include "support/faulty_allocator.h"
#include "support/zoo.h"

#include <math.h>

#define refuses(call) assert_int_equal(call, why)

static const struct {
    float value;
    colli_status why;
} wild[] = {{NAN, COLLI_ERROR_NOT_FINITE},
            {INFINITY, COLLI_ERROR_NOT_FINITE},
            {-INFINITY, COLLI_ERROR_NOT_FINITE},
            {2e9f, COLLI_ERROR_LIMIT},
            {-3e38f, COLLI_ERROR_LIMIT}};

enum { WILD = sizeof wild / sizeof *wild };

static const colli_vec3 zero = {0, 0, 0}, one = {1, 1, 1};
static const colli_aabb cube = {{0, 0, 0}, {1, 1, 1}};
static const colli_obb turnable = {{0, 0, 0}, {1, 1, 1}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
static const colli_shape ball = {.kind = COLLI_SHAPE_SPHERE, .half = {1, 1, 1}};
static const int32_t cell[3] = {0, 0, 0};

static void never_drawn(void *user, const colli_vec3 *points, uint32_t colour)
{
    (void)user, (void)points, (void)colour;
    fail();
}

static const colli_pen pen = {.line = never_drawn, .triangle = never_drawn};

static colli_geometry *mesh, *set, *brushes, *voxels;
static colli_world *world;
static colli_grid *grid;
static colli_id ball_id;

static int make_objects(void **state)
{
    (void)state;
    mesh = zoo_geometry(COLLI_GEOMETRY_MESH);
    set = zoo_geometry(COLLI_GEOMETRY_BOXSET);
    brushes = zoo_geometry(COLLI_GEOMETRY_BRUSH);
    voxels = zoo_geometry(COLLI_GEOMETRY_VOXELS);
    return colli_grid_create(NULL, NULL, &grid) || colli_world_create(NULL, NULL, &world) ||
           colli_world_add(world, &(colli_collider){.shape = ball}, &ball_id);
}

static int free_objects(void **state)
{
    (void)state;
    colli_world_destroy(world);
    colli_grid_destroy(grid);
    colli_geometry *all[] = {mesh, set, brushes, voxels};
    for (int i = 0; i < 4; i++) colli_geometry_destroy(all[i]);
    return 0;
}

static void refuse_slide(const colli_vec3 *from, const colli_vec3 *move, colli_status why)
{
    colli_vec3 to = one;
    colli_slide_result result = {.contact_count = 7};
    refuses(colli_slide_boxes(&cube, 1, &one, from, move, NULL, &to, &result));
    refuses(colli_slide_grid(grid, &one, from, move, NULL, &to, &result));
    refuses(colli_slide_geometry(mesh, NULL, &ball, from, move, NULL, &to, &result));
    refuses(colli_world_slide(world, &ball, from, move, NULL, &to, &result));
    refuses(colli_debug_slide(world, &ball, from, move, NULL, &pen));
    assert_vec_near(to, 1, 1, 1, 0);
    assert_int_equal(result.contact_count, 7);
}

static void refuse_point(const colli_vec3 *point, colli_status why)
{
    colli_vec3 out = one;
    refuses(colli_transform_to_world(NULL, point, &out));
    refuses(colli_transform_to_local(NULL, point, &out));
    refuses(colli_aabb_from_points(point, 1, 0, &(colli_aabb){zero, zero}));
    refuses(colli_aabb_contains(&cube, point));
    refuses(colli_aabb_closest(&cube, point, &out));
    refuses(colli_aabb_ray(&cube, point, &one, NULL));
    refuses(colli_aabb_ray(&cube, &one, point, NULL));
    refuses(colli_obb_contains(&turnable, point));
    refuses(colli_obb_closest(&turnable, point, &out));
    refuses(colli_obb_ray(&turnable, point, &one, NULL));
    refuses(colli_obb_ray(&turnable, &one, point, NULL));
    refuses(colli_boxset_contains(set, NULL, point, NULL, 0));
    refuses(colli_brush_contents(brushes, NULL, point, NULL));
    refuses(colli_voxels_would_overlap(voxels, NULL, cell, 1, &ball, point));
    refuses(colli_debug_shape(&ball, point, &pen));
    refuse_slide(point, &zero, why);
    refuse_slide(&zero, point, why);
    assert_vec_near(out, 1, 1, 1, 0);
}

TEST(bad_points)
{
    refuse_point(NULL, COLLI_ERROR_NULL);
    for (int i = 0; i < WILD; i++) {
        refuse_point(VEC(wild[i].value, 0, 0), wild[i].why);
        refuse_point(VEC(0, 0, wild[i].value), wild[i].why);
    }
}

TEST(a_slide_may_not_end_past_the_largest_coordinate)
{
    const float most = COLLI_MAX_COORDINATE;
    refuse_slide(VEC(0.6f * most, 0, 0), VEC(0.6f * most, 0, 0), COLLI_ERROR_LIMIT);
    refuse_slide(VEC(0, -most, 0), VEC(0, -1000, 0), COLLI_ERROR_LIMIT);
    colli_vec3 to;
    assert_int_equal(
        colli_world_slide(world, &ball, VEC(0, -most, 0), VEC(0, 1024, 0), NULL, &to, NULL),
        COLLI_MISS);
    assert_near(to.y, 1024 - most, 0);
}

static void refuse_placement(colli_transform bad, colli_status why)
{
    colli_vec3 out;
    colli_obb box;
    const colli_collider placed = {.geometry = mesh, .placement = bad};
    refuses(colli_transform_to_world(&bad, &one, &out));
    refuses(colli_transform_to_local(&bad, &one, &out));
    refuses(colli_obb_from_aabb(&cube, &bad, &box));
    refuses(colli_boxset_contains(set, &bad, &one, NULL, 0));
    refuses(colli_boxset_overlap(set, &bad, set, NULL, NULL, 0));
    refuses(colli_boxset_overlap(set, NULL, set, &bad, NULL, 0));
    refuses(colli_corners_boxset(set, &bad, set, NULL, NULL, 0));
    refuses(colli_corners_boxset(set, NULL, set, &bad, NULL, 0));
    refuses(colli_brush_contents(brushes, &bad, &one, NULL));
    refuses(colli_voxels_would_overlap(voxels, &bad, cell, 1, &ball, &one));
    refuses(colli_slide_geometry(mesh, &bad, &ball, &one, &one, NULL, &out, NULL));
    refuses(colli_world_move(world, ball_id, &bad));
    refuses(colli_world_set(world, ball_id, &placed));
    refuses(colli_debug_geometry(mesh, &bad, &pen));
    refuses(colli_debug_tree(mesh, &bad, 0, &pen));
    refuses(colli_debug_collider(&placed, &pen));
}

TEST(bad_placements)
{
    for (int i = 0; i < WILD; i++) {
        const float bad = wild[i].value;
        refuse_placement((colli_transform){.position = {0, bad, 0}}, wild[i].why);
        refuse_placement((colli_transform){.rotation = {0, 0, bad, 1}}, wild[i].why);
        refuse_placement((colli_transform){.scale = {bad, 1, 1}}, wild[i].why);
    }
    refuse_placement((colli_transform){.scale = {1, 0, 1}}, COLLI_ERROR_DEGENERATE);
}

static void refuse_triangles(const colli_triangles *bad, colli_status why)
{
    colli_geometry *made = NULL;
    colli_fit_report report;
    refuses(colli_mesh_create(bad, NULL, NULL, &made));
    refuses(colli_boxset_from_mesh(bad, NULL, NULL, &made));
    refuses(colli_fit_boxes(bad, NULL, NULL, &made));
    refuses(colli_fit_octants(bad, 1, NULL, NULL, &made));
    refuses(colli_fit_measure(set, bad, NULL, &report));
    assert_null(made);
}

TEST(bad_triangles)
{
    colli_vec3 corners[3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const uint32_t indices[3] = {0, 1, 3};
    refuse_triangles(NULL, COLLI_ERROR_NULL);
    refuse_triangles(&(colli_triangles){NULL, NULL, 3, 0, 1, 0, {0}}, COLLI_ERROR_NULL);
    refuse_triangles(&(colli_triangles){corners, indices, 3, 0, 1, 0, {0}}, COLLI_ERROR_INDEX);
    refuse_triangles(&(colli_triangles){corners, indices, 3, 0, UINT32_MAX, 0, {0}},
                     COLLI_ERROR_LIMIT);
    refuse_triangles(&(colli_triangles){corners, NULL, 3, 0, 1, 0, {1}}, COLLI_ERROR_OPTION);
    for (int i = 0; i < WILD; i++) {
        corners[2].z = wild[i].value;
        refuse_triangles(&(colli_triangles){corners, NULL, 3, 0, 1, 0, {0}}, wild[i].why);
    }
}

TEST(null_objects)
{
    const colli_status why = COLLI_ERROR_NULL;
    colli_collider collider = {.shape = ball};
    refuses(colli_boxset_boxes(NULL, NULL, 0));
    refuses(colli_boxset_contains(NULL, NULL, &one, NULL, 0));
    refuses(colli_boxset_overlap(NULL, NULL, set, NULL, NULL, 0));
    refuses(colli_boxset_overlap(set, NULL, NULL, NULL, NULL, 0));
    refuses(colli_corners_boxset(set, NULL, NULL, NULL, NULL, 0));
    refuses(colli_world_get(NULL, ball_id, &collider));
    refuses(colli_world_set(NULL, ball_id, &collider));
    refuses(colli_slide_grid(grid, &one, &one, &one, NULL, NULL, NULL));
    refuses(colli_slide_geometry(mesh, NULL, &ball, &one, &one, NULL, NULL, NULL));
    refuses(colli_debug_shape(&ball, &one, NULL));
    refuses(colli_debug_geometry(mesh, NULL, NULL));
    refuses(colli_debug_tree(mesh, NULL, 0, NULL));
    refuses(colli_debug_collider(&collider, NULL));
    refuses(colli_debug_world(world, 0, NULL));
    refuses(colli_debug_hit(world, &(colli_hit){.collider = ball_id}, NULL));
    refuses(colli_debug_slide(world, &ball, &one, &one, NULL, NULL));
}

TEST(baked_bytes_that_are_null_or_not_baked)
{
    typedef colli_status loader(const void *, size_t, colli_bake_storage *, colli_geometry **);
    loader *const loaders[] = {colli_bake_load_mesh, colli_bake_load_brush, colli_bake_load_boxset};
    const uint32_t zeros[16] = {0};
    const colli_status why = COLLI_ERROR_NULL;
    colli_bake_storage storage;
    colli_geometry *loaded = NULL;
    for (int i = 0; i < 3; i++) {
        refuses(loaders[i](NULL, sizeof zeros, &storage, &loaded));
        refuses(loaders[i](zeros, sizeof zeros, NULL, &loaded));
        refuses(loaders[i](zeros, sizeof zeros, &storage, NULL));
        assert_int_equal(loaders[i](zeros, SIZE_MAX, &storage, &loaded), COLLI_ERROR_CORRUPT);
    }
    refuses(colli_bake_describe(NULL, sizeof zeros, &(colli_bake_info){.size = 0}));
    refuses(colli_bake_convert(NULL, sizeof zeros, COLLI_ORDER_BIG));
    assert_null(loaded);
}

TEST(a_huge_depth_draws_nothing)
{
    assert_int_equal(colli_debug_tree(mesh, NULL, UINT32_MAX, &pen), 0);
    assert_int_equal(colli_debug_tree(brushes, NULL, UINT32_MAX, &pen), 0);
}

TEST(ignoring_a_stale_id_does_not_hide_its_successor)
{
    const colli_collider far = {.shape = ball, .placement.position = {50, 0, 0}};
    colli_filter filter = {.ignore = 0};
    colli_id successor;
    colli_hit hit;
    assert_int_equal(colli_world_add(world, &far, &filter.ignore), COLLI_OK);
    assert_int_equal(colli_world_remove(world, filter.ignore), COLLI_OK);
    assert_int_equal(colli_world_add(world, &far, &successor), COLLI_OK);
    assert_int_equal(colli_world_ray(world, VEC(50, 5, 0), VEC(0, -5, 0), &filter, &hit),
                     COLLI_HIT);
    assert_int_equal(hit.collider, successor);
}

TEST(a_box_set_from_an_array_survives_each_failed_allocation)
{
    const colli_obb boxes[] = {turnable, turnable, turnable};
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    for (size_t n = 1; n == 1 || heap.failed; n++) {
        colli_geometry *made = NULL;
        faulty_allocator_fail_nth(&heap, n);
        colli_status status = colli_boxset_create(boxes, 3, NULL, &heap.allocator, &made);
        assert_int_equal(status, heap.failed ? COLLI_ERROR_MEMORY : COLLI_OK);
        assert_int_equal(made == NULL, heap.failed);
        colli_geometry_destroy(made);
        assert_no_leaks(&heap);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_points),
        cmocka_unit_test(a_slide_may_not_end_past_the_largest_coordinate),
        cmocka_unit_test(bad_placements),
        cmocka_unit_test(bad_triangles),
        cmocka_unit_test(null_objects),
        cmocka_unit_test(baked_bytes_that_are_null_or_not_baked),
        cmocka_unit_test(a_huge_depth_draws_nothing),
        cmocka_unit_test(ignoring_a_stale_id_does_not_hide_its_successor),
        cmocka_unit_test(a_box_set_from_an_array_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, make_objects, free_objects);
}
