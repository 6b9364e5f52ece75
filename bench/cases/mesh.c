/* Casts in rooms, compared with trying every triangle. Hills of three sizes show how cost grows. */
#include "cases/casts.h"

#define CASTS 512
#define COLD_CASTS 32768 /* enough to reach more of a large mesh than a cache holds */

static const bench_level *level_for(const bench_case *self)
{
    return self->size ? bench_level_terrain(self->size) : bench_level_rooms(4);
}

static colli_geometry *build_mesh(const bench_level *level)
{
    colli_geometry *mesh;
    BENCH_MUST(colli_mesh_create(&level->triangles, NULL, &bench_allocator, &mesh));
    return mesh;
}

static void *create(const bench_case *self)
{
    const bench_level *level = level_for(self);
    return make_casts(build_mesh(level), &level->triangles, self->variant,
                      self->large ? COLD_CASTS : CASTS);
}

static void *create_level(const bench_case *self) { return (void *)level_for(self); }

static uint32_t operate_plain(void *scene, uint32_t index)
{
    return cast_at_every_triangle(scene, index) < 1;
}

static uint32_t operate_build(void *level, uint32_t index)
{
    colli_geometry_destroy(build_mesh(level));
    return index;
}

static bool check_build(void *scene)
{
    const bench_level *level = scene;
    size_t before = bench_memory_used();
    const colli_geometry *mesh = build_mesh(level);
    return bench_memory_used() - before <= 36 * (size_t)level->triangles.triangle_count &&
           check_casts(make_casts(mesh, &level->triangles, CAST_RAY, 32));
}

static void checksum(bench_hash *hash)
{
    hash_casts(hash, make_casts(build_mesh(bench_level_rooms(2)), NULL, CAST_RAY, 200));
    hash_casts(hash, make_casts(build_mesh(bench_level_terrain(800)), NULL, CAST_RAY, 200));
}

#define CASTING .create = create, .check = check_casts, .operate = operate_cast
#define PLAINLY .create = create, .check = check_casts, .operate = operate_plain
#define BUILDING .create = create_level, .check = check_build, .operate = operate_build
#define MILLION .size = 1000000, .large = true

static const bench_case cases[] = {
    {"mesh/ray", "ray", "mesh/ray-every-triangle", CASTING, .budget = "rays"},
    {"mesh/ray-every-triangle", "ray", PLAINLY},
    {"mesh/sweep-sphere", "sweep", CASTING, .variant = CAST_SPHERE},
    {"mesh/sweep-capsule", "sweep", "mesh/sweep-every-triangle", CASTING, .variant = CAST_CAPSULE,
     .budget = "sweeps"},
    {"mesh/sweep-every-triangle", "sweep", PLAINLY, .variant = CAST_CAPSULE},
    {"mesh/sweep-capsule-short", "sweep", CASTING, .variant = CAST_CAPSULE | CAST_SHORT},
    {"mesh/sweep-box", "sweep", CASTING, .variant = CAST_BOX},
    {"mesh/build-10k", "mesh", BUILDING, .size = 10000},
    {"mesh/build-100k", "mesh", BUILDING, .size = 100000, .large = true},
    {"mesh/build-1M", "mesh", BUILDING, MILLION},
    {"mesh/hills-ray-10k", "ray", CASTING, .size = 10000},
    {"mesh/hills-ray-1M", "ray", CASTING, MILLION},
    {"mesh/hills-sweep-10k", "sweep", CASTING, .size = 10000, .variant = CAST_CAPSULE},
    {"mesh/hills-sweep-1M", "sweep", CASTING, MILLION, .variant = CAST_CAPSULE},
};

BENCH_MODULE(mesh, cases, checksum);
