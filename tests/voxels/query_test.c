/* Queries on blocks, through the public interface. */
#include "support/faulty_allocator.h"
#include "support/twins.h"

#include <colli/colli.h>
#include <math.h>

enum { AIR, SLAB, STAIR, WATER, STONE, SIDE = 12 };

static const colli_aabb steps[3] = {
    {{0, 0, 0}, {1, 0.5f, 1}}, {{0.5f, 0.5f, 0}, {1, 1, 1}}, {{0, 0, 0}, {1, 1, 1}}};
static const colli_block blocks[] = {
    [SLAB] = {steps, 1, {0}}, [STAIR] = {steps, 2, {0}}, [WATER] = {NULL, 0, {0}}};
static const colli_voxels_options table = {.blocks = blocks, .block_count = 4};

static colli_geometry *make(const colli_voxels *voxels, const colli_voxels_options *options)
{
    colli_geometry *land = NULL;
    assert_int_equal(colli_voxels_create(voxels, options, NULL, &land), COLLI_OK);
    return land;
}

/* The ground is all below y = 0. Counts its calls. */
static uint32_t flat_ground(void *user, int32_t x, int32_t y, int32_t z)
{
    (void)x, (void)z;
    ++*(uint64_t *)user;
    return y < 0 ? STONE : AIR;
}

static uint32_t from_array(void *user, int32_t x, int32_t y, int32_t z)
{
    assert_true(x >= -6 && x < 6 && y >= -6 && y < 6 && z >= -6 && z < 6);
    return ((const uint8_t *)user)[((z + 6) * SIDE + y + 6) * SIDE + x + 6];
}

TEST(blocks_answer_as_their_triangles_do)
{
    static uint8_t bytes[SIDE * SIDE * SIDE];
    static test_solid solids[400];
    uint32_t count = 0;
    rng r = {1};
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        uint32_t type = random_below(&r, 8) ? AIR : 1 + random_below(&r, 5);
        int row = i / SIDE;
        colli_vec3 cell = *VEC(i % SIDE - 6, row % SIDE - 6, (int)(row / SIDE) - 6);
        bytes[i] = (uint8_t)type;
        const colli_aabb *boxes = type >= STONE ? &steps[2] : steps;
        for (uint32_t k = 0; k < (type >= STONE ? 1 : blocks[type].box_count); k++)
            solids[count++] =
                solid_box(colli_vec3_add(cell, boxes[k].min), colli_vec3_add(cell, boxes[k].max));
    }
    colli_voxels voxels = {.cells = bytes, .first = {-6, -6, -6}, .size = {SIDE, SIDE, SIDE}};
    for (int by_callback = 0; by_callback < 2; by_callback++) {
        colli_geometry *land = make(&voxels, &table);
        assert_same_as_triangles(land, solids, count, 7, &r);
        colli_geometry_destroy(land);
        voxels.cells = NULL;
        voxels.block_at = from_array;
        voxels.user = bytes;
    }
}

static colli_hit ray_hit(const colli_geometry *land, const colli_vec3 *from, const colli_vec3 *move)
{
    colli_hit hit;
    assert_int_equal(colli_geometry_ray(land, NULL, from, move, NULL, &hit), COLLI_HIT);
    return hit;
}

TEST(arrays_of_any_layout_show_edits_at_once)
{
    struct {
        uint16_t light, type;
    } by_x[2][3][4] = {0};
    uint32_t wide[4][3][2] = {0};
    colli_voxels layouts[2] = {
        {.cells = &by_x[0][0][0].type, .size = {2, 3, 4}, .type_size = 2, .stride = {48, 16, 4}},
        {.cells = wide, .size = {2, 3, 4}, .type_size = 4}};
    for (int i = 0; i < 2; i++) {
        colli_geometry *land = make(&layouts[i], NULL);
        colli_vec3 from = {1.5f, 9, 3.5f}, down = {0, -20, 0};
        assert_int_equal(colli_geometry_ray(land, NULL, &from, &down, NULL, NULL), COLLI_MISS);
        if (i) wide[3][1][1] = 70000;
        else by_x[1][1][3].type = 700;
        colli_hit hit = ray_hit(land, &from, &down);
        assert_true(hit.cell[0] == 1 && hit.cell[1] == 1 && hit.cell[2] == 3);
        assert_int_equal(hit.material, i ? 70000 : 700);
        colli_filter filter = {.skip_materials = 16};
        assert_int_equal(colli_geometry_ray(land, NULL, &from, &down, &filter, NULL), COLLI_MISS);
        colli_geometry_destroy(land);
    }
}

/* Also at the very edges and corners of cells, where a hidden face is as near as the top. */
TEST(rays_give_the_cell_and_the_open_face)
{
    uint64_t reads = 0;
    colli_geometry *land = make(&(colli_voxels){.block_at = flat_ground, .user = &reads}, NULL);
    rng r = {2};
    for (int round = 0; round < 20000; round++) {
        colli_vec3 aim = random_point(&r, round % 3 ? 9 : 9000), back = random_point(&r, 4);
        if (round & 1) aim.x = floorf(aim.x), back.x = floorf(back.x);
        if (round & 2) aim.z = floorf(aim.z), back.z = floorf(back.z);
        aim.y = 0;
        back.y = (float)(1 + random_below(&r, 7));
        colli_vec3 from = colli_vec3_add(aim, back), move = colli_vec3_scale(back, -3);
        colli_hit hit = ray_hit(land, &from, &move);
        assert_near(hit.fraction, 1.0 / 3, 1e-5);
        assert_vec_near(hit.surface_normal, 0, 1, 0, 0);
        assert_int_equal(hit.cell[1], -1);
        assert_near(hit.cell[0] + 0.5, aim.x, 0.505);
        assert_near(hit.cell[2] + 0.5, aim.z, 0.505);
    }
    colli_geometry_destroy(land);
}

TEST(a_ray_from_the_surface_is_blocked_only_going_in)
{
    uint64_t reads = 0;
    colli_geometry *land = make(&(colli_voxels){.block_at = flat_ground, .user = &reads}, NULL);
    for (int i = 0; i < 4 * 9; i++) {
        colli_vec3 from = *VEC(i & 1 ? 3 : 3.5, 0, i & 2 ? -2 : -2.5);
        int x = i / 4 % 3 - 1, z = i / 12 - 1;
        assert_int_equal(colli_geometry_ray(land, NULL, &from, VEC(x, 0.1, z), NULL, NULL),
                         COLLI_MISS);
        colli_hit hit = ray_hit(land, &from, VEC(x, -0.1, z));
        assert_near(hit.fraction, 0, 0);
        if (i % 4 == 0 || i / 4 == 4) assert_vec_near(hit.normal, 0, 1, 0, 0);
    }
    colli_hit hit;
    assert_int_equal(colli_geometry_ray(land, NULL, VEC(0.5, -0.25, 0.5), VEC(0, 0, 0), NULL, &hit),
                     COLLI_INSIDE);
    assert_true(hit.flags == COLLI_HIT_INSIDE && hit.fraction == 0 && hit.distance == -0.25f);
    assert_vec_near(hit.point, 0.5, 0, 0.5, 0);
    colli_geometry_destroy(land);
}

TEST(long_casts_read_only_the_cells_on_their_way)
{
    uint64_t reads = 0;
    colli_geometry *land = make(&(colli_voxels){.block_at = flat_ground, .user = &reads}, NULL);
    colli_vec3 from = {0.3f, 1000, 0.6f}, move = {-1e6f, -2e6f, 1.5e6f};
    assert_near(ray_hit(land, &from, &move).fraction, 5e-4, 1e-8);
    assert_in_range(reads, 1000, 4000);
    reads = 0;
    colli_shape box = colli_shape_box(0.5f, 1, 0.5f);
    colli_hit hit;
    assert_int_equal(colli_geometry_sweep(land, NULL, &box, &from, &move, NULL, &hit), COLLI_HIT);
    assert_near(hit.fraction, 999 / 2e6, 1e-8);
    assert_in_range(reads, 1000, 25000);
    reads = 0;
    assert_int_equal(colli_geometry_closest(land, NULL, NULL, VEC(5, 20, 5), 1e9f, NULL, &hit),
                     COLLI_HIT);
    assert_near(hit.distance, 20, 1e-4);
    assert_in_range(reads, 40 * 40 * 40, 250000);
    colli_geometry_destroy(land);
}

static uint32_t one_block(void *user, int32_t x, int32_t y, int32_t z)
{
    const int32_t *cell = user;
    return x == cell[0] && y == cell[1] && z == cell[2];
}

TEST(long_casts_do_not_drift_past_a_block)
{
    int32_t cell[3];
    colli_geometry *land = make(&(colli_voxels){.block_at = one_block, .user = cell}, NULL);
    rng r = {4};
    for (int round = 0; round < 600; round++) {
        colli_vec3 from = random_point(&r, 3000), move = random_point(&r, round % 20 ? 30 : 20000);
        float half = round % 2 ? 0.02f : 1.3f;
        double t = random_between(&r, 0, 1), reach = round % 2 ? 0 : half - 0.02;
        colli_vec3 side = random_point(&r, 1);
        cell[0] = (int32_t)floor(from.x + t * move.x + copysign(reach, side.x));
        cell[1] = (int32_t)floor(from.y + t * move.y + copysign(reach, side.y));
        cell[2] = (int32_t)floor(from.z + t * move.z + copysign(reach, side.z));
        colli_shape box = colli_shape_box(half, half, half);
        assert_true(colli_geometry_sweep(land, NULL, &box, &from, &move, NULL, NULL) > 0);
        if (round % 2) assert_true(colli_geometry_ray(land, NULL, &from, &move, NULL, NULL) > 0);
    }
    colli_geometry_destroy(land);
}

TEST(huge_queries_stop_short_at_the_limit)
{
    uint64_t reads = 0;
    colli_voxels voxels = {.block_at = flat_ground, .user = &reads};
    colli_geometry *land = make(&voxels, &(colli_voxels_options){.max_reads = 1000});
    colli_hit hit = ray_hit(land, VEC(0.5, 5.5, 0.5), VEC(1e9, 0, 0));
    assert_int_equal(hit.part, COLLI_VOXELS_UNREAD);
    assert_near(hit.point.x, 1000, 200);
    assert_in_range(reads, 1, 2000);

    assert_int_equal(colli_geometry_closest(land, NULL, NULL, VEC(0, 500, 0), 1e9f, NULL, &hit),
                     COLLI_HIT);
    assert_int_equal(hit.part, COLLI_VOXELS_UNREAD);
    assert_between(hit.distance, 4, 5);

    colli_shape giant = colli_shape_box(1e9f, 1e9f, 1e9f);
    assert_true(colli_geometry_overlap(land, NULL, &giant, VEC(0, 0, 0), NULL, &hit, 1) > 0);
    assert_int_equal(
        colli_geometry_sweep(land, NULL, &giant, VEC(0, 0, 0), VEC(1e9, -1e9, 3), NULL, &hit),
        COLLI_INSIDE);
    assert_in_range(reads, 1, 8000);
    assert_int_equal(colli_geometry_ray(land, NULL, VEC(1e9, 0, 0), VEC(0, -9, 0), NULL, &hit),
                     COLLI_MISS);
    colli_geometry_destroy(land);
}

TEST(a_large_box_lists_each_block_once)
{
    static uint8_t cells[70][40][50];
    rng r = {3};
    colli_geometry *land = make(&(colli_voxels){.cells = cells, .size = {50, 40, 70}}, NULL);
    for (int i = 0; i < 500; i++) {
        uint32_t at = random_below(&r, sizeof cells);
        cells[at / 2000][at / 50 % 40][at % 50] = STONE;
    }
    for (int round = 0; round < 20; round++) {
        colli_vec3 at = colli_vec3_add(random_point(&r, 40), *VEC(25, 20, 35));
        colli_shape box = colli_shape_box(45, 30, 50);
        int expected = 0;
        for (int z = 0; z < 70; z++)
            for (int y = 0; y < 40; y++)
                for (int x = 0; x < 50; x++)
                    expected += cells[z][y][x] && fabs(x + 0.5 - at.x) < 45.5 &&
                                fabs(y + 0.5 - at.y) < 30.5 && fabs(z + 0.5 - at.z) < 50.5;
        assert_int_equal(colli_geometry_overlap(land, NULL, &box, &at, NULL, NULL, 0), expected);
    }
    colli_geometry_destroy(land);
}

TEST(would_a_block_overlap)
{
    uint8_t empty = AIR;
    colli_geometry *land = make(&(colli_voxels){.cells = &empty, .size = {1, 1, 1}}, &table);
    static const struct {
        colli_vec3 at;
        uint32_t type;
        colli_status status;
    } cases[] = {{{2.5f, 4.9f, -0.5f}, STONE, COLLI_MISS}, {{2.5f, 4.89f, -0.5f}, STONE, COLLI_HIT},
                 {{2.5f, 4.4f, -0.5f}, SLAB, COLLI_MISS},  {{2.5f, 4.4f, -0.5f}, STAIR, COLLI_HIT},
                 {{2.2f, 4.4f, -0.5f}, STAIR, COLLI_MISS}, {{2.5f, 3.5f, -0.5f}, WATER, COLLI_MISS},
                 {{2.5f, 3.5f, -0.5f}, AIR, COLLI_MISS},   {{3.3f, 3.5f, -0.5f}, 99, COLLI_MISS}};
    const int32_t cell[3] = {2, 3, -1};
    colli_transform place = {{100, 0, 7}, {0, 1, 0, 1}, {0.5f, 0.5f, 0.5f}};
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        uint32_t kind = i % 2 ? COLLI_SHAPE_CAPSULE : COLLI_SHAPE_BOX, type = cases[i / 2].type;
        colli_shape body = colli_shape_make(kind, 0.3f, 0.9f, 0.3f);
        colli_vec3 at = cases[i / 2].at;
        assert_int_equal(colli_voxels_would_overlap(land, NULL, cell, type, &body, &at),
                         cases[i / 2].status);
        body.half = colli_vec3_scale(body.half, 0.5f);
        colli_transform_to_world(&place, &at, &at);
        assert_int_equal(colli_voxels_would_overlap(land, &place, cell, type, &body, &at),
                         cases[i / 2].status);
    }
    colli_shape ball = colli_shape_sphere(1), bad = colli_shape_sphere(-1);
    const colli_vec3 *at = VEC(0, 0, 0);
    const int32_t far[3] = {0, INT32_MIN, 0};
    assert_int_equal(colli_voxels_would_overlap(NULL, NULL, cell, 1, &ball, at), COLLI_ERROR_NULL);
    assert_int_equal(colli_voxels_would_overlap(land, NULL, NULL, 1, &ball, at), COLLI_ERROR_NULL);
    assert_int_equal(colli_voxels_would_overlap(land, NULL, cell, 1, NULL, at), COLLI_ERROR_NULL);
    assert_int_equal(colli_voxels_would_overlap(land, NULL, far, 1, &ball, at), COLLI_ERROR_INDEX);
    assert_int_equal(colli_voxels_would_overlap(land, NULL, cell, 1, &bad, at),
                     COLLI_ERROR_NEGATIVE);
    assert_int_equal(colli_voxels_would_overlap(land, NULL, cell, 1, &ball, VEC(0, NAN, 0)),
                     COLLI_ERROR_NOT_FINITE);
    colli_geometry_destroy(land);
    land = brushes_of(NULL, 0);
    assert_int_equal(colli_voxels_would_overlap(land, NULL, cell, 1, &ball, at), COLLI_ERROR_KIND);
    colli_geometry_destroy(land);
}

static colli_status refusal(const colli_voxels *voxels, const colli_voxels_options *options)
{
    colli_geometry *land = NULL;
    colli_status status = colli_voxels_create(voxels, options, NULL, &land);
    assert_null(land);
    return status;
}

TEST(bad_descriptions_are_refused)
{
    static const struct {
        colli_voxels voxels;
        colli_status status;
    } cases[] = {{{.size = {1, 1, 1}}, COLLI_ERROR_NULL},
                 {{.cells = "", .block_at = from_array}, COLLI_ERROR_OPTION},
                 {{.cells = "", .size = {1, 0, 1}}, COLLI_ERROR_DEGENERATE},
                 {{.cells = "", .size = {1, 1, ~0u}}, COLLI_ERROR_LIMIT},
                 {{.cells = "", .size = {1, 1, 1}, .first = {INT32_MIN}}, COLLI_ERROR_LIMIT},
                 {{.cells = "", .size = {1, 1, 1}, .first = {COLLI_MAX_CELL}}, COLLI_ERROR_LIMIT},
                 {{.cells = "", .size = {1 << 22, 1 << 22, 1 << 22}}, COLLI_ERROR_LIMIT},
                 {{.cells = "", .size = {1, 1, 1}, .type_size = 3}, COLLI_ERROR_OPTION},
                 {{.cells = "", .size = {1, 1, 1}, .stride = {1, 0, 1}}, COLLI_ERROR_OPTION},
                 {{.cells = "", .size = {1, 1, 1}, .reserved = {1}}, COLLI_ERROR_OPTION}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(refusal(&cases[i].voxels, NULL), cases[i].status);
    assert_int_equal(refusal(NULL, NULL), COLLI_ERROR_NULL);
}

TEST(bad_tables_and_no_memory)
{
    static const colli_aabb odd[3] = {
        {{0, 0, 0}, {1, NAN, 1}}, {{0, 1, 0}, {1, 0, 1}}, {{0, 0, 0}, {1, 1.5f, 1}}};
    static const struct {
        colli_block block;
        colli_status status;
    } cases[] = {{{odd, 1, {0}}, COLLI_ERROR_NOT_FINITE}, {{odd + 1, 1, {0}}, COLLI_ERROR_NEGATIVE},
                 {{odd + 2, 1, {0}}, COLLI_ERROR_LIMIT},  {{NULL, 1, {0}}, COLLI_ERROR_NULL},
                 {{steps, 65, {0}}, COLLI_ERROR_LIMIT},   {{steps, 1, {1}}, COLLI_ERROR_OPTION}};
    colli_voxels voxels = {.cells = "", .size = {1, 1, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        colli_block two[2] = {[1] = cases[i].block};
        assert_int_equal(refusal(&voxels, &(colli_voxels_options){.blocks = two, 2}),
                         cases[i].status);
    }
    assert_int_equal(refusal(&voxels, &(colli_voxels_options){.block_count = 1}), COLLI_ERROR_NULL);
    assert_int_equal(refusal(&voxels, &(colli_voxels_options){.blocks = blocks, ~0u}),
                     COLLI_ERROR_LIMIT);
    assert_int_equal(refusal(&voxels, &(colli_voxels_options){.reserved = {1}}),
                     COLLI_ERROR_OPTION);
    assert_int_equal(colli_voxels_create(&voxels, NULL, NULL, NULL), COLLI_ERROR_NULL);

    faulty_allocator heap;
    faulty_allocator_init(&heap);
    faulty_allocator_fail_nth(&heap, 1);
    colli_geometry *land = NULL;
    assert_int_equal(colli_voxels_create(&voxels, &table, &heap.allocator, &land),
                     COLLI_ERROR_MEMORY);
    assert_null(land);
    assert_int_equal(colli_voxels_create(&voxels, &table, &heap.allocator, &land), COLLI_OK);
    colli_geometry_destroy(land);
    assert_no_leaks(&heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_answer_as_their_triangles_do),
        cmocka_unit_test(arrays_of_any_layout_show_edits_at_once),
        cmocka_unit_test(rays_give_the_cell_and_the_open_face),
        cmocka_unit_test(a_ray_from_the_surface_is_blocked_only_going_in),
        cmocka_unit_test(long_casts_read_only_the_cells_on_their_way),
        cmocka_unit_test(long_casts_do_not_drift_past_a_block),
        cmocka_unit_test(huge_queries_stop_short_at_the_limit),
        cmocka_unit_test(a_large_box_lists_each_block_once),
        cmocka_unit_test(would_a_block_overlap),
        cmocka_unit_test(bad_descriptions_are_refused),
        cmocka_unit_test(bad_tables_and_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
