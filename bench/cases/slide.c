/* A box that slides about a building of boxes: as an array, in a grid, and as a mesh. */
#include "bench.h"

#define SLIDERS 16

enum { ARRAY, GRID, MESH };

static const colli_vec3 slider_half = {0.3f, 0.9f, 0.3f};

typedef struct scene {
    const bench_level *level;
    colli_grid *grid;
    colli_geometry *mesh;
    uint32_t kind;
    bench_rng rng;
    colli_vec3 at[SLIDERS], move[SLIDERS];
} scene;

static scene *make_scene(uint32_t kind)
{
    scene *s = bench_allocate(1, sizeof *s);
    s->level = bench_level_rooms(3);
    s->kind = kind;
    s->rng.state = 5;
    if (kind == MESH)
        BENCH_MUST(colli_mesh_create(&s->level->triangles, NULL, &bench_allocator, &s->mesh));
    if (kind == GRID) BENCH_MUST(colli_grid_create(NULL, &bench_allocator, &s->grid));
    for (uint32_t i = 0; s->grid && i < s->level->box_count; i++)
        BENCH_MUST(colli_grid_insert(s->grid, i, &s->level->boxes[i], 1));
    for (int i = 0; i < SLIDERS; i++)
        s->at[i] = colli_vec3_add(s->level->spawns[i], colli_vec3_make(0, 1.4f, 0));
    return s;
}

static void *create(const bench_case *self) { return make_scene(self->variant); }

static colli_status slide_one(scene *s, uint32_t index, colli_slide_result *result)
{
    colli_vec3 *at = &s->at[index % SLIDERS], *move = &s->move[index % SLIDERS];
    if (index / SLIDERS % 60 == 0) {
        *move = colli_vec3_scale(bench_level_direction(&s->rng), 0.1f);
        move->y = -0.1f;
    }
    if (s->kind == GRID) return colli_slide_grid(s->grid, &slider_half, at, move, NULL, at, result);
    if (s->kind == ARRAY)
        return colli_slide_boxes(s->level->boxes, s->level->box_count, &slider_half, at, move, NULL,
                                 at, result);
    const colli_shape body = colli_shape_box(slider_half.x, slider_half.y, slider_half.z);
    return colli_slide_geometry(s->mesh, NULL, &body, at, move, NULL, at, result);
}

static uint32_t operate(void *s, uint32_t index) { return (uint32_t)slide_one(s, index, NULL); }

static bool spans_meet(float centre, float half, float min, float max)
{
    return centre + half > min && centre - half < max;
}

/* No body may be inside a box, or have left the building. */
static bool check(void *context)
{
    const scene *s = context;
    for (const colli_vec3 *at = s->at; at < s->at + SLIDERS; at++) {
        if (!(at->y > s->level->bounds.min.y)) return false;
        for (const colli_aabb *b = s->level->boxes; b < s->level->boxes + s->level->box_count; b++)
            if (spans_meet(at->x, slider_half.x, b->min.x, b->max.x) &&
                spans_meet(at->y, slider_half.y, b->min.y, b->max.y) &&
                spans_meet(at->z, slider_half.z, b->min.z, b->max.z))
                return false;
    }
    return true;
}

static void checksum(bench_hash *hash)
{
    for (uint32_t kind = ARRAY; kind <= MESH; kind++) {
        scene *s = make_scene(kind);
        for (uint32_t i = 0; i < 70 * SLIDERS; i++) {
            colli_slide_result result;
            bench_hash_status(hash, BENCH_MUST(slide_one(s, i, &result)));
            bench_hash_vec(hash, s->at[i % SLIDERS]);
            for (uint32_t k = 0; k < result.contact_count; k++)
                bench_hash_hit(hash, COLLI_HIT, &result.contacts[k]);
        }
        bench_memory_reset();
    }
}

#define SLIDING .create = create, .operate = operate, .check = check

static const bench_case cases[] = {
    {"slide/grid", "move", "slide/array", SLIDING, .variant = GRID},
    {"slide/mesh", "move", "slide/array", SLIDING, .variant = MESH},
    {"slide/array", "move", NULL, SLIDING, .variant = ARRAY},
};

BENCH_MODULE(slide, cases, checksum);
