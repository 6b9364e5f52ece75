/* Hills as a heightfield, compared with the same hills as a mesh. */
#include "cases/casts.h"

static cast_scene *hills_scene(uint32_t triangles, uint32_t variant, uint32_t casts, float length)
{
    const bench_level *level = bench_level_terrain(triangles);
    uint32_t side = (uint32_t)level->bounds.max.x + 1;
    colli_heightfield field = {
        .samples = &level->vertices->y, .size = {side, side}, .stride = {sizeof(colli_vec3), 0}};
    colli_geometry *terrain;
    BENCH_MUST(colli_heightfield_create(&field, NULL, &bench_allocator, &terrain));
    cast_scene *s = make_casts(terrain, &level->triangles, variant, casts);
    for (uint32_t i = 0; length > 0 && i < casts; i++) {
        s->move[i].y *= 0.01f;
        s->move[i] = colli_vec3_scale(s->move[i], length / s->length);
    }
    return s;
}

static void *create(const bench_case *self) { return hills_scene(10000, self->variant, 512, 0); }

/* These casts are nearly level, and far longer than the terrain is wide. */
static void *create_far(const bench_case *self)
{
    return hills_scene(80000, self->variant, 512, 2000);
}

static void checksum(bench_hash *hash) { hash_casts(hash, hills_scene(800, CAST_RAY, 200, 0)); }

#define CASTING .check = check_casts, .operate = operate_cast

static const bench_case cases[] = {
    {"heightfield/ray", "ray", "mesh/hills-ray-10k", create, CASTING},
    {"heightfield/sweep", "sweep", "mesh/hills-sweep-10k", create, CASTING,
     .variant = CAST_CAPSULE},
    {"heightfield/sweep-short", "sweep", NULL, create, CASTING,
     .variant = CAST_CAPSULE | CAST_SHORT},
    {"heightfield/ray-far", "ray", NULL, create_far, CASTING},
};

BENCH_MODULE(heightfield, cases, checksum);
