/* Queries on brushes, through the public interface. */
#include "support/twins.h"

#include <colli/colli.h>
#include <math.h>

#define DEGREE 0.017453293f

static const float wedge[3][2] = {{0, 0}, {4, 0}, {4, 1}};

static colli_transform turned(colli_vec3 axis, float degrees)
{
    colli_transform turn = {0};
    assert_int_equal(colli_quat_from_axis_angle(&axis, degrees * DEGREE, &turn.rotation), COLLI_OK);
    return turn;
}

TEST(brushes_answer_as_their_triangles_do)
{
    static test_solid solids[80];
    rng r = {1};
    for (int i = 0; i < 80; i++) solids[i] = random_solid(&r, random_point(&r, 9));
    colli_geometry *level = brushes_of(solids, 80);
    assert_same_as_triangles(level, solids, 80, 10, &r);
    colli_geometry_destroy(level);
}

static colli_hit sweep_cube_at(colli_geometry *level)
{
    colli_shape cube = colli_shape_box(0.5f, 0.5f, 0.5f);
    colli_hit hit;
    assert_int_equal(
        colli_geometry_sweep(level, NULL, &cube, VEC(-3, 0.2, 0), VEC(4, 0, 0), NULL, &hit),
        COLLI_HIT);
    colli_geometry_destroy(level);
    return hit;
}

TEST(wedge_bevel)
{
    test_solid solid = solid_prism(wedge, 3, 2, 1, NULL);
    colli_hit hit = sweep_cube_at(brushes_of(&solid, 1));
    assert_near(hit.fraction, 0.625, 1e-4);
    assert_vec_near(hit.normal, -1, 0, 0, 1e-5);
    assert_vec_near(hit.surface_normal, -1 / sqrt(17), 4 / sqrt(17), 0, 1e-5);
    static const float angles[3] = {0.2f, 1, 30};
    for (int i = 0; i < 9; i++) {
        colli_transform turn = turned(*VEC(i % 3 == 0, i % 3 == 1, i % 3 == 2), angles[i / 3]);
        solid = solid_prism(wedge, 3, 2, 1, &turn);
        assert_near(sweep_cube_at(brushes_of(&solid, 1)).fraction,
                    sweep_cube_at(mesh_of_solids(&solid, 1)).fraction, 1e-4);
    }
}

static void slide_along_ramp(float degrees)
{
    static const float section[3][2] = {{-3, -4}, {3, -4}, {-3, 4}}; /* its x becomes z */
    colli_transform turn = turned(*VEC(0, 1, 0), degrees);
    test_solid solids[10];
    for (int i = 0; i < 10; i++) {
        colli_transform place = turned(*VEC(0, 1, 0), degrees - 90);
        colli_transform_to_world(&turn, VEC(4 + 8 * i, 0, 0), &place.position);
        solids[i] = solid_prism(section, 3, 4, 1, &place);
    }
    colli_geometry *level = brushes_of(solids, 10);
    colli_shape box = colli_shape_box(0.3f, 0.9f, 0.3f);
    colli_vec3 n, along;
    colli_transform_to_world(&turn, VEC(0, 0.6, 0.8), &n);
    colli_transform_to_world(&turn, VEC(1, 0, 0), &along);
    float reach = 0.3f * (fabsf(n.x) + fabsf(n.z)) + 0.9f * n.y;
    colli_vec3 at = colli_vec3_along(along, n, reach + 0.03f);
    colli_vec3 move = colli_vec3_along(along, n, -0.005f);
    uint32_t contacts = 0;
    for (int tick = 0; tick < 70; tick++) {
        colli_slide_result result;
        assert_in_range(colli_slide_geometry(level, NULL, &box, &at, &move, NULL, &at, &result),
                        COLLI_MISS, COLLI_HIT);
        for (uint32_t i = 0; i < result.contact_count; i++, contacts++)
            assert_vec_near(result.contacts[i].normal, n.x, n.y, n.z, 0.05 * DEGREE);
    }
    assert_true(contacts > 30);
    assert_near(colli_vec3_dot(at, along), 71, 0.01);
    colli_geometry_destroy(level);
}

TEST(brush_ramp_seam)
{
    slide_along_ramp(0);
    slide_along_ramp(30);
}

/* Two brushes fill a block, and each ray runs in the plane that they share. */
TEST(no_ray_slips_between_flush_brushes)
{
    static const float halves[2][3][2] = {{{-1, -1}, {1, -1}, {1, 1}}, {{-1, -1}, {1, 1}, {-1, 1}}};
    rng r = {2};
    for (int round = 0; round < 2000; round++) {
        colli_transform place = {.position = random_point(&r, 50)};
        if (round % 4) place.rotation = random_rotation(&r);
        test_solid solids[2] = {solid_prism(halves[0], 3, 1, 1, &place),
                                solid_prism(halves[1], 3, 1, 1, &place)};
        float seam = random_between(&r, -0.9f, 0.9f), lean = random_between(&r, -0.9f, 0.9f);
        colli_vec3 from, to, local = {lean, lean, 3}, aim = {seam, seam, 0};
        if (round % 8 == 0) { /* two boxes */
            float x = place.position.x, y = place.position.y, z = place.position.z;
            solids[0] = solid_box(*VEC(x - 1.3f, y - 2, z - 1), *VEC(x, y + 2, z + 1));
            solids[1] = solid_box(*VEC(x, y - 2, z - 1), *VEC(x + 7.7f, y + 2, z + 1));
            local.x = aim.x = 0;
        }
        colli_transform_to_world(&place, &local, &from);
        colli_transform_to_world(&place, &aim, &to);
        colli_vec3 move = colli_vec3_sub(to, from);
        colli_geometry *level = brushes_of(solids, 2);
        colli_hit hit;
        assert_int_equal(colli_geometry_ray(level, NULL, &from, &move, NULL, &hit), COLLI_HIT);
        assert_near(hit.fraction, 2.0 / 3, 1e-4);
        assert_int_equal(colli_brush_contents(level, NULL, &to, NULL), COLLI_HIT);
        colli_geometry_destroy(level);
    }
}

static uint32_t first_contents(const colli_geometry *level, uint32_t skipped, uint32_t part)
{
    colli_filter filter = {.skip_materials = skipped};
    colli_shape ball = colli_shape_sphere(0.2f);
    colli_hit by_ray, by_sweep;
    assert_int_equal(colli_geometry_ray(level, NULL, VEC(-1, 0, 0), VEC(9, 0, 0), &filter, &by_ray),
                     COLLI_HIT);
    assert_int_equal(
        colli_geometry_sweep(level, NULL, &ball, VEC(-1, 0, 0), VEC(9, 0, 0), &filter, &by_sweep),
        COLLI_HIT);
    assert_true(by_ray.part == part && by_sweep.part == part);
    assert_int_equal(by_ray.material, by_sweep.material);
    return by_ray.material;
}

TEST(contents_decide_what_blocks)
{
    static const uint32_t contents[3] = {COLLI_CONTENTS_WATER, COLLI_CONTENTS_CLIP, 0};
    test_solid solids[3];
    colli_brush brushes[3];
    for (int i = 0; i < 3; i++) {
        solids[i] = solid_box(*VEC(i, -1, -1), *VEC(i + 1.5, 1, 1));
        brushes[i] = (colli_brush){solids[i].planes, 6, contents[i], {0}};
    }
    colli_geometry *level;
    uint32_t found;
    assert_int_equal(colli_brush_create(brushes, 3, NULL, NULL, &level), COLLI_OK);
    assert_int_equal(colli_geometry_kind(level), COLLI_GEOMETRY_BRUSH);
    assert_int_equal(first_contents(level, 0, 1), COLLI_CONTENTS_CLIP);
    assert_int_equal(first_contents(level, COLLI_CONTENTS_CLIP, 2), COLLI_CONTENTS_SOLID);
    assert_int_equal(colli_brush_contents(level, NULL, VEC(1.2, 0, 0), &found), COLLI_HIT);
    assert_int_equal(found, COLLI_CONTENTS_WATER | COLLI_CONTENTS_CLIP);
    colli_geometry_destroy(level);

    colli_brush_options options = {.blocking = COLLI_CONTENTS_WATER};
    assert_int_equal(colli_brush_create(brushes, 3, &options, NULL, &level), COLLI_OK);
    assert_int_equal(first_contents(level, 0, 0), COLLI_CONTENTS_WATER);
    colli_geometry_destroy(level);

    level = mesh_of_solids(solids, 3);
    assert_int_equal(colli_brush_contents(level, NULL, VEC(0, 0, 0), &found), COLLI_ERROR_KIND);
    colli_geometry_destroy(level);
}

TEST(a_one_way_ramp_stops_rays_from_above_only)
{
    const test_solid solid = solid_prism(wedge, 3, 1, 1, NULL);
    colli_geometry *ramp = brushes_of(&solid, 1);
    const colli_collider collider = {.geometry = ramp, .flags = COLLI_COLLIDER_ONE_WAY};
    colli_world *world;
    colli_hit hit;
    assert_int_equal(colli_world_create(NULL, NULL, &world), COLLI_OK);
    assert_int_equal(colli_world_add(world, &collider, NULL), COLLI_OK);
    assert_int_equal(colli_world_ray(world, VEC(2, 2, 0), VEC(0, -4, 0), NULL, &hit), COLLI_HIT);
    assert_near(hit.point.y, 0.5, 1e-6);
    assert_near(hit.normal.y, 4 / sqrt(17), 1e-6);
    assert_int_equal(colli_world_ray(world, VEC(2, -2, 0), VEC(0, 4, 0), NULL, &hit), COLLI_MISS);
    colli_world_destroy(world);
    colli_geometry_destroy(ramp);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brushes_answer_as_their_triangles_do),
        cmocka_unit_test(wedge_bevel),
        cmocka_unit_test(brush_ramp_seam),
        cmocka_unit_test(no_ray_slips_between_flush_brushes),
        cmocka_unit_test(contents_decide_what_blocks),
        cmocka_unit_test(a_one_way_ramp_stops_rays_from_above_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
