/* Replacing one of a few dozen live blocks, in the arena and with malloc. */
#include "bench.h"

#include <string.h>

#define BLOCKS 32
#define ARENA_SIZE 65536

enum { ARENA, HEAP };

typedef struct scene {
    colli_allocator allocator;
    unsigned char *blocks[BLOCKS];
    size_t sizes[BLOCKS];
} scene;

static uint32_t replace(void *user, uint32_t index)
{
    scene *s = user;
    uint32_t slot = index * 7 % BLOCKS;
    if (s->blocks[slot]) s->allocator.release(s->allocator.user, s->blocks[slot], s->sizes[slot]);
    s->sizes[slot] = 16 + index * 37 % 499;
    s->blocks[slot] = s->allocator.allocate(s->allocator.user, s->sizes[slot]);
    if (!s->blocks[slot]) bench_fail("out of memory");
    return slot;
}

static void *create(const bench_case *self)
{
    scene *s = bench_allocate(1, sizeof *s);
    s->allocator = bench_allocator;
    if (self->variant == ARENA)
        BENCH_MUST(colli_arena_init(bench_allocate(ARENA_SIZE, 1), ARENA_SIZE, &s->allocator));
    for (uint32_t i = 0; i < BLOCKS; i++) replace(s, i);
    return s;
}

/* No block overlaps another. */
static bool check(void *user)
{
    const scene *s = user;
    for (int i = 0; i < BLOCKS; i++) memset(s->blocks[i], i, s->sizes[i]);
    for (int i = 0; i < BLOCKS; i++)
        for (size_t at = 0; at < s->sizes[i]; at++)
            if (s->blocks[i][at] != i) return false;
    return true;
}

static const bench_case cases[] = {
    {.name = "base/arena",
     .unit = "block",
     .baseline = "base/malloc",
     .create = create,
     .operate = replace,
     .check = check,
     .variant = ARENA},
    {.name = "base/malloc",
     .unit = "block",
     .create = create,
     .operate = replace,
     .check = check,
     .variant = HEAP},
};

BENCH_MODULE(base, cases, NULL);
