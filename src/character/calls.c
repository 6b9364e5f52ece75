/* Making a character, and moving it. */
#include "character/character.h"
#include "world/observer.h"

/* Cosine: a contact whose normal is this near to its surface's is on a face, and not on an edge. */
#define ON_FACE 0.999f

/* A build with no cache leaves off the room for its pieces. */
#define CHARACTER_SIZE                                                                             \
    (WITH_CACHE ? sizeof(colli_character) : offsetof(colli_character, cache.groups))

static void release_character(colli_character *c)
{
    const colli_allocator memory = c->allocator;
    colli_store_release(c, &c->store, &(body_store){.points = NULL});
    colli_release(&memory, c, 1, CHARACTER_SIZE);
}

COLD static colli_status start_character(colli_character *c, const colli_shape *shape,
                                         const colli_character_options *options)
{
    character_form form = {.up = {0, 1, 0}};
    TRY(check_vec(options->up));
    TRY(colli_form_set_shape(c, &form, shape));
    if (!v_is_zero(options->up)) TRY(colli_form_set_up(&form, options->up));
    TRY(colli_character_take_form(c, &form));
    TRY(colli_character_take_options(c, options));
    return colli_character_shape_body(c, true);
}

COLD static colli_status create_character(colli_world *world, const colli_shape *shape,
                                          colli_vec3_in position,
                                          const colli_character_options *options,
                                          const colli_allocator *allocator,
                                          colli_character **character)
{
    static const colli_character_options defaults = {.layers = 0};
    colli_allocator memory;
    vec3 start;
    if (!world || !character) return COLLI_ERROR_NULL;
    TRY(read_vec(position, &start));
    TRY(colli_allocator_choose(allocator, &memory));
    colli_character *c = colli_allocate(&memory, 1, CHARACTER_SIZE);
    if (!c) return COLLI_ERROR_MEMORY;

    memset(c, 0, CHARACTER_SIZE);
    c->world = world;
    c->allocator = memory;
    c->view = colli_world_view(world, &c->options.filter, false);
    c->mover.cache = &c->cache;
    c->memory.flags = STATE_PLACED;
    c->memory.seen = world->clock;
    c->memory.origin = c->report.position = start;
    colli_status status = start_character(c, shape, options ? options : &defaults);
    if (status < 0) release_character(c);
    else *character = c;
    return status;
}

COLD colli_status colli_character_create(colli_world *world, const colli_shape *shape,
                                         colli_vec3_in position,
                                         const colli_character_options *options,
                                         const colli_allocator *allocator,
                                         colli_character **character)
{
    OBSERVE(world, CALL_CHARACTER_CREATE, call->shape = shape, call->from = position,
            call->character_options = options, call->new_character = character);
    return after_call(call,
                      create_character(world, shape, position, options, allocator, character));
}

COLD void colli_character_destroy(colli_character *character)
{
    if (!character) return;
    OBSERVE(character->world, CALL_CHARACTER_DESTROY, call->character = character);
    const collider *body = colli_world_find(character->world, character->report.body);
    if (body && body->character == character)
        colli_world_remove(character->world, character->report.body);
    release_character(character);
    after_call(call, COLLI_OK);
}

static colli_status checked_tick(colli_character *c, move_order order, uint32_t flags,
                                 colli_vec3_out to)
{
    TRY(check_vec(order.move));
    TRY(check_vec(v_add(c->report.position, order.move)));
    if (c->world->had_conveyor) TRY(check_vec(v_scale(colli_conveyor_velocity(c), order.dt)));
    if (flags & ~(uint32_t)MOVE_FLAGS) return COLLI_ERROR_OPTION;
    order.flags |= flags;
    colli_character_tick(c, &order);
    if (to) v_store(to, c->report.position);
    return COLLI_OK;
}

static colli_status move_character(colli_character *character, colli_vec3_in move, float dt,
                                   uint32_t flags, colli_vec3_out to)
{
    if (!character || !move) return COLLI_ERROR_NULL;
    TRY(check_size(dt));
    return checked_tick(character, (move_order){v_load(move), dt, 0}, flags, to);
}

colli_status colli_character_move(colli_character *character, colli_vec3_in move, float dt,
                                  uint32_t flags, colli_vec3_out to)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_MOVE, call->move = move, call->numbers[0] = dt,
                      call->flags = flags);
    return after_call(call, move_character(character, move, dt, flags, to));
}

static colli_status slide_character(colli_character *c, colli_vec3_in velocity, float dt,
                                    uint32_t flags, colli_vec3_out to)
{
    vec3 given;
    if (!c) return COLLI_ERROR_NULL;
    TRY(read_vec(velocity, &given));
    TRY(check_size(dt));
    const vec3 move = v_scale(given, dt);
    TRY(checked_tick(c, (move_order){move, dt, MOVE_BY_VELOCITY}, flags, to));
    bool whole = v_is_zero(v_sub(c->kept, move));
    c->report.velocity = whole ? given : v_scale(c->kept, c->per_second);
    return COLLI_OK;
}

colli_status colli_character_slide(colli_character *character, colli_vec3_in velocity, float dt,
                                   uint32_t flags, colli_vec3_out to)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SLIDE, call->move = velocity, call->numbers[0] = dt,
                      call->flags = flags);
    return after_call(call, slide_character(character, velocity, dt, flags, to));
}

/* On a steep face the upward speed is that of a free fall, of which it makes only the part along
 * the face. That part is what it takes into the air. */
static float leave_slide(colli_character *c, vec3 normal, float speed)
{
    const vec3 along = v_across(v_scale(c->mover.up, speed), normal);
    c->memory.momentum = v_add(c->memory.momentum, level_part(c, along));
    return height_of(c, along);
}

static colli_status walk_character(colli_character *c, colli_vec3_in velocity, float jump_speed,
                                   float gravity, float dt, uint32_t flags, colli_vec3_out to)
{
    vec3 wish;
    if (!c) return COLLI_ERROR_NULL;
    TRY(read_vec(velocity, &wish));
    TRY(check_size(jump_speed));
    TRY(check_size(gravity));
    TRY(check_size(dt));
    colli_character_report *report = &c->report;
    const vec3 slide = report->ground.normal;
    const bool slid = report->flags & COLLI_ON_STEEP &&
                      f_less(ON_FACE, v_dot(slide, report->ground.surface_normal));

    /* The mean speed over the tick gives the same arc at any tick rate. */
    bool was_grounded = c->memory.flags & STATE_GROUNDED, flies = flags & COLLI_MOVE_FLY;
    float speed = was_grounded ? jump_speed : c->memory.rise_speed, loss = gravity * dt;
    TRY(check_float(speed - loss));
    if (!flies) wish = v_along(level_part(c, wish), c->mover.up, speed - 0.5f * loss);
    TRY(checked_tick(c, (move_order){v_scale(wish, dt), dt, MOVE_BY_WALK}, flags, to));

    speed -= loss;
    if (was_grounded) speed += height_of(c, report->ground_velocity);
    if (report->flags & COLLI_ON_CEILING) speed = f_min(speed, 0);
    if (flies || report->flags & COLLI_ON_GROUND) speed = 0;
    if (slid && f_less(speed, 0) && !(report->flags & COLLI_ON_STEEP))
        speed = leave_slide(c, slide, speed);
    report->rise_speed = c->memory.rise_speed = speed;
    return COLLI_OK;
}

colli_status colli_character_walk(colli_character *character, colli_vec3_in velocity,
                                  float jump_speed, float gravity, float dt, uint32_t flags,
                                  colli_vec3_out to)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_WALK, call->move = velocity,
                      call->numbers[0] = jump_speed, call->numbers[1] = gravity,
                      call->numbers[2] = dt, call->flags = flags);
    return after_call(call,
                      walk_character(character, velocity, jump_speed, gravity, dt, flags, to));
}

const colli_character_report *colli_character_get_report(const colli_character *character)
{
    return character ? &character->report : NULL;
}

COLD static colli_status hold_collider(colli_character *c, colli_id held)
{
    if (!c) return COLLI_ERROR_NULL;
    if (held && !colli_world_find(c->world, held)) return COLLI_ERROR_STALE_ID;
    if (held && held == c->report.body) return COLLI_ERROR_IN_USE;
    if (held == (c->memory.flags & STATE_HOLDING ? c->memory.carrier : 0)) return COLLI_OK;
    colli_sync_with_world(c, true);
    colli_remember_carrier(
        c, held || !(c->memory.flags & STATE_GROUNDED) ? held : c->report.ground.collider);
    c->memory.flags = (c->memory.flags & ~(uint32_t)STATE_HOLDING) | (held ? STATE_HOLDING : 0u);
    if (held) c->memory.momentum = v_splat(0);
    else if (c->options.flags & COLLI_CHARACTER_KEEP_VELOCITY && !c->memory.carrier)
        c->memory.momentum = c->report.ground_velocity;
    c->resting = false;
    return COLLI_OK;
}

COLD colli_status colli_character_hold(colli_character *character, colli_id held)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_HOLD, call->id = held);
    return after_call(call, hold_collider(character, held));
}

COLD static colli_status shift_character(colli_character *c, colli_vec3_in offset)
{
    vec3 by;
    if (!c) return COLLI_ERROR_NULL;
    TRY(read_vec(offset, &by));
    TRY(check_vec(v_add(c->report.position, by)));
    colli_refresh_cache(c);
    vec3 *points[] = {&c->memory.origin, &c->memory.carrier_placement.position,
                      &c->report.ground.point, &c->report.wall.point, &c->report.ceiling.point};
    for (size_t i = 0; i < sizeof points / sizeof(vec3 *); i++) *points[i] = v_add(*points[i], by);
    forget_surroundings(c);
    colli_publish_position(c, v_add(c->memory.origin, c->memory.at));
    return COLLI_OK;
}

COLD colli_status colli_character_shift(colli_character *character, colli_vec3_in offset)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SHIFT, call->move = offset);
    return after_call(call, shift_character(character, offset));
}
