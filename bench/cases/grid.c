/* Boxes of about a metre, one in every eight cubic metres, that swing to and fro. */
#include "bench.h"

#define SWING 16 /* frames each way */
#define LISTED 64

typedef struct scene {
    colli_grid *grid;
    uint32_t count, moving;
    float reach;
    colli_aabb *boxes;
    colli_vec3 *steps;
    uint32_t *pairs; /* room for twice `count` of them */
} scene;

static scene *make_scene(uint32_t count, uint32_t one_moves_in)
{
    scene *s = bench_allocate(1, sizeof *s);
    bench_rng rng = {1};
    s->count = count;
    s->moving = count / one_moves_in;
    while (s->reach * s->reach * s->reach < (float)count) s->reach += 0.5f;
    s->boxes = bench_allocate(count, sizeof *s->boxes);
    s->steps = bench_allocate(count, sizeof *s->steps);
    s->pairs = bench_allocate(count, 4 * sizeof *s->pairs);
    BENCH_MUST(
        colli_grid_create(&(colli_grid_options){.capacity = count}, &bench_allocator, &s->grid));
    for (uint32_t key = 0; key < count; key++) {
        colli_vec3 corner = bench_point(&rng, s->reach);
        colli_vec3 size =
            bench_point_in(&rng, (colli_aabb){{0.5f, 0.5f, 0.5f}, {1.5f, 1.5f, 1.5f}});
        s->boxes[key] = (colli_aabb){corner, colli_vec3_add(corner, size)};
        s->steps[key] = bench_point(&rng, 0.1f);
        BENCH_MUST(colli_grid_insert(s->grid, key, &s->boxes[key], 0));
    }
    return s;
}

static void *create(const bench_case *self) { return make_scene(self->size, self->variant); }

static void swing(scene *s, uint32_t key, uint32_t frame)
{
    float way = frame / SWING % 2 ? -1.0f : 1.0f;
    s->boxes[key].min = colli_vec3_along(s->boxes[key].min, s->steps[key], way);
    s->boxes[key].max = colli_vec3_along(s->boxes[key].max, s->steps[key], way);
}

static uint32_t count_plainly(const scene *s, const colli_aabb *box, uint32_t first_key)
{
    uint32_t count = 0;
    for (const colli_aabb *b = s->boxes + first_key; b < s->boxes + s->count; b++)
        count += b->min.x <= box->max.x && box->min.x <= b->max.x && b->min.y <= box->max.y &&
                 box->min.y <= b->max.y && b->min.z <= box->max.z && box->min.z <= b->max.z;
    return count;
}

static uint32_t count_pairs_plainly(const scene *s)
{
    uint32_t count = 0;
    for (uint32_t key = 0; key < s->moving; key++)
        count += count_plainly(s, &s->boxes[key], key + 1);
    return count;
}

static uint32_t frame(void *handle, uint32_t index)
{
    scene *s = handle;
    colli_grid_pair_options options = {.flags = COLLI_GRID_MOVED};
    for (uint32_t key = 0; key < s->moving; key++) swing(s, key, index);
    BENCH_MUST(colli_grid_settle(s->grid));
    BENCH_MUST(colli_grid_move_many(s->grid, 0, s->boxes, s->moving, 0));
    return (uint32_t)BENCH_MUST(colli_grid_pairs(s->grid, &options, s->pairs, 2 * s->count));
}

static uint32_t frame_plainly(void *handle, uint32_t index)
{
    scene *s = handle;
    for (uint32_t key = 0; key < s->moving; key++) swing(s, key, index);
    return count_pairs_plainly(s);
}

static bool check_pairs(void *s)
{
    uint32_t count = frame(s, 0);
    return count > 0 && count == count_pairs_plainly(s);
}

/* Visits the keys in a scattered order, so that the CPU cannot prefetch them. */
static uint32_t key_at(const scene *s, uint32_t index)
{
    return (uint32_t)((uint64_t)index * 7919 % s->count);
}

static uint32_t move_and_query(void *handle, uint32_t index)
{
    scene *s = handle;
    uint32_t key = key_at(s, index), keys[LISTED];
    swing(s, key, index / s->count);
    BENCH_MUST(colli_grid_move(s->grid, key, &s->boxes[key]));
    return (uint32_t)BENCH_MUST(colli_grid_overlap(s->grid, &s->boxes[key], 0, keys, LISTED));
}

static uint32_t move_and_query_plainly(void *handle, uint32_t index)
{
    scene *s = handle;
    swing(s, key_at(s, index), index / s->count);
    return count_plainly(s, &s->boxes[key_at(s, index)], 0);
}

static bool check_queries(void *handle)
{
    scene *s = handle;
    BENCH_MUST(colli_grid_move_many(s->grid, 0, s->boxes, s->count, 0));
    for (uint32_t i = 0; i < 8; i++) {
        uint32_t count = move_and_query(s, i);
        if (count != count_plainly(s, &s->boxes[key_at(s, i)], 0)) return false;
    }
    return true;
}

/* A cast starts at one box's corner, and is twice as long as the world is wide. */
static void aim(const scene *s, uint32_t index, colli_vec3 *from, colli_vec3 *move)
{
    *from = colli_vec3_sub(s->boxes[key_at(s, index)].min, colli_vec3_make(0.1f, 0.1f, 0.1f));
    *move = colli_vec3_scale(s->steps[key_at(s, index)], 40 * s->reach);
}

static float first_fraction(const scene *s, uint32_t index, bool plainly)
{
    colli_vec3 from, move;
    colli_hit hit;
    float first = 2;
    aim(s, index, &from, &move);
    if (!plainly)
        return BENCH_MUST(colli_grid_ray(s->grid, &from, &move, 0, &hit)) ? hit.fraction : 2;
    for (uint32_t key = 0; key < s->count; key++)
        if (colli_aabb_ray(&s->boxes[key], &from, &move, &hit) > 0 && hit.fraction < first)
            first = hit.fraction;
    return first;
}

static uint32_t ray(void *s, uint32_t index) { return first_fraction(s, index, false) < 1; }
static uint32_t ray_plainly(void *s, uint32_t index) { return first_fraction(s, index, true) < 1; }

static bool check_rays(void *s)
{
    for (uint32_t i = 0; i < 8; i++)
        if (first_fraction(s, i, false) != first_fraction(s, i, true)) return false;
    return true;
}

static void hash_keys(bench_hash *hash, const uint32_t *keys, uint32_t count)
{
    bench_hash_word(hash, count);
    for (uint32_t i = 0; i < count; i++) bench_hash_word(hash, keys[i]);
}

/* The order of each list is hashed too. */
static void checksum(bench_hash *hash)
{
    scene *s = make_scene(600, 1);
    for (uint32_t i = 0; i < 3; i++)
        s->boxes[i].max = colli_vec3_along(s->boxes[i].max, colli_vec3_make(3, 1, 1), 3);
    for (uint32_t i = 0; i < 16; i++) {
        colli_vec3 from, move;
        colli_hit hit;
        if (i == 12) s->moving /= 10;
        hash_keys(hash, s->pairs, 2 * frame(s, i));
        hash_keys(hash, s->pairs,
                  (uint32_t)colli_grid_overlap(s->grid, s->boxes + i, 0, s->pairs, s->count));
        aim(s, i, &from, &move);
        hash_keys(hash, s->pairs,
                  (uint32_t)colli_grid_along(s->grid, s->boxes + i, &move, 0, s->pairs, s->count));
        colli_status status = colli_grid_sweep(
            s->grid, &(colli_aabb){from, s->boxes[key_at(s, i)].min}, &move, 0, &hit);
        bench_hash_hit(hash, status, &hit);
    }
}

#define CASE(case_name, case_unit, plainer, what, judge, boxes, one_moves_in)                      \
    {                                                                                              \
        .name = (case_name), .unit = (case_unit), .baseline = (plainer), .create = create,         \
        .operate = (what), .check = (judge), .size = (boxes), .variant = (one_moves_in)            \
    }

static const bench_case cases[] = {
    {.name = "grid/pairs-1k",
     .unit = "frame",
     .baseline = "grid/pairs-1k-brute",
     .create = create,
     .operate = frame,
     .check = check_pairs,
     .size = 1000,
     .variant = 1,
     .budget = "moving boxes paired",
     .budget_items = 1000},
    CASE("grid/pairs-1k-brute", "frame", NULL, frame_plainly, check_pairs, 1000, 1),
    CASE("grid/pairs-10k-100-moving", "frame", NULL, frame, check_pairs, 10000, 100),
    CASE("grid/move-query-1k", "box", NULL, move_and_query, check_queries, 1000, 1),
    CASE("grid/move-query-100k", "box", "grid/move-query-100k-brute", move_and_query, check_queries,
         100000, 1),
    CASE("grid/move-query-100k-brute", "box", NULL, move_and_query_plainly, check_queries, 100000,
         1),
    CASE("grid/ray-10k", "ray", "grid/ray-10k-brute", ray, check_rays, 10000, 1),
    CASE("grid/ray-10k-brute", "ray", NULL, ray_plainly, check_rays, 10000, 1),
};

BENCH_MODULE(grid, cases, checksum);
