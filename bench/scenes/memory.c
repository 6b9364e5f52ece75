/* Counted memory that is freed all at once, and ending the program on an error. */
#include "scenes/scenes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Before each block; a multiple of 16 bytes, so that blocks are aligned as malloc's are. */
typedef struct header {
    struct header *before, *after;
    void *padding[2];
} header;

static header blocks = {&blocks, &blocks, {NULL, NULL}};
static size_t used, peak;
static void (*out_of_memory)(void);

void bench_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("colli-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

colli_status bench_must(colli_status status, const char *call)
{
    if (status < 0) bench_fail("%s: %s", call, colli_status_text(status));
    return status;
}

static void *counted_allocate(void *user, size_t size)
{
    (void)user;
    header *block = size <= SIZE_MAX - sizeof(header) ? malloc(sizeof(header) + size) : NULL;
    if (!block && out_of_memory) out_of_memory();
    if (!block) return NULL;
    block->before = &blocks;
    block->after = blocks.after;
    blocks.after->before = block;
    blocks.after = block;
    used += size;
    if (used > peak) peak = used;
    return block + 1;
}

static void counted_release(void *user, void *bytes, size_t size)
{
    (void)user;
    header *block = (header *)bytes - 1;
    block->before->after = block->after;
    block->after->before = block->before;
    used -= size;
    free(block);
}

const colli_allocator bench_allocator = {counted_allocate, counted_release, NULL};

void *bench_allocate(size_t count, size_t size)
{
    void *block = size && count > SIZE_MAX / size ? NULL : counted_allocate(NULL, count * size);
    if (!block) bench_fail("out of memory");
    return memset(block, 0, count * size);
}

void bench_when_memory_runs_out(void (*leave)(void)) { out_of_memory = leave; }

size_t bench_memory_used(void) { return used; }

size_t bench_memory_reset(void)
{
    for (header *block = blocks.after, *next; block != &blocks; block = next) {
        next = block->after;
        free(block);
    }
    blocks.before = blocks.after = &blocks;
    size_t most = peak;
    used = peak = 0;
    return most;
}
