/* Reads the .map files of Quake, Quake 2 and Quake 3, as TrenchBroom and Radiant save them.
 * It prints nothing and opens no file, so that it can be fuzzed. */
#ifndef COLLI_TOOL_MAP_H
#define COLLI_TOOL_MAP_H

#include "tool/common/list.h"

#include <colli/brush.h>
#include <stdbool.h>

/* A map has Z up, and is taken to have this many units to a metre. */
#define BRUSH_UNITS_A_METRE 32

/* How many parent groups are followed. The limit also ends a cycle of groups. */
#define MAX_NESTED_GROUPS 64

typedef enum map_skip {
    MAP_SKIP_BLOCK,   /* a block that is neither a brush nor a patch */
    MAP_SKIP_HOLLOW,  /* a brush that is only visual, or only guides the map compiler */
    MAP_SKIP_OMITTED, /* a brush that the designer or the command line leaves out */
    MAP_SKIP_PATCH,   /* a patch, for either of those reasons */
    MAP_SKIP_FACE,    /* a face whose three points are in a line */
    MAP_SKIP_KINDS
} map_skip;

/* Texts are offsets into map::text. */
typedef struct map_key {
    uint32_t name, value;
} map_key;

typedef struct map_entity {
    uint32_t line, first_key, key_count;
    uint32_t group;    /* the entity of its TrenchBroom group or layer; zero for the world */
    uint32_t contents; /* the contents that its class gives its brushes, or MAP_UNDECIDED */
    bool is_layer, is_solid, omitted, omits_brushes;
    bool has_pivot; /* its origin comes from an origin brush, or from the entity that it targets */
    colli_vec3 origin;
} map_entity;

typedef struct map_brush_source {
    uint32_t line, entity, first_plane;
} map_brush_source;

/* A grid of control points for quadratic Bézier patches, column by column. */
typedef struct map_patch {
    uint32_t line, entity, texture, contents;
    uint32_t columns, rows, first_point;
} map_patch;

typedef struct map {
    LIST(colli_brush) brushes;
    LIST(map_brush_source) sources; /* one per brush */
    LIST(colli_plane) planes;
    word_list textures; /* one per plane */
    LIST(map_patch) patches;
    LIST(colli_vec3) control_points;
    LIST(map_entity) entities;
    LIST(map_key) keys;
    text_pool text;
    double scale;
    struct {
        uint32_t count, first_line;
    } skipped[MAP_SKIP_KINDS];
    uint32_t error_line;
    char error[160];
} map;

/* `text` must have a zero after its `size` bytes. Coordinates are multiplied by `scale`. On
 * failure, returns false and sets `error` and `error_line`. Free the result either way. */
bool parse_map(const char *text, size_t size, double scale, map *result);
void free_map(map *m);

/* ---- map_entities.c ---- */

static inline const char *map_text(const map *m, uint32_t offset) { return m->text.items + offset; }

void note_skipped(map *m, map_skip kind, uint32_t line);

/* The value of an entity's last key of that name, ignoring case; empty if there is none. */
const char *entity_value(const map *m, uint32_t entity, const char *key);

/* An entity's class name. A misc_external_map gives the class that it turns into. */
const char *entity_class(const map *m, uint32_t entity);

/* Whether a key's value is a nonzero number. */
bool entity_flag(const map *m, uint32_t entity, const char *key);

/* The rotation from `angles_key` ("pitch yaw roll" in degrees), or else from `yaw_key`. */
colli_quat entity_rotation(const map *m, uint32_t entity, const char *angles_key,
                           const char *yaw_key);

/* The direction that a point entity faces, as a rotation. */
colli_quat point_rotation(const map *m, uint32_t entity);

/* Whether an entity's spawnflags exclude it from every single-player skill level. */
bool is_only_for_deathmatch(const map *m, uint32_t entity);

/* Works out each entity's group, origin and contents, and whether it is omitted. */
void resolve_entities(map *m);

/* Drops the brushes and patches that are hollow or omitted, and points brushes at their planes. */
void settle_map(map *m);

/* ---- map_patch.c ---- */

typedef struct patch_mesh {
    LIST(colli_vec3) vertices;
    word_list indices;
} patch_mesh;

/* Adds a patch's triangles, with their vertices relative to `origin`. */
void triangulate_patch(const map *m, const map_patch *patch, colli_vec3 origin, patch_mesh *mesh);

#endif
