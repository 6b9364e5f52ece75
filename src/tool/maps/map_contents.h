/* Classifies brushes and entities, by the conventions of the Quake family of games. */
#ifndef COLLI_TOOL_MAP_CONTENTS_H
#define COLLI_TOOL_MAP_CONTENTS_H

#include <stdbool.h>
#include <stdint.h>

/* Contents that are used while reading, in addition to the COLLI_CONTENTS values. */
enum {
    MAP_UNDECIDED = 0,
    MAP_NONSOLID = 256, /* a face: hollow, unless another face or the entity's class decides */
    MAP_HIDDEN,         /* a face: solid, unless another face decides */
    MAP_HINT,           /* a face: makes its brush hollow, whatever the other faces are */
    MAP_HOLLOW,         /* only visual, or only guides the map compiler */
    MAP_ORIGIN,         /* hollow, and marks its entity's pivot */
    MAP_OMITTED,        /* left out on request */
    MAP_TRIGGER_LOOK,   /* Quake's texture for triggers, which is solid on a button or a wall */
    /* A bit added to a face's contents if its texture is named like a tool texture, but is not in a
     * folder of tool textures. Any ordinary face then overrules this face. */
    MAP_IN_DOUBT = 1024
};

/* The flags are those of a Quake 2 or 3 face, or zero. */
uint32_t contents_of_face(const char *texture, uint32_t content_flags, uint32_t surface_flags);

/* Merges one more face's contents into those of a brush. Start from MAP_UNDECIDED. */
uint32_t with_face(uint32_t so_far, uint32_t face);

/* A brush's final contents, once with_face() has merged all its faces. */
uint32_t contents_of_brush(uint32_t faces);

uint32_t contents_of_class(const char *classname);

/* In order: whether an entity of this class is merged into the world; blocks even with a trigger's
 * texture; moves; or marks a spot where a player could stand. */
bool is_world_class(const char *classname);
bool is_solid_class(const char *classname);
bool is_moving_class(const char *classname);
bool is_start_class(const char *classname);

#endif
