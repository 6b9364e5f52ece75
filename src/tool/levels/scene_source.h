/* Bakes a map or a model as a scene. Each call exits on error, and notes what it skipped. */
#ifndef COLLI_TOOL_SCENE_SOURCE_H
#define COLLI_TOOL_SCENE_SOURCE_H

#include "tool/levels/reading.h"

#include <stddef.h>

typedef struct baked_scene {
    void *bytes; /* in native byte order; the caller frees them */
    size_t size;
    uint32_t part_count; /* of brushes in a map, and of triangles in a model */
    char tally[256];     /* a summary of what the file held, and of what was left out */
} baked_scene;

baked_scene bake_map_scene(const char *path, const model_options *options);
baked_scene bake_model_scene(const char *path, const model_options *options);

#endif
