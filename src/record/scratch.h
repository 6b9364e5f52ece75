/* Memory that only grows, and keeps nothing when it does. */
#ifndef COLLI_SRC_SCRATCH_H
#define COLLI_SRC_SCRATCH_H

#include "base/base.h"

typedef struct scratch {
    void *bytes;
    size_t size;
} scratch;

colli_status colli_scratch_reserve(scratch *s, uint64_t size, const colli_allocator *allocator);

#endif
