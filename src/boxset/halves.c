/* Median splits: quickselect partitions the items along the longest side of their centres' bounds,
 * and then each half in turn. That takes n log n steps on average. */
#include "boxset/halves.h"

static int32_t item_key(const tree_item *item, int axis)
{
    return float_key(v_at(item->centre, axis));
}

/* Hoare's quickselect: afterwards no item before `rank` has a larger key than any from it on. */
static void select_rank(tree_item *items, int32_t count, int32_t rank, int axis)
{
    uint32_t seed = (uint32_t)count; /* random pivots, so that sorted input is not slow */
    for (int32_t low = 0, high = count - 1; low < high;) {
        seed = seed * 1664525u + 1013904223u;
        int32_t chosen = low + (int32_t)((uint64_t)seed * (uint32_t)(high - low + 1) >> 32);
        int32_t pivot = item_key(&items[chosen], axis), i = low, j = high;
        while (i <= j) {
            while (item_key(&items[i], axis) < pivot) i++;
            while (item_key(&items[j], axis) > pivot) j--;
            if (i > j) break;
            tree_item swapped = items[i];
            items[i++] = items[j];
            items[j--] = swapped;
        }
        if (j < rank) low = i;
        if (rank < i) high = j;
    }
}

void colli_order_by_halves(tree_item *items, uint32_t count, uint32_t group)
{
    while (count > group) {
        colli_aabb around = aabb_nothing();
        for (uint32_t i = 0; i < count; i++) around = aabb_with_point(around, items[i].centre);
        uint32_t lower = (count + group - 1) / group / 2 * group;
        select_rank(items, (int32_t)count, (int32_t)lower,
                    v_largest_axis(v_sub(around.max, around.min)));
        colli_order_by_halves(items, lower, group);
        items += lower;
        count -= lower;
    }
}
