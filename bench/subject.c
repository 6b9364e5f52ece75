/* colli behind the interface of subject.h, used as its manual advises. */
#include "subject.h"

#include <colli/colli.h>
#include <stdlib.h>

typedef struct level {
    colli_geometry *mesh;
} level;

static void level_destroy(void *handle)
{
    level *l = handle;
    colli_geometry_destroy(l->mesh);
    free(l);
}

static void *level_create(const float *xyz, uint32_t vertex_count, const uint32_t *indices,
                          uint32_t triangle_count)
{
    colli_triangles triangles = {.vertices = xyz,
                                 .vertex_count = vertex_count,
                                 .indices = indices,
                                 .triangle_count = triangle_count};
    level *l = calloc(1, sizeof *l);
    if (!l || colli_mesh_create(&triangles, NULL, NULL, &l->mesh) == COLLI_OK) return l;
    level_destroy(l);
    return NULL;
}

static colli_shape shape_of(const subject_shape *shape)
{
    const float *half = shape->half;
    if (shape->kind == SUBJECT_SPHERE) return colli_shape_sphere(half[0]);
    if (shape->kind == SUBJECT_CAPSULE) return colli_shape_capsule(half[0], 2 * half[1]);
    return colli_shape_box(half[0], half[1], half[2]);
}

static float cast_ray(void *handle, const float from[3], const float move[3])
{
    const level *l = handle;
    colli_hit hit;
    return colli_geometry_ray(l->mesh, NULL, from, move, NULL, &hit) > 0 ? hit.fraction : -1;
}

static float cast_shape(void *handle, const subject_shape *shape, const float from[3],
                        const float move[3])
{
    const level *l = handle;
    colli_shape body = shape_of(shape);
    colli_hit hit;
    colli_status status = colli_geometry_sweep(l->mesh, NULL, &body, from, move, NULL, &hit);
    return status > 0 ? hit.fraction : -1;
}

const subject *subject_describe(void)
{
    static const subject colli = {
        .name = "colli",
        .level_create = level_create,
        .level_destroy = level_destroy,
        .cast_ray = cast_ray,
        .cast_shape = cast_shape,
    };
    return &colli;
}
