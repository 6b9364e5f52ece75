/* Baking a map or a model as a scene. Each call fails with one line, or notes what it skipped. */
#ifndef COLLI_TOOL_SCENE_SOURCE_H
#define COLLI_TOOL_SCENE_SOURCE_H

#include "tool/levels/reading.h"

#include <stddef.h>

typedef struct baked_scene {
    void *bytes; /* in this CPU's order, to be freed */
    size_t size;
    uint32_t part_count; /* of brushes in a map, and of triangles in a model */
    char tally[256];     /* accounts for all that the file holds */
} baked_scene;

baked_scene bake_map_scene(const char *path, const model_options *options);
baked_scene bake_model_scene(const char *path, const model_options *options);

#endif
