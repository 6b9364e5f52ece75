#include "tool/models/model_shapes.h"

#include "tool/common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef LIST(colli_vec3) point_list;

/* How far a vertex may be from a box's corner, as a fraction of the box's half diagonal. */
#define CORNER_TOLERANCE 1e-5f

/* Union-find, with path halving. */
static uint32_t root_of(uint32_t *parents, uint32_t i)
{
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
}

/* Lists the distinct vertices that triangles use: one list per connected part, or a single list. */
static point_list *gather_parts(const tree_mesh *mesh, bool split_parts, uint32_t *part_count)
{
    lookup numbers = {0};
    point_list points = {0};
    word_list parents = {0};
    RESERVE(parents, mesh->indices.count);
    RESERVE(points, mesh->indices.count);
    for (uint32_t i = 0, previous = 0; i < mesh->indices.count; i++) {
        /* Adding zero turns -0 into +0, so that equal points have equal bytes. */
        colli_vec3 at =
            colli_vec3_add(mesh->vertices.items[mesh->indices.items[i]], colli_vec3_make(0, 0, 0));
        uint32_t *number = look_up(&numbers, &at, sizeof at);
        if (!*number) {
            PUSH(parents, points.count);
            PUSH(points, at);
            *number = points.count;
        }
        uint32_t root = root_of(parents.items, *number - 1),
                 other = root_of(parents.items, previous);
        if (i % 3 || !split_parts) parents.items[root] = other;
        previous = *number - 1;
    }
    free_lookup(&numbers);
    LIST(point_list) parts = {0};
    RESERVE(parts, 1);
    for (uint32_t i = 0; i < points.count; i++) {
        uint32_t root = root_of(parents.items, i), *number = look_up(&numbers, &root, sizeof root);
        if (!*number) {
            PUSH(parts, (point_list){0});
            *number = parts.count;
        }
        PUSH(parts.items[*number - 1], points.items[i]);
    }
    free_lookup(&numbers);
    free(points.items);
    free(parents.items);
    *part_count = parts.count;
    return parts.items;
}

static float length_of(colli_vec3 v) { return sqrtf(colli_vec3_dot(v, v)); }

/* Moves the points so that their box is centred, and returns where its centre was. */
static colli_vec3 centre_points(point_list *p, colli_vec3 *half)
{
    colli_aabb box = {p->items[0], p->items[0]};
    for (uint32_t i = 0; i < p->count; i++) include_point(&box, p->items[i]);
    colli_vec3 centre = colli_vec3_scale(colli_vec3_add(box.min, box.max), 0.5f);
    for (uint32_t i = 0; i < p->count; i++) p->items[i] = colli_vec3_sub(p->items[i], centre);
    *half = colli_vec3_sub(box.max, centre);
    return centre;
}

static bool is_aligned_box(const point_list *p, colli_vec3 half)
{
    unsigned corners = 0;
    for (const colli_vec3 *v = p->items; v < p->items + p->count; v++) {
        colli_vec3 error =
            colli_vec3_sub(colli_vec3_make(fabsf(v->x), fabsf(v->y), fabsf(v->z)), half);
        if (length_of(error) <= CORNER_TOLERANCE * length_of(half))
            corners |= 1u << ((v->x > 0) + 2 * (v->y > 0) + 4 * (v->z > 0));
    }
    return corners == 0xff;
}

static colli_vec3 farthest_point(const point_list *p)
{
    colli_vec3 farthest = p->items[0];
    for (const colli_vec3 *v = p->items; v < p->items + p->count; v++)
        if (length_of(*v) > length_of(farthest)) farthest = *v;
    return farthest;
}

/* Fits a capsule to the points, along their principal axis, which power iteration finds. */
static colli_shape capsule_around(const point_list *p, colli_quat *rotation)
{
    colli_vec3 axis = farthest_point(p);
    for (int round = 0; round < 64; round++) {
        colli_vec3 sum = {0, 0, 0};
        for (const colli_vec3 *v = p->items; v < p->items + p->count; v++)
            sum = colli_vec3_along(sum, *v, colli_vec3_dot(*v, axis));
        axis = length_of(sum) > 0 ? colli_vec3_scale(sum, (sum.y < 0 ? -1 : 1) / length_of(sum))
                                  : colli_vec3_make(0, 1, 0);
    }
    float radius = 0, reach = 0;
    for (const colli_vec3 *v = p->items; v < p->items + p->count; v++) {
        radius = fmaxf(radius, length_of(colli_vec3_cross(*v, axis)));
        reach = fmaxf(reach, fabsf(colli_vec3_dot(*v, axis)));
    }
    *rotation = (colli_quat){.x = axis.z, .z = -axis.x, .w = 1 + axis.y}; /* takes +Y to the axis */
    return colli_shape_capsule(radius, 2 * fmaxf(reach, radius));
}

/* Keeps only the support points in evenly spread directions, taken from a Fibonacci spiral. */
static void reduce_hull_points(point_list *p, colli_vec3 half)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < COLLI_MAX_HULL_POINTS; i++) {
        float y = 1 - (2 * (float)i + 1) / COLLI_MAX_HULL_POINTS, out = sqrtf(1 - y * y),
              angle = 2.3999632f * (float)i;
        colli_vec3 way = {out * cosf(angle) * half.y * half.z, y * half.x * half.z,
                          out * sinf(angle) * half.x * half.y};
        if (half.x * half.y * half.z == 0)
            way = colli_vec3_make(out * cosf(angle), y, out * sinf(angle));
        uint32_t best = 0;
        for (uint32_t k = 1; k < p->count; k++)
            if (colli_vec3_dot(p->items[k], way) > colli_vec3_dot(p->items[best], way)) best = k;
        if (best < kept) continue;
        const colli_vec3 point = p->items[best];
        p->items[best] = p->items[kept];
        p->items[kept++] = point;
    }
    p->count = kept;
}

static void write_shape(scene_writer *w, const model_tree *t, point_list *p, collision_form form,
                        colli_collider made)
{
    const colli_transform frame = made.placement;
    colli_vec3 half, centre = centre_points(p, &half);
    colli_quat rotation = {.w = 1};
    if (form == FORM_SPHERE) {
        made.shape = colli_shape_sphere(length_of(farthest_point(p)));
    } else if (form == FORM_CAPSULE) {
        made.shape = capsule_around(p, &rotation);
    } else if (is_aligned_box(p, half)) {
        made.shape = colli_shape_box(half.x, half.y, half.z);
    } else {
        const uint32_t count = p->count;
        if (count > COLLI_MAX_HULL_POINTS) reduce_hull_points(p, half);
        if (count > p->count)
            note("%s: a hull of %u points keeps only the outermost %u", t->path, count, p->count);
        made.shape = colli_shape_hull(p->items, p->count, 0);
    }
    require(colli_transform_to_world(&frame, &centre, &made.placement.position), t->path);
    require(colli_quat_combine(&rotation, &frame.rotation, &made.placement.rotation), t->path);
    write_collider(w, 0, &made);
}

void write_shapes(scene_writer *w, const model_tree *t, const tree_mesh *mesh, collision_form form,
                  const colli_collider *like)
{
    uint32_t count;
    point_list *parts = gather_parts(mesh, form == FORM_HULLS, &count);
    for (uint32_t i = 0; i < count; i++) {
        write_shape(w, t, &parts[i], form, *like);
        free(parts[i].items);
    }
    free(parts);
}
