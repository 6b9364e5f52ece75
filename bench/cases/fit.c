/* Fitting 16 boxes to a patch of hills, compared with plain octants. */
#include "bench.h"

enum { OCTANTS };

typedef struct scene {
    bench_level *model;
    colli_geometry *set;
    uint32_t effort;
} scene;

static void *create(const bench_case *self)
{
    scene *s = bench_allocate(1, sizeof *s);
    s->model = bench_level_terrain(self->size);
    s->effort = self->variant;
    return s;
}

static uint32_t fit(void *user, uint32_t index)
{
    (void)index;
    scene *s = user;
    const colli_triangles *triangles = &s->model->triangles;
    colli_fit_options options = {.effort = s->effort};
    colli_geometry_destroy(s->set);
    BENCH_MUST(s->effort == OCTANTS
                   ? colli_fit_octants(triangles, 2, NULL, &bench_allocator, &s->set)
                   : colli_fit_boxes(triangles, &options, &bench_allocator, &s->set));
    return (uint32_t)colli_boxset_boxes(s->set, NULL, 0);
}

static bool check(void *user)
{
    const scene *s = user;
    for (uint32_t i = 0; i < s->model->triangles.vertex_count; i++)
        if (colli_boxset_contains(s->set, NULL, &s->model->vertices[i], NULL, 0) != COLLI_HIT)
            return false;
    return true;
}

/* At the effort that a game would use while loading. */
static void checksum(bench_hash *hash)
{
    scene *s = create(&(bench_case){.size = 100, .variant = 1});
    colli_obb boxes[16];
    uint32_t count = fit(s, 0);
    BENCH_MUST(colli_boxset_boxes(s->set, boxes, 16));
    for (uint32_t i = 0; i < count; i++) {
        bench_hash_vec(hash, boxes[i].centre);
        bench_hash_vec(hash, boxes[i].half);
        for (int k = 0; k < 3; k++) bench_hash_vec(hash, boxes[i].axes[k]);
    }
}

static const bench_case cases[] = {
    {"fit/quickest", "model", "fit/octants", create, fit, check, .size = 300, .variant = 1},
    {"fit/octants", "model", NULL, create, fit, check, .size = 300, .variant = OCTANTS},
    {"fit/default", "model", NULL, create, fit, check, .size = 300, .variant = 5, .large = true},
    {"fit/million", "model", NULL, create, fit, check, .size = 1000000, .variant = 5,
     .large = true},
};

BENCH_MODULE(fit, cases, checksum);
