/* Picks a model's reader, and keeps the part of the model that is asked for. */
#include "tool/common/files.h"
#include "tool/common/report.h"
#include "tool/common/text.h"
#include "tool/models/pivots.h"

#include <stdlib.h>
#include <string.h>

static bool is_gltf(const char *path)
{
    char start[4];
    return has_extension(path, ".gltf") || has_extension(path, ".glb") ||
           (peek_file(path, start, sizeof start) == 4 && memcmp(start, "glTF", 4) == 0);
}

/* How a name fares against the options. A node's descendants inherit its bits. */
enum { IS_THE_OBJECT = 1, IS_INCLUDED = 2, IS_EXCLUDED = 4 };

static uint32_t judge_name(const model_options *options, const char *name)
{
    uint32_t verdict = 0;
    if (!options->object || strcmp(name, options->object) == 0) verdict |= IS_THE_OBJECT;
    if (!options->nodes.include.count || (*name && matches_any(options->nodes.include.items, name)))
        verdict |= IS_INCLUDED;
    if (*name && matches_any(options->nodes.exclude.items, name)) verdict |= IS_EXCLUDED;
    return verdict;
}

static NEVER_RETURNS void fail_to_find(const model_tree *t, const char *object)
{
    char names[240] = "";
    lookup listed = {0};
    for (uint32_t i = 0; i < t->instances.count; i++) {
        uint32_t node = t->instances.items[i].node;
        while (node && !t->nodes.items[node].name) node = t->nodes.items[node].parent;
        const char *name = tree_text(t, t->nodes.items[node].name);
        if (!*name || (*look_up_text(&listed, name))++) continue;
        size_t used = strlen(names), room = sizeof names - used;
        if (snprintf(names + used, room, " '%s'", name) < (int)room) continue;
        strcpy(names + sizeof names - sizeof "...", "...");
        break;
    }
    free_lookup(&listed);
    fail("%s: no object is named '%s'; there are:%s", t->path, object, *names ? names : " none");
}

/* Animators hide a thing by scaling it to nothing. */
static bool has_no_size(const matrix *place)
{
    for (int i = 0; i < 9; i++)
        if (place->m[i / 3][i % 3] != 0) return false;
    return true;
}

static void select_nodes(model_tree *t, const model_options *options)
{
    const uint32_t wanted = IS_THE_OBJECT | IS_INCLUDED;
    uint32_t *verdicts = resize_or_fail(NULL, t->nodes.count, sizeof *verdicts), any = 0, kept = 0;
    for (uint32_t i = 0; i < t->nodes.count; i++) {
        tree_node *node = &t->nodes.items[i];
        verdicts[i] =
            (i ? verdicts[node->parent] : 0) | judge_name(options, tree_text(t, node->name));
        node->wanted = verdicts[i] == wanted;
        any |= verdicts[i];
    }
    for (uint32_t i = 0; i < t->meshes.count; i++)
        any |= judge_name(options, tree_text(t, t->meshes.items[i].name));
    if (!(any & IS_THE_OBJECT) && t->instances.count) fail_to_find(t, options->object);
    for (uint32_t i = 0; i < t->instances.count; i++) {
        const tree_instance *instance = &t->instances.items[i];
        const tree_mesh *mesh = &t->meshes.items[instance->mesh];
        if (!mesh->indices.count || has_no_size(&instance->place) ||
            (verdicts[instance->node] | judge_name(options, tree_text(t, mesh->name))) != wanted)
            continue;
        t->nodes.items[instance->node].wanted = true;
        t->instances.items[kept++] = *instance;
    }
    t->instances.count = kept;
    free(verdicts);
}

static void select_materials(const model_tree *t, tree_mesh *mesh, const name_filter *filter)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->materials.count; i++) {
        if (!passes(filter, tree_text(t, mesh->materials.items[i]))) continue;
        memmove(mesh->indices.items + 3 * kept, mesh->indices.items + 3 * i, 3 * sizeof(uint32_t));
        mesh->materials.items[kept++] = mesh->materials.items[i];
    }
    mesh->materials.count = kept;
    mesh->indices.count = 3 * kept;
}

/* Only some formats state their unit and their up axis. The rest are taken as metres with Y up. */
static void settle_axes(model_tree *t, const model_options *options)
{
    static const char *const often_z_up[] = {"*.stl", "*.ply", NULL};
    const bool has_axes = is_gltf(t->path) || states_axes(t->path);
    if (has_axes && options->z_up)
        fail_usage("--z-up is not for %s, whose format says which way is up", t->path);
    if (!has_axes && options->metres)
        add_remark(t, "its format has no unit; if that is not the metre, add --scale");
    if (!options->z_up && matches_any(often_z_up, t->path))
        add_remark(
            t, "its format has no up axis, so Y is taken; if it is Z, as from Blender, add --z-up");
    if (!options->z_up) return;
    for (uint32_t i = 0; i < t->instances.count; i++)
        t->instances.items[i].place = multiply(&z_up_to_y_up, &t->instances.items[i].place);
    for (uint32_t i = 1; i < t->nodes.count; i++)
        t->nodes.items[i].place = multiply(&z_up_to_y_up, &t->nodes.items[i].place);
    undo_turn_of_objects(t, &z_up_to_y_up, 1);
}

model_tree read_tree(const char *path, const model_options *options)
{
    const double scale = reading_scale(options);
    const matrix root = scaling_matrix(scale, scale, scale);
    model_tree t = {.path = path};
    require_level_file(path);
    add_node(&t, 0, "", &root);
    if (has_extension(path, ".obj")) read_obj(&t);
    else if (!is_gltf(path) || !read_gltf(&t)) read_with_assimp(&t);
    settle_axes(&t, options);

    for (uint32_t i = 0; i < t.meshes.count && is_filtering(&options->materials); i++)
        select_materials(&t, &t.meshes.items[i], &options->materials);
    select_nodes(&t, options);
    bool is_filtered = is_filtering(&options->nodes) || is_filtering(&options->materials);
    if (!t.instances.count)
        fail("%s: %s no triangles", path,
             is_filtered       ? "the patterns leave"
             : options->object ? "that object has"
                               : "there are");
    for (uint32_t i = 0; i < t.remarks.count; i++)
        note("%s: %s", path, tree_text(&t, t.remarks.items[i]));
    return t;
}
