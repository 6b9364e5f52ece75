/* A filling list is a max-heap. The hit that sorts last is on top, and is the first to go. */
#include "geometry/order.h"
#include "geometry/search.h"

static void replace_top_hit(colli_hit *heap, uint32_t count, const colli_hit *hit)
{
    uint32_t at = 0;
    COLLI_ASSERT(count > 0);
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && hit_precedes(&heap[child], &heap[child + 1])) child++;
        if (!hit_precedes(hit, &heap[child])) break;
        heap[at] = heap[child];
    }
    heap[at] = *hit;
}

void colli_hit_list_add(hit_list *list, const colli_hit *hit)
{
    colli_hit *heap = list->hits;
    uint32_t at = list->count;
    if (at < INT32_MAX) list->count++;
    if (at < list->capacity) {
        for (; at && hit_precedes(&heap[(at - 1) / 2], hit); at = (at - 1) / 2)
            heap[at] = heap[(at - 1) / 2];
        heap[at] = *hit;
    } else if (list->capacity && hit_precedes(hit, heap)) {
        replace_top_hit(heap, list->capacity, hit);
    }
}

colli_status colli_hit_list_finish(hit_list *list)
{
    for (uint32_t n = list->count < list->capacity ? list->count : list->capacity; n > 1; n--) {
        colli_hit displaced = list->hits[n - 1];
        list->hits[n - 1] = list->hits[0];
        replace_top_hit(list->hits, n - 1, &displaced);
    }
    return (colli_status)list->count;
}
