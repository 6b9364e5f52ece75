#include "support/zoo.h"

#include "support/solids.h"

#include <string.h>

enum { SOLIDS = 12, SIDE = 6 };

static colli_geometry *mesh_of_solids(const test_solid *solids)
{
    colli_vec3 corners[SOLIDS * sizeof solids->triangles / sizeof(colli_vec3)];
    colli_triangles triangles = {.vertices = corners};
    for (int i = 0; i < SOLIDS; i++) {
        memcpy(corners + triangles.vertex_count, solids[i].triangles, sizeof solids->triangles);
        triangles.triangle_count += solids[i].triangle_count;
        triangles.vertex_count = 3 * triangles.triangle_count;
    }
    colli_geometry *mesh = NULL;
    colli_mesh_create(&triangles, NULL, NULL, &mesh);
    return mesh;
}

static uint32_t block_at(void *user, int32_t x, int32_t y, int32_t z)
{
    (void)user;
    return y < 0 || (x + 2 * y + 3 * z) % 5 == 0;
}

colli_geometry *zoo_geometry(uint32_t kind)
{
    static const uint16_t heights[3][4] = {{0, 1, 0, 9}, {1, 0, 0, 2}, {0, 7, 1, 0}};
    const colli_heightfield terrain = {heights,   {4, 3}, {0}, COLLI_SAMPLE_UINT16,
                                       {1.5f, 2}, 0.25f,  {0}};
    const colli_voxels blocks = {
        .block_at = block_at, .first = {-3, -1, -3}, .size = {SIDE, SIDE / 2, SIDE}};
    test_solid solids[SOLIDS] = {solid_box(*VEC(-6, -1, -6), *VEC(6, 0, 6)),
                                 solid_box(*VEC(1, 0, -6), *VEC(6, 0.2, 0))};
    colli_obb boxes[SOLIDS];
    rng r = {kind};
    for (int i = 0; i < SOLIDS; i++) {
        colli_vec3 centre = random_point(&r, 5);
        if (i >= 2) solids[i] = random_solid(&r, centre);
        boxes[i] =
            (colli_obb){centre, {2, 0.5f, 1}, {{0.6f, 0, 0.8f}, {0, 1, 0}, {-0.8f, 0, 0.6f}}};
    }

    colli_geometry *made = NULL;
    switch (kind) {
    case COLLI_GEOMETRY_MESH: made = mesh_of_solids(solids); break;
    case COLLI_GEOMETRY_BRUSH: made = brushes_of(solids, SOLIDS); break;
    case COLLI_GEOMETRY_BOXSET: colli_boxset_create(boxes, SOLIDS, NULL, NULL, &made); break;
    case COLLI_GEOMETRY_VOXELS: colli_voxels_create(&blocks, NULL, NULL, &made); break;
    default: colli_heightfield_create(&terrain, NULL, NULL, &made); break;
    }
    assert_int_equal(colli_geometry_kind(made), kind);
    return made;
}

colli_shape zoo_shape(uint32_t kind)
{
    static const colli_vec3 points[] = {
        {-0.5f, -0.3f, 0}, {0.6f, -0.2f, 0.3f}, {0, 0.7f, -0.1f}, {0.1f, 0, -0.6f}, {0, 0, 0.5f}};
    if (kind == COLLI_SHAPE_TRIANGLE) return colli_shape_triangle(points);
    if (kind == COLLI_SHAPE_HULL) return colli_shape_hull(points, 5, 0);
    if (kind == COLLI_SHAPE_SPHERE) return colli_shape_sphere(0.4f);
    return colli_shape_make(kind, 0.3f, 0.8f, 0.3f);
}
