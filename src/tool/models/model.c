#include "tool/models/model.h"

#include "tool/common/report.h"
#include "tool/models/model_objects.h"

#include <stdlib.h>

/* Joins all placed meshes into one list of triangles, and frees the tree. */
static model flatten(model_tree t)
{
    uint64_t triangles = 0, vertices = 0;
    for (uint32_t i = 0; i < t.instances.count; i++) {
        triangles += t.meshes.items[t.instances.items[i].mesh].materials.count;
        vertices += t.meshes.items[t.instances.items[i].mesh].vertices.count;
    }
    if (triangles > COLLI_MAX_TRIANGLES || vertices > 3 * (uint64_t)COLLI_MAX_TRIANGLES)
        fail("%s: there are more than %u triangles", t.path, COLLI_MAX_TRIANGLES);

    tree_mesh all = {0};
    for (const tree_instance *i = t.instances.items; i < t.instances.items + t.instances.count; i++)
        append_mesh(&t, &all, &t.meshes.items[i->mesh], &i->place);
    const model m = {.vertices = all.vertices.items,
                     .indices = all.indices.items,
                     .vertex_count = all.vertices.count,
                     .triangle_count = all.materials.count};
    free(all.materials.items);
    free_tree(&t);
    return m;
}

model read_model(const char *path, const model_options *options)
{
    return flatten(read_tree(path, options));
}

model read_blocking_model(const char *path, const model_options *options)
{
    model_tree t = read_tree(path, options);
    node_plan *plans = plan_objects(&t, options->marked_only);
    uint32_t kept = 0, convex = 0;
    for (uint32_t i = 0; i < t.instances.count; i++) {
        const node_plan *p = &plans[t.instances.items[i].node], *host = &plans[p->host];
        if (!node_collides(plans, p, options->marked_only) || plans[host->owner].marked.contents)
            continue;
        convex += host->marked.form > FORM_TRIANGLES;
        t.instances.items[kept++] = t.instances.items[i];
    }
    free_plans(plans, t.nodes.count);
    if (!kept) fail("%s: the marks on its nodes leave no triangles that block", path);
    if (kept < t.instances.count)
        note("%s: skipped meshes that do not block, by their marks: %u", path,
             t.instances.count - kept);
    if (convex)
        note(
            "%s: meshes marked as hulls or shapes, which only a scene can hold, stay triangles: %u",
            path, convex);
    t.instances.count = kept;
    return flatten(t);
}

void free_model(model *m)
{
    free(m->vertices);
    free(m->indices);
    *m = (model){0};
}

colli_triangles model_triangles(const model *m)
{
    return (colli_triangles){.vertices = m->vertices,
                             .indices = m->indices,
                             .vertex_count = m->vertex_count,
                             .triangle_count = m->triangle_count};
}
