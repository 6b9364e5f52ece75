/* The tree against testing every triangle in turn. */
#include "mesh/mesh.h"
#include "support/soup.h"

enum { MOST = 10000 };

static colli_vec3 corners[3 * MOST];

typedef struct recorder {
    visitor base;
    uint32_t parts[MOST], count, stop_after;
} recorder;

static void record_piece(visitor *self, piece *p)
{
    recorder *r = (recorder *)self;
    assert_memory_equal(p->solid.axes, &corners[3 * p->name.part], 3 * sizeof(vec3));
    r->parts[r->count++] = p->name.part;
    if (r->count == r->stop_after) self->limit = -1;
}

static void record_visit(recorder *r, const colli_geometry *mesh, vec3 from, vec3 move, vec3 half)
{
    r->base = (visitor){record_piece, from, move, half, 1, 0, 0, NULL};
    r->count = 0;
    mesh->type->visit(mesh, &r->base);
}

static bool bounds_touch(const vec3 *c, vec3 low, vec3 high)
{
    vec3 min = v_max(low, v_min(v_min(c[0], c[1]), c[2])),
         max = v_min(high, v_max(v_max(c[0], c[1]), c[2]));
    return min.x <= max.x && min.y <= max.y && min.z <= max.z;
}

static vec3 on_lattice(vec3 v) { return v_make(roundf(v.x), roundf(v.y), roundf(v.z)); }

/* On a lattice, so that many boxes only touch, also at both zeros. */
TEST(a_still_box_gets_just_the_triangles_it_touches_in_a_fixed_order)
{
    static recorder all, some;
    rng r = {1};
    soup_scatter(&r, v_splat(0), 12, corners, 1500);
    for (int i = 0; i < 3 * 1500; i++) corners[i] = on_lattice(corners[i]);
    colli_geometry *mesh = soup_mesh(corners, 1500, NULL);
    record_visit(&all, mesh, v_splat(0), v_splat(0), v_splat(FLT_MAX));
    assert_int_equal(all.count, 1500);
    for (int round = 0; round < 300; round++) {
        vec3 from = on_lattice(random_point(&r, 8)), half = on_lattice(v_abs(random_point(&r, 4)));
        record_visit(&some, mesh, from, v_splat(0), half);
        uint32_t next = 0;
        for (uint32_t i = 0; i < all.count; i++)
            if (bounds_touch(&corners[3 * all.parts[i]], v_sub(from, half), v_add(from, half)))
                assert_int_equal(some.parts[next++], all.parts[i]);
        assert_int_equal(next, some.count);
    }
    colli_geometry_destroy(mesh);
}

TEST(a_negative_limit_ends_a_visit)
{
    static recorder few = {.stop_after = 3};
    rng r = {2};
    soup_scatter(&r, v_splat(0), 5, corners, 200);
    colli_geometry *mesh = soup_mesh(corners, 200, NULL);
    for (int moving = 0; moving < 2; moving++) {
        record_visit(&few, mesh, v_splat(0), v_splat((float)moving), v_splat(9));
        assert_int_equal(few.count, 3);
    }
    colli_geometry_destroy(mesh);
}

static uint32_t check_ray(const colli_geometry *mesh, uint32_t count, vec3 from, vec3 move,
                          double slack)
{
    colli_hit hit = {.fraction = 2};
    colli_status status = colli_geometry_ray(mesh, NULL, &from, &move, NULL, &hit);
    assert_between(hit.fraction, soup_ray(corners, count, from, move, -slack) - slack,
                   soup_ray(corners, count, from, move, 1e-6) + slack);
    colli_filter any = {.flags = COLLI_FILTER_ANY};
    assert_int_equal(colli_geometry_ray(mesh, NULL, &from, &move, &any, NULL), status);
    if (status != COLLI_HIT) return 0;
    assert_near(soup_ray(&corners[3 * hit.part], 1, from, move, -slack), hit.fraction, slack);
    assert_near(v_length(hit.normal), 1, 1e-6);
    assert_true(v_dot(hit.normal, move) < 0);
    return 1;
}

/* `distinct` triangles are enough to try, where the rest are copies. */
static uint32_t check_sweep(const colli_geometry *mesh, uint32_t distinct, const colli_shape *body,
                            vec3 from, vec3 move)
{
    colli_status expected = COLLI_MISS;
    float first = 2;
    for (uint32_t i = 0; i < distinct; i++) {
        colli_shape triangle = colli_shape_triangle(&corners[3 * i]);
        colli_hit one;
        colli_status status =
            colli_shape_sweep(body, &from, &move, &triangle, VEC(0, 0, 0), NULL, &one);
        if (status > expected) expected = status;
        if (status > 0) first = f_min(first, one.fraction);
    }
    colli_hit hit = {.fraction = 2};
    assert_int_equal(colli_geometry_sweep(mesh, NULL, body, &from, &move, NULL, &hit), expected);
    assert_near(hit.fraction, first, 1e-3f / v_length(move));
    return expected == COLLI_HIT;
}

static vec3 random_move(rng *r, float length)
{
    vec3 move = random_direction(r);
    if (!random_below(r, 5)) move = v_on_axis((int)random_below(r, 3), move.x < 0 ? -1 : 1);
    return v_scale(move, length);
}

TEST(rays_and_sweeps_agree_with_every_triangle_in_turn)
{
    const uint32_t counts[] = {1, 4, 5, 17, 400};
    uint32_t rays = 0, sweeps = 0;
    for (uint32_t seed = 0; seed < 5; seed++) {
        rng r = {seed};
        soup_scatter(&r, v_make(3, -2, 1), 10, corners, counts[seed]);
        colli_geometry *mesh = soup_mesh(corners, counts[seed], NULL);
        for (int round = 0; round < 600; round++) {
            vec3 from = random_point(&r, 10), move = random_move(&r, round % 4 ? 25 : 1);
            colli_shape body = soup_body(&r, 0.3f);
            rays += check_ray(mesh, counts[seed], from, move, 1e-3);
            sweeps += check_sweep(mesh, counts[seed], &body, from, move);
        }
        colli_geometry_destroy(mesh);
    }
    assert_true(rays > 100 && sweeps > 150);
}

TEST(the_closest_point_is_found_at_any_reach)
{
    rng r = {3};
    soup_scatter(&r, v_splat(0), 10, corners, 300);
    colli_geometry *mesh = soup_mesh(corners, 300, NULL);
    colli_shape point = colli_shape_sphere(0);
    for (int round = 0; round < 100; round++) {
        vec3 at = round ? random_point(&r, round % 2 ? 10 : 300) : v_splat(0);
        float nearest = FLT_MAX;
        colli_hit hit;
        for (uint32_t i = 0; i < 300; i++) {
            colli_shape triangle = colli_shape_triangle(&corners[3 * i]);
            colli_shape_closest(&point, &at, &triangle, VEC(0, 0, 0), &hit);
            nearest = f_min(nearest, hit.distance);
        }
        assert_int_equal(colli_geometry_closest(mesh, NULL, NULL, &at, 0.99f * nearest, NULL, NULL),
                         COLLI_MISS);
        float reach = round % 3 ? COLLI_MAX_COORDINATE : 1.01f * nearest;
        assert_int_equal(colli_geometry_closest(mesh, NULL, NULL, &at, reach, NULL, &hit),
                         COLLI_HIT);
        assert_near(hit.distance, nearest, 1e-3);
    }
    colli_geometry_destroy(mesh);
}

static uint32_t check_lopsided(uint32_t count, uint32_t distinct, int rounds)
{
    colli_geometry *mesh = soup_mesh(corners, count, NULL);
    rng r = {count};
    uint32_t hits = 0;
    for (int round = 0; round < rounds; round++) {
        vec3 from = random_point(&r, 2), move = random_move(&r, 4);
        colli_shape body = soup_body(&r, 0.1f);
        hits += check_ray(mesh, distinct, from, move, 1e-3);
        hits += check_sweep(mesh, distinct, &body, from, move);
    }
    colli_geometry_destroy(mesh);
    return hits;
}

static void put_slat(uint32_t index, float s)
{
    corners[3 * index] = v_make(s, 0, 0);
    corners[3 * index + 1] = v_make(s, s, 0);
    corners[3 * index + 2] = v_make(s, 0, s);
}

TEST(lopsided_tree)
{
    for (uint32_t i = 0; i < MOST; i++) put_slat(i, 1);
    assert_int_equal(check_lopsided(0, 0, 1000), 0);
    assert_true(check_lopsided(1, 1, 1000) > 10);
    assert_true(check_lopsided(MOST, 1, 1000) > 10);
    for (uint32_t k = 0; k < 60; k++) put_slat(k, ldexpf(1, (int)k - 45));
    assert_true(check_lopsided(60, 60, 1000) > 100);
}

static uint32_t depth_below(const mesh_data *m, uint32_t index)
{
    uint32_t deepest = 0;
    for (int lane = 0; lane < 4; lane++) {
        uint32_t link = m->nodes[index].links[lane];
        uint32_t depth = link & LINK_LEAF ? 0 : depth_below(m, link >> LINK_SHIFT);
        if (depth > deepest) deepest = depth;
    }
    return deepest + 1;
}

/* Segments along one line have no area, so every cut costs the same and the first is taken. */
TEST(depth_is_bounded_where_every_cut_is_uneven)
{
    static recorder all;
    for (uint32_t i = 0; i < MOST; i++)
        corners[3 * i] = corners[3 * i + 1] = corners[3 * i + 2] = v_make((float)i, 0, 0);
    colli_geometry *mesh = soup_mesh(corners, MOST, NULL);
    assert_between(depth_below((const mesh_data *)mesh, 0), 6, BVH_MAX_DEPTH);
    record_visit(&all, mesh, v_splat(0), v_make(MOST, 0, 0), v_splat(0));
    assert_int_equal(all.count, MOST);
    colli_geometry_destroy(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_box_gets_just_the_triangles_it_touches_in_a_fixed_order),
        cmocka_unit_test(a_negative_limit_ends_a_visit),
        cmocka_unit_test(rays_and_sweeps_agree_with_every_triangle_in_turn),
        cmocka_unit_test(the_closest_point_is_found_at_any_reach),
        cmocka_unit_test(lopsided_tree),
        cmocka_unit_test(depth_is_bounded_where_every_cut_is_uneven),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
