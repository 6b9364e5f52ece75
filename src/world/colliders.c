/* Creates a world, and adds, moves, changes and removes its colliders. */
#include "world/observer.h"

#include "world/keys.h"
#include "world/placement.h"

#define SLOT_SIZE (sizeof(collider) + sizeof(history) + 3 * sizeof(uint32_t))

const collider *colli_world_find(const colli_world *world, colli_id id)
{
    if (slot_of(id) >= world->slot_count) return NULL;
    const collider *c = &world->colliders[slot_of(id)];
    return c->in_use && c->generation == id >> 32 ? c : NULL;
}

static colli_status check_id(const colli_world *world, colli_id id)
{
    if (!world) return COLLI_ERROR_NULL;
    return colli_world_find(world, id) ? COLLI_OK : COLLI_ERROR_STALE_ID;
}

COLD static colli_status reserve_slots(colli_world *world, uint32_t capacity)
{
    const uint32_t old = world->slot_capacity;
    collider *slots = colli_allocate(&world->allocator, capacity, SLOT_SIZE);
    if (!slots ||
        (WITH_INDEX && colli_index_reserve(&world->index, capacity, &world->allocator) < 0)) {
        colli_release(&world->allocator, slots, capacity, SLOT_SIZE);
        return COLLI_ERROR_MEMORY;
    }
    history *histories = (void *)(slots + capacity);
    uint32_t *marked = (void *)(histories + capacity);
    memset(slots, 0, capacity * SLOT_SIZE);
    if (old) {
        memcpy(slots, world->colliders, old * sizeof *slots);
        memcpy(histories, world->histories, old * sizeof *histories);
        memcpy(marked, world->marked, old * sizeof *marked);
    }
    colli_release(&world->allocator, world->colliders, old, SLOT_SIZE);
    world->colliders = slots;
    world->histories = histories;
    world->marked = marked;
    world->key_links = marked + capacity;
    world->slot_capacity = capacity;
    colli_keys_rebuild(world);
    return COLLI_OK;
}

static colli_status make_room_for_one(colli_world *world)
{
    if (world->first_free || world->slot_count < world->slot_capacity) return COLLI_OK;
    if (world->slot_count == COLLI_MAX_COLLIDERS) return COLLI_ERROR_LIMIT;
    uint32_t doubled = world->slot_count ? 2 * world->slot_count : 2;
    return reserve_slots(world, doubled < COLLI_MAX_COLLIDERS ? doubled : COLLI_MAX_COLLIDERS);
}

COLD void colli_world_reserve(colli_world *world, uint32_t more)
{
    for (uint32_t free = world->first_free; free && more; free = world->colliders[free - 1].link)
        more--;
    const uint32_t needed = world->slot_count + more, doubled = 2 * world->slot_count;
    if (needed > world->slot_capacity && needed <= COLLI_MAX_COLLIDERS)
        reserve_slots(world, needed > doubled || doubled > COLLI_MAX_COLLIDERS ? needed : doubled);
}

static void release_points(colli_world *world, const collider *c)
{
    colli_release(&world->allocator, c->points, c->point_capacity, sizeof(vec3));
}

COLD colli_status colli_world_create(const colli_world_options *options,
                                     const colli_allocator *allocator, colli_world **world)
{
    colli_allocator chosen;
    uint32_t capacity = options ? options->capacity : 0;
    if (!world) return COLLI_ERROR_NULL;
    if (options) TRY(CHECK_RESERVED(options));
    if (capacity > COLLI_MAX_COLLIDERS) return COLLI_ERROR_LIMIT;
    TRY(colli_allocator_choose(allocator, &chosen));
    colli_world *made = colli_allocate(&chosen, 1, sizeof *made);
    if (!made) return COLLI_ERROR_MEMORY;
    *made = (colli_world){.allocator = chosen};
    colli_status status = capacity ? reserve_slots(made, capacity) : COLLI_OK;
    if (status == COLLI_OK) *world = made;
    else colli_world_destroy(made);
    return status;
}

COLD void colli_world_destroy(colli_world *world)
{
    if (!world) return;
    colli_allocator allocator = world->allocator;
    for (collider_owner *owner = world->owners; owner; owner = owner->next) owner->back = NULL;
    for (uint32_t i = 0; i < world->slot_capacity; i++) release_points(world, &world->colliders[i]);
    if (WITH_INDEX) colli_index_release(&world->index, &allocator);
    colli_release(&allocator, world->colliders, world->slot_capacity, SLOT_SIZE);
    colli_release(&allocator, world, 1, sizeof *world);
}

/* Checks the caller's collider and fills in `c`. A hull's points are not copied yet. `id` is that
 * of the collider that it replaces, or zero. */
COLD static colli_status read_collider(colli_world *world, const colli_collider *given, colli_id id,
                                       collider *c)
{
    if (!world || !given) return COLLI_ERROR_NULL;
    TRY(check_key(given->key, given->key_index));
    const uint32_t holder = colli_key_holder(world, given->key, given->key_index);
    if (holder && holder != (uint32_t)id) return COLLI_ERROR_IN_USE;
    return colli_collider_read(given, c);
}

/* Copies a hull's points into the buffer of the slot's `old` collider, if it has one, or into a
 * larger one. That destroys the old points, so a change to a collider must not fail after this. */
COLD static colli_status copy_points(colli_world *world, const colli_shape *shape,
                                     const collider *old, collider *c)
{
    const size_t stride = shape->point_stride ? shape->point_stride : sizeof(vec3);
    const bool grows = c->point_count > (old ? old->point_capacity : 0);
    if (grows)
        c->points =
            colli_allocate(&world->allocator, c->point_capacity = c->point_count, sizeof(vec3));
    else if (old) c->points = old->points, c->point_capacity = old->point_capacity;
    if (grows && !c->points) return COLLI_ERROR_MEMORY;
    for (size_t i = 0; i < c->point_count; i++)
        c->points[i] = v_load((const char *)shape->points + i * stride);
    if (grows && old) release_points(world, old);
    return COLLI_OK;
}

void colli_world_reindex(colli_world *world, uint32_t slot)
{
    collider *c = &world->colliders[slot];
    colli_aabb *trail = c->placed_at ? &world->histories[slot].trail : &c->bounds;
    if (c->placed_at) colli_aabb_widen(trail, &c->bounds);
    c->revision = ++world->revision;
    if (TAKES_SHORTCUTS && kind_of(c) == INDEX_STILL) world->still_revision = c->revision;
    if (!WITH_INDEX) return;
    if (c->in_use) colli_index_put(&world->index, slot, trail, kind_of(c));
    else colli_index_remove(&world->index, slot);
}

static void store_collider(colli_world *world, uint32_t slot, const collider *c)
{
    collider *old = &world->colliders[slot];
    world->trigger_count += (uint32_t)(is_trigger(c) - is_trigger(old));
    world->flags_seen |= c->flags;
    world->had_conveyor |= !v_is_zero(c->surface_velocity);
    world->had_editable |= is_editable(c);
    const bool new_key = !same_key(c, old->key, old->key_index);
    if (new_key) colli_key_remove(world, slot);
    const bool is_queued = old->is_queued, was_still = kind_of(old) == INDEX_STILL;
    *old = *c;
    old->is_queued = is_queued;
    if (new_key) colli_key_add(world, slot);
    colli_world_reindex(world, slot);
    if (TAKES_SHORTCUTS && was_still) world->still_revision = world->revision;
}

COLD static colli_status add_collider(colli_world *world, const colli_collider *given, colli_id *id)
{
    collider c;
    TRY(read_collider(world, given, 0, &c));
    const uint32_t slot = world->first_free ? world->first_free - 1 : world->slot_count;
    const collider *old = slot < world->slot_capacity ? &world->colliders[slot] : NULL;
    TRY(copy_points(world, &given->shape, old, &c));
    colli_status status = make_room_for_one(world);
    if (status < 0) {
        release_points(world, &c);
        return status;
    }
    c.generation = world->first_free ? world->colliders[slot].generation : 1;
    if (world->first_free) world->first_free = world->colliders[slot].link;
    else world->slot_count++;
    store_collider(world, slot, &c);
    if (id) *id = world_id(world, slot + 1);
    return COLLI_OK;
}

COLD colli_status colli_world_add(colli_world *world, const colli_collider *given, colli_id *id)
{
    OBSERVE(world, CALL_ADD, call->collider = given, SHARE_RESULT(call->new_id, id));
    return after_call(call, add_collider(world, given, id));
}

COLD static colli_status remove_collider(colli_world *world, colli_id id)
{
    TRY(check_id(world, id));
    const collider *old = &world->colliders[slot_of(id)];
    store_collider(world, slot_of(id),
                   &(collider){.generation = old->generation + 1,
                               .link = world->first_free,
                               .points = old->points,
                               .point_capacity = old->point_capacity});
    world->first_free = slot_of(id) + 1;
    return COLLI_OK;
}

COLD colli_status colli_world_remove(colli_world *world, colli_id id)
{
    OBSERVE(world, CALL_REMOVE, call->id = id);
    return after_call(call, remove_collider(world, id));
}

/* Stores a collider that the game has changed, and notes how it moved. Moving a character's own
 * collider without flags, as a game does to rewind a shot, is not recorded, and so pushes nobody.
 */
static void store_moved(colli_world *world, uint32_t slot, collider *c, uint32_t flags)
{
    const collider *old = &world->colliders[slot];
    if (!(c->is_body && !flags) && !same_placement(&c->placement, &old->placement))
        colli_record_placement(world, slot, c, flags);
    store_collider(world, slot, c);
}

static colli_status place(colli_world *world, colli_id id, const colli_transform *placement,
                          uint32_t flags)
{
    TRY(check_id(world, id));
    if (flags > COLLI_PLACE_TELEPORT) return COLLI_ERROR_OPTION;
    collider *old = &world->colliders[slot_of(id)], c = *old;
    TRY(colli_collider_place(&c, placement));
    if (same_placement(&c.placement, &old->placement)) return COLLI_OK;
    store_moved(world, slot_of(id), &c, flags);
    return COLLI_OK;
}

colli_status colli_world_move(colli_world *world, colli_id id, const colli_transform *placement)
{
    OBSERVE(world, CALL_MOVE, call->id = id, call->placement = placement);
    return after_call(call, place(world, id, placement, 0));
}

colli_status colli_world_place(colli_world *world, colli_id id, const colli_transform *placement,
                               uint32_t flags)
{
    OBSERVE(world, CALL_PLACE, call->id = id, call->placement = placement, call->flags = flags);
    return after_call(call, place(world, id, placement, flags));
}

void colli_world_move_body(colli_world *world, uint32_t slot, vec3 position)
{
    collider *c = &world->colliders[slot];
    colli_collider_translate(c, position);
    if (c->placed_at) world->histories[slot].trail = c->bounds;
    colli_world_reindex(world, slot);
}

COLD static colli_status set_collider(colli_world *world, colli_id id, const colli_collider *given)
{
    collider c;
    TRY(check_id(world, id));
    TRY(read_collider(world, given, id, &c));
    const collider *old = &world->colliders[slot_of(id)];
    TRY(copy_points(world, &given->shape, old, &c));
    c.generation = old->generation;
    c.is_body = old->is_body;
    c.was_stood_on = old->was_stood_on;
    c.owner = old->owner;
    c.link = old->link;
    c.needs_update = old->needs_update;
    c.placed_at = old->placed_at;
    /* A collider that gains a layer, or starts or stops being a trigger, is probably being reused
     * from a pool. Treat its move as a teleport, so that it pushes nothing on the way. */
    const bool reused = c.layers & ~old->layers || is_trigger(&c) != is_trigger(old);
    store_moved(world, slot_of(id), &c, reused && !c.is_body ? COLLI_PLACE_TELEPORT : 0);
    return COLLI_OK;
}

COLD colli_status colli_world_set(colli_world *world, colli_id id, const colli_collider *given)
{
    OBSERVE(world, CALL_SET, call->id = id, call->collider = given);
    return after_call(call, set_collider(world, id, given));
}

COLD static colli_status shift_world(colli_world *world, colli_vec3_in offset)
{
    vec3 by;
    if (!world) return COLLI_ERROR_NULL;
    TRY(read_vec(offset, &by));
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        TRY(check_vec(v_add(world->colliders[slot].placement.position, by)));
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        collider *c = &world->colliders[slot];
        if (!c->in_use) continue;
        colli_collider_translate(c, v_add(c->placement.position, by));
        colli_history_shift(&world->histories[slot], by);
        colli_world_reindex(world, slot);
    }
    return COLLI_OK;
}

COLD colli_status colli_world_shift(colli_world *world, colli_vec3_in offset)
{
    observed_call *call = begin_call(world, CALL_SHIFT);
    return after_call(call, shift_world(world, offset));
}

COLD colli_status colli_world_get(const colli_world *world, colli_id id, colli_collider *given)
{
    TRY(check_id(world, id));
    if (!given) return COLLI_ERROR_NULL;
    colli_collider_write(&world->colliders[slot_of(id)], given);
    return COLLI_OK;
}
