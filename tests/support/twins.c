#include "support/twins.h"

#include <colli/mesh.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define TWIN_ROUNDS 2800
#define TWIN_GAP 5e-4f /* how far apart the two answers may be */

typedef struct twins {
    const colli_geometry *level, *mesh;
    colli_transform placement;
    colli_shape shape;
    colli_vec3 points[6], from, move;
    uint32_t hits, misses, insides;
} twins;

colli_geometry *mesh_of_solids(const test_solid *solids, uint32_t count)
{
    colli_vec3 *corners = malloc(count * sizeof solids->triangles);
    assert_non_null(corners);
    uint32_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        memcpy(corners + used, solids[i].triangles, sizeof *corners * 3 * solids[i].triangle_count);
        used += 3 * solids[i].triangle_count;
    }
    colli_triangles soup = {.vertices = corners, .vertex_count = used, .triangle_count = used / 3};
    colli_geometry *mesh = NULL;
    assert_int_equal(colli_mesh_create(&soup, NULL, NULL, &mesh), COLLI_OK);
    free(corners);
    return mesh;
}

static void twins_choose(twins *t, uint32_t round, float reach, rng *r)
{
    uint32_t kind = 1 + round % 7, placing = round / 7 % 4;
    t->placement = (colli_transform){.position = random_point(r, placing ? 10 : 0)};
    if (placing >= 2) t->placement.rotation = random_rotation(r);
    if (placing == 3) t->placement.scale = colli_vec3_make(1.5f, -0.75f, 1);
    float width = random_between(r, 0.1f, 0.5f), height = width + random_between(r, 0, 0.6f);
    t->shape = colli_shape_make(kind, width, kind == COLLI_SHAPE_SPHERE ? width : height, width);
    for (int i = 0; i < 6; i++) t->points[i] = random_point(r, 0.6f);
    if (kind == COLLI_SHAPE_TRIANGLE) t->shape = colli_shape_triangle(t->points);
    if (kind == COLLI_SHAPE_HULL) t->shape = colli_shape_hull(t->points, 6, 0);
    if (random_below(r, 2)) t->shape.rotation = random_rotation(r);
    colli_vec3 local = random_point(r, reach);
    colli_transform_to_world(&t->placement, &local, &t->from);
    t->move = random_point(r, reach);
    if (!random_below(r, 4)) t->move.y = 0;
}

static void twins_compare_casts(twins *t, const colli_status status[2], const colli_hit hit[2])
{
    assert_int_equal(status[0], status[1]);
    t->misses += status[0] == COLLI_MISS;
    if (status[0] == COLLI_MISS) return;
    t->hits++;
    float closing = colli_vec3_dot(t->move, hit[0].normal);
    assert_near((hit[0].fraction - hit[1].fraction) * closing, 0, TWIN_GAP);
    assert_between(colli_vec3_dot(hit[0].normal, hit[1].normal), 0.99, 1.001);
    colli_hit on_surface;
    assert_true(colli_geometry_closest(t->mesh, &t->placement, NULL, &hit[0].point, 10 * TWIN_GAP,
                                       NULL, &on_surface) > 0);
}

static void twins_compare_near(twins *t, const colli_shape *shape, float reach)
{
    colli_hit hit[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(colli_geometry_closest(i ? t->mesh : t->level, &t->placement, shape,
                                                &t->from, reach, NULL, &hit[i]),
                         COLLI_HIT);
        reach = hit[0].distance + 2 * TWIN_GAP; /* the mesh need look no farther */
    }
    assert_near(hit[0].distance, hit[1].distance, TWIN_GAP);
}

static bool twins_solids_hold(const twins *t, const test_solid *solids, uint32_t count,
                              colli_vec3 point)
{
    colli_transform_to_local(&t->placement, &point, &point);
    for (uint32_t i = 0; i < count; i++)
        if (solid_height(&solids[i], point) < 0) return true;
    return false;
}

/* A mesh is hollow, so a body that is wholly inside a solid is checked against its planes. */
static void twins_compare(twins *t, const test_solid *solids, uint32_t count)
{
    const colli_geometry *both[2] = {t->level, t->mesh};
    const colli_transform *at = &t->placement;
    colli_status status[2];
    colli_hit hit[2];
    for (int i = 0; i < 2; i++)
        status[i] = colli_geometry_ray(both[i], at, &t->from, &t->move, NULL, &hit[i]);
    assert_int_equal(status[0] == COLLI_INSIDE, twins_solids_hold(t, solids, count, t->from));
    if (status[0] != COLLI_INSIDE) {
        twins_compare_casts(t, status, hit);
        if (status[0])
            assert_near(colli_vec3_dot(hit[0].surface_normal, hit[1].surface_normal), 1, 1e-4);
        twins_compare_near(t, NULL, COLLI_MAX_COORDINATE);
    }

    colli_vec3 member = t->from;
    colli_transform pose = {.position = t->from, .rotation = t->shape.rotation};
    if (t->shape.points) colli_transform_to_world(&pose, &t->points[0], &member);
    bool overlaps = twins_solids_hold(t, solids, count, member) ||
                    colli_geometry_overlap(t->mesh, at, &t->shape, &t->from, NULL, NULL, 0) > 0;
    assert_int_equal(colli_geometry_overlap(t->level, at, &t->shape, &t->from, NULL, NULL, 0) > 0,
                     overlaps);
    for (int i = 0; i < 2; i++)
        status[i] = colli_geometry_sweep(both[i], at, &t->shape, &t->from, &t->move, NULL, &hit[i]);
    assert_int_equal(status[0] == COLLI_INSIDE, overlaps);
    t->insides += overlaps;
    if (overlaps) return;
    twins_compare_casts(t, status, hit);
    twins_compare_near(t, &t->shape, 100);
}

void assert_same_as_triangles(const colli_geometry *level, const test_solid *solids, uint32_t count,
                              float reach, rng *r)
{
    colli_geometry *mesh = mesh_of_solids(solids, count);
    twins t = {.level = level, .mesh = mesh};
    for (uint32_t round = 0; round < TWIN_ROUNDS; round++) {
        twins_choose(&t, round, reach, r);
        twins_compare(&t, solids, count);
    }
    assert_true(t.hits > TWIN_ROUNDS / 8 && t.misses > TWIN_ROUNDS / 8);
    assert_true(t.insides > TWIN_ROUNDS / 20);
    colli_geometry_destroy(mesh);
}
