/* Vertices against faces and edges against edges, all near one another, as after a broadphase. */
#include "bench.h"

#define QUERIES 256

typedef struct scene {
    bool edges;
    colli_vec3 from[QUERIES][4], to[QUERIES][4];
} scene;

static scene *make_scene(bool edges)
{
    scene *s = bench_allocate(1, sizeof *s);
    bench_rng rng = {1};
    s->edges = edges;
    for (int i = 0; i < QUERIES; i++)
        for (int k = 0; k < 4; k++) {
            s->from[i][k] = bench_point(&rng, 1);
            s->to[i][k] = colli_vec3_add(s->from[i][k], bench_point(&rng, 1));
        }
    return s;
}

static void *create(const bench_case *self) { return make_scene(self->variant != 0); }

static colli_status ask(const scene *s, uint32_t i, float gap, colli_hit *hit)
{
    return BENCH_MUST(s->edges ? colli_ccd_edge_edge(s->from[i], s->to[i], gap, hit)
                               : colli_ccd_vertex_face(s->from[i], s->to[i], gap, hit));
}

/* Whether the boxes around the two parts' whole paths overlap: it says yes far too often. */
static bool paths_overlap(const scene *s, uint32_t i)
{
    colli_vec3 points[8];
    colli_aabb first, second;
    uint32_t first_count = s->edges ? 4 : 2;
    for (int k = 0; k < 8; k++) points[k] = (k % 2 ? s->to : s->from)[i][k / 2];
    BENCH_MUST(colli_aabb_from_points(points, first_count, 0, &first));
    BENCH_MUST(colli_aabb_from_points(points + first_count, 8 - first_count, 0, &second));
    return BENCH_MUST(colli_aabb_overlap(&first, &second, NULL)) != COLLI_MISS;
}

static uint32_t operate(void *s, uint32_t index)
{
    colli_hit hit;
    return (uint32_t)ask(s, index % QUERIES, 0, &hit);
}

static uint32_t operate_boxes(void *s, uint32_t index) { return paths_overlap(s, index % QUERIES); }

static bool check(void *s)
{
    uint32_t hits = 0;
    for (uint32_t i = 0; i < QUERIES; i++) {
        colli_hit hit;
        if (ask(s, i, 0, &hit) == COLLI_MISS) continue;
        if (!paths_overlap(s, i) || !bench_near(hit.distance, 0, 1e-6f)) return false;
        hits++;
    }
    return hits > 0;
}

static void checksum(bench_hash *hash)
{
    for (int edges = 0; edges < 2; edges++) {
        const scene *s = make_scene(edges);
        for (uint32_t i = 0; i < QUERIES; i++) {
            colli_hit hit;
            colli_status status = ask(s, i, i % 2 ? 0.1f : 0, &hit);
            bench_hash_hit(hash, status, &hit);
        }
    }
}

#define CASE(case_name, plainer, what, edges)                                                      \
    {                                                                                              \
        .name = (case_name), .unit = "test", .baseline = (plainer), .create = create,              \
        .operate = (what), .check = check, .variant = (edges)                                      \
    }

static const bench_case cases[] = {
    CASE("ccd/vertex-face", "ccd/vertex-face-boxes", operate, 0),
    CASE("ccd/vertex-face-boxes", NULL, operate_boxes, 0),
    CASE("ccd/edge-edge", "ccd/edge-edge-boxes", operate, 1),
    CASE("ccd/edge-edge-boxes", NULL, operate_boxes, 1),
};

BENCH_MODULE(ccd, cases, checksum);
