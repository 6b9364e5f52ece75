/* Reading a model or level in any format that assimp knows, as one list of triangles. */
#ifndef COLLI_TOOL_MODEL_H
#define COLLI_TOOL_MODEL_H

#include <colli/math.h>
#include <stdbool.h>

typedef struct model_options {
    const char *object; /* only the nodes or meshes of this name, and what hangs from them */
    float scale;        /* zero for 1 */
    bool one_way;       /* for load_level: the mesh blocks only from the front */
} model_options;

/* The rows for a command's table of options, given a pointer to its model_options. */
/* clang-format off */
#define MODEL_OPTIONS(target)                                                                      \
    {"object", "NAME", "read only the object of this name", .text = &(target)->object},            \
    {"scale", "FACTOR", "multiply every coordinate by this", .size = &(target)->scale}
/* clang-format on */

typedef struct model {
    colli_vec3 *vertices; /* with the nodes' transforms and the scale applied; not welded */
    uint32_t *indices;    /* three a triangle */
    uint32_t vertex_count, triangle_count;
} model;

/* Fails unless there is a triangle, and every coordinate is within the library's limits. */
model read_model(const char *path, const model_options *options);
void free_model(model *m);

/* As the library takes it. It points into the model. */
colli_triangles model_triangles(const model *m);

#endif
