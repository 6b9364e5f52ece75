#include "support/faulty_allocator.h"

#include <stdlib.h>
#include <string.h>

/* Fresh and released blocks are filled with this, so that reading them shows. */
#define POISON 0xcd

/* The size of the header before each block. It is not a multiple of 16, so blocks get only the
 * promised alignment of 8. */
enum { HEADER_SIZE = 24 };

struct faulty_block {
    struct faulty_block *next;
    size_t size;
};

static void *faulty_allocate(void *user, size_t size)
{
    faulty_allocator *heap = user;
    heap->calls++;
    bool too_large = size > SIZE_MAX - HEADER_SIZE;
    struct faulty_block *block =
        too_large || heap->calls == heap->failing_call ? NULL : malloc(HEADER_SIZE + size);
    if (!block) {
        heap->failed = true;
        return NULL;
    }
    *block = (struct faulty_block){heap->blocks, size};
    heap->blocks = block;
    heap->live_blocks++;
    heap->live_bytes += size;
    if (heap->live_bytes > heap->peak_bytes) heap->peak_bytes = heap->live_bytes;
    return memset((char *)block + HEADER_SIZE, POISON, size);
}

static void faulty_release(void *user, void *bytes, size_t size)
{
    faulty_allocator *heap = user;
    struct faulty_block **link = &heap->blocks;
    while (*link && (char *)*link + HEADER_SIZE != bytes) link = &(*link)->next;
    struct faulty_block *block = *link;
    if (!block) {
        fail_msg("released %p, which is not a live block of this allocator", bytes);
        return;
    }
    if (block->size != size) fail_msg("released %zu bytes of a block of %zu", size, block->size);
    *link = block->next;
    heap->live_blocks--;
    heap->live_bytes -= size;
    memset(bytes, POISON, size);
    free(block);
}

void faulty_allocator_init(faulty_allocator *heap)
{
    *heap = (faulty_allocator){.allocator = {faulty_allocate, faulty_release, heap}};
}

void faulty_allocator_fail_nth(faulty_allocator *heap, size_t n)
{
    heap->failing_call = n ? heap->calls + n : 0;
    heap->failed = false;
}
