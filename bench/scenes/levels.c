/* Levels made in code. */
#include "scenes/scenes.h"

#define ROOM_WIDTH 12.0f
#define ROOM_HEIGHT 5.0f
#define WALL 0.25f /* half a wall's thickness */
#define STAIR_COUNT 6
#define STAIR_RISE 0.1875f
#define STAIR_RUN 0.375f
#define CRATE_COUNT 3
#define SOLIDS_PER_ROOM (11 + STAIR_COUNT + CRATE_COUNT)

static bench_level *new_level(uint32_t vertices, uint32_t triangles)
{
    bench_level *level = bench_allocate(1, sizeof *level);
    level->triangles.vertices = level->vertices = bench_allocate(vertices, sizeof(colli_vec3));
    level->triangles.indices = level->indices = bench_allocate(triangles, 3 * sizeof(uint32_t));
    return level;
}

static void add_triangle(bench_level *level, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *indices = level->indices + 3 * level->triangles.triangle_count++;
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
}

/* A box's corner has bit 0 set at its highest X, bit 1 at Y and bit 2 at Z. A ramp is the box
 * without corners 2 and 6, so that it rises along X. */
static void add_solid(bench_level *level, colli_aabb box, bool ramp)
{
    static const uint8_t box_faces[12][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5},
                                             {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                             {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
    uint32_t vertex[8];
    for (uint32_t corner = 0; corner < 8; corner++) {
        if (ramp && (corner & 3) == 2) {
            vertex[corner] = vertex[corner - 2];
            continue;
        }
        vertex[corner] = level->triangles.vertex_count++;
        level->vertices[vertex[corner]] =
            colli_vec3_make(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                            corner & 4 ? box.max.z : box.min.z);
    }
    for (int i = 0; i < 12; i++) {
        uint32_t a = vertex[box_faces[i][0]], b = vertex[box_faces[i][1]];
        uint32_t c = vertex[box_faces[i][2]];
        if (a != b && b != c && c != a) add_triangle(level, a, b, c);
    }
    if (!ramp) level->boxes[level->box_count++] = box;
}

static colli_aabb box_at(colli_vec3 origin, colli_aabb box)
{
    return (colli_aabb){colli_vec3_add(origin, box.min), colli_vec3_add(origin, box.max)};
}

/* From `origin` along X or Z, for the width of one room. */
static void add_wall(bench_level *level, colli_vec3 origin, bool along_x, bool doorway)
{
    const colli_aabb pieces[4] = {{{0, 0, -WALL}, {ROOM_WIDTH, ROOM_HEIGHT, WALL}},
                                  {{0, 0, -WALL}, {4.5f, ROOM_HEIGHT, WALL}},
                                  {{4.5f, 3, -WALL}, {7.5f, ROOM_HEIGHT, WALL}},
                                  {{7.5f, 0, -WALL}, {ROOM_WIDTH, ROOM_HEIGHT, WALL}}};
    for (int i = doorway ? 1 : 0; i < (doorway ? 4 : 1); i++) {
        colli_aabb p = pieces[i];
        if (!along_x) p = (colli_aabb){{p.min.z, p.min.y, p.min.x}, {p.max.z, p.max.y, p.max.x}};
        add_solid(level, box_at(origin, p), false);
    }
}

/* The strip from Z = 5 to 7 stays free, for the spawns. */
static void furnish_room(bench_level *level, colli_vec3 origin, bench_rng *rng)
{
    const float landing = STAIR_COUNT * STAIR_RISE;
    const colli_aabb fixtures[] = {
        {{0, -0.5f, 0}, {ROOM_WIDTH, 0, ROOM_WIDTH}},
        {{0, ROOM_HEIGHT, 0}, {ROOM_WIDTH, ROOM_HEIGHT + 0.5f, ROOM_WIDTH}},
        {{5, 0, 2}, {7, landing, 4}},
        {{9, 0, 8}, {9.75f, ROOM_HEIGHT, 8.75f}}};
    for (size_t i = 0; i < BENCH_COUNT(fixtures); i++)
        add_solid(level, box_at(origin, fixtures[i]), false);
    add_solid(level, box_at(origin, (colli_aabb){{1.5f, 0, 2}, {5, landing, 4}}), true);
    for (int i = 0; i < STAIR_COUNT; i++) {
        float x = 7 + (float)i * STAIR_RUN, top = landing - (float)i * STAIR_RISE;
        add_solid(level, box_at(origin, (colli_aabb){{x, 0, 2}, {x + STAIR_RUN, top, 4}}), false);
    }
    for (int i = 0; i < CRATE_COUNT; i++) {
        colli_vec3 size = bench_point_in(rng, (colli_aabb){{0.4f, 0.1f, 0.4f}, {1.4f, 1.2f, 1.4f}});
        colli_vec3 at = {1 + 2.5f * (float)i, 0, bench_between(rng, 7.5f, 9)};
        add_solid(level, box_at(origin, (colli_aabb){at, colli_vec3_add(at, size)}), false);
    }
}

static colli_vec3 room_origin(uint32_t x, uint32_t z)
{
    return colli_vec3_make((float)x * ROOM_WIDTH, 0, (float)z * ROOM_WIDTH);
}

bench_level *bench_level_rooms(uint32_t side)
{
    uint32_t solids = side * side * SOLIDS_PER_ROOM + 2 * side;
    bench_level *level = new_level(8 * solids, 12 * solids);
    level->boxes = bench_allocate(solids, sizeof(colli_aabb));
    bench_rng rng = {side};
    for (uint32_t z = 0; z <= side; z++)
        for (uint32_t x = 0; x <= side; x++) {
            if (x < side) add_wall(level, room_origin(x, z), true, z > 0 && z < side);
            if (z < side) add_wall(level, room_origin(x, z), false, x > 0 && x < side);
            if (x < side && z < side) furnish_room(level, room_origin(x, z), &rng);
        }
    float extent = (float)side * ROOM_WIDTH + WALL;
    level->bounds = (colli_aabb){{-WALL, -0.5f, -WALL}, {extent, ROOM_HEIGHT + 0.5f, extent}};
    for (int i = 0; i < BENCH_SPAWNS; i++) {
        uint32_t x = bench_below(&rng, side);
        uint32_t z = bench_below(&rng, side);
        colli_aabb strip = {{1, 0, 5.5f}, {11, 0, 6.5f}};
        level->spawns[i] = bench_point_in(&rng, box_at(room_origin(x, z), strip));
    }
    return level;
}

static float noise_at(uint32_t x, uint32_t z, uint32_t period)
{
    bench_rng rng = {(uint64_t)x << 40 | (uint64_t)z << 16 | period};
    return bench_between(&rng, 0, 1);
}

static float ease(float from, float to, uint32_t step, uint32_t period)
{
    float t = (float)(step % period) / (float)period;
    return from + (to - from) * (t * t * (3 - 2 * t));
}

static float smooth_noise(uint32_t x, uint32_t z, uint32_t period)
{
    uint32_t i = x / period, j = z / period;
    float row = ease(noise_at(i, j, period), noise_at(i + 1, j, period), x, period);
    float next_row = ease(noise_at(i, j + 1, period), noise_at(i + 1, j + 1, period), x, period);
    return ease(row, next_row, z, period);
}

/* Slopes along each axis stay under one half, so a body above a spawn is clear of the ground. */
float bench_terrain_height(uint32_t x, uint32_t z)
{
    return 5.4f * smooth_noise(x, z, 32) + 0.6f * smooth_noise(x, z, 4);
}

bench_level *bench_level_terrain(uint32_t triangles)
{
    uint32_t cells = 1;
    while (2 * cells * cells < triangles) cells++;
    uint32_t row = cells + 1;
    bench_level *level = new_level(row * row, 2 * cells * cells);
    for (uint32_t z = 0; z <= cells; z++)
        for (uint32_t x = 0; x <= cells; x++) {
            uint32_t here = level->triangles.vertex_count++;
            level->vertices[here] = colli_vec3_make((float)x, bench_terrain_height(x, z), (float)z);
            if (x == cells || z == cells) continue;
            add_triangle(level, here, here + row, here + row + 1);
            add_triangle(level, here, here + row + 1, here + 1);
        }
    level->bounds = (colli_aabb){{0, 0, 0}, {(float)cells, 6, (float)cells}};
    bench_rng rng = {cells};
    for (int i = 0; i < BENCH_SPAWNS; i++) {
        uint32_t x = cells / 4 + bench_below(&rng, cells / 2 + 1);
        uint32_t z = cells / 4 + bench_below(&rng, cells / 2 + 1);
        level->spawns[i] = level->vertices[z * row + x];
    }
    return level;
}
