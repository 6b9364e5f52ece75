/* Single boxes. The exact overlap test is compared with casting each box's edges at the other. */
#include "bench.h"

#define BOXES 256

typedef struct scene {
    colli_obb boxes[BOXES + 1];
    colli_aabb bounds[BOXES + 1];
} scene;

static void *create(const bench_case *self)
{
    (void)self;
    scene *s = bench_allocate(1, sizeof *s);
    bench_rng rng = {11};
    for (int i = 0; i <= BOXES; i++) {
        s->boxes[i] = bench_turned_box(&rng, 1.5f, (colli_aabb){{0.5f, 0.5f, 0.5f}, {1, 1, 1}});
        BENCH_MUST(colli_obb_bounds(&s->boxes[i], &s->bounds[i]));
    }
    return s;
}

static const colli_obb *box_at(const void *user, uint32_t index)
{
    return &((const scene *)user)->boxes[index % BOXES];
}

static uint32_t overlap_aligned(void *user, uint32_t index)
{
    const colli_aabb *bounds = &((const scene *)user)->bounds[index % BOXES];
    return (uint32_t)colli_aabb_overlap(bounds, bounds + 1, NULL);
}

static uint32_t overlap_turned(void *user, uint32_t index)
{
    return (uint32_t)colli_obb_overlap(box_at(user, index), box_at(user, index) + 1, NULL);
}

static uint32_t overlap_by_edges(void *user, uint32_t index)
{
    const colli_obb *box = box_at(user, index);
    return bench_edge_meets_box(box, box + 1) || bench_edge_meets_box(box + 1, box);
}

/* The ray goes from the next box's centre to this one's, so it always reaches the box. */
static colli_status ray_at(const colli_obb *box, colli_hit *hit)
{
    colli_vec3 move = colli_vec3_sub(box->centre, box[1].centre);
    return colli_obb_ray(box, &box[1].centre, &move, hit);
}

static uint32_t ray(void *user, uint32_t index)
{
    colli_hit hit;
    return (uint32_t)ray_at(box_at(user, index), &hit);
}

static bool check(void *user)
{
    for (uint32_t i = 0; i < BOXES; i++) {
        const colli_obb *box = box_at(user, i);
        uint32_t touching = overlap_turned(user, i);
        if (touching != overlap_by_edges(user, i) || touching > overlap_aligned(user, i))
            return false;
        if (ray(user, i) != (colli_obb_contains(box, &box[1].centre) ? COLLI_INSIDE : COLLI_HIT))
            return false;
    }
    return true;
}

static void checksum(bench_hash *hash)
{
    const scene *s = create(NULL);
    for (int i = 0; i < BOXES; i++) {
        colli_hit hit;
        colli_vec3 closest;
        bench_hash_hit(hash, colli_aabb_overlap(&s->bounds[i], &s->bounds[i + 1], &hit), &hit);
        bench_hash_hit(hash, colli_obb_overlap(&s->boxes[i], &s->boxes[i + 1], &hit), &hit);
        bench_hash_hit(hash, ray_at(&s->boxes[i], &hit), &hit);
        bench_hash_status(hash, colli_obb_closest(&s->boxes[i], &s->boxes[i + 1].centre, &closest));
        bench_hash_vec(hash, closest);
    }
}

static const bench_case cases[] = {
    {"bounds/aligned-overlap", "pair", NULL, create, overlap_aligned, .check = check},
    {"bounds/turned-overlap", "pair", "bounds/edge-by-edge", create, overlap_turned,
     .check = check},
    {"bounds/edge-by-edge", "pair", NULL, create, overlap_by_edges, .check = check},
    {"bounds/turned-ray", "ray", NULL, create, ray, .check = check},
};

BENCH_MODULE(bounds, cases, checksum);
