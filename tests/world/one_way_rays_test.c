/* Rays at geometry that a world has made one-way. */
#include "support/check.h"

#include <colli/mesh.h>
#include <colli/world.h>

static colli_world *one_way_world(const colli_geometry *geometry, colli_transform placement)
{
    colli_world *world;
    const colli_collider given = {
        .geometry = geometry, .placement = placement, .flags = COLLI_COLLIDER_ONE_WAY};
    assert_int_equal(colli_world_create(NULL, NULL, &world), COLLI_OK);
    assert_int_equal(colli_world_add(world, &given, NULL), COLLI_OK);
    return world;
}

static colli_geometry *mesh_of(const colli_vec3 *corners, uint32_t triangles)
{
    colli_geometry *mesh;
    const colli_triangles soup = {
        .vertices = corners, .vertex_count = 3 * triangles, .triangle_count = triangles};
    assert_int_equal(colli_mesh_create(&soup, NULL, NULL, &mesh), COLLI_OK);
    return mesh;
}

TEST(no_ray_leaks_through_a_t_junction)
{
    const colli_vec3 a = {-3, 0, -3}, b = {3.7f, 0, 2.9f}, side = {3.7f, 0, -3};
    const colli_vec3 edge = colli_vec3_sub(b, a), middle = colli_vec3_along(a, edge, 0.37f);
    const colli_vec3 corners[] = {a, {-3, 0, 2.9f}, b, a, middle, side, middle, b, side};
    colli_geometry *mesh = mesh_of(corners, 3);
    colli_world *world = one_way_world(mesh, (colli_transform){0});
    rng r = {1};
    for (int i = 0; i < 50000; i++) {
        colli_vec3 on_seam = colli_vec3_along(a, edge, random_between(&r, 0.1f, 0.9f));
        colli_vec3 back = random_point(&r, 1);
        back.y = 1.5f;
        colli_vec3 above = colli_vec3_add(on_seam, back), down = colli_vec3_scale(back, -2);
        colli_vec3 below = colli_vec3_sub(on_seam, back), up = colli_vec3_scale(back, 2);
        assert_int_equal(colli_world_ray(world, &above, &down, NULL, NULL), COLLI_HIT);
        assert_int_equal(colli_world_ray(world, &below, &up, NULL, NULL), COLLI_MISS);
    }
    colli_world_destroy(world);
    colli_geometry_destroy(mesh);
}

/* The wall leans back by 1 in 10, which the scale turns into 1 in 40: too steep to block. */
TEST(a_ray_goes_on_past_a_face_that_does_not_block)
{
    const colli_vec3 corners[] = {{0, 0, -9}, {0, 0, 9}, {1, 10, 0},
                                  {2, 0, -9}, {2, 0, 9}, {20, 0, 0}};
    colli_geometry *mesh = mesh_of(corners, 2);
    for (uint32_t stretched = 0; stretched < 2; stretched++) {
        colli_world *world =
            one_way_world(mesh, (colli_transform){.scale = {1, stretched ? 4 : 1, 1}});
        colli_hit hit;
        assert_int_equal(colli_world_ray(world, VEC(-2, 2, 0), VEC(16, -4, 0), NULL, &hit),
                         COLLI_HIT);
        assert_int_equal(hit.part, stretched);
        colli_world_destroy(world);
    }
    colli_geometry_destroy(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ray_leaks_through_a_t_junction),
        cmocka_unit_test(a_ray_goes_on_past_a_face_that_does_not_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
