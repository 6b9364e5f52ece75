/* A first-fit allocator inside the caller's buffer. Free runs are listed in address order. */
#include "base/base.h"

#define ARENA_GRAIN ((size_t)16) /* bytes: the alignment, and room for a free run's header */

typedef struct arena_run {
    struct arena_run *next;
    size_t size;
} arena_run;

typedef struct arena {
    arena_run *free_runs;
    char *buffer;
    size_t used, peak;
} arena;

static size_t arena_round_up(size_t size) { return (size + ARENA_GRAIN - 1) & ~(ARENA_GRAIN - 1); }

static arena_run *arena_run_at(void *start, size_t offset)
{
    return (arena_run *)(void *)((char *)start + offset);
}

static void *arena_allocate(void *user, size_t size)
{
    arena *a = user;
    if (size == 0 || size > SIZE_MAX - ARENA_GRAIN) return NULL;
    size = arena_round_up(size);
    arena_run **link = &a->free_runs;
    while (*link && (*link)->size < size) link = &(*link)->next;
    arena_run *run = *link;
    if (!run) return NULL;

    *link = run->next;
    if (run->size > size) {
        *link = arena_run_at(run, size);
        **link = (arena_run){run->next, run->size - size};
    }
    size_t end = (size_t)((char *)run - a->buffer) + size;
    if (end > a->peak) a->peak = end;
    a->used += size;
    return run;
}

static void arena_join_next(arena_run *run)
{
    if (run->next && run->next == arena_run_at(run, run->size))
        *run = (arena_run){run->next->next, run->size + run->next->size};
}

static void arena_release(void *user, void *block, size_t size)
{
    arena *a = user;
    arena_run *run = block, *before = NULL, **link = &a->free_runs;
    if (!run) return;
    for (; *link && *link < run; link = &before->next) before = *link;
    *run = (arena_run){*link, arena_round_up(size)};
    *link = run;
    a->used -= run->size;
    arena_join_next(run);
    if (before) arena_join_next(before);
}

colli_status colli_arena_init(void *buffer, size_t size, colli_allocator *allocator)
{
    if (!buffer || !allocator) return COLLI_ERROR_NULL;
    size_t padding = (ARENA_GRAIN - (uintptr_t)buffer % ARENA_GRAIN) % ARENA_GRAIN;
    size_t header_size = padding + arena_round_up(sizeof(arena));
    if (size < header_size + ARENA_GRAIN) return COLLI_ERROR_CAPACITY;

    arena *a = (void *)((char *)buffer + padding);
    *a = (arena){arena_run_at(buffer, header_size), buffer, header_size, header_size};
    *a->free_runs = (arena_run){NULL, (size - header_size) & ~(ARENA_GRAIN - 1)};
    *allocator = (colli_allocator){arena_allocate, arena_release, a};
    return COLLI_OK;
}

colli_status colli_arena_usage(const colli_allocator *allocator, size_t *used, size_t *peak)
{
    if (!allocator) return COLLI_ERROR_NULL;
    if (allocator->allocate != arena_allocate) return COLLI_ERROR_KIND;
    const arena *a = allocator->user;
    if (used) *used = a->used;
    if (peak) *peak = a->peak;
    return COLLI_OK;
}
