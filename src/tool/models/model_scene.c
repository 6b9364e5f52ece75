/* Bakes a model as a scene. Objects have a position and a rotation; scale goes to the colliders. */
#include "tool/common/report.h"
#include "tool/levels/scene_source.h"
#include "tool/models/model_objects.h"
#include "tool/models/model_shapes.h"

#include <colli/fit.h>
#include <colli/mesh.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCALE_ROUNDING 1e-6f          /* a scale this near to 1 is rounded to 1 */
#define UNIFORM_SCALE_TOLERANCE 1e-4f /* two scales within this fraction are equal */

typedef struct model_baker {
    model_tree t;
    const model_options *options;
    node_plan *plans;
    scene_writer *w;
    uint32_t *uses; /* for each mesh, how many of its instances collide */
    lookup shared;  /* the numbers of geometries that are placed more than once */
    uint64_t triangles;
    uint32_t placed;
} model_baker;

/* Consecutive instances with the same node and transform: one mesh that was split by material. */
typedef struct mesh_run {
    const uint32_t *instances;
    uint32_t count, contents;
    const marks *marked;
} mesh_run;

static const tree_instance *instance_of(const model_baker *b, const mesh_run *run, uint32_t nth)
{
    return &b->t.instances.items[run->instances[nth]];
}

static tree_mesh join_run(const model_baker *b, const mesh_run *run, const matrix *place)
{
    tree_mesh joined = {0};
    for (uint32_t i = 0; i < run->count; i++)
        append_mesh(&b->t, &joined, &b->t.meshes.items[instance_of(b, run, i)->mesh], place);
    for (uint32_t i = 0, name = UINT32_MAX, material = 0; i < joined.materials.count; i++) {
        if (joined.materials.items[i] != name) {
            name = joined.materials.items[i];
            material = write_material(b->w, tree_text(&b->t, name), run->contents);
        }
        joined.materials.items[i] = material;
    }
    return joined;
}

static colli_geometry *fit_boxes(const model_baker *b, const tree_mesh *mesh, uint32_t max_boxes)
{
    const colli_triangles triangles = mesh_triangles(mesh);
    colli_geometry *set;
    require(colli_fit_boxes(&triangles, &(colli_fit_options){.boxes = max_boxes}, NULL, &set),
            b->t.path);
    const uint32_t count = (uint32_t)colli_boxset_boxes(set, NULL, 0);
    colli_obb *boxes = resize_or_fail(NULL, count, sizeof *boxes);
    word_list materials = {0};
    while (materials.count < count) PUSH(materials, mesh->materials.items[0]);
    colli_boxset_boxes(set, boxes, count);
    colli_geometry_destroy(set);
    require(colli_boxset_create(boxes, count, &(colli_boxset_options){.materials = materials.items},
                                NULL, &set),
            b->t.path);
    free(boxes);
    free(materials.items);
    return set;
}

static uint32_t build_geometry(const model_baker *b, const mesh_run *run, const matrix *place)
{
    tree_mesh mesh = join_run(b, run, place);
    const colli_triangles triangles = mesh_triangles(&mesh);
    const colli_mesh_options options = {.materials = mesh.materials.items,
                                        .flags = b->options->one_way ? COLLI_MESH_ONE_WAY : 0};
    colli_geometry *built = NULL;
    if (run->marked->form == FORM_BOXES) built = fit_boxes(b, &mesh, run->marked->boxes);
    else require(colli_mesh_create(&triangles, &options, NULL, &built), b->t.path);
    free_mesh(&mesh);
    return write_geometry(b->w, built, NULL, 0);
}

static uint32_t shared_geometry(model_baker *b, const mesh_run *run)
{
    const matrix unmoved = scaling_matrix(1, 1, 1);
    word_list key = {0};
    append_words(
        &key, (uint32_t[]){run->marked->form == FORM_BOXES, run->marked->boxes, run->contents}, 3);
    for (uint32_t i = 0; i < run->count; i++) PUSH(key, instance_of(b, run, i)->mesh);
    uint32_t *number = look_up(&b->shared, key.items, key.count * sizeof *key.items);
    free(key.items);
    if (!*number) *number = build_geometry(b, run, &unmoved);
    return *number;
}

static bool is_same_place(const matrix *a, const matrix *b) { return memcmp(a, b, sizeof *a) == 0; }

static float rounded_scale(float factor)
{
    return fabsf(fabsf(factor) - 1) < SCALE_ROUNDING ? copysignf(1, factor) : factor;
}

/* Expresses a world transform relative to an object, as a placement and a residual to apply to the
 * vertices. Returns whether the residual is only a scale, which the placement then has too. */
static bool place_in_object(const matrix *place, const matrix *object, colli_transform *placement,
                            matrix *residual)
{
    matrix inverse;
    rigid_part(object, &inverse);
    *residual = multiply(&inverse, place);
    colli_transform split;
    *placement = (colli_transform){.rotation.w = 1};
    if (!split_matrix(is_same_place(place, object) ? place : residual, &split)) return false;
    if (!is_same_place(place, object)) *placement = split;
    const colli_vec3 scale = {rounded_scale(split.scale.x), rounded_scale(split.scale.y),
                              rounded_scale(split.scale.z)};
    placement->scale = scale;
    *residual = scaling_matrix(scale.x, scale.y, scale.z);
    return true;
}

static uint32_t flags_of(const marks *owner)
{
    return owner->contents ? COLLI_COLLIDER_TRIGGER : 0;
}

/* Scales a round shape. False if the mesh has no such shape, or if it would no longer be round. */
static bool scale_shape(const colli_shape *shape, colli_vec3 scale, colli_shape *scaled)
{
    const float x = fabsf(scale.x), y = fabsf(scale.y), z = fabsf(scale.z);
    *scaled =
        colli_shape_make(shape->kind, x * shape->half.x, x * shape->half.y, x * shape->half.z);
    if (shape->kind == COLLI_SHAPE_CYLINDER) scaled->half.y = y * shape->half.y;
    else if (fabsf(y - x) > UNIFORM_SCALE_TOLERANCE * x) return false;
    return shape->half.x > 0 && fabsf(z - x) <= UNIFORM_SCALE_TOLERANCE * x;
}

static void write_run(model_baker *b, uint32_t object, const mesh_run *run)
{
    const tree_instance *first = instance_of(b, run, 0);
    colli_collider made = {.flags = flags_of(&b->plans[object].marked)};
    const matrix unmoved = scaling_matrix(1, 1, 1);
    matrix residual;
    bool is_plain =
        place_in_object(&first->place, object ? &b->t.nodes.items[object].place : &unmoved,
                        &made.placement, &residual);
    bool is_convex = run->marked->form >= FORM_HULL;
    if (!is_convex && is_plain && b->uses[first->mesh] > 1) {
        write_collider(b->w, shared_geometry(b, run), &made);
        return;
    }
    const bool is_exact =
        run->marked->form == FORM_SHAPE && is_plain &&
        scale_shape(&b->t.meshes.items[first->mesh].shape, made.placement.scale, &made.shape);
    made.placement.scale = colli_vec3_make(1, 1, 1);
    if (!is_convex) {
        write_collider(b->w, build_geometry(b, run, &residual), &made);
        return;
    }
    tree_mesh mesh = join_run(b, run, &residual);
    made.material = mesh.materials.items[0];
    if (is_exact) write_collider(b->w, 0, &made);
    else write_shapes(b->w, &b->t, &mesh, run->marked->form, &made);
    free_mesh(&mesh);
}

static void write_colliders(model_baker *b, uint32_t object)
{
    const node_plan *plan = &b->plans[object];
    const uint32_t *end = plan->instances.items + plan->instances.count;
    mesh_run run = {.instances = plan->instances.items,
                    .contents =
                        plan->marked.contents ? plan->marked.contents : COLLI_CONTENTS_SOLID};
    for (; run.instances < end; run.instances += run.count) {
        const tree_instance *first = instance_of(b, &run, 0);
        run.marked = &b->plans[b->plans[first->node].host].marked;
        for (run.count = 1; run.instances + run.count < end; run.count++) {
            const tree_instance *next = instance_of(b, &run, run.count);
            if (next->node != first->node || next->mesh == first->mesh ||
                !is_same_place(&next->place, &first->place))
                break;
        }
        write_run(b, object, &run);
    }
}

static void write_node(model_baker *b, uint32_t index)
{
    const model_tree *t = &b->t;
    const tree_node *node = &t->nodes.items[index];
    const node_plan *plan = &b->plans[index];
    matrix inverse;
    const colli_transform placement = rigid_part(&node->place, &inverse);
    uint32_t role = plan->marked.role ? plan->marked.role : COLLI_ROLE_STILL;
    write_object(b->w, plan->name, index ? node_value(t, index, "classname") : "worldspawn",
                 plan->instances.count ? role : COLLI_ROLE_POINT, &placement);
    for (uint32_t i = node->first_key; i < node->first_key + node->key_count; i++)
        write_key(b->w, tree_text(t, t->keys.items[i].name), tree_text(t, t->keys.items[i].value));
    if (!index) write_units(b->w, colli_vec3_make(0, 1, 0), 1);
    if (plan->instances.count) write_colliders(b, index);
}

static void count_uses(model_baker *b)
{
    b->uses = calloc(b->t.meshes.count, sizeof *b->uses);
    if (!b->uses) fail("out of memory");
    for (const node_plan *p = b->plans; p < b->plans + b->t.nodes.count; p++)
        for (uint32_t i = 0; i < p->instances.count; i++) {
            const uint32_t mesh = b->t.instances.items[p->instances.items[i]].mesh;
            b->uses[mesh]++;
            b->triangles += b->t.meshes.items[mesh].materials.count;
            b->placed++;
        }
}

baked_scene bake_model_scene(const char *path, const model_options *options)
{
    model_baker b = {.t = read_tree(path, options), .options = options, .w = start_scene(path)};
    b.plans = plan_objects(&b.t, options->marked_only);
    count_uses(&b);
    if (!b.placed) fail("%s: the marks on its nodes leave no triangles", path);
    for (uint32_t i = 0; i < b.t.nodes.count; i++)
        if (b.plans[i].is_object) write_node(&b, i);
    baked_scene made = {.part_count =
                            b.triangles < UINT32_MAX ? (uint32_t)b.triangles : UINT32_MAX};
    snprintf(made.tally, sizeof made.tally, "%u nodes, %u placed meshes (%u left out by marks)",
             b.t.nodes.count - 1, b.t.instances.count, b.t.instances.count - b.placed);
    made.bytes = finish_scene(b.w, &made.size);
    free_lookup(&b.shared);
    free(b.uses);
    free_plans(b.plans, b.t.nodes.count);
    free_tree(&b.t);
    return made;
}
