/* Memory, seeded numbers and levels made in code. All give the same bits on every CPU.
 *
 * C leaves open the order in which arguments and initialisers are evaluated, so never draw two
 * random values in one expression. For the same reason scenes use no libm but sqrtf. */
#ifndef COLLI_BENCH_SCENES_H
#define COLLI_BENCH_SCENES_H

#include <colli/colli.h>

#ifdef __cplusplus
extern "C" {
#else
#include <stdbool.h>
#endif

#define BENCH_COUNT(array) (sizeof(array) / sizeof *(array))

/* Prints one line, formatted as by printf, and ends the program with status 1. */
#ifdef __GNUC__
__attribute__((noreturn, format(printf, 1, 2)))
#endif
void bench_fail(const char *format, ...);

/* Passes on the status of a call that has to work, and ends the program if it is an error. */
#define BENCH_MUST(call) bench_must((call), #call)
colli_status bench_must(colli_status status, const char *call);

/* ---- Memory ---- */

/* Give this to every object, so that its memory is counted. */
extern const colli_allocator bench_allocator;

/* Zeroed, and never null. */
void *bench_allocate(size_t count, size_t size);

/* Names a function to call when either of the above finds no memory. It may leave by longjmp. */
void bench_when_memory_runs_out(void (*leave)(void));

/* The bytes held now, through both of the above. */
size_t bench_memory_used(void);

/* Frees all of it, and returns the most that was held at once since the last call. */
size_t bench_memory_reset(void);

/* ---- Seeded numbers: start from `bench_rng rng = {SEED}` ---- */

typedef struct bench_rng {
    uint64_t state;
} bench_rng;

uint64_t bench_random(bench_rng *rng);
uint32_t bench_below(bench_rng *rng, uint32_t limit);
float bench_between(bench_rng *rng, float low, float high);
colli_vec3 bench_point(bench_rng *rng, float reach); /* in a cube about the origin */
colli_vec3 bench_point_in(bench_rng *rng, colli_aabb box);
colli_vec3 bench_direction(bench_rng *rng);       /* of unit length */
colli_vec3 bench_level_direction(bench_rng *rng); /* of unit length, with no Y */
colli_quat bench_rotation(bench_rng *rng);

/* For checks; false for NaN. */
bool bench_near(float value, float expected, float tolerance);
bool bench_near_vec(colli_vec3 value, colli_vec3 expected, float tolerance);

/* ---- Turned boxes ---- */

/* A box with a random centre within `reach` along each axis. Its half sizes lie between halves.min
 * and halves.max. */
colli_obb bench_turned_box(bench_rng *rng, float reach, colli_aabb halves);

/* For checks. Two boxes touch if an edge of either meets the other, so call this both ways. */
bool bench_edge_meets_box(const colli_obb *edges_of, const colli_obb *box);

/* ---- Levels, in metres with Y up ---- */

#define BENCH_SPAWNS 64

typedef struct bench_level {
    colli_triangles triangles; /* over the two arrays below */
    colli_vec3 *vertices;
    uint32_t *indices;
    colli_aabb bounds;
    /* Points on the ground. A body up to 1 m wide and 2 m tall is clear with its feet 0.5 m above
     * one. */
    colli_vec3 spawns[BENCH_SPAWNS];
    colli_aabb *boxes; /* of rooms: the solids that are aligned boxes, which is all but the ramps */
    uint32_t box_count;
} bench_level;

/* A closed building of side x side rooms, each 12 m wide and 5 m high, joined by doorways. Each
 * has stairs and a ramp to a landing, a pillar and crates, in some 240 triangles. Its solids are
 * closed, convex, wound counter-clockwise from outside, and flush with one another. */
bench_level *bench_level_rooms(uint32_t side);

/* Hills on a square lattice of 1 m from the origin, in at least so many triangles. Vertex (x, z)
 * is at index z * (cells + 1) + x, where `cells` is bounds.max.x. Its edges are open. */
bench_level *bench_level_terrain(uint32_t triangles);

/* The height of those hills at a lattice point, from 0 to 6 m. */
float bench_terrain_height(uint32_t x, uint32_t z);

#ifdef __cplusplus
}
#endif

#endif
