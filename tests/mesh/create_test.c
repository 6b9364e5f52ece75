/* Making meshes: the forms of input, bad input, and memory. */
#include "scenes/scenes.h"
#include "support/faulty_allocator.h"
#include "support/soup.h"

#include <math.h>

static const colli_vec3 square[4] = {{0, 0, 0}, {0, 0, 4}, {4, 0, 4}, {4, 0, 0}};
static const uint32_t square_indices[6] = {0, 1, 2, 0, 2, 3};

static colli_triangles square_triangles(void)
{
    return (colli_triangles){
        .vertices = square, .indices = square_indices, .vertex_count = 4, .triangle_count = 2};
}

static colli_hit drop_ray(const colli_geometry *mesh, float x, float z)
{
    colli_hit hit;
    assert_int_equal(colli_geometry_ray(mesh, NULL, VEC(x, 1, z), VEC(0, -2, 0), NULL, &hit),
                     COLLI_HIT);
    return hit;
}

TEST(copies_strided_vertices_and_narrow_indices)
{
    struct {
        colli_vec3 position;
        float uv[2];
    } vertices[4];
    for (int i = 0; i < 4; i++) vertices[i].position = square[i];
    uint16_t indices[6] = {0, 1, 2, 0, 2, 3};
    colli_triangles triangles = {vertices, indices, 4, sizeof *vertices, 2, 2, {0}};
    colli_geometry *mesh;
    assert_int_equal(colli_mesh_create(&triangles, NULL, NULL, &mesh), COLLI_OK);
    for (int i = 0; i < 4; i++) vertices[i].position.y = 9;
    assert_int_equal(drop_ray(mesh, 1, 3).part, 0);
    assert_int_equal(drop_ray(mesh, 3, 1).part, 1);
    assert_near(drop_ray(mesh, 3, 1).fraction, 0.5, 0);
    colli_aabb bounds;
    assert_int_equal(colli_geometry_bounds(mesh, NULL, &bounds), COLLI_OK);
    assert_vec_near(bounds.min, 0, 0, 0, 0);
    assert_vec_near(bounds.max, 4, 0, 4, 0);
    assert_int_equal(colli_geometry_kind(mesh), COLLI_GEOMETRY_MESH);
    colli_geometry_destroy(mesh);
}

TEST(materials_of_each_width_are_reported_and_skipped)
{
    const uint8_t bytes[] = {1, 2};
    const uint16_t spaced[] = {1, 9, 9, 514};
    const uint32_t words[] = {1, 0x80000002u};
    const colli_mesh_options forms[] = {
        {bytes, 1, 0, 0, {0}}, {spaced, 2, 6, 0, {0}}, {words, 0, 0, 0, {0}}};
    const uint32_t second[] = {2, 514, 0x80000002u};
    colli_triangles triangles = square_triangles();
    colli_shape ball = colli_shape_sphere(0.1f);
    colli_filter skip = {.skip_materials = 2};
    for (int i = 0; i < 3; i++) {
        colli_geometry *mesh;
        assert_int_equal(colli_mesh_create(&triangles, &forms[i], NULL, &mesh), COLLI_OK);
        assert_int_equal(drop_ray(mesh, 1, 3).material, 1);
        assert_int_equal(drop_ray(mesh, 3, 1).material, second[i]);
        const colli_vec3 *down = VEC(0, -2, 0);
        assert_int_equal(colli_geometry_ray(mesh, NULL, VEC(3, 1, 1), down, &skip, NULL),
                         COLLI_MISS);
        assert_int_equal(colli_geometry_ray(mesh, NULL, VEC(1, 1, 3), down, &skip, NULL),
                         COLLI_HIT);
        assert_int_equal(colli_geometry_sweep(mesh, NULL, &ball, VEC(3, 1, 1), down, &skip, NULL),
                         COLLI_MISS);
        assert_int_equal(colli_geometry_overlap(mesh, NULL, &ball, VEC(2, 0, 2), &skip, NULL, 0),
                         1);
        colli_geometry_destroy(mesh);
    }
}

TEST(one_way_triangles_block_from_the_front_alone)
{
    colli_triangles triangles = square_triangles();
    colli_shape ball = colli_shape_sphere(0.25f);
    for (uint32_t one_way = 0; one_way < 2; one_way++) {
        colli_geometry *mesh;
        colli_mesh_options options = {.flags = one_way ? COLLI_MESH_ONE_WAY : 0};
        assert_int_equal(colli_mesh_create(&triangles, &options, NULL, &mesh), COLLI_OK);
        const colli_vec3 *below = VEC(1, -1, 2), *up = VEC(0, 2, 0);
        assert_vec_near(drop_ray(mesh, 1, 2).normal, 0, 1, 0, 0);
        assert_int_equal(
            colli_geometry_sweep(mesh, NULL, &ball, VEC(1, 1, 2), VEC(0, -2, 0), NULL, NULL),
            COLLI_HIT);
        assert_int_equal(colli_geometry_ray(mesh, NULL, below, up, NULL, NULL), !one_way);
        assert_int_equal(colli_geometry_sweep(mesh, NULL, &ball, below, up, NULL, NULL), !one_way);
        colli_geometry_destroy(mesh);
    }
}

static void assert_refused(const colli_triangles *triangles, const colli_mesh_options *options,
                           colli_status expected)
{
    colli_geometry *mesh = NULL;
    assert_int_equal(colli_mesh_create(triangles, options, NULL, &mesh), expected);
    assert_null(mesh);
}

TEST(bad_triangles_are_refused)
{
    colli_triangles t = square_triangles();
    colli_geometry *mesh;
    assert_int_equal(colli_mesh_create(&t, NULL, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_mesh_create(&t, NULL, &(colli_allocator){0}, &mesh), COLLI_ERROR_NULL);
    assert_refused(NULL, NULL, COLLI_ERROR_NULL);
    t.vertex_count = 3;
    assert_refused(&t, NULL, COLLI_ERROR_INDEX);
    t.triangle_count = COLLI_MAX_TRIANGLES + 1;
    assert_refused(&t, NULL, COLLI_ERROR_LIMIT);
    const float bad[] = {NAN, INFINITY, -2e9f};
    for (int i = 0; i < 3; i++) {
        colli_vec3 corners[3] = {{0, 0, 0}, {1, 0, 0}, {0, bad[i], 0}};
        t = (colli_triangles){.vertices = corners, .vertex_count = 3, .triangle_count = 1};
        assert_refused(&t, NULL, i < 2 ? COLLI_ERROR_NOT_FINITE : COLLI_ERROR_LIMIT);
    }
}

TEST(bad_options_are_refused)
{
    colli_triangles t = square_triangles();
    const colli_mesh_options bad[] = {{.flags = 2},
                                      {.material_size = 3},
                                      {.material_size = 8},
                                      {.material_stride = 2},
                                      {.reserved = {0, 0, 0, 0, 1}}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_refused(&t, &bad[i], COLLI_ERROR_OPTION);
}

TEST(each_allocation_may_fail)
{
    colli_triangles t = square_triangles();
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    colli_geometry *mesh = NULL;
    for (size_t n = 1;; n++) {
        faulty_allocator_fail_nth(&heap, n);
        colli_status status = colli_mesh_create(&t, NULL, &heap.allocator, &mesh);
        if (!heap.failed) break;
        assert_int_equal(status, COLLI_ERROR_MEMORY);
        assert_null(mesh);
        assert_no_leaks(&heap);
    }
    colli_geometry_destroy(mesh);
    assert_no_leaks(&heap);
}

TEST(levels_stay_within_their_stated_memory)
{
    const bench_level *levels[] = {bench_level_rooms(4), bench_level_terrain(20000)};
    for (int i = 0; i < 2; i++) {
        faulty_allocator heap;
        faulty_allocator_init(&heap);
        colli_geometry *mesh;
        assert_int_equal(colli_mesh_create(&levels[i]->triangles, NULL, &heap.allocator, &mesh),
                         COLLI_OK);
        size_t count = levels[i]->triangles.triangle_count;
        assert_between(heap.live_bytes, 20 * count, 36 * count);
        assert_between(heap.peak_bytes - heap.live_bytes, 0, 38 * count + 20000);
        colli_geometry_destroy(mesh);
    }
    bench_memory_reset();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_strided_vertices_and_narrow_indices),
        cmocka_unit_test(materials_of_each_width_are_reported_and_skipped),
        cmocka_unit_test(one_way_triangles_block_from_the_front_alone),
        cmocka_unit_test(bad_triangles_are_refused),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(levels_stay_within_their_stated_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
