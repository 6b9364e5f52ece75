#include "base/base.h"

#include <stdlib.h>

static void *heap_allocate(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void heap_release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

colli_status colli_allocator_choose(const colli_allocator *given, colli_allocator *chosen)
{
    if (given && !given->allocate) return COLLI_ERROR_NULL;
    *chosen = given ? *given : (colli_allocator){heap_allocate, heap_release, NULL};
    return COLLI_OK;
}

/* An empty array still gets a block, so that null always means failure. */
static size_t block_size(size_t count, size_t size) { return count && size ? count * size : 1; }

void *colli_allocate(const colli_allocator *allocator, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / size) return NULL;
    return allocator->allocate(allocator->user, block_size(count, size));
}

void colli_release(const colli_allocator *allocator, void *block, size_t count, size_t size)
{
    if (block && allocator->release)
        allocator->release(allocator->user, block, block_size(count, size));
}
