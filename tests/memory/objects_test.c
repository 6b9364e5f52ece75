/* Measures the memory of each kind of object, for the table in docs/old-hardware.md. */
#include "scenes/scenes.h"
#include "support/faulty_allocator.h"

#include <math.h>

enum { COUNT = 1024 };

static faulty_allocator heap;

static int start(void **state)
{
    (void)state;
    faulty_allocator_init(&heap);
    return 0;
}

static int finish(void **state)
{
    (void)state;
    bench_memory_reset();
    return heap.live_blocks != 0;
}

/* What is held now, and the most that was held, in bytes for each of `count`. */
static void report(const char *what, size_t count, size_t limit)
{
    double held = ceil((double)heap.live_bytes / (double)count);
    double most = ceil((double)heap.peak_bytes / (double)count);
    print_message("%-36s %6.0f held, %6.0f at most\n", what, held, most);
    assert_true(held >= 1 && held <= (double)limit);
}

static void report_geometry(const char *what, size_t count, size_t limit, colli_geometry *geometry)
{
    report(what, count, limit);
    colli_geometry_destroy(geometry);
    heap.peak_bytes = 0;
}

TEST(meshes)
{
    const bench_level *levels[] = {bench_level_terrain(20000), bench_level_rooms(6)};
    for (int i = 0; i < 2; i++) {
        colli_geometry *mesh;
        BENCH_MUST(colli_mesh_create(&levels[i]->triangles, NULL, &heap.allocator, &mesh));
        report_geometry(i ? "mesh of rooms, a triangle" : "mesh of terrain, a triangle",
                        levels[i]->triangles.triangle_count, 36, mesh);
    }
}

TEST(brushes_and_box_sets)
{
    const bench_level *level = bench_level_rooms(6);
    uint32_t count = level->box_count;
    colli_brush *brushes = bench_allocate(count, sizeof *brushes);
    colli_obb *boxes = bench_allocate(count, sizeof *boxes);
    for (uint32_t i = 0; i < count; i++) {
        colli_vec3 low = level->boxes[i].min, high = level->boxes[i].max;
        colli_vec3 half = colli_vec3_scale(colli_vec3_sub(high, low), 0.5f);
        boxes[i] = (colli_obb){colli_vec3_add(low, half), half, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        colli_plane *planes = bench_allocate(6, sizeof *planes);
        for (int axis = 0; axis < 3; axis++) {
            colli_vec3 n = boxes[i].axes[axis];
            planes[axis] = (colli_plane){n, colli_vec3_dot(n, high)};
            planes[axis + 3] = (colli_plane){colli_vec3_scale(n, -1), -colli_vec3_dot(n, low)};
        }
        brushes[i] = (colli_brush){.planes = planes, .plane_count = 6};
    }
    colli_geometry *made;
    BENCH_MUST(colli_brush_create(brushes, count, NULL, &heap.allocator, &made));
    report_geometry("brushes, a box", count, 100, made);
    BENCH_MUST(colli_boxset_create(boxes, count, NULL, &heap.allocator, &made));
    report_geometry("box set, a box", count, 160, made);
}

TEST(geometry_that_is_read_in_place)
{
    static const uint16_t samples[256][256];
    const colli_voxels blocks = {.cells = samples, .size = {32, 32, 32}};
    const colli_heightfield terrain = {
        .samples = samples, .size = {256, 256}, .sample_type = COLLI_SAMPLE_UINT16};
    colli_geometry *made;
    BENCH_MUST(colli_voxels_create(&blocks, NULL, &heap.allocator, &made));
    report_geometry("voxels", 1, 300, made);
    BENCH_MUST(colli_heightfield_create(&terrain, NULL, &heap.allocator, &made));
    report_geometry("heightfield of 256 x 256", 1, 300, made);
}

TEST(grids)
{
    colli_grid *grid;
    BENCH_MUST(colli_grid_create(&(colli_grid_options){.capacity = COUNT}, &heap.allocator, &grid));
    rng r = {1};
    for (uint32_t key = 0; key < COUNT; key++) {
        colli_vec3 low = random_point(&r, 20);
        BENCH_MUST(colli_grid_insert(grid, key,
                                     &(colli_aabb){low, colli_vec3_add(low, *VEC(1, 2, 1))}, 0));
    }
    report("grid, a box", COUNT, 64);
    BENCH_MUST(colli_grid_pairs(grid, NULL, NULL, 0));
    report("grid that lists pairs, a box", COUNT, 160);
    colli_grid_destroy(grid);
}

TEST(worlds)
{
    colli_world *world;
    BENCH_MUST(
        colli_world_create(&(colli_world_options){.capacity = COUNT}, &heap.allocator, &world));
    rng r = {2};
    for (uint32_t i = 0; i < COUNT; i++) {
        colli_collider ball = {.shape = colli_shape_sphere(1)};
        ball.placement.position = random_point(&r, 20);
        BENCH_MUST(colli_world_add(world, &ball, NULL));
    }
    report("world, a collider", COUNT, 800);
    colli_world_destroy(world);
}

TEST(characters)
{
    colli_world *world;
    colli_character *character;
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    BENCH_MUST(colli_world_create(NULL, &heap.allocator, &world));
    report("empty world", 1, 2000);
    colli_world_destroy(world);
    heap.peak_bytes = 0;
    BENCH_MUST(colli_world_create(NULL, &bench_allocator, &world));
    BENCH_MUST(
        colli_character_create(world, &body, VEC(0, 0, 0), NULL, &heap.allocator, &character));
    report("character", 1, 15000);
    colli_character_destroy(character);
    colli_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(meshes, start, finish),
        cmocka_unit_test_setup_teardown(brushes_and_box_sets, start, finish),
        cmocka_unit_test_setup_teardown(geometry_that_is_read_in_place, start, finish),
        cmocka_unit_test_setup_teardown(grids, start, finish),
        cmocka_unit_test_setup_teardown(worlds, start, finish),
        cmocka_unit_test_setup_teardown(characters, start, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
