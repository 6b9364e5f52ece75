/* Rays at the seams of a floor of flush boxes, as one box set and as colliders of their own. */
#include "support/check.h"

#include <colli/colli.h>

enum { SIDE = 6, TILES = SIDE * SIDE, RAYS = 3000 };

typedef struct tiled_floor {
    colli_transform placement;
    colli_geometry *set;
    colli_world *world;
} tiled_floor;

static colli_vec3 placed(const tiled_floor *f, colli_vec3 point)
{
    assert_int_equal(colli_transform_to_world(&f->placement, &point, &point), COLLI_OK);
    return point;
}

/* Its top is at y = 0. */
static tiled_floor lay_tiles(float size, colli_transform placement)
{
    tiled_floor f = {placement, NULL, NULL};
    colli_obb tiles[TILES];
    const float half = size / 2;
    assert_int_equal(colli_world_create(NULL, NULL, &f.world), COLLI_OK);
    for (int i = 0; i < TILES; i++) {
        int x = i % SIDE, z = i / SIDE;
        colli_vec3 centre = {(float)x * size + half, -half, (float)z * size + half};
        tiles[i] = (colli_obb){centre, {half, half, half}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        colli_collider tile = {.shape = colli_shape_box(half, half, half), .placement = placement};
        tile.placement.position = placed(&f, centre);
        assert_int_equal(colli_world_add(f.world, &tile, NULL), COLLI_OK);
    }
    assert_int_equal(colli_boxset_create(tiles, TILES, NULL, NULL, &f.set), COLLI_OK);
    return f;
}

static colli_status shoot(const tiled_floor *f, int at_colliders, colli_vec3 from, colli_vec3 move,
                          colli_hit *hit)
{
    return at_colliders ? colli_world_ray(f->world, &from, &move, NULL, hit)
                        : colli_geometry_ray(f->set, &f->placement, &from, &move, NULL, hit);
}

/* Aims at seams and at corners of four tiles: straight down, along a seam, and from anywhere.
 * A ray that starts on the floor, right beside a seam, is free to leave. */
static void shoot_at_seams(float size, colli_transform placement)
{
    tiled_floor f = lay_tiles(size, placement);
    const colli_vec3 up = colli_vec3_sub(placed(&f, *VEC(0, 1, 0)), placement.position);
    rng r = {7};
    for (int i = 0; i < RAYS; i++) {
        float x = (float)(1 + random_below(&r, SIDE - 1));
        float z = i % 2 ? random_between(&r, 1, SIDE - 1) : (float)(1 + random_below(&r, SIDE - 1));
        colli_vec3 aim = {x * size, 0, z * size}, back = random_point(&r, 4);
        back.y = random_between(&r, 1, 5);
        if (i % 3 < 2) back.x = 0;
        if (i % 3 < 1) back.z = 0;
        colli_vec3 from = placed(&f, colli_vec3_add(aim, back));
        colli_vec3 move = colli_vec3_scale(colli_vec3_sub(placed(&f, aim), from), 2);
        for (int way = 0; way < 2; way++) {
            colli_hit hit;
            assert_int_equal(shoot(&f, way, from, move, &hit), COLLI_HIT);
            assert_near(hit.fraction, 0.5, 1e-4);
            assert_near(colli_vec3_dot(hit.normal, up), 1, 1e-4);
            assert_near(colli_vec3_dot(hit.surface_normal, up), 1, 1e-4);
            colli_vec3 away = colli_vec3_scale(move, -1);
            colli_vec3 beside = {aim.x + random_between(&r, -2e-6f, 2e-6f), 0, aim.z};
            assert_int_equal(shoot(&f, way, placed(&f, beside), away, NULL), COLLI_MISS);
        }
    }
    colli_world_destroy(f.world);
    colli_geometry_destroy(f.set);
}

TEST(ray_in_face_plane) { shoot_at_seams(1, (colli_transform){.position = {0, 0, 0}}); }

TEST(tiles_whose_size_rounds)
{
    shoot_at_seams(0.3f, (colli_transform){.position = {0, 0, 0}});
    shoot_at_seams(1.7f, (colli_transform){.position = {300.1f, -20.7f, -77.3f}});
}

TEST(turned_tiles)
{
    rng r = {3};
    for (int i = 0; i < 3; i++)
        shoot_at_seams(0.7f, (colli_transform){.position = random_point(&r, 50),
                                               .rotation = random_rotation(&r)});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ray_in_face_plane),
        cmocka_unit_test(tiles_whose_size_rounds),
        cmocka_unit_test(turned_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
