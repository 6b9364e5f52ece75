/* Moves a run of keys, after checking them all, so that bad input changes nothing. */
#include "grid/cells.h"
#include "math/lanes.h"

/* As colli_check_aabb(), but quicker and without the cause. */
HOT_INLINE bool grid_box_is_sound(const colli_aabb *box)
{
#ifdef LANES_SCALAR
    return colli_check_aabb(box) == COLLI_OK;
#else
    f4 low = f4_load(&box->min.x), last = f4_load(&box->min.z), high = f4_skip_first(last);
    mask4 within = mask4_and(f4_at_most(f4_splat(-COLLI_MAX_COORDINATE), low),
                             f4_at_most(high, f4_splat(COLLI_MAX_COORDINATE)));
    return (mask4_bits(mask4_and(within, f4_at_most(low, high))) & 7) == 7;
#endif
}

colli_status colli_grid_move_many(colli_grid *grid, uint32_t first_key, const void *boxes,
                                  uint32_t count, uint32_t stride)
{
    const char *bytes = boxes;
    if (!grid || (count && !boxes)) return COLLI_ERROR_NULL;
    if (stride == 0) stride = sizeof(colli_aabb);
    if (stride < sizeof(colli_aabb) || stride % sizeof(float)) return COLLI_ERROR_OPTION;
    if ((uintptr_t)boxes % sizeof(float)) return COLLI_ERROR_ALIGNMENT;
    if (count > COLLI_GRID_MAX_KEYS || first_key > COLLI_GRID_MAX_KEYS - count)
        return COLLI_ERROR_INDEX;
    if (count && first_key + count > grid->key_end) return COLLI_ERROR_STALE_ID;
    if (grid->count < grid->key_end)
        for (uint32_t i = 0; i < count; i++)
            if (!grid->items[first_key + i].layers) return COLLI_ERROR_STALE_ID;

    for (uint32_t i = 0; i < count; i++) {
        const colli_aabb *box = (const void *)(bytes + (size_t)i * stride);
        if (!grid_box_is_sound(box)) return colli_check_aabb(box);
    }
    colli_grid_shift(grid, first_key, boxes, count, stride);
    return COLLI_OK;
}
