/* Reads a model in any format, as one list of triangles. */
#ifndef COLLI_TOOL_MODEL_H
#define COLLI_TOOL_MODEL_H

#include "tool/levels/reading.h"

#include <colli/math.h>

typedef struct model {
    colli_vec3 *vertices; /* with the nodes' transforms and the scale applied; not welded */
    uint32_t *indices;    /* three per triangle */
    uint32_t vertex_count, triangle_count;

} model;

/* Fails unless there is a triangle, and every coordinate is within the library's limits. */
model read_model(const char *path, const model_options *options);
/* As read_model(), but leaves out the meshes that are marked as not blocking. */
model read_blocking_model(const char *path, const model_options *options);

void free_model(model *m);

/* The model's triangles in the library's form. They point into the model. */
colli_triangles model_triangles(const model *m);

#endif
