/* Every pair of shapes against the double-precision reference. */
#include "support/reference.h"

#include <colli/mesh.h>
#include <math.h>

#define CLOSE 2e-5 /* for a gap between shapes a few units across */
#define ROUGH 2e-3 /* for a point where two curved surfaces meet */
#define along colli_vec3_along

static const colli_vec3 origin = {0, 0, 0};

typedef struct pair {
    test_shape a, b;
    colli_vec3 position; /* of a; b is at the origin */
    int round;
} pair;

/* A third of the pairs lie on a lattice, where faces are flush and centres coincide. */
static void for_each_pair(int rounds, void (*check)(rng *r, pair *p))
{
    rng r = {1};
    for (uint32_t kinds = 0; kinds < SHAPE_KINDS * SHAPE_KINDS; kinds++) {
        for (pair p = {.round = 0}; p.round < rounds; p.round++) {
            bool square = p.round % 3 == 0;
            random_shape(&r, 1 + kinds / SHAPE_KINDS, square, &p.a);
            random_shape(&r, 1 + kinds % SHAPE_KINDS, square, &p.b);
            colli_vec3 v = p.position = random_point(&r, 1.3f);
            if (square)
                p.position =
                    (colli_vec3){roundf(4 * v.x) / 4, roundf(4 * v.y) / 4, roundf(4 * v.z) / 4};
            check(&r, &p);
        }
    }
}

static double distance_to(colli_vec3 point, const reference *solid)
{
    reference spot = reference_point(point);
    return reference_distance(&spot, solid);
}

static colli_hit checked_closest(const pair *p, colli_vec3 position)
{
    colli_hit hit;
    colli_status status = colli_shape_closest(&p->a.shape, &position, &p->b.shape, &origin, &hit);
    reference a = reference_at(&p->a.shape, position), b = reference_at(&p->b.shape, origin);
    assert_near(colli_vec3_dot(hit.normal, hit.normal), 1, 1e-5);
    assert_near(reference_gap(&a, &b, hit.normal), hit.distance, CLOSE);
    double distance = reference_distance(&a, &b);
    if (distance > 0) assert_near(hit.distance, distance, CLOSE);
    else assert_between(-hit.distance, -CLOSE, 1.01 * reference_depth(&a, &b) + CLOSE);
    assert_near(distance_to(hit.point, &b), 0, ROUGH);
    assert_near(distance_to(along(hit.point, hit.normal, hit.distance), &a), 0, ROUGH);
    if (fabsf(hit.distance) > CLOSE) {
        assert_int_equal(status, hit.distance < 0 ? COLLI_INSIDE : COLLI_HIT);
        assert_int_equal(colli_shape_overlap(&p->a.shape, &position, &p->b.shape, &origin, NULL),
                         hit.distance < 0);
    }
    return hit;
}

static void check_closest(rng *r, pair *p)
{
    static const float gaps[] = {5e-3f, 1e-5f, 0, -1e-5f, -5e-3f};
    colli_hit hit = checked_closest(p, p->position);
    checked_closest(p, along(p->position, hit.normal, gaps[random_below(r, 5)] - hit.distance));
}

TEST(distance_and_depth) { for_each_pair(18, check_closest); }

/* A miss may graze. */
static void assert_path_is_free(reference mover, colli_vec3 move, const reference *obstacle)
{
    mover.sweep = move;
    if (reference_distance(&mover, obstacle) <= 0)
        assert_between(reference_depth(&mover, obstacle), -CLOSE, ROUGH);
}

static void check_sweep(rng *r, pair *p)
{
    colli_vec3 from = along(origin, random_direction(r), 4), drift = random_point(r, 2);
    colli_vec3 closing = colli_vec3_scale(colli_vec3_sub(p->position, from), 1.5f);
    colli_vec3 move = colli_vec3_add(closing, drift);
    colli_hit hit;
    colli_status status =
        colli_shape_sweep(&p->a.shape, &from, &move, &p->b.shape, &origin, &drift, &hit);
    reference a = reference_at(&p->a.shape, from), b = reference_at(&p->b.shape, origin);
    if (status == COLLI_MISS) {
        assert_path_is_free(a, closing, &b);
        return;
    }
    assert_int_equal(status, COLLI_HIT);
    a.placement.position = along(from, move, hit.fraction);
    b.placement.position = along(origin, drift, hit.fraction);
    /* They are touching, and a plane that was closing proves that they were apart until then. */
    assert_near(reference_distance(&a, &b), 0, CLOSE);
    assert_near(reference_gap(&a, &b, hit.normal), 0, CLOSE);
    assert_true(colli_vec3_dot(hit.normal, closing) < 0);
    assert_near(distance_to(hit.point, &a) + distance_to(hit.point, &b), 0, ROUGH);
}

TEST(sweeps_with_both_moving) { for_each_pair(30, check_sweep); }

/* A third of the moves run almost along an edge, and a third along an axis. */
static colli_vec3 move_near_triangle(rng *r, const test_shape *triangle, int round)
{
    if (round % 3 == 0) return along(origin, random_direction(r), random_between(r, 2, 30));
    colli_vec3 way = colli_vec3_sub(triangle->points[0], triangle->points[1]);
    if (round % 3 == 1) way = round % 2 ? (colli_vec3){0, -2, 0} : (colli_vec3){2, 0, 0};
    float stray = random_below(r, 3) ? powf(10, random_between(r, -5, -1)) : 0;
    return colli_vec3_scale(along(way, random_direction(r), stray), 6);
}

/* These pairs have their own closed forms. */
TEST(balls_capsules_and_boxes_at_mesh_triangles)
{
    static const uint32_t kinds[] = {COLLI_SHAPE_SPHERE, COLLI_SHAPE_CAPSULE, COLLI_SHAPE_BOX,
                                     COLLI_SHAPE_CAPSULE};
    rng r = {7};
    int hits = 0, misses = 0;
    for (int round = 0; round < 3000; round++) {
        test_shape body, triangle;
        random_shape(&r, kinds[round % 4], round % 4 != 3, &body);
        random_shape(&r, COLLI_SHAPE_TRIANGLE, round % 5 == 0, &triangle);
        triangle.shape.rotation = (colli_quat){0};
        colli_vec3 move = move_near_triangle(&r, &triangle, round / 4);
        colli_vec3 from = along(random_point(&r, 1), move, -random_between(&r, 0.05f, 1));
        reference a = reference_at(&body.shape, from), b = reference_at(&triangle.shape, origin);
        if (reference_distance(&a, &b) < CLOSE) continue;

        colli_geometry *mesh;
        colli_triangles one = {.vertices = triangle.points, .vertex_count = 3, .triangle_count = 1};
        assert_int_equal(colli_mesh_create(&one, NULL, NULL, &mesh), COLLI_OK);
        colli_hit hit;
        colli_status status =
            colli_geometry_sweep(mesh, NULL, &body.shape, &from, &move, NULL, &hit);
        colli_geometry_destroy(mesh);
        if (status == COLLI_MISS) {
            assert_path_is_free(a, move, &b);
            misses++;
            continue;
        }
        assert_int_equal(status, COLLI_HIT);
        a.placement.position = along(from, move, hit.fraction);
        assert_near(reference_distance(&a, &b), 0, 5 * CLOSE);
        assert_near(reference_gap(&a, &b, hit.normal), 0, 5 * CLOSE);
        assert_true(colli_vec3_dot(hit.normal, move) < 0);
        assert_near(distance_to(hit.point, &a) + distance_to(hit.point, &b), 0, ROUGH);
        hits++;
    }
    assert_true(hits > 500 && misses > 500);
}

static void check_ray(rng *r, pair *p)
{
    colli_vec3 from = p->round % 2 ? along(origin, random_direction(r), 4) : p->position;
    colli_vec3 move = colli_vec3_scale(colli_vec3_sub(random_point(r, 0.6f), from), 1.5f);
    colli_hit hit;
    colli_status status = colli_shape_ray(&p->b.shape, &origin, &from, &move, &hit);
    reference b = reference_at(&p->b.shape, origin);
    if (status == COLLI_MISS) {
        assert_path_is_free(reference_point(from), move, &b);
        return;
    }
    reference end = reference_point(hit.point);
    assert_near(reference_gap(&end, &b, hit.normal), 0, ROUGH);
    assert_near(reference_distance(&end, &b), 0, status == COLLI_HIT ? CLOSE : ROUGH);
    if (status == COLLI_HIT) assert_true(colli_vec3_dot(hit.normal, move) < 0);
    else assert_true(hit.distance < 0 && distance_to(from, &b) <= 0);
}

TEST(rays) { for_each_pair(30, check_ray); }

/* Each size is dropped to zero in turn, which leaves discs, rods and points. */
static void flatten(rng *r, test_shape *s)
{
    uint32_t lost = 1 + random_below(r, 7);
    colli_vec3 keep = {lost & 1 ? 0 : 1.0f, lost & 2 ? 0 : 1.0f, lost & 4 ? 0 : 1.0f};
    colli_vec3 *half = &s->shape.half;
    *half = (colli_vec3){half->x * keep.x, half->y * keep.y, half->z * keep.z};
    if (s->shape.kind == COLLI_SHAPE_CAPSULE) half->y += half->x;
    for (colli_vec3 *v = s->points; v < s->points + s->shape.point_count; v++)
        *v = (colli_vec3){v->x * keep.x, v->y * keep.y, v->z * keep.z};
}

static void check_flattened(rng *r, pair *p)
{
    flatten(r, &p->b);
    if (p->round % 2) flatten(r, &p->a);
    check_closest(r, p);
    check_ray(r, p);
    check_sweep(r, p);
}

TEST(shapes_without_volume) { for_each_pair(12, check_flattened); }

static void resize(test_shape *s, float factor)
{
    s->shape.half = colli_vec3_scale(s->shape.half, factor);
    for (uint32_t i = 0; i < s->shape.point_count; i++)
        s->points[i] = colli_vec3_scale(s->points[i], factor);
}

static void check_units(rng *r, pair *p)
{
    colli_hit plain, scaled;
    float unit = random_below(r, 2) ? 1e-6f : 5e8f;
    colli_shape_closest(&p->a.shape, &p->position, &p->b.shape, &origin, &plain);
    resize(&p->a, unit);
    resize(&p->b, unit);
    colli_vec3 position = colli_vec3_scale(p->position, unit);
    assert_true(colli_shape_closest(&p->a.shape, &position, &p->b.shape, &origin, &scaled) > 0);
    assert_near(scaled.distance / unit, plain.distance, CLOSE - 0.01 * fmin(plain.distance, 0));
    assert_vec_near(scaled.point, 0, 0, 0, 2 * unit);
    assert_near(colli_vec3_dot(scaled.surface_normal, scaled.surface_normal), 1, 1e-5);
}

TEST(any_unit_of_length) { for_each_pair(30, check_units); }

static void check_bounds(rng *r, pair *p)
{
    colli_aabb box;
    (void)r;
    assert_int_equal(colli_shape_bounds(&p->a.shape, &p->position, &box), COLLI_OK);
    reference a = reference_at(&p->a.shape, p->position);
    reference low = reference_point(box.min), high = reference_point(box.max);
    for (int i = 0; i < 3; i++) {
        colli_vec3 axis = {i == 0, i == 1, i == 2};
        assert_near(reference_gap(&a, &low, axis), 0, CLOSE);
        assert_near(reference_gap(&high, &a, axis), 0, CLOSE);
    }
}

TEST(bounds_are_tight) { for_each_pair(6, check_bounds); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_and_depth),
        cmocka_unit_test(sweeps_with_both_moving),
        cmocka_unit_test(balls_capsules_and_boxes_at_mesh_triangles),
        cmocka_unit_test(rays),
        cmocka_unit_test(shapes_without_volume),
        cmocka_unit_test(any_unit_of_length),
        cmocka_unit_test(bounds_are_tight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
