/* Reading a model or level in any format, as one list of triangles or as a scene. */
#ifndef COLLI_TOOL_MODEL_H
#define COLLI_TOOL_MODEL_H

#include "tool/levels/reading.h"

#include <colli/math.h>

typedef struct model {
    colli_vec3 *vertices; /* with the nodes' transforms and the scale applied; not welded */
    uint32_t *indices;    /* three a triangle */
    uint32_t vertex_count, triangle_count;

} model;

/* Fails unless there is a triangle, and every coordinate is within the library's limits. */
model read_model(const char *path, const model_options *options);
/* The same, without what its marks say does not block. */
model read_blocking_model(const char *path, const model_options *options);

void free_model(model *m);

/* As the library takes it. It points into the model. */
colli_triangles model_triangles(const model *m);

#endif
