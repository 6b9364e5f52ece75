/* Loading a level of any kind: a .map, a model, a baked file, or the one that is built in. */
#ifndef COLLI_TOOL_LEVEL_H
#define COLLI_TOOL_LEVEL_H

#include "tool/levels/scene_source.h"
#include "tool/maps/map.h"

#include <colli/scene.h>

/* The path that names the built-in level. */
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
    float metre; /* the length of a metre, in the level's units */
} level;

typedef enum level_form { AS_GEOMETRY, AS_SCENE } level_form;

/* Exits with a message on error, and notes what it skipped. `form` applies to maps and models. */
level load_level(const char *path, const model_options *options, level_form form);
void free_level(level *l);

/* Judges by the extension, or by the magic number. */
bool is_baked_file(const char *path);

/* Accepts either byte order, and exits on error. `info` describes the file as it is stored. */
level load_baked_level(const char *path, colli_bake_info *info);

/* demo_level.c: a walled yard with stairs, ramps, pillars and a pool. */
map make_demo_map(float scale);

/* ---- level_scene.c ---- */

/* The bounds of all the level's colliders. The level must not be in a world. */
colli_aabb level_bounds(const level *l);

/* Adds the level's colliders, except triggers, to a world. Free the level before the world. */
void add_level(level *l, colli_world *world);

/* The spawn points of players, monsters and items. The caller frees the array. */
colli_vec3 *level_starts(const level *l, uint32_t *count);

/* A scene's objects. The caller frees the array. */
colli_scene_object *scene_objects(const colli_scene *scene, uint32_t *count);
colli_vec3 object_centre(const colli_scene_object *object);
const char *role_name(uint32_t role);

#endif
