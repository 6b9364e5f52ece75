/* Opening a baked mesh, compared with building it. */
#include "cases/casts.h"

typedef struct baked_hills {
    const bench_level *level;
    void *bytes;
    size_t size;
    colli_bake_storage storage;
    colli_geometry *loaded;
} baked_hills;

static baked_hills *bake_hills(uint32_t triangles, uint32_t byte_order)
{
    baked_hills *b = bench_allocate(1, sizeof *b);
    colli_bake_options options = {.byte_order = byte_order};
    colli_geometry *mesh;
    b->level = bench_level_terrain(triangles);
    BENCH_MUST(colli_mesh_create(&b->level->triangles, NULL, &bench_allocator, &mesh));
    BENCH_MUST(colli_bake_save(mesh, &options, NULL, 0, &b->size));
    b->bytes = bench_allocate(b->size, 1);
    BENCH_MUST(colli_bake_save(mesh, &options, b->bytes, b->size, NULL));
    colli_geometry_destroy(mesh);
    return b;
}

static void *create(const bench_case *self) { return bake_hills(self->size, COLLI_ORDER_NATIVE); }

static uint32_t operate(void *scene, uint32_t index)
{
    baked_hills *b = scene;
    BENCH_MUST(colli_bake_load_mesh(b->bytes, b->size, &b->storage, &b->loaded));
    return index;
}

static uint32_t operate_trusted(void *scene, uint32_t index)
{
    baked_hills *b = scene;
    BENCH_MUST(colli_bake_load_trusted_mesh(b->bytes, b->size, &b->storage, &b->loaded));
    return index;
}

static bool check(void *scene)
{
    const baked_hills *b = scene;
    return check_casts(make_casts(b->loaded, &b->level->triangles, CAST_RAY, 32));
}

/* Every CPU bakes the same bytes. */
static void checksum(bench_hash *hash)
{
    baked_hills *b = bake_hills(800, COLLI_ORDER_BIG);
    for (size_t i = 0; i < b->size; i++) bench_hash_word(hash, ((unsigned char *)b->bytes)[i]);
    BENCH_MUST(colli_bake_convert(b->bytes, b->size, COLLI_ORDER_NATIVE));
    operate(b, 0);
    hash_casts(hash, make_casts(b->loaded, NULL, CAST_RAY, 40));
}

static const bench_case cases[] = {
    {"bake/load-10k", "mesh", "mesh/build-10k", create, operate, check, .size = 10000},
    {"bake/load-trusted-10k", "mesh", "bake/load-10k", create, operate_trusted, check,
     .size = 10000},
};

BENCH_MODULE(bake, cases, checksum);
