/* A town of boxes and wedges as brushes, compared with clipping a ray against every brush. */
#include "bench.h"

#define BRUSHES 1000
#define CASTS 256
#define PLANES 7

enum { BY_RAY, BY_BOX, BY_CAPSULE };

typedef struct town {
    colli_plane (*planes)[PLANES];
    colli_brush *brushes;
    colli_vec3 from[CASTS], move[CASTS];
    colli_geometry *level;
    uint32_t count, variant;
} town;

/* Every second brush is cut at a slant. */
static void make_brush(town *t, uint32_t index, bench_rng *rng)
{
    colli_vec3 centre = bench_point_in(rng, (colli_aabb){{-50, 0, -50}, {50, 8, 50}});
    colli_plane *planes = t->planes[index];
    for (int i = 0; i < PLANES; i++) {
        colli_vec3 normal = colli_vec3_make((float)(i / 2 == 0), (float)(i / 2 == 1), 0);
        normal.z = (float)(i / 2 == 2);
        normal = i == 6 ? bench_direction(rng) : colli_vec3_scale(normal, i % 2 ? 1.0f : -1.0f);
        float reach = i == 6 ? 0.2f : bench_between(rng, 0.5f, 2);
        planes[i] = (colli_plane){normal, colli_vec3_dot(normal, centre) + reach};
    }
    t->brushes[index] = (colli_brush){.planes = planes, .plane_count = 6 + index % 2};
}

static colli_geometry *build_level(const town *t)
{
    colli_geometry *level;
    BENCH_MUST(colli_brush_create(t->brushes, t->count, NULL, &bench_allocator, &level));
    return level;
}

static void *create(const bench_case *self)
{
    town *t = bench_allocate(1, sizeof *t);
    bench_rng rng = {1};
    t->count = self->size ? self->size : BRUSHES;
    t->planes = bench_allocate(t->count, sizeof *t->planes);
    t->brushes = bench_allocate(t->count, sizeof *t->brushes);
    for (uint32_t i = 0; i < t->count; i++) make_brush(t, i, &rng);
    t->level = build_level(t);
    t->variant = self->variant;
    colli_shape room = colli_shape_box(0.4f, 1, 0.4f);
    for (int i = 0; i < CASTS; i++) {
        do t->from[i] = bench_point_in(&rng, (colli_aabb){{-40, 0, -40}, {40, 8, 40}});
        while (colli_geometry_overlap(t->level, NULL, &room, &t->from[i], NULL, NULL, 0));
        t->move[i] = colli_vec3_scale(bench_direction(&rng), 20);
    }
    return t;
}

static colli_status cast(const town *t, uint32_t variant, uint32_t i, colli_hit *hit)
{
    uint32_t kind = variant == BY_BOX ? COLLI_SHAPE_BOX : COLLI_SHAPE_CAPSULE;
    colli_shape body = colli_shape_make(kind, 0.3f, 0.9f, 0.3f);
    if (variant == BY_RAY)
        return BENCH_MUST(colli_geometry_ray(t->level, NULL, &t->from[i], &t->move[i], NULL, hit));
    return BENCH_MUST(
        colli_geometry_sweep(t->level, NULL, &body, &t->from[i], &t->move[i], NULL, hit));
}

/* The fraction, or 1 for a miss. */
static float ray_at_all(const town *t, uint32_t i)
{
    float nearest = 1;
    for (const colli_brush *b = t->brushes; b < t->brushes + t->count; b++) {
        float enter = 0, leave = nearest;
        for (uint32_t k = 0; k < b->plane_count && enter <= leave; k++) {
            float height = colli_plane_distance(b->planes[k], t->from[i]);
            float rate = colli_vec3_dot(b->planes[k].normal, t->move[i]);
            if (rate < 0 && -height / rate > enter) enter = -height / rate;
            if (rate > 0 && -height / rate < leave) leave = -height / rate;
        }
        if (enter <= leave) nearest = enter;
    }
    return nearest;
}

static uint32_t operate(void *scene, uint32_t index)
{
    colli_hit hit;
    return (uint32_t)cast(scene, ((town *)scene)->variant, index % CASTS, &hit);
}

static uint32_t operate_all(void *t, uint32_t index) { return ray_at_all(t, index % CASTS) < 1; }

static uint32_t operate_build(void *t, uint32_t index)
{
    colli_geometry_destroy(build_level(t));
    return index;
}

/* A ray must agree with trying every brush. A body must stop before a ray from its centre does. */
static bool check(void *scene)
{
    const town *t = scene;
    for (uint32_t i = 0; i < 32; i++) {
        colli_hit hit = {.fraction = 1};
        float plain = ray_at_all(t, i);
        if (cast(t, t->variant, i, &hit) == COLLI_INSIDE) return false;
        if (t->variant == BY_RAY ? !bench_near(hit.fraction, plain, 1e-4f)
                                 : plain < 1 && hit.fraction > plain - 0.29f / 20)
            return false;
    }
    return true;
}

static void checksum(bench_hash *hash)
{
    const town *t = create(&(bench_case){.size = 400});
    for (uint32_t i = 0; i < CASTS; i++) {
        colli_hit hit;
        colli_vec3 end = colli_vec3_along(t->from[i], t->move[i], 0.2f);
        bench_hash_hit(hash, cast(t, i % 3, i, &hit), &hit);
        bench_hash_status(hash, colli_brush_contents(t->level, NULL, &end, NULL));
    }
}

#define ON_TOWN .create = create, .check = check

static const bench_case cases[] = {
    {"brush/ray", "ray", "brush/ray-every-brush", ON_TOWN, .operate = operate},
    {"brush/ray-every-brush", "ray", ON_TOWN, .operate = operate_all},
    {"brush/sweep-box", "sweep", ON_TOWN, .operate = operate, .variant = BY_BOX},
    {"brush/sweep-capsule", "sweep", ON_TOWN, .operate = operate, .variant = BY_CAPSULE},
    {"brush/build-1000", "level", ON_TOWN, .operate = operate_build},
};

BENCH_MODULE(brush, cases, checksum);
