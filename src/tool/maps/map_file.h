/* A .map file with the prefabs that it names, and what is made from it. */
#ifndef COLLI_TOOL_MAP_FILE_H
#define COLLI_TOOL_MAP_FILE_H

#include "tool/levels/reading.h"
#include "tool/maps/map.h"

/* Fails with one line, or notes what it skipped. */
map read_map(const char *path, const model_options *options);

/* Brushes that cannot be used, over several calls of build_brushes. */
typedef struct bad_brushes {
    const char *path;
    const map_brush_source *sources;
    const colli_brush *brushes;
    uint32_t count;
} bad_brushes;

/* Makes a level of brushes, with a note on each of the first few that it leaves out. */
colli_geometry *build_brushes(bad_brushes *bad, const colli_brush *brushes,
                              const map_brush_source *sources, uint32_t count, uint32_t blocking);
void note_more_bad_brushes(const bad_brushes *bad);

#endif
