/* Every shape, sliding through a world. */
#include "support/reference.h"

#include <colli/mesh.h>
#include <math.h>

enum { RINGS = 6, SECTORS = 9, WALLS = 2 * RINGS * SECTORS, PROPS = SHAPE_KINDS };

static const colli_vec3 origin = {0, 0, 0};

typedef struct room {
    colli_vec3 walls[WALLS][3];
    test_shape props[PROPS];
    colli_vec3 places[PROPS];
    colli_geometry *mesh;
    colli_world *world;
} room;

/* A globe whose corners are 3 to 8 from its middle, with zero-area triangles at the poles. */
static void make_room(rng *r, room *made)
{
    colli_vec3 corners[RINGS + 1][SECTORS];
    for (int i = 0; i <= RINGS; i++) {
        for (int j = 0; j < SECTORS; j++) {
            float down = 3.14159265f * (float)i / RINGS, around = 6.2831853f * (float)j / SECTORS;
            colli_vec3 way = {sinf(down) * cosf(around), cosf(down), sinf(down) * sinf(around)};
            corners[i][j] = j && i % RINGS == 0 ? corners[i][0]
                                                : colli_vec3_scale(way, random_between(r, 3, 8));
        }
    }
    for (int n = 0; n < WALLS; n++) {
        int i = n / 2 / SECTORS, j = n / 2 % SECTORS, next = (j + 1) % SECTORS;
        made->walls[n][0] = corners[i][j];
        made->walls[n][1] = corners[i + 1][next];
        made->walls[n][2] = n % 2 ? corners[i][next] : corners[i + 1][j];
    }
    colli_triangles soup = {made->walls, .vertex_count = 3 * WALLS, .triangle_count = WALLS};
    assert_int_equal(colli_mesh_create(&soup, NULL, NULL, &made->mesh), COLLI_OK);
    assert_int_equal(colli_world_create(NULL, NULL, &made->world), COLLI_OK);
    add_collider(made->world, (colli_collider){.geometry = made->mesh});
    for (uint32_t i = 0; i < PROPS; i++) {
        random_shape(r, 1 + i, i % 3 == 2, &made->props[i]);
        made->places[i] = colli_vec3_scale(random_direction(r), 3.6f);
        add_collider(made->world, (colli_collider){.shape = made->props[i].shape,
                                                   .placement.position = made->places[i]});
    }
}

/* The library names a plane, and the reference confirms that it separates. */
static void assert_apart(const colli_shape *body, colli_vec3 at, const colli_shape *other,
                         colli_vec3 place)
{
    colli_hit hit;
    colli_shape_closest(body, &at, other, &place, &hit);
    reference a = reference_at(body, at), b = reference_at(other, place);
    assert_true(reference_gap(&a, &b, hit.normal) > 0);
}

static float volume(colli_vec3 a, colli_vec3 b, colli_vec3 c)
{
    return colli_vec3_dot(a, colli_vec3_cross(b, c));
}

/* All of the room is in sight of its middle, so a point is outside if a wall hides it. */
static bool wall_hides(const colli_vec3 w[3], colli_vec3 p)
{
    float whole = volume(w[0], w[1], w[2]);
    if (fabsf(whole) < 1e-3f) return false;
    float a = volume(p, w[1], w[2]) / whole, b = volume(w[0], p, w[2]) / whole;
    float c = volume(w[0], w[1], p) / whole;
    return a >= 0 && b >= 0 && c >= 0 && a + b + c > 1;
}

static void assert_clear_in_room(const room *scene, const test_shape *body, colli_vec3 at)
{
    colli_vec3 spot = body->shape.points ? body->points[0] : origin; /* a point of the body */
    colli_transform_to_world(&(colli_transform){at, .rotation = body->shape.rotation}, &spot,
                             &spot);
    for (int i = 0; i < WALLS; i++) assert_false(wall_hides(scene->walls[i], spot));
    colli_hit near[WALLS];
    colli_shape around = colli_shape_sphere(1.8f);
    colli_status count = colli_geometry_overlap(scene->mesh, NULL, &around, &at, NULL, near, WALLS);
    for (int i = 0; i < count; i++) {
        colli_shape wall = colli_shape_triangle(scene->walls[near[i].part]);
        assert_apart(&body->shape, at, &wall, origin);
    }
    for (int i = 0; i < PROPS; i++)
        assert_apart(&body->shape, at, &scene->props[i].shape, scene->places[i]);
}

TEST(never_inside_or_outside_a_ragged_room)
{
    rng r = {13};
    for (uint32_t round = 0; round < 4 * SHAPE_KINDS; round++) {
        room scene;
        test_shape body;
        make_room(&r, &scene);
        random_shape(&r, 1 + round % SHAPE_KINDS, round % 2, &body);
        colli_vec3 at = origin, way = origin;
        int blocked = 0;
        for (int tick = 0; tick < 120; tick++) {
            if (tick % 4 == 0) way = random_direction(&r);
            float speed = powf(10, random_between(&r, 0, 4)); /* up to 10,000 m/s */
            colli_vec3 move = colli_vec3_scale(way, speed / 60);
            colli_status status =
                colli_world_slide(scene.world, &body.shape, &at, &move, NULL, &at, NULL);
            assert_between(status, COLLI_MISS, COLLI_HIT);
            blocked += status;
            assert_clear_in_room(&scene, &body, at);
        }
        assert_between(blocked, 30, 119);
        colli_world_destroy(scene.world);
        colli_geometry_destroy(scene.mesh);
    }
}

TEST(shallow_graze)
{
    const colli_vec3 centre = {0, -0.5f, 0}, half = {600, 0.5f, 600};
    colli_geometry *mesh = mesh_box(centre, half);
    test_shape slab;
    hull_box(half, &slab);
    const colli_collider floors[] = {{.geometry = mesh},
                                     {.shape = slab.shape, .placement.position = centre}};
    for (int i = 0; i < 4; i++) {
        colli_shape body =
            i < 2 ? colli_shape_ellipsoid(0.4f, 0.9f, 0.4f) : colli_shape_cylinder(0.4f, 1.8f);
        colli_world *world;
        assert_int_equal(colli_world_create(NULL, NULL, &world), COLLI_OK);
        add_collider(world, floors[i % 2]);
        colli_vec3 at = {-250, 0.93f, 0};
        for (int tick = 0; tick < 4000; tick++) {
            float before = at.y;
            colli_world_slide(world, &body, &at, VEC(0.125, -0.00002, 0), NULL, &at, NULL);
            assert_between(at.y, 0.9, before + 1e-4);
        }
        assert_near(at.x, 250, 0.05);
        colli_world_destroy(world);
    }
    colli_geometry_destroy(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(never_inside_or_outside_a_ragged_room),
        cmocka_unit_test(shallow_graze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
