/* Lists the pairs of colliders that touch. */
#include "geometry/search.h"
#include "world/observer.h"

/* Tries each piece of one collider against another collider, until one touches. */
typedef struct touch_test {
    visitor base;
    collider_view other;
    vec3 origin;
} touch_test;

static void try_touch(visitor *v, piece *p)
{
    touch_test *test = (touch_test *)v;
    colli_filter filter = {.skip_materials = v->skip_materials, .flags = COLLI_FILTER_ANY};
    query q = {.body = p->solid};
    colli_query_start(&q, test->origin, v_splat(0));
    colli_query_near(&q, 0);
    const collider *other = test->other.placed;
    const visitor on_piece = {.from = colli_convex_support(&p->solid, v_make(0, 1, 0)),
                              .skip_materials = v->skip_materials};
    if (colli_search(&test->other.base, &q, &filter, NULL) ||
        (is_trigger(other) && colli_mesh_encloses(other, test->origin, &on_piece)))
        v->limit = -1;
}

static float collider_width(const collider *c)
{
    return v_largest(v_sub(c->bounds.max, c->bounds.min));
}

static bool colliders_touch(const colli_world *world, uint32_t first, uint32_t second,
                            uint32_t skip_materials)
{
    const collider *a = &world->colliders[first], *b = &world->colliders[second];
    /* The pieces come from a shape if there is one, or else from the smaller geometry. */
    bool swap = a->geometry && (!b->geometry || collider_width(b) < collider_width(a));
    colli_aabb shared = {v_max(a->bounds.min, b->bounds.min), v_min(a->bounds.max, b->bounds.max)};
    vec3 origin = v_midpoint(shared.min, shared.max);
    touch_test test = {box_visitor(shared, origin, skip_materials),
                       colli_collider_view(world, swap ? first : second), origin};
    test.base.meet = try_touch;
    test.base.half = v_abs(test.base.half);
    colli_collider_visit(world, swap ? second : first, origin, &test.base);
    return test.base.limit < 0;
}

typedef struct pair_lister {
    visitor base;
    const world_view *seen;
    uint32_t first;
    colli_collider_pair *pairs;
    uint32_t capacity, count;
} pair_lister;

static void list_pair(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    pair_lister *lister = (pair_lister *)v;
    (void)origin;
    /* If the filter sees a lower slot, this pair was already tested from that slot. */
    if (slot == lister->first || (slot < lister->first && colli_world_sees(lister->seen, slot)))
        return;
    if (!colliders_touch(world, lister->first, slot, v->skip_materials)) return;
    if (lister->count < lister->capacity)
        lister->pairs[lister->count] =
            (colli_collider_pair){world_id(world, lister->first + 1), world_id(world, slot + 1)};
    if (++lister->count == INT32_MAX || lister->seen->filter->flags & COLLI_FILTER_ANY)
        v->limit = -1;
}

HOT_INLINE colli_status list_touching_pairs(const colli_world *world, const colli_filter *filter,
                                            colli_collider_pair *pairs, uint32_t capacity)
{
    colli_filter checked, everything = {.layers = UINT32_MAX};
    if (!world || (capacity && !pairs)) return COLLI_ERROR_NULL;
    TRY(colli_read_filter(filter, &checked));
    world_view seen = colli_world_view(world, &checked, false);
    world_view all = colli_world_view(world, &everything, false);
    seen.triggers = all.triggers = true;
    pair_lister lister = {.seen = &seen, .pairs = pairs, .capacity = capacity};
    for (; lister.first < world->slot_count && lister.base.limit >= 0; lister.first++) {
        if (!colli_world_sees(&seen, lister.first)) continue;
        const collider *c = &world->colliders[lister.first];
        lister.base = box_visitor(c->bounds, v_splat(0), checked.skip_materials);
        colli_world_each(&all, v_splat(0), &lister.base, list_pair);
    }
    return (colli_status)lister.count;
}

colli_status colli_world_pairs(const colli_world *world, const colli_filter *filter,
                               colli_collider_pair *pairs, uint32_t capacity)
{
    OBSERVE(world, CALL_PAIRS, call->filter = filter, call->pairs = pairs,
            call->capacity = capacity);
    return after_call(call, list_touching_pairs(world, filter, pairs, capacity));
}
