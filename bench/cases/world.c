/* Queries on a world of many shapes, compared with asking each shape; and on a world of one mesh,
 * compared with asking the mesh itself. */
#include "bench.h"

#include <math.h>

#define CASTS 256

enum { RAY, SWEEP, CLOSEST };

typedef struct scene {
    colli_world *world;
    colli_geometry *mesh; /* the only collider, or null */
    colli_collider *colliders;
    colli_id *ids;
    uint32_t count, question;
    colli_shape body;
    colli_vec3 from[CASTS], move[CASTS];
} scene;

/* One shape to each 16 square metres. */
static colli_aabb scatter_shapes(scene *s, bench_rng *rng)
{
    float side = 4 * sqrtf((float)s->count);
    colli_aabb region = {{0, 0, 0}, {side, 3, side}};
    s->colliders = bench_allocate(s->count, sizeof *s->colliders);
    s->ids = bench_allocate(s->count, sizeof *s->ids);
    for (uint32_t i = 0; i < s->count; i++) {
        colli_collider *c = &s->colliders[i];
        c->shape = colli_shape_make(COLLI_SHAPE_SPHERE + i % 4, 0.6f, 1, 0.8f);
        c->shape.rotation = bench_rotation(rng);
        c->placement.position = bench_point_in(rng, region);
        BENCH_MUST(colli_world_add(s->world, c, &s->ids[i]));
    }
    return region;
}

static colli_aabb add_level(scene *s)
{
    const bench_level *level = bench_level_rooms(2);
    BENCH_MUST(colli_mesh_create(&level->triangles, NULL, &bench_allocator, &s->mesh));
    BENCH_MUST(colli_world_add(s->world, &(colli_collider){.geometry = s->mesh}, NULL));
    return level->bounds;
}

/* `size` is the number of shapes, or zero for a mesh; `variant` is the question. */
static void *create(const bench_case *self)
{
    scene *s = bench_allocate(1, sizeof *s);
    bench_rng rng = {3};
    s->count = self->size;
    s->question = self->variant;
    s->body = colli_shape_capsule(0.3f, 1.8f);
    colli_world_options options = {.capacity = s->count};
    BENCH_MUST(colli_world_create(&options, &bench_allocator, &s->world));
    colli_aabb region = s->count ? scatter_shapes(s, &rng) : add_level(s);
    for (int i = 0; i < CASTS; i++) {
        s->from[i] = bench_point_in(&rng, region);
        s->move[i] = colli_vec3_scale(bench_level_direction(&rng), s->question == RAY ? 20 : 5);
    }
    return s;
}

static colli_status ask_world(const scene *s, uint32_t i, colli_hit *hit)
{
    const colli_vec3 *from = &s->from[i], *move = &s->move[i];
    if (s->question == RAY) return colli_world_ray(s->world, from, move, NULL, hit);
    if (s->question == SWEEP) return colli_world_sweep(s->world, &s->body, from, move, NULL, hit);
    return colli_world_closest(s->world, &s->body, from, 2, NULL, hit);
}

static colli_status ask_plainly(const scene *s, uint32_t i, colli_hit *best)
{
    const colli_vec3 *from = &s->from[i], *move = &s->move[i];
    if (s->mesh && s->question == RAY)
        return colli_geometry_ray(s->mesh, NULL, from, move, NULL, best);
    if (s->mesh) return colli_geometry_sweep(s->mesh, NULL, &s->body, from, move, NULL, best);
    colli_status found = COLLI_MISS;
    for (const colli_collider *c = s->colliders; c < s->colliders + s->count; c++) {
        colli_hit hit;
        const colli_vec3 *at = &c->placement.position;
        colli_status status =
            s->question == RAY ? colli_shape_ray(&c->shape, at, from, move, &hit)
                               : colli_shape_sweep(&s->body, from, move, &c->shape, at, NULL, &hit);
        if (status && (!found || hit.fraction + hit.distance < best->fraction + best->distance))
            found = status, *best = hit;
    }
    return found;
}

static uint32_t operate(void *s, uint32_t index)
{
    colli_hit hit;
    return (uint32_t)ask_world(s, index % CASTS, &hit);
}

static uint32_t operate_plainly(void *s, uint32_t index)
{
    colli_hit hit;
    return (uint32_t)ask_plainly(s, index % CASTS, &hit);
}

static uint32_t move_one(void *context, uint32_t index)
{
    scene *s = context;
    colli_transform *placement = &s->colliders[index % s->count].placement;
    placement->position.x += index / s->count % 64 < 32 ? 0.05f : -0.05f;
    return (uint32_t)colli_world_move(s->world, s->ids[index % s->count], placement);
}

static bool check(void *s)
{
    for (uint32_t i = 0; i < 4; i++) {
        colli_hit got = {0}, want = {0};
        if (BENCH_MUST(ask_world(s, i, &got)) != ask_plainly(s, i, &want) ||
            !bench_near(got.fraction + got.distance, want.fraction + want.distance, 1e-4f))
            return false;
    }
    return true;
}

/* The capsule swings half a circle about one tip, in one sweep or in `steps` overlap tests. */
static colli_status swing(const scene *s, uint32_t i, uint32_t steps, colli_hit *hit)
{
    colli_motion motion = {.turn = {3.14159265f, 0, 0}, .pivot = {0, -0.9f, 0}};
    if (!steps)
        return colli_world_sweep_turning(s->world, &s->body, &s->from[i], &motion, NULL, hit);
    for (uint32_t step = 0; step <= steps; step++) {
        colli_shape body = s->body;
        float fraction = (float)step / (float)steps;
        colli_quat_from_axis_angle(&motion.turn, fraction * motion.turn.x, &body.rotation);
        colli_transform turn = {colli_vec3_add(s->from[i], motion.pivot), body.rotation, {1, 1, 1}};
        colli_vec3 at = colli_vec3_scale(motion.pivot, -1);
        colli_transform_to_world(&turn, &at, &at);
        if (colli_world_closest(s->world, &body, &at, 0, NULL, hit)) {
            hit->fraction = fraction;
            return COLLI_HIT;
        }
    }
    return COLLI_MISS;
}

static uint32_t operate_swing(void *s, uint32_t index)
{
    colli_hit hit;
    return (uint32_t)swing(s, index % CASTS, 0, &hit);
}

static uint32_t operate_steps(void *s, uint32_t index)
{
    colli_hit hit;
    return (uint32_t)swing(s, index % CASTS, 32, &hit);
}

/* Wherever the overlap tests find a hit, the sweep must find one too, and no later. */
static bool check_swing(void *s)
{
    for (uint32_t i = 0; i < 16; i++) {
        colli_hit swept, stepped;
        if (swing(s, i, 32, &stepped) &&
            (swing(s, i, 0, &swept) <= 0 || swept.fraction > stepped.fraction))
            return false;
    }
    return true;
}

static void checksum(bench_hash *hash)
{
    scene *s = create(&(bench_case){.size = 40});
    const scene *level = create(&(bench_case){.size = 0});
    colli_transform mirrored = {{20, 0, 0}, {0, 0.1f, 0, 1}, {-0.5f, 0.6f, 0.5f}};
    colli_collider building = {.geometry = level->mesh, .placement = mirrored};
    colli_id id;
    BENCH_MUST(colli_world_add(s->world, &building, &id));
    for (uint32_t i = 0; i < 120; i++) {
        colli_hit hits[2];
        s->question = i % 3;
        move_one(s, i);
        bench_hash_hit(hash, ask_world(s, i, hits), hits);
        if (i % 4) continue;
        bench_hash_hit(hash, swing(s, i, 0, hits), hits);
        bench_hash_hit(
            hash,
            colli_world_sweep_all(s->world, &s->body, &s->from[i], &s->move[i], NULL, hits, 2),
            hits);
    }
    colli_hit hit;
    colli_motion drop = {.move = {0, -5, 0}, .turn = {0, 0.05f, 0}};
    mirrored.position.y = 7;
    bench_hash_hit(hash,
                   colli_world_sweep_geometry(s->world, level->mesh, &mirrored, &drop,
                                              &(colli_filter){.ignore = id}, &hit, NULL),
                   &hit);
    bench_hash_status(hash, colli_world_pairs(s->world, NULL, NULL, 0));
}

#define CASE(title, what, count, question, how, judge)                                             \
    .name = "world/" title, .unit = (what), .create = create, .operate = (how), .check = (judge),  \
    .size = (count), .variant = (question)

#define BESIDE_PLAIN(title, plain, what, count, question)                                          \
    {CASE(title, what, count, question, operate, check), .baseline = "world/" title plain},        \
    {                                                                                              \
        CASE(title plain, what, count, question, operate_plainly, check)                           \
    }

static const bench_case cases[] = {
    BESIDE_PLAIN("ray-1k", "-each", "ray", 1000, RAY),
    BESIDE_PLAIN("sweep-1k", "-each", "sweep", 1000, SWEEP),
    BESIDE_PLAIN("ray-one-mesh", "-direct", "ray", 0, RAY),
    BESIDE_PLAIN("sweep-one-mesh", "-direct", "sweep", 0, SWEEP),
    {CASE("sweep-100k", "sweep", 100000, SWEEP, operate, check), .large = true},
    {CASE("move-1k", "move", 1000, RAY, move_one, check)},
    {CASE("swing-1k", "sweep", 1000, SWEEP, operate_swing, check_swing),
     .baseline = "world/swing-1k-32-steps"},
    {CASE("swing-1k-32-steps", "sweep", 1000, SWEEP, operate_steps, check_swing)},
};

BENCH_MODULE(world, cases, checksum);
