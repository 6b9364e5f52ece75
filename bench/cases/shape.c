/* Pairs of convex shapes. Each closed form is compared with the general method on the same
 * solids. */
#include "bench.h"

#define PAIRS 128

enum { CLOSEST, SWEEP, RAY };
enum { AS_GIVEN, AS_HULL };

typedef struct scene {
    colli_shape bodies[PAIRS], boxes[PAIRS], hulls[PAIRS];
    colli_vec3 from[PAIRS], move[PAIRS], corners[8];
    const colli_shape *others; /* the boxes, or the same boxes as hulls */
    uint32_t question;
} scene;

/* `size` is the body's kind; `variant` is twice the question, plus AS_HULL. */
static void *create(const bench_case *self)
{
    scene *s = bench_allocate(1, sizeof *s);
    bench_rng rng = {2};
    s->question = self->variant / 2;
    s->others = self->variant % 2 == AS_HULL ? s->hulls : s->boxes;
    for (int i = 0; i < 8; i++)
        s->corners[i] = colli_vec3_make(i & 1 ? 1 : -1, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.7f : -0.7f);
    for (int i = 0; i < PAIRS; i++) {
        s->bodies[i] = colli_shape_make(self->size, 0.3f, 0.9f, 0.4f);
        if (self->size == COLLI_SHAPE_TRIANGLE) s->bodies[i] = colli_shape_triangle(s->corners);
        if (self->size == COLLI_SHAPE_HULL) s->bodies[i] = colli_shape_hull(s->corners, 7, 0);
        s->bodies[i].rotation = bench_rotation(&rng);
        s->boxes[i] = colli_shape_box(1, 0.5f, 0.7f);
        s->hulls[i] = colli_shape_hull(s->corners, 8, 0);
        s->boxes[i].rotation = s->hulls[i].rotation = bench_rotation(&rng);
        s->from[i] = colli_vec3_scale(bench_direction(&rng), s->question == CLOSEST ? 1.5f : 3);
        s->move[i] = colli_vec3_along(bench_point(&rng, 1.5f), s->from[i], -1.5f);
    }
    return s;
}

static colli_status ask(const scene *s, const colli_shape *others, uint32_t i, colli_hit *hit)
{
    static const colli_vec3 origin = {0, 0, 0};
    const colli_shape *body = &s->bodies[i], *other = &others[i];
    if (s->question == RAY) return colli_shape_ray(other, &origin, &s->from[i], &s->move[i], hit);
    if (s->question == CLOSEST) return colli_shape_closest(body, &s->from[i], other, &origin, hit);
    return colli_shape_sweep(body, &s->from[i], &s->move[i], other, &origin, NULL, hit);
}

static uint32_t operate(void *context, uint32_t index)
{
    const scene *s = context;
    colli_hit hit;
    return (uint32_t)ask(s, s->others, index % PAIRS, &hit);
}

static bool check(void *context)
{
    const scene *s = context;
    for (uint32_t i = 0; i < PAIRS; i += 4) {
        colli_hit box = {0}, hull = {0};
        if (BENCH_MUST(ask(s, s->boxes, i, &box)) != ask(s, s->hulls, i, &hull) ||
            !bench_near(box.fraction + box.distance, hull.fraction + hull.distance, 1e-4f))
            return false;
    }
    return true;
}

static void checksum(bench_hash *hash)
{
    for (uint32_t kind = COLLI_SHAPE_SPHERE; kind <= COLLI_SHAPE_HULL; kind++) {
        for (uint32_t question = CLOSEST; question <= RAY; question++) {
            const scene *s = create(&(bench_case){.size = kind, .variant = 2 * question});
            const colli_shape *others[] = {s->boxes, s->hulls, s->bodies};
            for (uint32_t i = 0; i < 36; i++) {
                colli_hit hit;
                bench_hash_hit(hash, ask(s, others[i % 3], i, &hit), &hit);
            }
            bench_memory_reset();
        }
    }
}

#define CASE(title, what, kind, code)                                                              \
    .name = "shape/" title, .unit = (what), .create = create, .operate = operate, .check = check,  \
    .size = (kind), .variant = (code)

#define BESIDE_HULL(title, what, kind, question)                                                   \
    {CASE(title, what, kind, 2 * (question)), .baseline = "shape/" title "-as-hull"},              \
    {                                                                                              \
        CASE(title "-as-hull", what, kind, 2 * (question) + AS_HULL)                               \
    }

static const bench_case cases[] = {
    BESIDE_HULL("closest-capsule-box", "pair", COLLI_SHAPE_CAPSULE, CLOSEST),
    BESIDE_HULL("closest-box-box", "pair", COLLI_SHAPE_BOX, CLOSEST),
    BESIDE_HULL("sweep-capsule-box", "sweep", COLLI_SHAPE_CAPSULE, SWEEP),
    BESIDE_HULL("ray-box", "ray", COLLI_SHAPE_SPHERE, RAY),
    {CASE("closest-ellipsoid-box", "pair", COLLI_SHAPE_ELLIPSOID, 2 * CLOSEST)},
    {CASE("sweep-cylinder-box", "sweep", COLLI_SHAPE_CYLINDER, 2 * SWEEP)},
};

BENCH_MODULE(shape, cases, checksum);
