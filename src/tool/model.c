#include "model.h"

#include "model_marks.h"
#include "report.h"

#include <stdlib.h>

model read_model(const char *path, const model_options *options)
{
    model_tree t = read_tree(path, options);
    uint64_t triangles = 0, vertices = 0;
    for (uint32_t i = 0; i < t.instances.count; i++) {
        triangles += t.meshes.items[t.instances.items[i].mesh].materials.count;
        vertices += t.meshes.items[t.instances.items[i].mesh].vertices.count;
    }
    if (triangles > COLLI_MAX_TRIANGLES || vertices > 3 * (uint64_t)COLLI_MAX_TRIANGLES)
        fail("%s: there are more than %u triangles", path, COLLI_MAX_TRIANGLES);

    tree_mesh all = {0};
    for (const tree_instance *i = t.instances.items; i < t.instances.items + t.instances.count; i++)
        append_mesh(&t, &all, &t.meshes.items[i->mesh], &i->place);
    const model m = {.vertices = all.vertices.items,
                     .indices = all.indices.items,
                     .vertex_count = all.vertices.count,
                     .triangle_count = all.materials.count,
                     .marked_count = count_marked_names(&t)};
    free(all.materials.items);
    free_tree(&t);
    return m;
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
