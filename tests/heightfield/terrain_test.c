/* Heightfields against the same terrain as a mesh, and their edits, limits and bad input. */
#include "geometry/geometry.h"
#include "support/faulty_allocator.h"
#include "support/soup.h"

#include <colli/heightfield.h>

enum { WIDTH = 13, DEPTH = 9, HOLE = 0x80 };

static int16_t samples[DEPTH][WIDTH];
static uint8_t materials[DEPTH - 1][WIDTH - 1];

static colli_geometry *make_terrain(const colli_heightfield *field,
                                    const colli_heightfield_options *options)
{
    colli_geometry *terrain = NULL;
    assert_int_equal(colli_heightfield_create(field, options, NULL, &terrain), COLLI_OK);
    return terrain;
}

static colli_heightfield random_field(rng *r)
{
    for (int z = 0; z < DEPTH; z++)
        for (int x = 0; x < WIDTH; x++) {
            samples[z][x] = (int16_t)((int)random_below(r, 200) - 100);
            if (z && x) materials[z - 1][x - 1] = (uint8_t)(random_below(r, 10) ? x : HOLE);
        }
    return (colli_heightfield){.samples = samples,
                               .size = {WIDTH, DEPTH},
                               .sample_type = COLLI_SAMPLE_INT16,
                               .spacing = {0.7f, 1.3f},
                               .height_scale = 0.01f};
}

static vec3 sample_point(int x, int z)
{
    return v_make((float)x * 0.7f, (float)samples[z][x] * 0.01f, (float)z * 1.3f);
}

static colli_geometry *same_as_mesh(uint32_t flags)
{
    static vec3 corners[6 * WIDTH * DEPTH];
    vec3 *end = corners;
    for (int z = 0; z + 1 < DEPTH; z++)
        for (int x = 0; x + 1 < WIDTH; x++) {
            if (materials[z][x] & HOLE) continue;
            const vec3 ring[4] = {sample_point(x, z), sample_point(x, z + 1),
                                  sample_point(x + 1, z + 1), sample_point(x + 1, z)};
            int first = (flags & COLLI_HEIGHTFIELD_FLIP ? 1 : 0) +
                        (flags & COLLI_HEIGHTFIELD_ALTERNATE ? x + z : 0);
            for (int i = 0; i < 6; i++) *end++ = ring[(first + i - i / 3) % 4];
        }
    colli_mesh_options options = {.flags =
                                      flags & COLLI_HEIGHTFIELD_ONE_WAY ? COLLI_MESH_ONE_WAY : 0};
    return soup_mesh(corners, (uint32_t)(end - corners) / 3, &options);
}

TEST(answers_as_the_same_terrain_made_of_triangles)
{
    for (uint32_t flags = 0; flags < 8; flags++) {
        rng r = {flags};
        colli_heightfield field = random_field(&r);
        colli_heightfield_options options = {
            .materials = materials, .material_size = 1, .hole_materials = HOLE, .flags = flags};
        colli_geometry *terrain = make_terrain(&field, &options), *mesh = same_as_mesh(flags);
        assert_true(assert_geometries_agree(terrain, mesh, 600, 1e-3) > 300);
        colli_geometry_destroy(terrain);
        colli_geometry_destroy(mesh);
    }
}

TEST(every_sample_type_and_layout_reads_the_same)
{
    static float columns[WIDTH][DEPTH];
    static uint16_t paired[DEPTH][WIDTH][2];
    rng r = {1};
    colli_heightfield forms[3] = {random_field(&r)};
    for (int z = 0; z < DEPTH; z++)
        for (int x = 0; x < WIDTH; x++) {
            samples[z][x] = (int16_t)(samples[z][x] + 100);
            paired[z][x][0] = (uint16_t)(samples[z][x] * 256);
            columns[x][z] = sample_point(x, z).y;
        }
    forms[1] = (colli_heightfield){
        columns, {WIDTH, DEPTH}, {sizeof *columns, 4}, COLLI_SAMPLE_FLOAT, {0.7f, 1.3f}, 0, {0}};
    forms[2] = (colli_heightfield){paired,       {WIDTH, DEPTH}, {4, 0}, COLLI_SAMPLE_UINT16,
                                   {0.7f, 1.3f}, 0.01f / 256,    {0}};
    colli_geometry *first = make_terrain(&forms[0], NULL);
    for (int i = 1; i < 3; i++) {
        colli_geometry *other = make_terrain(&forms[i], NULL);
        assert_true(assert_geometries_agree(first, other, 200, 1e-6) > 100);
        colli_geometry_destroy(other);
    }
    colli_geometry_destroy(first);
}

TEST(a_hit_names_its_cell_triangle_and_material)
{
    rng r = {2};
    colli_heightfield field = random_field(&r);
    colli_heightfield_options options = {.materials = materials, .material_size = 1};
    colli_geometry *terrain = make_terrain(&field, &options);
    colli_shape dot = colli_shape_sphere(0.01f);
    for (int i = 0; i < 2 * (WIDTH - 1) * (DEPTH - 1); i++) {
        int x = i / 2 % (WIDTH - 1), z = i / 2 / (WIDTH - 1);
        vec3 from = v_make(((float)x + 0.5f) * 0.7f, 5, ((float)z + (i % 2 ? 0.8f : 0.2f)) * 1.3f);
        const vec3 *down = VEC(0, -9, 0);
        colli_hit hits[2];
        assert_int_equal(colli_geometry_ray(terrain, NULL, &from, down, NULL, hits), COLLI_HIT);
        assert_int_equal(colli_geometry_sweep(terrain, NULL, &dot, &from, down, NULL, hits + 1),
                         COLLI_HIT);
        for (int k = 0; k < 2; k++) {
            assert_memory_equal(hits[k].cell, ((int32_t[]){x, 0, z}), sizeof hits->cell);
            assert_int_equal(hits[k].part, i);
            assert_int_equal(hits[k].material, materials[z][x]);
        }
        colli_filter skip = {.skip_materials = materials[z][x]};
        assert_int_equal(colli_geometry_ray(terrain, NULL, &from, down, &skip, NULL), COLLI_MISS);
    }
    colli_geometry_destroy(terrain);
}

TEST(no_ray_slips_through_a_sample_or_an_edge)
{
    rng r = {3};
    colli_heightfield field = random_field(&r);
    colli_geometry *terrain = make_terrain(&field, NULL);
    for (int i = 0; i < 20000; i++) {
        int x = 1 + (int)random_below(&r, WIDTH - 3), z = 1 + (int)random_below(&r, DEPTH - 3);
        vec3 target =
            v_scale(v_add(sample_point(x, z), sample_point(x + i % 2, z + i / 2 % 2)), 0.5f);
        vec3 up = random_point(&r, i % 3 ? 0.2f : 0);
        up.y = 3;
        vec3 from = v_add(target, up), move = v_scale(up, -2);
        colli_hit hit;
        assert_int_equal(colli_geometry_ray(terrain, NULL, &from, &move, NULL, &hit), COLLI_HIT);
        assert_near(hit.fraction, 0.5, 1e-5);
    }
    colli_geometry_destroy(terrain);
}

typedef struct counter {
    visitor base;
    uint32_t count;
} counter;

static void count_piece(visitor *self, piece *p)
{
    (void)p;
    ((counter *)self)->count++;
}

/* Rows that overlap in memory make a large terrain cheap. */
TEST(a_long_sweep_meets_cells_in_proportion_to_its_length)
{
    static const uint16_t flat[2 * 2001];
    colli_heightfield field = {flat, {2001, 2001}, {2, 2}, COLLI_SAMPLE_UINT16, {0, 0}, 0, {0}};
    colli_geometry *terrain = make_terrain(&field, NULL);
    counter c = {.base = {.meet = count_piece,
                          .from = {1990, 0, 5},
                          .move = {-1980, 0, 1900},
                          .half = {0.3f, 0.3f, 0.3f},
                          .limit = 1}};
    terrain->type->visit(terrain, &c.base);
    assert_between(c.count, 2 * 1980, 8 * 1980);
    colli_geometry_destroy(terrain);
}

static float height_at(const colli_geometry *terrain, float x, float z)
{
    colli_hit hit;
    assert_int_equal(colli_geometry_ray(terrain, NULL, VEC(x, 16, z), VEC(0, -32, 0), NULL, &hit),
                     COLLI_HIT);
    return hit.point.y;
}

TEST(edits_show_at_once_and_stay_within_the_range)
{
    float heights[3][3] = {{0}};
    colli_heightfield field = {.samples = heights, .size = {3, 3}};
    colli_heightfield_options options = {
        .min_height = -2, .max_height = 4, .flags = COLLI_HEIGHTFIELD_EDITABLE};
    colli_geometry *terrain = make_terrain(&field, &options);
    assert_true(terrain->type->editable);
    const float edits[][2] = {{3, 3}, {-1, -1}, {1e30f, 4}, {-9, -2}, {NAN, -2}, {INFINITY, -2}};
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        heights[1][1] = edits[i][0];
        assert_near(height_at(terrain, 1, 1), edits[i][1], 1e-5);
    }
    colli_geometry_destroy(terrain);
}

TEST(flat_editable_terrain_can_be_raised_and_dug_by_default)
{
    float heights[3][3] = {{0}};
    colli_geometry *terrain =
        make_terrain(&(colli_heightfield){.samples = heights, .size = {3, 3}, .spacing = {1, 4}},
                     &(colli_heightfield_options){.flags = COLLI_HEIGHTFIELD_EDITABLE});
    for (int height = -8; height <= 8; height++) {
        heights[1][1] = (float)height;
        assert_near(height_at(terrain, 1, 4), height, 1e-5);
    }
    colli_geometry_destroy(terrain);
}

static void assert_refused(const colli_heightfield *field, const colli_heightfield_options *options,
                           colli_status expected)
{
    colli_geometry *terrain = NULL;
    assert_int_equal(colli_heightfield_create(field, options, NULL, &terrain), expected);
    assert_null(terrain);
}

#define FIELD(...) (&(colli_heightfield){.samples = heights, __VA_ARGS__})
#define OPTIONS(...) (&(colli_heightfield_options){__VA_ARGS__})

TEST(bad_input_is_refused)
{
    float heights[4] = {0};
    assert_int_equal(colli_heightfield_create(FIELD(.size = {2, 2}), NULL, NULL, NULL),
                     COLLI_ERROR_NULL);
    assert_refused(NULL, NULL, COLLI_ERROR_NULL);
    assert_refused(&(colli_heightfield){.size = {2, 2}}, NULL, COLLI_ERROR_NULL);
    assert_refused(FIELD(.size = {2, 1}), NULL, COLLI_ERROR_DEGENERATE);
    assert_refused(FIELD(.size = {COLLI_MAX_HEIGHTFIELD_SIZE + 1, 2}), NULL, COLLI_ERROR_LIMIT);
    assert_refused(FIELD(.size = {3, 2}, .spacing = {1e9f, 1}), NULL, COLLI_ERROR_LIMIT);
    assert_refused(FIELD(.size = {2, 2}, .spacing = {1, -1}), NULL, COLLI_ERROR_NEGATIVE);
    assert_refused(FIELD(.size = {2, 2}, .spacing = {1e-20f, 1}), NULL, COLLI_ERROR_DEGENERATE);
    assert_refused(FIELD(.size = {2, 2}, .height_scale = NAN), NULL, COLLI_ERROR_NOT_FINITE);
    assert_refused(FIELD(.size = {2, 2}, .sample_type = 3), NULL, COLLI_ERROR_OPTION);
    assert_refused(FIELD(.size = {2, 2}, .stride = {2, 0}), NULL, COLLI_ERROR_OPTION);
    assert_refused(FIELD(.size = {2, 2}, .stride = {1u << 31, 0}), NULL, COLLI_ERROR_LIMIT);
    assert_refused(FIELD(.size = {2, 2}, .reserved = {1}), NULL, COLLI_ERROR_OPTION);
    const colli_heightfield *good = FIELD(.size = {2, 2});
    assert_refused(good, OPTIONS(.flags = 16), COLLI_ERROR_OPTION);
    assert_refused(good, OPTIONS(.reserved = {1}), COLLI_ERROR_OPTION);
    assert_refused(good, OPTIONS(.material_size = 3), COLLI_ERROR_OPTION);
    assert_refused(good, OPTIONS(.min_height = 1), COLLI_ERROR_NEGATIVE);
    assert_refused(good, OPTIONS(.max_height = INFINITY), COLLI_ERROR_NOT_FINITE);
    heights[3] = NAN;
    assert_refused(good, NULL, COLLI_ERROR_NOT_FINITE);
    heights[3] = 2e9f;
    assert_refused(good, NULL, COLLI_ERROR_LIMIT);
}

TEST(its_one_allocation_may_fail)
{
    const float heights[4] = {0};
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    colli_geometry *terrain = NULL;
    faulty_allocator_fail_nth(&heap, 1);
    assert_int_equal(
        colli_heightfield_create(FIELD(.size = {2, 2}), NULL, &heap.allocator, &terrain),
        COLLI_ERROR_MEMORY);
    assert_null(terrain);
    assert_int_equal(
        colli_heightfield_create(FIELD(.size = {2, 2}), NULL, &heap.allocator, &terrain), COLLI_OK);
    assert_between(heap.live_bytes, 1, 256);
    colli_geometry_destroy(terrain);
    assert_no_leaks(&heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_as_the_same_terrain_made_of_triangles),
        cmocka_unit_test(every_sample_type_and_layout_reads_the_same),
        cmocka_unit_test(a_hit_names_its_cell_triangle_and_material),
        cmocka_unit_test(no_ray_slips_through_a_sample_or_an_edge),
        cmocka_unit_test(a_long_sweep_meets_cells_in_proportion_to_its_length),
        cmocka_unit_test(edits_show_at_once_and_stay_within_the_range),
        cmocka_unit_test(flat_editable_terrain_can_be_raised_and_dug_by_default),
        cmocka_unit_test(bad_input_is_refused),
        cmocka_unit_test(its_one_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
