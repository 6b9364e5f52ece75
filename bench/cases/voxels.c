/* Hills of blocks, compared with marching a ray in small steps. */
#include "bench.h"

enum { SIDE = 64, HEIGHT = 16, CASTS = 256, MARCH_STEPS = 200, SLAB = 1, STONE };

typedef struct land {
    uint8_t cells[SIDE][HEIGHT][SIDE];
    colli_vec3 from[CASTS], move[CASTS];
    colli_geometry *blocks;
    colli_shape body; /* its kind is zero for a ray */
} land;

static void *create(const bench_case *self)
{
    static const colli_aabb slab = {{0, 0, 0}, {1, 0.5f, 1}};
    static const colli_block table[] = {[SLAB] = {.boxes = &slab, .box_count = 1}};
    land *l = bench_allocate(1, sizeof *l);
    for (uint32_t z = 0; z < SIDE; z++)
        for (uint32_t x = 0; x < SIDE; x++) {
            int halves = 2 + (int)(2 * bench_terrain_height(x, z));
            for (int y = 0; 2 * y < halves; y++)
                l->cells[z][y][x] = 2 * y + 1 < halves ? STONE : SLAB;
        }
    colli_voxels voxels = {.cells = l->cells, .size = {SIDE, HEIGHT, SIDE}};
    colli_voxels_options options = {.blocks = table, .block_count = BENCH_COUNT(table)};
    BENCH_MUST(colli_voxels_create(&voxels, &options, &bench_allocator, &l->blocks));
    l->body = colli_shape_make(self ? self->variant : 0, 0.3f, 0.9f, 0.3f);
    bench_rng rng = {1};
    for (int i = 0; i < CASTS; i++) {
        l->from[i] = bench_point_in(&rng, (colli_aabb){{22, 8, 22}, {42, 10, 42}});
        l->move[i] = colli_vec3_scale(bench_level_direction(&rng), 20);
        l->move[i].y = bench_between(&rng, -8, -2);
    }
    return l;
}

static colli_status cast(const land *l, uint32_t i, colli_hit *hit)
{
    const colli_vec3 *from = &l->from[i], *move = &l->move[i];
    return BENCH_MUST(l->body.kind
                          ? colli_geometry_sweep(l->blocks, NULL, &l->body, from, move, NULL, hit)
                          : colli_geometry_ray(l->blocks, NULL, from, move, NULL, hit));
}

/* Steps a tenth of a cell at a time, so it can miss a block's corner. Returns the fraction, or 2
 * for a miss. */
static float march(const land *l, uint32_t i)
{
    for (int step = 0; step <= MARCH_STEPS; step++) {
        float fraction = (float)step * (1.0f / MARCH_STEPS);
        colli_vec3 at = colli_vec3_along(l->from[i], l->move[i], fraction);
        uint8_t type = l->cells[(int)at.z][(int)at.y][(int)at.x];
        if (type == STONE || (type == SLAB && (int)(2 * at.y) % 2 == 0)) return fraction;
    }
    return 2;
}

static uint32_t operate(void *l, uint32_t index)
{
    colli_hit hit;
    return (uint32_t)cast(l, index % CASTS, &hit);
}

static uint32_t operate_march(void *l, uint32_t index) { return march(l, index % CASTS) < 1; }

/* A cast must hit no later than marching does, and its hit must be on the surface of a block. */
static bool check(void *scene)
{
    const land *l = scene;
    for (uint32_t i = 0; i < 32; i++) {
        colli_hit hit = {.fraction = 2};
        colli_status status = cast(l, i, &hit);
        if (hit.fraction > march(l, i) + 1e-5f) return false;
        if (status == COLLI_MISS) continue;
        colli_vec3 middle = {(float)hit.cell[0] + 0.5f, (float)hit.cell[1] + 0.5f,
                             (float)hit.cell[2] + 0.5f};
        if (!l->cells[hit.cell[2]][hit.cell[1]][hit.cell[0]] ||
            !bench_near_vec(hit.point, middle, 0.87f))
            return false;
    }
    return true;
}

static void checksum(bench_hash *hash)
{
    land *l = create(NULL);
    for (uint32_t i = 0; i < CASTS; i++) {
        colli_hit hit;
        l->body.kind = i % 3 ? COLLI_SHAPE_SPHERE + i % 3 : 0;
        colli_status status = cast(l, i, &hit);
        bench_hash_hit(hash, status, &hit);
        if (status != COLLI_HIT || !l->body.kind) continue;
        l->cells[hit.cell[2]][hit.cell[1]][hit.cell[0]] = 0;
        bench_hash_status(hash, colli_voxels_would_overlap(l->blocks, NULL, hit.cell, SLAB,
                                                           &l->body, &hit.point));
    }
}

#define ON_LAND .create = create, .check = check

static const bench_case cases[] = {
    {"voxels/ray", "ray", "voxels/ray-marched", ON_LAND, .operate = operate},
    {"voxels/ray-marched", "ray", ON_LAND, .operate = operate_march},
    {"voxels/sweep-box", "sweep", ON_LAND, .operate = operate, .variant = COLLI_SHAPE_BOX},
    {"voxels/sweep-capsule", "sweep", ON_LAND, .operate = operate, .variant = COLLI_SHAPE_CAPSULE},
};

BENCH_MODULE(voxels, cases, checksum);
