#include "grid/grid.h"

typedef struct grid_item {
    colli_aabb box;
    uint32_t layers; /* zero for a free key */
} grid_item;

struct colli_grid {
    colli_allocator allocator;
    grid_item *items;
    uint32_t capacity;
};

colli_status colli_grid_reserve(colli_grid *grid, uint32_t count)
{
    if (count <= grid->capacity) return COLLI_OK;
    if (count > COLLI_GRID_MAX_KEYS) return COLLI_ERROR_LIMIT;
    if (count < 2 * grid->capacity) count = 2 * grid->capacity;
    grid_item *items = colli_allocate(&grid->allocator, count, sizeof *items);
    if (!items) return COLLI_ERROR_MEMORY;
    memset(items, 0, count * sizeof *items);
    if (grid->items) memcpy(items, grid->items, grid->capacity * sizeof *items);
    colli_release(&grid->allocator, grid->items, grid->capacity, sizeof *items);
    grid->items = items;
    grid->capacity = count;
    return COLLI_OK;
}

colli_status colli_grid_create(const colli_grid_options *options, const colli_allocator *allocator,
                               colli_grid **grid)
{
    colli_grid made = {0};
    if (!grid) return COLLI_ERROR_NULL;
    if (options) TRY(CHECK_RESERVED(options));
    TRY(colli_allocator_choose(allocator, &made.allocator));
    colli_grid *block = colli_allocate(&made.allocator, 1, sizeof made);
    if (!block) return COLLI_ERROR_MEMORY;
    *block = made;
    colli_status status = colli_grid_reserve(block, options ? options->capacity : 0);
    if (status < 0) colli_grid_destroy(block);
    else *grid = block;
    return status;
}

void colli_grid_destroy(colli_grid *grid)
{
    if (!grid) return;
    colli_allocator allocator = grid->allocator;
    colli_release(&allocator, grid->items, grid->capacity, sizeof *grid->items);
    colli_release(&allocator, grid, 1, sizeof *grid);
}

void colli_grid_put(colli_grid *grid, uint32_t key, const colli_aabb *box, uint32_t layers)
{
    grid->items[key] = (grid_item){*box, layers};
}

static colli_status grid_check_box(const colli_aabb *box)
{
    if (!box) return COLLI_ERROR_NULL;
    TRY(check_vec(box->min));
    TRY(check_vec(box->max));
    return v_smallest(v_sub(box->max, box->min)) < 0 ? COLLI_ERROR_NEGATIVE : COLLI_OK;
}

static colli_status grid_check_key(const colli_grid *grid, uint32_t key)
{
    if (!grid) return COLLI_ERROR_NULL;
    return key < grid->capacity && grid->items[key].layers ? COLLI_OK : COLLI_ERROR_STALE_ID;
}

colli_status colli_grid_insert(colli_grid *grid, uint32_t key, const colli_aabb *box,
                               uint32_t layers)
{
    if (!grid) return COLLI_ERROR_NULL;
    if (key >= COLLI_GRID_MAX_KEYS) return COLLI_ERROR_INDEX;
    if (grid_check_key(grid, key) == COLLI_OK) return COLLI_ERROR_IN_USE;
    TRY(grid_check_box(box));
    TRY(colli_grid_reserve(grid, key + 1));
    colli_grid_put(grid, key, box, layers ? layers : 1);
    return COLLI_OK;
}

colli_status colli_grid_remove(colli_grid *grid, uint32_t key)
{
    TRY(grid_check_key(grid, key));
    grid->items[key].layers = 0;
    return COLLI_OK;
}

colli_status colli_grid_move(colli_grid *grid, uint32_t key, const colli_aabb *box)
{
    TRY(grid_check_key(grid, key));
    TRY(grid_check_box(box));
    grid->items[key].box = *box;
    return COLLI_OK;
}

bool colli_grid_visit(const colli_grid *grid, const colli_aabb *box, uint32_t layers,
                      grid_visitor *visitor, void *context)
{
    for (uint32_t key = 0; key < grid->capacity; key++) {
        const grid_item *item = &grid->items[key];
        if (!(item->layers & layers)) continue;
        vec3 shared = v_sub(v_min(box->max, item->box.max), v_max(box->min, item->box.min));
        if (v_smallest(shared) >= 0 && !visitor(context, key, &item->box)) return false;
    }
    return true;
}

bool colli_grid_visit_path(const colli_grid *grid, const grid_path *path, uint32_t layers,
                           grid_visitor *visitor, void *context)
{
    vec3 to = v_along(path->from, path->move, path->limit);
    vec3 size = v_add(v_add(v_abs(path->from), v_abs(path->move)), path->half);
    vec3 half = v_along(path->half, size, 4 * FLOAT_STEP);
    colli_aabb box = {v_sub(v_min(path->from, to), half), v_add(v_max(path->from, to), half)};
    return colli_grid_visit(grid, &box, layers, visitor, context);
}
