/* What a file of cases needs. To add a module: write cases/NAME.c, ending in BENCH_MODULE, and
 * list it in modules.h. cases/math.c is a short example. */
#ifndef COLLI_BENCH_H
#define COLLI_BENCH_H

#include "scenes/scenes.h"

/* One thing to time. A run calls `create` once, `operate` many times, and then `check`. There is
 * no teardown: all that came from bench_allocate() or bench_allocator is freed after the case. */
typedef struct bench_case {
    const char *name;     /* "module/what" */
    const char *unit;     /* what one operation is: "ray", "frame" */
    const char *baseline; /* the name of a plainer way to do the same operation, or null */
    void *(*create)(const struct bench_case *self);
    /* Does one operation, and returns any part of its answer. `index` counts up from zero. */
    uint32_t (*operate)(void *scene, uint32_t index);
    /* Whether the answers are right, judged some other way; keep it quick enough for a slow CPU. */
    bool (*check)(void *scene);
    uint32_t size, variant; /* for `create` to read, when cases share it */
    const char *budget;     /* if not null, --budget lists it under this plural: "characters" */
    uint32_t budget_items;  /* how many of those one operation serves; default 1 */
    bool large;             /* needs over 16 MB, or minutes on a slow CPU: runs only with --large */
} bench_case;

/* A hash of values, not of bytes, so that it is the same in both byte orders. */
typedef struct bench_hash {
    uint64_t value;
} bench_hash;

void bench_hash_word(bench_hash *hash, uint32_t word);
void bench_hash_status(bench_hash *hash, colli_status status);
void bench_hash_id(bench_hash *hash, colli_id id);
void bench_hash_float(bench_hash *hash, float value);
void bench_hash_vec(bench_hash *hash, colli_vec3 v);

/* The status of a query and, if it found something, every field of its hit. */
void bench_hash_hit(bench_hash *hash, colli_status status, const colli_hit *hit);

typedef struct bench_module {
    const char *name;
    const bench_case *cases;
    size_t case_count;
    /* Plays a short fixed scene and hashes every answer. May be null. It holds under 220 kB at
     * once, to fit a Game Boy Advance. */
    void (*checksum)(bench_hash *hash);
} bench_module;

#define BENCH_MODULE(name, cases, checksum)                                                        \
    const bench_module bench_module_##name = {#name, cases, BENCH_COUNT(cases), checksum}

#endif
