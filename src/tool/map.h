/* Reads the .map files of Quake, Quake 2 and Quake 3, as TrenchBroom and Radiant save them.
 * It prints nothing and never exits, so that it can be fuzzed. */
#ifndef COLLI_TOOL_MAP_H
#define COLLI_TOOL_MAP_H

#include <colli/brush.h>
#include <stdbool.h>

typedef enum map_skip {
    MAP_SKIP_PATCH,  /* a curved surface, or another block that is no brush */
    MAP_SKIP_HOLLOW, /* a brush that is only for the compiler or the eye */
    MAP_SKIP_FACE,   /* a face whose three points are in a line */
    MAP_SKIP_KINDS
} map_skip;

typedef struct map {
    colli_brush *brushes;
    uint32_t *lines; /* where each brush starts */
    colli_plane *planes;
    colli_vec3 *starts; /* where players, monsters and items are put */
    uint32_t brush_count, plane_count, start_count;
    struct {
        uint32_t count, first_line;
    } skipped[MAP_SKIP_KINDS];
    uint32_t error_line;
    char error[160];
} map;

/* `text` has a zero after its `size` bytes. Coordinates are multiplied by `scale`. False with
 * `error` and `error_line` set if it cannot be read. Either way, free the result. */
bool parse_map(const char *text, size_t size, double scale, map *result);
void free_map(map *m);

#endif
