/* colli behind the interface of subject.h, used as its manual advises. */
#include "subject.h"

#include <colli/colli.h>
#include <stdlib.h>

typedef struct level {
    colli_geometry *mesh;
    colli_world *world; /* made for the first walker, since casts need none */
} level;

static void level_destroy(void *handle)
{
    level *l = handle;
    colli_world_destroy(l->world);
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

typedef struct walker {
    colli_character *character;
    const colli_character_report *report;
    float gravity;
} walker;

static void *walker_create(void *handle, const subject_walker *wanted, const float centre[3])
{
    level *l = handle;
    if (!l->world && (colli_world_create(NULL, NULL, &l->world) < 0 ||
                      colli_world_add(l->world, &(colli_collider){.geometry = l->mesh}, NULL) < 0))
        return NULL;
    colli_shape body = shape_of(&wanted->shape);
    colli_character_options options = {.max_slope = wanted->max_slope,
                                       .step_height = wanted->step_height};
    walker *w = malloc(sizeof *w);
    if (!w || colli_character_create(l->world, &body, centre, &options, NULL, &w->character) < 0) {
        free(w);
        return NULL;
    }
    w->report = colli_character_get_report(w->character);
    w->gravity = wanted->gravity;
    return w;
}

static void walker_step(void *handle, const subject_input *input, subject_state *state)
{
    const walker *w = handle;
    const float velocity[3] = {input->walk_x, 0, input->walk_z};
    colli_character_walk(w->character, velocity, input->jump, w->gravity, input->dt, 0,
                         state->centre);
    state->on_ground = (w->report->flags & COLLI_ON_GROUND) != 0;
}

static void walker_destroy(void *handle)
{
    colli_character_destroy(((walker *)handle)->character);
    free(handle);
}

typedef struct crowd {
    colli_grid *grid;
    uint32_t moving;
} crowd;

static void crowd_destroy(void *handle)
{
    crowd *c = handle;
    colli_grid_destroy(c->grid);
    free(c);
}

static void *crowd_create(const float *boxes, uint32_t count, uint32_t moved)
{
    crowd *c = calloc(1, sizeof *c);
    if (!c) return NULL;
    c->moving = moved;
    colli_status status =
        colli_grid_create(&(colli_grid_options){.capacity = count}, NULL, &c->grid);
    for (uint32_t key = 0; key < count && status == COLLI_OK; key++)
        status = colli_grid_insert(c->grid, key, (const colli_aabb *)boxes + key, 0);
    if (status == COLLI_OK) return c;
    crowd_destroy(c);
    return NULL;
}

static size_t crowd_step(void *handle, const float *boxes, uint32_t *pairs, size_t capacity)
{
    const crowd *c = handle;
    colli_grid_settle(c->grid);
    colli_grid_move_many(c->grid, 0, boxes, c->moving, 0);
    colli_grid_pair_options options = {.flags = COLLI_GRID_MOVED};
    colli_status count = colli_grid_pairs(c->grid, &options, pairs, (uint32_t)capacity);
    return count > 0 ? (size_t)count : 0;
}

static int vertex_face(const double points[24])
{
    return colli_ccd_vertex_face_double(points, points + 12, 0, NULL) != COLLI_MISS;
}

static int edge_edge(const double points[24])
{
    return colli_ccd_edge_edge_double(points, points + 12, 0, NULL) != COLLI_MISS;
}

const subject *subject_describe(void)
{
    static const subject colli = {
        .name = "colli",
        .level_create = level_create,
        .level_destroy = level_destroy,
        .cast_ray = cast_ray,
        .cast_shape = cast_shape,
        .walker_create = walker_create,
        .walker_step = walker_step,
        .walker_destroy = walker_destroy,
        .crowd_create = crowd_create,
        .crowd_step = crowd_step,
        .crowd_destroy = crowd_destroy,
        .vertex_face = vertex_face,
        .edge_edge = edge_edge,
    };
    return &colli;
}
