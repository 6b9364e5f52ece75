#include "world/moment.h"

#include "world/observer.h"

/* The other bits of a moment count placements, and wrap around. */
#define COUNTING_BITS (MOMENT_BIT - 1)

uint32_t colli_moment_before(const colli_world *world, uint32_t placements)
{
    return (uint32_t)(world->clock - world->rewound - placements) | MOMENT_BIT;
}

uint32_t colli_world_moment(const colli_world *world)
{
    return world ? colli_moment_before(world, 0) : 0;
}

uint64_t colli_clock_at(const colli_world *world, uint32_t moment)
{
    const uint32_t ago = (colli_moment_before(world, 0) - moment) & COUNTING_BITS;
    if (!moment || ago > COUNTING_BITS / 2) return world->clock;
    return ago < world->clock ? world->clock - ago : 0;
}

movement colli_whole_movement(const colli_world *world, uint32_t slot, uint64_t since,
                              uint32_t breaks)
{
    const colli_transform *now = &world->colliders[slot].placement;
    movement whole = {now, now, 0};
    for (uint32_t age = 0; age < colli_movement_count(world, slot, since); age++) {
        const movement way = colli_movement(world, slot, since, age);
        if (way.flags & breaks) break;
        whole.from = way.from;
    }
    return whole;
}

vec3 colli_surface_travel(const collider *c, movement way, uint32_t material, float dt, vec3 origin,
                          vec3 at)
{
    const vec3 travel = v_neg(colli_carry(way.to, way.from, origin, at));
    return v_along(travel, colli_conveyor_velocity(c, material), dt);
}

static colli_status find_velocity(const colli_world *world, colli_id id, colli_vec3_in point,
                                  uint32_t since, float dt, colli_vec3_out velocity)
{
    vec3 at;
    if (!world || !velocity) return COLLI_ERROR_NULL;
    const collider *c = colli_world_find(world, id);
    if (!c) return COLLI_ERROR_STALE_ID;
    TRY(read_vec(point, &at));
    TRY(check_moment(since));
    TRY(check_size(dt));
    if (dt == 0) return COLLI_ERROR_DEGENERATE;
    const uint64_t then = colli_clock_at(world, since);
    const uint64_t forgotten =
        c->placed_at ? colli_history_time(world, slot_of(id), TIME_FORGOTTEN) : 0;
    if (forgotten > then && forgotten > colli_history_time(world, slot_of(id), TIME_TELEPORTED))
        return COLLI_ERROR_LIMIT;
    const movement way = colli_whole_movement(world, slot_of(id), then, COLLI_PLACE_TELEPORT);
    const vec3 travel = colli_surface_travel(c, way, UINT32_MAX, dt, at, v_splat(0));
    v_store(velocity, v_scale(travel, colli_per_second(dt)));
    return COLLI_OK;
}

colli_status colli_world_velocity(const colli_world *world, colli_id id, colli_vec3_in point,
                                  uint32_t since, float dt, colli_vec3_out velocity)
{
    OBSERVE(world, CALL_VELOCITY, call->id = id, call->from = point, call->since = since,
            call->numbers[0] = dt, call->to = velocity);
    return after_call(call, find_velocity(world, id, point, since, dt, velocity));
}
