/* Writing a baked scene, in the layout of docs/formats.md. Whatever repeats is stored once. */
#ifndef COLLI_TOOL_SCENE_WRITER_H
#define COLLI_TOOL_SCENE_WRITER_H

#include <colli/brush.h>
#include <colli/scene.h>

/* Keys of a scene's first object: the way up, and how many units make a metre. */
#define UP_KEY "colli_up"
#define METRE_KEY "colli_metre"

typedef struct scene_writer scene_writer;

typedef struct named_face {
    colli_vec3 normal; /* of unit length */
    const char *name;
} named_face;

/* `path` is the source's, for messages. */
scene_writer *start_scene(const char *path);

/* Frees the writer, and returns the bytes, in this CPU's order, to be freed. */
void *finish_scene(scene_writer *w, size_t *size);

/* Keys and colliders go to the latest object. Its placement's scale is not kept. */
void write_object(scene_writer *w, const char *name, const char *class_name, uint32_t role,
                  const colli_transform *placement);

/* Replaces an earlier key of that name. */
void write_key(scene_writer *w, const char *name, const char *value);
void write_units(scene_writer *w, colli_vec3 up, double units_a_metre);

/* A brush's surface, which names each of its faces. */
uint32_t write_surface(scene_writer *w, const named_face *faces, uint32_t count);

/* The material for a triangle, a box or a shape. */
uint32_t write_material(scene_writer *w, const char *name, uint32_t contents);

/* Takes over geometry, and returns its number. Brushes come with a surface each. */
uint32_t write_geometry(scene_writer *w, colli_geometry *geometry, const uint32_t *surfaces,
                        uint32_t brush_count);

/* Of `collider` it reads the placement, in the object's space, and the flags. Without the number of
 * a geometry it reads the material and the shape too, which is unturned. */
void write_collider(scene_writer *w, uint32_t geometry, const colli_collider *collider);

#endif
