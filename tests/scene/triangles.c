/* The command's two triangulators, against closed forms. */
#include "support/check.h"
#include "tool/maps/map.h"
#include "tool/models/model_tree.h"

#include <colli/mesh.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CORNERS = 40 };

/* A star about the origin is simple, and seldom convex. Triangles that all face its way and add up
 * to its area, by the shoelace formula, cover it exactly. */
TEST(concave_polygons_are_covered_exactly)
{
    rng r = {1};
    for (int round = 0; round < 500; round++) {
        const uint32_t count = 4 + random_below(&r, round % 2 ? 2 : MOST_CORNERS - 4);
        const colli_transform turn = {.rotation = random_rotation(&r)};
        model_tree t = {.path = "star"};
        uint32_t corners[MOST_CORNERS];
        colli_vec3 flat[MOST_CORNERS], turned, normal;
        add_mesh(&t, "");
        for (uint32_t i = 0; i < count; i++) {
            const float angle =
                6.2831853f * ((float)i + random_between(&r, 0, 0.9f)) / (float)count;
            flat[i] = colli_vec3_scale(colli_vec3_make(cosf(angle), sinf(angle), 0),
                                       random_between(&r, 0.1f, 5));
            colli_transform_to_world(&turn, &flat[i], &turned);
            corners[i] = add_vertex(&t, turned);
        }
        add_polygon(&t, corners, count, 0);

        const tree_mesh *mesh = &t.meshes.items[0];
        double area = 0, covered = 0;
        colli_transform_to_world(&turn, VEC(0, 0, 1), &normal);
        for (uint32_t i = 0; i < count; i++)
            area += colli_vec3_cross(flat[i], flat[(i + 1) % count]).z;
        assert_int_equal(mesh->materials.count, count - 2);
        for (const uint32_t *i = mesh->indices.items; i < mesh->indices.items + mesh->indices.count;
             i += 3) {
            const colli_vec3 *v = mesh->vertices.items;
            const float twice =
                colli_vec3_dot(normal, colli_vec3_cross(colli_vec3_sub(v[i[1]], v[i[0]]),
                                                        colli_vec3_sub(v[i[2]], v[i[0]])));
            assert_true(twice > -1e-4f);
            covered += twice;
        }
        assert_near(covered, area, 1e-3);
        free_tree(&t);
    }
}

static double parabola(double a, double b, double c, double t)
{
    return (1 - t) * (1 - t) * a + 2 * t * (1 - t) * b + t * t * c;
}

/* Control points 64 apart on the ground, at random heights. The surface's x and y are then linear
 * in its parameters, so its height over any spot is known. */
TEST(patches_follow_their_curves_without_holes)
{
    rng r = {2};
    for (int round = 0; round < 40; round++) {
        double heights[5][3];
        char text[2048], *end = text;
        end += sprintf(end, "{ { patchDef%d { base/floor ( 5 3 %s0 0 0 ) (", 2 + round % 2,
                       round % 2 ? "4 4 " : "");
        for (int i = 0; i < 15; i++) {
            const int column = i / 3, row = i % 3;
            heights[column][row] = random_below(&r, 64);
            end += sprintf(end, "%s( %d %d %g 0 0 ) %s", row ? "" : " ( ", 64 * column, 64 * row,
                           heights[column][row], row == 2 ? ")" : "");
        }
        sprintf(end, " ) } } }");
        map m;
        patch_mesh mesh = {0};
        colli_geometry *surface;
        assert_true(parse_map(text, strlen(text), 1, &m) && m.patches.count == 1);
        triangulate_patch(&m, &m.patches.items[0], colli_vec3_make(0, 0, 0), &mesh);
        const colli_triangles triangles = {.vertices = mesh.vertices.items,
                                           .indices = mesh.indices.items,
                                           .vertex_count = mesh.vertices.count,
                                           .triangle_count = mesh.indices.count / 3};
        assert_int_equal(colli_mesh_create(&triangles, NULL, NULL, &surface), COLLI_OK);
        for (int ray = 0; ray < 200; ray++) {
            const double x = random_between(&r, 0.01f, 255.99f),
                         y = random_between(&r, 0.01f, 127.99f);
            double(*h)[3] = heights + (x < 128 ? 0 : 2), along[3];
            for (int i = 0; i < 3; i++) along[i] = parabola(h[i][0], h[i][1], h[i][2], y / 128);
            colli_hit hit;
            assert_int_equal(
                colli_geometry_ray(surface, NULL, VEC(x, y, 100), VEC(0, 0, -200), NULL, &hit),
                COLLI_HIT);
            assert_near(hit.point.z, parabola(along[0], along[1], along[2], fmod(x, 128) / 128),
                        1.5);
        }
        colli_geometry_destroy(surface);
        free(mesh.vertices.items);
        free(mesh.indices.items);
        free_map(&m);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concave_polygons_are_covered_exactly),
        cmocka_unit_test(patches_follow_their_curves_without_holes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
