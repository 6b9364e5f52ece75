/* Queries on a set of boxes, compared with trying every box. */
#include "bench.h"

#define QUERIES 64

typedef struct scene {
    colli_geometry *set;
    colli_obb *boxes;
    uint32_t count;
    colli_transform places[QUERIES];
} scene;

static scene *make_scene(uint32_t count)
{
    scene *s = bench_allocate(1, sizeof *s);
    bench_rng rng = {13};
    float reach = count > 100 ? 8 : 1.5f;
    s->count = count;
    s->boxes = bench_allocate(count, sizeof *s->boxes);
    for (uint32_t i = 0; i < count; i++)
        s->boxes[i] =
            bench_turned_box(&rng, reach, (colli_aabb){{0.1f, 0.1f, 0.1f}, {0.6f, 0.6f, 0.6f}});
    BENCH_MUST(colli_boxset_create(s->boxes, count, NULL, &bench_allocator, &s->set));
    for (int i = 0; i < QUERIES; i++) {
        s->places[i].position = bench_point(&rng, count > 100 ? reach : 2 * reach);
        s->places[i].rotation = bench_rotation(&rng);
    }
    return s;
}

static void *create(const bench_case *self) { return make_scene(self->size); }

static uint32_t point(void *user, uint32_t index)
{
    const scene *s = user;
    uint32_t first;
    return (uint32_t)colli_boxset_contains(s->set, NULL, &s->places[index % QUERIES].position,
                                           &first, 1);
}

static uint32_t point_in_each(void *user, uint32_t index)
{
    const scene *s = user;
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->count; i++)
        count += (uint32_t)colli_obb_contains(&s->boxes[i], &s->places[index % QUERIES].position);
    return count;
}

/* Rays come down from above the set. ray() and ray_at_each() return the index of the box that is
 * hit, or the number of boxes for a miss. */
static colli_vec3 ray_start(const scene *s, uint32_t index)
{
    colli_vec3 from = s->places[index % QUERIES].position;
    from.y = 10;
    return from;
}

static const colli_vec3 ray_move = {3, -20, 2};

static uint32_t ray(void *user, uint32_t index)
{
    const scene *s = user;
    colli_vec3 from = ray_start(s, index);
    colli_hit hit;
    return colli_geometry_ray(s->set, NULL, &from, &ray_move, NULL, &hit) > 0 ? hit.part : s->count;
}

static uint32_t ray_at_each(void *user, uint32_t index)
{
    const scene *s = user;
    colli_vec3 from = ray_start(s, index);
    uint32_t nearest = s->count;
    float least = 2;
    for (uint32_t i = 0; i < s->count; i++) {
        colli_hit hit;
        if (colli_obb_ray(&s->boxes[i], &from, &ray_move, &hit) <= 0 || hit.fraction >= least)
            continue;
        least = hit.fraction;
        nearest = i;
    }
    return nearest;
}

static uint32_t pairs(void *user, uint32_t index)
{
    const scene *s = user;
    colli_box_pair first;
    return (uint32_t)colli_boxset_overlap(s->set, NULL, s->set, &s->places[index % QUERIES], &first,
                                          1);
}

static uint32_t pairs_by_corners(void *user, uint32_t index)
{
    const scene *s = user;
    colli_box_pair first;
    return (uint32_t)colli_corners_boxset(s->set, NULL, s->set, &s->places[index % QUERIES], &first,
                                          1);
}

static uint32_t each_pair(void *user, uint32_t index)
{
    const scene *s = user;
    const colli_transform *place = &s->places[index % QUERIES],
                          turn = {.rotation = place->rotation};
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        colli_obb box = s->boxes[i];
        colli_transform_to_world(place, &box.centre, &box.centre);
        for (int k = 0; k < 3; k++) colli_transform_to_world(&turn, &box.axes[k], &box.axes[k]);
        for (uint32_t j = 0; j < s->count; j++)
            count += (uint32_t)colli_obb_overlap(&s->boxes[j], &box, NULL);
    }
    return count;
}

static bool check_casts(void *user)
{
    for (uint32_t i = 0; i < QUERIES; i += 4)
        if (point(user, i) != point_in_each(user, i) || ray(user, i) != ray_at_each(user, i))
            return false;
    return true;
}

static bool check_pairs(void *user)
{
    for (uint32_t i = 0; i < QUERIES; i += 2)
        if (pairs(user, i) != each_pair(user, i) || pairs_by_corners(user, i) > pairs(user, i))
            return false;
    return true;
}

static void checksum(bench_hash *hash)
{
    scene *s = make_scene(16);
    colli_shape ball = colli_shape_sphere(0.3f);
    for (uint32_t i = 0; i < QUERIES; i++) {
        colli_vec3 from = ray_start(s, i + 1);
        colli_hit hit;
        if (i % 2) s->places[i].scale = colli_vec3_make(1, -2, 1.5f);
        bench_hash_word(hash, point(s, i));
        bench_hash_word(hash, pairs(s, i));
        bench_hash_word(hash, pairs_by_corners(s, i));
        bench_hash_hit(
            hash, colli_geometry_sweep(s->set, &s->places[i], &ball, &from, &ray_move, NULL, &hit),
            &hit);
    }
}

static const bench_case cases[] = {
    {"boxset/point", "point", "boxset/point-in-each", create, point, check_casts, .size = 2000},
    {"boxset/point-in-each", "point", NULL, create, point_in_each, check_casts, .size = 2000},
    {"boxset/ray", "ray", "boxset/ray-at-each", create, ray, check_casts, .size = 2000},
    {"boxset/ray-at-each", "ray", NULL, create, ray_at_each, check_casts, .size = 2000},
    {"boxset/pairs", "two sets", "boxset/each-pair", create, pairs, check_pairs, .size = 16},
    {"boxset/corner-pairs", "two sets", "boxset/pairs", create, pairs_by_corners, check_pairs,
     .size = 16},
    {"boxset/each-pair", "two sets", NULL, create, each_pair, check_pairs, .size = 16},
};

BENCH_MODULE(boxset, cases, checksum);
