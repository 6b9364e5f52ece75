#include "tool/models/model_tree.h"

#include "tool/common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

uint32_t add_text(model_tree *t, const char *text)
{
    uint32_t *known = look_up_text(&t->known_texts, text);
    if (!*known) *known = 1 + append_text(&t->text, text, strlen(text));
    return *known - 1;
}

void add_remark(model_tree *t, const char *text)
{
    uint32_t remark = add_text(t, text);
    for (uint32_t i = 0; i < t->remarks.count; i++)
        if (t->remarks.items[i] == remark) return;
    PUSH(t->remarks, remark);
}

static void require_room(const model_tree *t, uint32_t count)
{
    if (count == MAX_INSTANCES) fail("%s: there are more than %u objects", t->path, MAX_INSTANCES);
}

uint32_t add_node(model_tree *t, uint32_t parent, const char *name, const matrix *in_parent)
{
    require_room(t, t->nodes.count);
    const tree_node node = {
        .name = add_text(t, name),
        .parent = parent,
        .is_empty = true,
        .first_key = t->keys.count,
        .place = t->nodes.count ? multiply(&t->nodes.items[parent].place, in_parent) : *in_parent};
    PUSH(t->nodes, node);
    return t->nodes.count - 1;
}

void add_key(model_tree *t, const char *name, const char *value)
{
    tree_key key = {.name = add_text(t, name)};
    key.value = add_text(t, value);
    PUSH(t->keys, key);
    t->nodes.items[t->nodes.count - 1].key_count++;
}

void add_instance(model_tree *t, uint32_t node, uint32_t mesh, const matrix *in_world)
{
    require_room(t, t->instances.count);
    for (uint32_t above = node; t->nodes.items[above].is_empty;
         above = t->nodes.items[above].parent)
        t->nodes.items[above].is_empty = false;
    PUSH(t->instances, (tree_instance){node, mesh, *in_world});
}

uint32_t add_mesh(model_tree *t, const char *name)
{
    PUSH(t->meshes, (tree_mesh){.name = add_text(t, name)});
    return t->meshes.count - 1;
}

static void require_finite(const model_tree *t, colli_vec3 v)
{
    if (!isfinite(v.x) || !isfinite(v.y) || !isfinite(v.z))
        fail("%s: a vertex is NaN or infinite", t->path);
}

uint32_t add_vertex(model_tree *t, colli_vec3 vertex)
{
    tree_mesh *mesh = &t->meshes.items[t->meshes.count - 1];
    require_finite(t, vertex);
    PUSH(mesh->vertices, vertex);
    return mesh->vertices.count - 1;
}

void append_mesh(const model_tree *t, tree_mesh *to, const tree_mesh *from, const matrix *place)
{
    const bool mirrored = determinant(place) < 0; /* if so, reverse the winding */
    for (uint32_t i = 0; i < from->indices.count; i++)
        PUSH(to->indices,
             to->vertices.count + from->indices.items[mirrored ? i + 2 - i % 3 * 2 : i]);
    append_words(&to->materials, from->materials.items, from->materials.count);
    for (uint32_t i = 0; i < from->vertices.count; i++) {
        colli_vec3 v = apply(place, from->vertices.items[i]);
        require_finite(t, v);
        if (fmaxf(fabsf(v.x), fmaxf(fabsf(v.y), fabsf(v.z))) > COLLI_MAX_COORDINATE)
            fail("%s: a coordinate is larger than %g; try a smaller --scale", t->path,
                 (double)COLLI_MAX_COORDINATE);
        PUSH(to->vertices, v);
    }
}

colli_triangles mesh_triangles(const tree_mesh *mesh)
{
    return (colli_triangles){.vertices = mesh->vertices.items,
                             .indices = mesh->indices.items,
                             .vertex_count = mesh->vertices.count,
                             .triangle_count = mesh->materials.count};
}

void free_mesh(tree_mesh *mesh)
{
    free(mesh->vertices.items);
    free(mesh->indices.items);
    free(mesh->materials.items);
}

void free_tree(model_tree *t)
{
    void *lists[] = {t->nodes.items, t->meshes.items,  t->instances.items,
                     t->keys.items,  t->remarks.items, t->text.items};
    for (uint32_t i = 0; i < t->meshes.count; i++) free_mesh(&t->meshes.items[i]);
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) free(lists[i]);
    free_lookup(&t->known_texts);
}
