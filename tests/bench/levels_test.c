/* The levels that the benchmark makes are what their header says. */
#include "scenes/scenes.h"
#include "support/check.h"

static void assert_spawns_are_clear(const bench_level *level)
{
    colli_geometry *mesh;
    assert_int_equal(colli_mesh_create(&level->triangles, NULL, &bench_allocator, &mesh), COLLI_OK);
    const colli_shape body = colli_shape_box(0.499f, 1, 0.499f);
    for (int i = 0; i < BENCH_SPAWNS; i++) {
        colli_vec3 centre = colli_vec3_add(level->spawns[i], *VEC(0, 1.5, 0));
        colli_hit hit;
        assert_int_equal(colli_geometry_overlap(mesh, NULL, &body, &centre, NULL, NULL, 0), 0);
        assert_int_equal(colli_geometry_ray(mesh, NULL, &centre, VEC(0, -3, 0), NULL, &hit),
                         COLLI_HIT);
        assert_near(hit.fraction, 0.5, 1e-4);
    }
}

TEST(rooms_are_closed_solids_wound_outward)
{
    const bench_level *level = bench_level_rooms(2);
    double volume = 0, expected = 4 * (3.5 * 1.125 * 2 / 2); /* the ramps */
    for (uint32_t i = 0; i < 3 * level->triangles.triangle_count; i += 3) {
        const colli_vec3 *v = level->vertices;
        const uint32_t *at = level->indices + i;
        volume += colli_vec3_dot(v[at[0]], colli_vec3_cross(v[at[1]], v[at[2]])) / 6;
    }
    for (uint32_t i = 0; i < level->box_count; i++) {
        colli_vec3 size = colli_vec3_sub(level->boxes[i].max, level->boxes[i].min);
        expected += size.x * size.y * size.z;
    }
    assert_near(volume, expected, 0.01);
    assert_spawns_are_clear(level);
    bench_memory_reset();
}

TEST(terrain_has_the_triangles_asked_for)
{
    const bench_level *level = bench_level_terrain(5000);
    assert_int_equal(level->triangles.triangle_count, 5000);
    assert_near(level->vertices[7 * 51 + 3].y, bench_terrain_height(3, 7), 0);
    assert_spawns_are_clear(level);
    assert_true(bench_memory_reset() > 5000 * 12);
    assert_int_equal(bench_memory_used(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_are_closed_solids_wound_outward),
        cmocka_unit_test(terrain_has_the_triangles_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
