/* Taking points through transforms. */
#include "bench.h"

#define POINTS 64

typedef struct scene {
    colli_transform transforms[POINTS];
    colli_vec3 points[POINTS];
} scene;

static void *create(const bench_case *self)
{
    (void)self;
    scene *s = bench_allocate(1, sizeof *s);
    bench_rng rng = {1};
    for (int i = 0; i < POINTS; i++) {
        s->transforms[i].position = bench_point(&rng, 100);
        s->transforms[i].rotation = bench_rotation(&rng);
        s->transforms[i].scale = bench_point_in(&rng, (colli_aabb){{0.5f, 0.5f, 0.5f}, {2, 2, 2}});
        s->points[i] = bench_point(&rng, 10);
    }
    return s;
}

static colli_vec3 to_world(const scene *s, uint32_t i)
{
    colli_vec3 world;
    BENCH_MUST(colli_transform_to_world(&s->transforms[i], &s->points[i], &world));
    return world;
}

/* The textbook formula, which checks nothing and trusts the rotation's length. */
static colli_vec3 plain_to_world(const scene *s, uint32_t i)
{
    const colli_transform *t = &s->transforms[i];
    colli_vec3 p = s->points[i], axis = {t->rotation.x, t->rotation.y, t->rotation.z};
    p = colli_vec3_make(p.x * t->scale.x, p.y * t->scale.y, p.z * t->scale.z);
    colli_vec3 twice = colli_vec3_scale(colli_vec3_cross(axis, p), 2);
    p = colli_vec3_add(colli_vec3_along(p, twice, t->rotation.w), colli_vec3_cross(axis, twice));
    return colli_vec3_add(p, t->position);
}

static uint32_t operate(void *s, uint32_t index) { return to_world(s, index % POINTS).x > 0; }

static uint32_t operate_plain(void *s, uint32_t index)
{
    colli_vec3 p = plain_to_world(s, index % POINTS);
    return p.x + p.y > p.z;
}

static bool check(void *s)
{
    for (uint32_t i = 0; i < POINTS; i++)
        if (!bench_near_vec(to_world(s, i), plain_to_world(s, i), 1e-4f)) return false;
    return true;
}

static void checksum(bench_hash *hash)
{
    const scene *s = create(NULL);
    for (uint32_t i = 0; i < POINTS; i++) {
        colli_vec3 local, world = to_world(s, i);
        colli_quat turn;
        colli_plane plane;
        BENCH_MUST(colli_transform_to_local(&s->transforms[i], &world, &local));
        BENCH_MUST(colli_quat_from_axis_angle(&local, world.x, &turn));
        BENCH_MUST(colli_quat_combine(&turn, &s->transforms[i].rotation, &turn));
        BENCH_MUST(colli_plane_from_points(&local, &world, &s->transforms[i].scale, &plane));
        bench_hash_vec(hash, local);
        bench_hash_vec(hash, colli_vec3_make(turn.x, turn.y, turn.z));
        bench_hash_float(hash, turn.w);
        bench_hash_vec(hash, plane.normal);
    }
}

static const bench_case cases[] = {
    {.name = "math/to-world",
     .unit = "point",
     .baseline = "math/to-world-unchecked",
     .create = create,
     .operate = operate,
     .check = check},
    {.name = "math/to-world-unchecked",
     .unit = "point",
     .create = create,
     .operate = operate_plain,
     .check = check},
};

BENCH_MODULE(math, cases, checksum);
