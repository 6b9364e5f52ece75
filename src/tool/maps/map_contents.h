/* What fills a brush and what an entity is, going by the customs of Quake's family of games. */
#ifndef COLLI_TOOL_MAP_CONTENTS_H
#define COLLI_TOOL_MAP_CONTENTS_H

#include <stdbool.h>
#include <stdint.h>

/* Besides the COLLI_CONTENTS values. */
enum {
    MAP_UNDECIDED = 0,
    MAP_NONSOLID = 256, /* of a face: hollow, unless another face or the entity's class tells */
    MAP_HIDDEN,         /* of a face: solid, unless another face tells */
    MAP_HINT,           /* of a face: hollow, whatever the others tell */
    MAP_HOLLOW,         /* only for the compiler or the eye */
    MAP_ORIGIN,         /* hollow, and marks its entity's pivot */
    MAP_OMITTED,        /* left out on request */
    MAP_TRIGGER_LOOK,   /* Quake's texture for triggers, which is solid on a button or a wall */
    /* Added to what a face tells, if its texture has a tool's name but lies in no folder of tools.
     * Any ordinary face then overrules it. */
    MAP_IN_DOUBT = 1024
};

/* The flags are those of a Quake 2 or 3 face, or zero. */
uint32_t contents_of_face(const char *texture, uint32_t content_flags, uint32_t surface_flags);

/* What a brush's faces tell so far, starting from MAP_UNDECIDED, with one face more. */
uint32_t with_face(uint32_t so_far, uint32_t face);

/* What a brush holds once all its faces have told. */
uint32_t contents_of_brush(uint32_t faces);

uint32_t contents_of_class(const char *classname);

/* Whether an entity of this class is only a part of the world; blocks whatever its texture; moves;
 * stands where a player could. */
bool is_world_class(const char *classname);
bool is_solid_class(const char *classname);
bool is_moving_class(const char *classname);
bool is_start_class(const char *classname);

#endif
