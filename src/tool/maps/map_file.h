/* Reads a .map file with its prefabs, and builds geometry from its brushes. */
#ifndef COLLI_TOOL_MAP_FILE_H
#define COLLI_TOOL_MAP_FILE_H

#include "tool/levels/reading.h"
#include "tool/maps/map.h"

/* Exits with a message on error, and notes what it skipped. */
map read_map(const char *path, const model_options *options);

/* Counts unusable brushes, across several calls of build_brushes(). */
typedef struct bad_brushes {
    const char *path;
    const map_brush_source *sources;
    const colli_brush *brushes;
    uint32_t count;
} bad_brushes;

/* Builds brush geometry. Unusable brushes are left out, and the first few are reported. */
colli_geometry *build_brushes(bad_brushes *bad, const colli_brush *brushes,
                              const map_brush_source *sources, uint32_t count, uint32_t blocking);
void note_more_bad_brushes(const bad_brushes *bad);

#endif
