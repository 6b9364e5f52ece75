/* Writing a baked scene, in the layout of docs/formats.md. Whatever repeats is stored once. */
#ifndef COLLI_TOOL_SCENE_WRITER_H
#define COLLI_TOOL_SCENE_WRITER_H

#include <colli/brush.h>
#include <colli/scene.h>

/* Keys on a scene's first object: the up direction, and how many units make a metre. */
#define UP_KEY "colli_up"
#define METRE_KEY "colli_metre"

typedef struct scene_writer scene_writer;

typedef struct named_face {
    colli_vec3 normal; /* of unit length */
    const char *name;
} named_face;

/* `path` names the source file in messages. */
scene_writer *start_scene(const char *path);

/* Frees the writer. Returns the scene's bytes in native order, for the caller to free. */
void *finish_scene(scene_writer *w, size_t *size);

/* Starts an object, which gets the keys and colliders written next. The scale is not stored. */
void write_object(scene_writer *w, const char *name, const char *class_name, uint32_t role,
                  const colli_transform *placement);

/* A key replaces an earlier key of the same name on the same object. */
void write_key(scene_writer *w, const char *name, const char *value);
void write_units(scene_writer *w, colli_vec3 up, double units_a_metre);

/* Stores a brush's surface, which is the name of each of its faces. Returns its offset. */
uint32_t write_surface(scene_writer *w, const named_face *faces, uint32_t count);

/* Stores a material's name. Returns the material for a triangle, a box or a shape. */
uint32_t write_material(scene_writer *w, const char *name, uint32_t contents);

/* Takes ownership of a geometry, and returns its number. For brushes, pass one surface each. */
uint32_t write_geometry(scene_writer *w, colli_geometry *geometry, const uint32_t *surfaces,
                        uint32_t brush_count);

/* Stores the collider's flags, and its placement in the object's space. If `geometry` is zero, it
 * also stores the material and the shape, but not the shape's own rotation. */
void write_collider(scene_writer *w, uint32_t geometry, const colli_collider *collider);

#endif
