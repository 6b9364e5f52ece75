/* Rays and moving boxes against the boxes of a grid. */
#include "geometry/order.h"
#include "grid/cells.h"

typedef struct grid_cast {
    grid_path path;
    colli_aabb box;
    colli_status status;
    colli_hit hit;
} grid_cast;

/* The nearest keys so far, as a heap with the farthest on top. */
typedef struct grid_nearest {
    const colli_grid *grid;
    grid_mover mover;
    uint32_t *keys;
    uint32_t capacity, count;
} grid_nearest;

static colli_status grid_read_path(const colli_grid *grid, const colli_aabb *box,
                                   colli_vec3_in move, grid_path *path)
{
    if (!grid) return COLLI_ERROR_NULL;
    TRY(colli_check_aabb(box));
    *path = (grid_path){.from = aabb_middle(box), .half = aabb_half_size(box), .limit = 1};
    return read_vec(move, &path->move);
}

static bool grid_cast_at(void *context, uint32_t key, const colli_aabb *box)
{
    grid_cast *cast = context;
    /* The displacements at which the two boxes touch. */
    colli_aabb offsets = {v_sub(box->min, cast->box.max), v_sub(box->max, cast->box.min)};
    colli_hit hit;
    colli_status status = colli_ray_through_slabs(&offsets, v_splat(0), cast->path.move,
                                                  axes_wider_than(cast->path.half, 0), &hit);
    if (status == COLLI_MISS) return true;
    hit.part = key;
    if (cast->status != COLLI_MISS && !hit_precedes(&hit, &cast->hit)) return true;
    hit.point = aabb_nearest(box, v_add(cast->path.from, hit.point));
    cast->hit = hit;
    cast->status = status;
    cast->path.limit = hit.fraction;
    return true;
}

colli_status colli_grid_sweep(const colli_grid *grid, const colli_aabb *box, colli_vec3_in move,
                              uint32_t layers, colli_hit *hit)
{
    grid_cast cast;
    TRY(grid_read_path(grid, box, move, &cast.path));
    cast.box = *box;
    cast.status = COLLI_MISS;
    colli_grid_visit_path(grid, &cast.path, grid_layer_mask(layers), grid_cast_at, &cast);
    if (hit && cast.status != COLLI_MISS) *hit = cast.hit;
    return cast.status;
}

colli_status colli_grid_ray(const colli_grid *grid, colli_vec3_in from, colli_vec3_in move,
                            uint32_t layers, colli_hit *hit)
{
    if (!from) return COLLI_ERROR_NULL;
    colli_aabb box = {v_load(from), v_load(from)};
    return colli_grid_sweep(grid, &box, move, layers, hit);
}

static uint64_t grid_rank(const grid_nearest *list, uint32_t key)
{
    float enter = colli_grid_span(&list->mover, &list->grid->items[key].box, 1).enter;
    return (uint64_t)float_key(enter) << 32 | key;
}

/* Sifts a key down from index `at`, in a heap of `size` keys. */
static void grid_sink(const grid_nearest *list, uint32_t key, uint32_t at, uint32_t size)
{
    uint64_t rank = grid_rank(list, key);
    for (uint32_t child; (child = 2 * at + 1) < size; at = child) {
        uint64_t left = grid_rank(list, list->keys[child]);
        uint64_t right = child + 1 < size ? grid_rank(list, list->keys[child + 1]) : 0;
        if (rank > left && rank > right) break;
        child += right > left;
        list->keys[at] = list->keys[child];
    }
    list->keys[at] = key;
}

static void grid_make_heap(const grid_nearest *list, uint32_t size)
{
    for (uint32_t at = size / 2; at--;) grid_sink(list, list->keys[at], at, size);
}

static bool grid_keep_nearest(void *context, uint32_t key, const colli_aabb *box)
{
    grid_nearest *list = context;
    (void)box;
    if (list->count < list->capacity) list->keys[list->count] = key;
    else if (list->capacity && grid_rank(list, key) < grid_rank(list, list->keys[0]))
        grid_sink(list, key, 0, list->capacity);
    if (++list->count == list->capacity) grid_make_heap(list, list->count);
    return true;
}

colli_status colli_grid_along(const colli_grid *grid, const colli_aabb *box, colli_vec3_in move,
                              uint32_t layers, uint32_t *keys, uint32_t capacity)
{
    grid_path path;
    if (capacity && !keys) return COLLI_ERROR_NULL;
    TRY(grid_read_path(grid, box, move, &path));
    grid_nearest list = {
        .grid = grid, .mover = colli_grid_mover(&path), .keys = keys, .capacity = capacity};
    colli_grid_visit_path(grid, &path, grid_layer_mask(layers), grid_keep_nearest, &list);
    if (list.count < capacity) grid_make_heap(&list, list.count);
    for (uint32_t size = list.count < capacity ? list.count : capacity; size > 1; size--) {
        uint32_t last = keys[size - 1];
        keys[size - 1] = keys[0];
        grid_sink(&list, last, 0, size - 1);
    }
    return (colli_status)list.count;
}
