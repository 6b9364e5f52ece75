/* The marked slots wait in a binary heap, by rank and then by slot. */
#include "world/marks.h"

#include "bounds/bounds.h"

static bool comes_first(const colli_world *world, uint32_t a, uint32_t b)
{
    return rank_order(world, a) < rank_order(world, b);
}

/* Fills a hole in the heap with a slot, which rises to its place. */
static void sift_up(colli_world *world, uint32_t hole, uint32_t slot)
{
    uint32_t *heap = world->marked;
    for (; hole && comes_first(world, slot, heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = slot;
}

void colli_world_mark_for_update(colli_world *world, uint32_t slot)
{
    collider *c = &world->colliders[slot];
    if (!c->is_queued) sift_up(world, world->marked_count++, slot);
    c->needs_update = c->is_queued = true;
}

uint32_t colli_world_next_marked(colli_world *world)
{
    uint32_t *heap = world->marked, hole = 0;
    const uint32_t first = heap[0], count = --world->marked_count;
    for (uint32_t child = 1; child < count; hole = child, child = 2 * hole + 1) {
        if (child + 1 < count && comes_first(world, heap[child + 1], heap[child])) child++;
        heap[hole] = heap[child];
    }
    sift_up(world, hole, heap[count]);
    world->colliders[first].is_queued = false;
    return first;
}

typedef struct marking {
    colli_world *world;
    colli_aabb box;
} marking;

static bool mark_if_body(void *context, uint32_t slot)
{
    const marking *near = context;
    const collider *c = &near->world->colliders[slot];
    if (character_of(c) && aabbs_meet(&near->box, &c->bounds))
        colli_world_mark_for_update(near->world, slot);
    return true;
}

void colli_world_mark_near(colli_world *world, const colli_aabb *box)
{
    const vec3 reach =
        v_along(v_splat(world->body_reach), v_max(box->max, v_neg(box->min)), CLEAR_ROUNDING);
    marking near = {world, {v_sub(box->min, reach), v_add(box->max, reach)}};
    colli_world_each_slot(world, INDEX_BODIES, &near.box, mark_if_body, &near);
}
