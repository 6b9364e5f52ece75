#include "tool/models/solids.h"

#include <math.h>

/* These keep a cylinder's and a capsule's points within a hull's limit. */
enum { CYLINDER_SIDES = 32, CAPSULE_SIDES = 12, CAP_RINGS = 3 };

uint32_t add_box(model_tree *t, colli_vec3 half)
{
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const uint32_t mesh = add_mesh(t, "");
    for (int i = 0; i < 8; i++)
        add_vertex(t, colli_vec3_make(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                      i & 4 ? half.z : -half.z));
    for (int i = 0; i < 6; i++) add_polygon(t, faces[i], 4, 0);
    return mesh;
}

uint32_t add_rectangle(model_tree *t, float half_x, float half_z)
{
    const uint32_t mesh = add_mesh(t, "");
    for (int i = 0; i < 4; i++)
        add_vertex(t, colli_vec3_make(i & 1 ? half_x : -half_x, 0, i & 2 ? half_z : -half_z));
    add_polygon(t, (uint32_t[]){0, 2, 3, 1}, 4, 0);
    return mesh;
}

typedef struct ring {
    float radius, y;
} ring;

/* Joins rings about the Y axis, from the bottom up. The first and the last have no radius. */
static tree_mesh *add_lathe(model_tree *t, const ring *rings, uint32_t count, uint32_t sides)
{
    const uint32_t mesh = add_mesh(t, "");
    for (uint32_t i = 0; i < count * sides; i++) {
        const ring r = rings[i / sides];
        const double angle = 2 * M_PI * (i % sides) / sides;
        add_vertex(
            t, colli_vec3_make(r.radius * (float)sin(angle), r.y, r.radius * (float)cos(angle)));
    }
    for (uint32_t i = 0; i < (count - 1) * sides; i++) {
        const uint32_t next = i - i % sides + (i + 1) % sides;
        if (rings[i / sides].radius > 0) add_polygon(t, (uint32_t[]){i, next, i + sides}, 3, 0);
        if (rings[i / sides + 1].radius > 0)
            add_polygon(t, (uint32_t[]){next, next + sides, i + sides}, 3, 0);
    }
    return &t->meshes.items[mesh];
}

uint32_t add_cylinder(model_tree *t, float bottom_radius, float top_radius, float length)
{
    const float end = length / 2;
    const ring rings[] = {{0, -end}, {bottom_radius, -end}, {top_radius, end}, {0, end}};
    tree_mesh *mesh = add_lathe(t, rings, 4, CYLINDER_SIDES);
    if (bottom_radius == top_radius) mesh->shape = colli_shape_cylinder(top_radius, length);
    return t->meshes.count - 1;
}

uint32_t add_capsule(model_tree *t, float bottom_radius, float top_radius, float length)
{
    ring rings[2 * CAP_RINGS];
    for (int i = 0; i < CAP_RINGS; i++) {
        const double angle = M_PI / 2 * i / (CAP_RINGS - 1);
        const float out = (float)sin(angle), along = (float)cos(angle);
        rings[i] = (ring){bottom_radius * out, -length / 2 - bottom_radius * along};
        rings[2 * CAP_RINGS - 1 - i] = (ring){top_radius * out, length / 2 + top_radius * along};
    }
    tree_mesh *mesh = add_lathe(t, rings, 2 * CAP_RINGS, CAPSULE_SIDES);
    if (bottom_radius == top_radius)
        mesh->shape = length > 0 ? colli_shape_capsule(top_radius, length + 2 * top_radius)
                                 : colli_shape_sphere(top_radius);
    return t->meshes.count - 1;
}
