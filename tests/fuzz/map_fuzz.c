/* Any bytes as a .map file, and the level of whatever brushes they give.
 * Sources: src/tool/maps/map.c src/tool/maps/map_scan.c
 * Sources: src/tool/maps/map_contents.c src/tool/maps/map_entities.c
 * Sources: src/tool/maps/map_patch.c src/tool/common/list.c
 * Sources: src/tool/common/text.c src/tool/common/report.c
 * Seeds: tests/map/quake1.map tests/map/quake3.map
 */
#include "brush/brush.h"
#include "tool/maps/map.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int32_t go_on(void *user, uint32_t index, colli_status why)
{
    (void)user, (void)index;
    return why == COLLI_ERROR_LIMIT || why == COLLI_ERROR_DEGENERATE;
}

static void try_level(const map *m)
{
    colli_geometry *level;
    colli_brush_options options = {.bad_brush = go_on};
    if (colli_brush_create(m->brushes.items, m->brushes.count, &options, NULL, &level) < 0) abort();
    const brush_header *header = ((const brush_level *)level)->header;
    if (colli_brush_verify(header, (size_t)brush_word_count(header)) < 0) abort();

    colli_vec3 from = m->entities.count > 1 ? m->entities.items[1].origin : level->bounds.max,
               move = {150, -120, -90};
    colli_shape box = colli_shape_box(16, 16, 28);
    colli_hit hits[2] = {{0}};
    if (colli_geometry_ray(level, NULL, &from, &move, NULL, &hits[0]) < 0) abort();
    if (colli_geometry_sweep(level, NULL, &box, &from, &move, NULL, &hits[1]) < 0) abort();
    for (int i = 0; i < 2; i++)
        if (!(hits[i].fraction >= 0 && hits[i].fraction <= 1) || check_vec(hits[i].normal)) abort();
    colli_geometry_destroy(level);

    patch_mesh mesh = {0};
    if (m->patches.count) triangulate_patch(m, &m->patches.items[0], from, &mesh);
    for (uint32_t i = 0; i < mesh.indices.count; i++)
        if (mesh.indices.items[i] >= mesh.vertices.count) abort();
    free(mesh.vertices.items);
    free(mesh.indices.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    if (!text) return 0;
    memcpy(text, data, size);
    map m;
    if (parse_map(text, size, 1, &m)) try_level(&m);
    else if (!m.error[0] || m.error_line > size + 1) abort();
    free_map(&m);
    free(text);
    return 0;
}
