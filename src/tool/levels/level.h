/* Loading a level of any kind: a .map, a model, a baked file, or the one that is built in. */
#ifndef COLLI_TOOL_LEVEL_H
#define COLLI_TOOL_LEVEL_H

#include "tool/levels/scene_source.h"
#include "tool/maps/map.h"

#include <colli/scene.h>

/* Stands for a path, and names the built-in level. */
#define DEMO_LEVEL "@demo"

/* Either one geometry or a scene. */
typedef struct level {
    colli_geometry *geometry;
    colli_scene *scene;
    baked_scene baked; /* the bytes of a scene or of a baked file */
    colli_bake_storage *storage;
    const char *parts; /* "triangles", "brushes", "boxes" or "objects" */
    uint32_t part_count;
    colli_vec3 up;
    float metre; /* in its units */
} level;

typedef enum level_form { AS_GEOMETRY, AS_SCENE } level_form;

/* Fails with one line, or notes what it skipped. The form is for maps and models. */
level load_level(const char *path, const model_options *options, level_form form);
void free_level(level *l);

/* By its extension, or by how it begins. */
bool is_baked_file(const char *path);

/* Takes either byte order, and fails with the cause. `info` describes the file as it is stored. */
level load_baked_level(const char *path, colli_bake_info *info);

/* demo_level.c: a walled yard with stairs, ramps, pillars and a pool. */
map make_demo_map(float scale);

/* ---- level_scene.c ---- */

/* Around all of its colliders. It must not be in a world. */
colli_aabb level_bounds(const level *l);

/* Adds all that blocks to a world. Free the level before the world. */
void add_level(level *l, colli_world *world);

/* Where players, monsters and items are put, to be freed. */
colli_vec3 *level_starts(const level *l, uint32_t *count);

/* A scene's objects, to be freed. */
colli_scene_object *scene_objects(const colli_scene *scene, uint32_t *count);
colli_vec3 object_centre(const colli_scene_object *object);
const char *role_name(uint32_t role);

#endif
