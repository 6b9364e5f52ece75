/* Finds the boxes along a path, a cell's length at a time. */
#include "grid/cells.h"

/* The relative margin of a path. It covers the few roundings in testing a cell or box. */
#define GRID_PATH_SLACK (4 * FLOAT_STEP)

/* A step costs about as much as trying this many keys. */
enum { GRID_KEYS_PER_STEP = 32 };

typedef struct grid_walk {
    const grid_path *path;
    grid_mover mover;
    grid_visitor *visitor;
    void *context;
} grid_walk;

static float grid_inverse(float move)
{
    const float least = GRID_TINY * GRID_TINY;
    return 1 / (f_abs(move) < least ? least : move);
}

grid_mover colli_grid_mover(const grid_path *path)
{
    vec3 size = v_add(v_abs(path->from), path->half);
    vec3 half = v_add(path->half, v_along(v_splat(GRID_TINY), size, GRID_PATH_SLACK));
    vec3 move = path->move;
    return (grid_mover){aabb_about(path->from, half),
                        v_make(grid_inverse(move.x), grid_inverse(move.y), grid_inverse(move.z))};
}

grid_span colli_grid_span(const grid_mover *mover, const colli_aabb *box, float limit)
{
    vec3 a = v_mul(v_sub(box->min, mover->start.max), mover->per_move);
    vec3 b = v_mul(v_sub(box->max, mover->start.min), mover->per_move);
    return (grid_span){f_max(v_largest(v_min(a, b)), 0) * (1 - GRID_PATH_SLACK),
                       f_min(v_smallest(v_max(a, b)), limit) * (1 + GRID_PATH_SLACK)};
}

static bool grid_walk_filter(void *context, uint32_t key, const colli_aabb *box)
{
    const grid_walk *walk = context;
    grid_span span = colli_grid_span(&walk->mover, box, walk->path->limit);
    return span.leave < span.enter || walk->visitor(walk->context, key, box);
}

/* The bounds of a part of the path. No side of them moves backward as the part advances. */
static NO_INLINE colli_aabb grid_walk_bounds(const grid_walk *walk, float from, float to)
{
    vec3 early = v_scale(walk->path->move, from * (1 - GRID_PATH_SLACK));
    vec3 late = v_scale(walk->path->move, to * (1 + GRID_PATH_SLACK));
    return (colli_aabb){v_add(walk->mover.start.min, v_min(early, late)),
                        v_add(walk->mover.start.max, v_max(early, late))};
}

/* Searches the cells of `range` that lie ahead of `done`, as up to three slabs. */
static bool grid_search_ahead(const grid_search *search, uint32_t level, grid_range range,
                              const grid_range *done, vec3 move)
{
    for (int axis = 0; axis < 3; axis++) {
        grid_range slab = range;
        int32_t low = done->low.at[axis], high = done->high.at[axis];
        if (v_at(move, axis) < 0) {
            if (range.low.at[axis] >= low) continue;
            if (slab.high.at[axis] >= low) slab.high.at[axis] = low - 1;
            range.low.at[axis] = low;
        } else {
            if (range.high.at[axis] <= high) continue;
            if (slab.low.at[axis] <= high) slab.low.at[axis] = high + 1;
            range.high.at[axis] = high;
        }
        if (!colli_grid_search_cells(search, level, &slab)) return false;
    }
    return true;
}

static bool grid_walk_level(const grid_walk *walk, const grid_search *search, uint32_t index)
{
    const grid_level *level = &search->grid->levels[index];
    const grid_path *path = walk->path;
    colli_aabb all = {level->corners.min, v_add(level->corners.max, level->reach)};
    grid_span span = colli_grid_span(&walk->mover, &all, path->limit);
    if (span.leave < span.enter) return true;

    /* A wide box takes fewer, longer steps, since each may cost as much as scanning all keys. */
    float stride = 1 / level->per_cell + v_largest(path->half);
    float step = stride * v_smallest(v_abs(walk->mover.per_move));
    uint32_t steps = search->grid->key_end / GRID_KEYS_PER_STEP;
    float girth = 1 + v_largest(v_add(path->half, level->reach)) * level->per_cell;
    float allowed = (float)steps / (girth * girth * girth) * 8;
    if (allowed < (float)steps) steps = (uint32_t)allowed;

    grid_range done;
    float from = span.enter;
    for (uint32_t taken = 0;; taken++) {
        float end = f_min(span.leave, path->limit);
        if (taken && !(from < end)) return true;
        float to = taken < steps ? f_min(from + step, end) : end;
        colli_aabb part = grid_walk_bounds(walk, from, f_max(from, to));
        grid_range range = colli_grid_range(level, &part);
        if (taken ? !grid_search_ahead(search, index, range, &done, path->move)
                  : !colli_grid_search_cells(search, index, &range))
            return false;
        done = range;
        from = to;
    }
}

bool colli_grid_visit_path(const colli_grid *grid, const grid_path *path, uint32_t layers,
                           grid_visitor *visitor, void *context)
{
    grid_walk walk = {
        .path = path, .mover = colli_grid_mover(path), .visitor = visitor, .context = context};
    grid_search search = {.grid = grid,
                          .box = grid_walk_bounds(&walk, 0, path->limit),
                          .layers = layers,
                          .visitor = grid_walk_filter,
                          .context = &walk};
    if (grid->key_end <= GRID_MAX_SCANNED)
        return colli_grid_visit(grid, &search.box, layers, grid_walk_filter, &walk);
    /* Large boxes first: they are the likeliest to lower the limit. */
    for (uint32_t level = GRID_LEVELS; level--;)
        if (grid->used_levels >> level & 1 && !grid_walk_level(&walk, &search, level)) return false;
    return true;
}
