#include "level.h"

#include "support.h"
#include "tool/models/model.h"

#include <stdlib.h>
#include <string.h>

enum { ROOMS_A_SIDE = 6, TERRAIN_TRIANGLES = 20000 };

typedef struct corner {
    colli_vec3 at;
    uint32_t number;
} corner;

static int by_place(const void *a, const void *b)
{
    return memcmp(&((const corner *)a)->at, &((const corner *)b)->at, sizeof(colli_vec3));
}

/* Merges equal vertices, as an exporter would, since some libraries look for shared edges. */
static level welded(colli_triangles given, float scale_by)
{
    uint32_t count = 3 * given.triangle_count;
    const colli_vec3 *vertices = given.vertices, zero = {0, 0, 0};
    const uint32_t *indices = given.indices;
    corner *corners = allocate(count, sizeof *corners);
    for (uint32_t i = 0; i < count; i++) /* Adding zero turns -0 into +0. */
        corners[i] = (corner){colli_vec3_along(zero, vertices[indices[i]], scale_by), i};
    qsort(corners, count, sizeof *corners, by_place);

    /* Vertices are numbered as the triangles first use them, which keeps neighbours together. */
    uint32_t *group = allocate(count, sizeof *group), *numbers = allocate(count, sizeof *numbers);
    for (uint32_t i = 0, first = 0; i < count; i++) {
        if (by_place(&corners[first], &corners[i]) != 0) first = i;
        group[corners[i].number] = first;
    }
    level l = {allocate(count, sizeof(colli_vec3)), allocate(count, sizeof(uint32_t)), 0,
               given.triangle_count};
    for (uint32_t i = 0; i < count; i++) {
        if (!numbers[group[i]]) {
            memcpy(l.xyz + 3 * l.vertex_count, &corners[group[i]].at, sizeof(colli_vec3));
            numbers[group[i]] = ++l.vertex_count;
        }
        l.indices[i] = numbers[group[i]] - 1;
    }
    free(numbers);
    free(group);
    free(corners);
    return l;
}

level level_load(const char *name, float scale_by)
{
    bool rooms = strcmp(name, "rooms") == 0;
    if (rooms || strcmp(name, "terrain") == 0) {
        const bench_level *made =
            rooms ? bench_level_rooms(ROOMS_A_SIDE) : bench_level_terrain(TERRAIN_TRIANGLES);
        level l = welded(made->triangles, scale_by);
        bench_memory_reset();
        return l;
    }
    model m = read_model(name, &(model_options){.scale = scale_by});
    level l = welded(model_triangles(&m), 1);
    free_model(&m);
    return l;
}

void level_free(level *l)
{
    free(l->xyz);
    free(l->indices);
}
