#include "record/scratch.h"

colli_status colli_scratch_reserve(scratch *s, uint64_t size, const colli_allocator *allocator)
{
    if (size <= s->size) return COLLI_OK;
    void *bytes = size == (size_t)size ? colli_allocate(allocator, (size_t)size, 1) : NULL;
    if (!bytes) return COLLI_ERROR_MEMORY;
    colli_release(allocator, s->bytes, s->size, 1);
    *s = (scratch){bytes, (size_t)size};
    return COLLI_OK;
}
