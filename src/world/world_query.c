/* The public queries on a world. All of them go through answer_question(). */
#include "geometry/search.h"
#include "world/observer.h"

typedef enum question_kind { ASK_RAY, ASK_SWEEP, ASK_OVERLAP, ASK_CLOSEST } question_kind;

/* A caller's arguments, not yet checked. */
typedef struct world_question {
    question_kind kind;
    bool list; /* one hit for each collider, or else the best of all */
    const colli_shape *shape;
    colli_vec3_in from, move;
    float reach;
    const colli_filter *filter;
    colli_hit *hits;
    uint32_t capacity;
} world_question;

/* Asks the colliders one at a time. */
typedef struct collider_poll {
    visitor base;
    const query *q;
    const colli_filter *filter;
    hit_list list;
    bool best_only;
    colli_status best;
    float fraction; /* of the best hit, which stands in the list by its rank */
} collider_poll;

static colli_status ask_collider(const collider_poll *poll, const colli_world *world, uint32_t slot,
                                 colli_hit *hit, float *rank)
{
    const collider *c = &world->colliders[slot];
    const query *q = poll->q;
    if (q->kind == QUERY_RAY && c->given.geometry && c->given.geometry->type->ray) {
        const solid_side side = {&c->place, c->front};
        const local_ray ray = {.from = q->origin,
                               .move = q->move,
                               .limit = poll->base.limit,
                               .skip_materials = poll->base.skip_materials,
                               .any = poll->filter->flags & COLLI_FILTER_ANY,
                               .side = v_is_zero(c->front) ? NULL : &side};
        return colli_placed_ray(c->given.geometry, &c->place, &ray, hit);
    }
    collider_view view = colli_collider_view(world, slot);
    return colli_search_ranked(&view.base, q, poll->filter, hit, rank);
}

static void poll_collider(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    collider_poll *poll = (collider_poll *)v;
    colli_hit hit;
    float rank = 0, fraction = 0;
    bool ranked = poll->best_only && poll->list.capacity;
    (void)origin;
    colli_status status = ask_collider(poll, world, slot, poll->list.capacity ? &hit : NULL, &rank);
    if (!status) return;
    if (status > poll->best) poll->best = status;
    if (poll->list.capacity) {
        hit.collider = slot + 1;
        colli_world_name_hit(world, &hit);
    }
    if (ranked) {
        fraction = hit.fraction;
        hit.fraction = f_max(fraction, rank);
        /* A little farther, so that rounding cannot cull a collider that ties. */
        v->limit = f_min(v->limit, hit.fraction * (1 + 4 * TOUCH_ROUNDING));
    }
    colli_hit_list_add(&poll->list, &hit);
    if (ranked && poll->list.hits->collider == hit.collider) poll->fraction = fraction;
    if (poll->filter->flags & COLLI_FILTER_ANY) v->limit = -1;
}

static colli_status read_question(const world_question *asked, query *q)
{
    vec3 from, move;
    switch (asked->kind) {
    case ASK_SWEEP: return colli_read_sweep(asked->shape, asked->from, asked->move, q);
    case ASK_OVERLAP: return colli_read_overlap(asked->shape, asked->from, q);
    case ASK_CLOSEST: return colli_read_closest(asked->shape, asked->from, asked->reach, q);
    default:
        TRY(read_vec(asked->from, &from));
        TRY(read_vec(asked->move, &move));
        colli_query_ray(q, from, move);
        return COLLI_OK;
    }
}

static world_view query_view(const colli_world *world, const colli_filter *filter, bool list)
{
    world_view view = colli_world_view(world, filter, false);
    view.triggers = list || filter->flags & COLLI_FILTER_TRIGGERS;
    view.any_order = true;
    return view;
}

colli_status colli_world_search(const colli_world *world, const query *q,
                                const colli_filter *filter, colli_hit *hit)
{
    world_view view = query_view(world, filter, false);
    colli_status status = colli_search(&view.base, q, filter, hit);
    if (status && hit) colli_world_name_hit(world, hit);
    return status;
}

static colli_status answer_question(const colli_world *world, const world_question *asked)
{
    query q;
    colli_filter filter;
    if (!world || (asked->capacity && !asked->hits)) return COLLI_ERROR_NULL;
    TRY(read_question(asked, &q));
    TRY(colli_read_filter(asked->filter, &filter));
    if (!asked->list && asked->kind != ASK_RAY)
        return colli_world_search(world, &q, &filter, asked->hits);
    world_view view = query_view(world, &filter, asked->list);
    collider_poll poll = {query_visitor(&q, &filter),
                          &q,
                          &filter,
                          {asked->hits, asked->capacity, 0},
                          !asked->list,
                          COLLI_MISS,
                          0};
    colli_world_each(&view, q.origin, &poll.base, poll_collider);
    if (asked->list) return colli_hit_list_finish(&poll.list);
    if (poll.best && asked->hits) asked->hits->fraction = poll.fraction;
    return poll.best;
}

colli_status colli_world_ray(const colli_world *world, colli_vec3_in from, colli_vec3_in move,
                             const colli_filter *filter, colli_hit *hit)
{
    OBSERVE(world, CALL_RAY, .from = from, .move = move, .filter = filter, .out = hit);
    world_question asked = {ASK_RAY, false, NULL, from, move, 0, filter, hit, hit != NULL};
    return answer_question(world, &asked);
}

colli_status colli_world_ray_all(const colli_world *world, colli_vec3_in from, colli_vec3_in move,
                                 const colli_filter *filter, colli_hit *hits, uint32_t capacity)
{
    OBSERVE(world, CALL_RAY_ALL, capacity, .from = from, .move = move, .filter = filter,
            .out = hits);
    world_question asked = {ASK_RAY, true, NULL, from, move, 0, filter, hits, capacity};
    return answer_question(world, &asked);
}

colli_status colli_world_sweep(const colli_world *world, const colli_shape *shape,
                               colli_vec3_in from, colli_vec3_in move, const colli_filter *filter,
                               colli_hit *hit)
{
    OBSERVE(world, CALL_SWEEP, .shape = shape, .from = from, .move = move, .filter = filter,
            .out = hit);
    world_question asked = {ASK_SWEEP, false, shape, from, move, 0, filter, hit, hit != NULL};
    return answer_question(world, &asked);
}

colli_status colli_world_sweep_all(const colli_world *world, const colli_shape *shape,
                                   colli_vec3_in from, colli_vec3_in move,
                                   const colli_filter *filter, colli_hit *hits, uint32_t capacity)
{
    OBSERVE(world, CALL_SWEEP_ALL, capacity, .shape = shape, .from = from, .move = move,
            .filter = filter, .out = hits);
    world_question asked = {ASK_SWEEP, true, shape, from, move, 0, filter, hits, capacity};
    return answer_question(world, &asked);
}

colli_status colli_world_overlap(const colli_world *world, const colli_shape *shape,
                                 colli_vec3_in position, const colli_filter *filter,
                                 colli_hit *hits, uint32_t capacity)
{
    OBSERVE(world, CALL_OVERLAP, capacity, .shape = shape, .from = position, .filter = filter,
            .out = hits);
    world_question asked = {ASK_OVERLAP, true, shape, position, NULL, 0, filter, hits, capacity};
    return answer_question(world, &asked);
}

colli_status colli_world_closest(const colli_world *world, const colli_shape *shape,
                                 colli_vec3_in position, float reach, const colli_filter *filter,
                                 colli_hit *hit)
{
    OBSERVE(world, CALL_CLOSEST, .numbers = {reach}, .shape = shape, .from = position,
            .filter = filter, .out = hit);
    world_question asked = {ASK_CLOSEST, false,  shape, position,   NULL,
                            reach,       filter, hit,   hit != NULL};
    return answer_question(world, &asked);
}
