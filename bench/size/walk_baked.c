/* For ./dev size: a capsule and a box walk on a baked mesh, among moving colliders. It prints the
 * bytes of a character, of a collider, and of the deepest stack under a move. */
#include <colli/bake.h>
#include <colli/character.h>
#include <stdio.h>

enum { COLLIDERS = 64, PAINTED = 16384, PAINT = 0xa5 };

extern const uint32_t stairs[1024];

static size_t allocated;
static size_t deepest;

static void *take(void *user, size_t size)
{
    static uint64_t heap[32768];
    (void)user;
    size_t start = allocated / sizeof *heap;
    allocated += (size + 15) / 16 * 16;
    return allocated <= sizeof heap ? heap + start : NULL;
}

static void keep(void *user, void *block, size_t size) { (void)user, (void)block, (void)size; }

/* Measures stack use by how much of the previous call's paint is overwritten, and paints again. */
static __attribute__((noinline)) void check_stack(int painted)
{
    unsigned char area[PAINTED];
    volatile unsigned char *volatile bytes = area;
    size_t clean = 0;
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
    while (painted && clean < PAINTED && bytes[clean] == PAINT) clean++;
    if (painted && PAINTED - clean > deepest) deepest = PAINTED - clean;
    for (size_t i = 0; i < PAINTED; i++) bytes[i] = PAINT;
}

int main(void)
{
    static colli_bake_storage storage;
    const colli_allocator memory = {take, keep, NULL};
    const colli_shape bodies[2] = {colli_shape_capsule(0.3f, 1.8f),
                                   colli_shape_box(0.3f, 0.9f, 0.3f)};
    colli_collider door = {.shape = colli_shape_box(0.1f, 1, 3),
                           .placement = {.position = {-6, 1, 0}}};
    colli_geometry *level;
    colli_world *world;
    colli_character *walkers[2];
    colli_id id;
    if (colli_bake_load_trusted_mesh(stairs, sizeof stairs, &storage, &level) < 0 ||
        colli_world_create(&(colli_world_options){.capacity = COLLIDERS}, &memory, &world) < 0 ||
        colli_world_add(world, &(colli_collider){.geometry = level}, NULL) < 0 ||
        colli_world_add(world, &door, &id) < 0)
        return 1;
    size_t for_world = allocated;
    for (int i = 0; i < 2; i++)
        if (colli_character_create(world, &bodies[i], &(colli_vec3){-4, 1, (float)i}, NULL, &memory,
                                   &walkers[i]) < 0)
            return 1;

    /* The door turns as it pushes them to the stairs, which they then climb. */
    colli_vec3 end = {0, 0, 0};
    for (int tick = 0; tick < 220; tick++) {
        door.placement.position.x += tick < 100 ? 0.05f : 0;
        door.placement.rotation = (colli_quat){0, 0.0005f * (float)tick, 0, 1};
        colli_world_move(world, id, &door.placement);
        for (int i = 0; i < 2; i++) {
            check_stack(0);
            colli_character_walk(walkers[i], &(colli_vec3){tick < 100 ? 0 : 1.5f, 0, 0}, 0, 9.8f,
                                 1.0f / 60, 0, &end);
            check_stack(1);
        }
    }
    printf("%lu %lu %lu\n", (unsigned long)(allocated - for_world) / 2,
           (unsigned long)for_world / COLLIDERS, (unsigned long)deepest);
    return end.y < 1.5f;
}
