/* Moves a run of keys, after checking them all, so that bad input changes nothing. */
#include "grid/cells.h"
#include "math/lanes.h"

/* A fast test that all boxes would pass colli_check_aabb(). False means check them one by one. */
static bool grid_boxes_surely_valid(const char *bytes, uint32_t count, uint32_t stride)
{
#ifdef LANES_SCALAR
    (void)bytes, (void)count, (void)stride;
    return false;
#else
    f4 least = f4_splat(0), most = least;
    mask4 ordered = f4_at_most(least, most);
    for (size_t offset = 0; count; count--, offset += stride) {
        const float *box = (const void *)(bytes + offset);
        f4 low = f4_load(box), high = f4_skip_first(f4_load(box + 2));
        least = f4_min(least, low);
        most = f4_max(most, high);
        ordered = mask4_and(ordered, f4_at_most(low, high));
    }
    mask4 within = mask4_and(f4_at_most(f4_splat(-COLLI_MAX_COORDINATE), least),
                             f4_at_most(most, f4_splat(COLLI_MAX_COORDINATE)));
    return (mask4_bits(mask4_and(within, ordered)) & 7) == 7;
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
    if (count > COLLI_MAX_GRID_KEYS || first_key > COLLI_MAX_GRID_KEYS - count)
        return COLLI_ERROR_INDEX;
    if (count && first_key + count > grid->key_end) return COLLI_ERROR_STALE_ID;
    if (grid->count < grid->key_end)
        for (uint32_t i = 0; i < count; i++)
            if (!grid->items[first_key + i].layers) return COLLI_ERROR_STALE_ID;

    if (!grid_boxes_surely_valid(bytes, count, stride))
        for (uint32_t i = 0; i < count; i++)
            TRY(colli_check_aabb((const void *)(bytes + (size_t)i * stride)));
    colli_grid_shift(grid, first_key, boxes, count, stride);
    return COLLI_OK;
}
