/* Making a world, and changing its colliders. */
#include "world/observer.h"

#include "grid/grid.h"

/* An id holds its slot plus one in the low half, and the slot's generation in the high half. */
colli_id colli_world_id(const colli_world *world, uint32_t piece_collider)
{
    if (!piece_collider) return 0;
    return (colli_id)world->colliders[piece_collider - 1].generation << 32 | piece_collider;
}

static uint32_t slot_of(colli_id id) { return (uint32_t)id - 1; }

const collider *colli_world_find(const colli_world *world, colli_id id)
{
    if (slot_of(id) >= world->slot_count) return NULL;
    const collider *c = &world->colliders[slot_of(id)];
    return c->given.layers && c->generation == id >> 32 ? c : NULL;
}

static colli_status check_id(const colli_world *world, colli_id id)
{
    if (!world) return COLLI_ERROR_NULL;
    return colli_world_find(world, id) ? COLLI_OK : COLLI_ERROR_STALE_ID;
}

COLD static colli_status reserve_slots(colli_world *world, uint32_t capacity)
{
    collider *slots = colli_allocate(&world->allocator, capacity, sizeof *slots);
    if (!slots || colli_grid_reserve(world->grid, capacity) < 0) {
        colli_release(&world->allocator, slots, capacity, sizeof *slots);
        return COLLI_ERROR_MEMORY;
    }
    if (world->slot_count) memcpy(slots, world->colliders, world->slot_count * sizeof *slots);
    colli_release(&world->allocator, world->colliders, world->slot_capacity, sizeof *slots);
    world->colliders = slots;
    world->slot_capacity = capacity;
    return COLLI_OK;
}

static colli_status make_room_for_one(colli_world *world)
{
    if (world->first_free || world->slot_count < world->slot_capacity) return COLLI_OK;
    if (world->slot_count == COLLI_MAX_COLLIDERS) return COLLI_ERROR_LIMIT;
    uint32_t doubled = world->slot_count ? 2 * world->slot_count : 2;
    return reserve_slots(world, doubled < COLLI_MAX_COLLIDERS ? doubled : COLLI_MAX_COLLIDERS);
}

static void release_points(colli_world *world, const collider *c)
{
    const colli_shape *shape = &c->given.shape;
    colli_release(&world->allocator, (void *)shape->points, shape->point_count, sizeof(vec3));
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
    colli_status status = colli_grid_create(NULL, &chosen, &made->grid);
    if (status == COLLI_OK && capacity) status = reserve_slots(made, capacity);
    if (status == COLLI_OK) *world = made;
    else colli_world_destroy(made);
    return status;
}

COLD void colli_world_destroy(colli_world *world)
{
    if (!world) return;
    colli_allocator allocator = world->allocator;
    for (uint32_t i = 0; i < world->slot_count; i++) release_points(world, &world->colliders[i]);
    colli_grid_destroy(world->grid);
    colli_release(&allocator, world->colliders, world->slot_capacity, sizeof(collider));
    colli_release(&allocator, world, 1, sizeof *world);
}

static colli_status place_shape(collider *c)
{
    vec3 stretch = v_abs(c->place.scale);
    TRY(colli_read_shape(&c->given.shape, &c->solid));
    colli_aabb own = colli_convex_bounds(&c->solid);
    if (!c->place.plain) {
        /* Stretched unevenly, a capsule is no longer any shape that colli has. */
        if (c->given.shape.kind == COLLI_SHAPE_CAPSULE &&
            f_less(v_smallest(stretch) * (1 + SHEAR_LIMIT), v_largest(stretch)))
            return COLLI_ERROR_KIND;
        TRY(colli_place_bounds(&own, &c->place, &c->bounds));
        colli_convex_turn(&c->solid, &c->place);
        own = colli_convex_bounds(&c->solid);
    }
    return colli_place_bounds(&own, &(frame){.origin = c->place.origin, .plain = true}, &c->bounds);
}

/* Works out all that follows from a placement. */
static colli_status place_collider(collider *c, const colli_transform *placement)
{
    colli_collider *given = &c->given;
    TRY(colli_read_frame(placement, &c->place));
    given->placement = placement ? *placement : (colli_transform){0};
    given->placement.scale = c->place.scale;
    colli_quat *q = &given->placement.rotation;
    if (v_is_zero(v_make(q->x, q->y, q->z))) q->w = 1;
    if (given->flags & COLLI_COLLIDER_ONE_WAY)
        c->front = colli_frame_normal(&c->place, colli_unit(given->front));
    if (!given->geometry) return place_shape(c);
    return colli_place_bounds(&given->geometry->bounds, &c->place, &c->bounds);
}

static colli_status copy_points(colli_world *world, collider *c)
{
    colli_shape *shape = &c->given.shape;
    shape->points = NULL;
    shape->point_count = c->solid.point_count;
    shape->point_stride = 0;
    if (!shape->point_count) return COLLI_OK;
    vec3 *copy = colli_allocate(&world->allocator, shape->point_count, sizeof *copy);
    if (!copy) return COLLI_ERROR_MEMORY;
    for (uint32_t i = 0; i < shape->point_count; i++) copy[i] = hull_point(&c->solid, i);
    shape->points = c->solid.points = copy;
    shape->point_stride = c->solid.point_stride = sizeof *copy;
    return COLLI_OK;
}

/* On success the collider owns its points. */
COLD static colli_status read_collider(colli_world *world, const colli_collider *given, collider *c)
{
    if (!world || !given) return COLLI_ERROR_NULL;
    TRY(CHECK_RESERVED(given));
    if (given->flags & ~(uint32_t)(COLLI_COLLIDER_TRIGGER | COLLI_COLLIDER_ONE_WAY))
        return COLLI_ERROR_OPTION;
    TRY(check_vec(given->front));
    *c = (collider){.given = *given};
    if (!given->layers) c->given.layers = 1;
    if (v_is_zero(given->front)) c->given.front.y = 1;
    if (given->geometry) c->given.shape = (colli_shape){0};
    TRY(place_collider(c, &given->placement));
    return copy_points(world, c);
}

static uint32_t counts_as_trigger(const collider *c)
{
    return (c->given.flags & COLLI_COLLIDER_TRIGGER) != 0;
}

static uint32_t counts_as_editable(const collider *c)
{
    return c->given.geometry && c->given.geometry->type->editable;
}

/* Every change to a world ends here, and can no longer fail. */
static void store_collider(colli_world *world, uint32_t slot, const collider *c)
{
    collider *old = &world->colliders[slot];
    uint32_t generation = old->generation;
    vec3 moved = old->given.layers ? v_sub(c->place.origin, old->place.origin) : v_splat(0);
    if (old->given.shape.points != c->given.shape.points) release_points(world, old);
    world->trigger_count += counts_as_trigger(c) - counts_as_trigger(old);
    world->editable_count += counts_as_editable(c) - counts_as_editable(old);
    world->revision++;
    *old = *c;
    old->generation = generation + !c->given.layers;
    old->last_move = moved;
    if (c->given.layers) colli_grid_put(world->grid, slot, &c->bounds, c->given.layers);
    else colli_grid_remove(world->grid, slot);
}

COLD colli_status colli_world_add(colli_world *world, const colli_collider *given, colli_id *id)
{
    OBSERVE(world, CALL_ADD, .given = given, .out = id);
    collider c;
    TRY(read_collider(world, given, &c));
    colli_status status = make_room_for_one(world);
    if (status < 0) {
        release_points(world, &c);
        return status;
    }
    uint32_t slot = world->first_free ? world->first_free - 1 : world->slot_count++;
    if (world->first_free) world->first_free = world->colliders[slot].next_free;
    else world->colliders[slot] = (collider){.generation = 1};
    store_collider(world, slot, &c);
    if (id) *id = colli_world_id(world, slot + 1);
    return COLLI_OK;
}

COLD colli_status colli_world_remove(colli_world *world, colli_id id)
{
    OBSERVE(world, CALL_REMOVE, .id = id);
    TRY(check_id(world, id));
    store_collider(world, slot_of(id), &(collider){.next_free = world->first_free});
    world->first_free = slot_of(id) + 1;
    return COLLI_OK;
}

colli_status colli_world_move(colli_world *world, colli_id id, const colli_transform *placement)
{
    OBSERVE(world, CALL_MOVE, .id = id, .placement = placement);
    TRY(check_id(world, id));
    collider c = world->colliders[slot_of(id)];
    TRY(place_collider(&c, placement));
    store_collider(world, slot_of(id), &c);
    return COLLI_OK;
}

COLD colli_status colli_world_set(colli_world *world, colli_id id, const colli_collider *given)
{
    OBSERVE(world, CALL_SET, .id = id, .given = given);
    collider c;
    TRY(check_id(world, id));
    TRY(read_collider(world, given, &c));
    store_collider(world, slot_of(id), &c);
    return COLLI_OK;
}

COLD colli_status colli_world_get(const colli_world *world, colli_id id, colli_collider *given)
{
    OBSERVE(world, CALL_GET, .id = id, .out = given);
    TRY(check_id(world, id));
    if (!given) return COLLI_ERROR_NULL;
    *given = world->colliders[slot_of(id)].given;
    return COLLI_OK;
}
