/* The public queries on a world. A sweep and a closest point search the pieces of all colliders at
 * once. Rays and lists ask one collider at a time. */
#include "geometry/order.h"
#include "geometry/search.h"
#include "world/observer.h"

typedef struct collider_query {
    visitor base;
    const query *q;
    const colli_filter *filter;
    hit_list list;
    colli_status best; /* this and the fields below describe the first hit so far */
    float rank;        /* the hit's fraction, or a little more */
    uint32_t slot;
} collider_query;

/* Runs the query on one collider. The hit may be null; the caller fills in its `collider`. */
static colli_status query_collider(const collider_query *poll, const colli_world *world,
                                   uint32_t slot, colli_hit *hit, float *rank)
{
    const collider *c = &world->colliders[slot];
    const query *q = poll->q;
    if (q->kind == QUERY_RAY && c->geometry && RAY_METHOD(c->geometry->type->ray)) {
        const solid_side side = {&c->as.place, c->world_front};
        const local_ray ray = {.from = q->origin,
                               .move = q->move,
                               .limit = poll->base.limit,
                               .skip_materials = poll->base.skip_materials,
                               .side = c->flags & COLLI_COLLIDER_ONE_WAY ? &side : NULL};
        return colli_placed_ray(observed_geometry(world, c->geometry), &c->as.place, &ray, hit);
    }
    collider_view view = colli_collider_view(world, slot);
    return colli_search_ranked(&view.base, q, poll->filter, hit, rank);
}

static void keep_first(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    collider_query *poll = (collider_query *)v;
    colli_hit other, *best = poll->list.hits, *hit = best && poll->best ? &other : best;
    float rank = 0;
    (void)origin;
    colli_status status = query_collider(poll, world, slot, hit, &rank);
    if (!status) return;
    if (hit) {
        rank = f_max(hit->fraction, rank);
        if (hit != best &&
            !time_precedes(rank, hit->distance, poll->rank, best->distance, slot < poll->slot))
            return;
        if (hit != best) *best = *hit;
    }
    if (status > poll->best) poll->best = status;
    poll->rank = rank;
    poll->slot = slot;
    /* Search on to just past this hit, so that rounding cannot cull a collider that ties. If the
     * caller wants no hit record, `rank` is zero: only a start inside can still change the status.
     */
    v->limit = f_min(v->limit, rank * (1 + 4 * TOUCH_ROUNDING));
}

/* Whether an overlap's shape lies wholly inside a trigger's closed mesh. Its way out is then
 * through the nearest face. The hit may be null. */
static NO_INLINE bool is_enclosed(const collider_query *poll, const colli_world *world,
                                  uint32_t slot, colli_hit *hit)
{
    const collider *c = &world->colliders[slot];
    if (poll->q->kind != QUERY_NEAR || !is_trigger(c) ||
        !colli_mesh_encloses(c, poll->q->origin, &poll->base))
        return false;
    if (!hit) return true;
    query nearest = *poll->q;
    colli_query_near(&nearest, v_l1_norm(v_sub(c->bounds.max, c->bounds.min)));
    const colli_filter filter = {.skip_materials = poll->base.skip_materials};
    const collider_view view = colli_collider_view(world, slot);
    if (!colli_search(&view.base, &nearest, &filter, hit)) return false;
    hit->distance = -(hit->distance + colli_convex_extent(&nearest.body, hit->normal) +
                      colli_convex_extent(&nearest.body, v_neg(hit->normal)));
    hit->normal = v_neg(hit->normal);
    hit->surface_normal = v_neg(hit->surface_normal);
    hit->flags |= COLLI_HIT_INSIDE;
    return true;
}

static void add_to_list(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    collider_query *poll = (collider_query *)v;
    colli_hit hit, *wanted = poll->list.capacity ? &hit : NULL;
    (void)origin;
    if (!query_collider(poll, world, slot, wanted, NULL) && !is_enclosed(poll, world, slot, wanted))
        return;
    if (wanted) {
        hit.collider = slot + 1;
        colli_world_name_hit(world, &hit);
    }
    colli_hit_list_add(&poll->list, &hit);
    if (poll->filter->flags & COLLI_FILTER_ANY && !poll->list.capacity) v->limit = -1;
}

/* Sets a view up for a public query. It works in place, because copying a view that was just
 * written would stall the CPU until those stores finish. */
HOT_INLINE void set_up_query_view(world_view *view, bool list)
{
    view->triggers = list || view->filter->flags & COLLI_FILTER_TRIGGERS;
    view->any_order = true;
}

colli_status colli_world_search(const colli_world *world, const query *q,
                                const colli_filter *filter, colli_hit *hit)
{
    world_view view = colli_world_view(world, filter, false);
    set_up_query_view(&view, false);
    colli_status status = colli_search(&view.base, q, filter, hit);
    if (status && hit) colli_world_name_hit(world, hit);
    return status;
}

static colli_status find_best(const colli_world *world, const query *q, const colli_filter *given,
                              colli_hit *hit)
{
    colli_filter filter;
    TRY(colli_read_filter(given, &filter));
    return colli_world_search(world, q, &filter, hit);
}

/* With COLLI_FILTER_ANY this lists the earliest hit, not the first one found, so that the result
 * does not depend on the index's order. */
static colli_status list_hits(const colli_world *world, const query *q, const colli_filter *given,
                              colli_hit *hits, uint32_t capacity)
{
    colli_filter filter;
    TRY(colli_read_filter(given, &filter));
    bool any = filter.flags & COLLI_FILTER_ANY;
    world_view view = colli_world_view(world, &filter, false);
    set_up_query_view(&view, true);
    collider_query poll = {.base = query_visitor(q, &filter),
                           .q = q,
                           .filter = &filter,
                           .list = {.hits = hits, .capacity = any && capacity ? 1 : capacity}};
    colli_world_each(&view, q->origin, &poll.base, add_to_list);
    colli_status count = colli_hit_list_finish(&poll.list);
    return any && count ? 1 : count;
}

HOT_INLINE colli_status first_ray_hit(const colli_world *world, colli_vec3_in from,
                                      colli_vec3_in move, const colli_filter *filter,
                                      colli_hit *hit)
{
    query q;
    if (!world) return COLLI_ERROR_NULL;
    colli_filter checked;
    TRY(colli_read_ray(from, move, &q));
    TRY(colli_read_filter(filter, &checked));
    world_view view = colli_world_view(world, &checked, false);
    set_up_query_view(&view, false);
    collider_query poll;
    poll.base = query_visitor(&q, &checked);
    poll.q = &q, poll.filter = &checked, poll.list.hits = hit, poll.best = COLLI_MISS;
    colli_world_each(&view, q.origin, &poll.base, keep_first);
    if (poll.best && hit) {
        hit->collider = poll.slot + 1;
        colli_world_name_hit(world, hit);
    }
    return poll.best;
}

colli_status colli_world_ray(const colli_world *world, colli_vec3_in from, colli_vec3_in move,
                             const colli_filter *filter, colli_hit *hit)
{
    OBSERVE(world, CALL_RAY, call->from = from, call->move = move, call->filter = filter,
            SHARE_RESULT(call->hit, hit));
    return after_call(call, first_ray_hit(world, from, move, filter, hit));
}

static colli_status all_ray_hits(const colli_world *world, colli_vec3_in from, colli_vec3_in move,
                                 const colli_filter *filter, colli_hit *hits, uint32_t capacity)
{
    query q;
    if (!world || (capacity && !hits)) return COLLI_ERROR_NULL;
    TRY(colli_read_ray(from, move, &q));
    return list_hits(world, &q, filter, hits, capacity);
}

colli_status colli_world_ray_all(const colli_world *world, colli_vec3_in from, colli_vec3_in move,
                                 const colli_filter *filter, colli_hit *hits, uint32_t capacity)
{
    OBSERVE(world, CALL_RAY_ALL, call->from = from, call->move = move, call->filter = filter,
            call->hits = hits, call->capacity = capacity);
    return after_call(call, all_ray_hits(world, from, move, filter, hits, capacity));
}

static colli_status first_sweep_hit(const colli_world *world, const colli_shape *shape,
                                    colli_vec3_in from, colli_vec3_in move,
                                    const colli_filter *filter, colli_hit *hit)
{
    query q;
    if (!world) return COLLI_ERROR_NULL;
    TRY(colli_read_sweep(shape, from, move, &q));
    return find_best(world, &q, filter, hit);
}

colli_status colli_world_sweep(const colli_world *world, const colli_shape *shape,
                               colli_vec3_in from, colli_vec3_in move, const colli_filter *filter,
                               colli_hit *hit)
{
    OBSERVE(world, CALL_SWEEP, call->shape = shape, call->from = from, call->move = move,
            call->filter = filter, SHARE_RESULT(call->hit, hit));
    return after_call(call, first_sweep_hit(world, shape, from, move, filter, hit));
}

static colli_status all_sweep_hits(const colli_world *world, const colli_shape *shape,
                                   colli_vec3_in from, colli_vec3_in move,
                                   const colli_filter *filter, colli_hit *hits, uint32_t capacity)
{
    query q;
    if (!world || (capacity && !hits)) return COLLI_ERROR_NULL;
    TRY(colli_read_sweep(shape, from, move, &q));
    return list_hits(world, &q, filter, hits, capacity);
}

colli_status colli_world_sweep_all(const colli_world *world, const colli_shape *shape,
                                   colli_vec3_in from, colli_vec3_in move,
                                   const colli_filter *filter, colli_hit *hits, uint32_t capacity)
{
    OBSERVE(world, CALL_SWEEP_ALL, call->shape = shape, call->from = from, call->move = move,
            call->filter = filter, call->hits = hits, call->capacity = capacity);
    return after_call(call, all_sweep_hits(world, shape, from, move, filter, hits, capacity));
}

static colli_status all_overlaps(const colli_world *world, const colli_shape *shape,
                                 colli_vec3_in position, const colli_filter *filter,
                                 colli_hit *hits, uint32_t capacity)
{
    query q;
    if (!world || (capacity && !hits)) return COLLI_ERROR_NULL;
    TRY(colli_read_overlap(shape, position, &q));
    return list_hits(world, &q, filter, hits, capacity);
}

colli_status colli_world_overlap(const colli_world *world, const colli_shape *shape,
                                 colli_vec3_in position, const colli_filter *filter,
                                 colli_hit *hits, uint32_t capacity)
{
    OBSERVE(world, CALL_OVERLAP, call->shape = shape, call->from = position, call->filter = filter,
            call->hits = hits, call->capacity = capacity);
    return after_call(call, all_overlaps(world, shape, position, filter, hits, capacity));
}

static colli_status closest_hit(const colli_world *world, const colli_shape *shape,
                                colli_vec3_in position, float reach, const colli_filter *filter,
                                colli_hit *hit)
{
    query q;
    if (!world) return COLLI_ERROR_NULL;
    TRY(colli_read_closest(shape, position, reach, &q));
    return find_best(world, &q, filter, hit);
}

colli_status colli_world_closest(const colli_world *world, const colli_shape *shape,
                                 colli_vec3_in position, float reach, const colli_filter *filter,
                                 colli_hit *hit)
{
    OBSERVE(world, CALL_CLOSEST, call->shape = shape, call->from = position,
            call->numbers[0] = reach, call->filter = filter, SHARE_RESULT(call->hit, hit));
    return after_call(call, closest_hit(world, shape, position, reach, filter, hit));
}
