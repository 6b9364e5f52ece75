/* Bad input to every query on shapes, geometry and worlds. */
#include "support/reference.h"

#include <math.h>
#include <string.h>

/* What the calls take, all good until a test spoils one. */
typedef struct arguments {
    const colli_world *world;
    const colli_geometry *geometry;
    const colli_transform *placement;
    const colli_shape *shape, *other;
    const colli_vec3 *from, *move, *other_from;
    const colli_motion *motion;
    const colli_filter *filter;
    float reach;
    colli_hit *hit;
} arguments;

/* Which arguments a call reads. */
enum {
    WORLD = 1,
    GEOMETRY = 2, /* with its placement */
    SHAPE = 4,
    OTHER = 8, /* with its position */
    FROM = 16,
    MOVE = 32,
    MOTION = 64,
    FILTER = 128,
    REACH = 256, /* such a call takes a null shape */
    OUTPUT = 512 /* which may not be null */
};

static colli_world *world;
static colli_geometry *mesh;
static colli_hit written;

static arguments good(void)
{
    static const colli_shape ball = {.kind = COLLI_SHAPE_SPHERE, .half = {1, 1, 1}};
    static const colli_vec3 zero = {0, 0, 0}, from = {0, 1.5f, 0}, move = {0, -1, 0};
    static const colli_motion motion = {.turn = {1, 0, 0}};
    return (arguments){world, mesh,  NULL,    &ball, &ball, &from,
                       &move, &zero, &motion, NULL,  1,     &written};
}

/* Makes each call that reads one of `spoiled` and none of `unless`. */
static void expect(colli_status status, arguments a, int spoiled, int unless)
{
    colli_aabb box, *bounds = a.hit ? &box : NULL;
    colli_collider_pair pair;
    colli_hit before;
    memset(&before, 0x5a, sizeof before);
    written = before;
#define CALL(reads, call)                                                                          \
    if ((reads)&spoiled && !((reads)&unless)) assert_int_equal(call, status)
    CALL(SHAPE | FROM | OUTPUT, colli_shape_bounds(a.shape, a.from, bounds));
    CALL(OTHER | FROM | MOVE, colli_shape_ray(a.other, a.other_from, a.from, a.move, a.hit));
    CALL(SHAPE | FROM | OTHER, colli_shape_overlap(a.shape, a.from, a.other, a.other_from, a.hit));
    CALL(SHAPE | FROM | OTHER | OUTPUT,
         colli_shape_closest(a.shape, a.from, a.other, a.other_from, a.hit));
    CALL(SHAPE | FROM | MOVE | OTHER,
         colli_shape_sweep(a.shape, a.from, a.move, a.other, a.other_from, NULL, a.hit));
    CALL(GEOMETRY | OUTPUT, colli_geometry_bounds(a.geometry, a.placement, bounds));
    CALL(GEOMETRY | FROM | MOVE | FILTER,
         colli_geometry_ray(a.geometry, a.placement, a.from, a.move, a.filter, a.hit));
    CALL(GEOMETRY | SHAPE | FROM | MOVE | FILTER,
         colli_geometry_sweep(a.geometry, a.placement, a.shape, a.from, a.move, a.filter, a.hit));
    CALL(GEOMETRY | SHAPE | FROM | FILTER | OUTPUT,
         colli_geometry_overlap(a.geometry, a.placement, a.shape, a.from, a.filter, a.hit, 1));
    CALL(
        GEOMETRY | SHAPE | FROM | REACH | FILTER,
        colli_geometry_closest(a.geometry, a.placement, a.shape, a.from, a.reach, a.filter, a.hit));
    CALL(WORLD | FROM | MOVE | FILTER, colli_world_ray(a.world, a.from, a.move, a.filter, a.hit));
    CALL(WORLD | FROM | MOVE | FILTER | OUTPUT,
         colli_world_ray_all(a.world, a.from, a.move, a.filter, a.hit, 1));
    CALL(WORLD | SHAPE | FROM | MOVE | FILTER,
         colli_world_sweep(a.world, a.shape, a.from, a.move, a.filter, a.hit));
    CALL(WORLD | SHAPE | FROM | MOVE | FILTER | OUTPUT,
         colli_world_sweep_all(a.world, a.shape, a.from, a.move, a.filter, a.hit, 1));
    CALL(WORLD | SHAPE | FROM | FILTER | OUTPUT,
         colli_world_overlap(a.world, a.shape, a.from, a.filter, a.hit, 1));
    CALL(WORLD | SHAPE | FROM | REACH | FILTER,
         colli_world_closest(a.world, a.shape, a.from, a.reach, a.filter, a.hit));
    CALL(WORLD | FILTER | OUTPUT, colli_world_pairs(a.world, a.filter, a.hit ? &pair : NULL, 1));
    CALL(WORLD | SHAPE | FROM | MOTION | FILTER,
         colli_world_sweep_turning(a.world, a.shape, a.from, a.motion, a.filter, a.hit));
    CALL(WORLD | GEOMETRY | MOTION | FILTER,
         colli_world_sweep_geometry(a.world, a.geometry, a.placement, a.motion, a.filter, a.hit,
                                    NULL));
    assert_memory_equal(&written, &before, sizeof before);
}

#define SPOIL(field, value, status, spoiled, unless)                                               \
    do {                                                                                           \
        arguments spoilt = good();                                                                 \
        spoilt.field = value;                                                                      \
        expect(status, spoilt, spoiled, unless);                                                   \
    } while (0)

static void refuse_shape(colli_shape shape, colli_status status)
{
    SPOIL(shape, &shape, status, SHAPE, 0);
    SPOIL(other, &shape, status, OTHER, 0);
    assert_int_equal(colli_world_add(world, &(colli_collider){.shape = shape}, NULL), status);
}

static void refuse_placement(colli_transform placement, colli_status status)
{
    SPOIL(placement, &placement, status, GEOMETRY, 0);
    colli_collider placed[] = {{.geometry = mesh, .placement = placement},
                               {.shape = colli_shape_box(2, 2, 2), .placement = placement}};
    for (int i = 0; i < 2; i++) assert_int_equal(colli_world_add(world, &placed[i], NULL), status);
}

TEST(null_pointers)
{
    SPOIL(world, NULL, COLLI_ERROR_NULL, WORLD, 0);
    SPOIL(geometry, NULL, COLLI_ERROR_NULL, GEOMETRY, 0);
    SPOIL(shape, NULL, COLLI_ERROR_NULL, SHAPE, REACH);
    SPOIL(other, NULL, COLLI_ERROR_NULL, OTHER, 0);
    SPOIL(from, NULL, COLLI_ERROR_NULL, FROM, 0);
    SPOIL(move, NULL, COLLI_ERROR_NULL, MOVE, 0);
    SPOIL(other_from, NULL, COLLI_ERROR_NULL, OTHER, 0);
    SPOIL(motion, NULL, COLLI_ERROR_NULL, MOTION, 0);
    SPOIL(hit, NULL, COLLI_ERROR_NULL, OUTPUT, 0);
    assert_int_equal(colli_geometry_kind(NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_geometry_kind(mesh), COLLI_GEOMETRY_MESH);
    colli_geometry_destroy(NULL);
}

TEST(wild_numbers)
{
    static const float values[] = {NAN, INFINITY, -INFINITY, 2e9f};
    for (int i = 0; i < 12; i++) {
        float bad = values[i % 4];
        colli_status status = isfinite(bad) ? COLLI_ERROR_LIMIT : COLLI_ERROR_NOT_FINITE;
        colli_vec3 v = {i / 4 == 0 ? bad : 1, i / 4 == 1 ? bad : 1, i / 4 == 2 ? bad : 1};
        SPOIL(from, &v, status, FROM, 0);
        SPOIL(move, &v, status, MOVE, 0);
        SPOIL(other_from, &v, status, OTHER, 0);
        SPOIL(reach, bad, status, REACH, 0);
        SPOIL(motion, &(colli_motion){.move = v}, status, MOTION, 0);
        SPOIL(motion, &(colli_motion){.turn = v}, status, MOTION, 0);
        SPOIL(motion, &(colli_motion){.pivot = v}, status, MOTION, 0);
        refuse_shape(colli_shape_box(v.x, v.y, v.z), status);
        refuse_shape(colli_shape_hull(&v, 1, 0), status);
        refuse_shape((colli_shape){.kind = COLLI_SHAPE_BOX, .rotation.y = bad}, status);
        refuse_shape((colli_shape){.kind = COLLI_SHAPE_BOX, .rotation.w = bad}, status);
        refuse_placement((colli_transform){.position = v}, status);
        refuse_placement((colli_transform){.scale = v}, status);
        arguments a = good();
        assert_int_equal(colli_shape_sweep(a.shape, a.from, a.move, a.other, a.from, &v, NULL),
                         status);
        colli_collider one_way = {.geometry = mesh, .front = v};
        assert_int_equal(colli_world_add(world, &one_way, NULL), status);
    }
}

TEST(bad_shapes)
{
    static const colli_vec3 points[COLLI_MAX_HULL_POINTS + 1];
    refuse_shape(colli_shape_make(0, 1, 1, 1), COLLI_ERROR_KIND);
    refuse_shape(colli_shape_make(SHAPE_KINDS + 1, 1, 1, 1), COLLI_ERROR_KIND);
    refuse_shape(colli_shape_sphere(-1), COLLI_ERROR_NEGATIVE);
    refuse_shape(colli_shape_cylinder(1, -1), COLLI_ERROR_NEGATIVE);
    refuse_shape(colli_shape_ellipsoid(1, 1, -1), COLLI_ERROR_NEGATIVE);
    refuse_shape(colli_shape_capsule(1, 1.9f), COLLI_ERROR_NEGATIVE);
    refuse_shape(colli_shape_triangle(NULL), COLLI_ERROR_NULL);
    refuse_shape(colli_shape_hull(points, 0, 0), COLLI_ERROR_DEGENERATE);
    refuse_shape(colli_shape_hull(points, COLLI_MAX_HULL_POINTS + 1, 0), COLLI_ERROR_LIMIT);
    refuse_shape(colli_shape_hull(points, 4, 8), COLLI_ERROR_OPTION);
    refuse_shape((colli_shape){points, 4, .kind = COLLI_SHAPE_TRIANGLE}, COLLI_ERROR_DEGENERATE);
    refuse_shape((colli_shape){.kind = COLLI_SHAPE_BOX, .reserved[3] = 1}, COLLI_ERROR_OPTION);
}

TEST(bad_options)
{
    SPOIL(reach, -1, COLLI_ERROR_NEGATIVE, REACH, 0);
    SPOIL(filter, &(colli_filter){.flags = 4}, COLLI_ERROR_OPTION, FILTER, 0);
    SPOIL(filter, &(colli_filter){.reserved[2] = 1}, COLLI_ERROR_OPTION, FILTER, 0);
    SPOIL(motion, &(colli_motion){.reserved[2] = 1}, COLLI_ERROR_OPTION, MOTION, 0);
    SPOIL(motion, &(colli_motion){.turn.z = COLLI_MAX_TURN + 1}, COLLI_ERROR_LIMIT, MOTION, 0);
    refuse_placement((colli_transform){.scale = {1, 0, 1}}, COLLI_ERROR_DEGENERATE);
    refuse_placement((colli_transform){.scale = {1, 1e9f, 1}}, COLLI_ERROR_LIMIT);
}

static int make_scene(void **state)
{
    (void)state;
    mesh = mesh_box((colli_vec3){0, -1, 0}, (colli_vec3){2, 2, 2});
    if (colli_world_create(NULL, NULL, &world)) return 1;
    return colli_world_add(world, &(colli_collider){.geometry = mesh}, NULL);
}

static int free_scene(void **state)
{
    (void)state;
    colli_world_destroy(world);
    colli_geometry_destroy(mesh);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_pointers),
        cmocka_unit_test(wild_numbers),
        cmocka_unit_test(bad_shapes),
        cmocka_unit_test(bad_options),
    };
    return cmocka_run_group_tests(tests, make_scene, free_scene);
}
