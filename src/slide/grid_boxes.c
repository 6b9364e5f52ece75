/* A box among the boxes of a grid. */
#include "grid/grid.h"
#include "slide/boxes.h"

typedef struct grid_obstacles {
    obstacles base;
    const colli_grid *grid;
    uint32_t layers;
} grid_obstacles;

typedef struct grid_visit {
    grid_path path;
    vec3 origin;
    visitor *asker;
} grid_visit;

static bool visit_grid_box(void *context, uint32_t key, const colli_aabb *box)
{
    grid_visit *visit = context;
    colli_visit_box(box, key, visit->origin, visit->asker);
    visit->path.limit = visit->asker->limit;
    return visit->path.limit >= 0;
}

static void visit_grid_obstacles(const obstacles *self, vec3 origin, visitor *v)
{
    const grid_obstacles *scene = (const grid_obstacles *)self;
    vec3 from = v_add(origin, v->from);
    vec3 half = v_along(v->half, v_add(v_abs(from), v->half), 2 * FLOAT_STEP);
    grid_visit visit = {{from, v->move, half, v->limit}, origin, v};
    colli_grid_visit_path(scene->grid, &visit.path, scene->layers, visit_grid_box, &visit);
}

colli_status colli_slide_grid(const colli_grid *grid, colli_vec3_in half, colli_vec3_in from,
                              colli_vec3_in move, const colli_slide_options *options,
                              colli_vec3_out to, colli_slide_result *result)
{
    if (!grid) return COLLI_ERROR_NULL;
    uint32_t layers = options ? options->filter.layers : 0;
    const grid_obstacles scene = {{visit_grid_obstacles}, grid, layers ? layers : UINT32_MAX};
    mover m = {.scene = &scene.base};
    TRY(colli_mover_set_box(&m, half));
    return colli_mover_slide(&m, from, move, options, to, result);
}
