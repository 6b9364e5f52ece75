/* Finds the colliders near a moving box, and emits their pieces. */
#include "math/packed.h"
#include "world/history.h"
#include "world/observer.h"

enum {
    MAX_UNINDEXED_SLOTS = 8, /* with no more slots, testing each is quicker than asking the index */
    SLOT_BATCH = 48          /* how many colliders are put in order at a time */
};

/* ---- One collider ---- */

typedef struct naming_visitor {
    visitor base;
    visitor *outer;
    const collider *owner;
    uint32_t slot;
} naming_visitor;

HOT_INLINE void name_piece(const collider *c, uint32_t slot, piece *p)
{
    p->name.collider = slot + 1;
    p->name.rank = rank_of(c);
    if (c->flags & COLLI_COLLIDER_ONE_WAY) p->front = c->world_front;
}

static void meet_named(visitor *v, piece *p)
{
    naming_visitor *self = (naming_visitor *)v;
    name_piece(self->owner, self->slot, p);
    self->outer->meet(self->outer, p);
    v->limit = self->outer->limit;
    v->half = self->outer->half;
}

/* Wraps a trigger's geometry so that a visit also emits parts that block nothing, such as water. */
typedef struct volume {
    colli_geometry base;
    const colli_geometry *source;
} volume;

static void visit_volume(const colli_geometry *self, visitor *v)
{
    const colli_geometry *source = ((const volume *)self)->source;
    source->type->visit_all(source, v);
}

void colli_placed_visit(const colli_world *world, const collider *c, uint32_t slot, vec3 origin,
                        visitor *v)
{
    static const geometry_class volume_class = {.visit = visit_volume};
    const colli_geometry *geometry = c->geometry;
    if (geometry) {
        naming_visitor naming = {*v, v, c, slot};
        naming.base.meet = meet_named;
        volume whole;
        geometry = observed_geometry(world, geometry);
        if (is_trigger(c) && geometry->type->visit_all) {
            whole = (volume){{&volume_class, geometry->bounds}, geometry};
            geometry = &whole.base;
        }
        colli_geometry_visit(geometry, &c->as.place, origin, &naming.base);
    } else if (!(c->material & v->skip_materials)) {
        piece p;
        collider_solid(c, v_sub(c->placement.position, origin), &p.solid);
        p.name = (piece_name){.material = c->material};
        p.front = v_splat(0);
        name_piece(c, slot, &p);
        v->meet(v, &p);
    }
}

void colli_collider_visit(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    colli_placed_visit(world, &world->colliders[slot], slot, origin, v);
}

void colli_collider_fetch(const colli_world *world, uint32_t slot, const vec3 *origin,
                          uint32_t handle, piece *p)
{
    const collider *c = &world->colliders[slot];
    const vec3 shift = v_sub(c->placement.position, *origin);
    c->geometry->type->fetch(c->geometry, handle, p);
    colli_place_piece(&c->as.place, &shift, p);
    name_piece(c, slot, p);
}

static void visit_one_collider(const obstacles *self, vec3 origin, visitor *v)
{
    const collider_view *view = (const collider_view *)self;
    colli_placed_visit(view->world, view->placed, view->slot, origin, v);
}

collider_view colli_collider_view(const colli_world *world, uint32_t slot)
{
    return (collider_view){{visit_one_collider}, world, &world->colliders[slot], slot};
}

void colli_world_name_hit(const colli_world *world, colli_hit *hit)
{
    uint32_t name = (uint32_t)hit->collider;
    hit->collider = world_id(world, name);
    if (world->colliders[name - 1].flags & COLLI_COLLIDER_TRIGGER) hit->flags |= COLLI_HIT_TRIGGER;
}

/* ---- Many colliders ---- */

bool colli_world_sees(const world_view *view, uint32_t slot)
{
    const collider *c = &view->world->colliders[slot];
    const colli_filter *filter = view->filter;
    if (!(c->layers & filter->layers) || slot + 1 == view->ignored) return false;
    if (!(is_trigger(c) ? view->triggers : view->solids)) return false;
    if (!(view->kinds & kind_of(c))) return false;
    if (!filter->ignore && !filter->accept) return true;
    colli_id id = world_id(view->world, slot + 1);
    if (id == filter->ignore || !filter->accept) return id != filter->ignore;
    world_observer *observer = observer_of(view->world);
    return observer && observer->accepts ? observer->accepts(observer, filter, view->ignored, id)
                                         : filter->accept(filter->user, id) != 0;
}

static bool is_indexed(const colli_world *world)
{
    return WITH_INDEX && world->slot_count > MAX_UNINDEXED_SLOTS;
}

HOT_INLINE const colli_aabb *box_of(const colli_world *world, uint32_t slot, bool trails)
{
    const collider *c = &world->colliders[slot];
    return trails && c->placed_at ? &world->histories[slot].trail : &c->bounds;
}

void colli_world_each_slot(const colli_world *world, unsigned kinds, const colli_aabb *box,
                           index_visitor *visit, void *context)
{
    if (is_indexed(world)) colli_index_visit(&world->index, kinds, box, visit, context);
    for (uint32_t slot = 0; !is_indexed(world) && slot < world->slot_count; slot++)
        if (aabbs_meet(box, box_of(world, slot, true)) && !visit(context, slot)) return;
}

typedef struct world_walk {
    const world_view *view;
    collider_taker *take;
    visitor *v;
    vec3 origin;
    bvh_path path;    /* the visitor's path, in world coordinates */
    colli_aabb swept; /* a box around the path */
    bool shrinks; /* that box follows the visitor, which may shorten its path or narrow its box */
} world_walk;

static void update_world_path(world_walk *walk)
{
    const visitor *v = walk->v;
    const pvec from = p_add(p_load(&walk->origin), p_load(&v->from)), move = p_load(&v->move);
    const pvec to = p_along(from, move, v->limit), own = p_load(&v->half);
    const pvec half = p_along(own, p_add(p_add(p_abs(from), p_abs(move)), own), 3 * TOUCH_ROUNDING);
    walk->path = (bvh_path){p_unpack(from), v->move, p_unpack(half), 0};
    p_store(&walk->swept.min, p_sub(p_min(from, to), half));
    p_store(&walk->swept.max, p_add(p_max(from, to), half));
}

HOT_INLINE void take_collider(const world_walk *walk, uint32_t slot)
{
    if (walk->take) walk->take(walk->view->world, slot, walk->origin, walk->v);
    else walk->view->take(walk->view, slot, walk->origin, walk->v);
}

static bool take_slot(void *context, uint32_t slot)
{
    world_walk *walk = context;
    if (!aabbs_meet(&walk->swept, box_of(walk->view->world, slot, walk->view->trails)) ||
        !colli_world_sees(walk->view, slot))
        return true;
    take_collider(walk, slot);
    if (walk->shrinks) update_world_path(walk);
    return walk->v->limit >= 0;
}

static void take_slots_from(world_walk *walk, uint32_t slot)
{
    while (slot < walk->view->world->slot_count && take_slot(walk, slot)) slot++;
}

/* The first `count` of the `found` slots whose order is at least `first`. */
typedef struct slot_batch {
    const colli_world *ranked; /* null if the order is that of the slots alone */
    uint64_t first;
    uint32_t slots[SLOT_BATCH], count, found;
} slot_batch;

static uint64_t order_of(const slot_batch *batch, uint32_t slot)
{
    return batch->ranked ? rank_order(batch->ranked, slot) : slot;
}

static bool add_to_batch(void *context, uint32_t slot)
{
    slot_batch *batch = context;
    const uint64_t order = order_of(batch, slot);
    if (order < batch->first) return true;
    batch->found++;
    uint32_t at = batch->count;
    if (at < SLOT_BATCH) batch->count++;
    for (; at && order_of(batch, batch->slots[at - 1]) > order; at--)
        if (at < SLOT_BATCH) batch->slots[at] = batch->slots[at - 1];
    if (at < SLOT_BATCH) batch->slots[at] = slot;
    return true;
}

static NO_INLINE void take_in_order(world_walk *walk, bool ranked)
{
    const colli_world *world = walk->view->world;
    slot_batch batch;
    batch.ranked = ranked ? world : NULL;
    batch.first = 0;
    do {
        batch.count = batch.found = 0;
        colli_world_each_slot(world, walk->view->kinds, &walk->swept, add_to_batch, &batch);
        /* Each batch asks the index again. For a crowd, one pass over all slots costs less. */
        if (!ranked && (uint64_t)batch.found * (batch.found / SLOT_BATCH) > world->slot_count) {
            take_slots_from(walk, (uint32_t)batch.first);
            return;
        }
        for (uint32_t i = 0; i < batch.count; i++) {
            if (!take_slot(walk, batch.slots[i])) return;
            batch.first = order_of(&batch, batch.slots[i]) + 1;
        }
    } while (batch.found > batch.count);
}

void colli_world_each(const world_view *view, vec3 origin, visitor *v, collider_taker *take)
{
    const colli_world *world = view->world;
    if (v->limit < 0 || (!view->solids && !world->trigger_count)) return;
    world_walk walk;
    walk.view = view, walk.take = take, walk.v = v, walk.origin = origin;
    /* Geometry culls its own pieces, so a world with nothing else needs no test of bounds. */
    if (world->slot_count == 1 && world->colliders[0].geometry) {
        if (colli_world_sees(view, 0)) take_collider(&walk, 0);
        return;
    }
    update_world_path(&walk);
    const bool indexed = is_indexed(world);
    /* The keys that the index visits along a path differ between builds. A recording notes each
     * collider that a filter is asked about, so it must use the path's box instead. */
    const bool clipped =
        indexed && !v_is_zero(v->move) && !observer_of(world) && view->kinds == INDEX_ALL;
    const bool ranked = world->had_key && view->by_rank && !view->any_order;
    walk.shrinks = !clipped && !view->trails;
    if (clipped) colli_index_visit_path(&world->index, &walk.path, &v->limit, take_slot, &walk);
    else if (!indexed && !ranked) take_slots_from(&walk, 0);
    else if (WITH_INDEX && view->any_order)
        colli_index_visit(&world->index, view->kinds, &walk.swept, take_slot, &walk);
    else take_in_order(&walk, ranked);
}

static void visit_world(const obstacles *self, vec3 origin, visitor *v)
{
    colli_world_each((const world_view *)self, origin, v, NULL);
}

static void visit_pieces(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    colli_collider_visit(view->world, slot, origin, v);
}

world_view colli_world_view(const colli_world *world, const colli_filter *filter, bool triggers)
{
    return (world_view){.base = {visit_world},
                        .world = world,
                        .filter = filter,
                        .kinds = INDEX_ALL,
                        .solids = !triggers,
                        .triggers = triggers,
                        .take = visit_pieces};
}
