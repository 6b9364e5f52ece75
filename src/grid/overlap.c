/* Lists the boxes at a box or a point. */
#include "grid/cells.h"

typedef struct grid_key_list {
    uint32_t *keys;
    uint32_t capacity, count;
} grid_key_list;

static bool grid_list_key(void *context, uint32_t key, const colli_aabb *box)
{
    grid_key_list *list = context;
    (void)box;
    if (list->count < list->capacity) list->keys[list->count] = key;
    list->count++;
    return true;
}

colli_status colli_grid_overlap(const colli_grid *grid, const colli_aabb *box, uint32_t layers,
                                uint32_t *keys, uint32_t capacity)
{
    grid_key_list list = {NULL, capacity, 0};
    if (!grid || (capacity && !keys)) return COLLI_ERROR_NULL;
    TRY(colli_check_aabb(box));
    list.keys = keys;
    colli_grid_visit(grid, box, grid_layer_mask(layers), grid_list_key, &list);
    return (colli_status)list.count;
}

colli_status colli_grid_contains(const colli_grid *grid, colli_vec3_in point, uint32_t layers,
                                 uint32_t *keys, uint32_t capacity)
{
    if (!point) return COLLI_ERROR_NULL;
    colli_aabb box = {v_load(point), v_load(point)};
    return colli_grid_overlap(grid, &box, layers, keys, capacity);
}
