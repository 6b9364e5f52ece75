/* The public calls that make a character and move it. */
#include "character/crowd.h"
#include "character/form.h"
#include "character/options.h"
#include "character/tick.h"
#include "world/owners.h"

static size_t character_size(void) { return sizeof(colli_character) - colli_cache_unused_bytes(); }

static void release_character(colli_character *c)
{
    const colli_allocator memory = c->body.allocator;
    colli_store_release(&c->body, &c->body.store, &(body_store){.points = NULL});
    colli_release(&memory, c, 1, character_size());
}

COLD static colli_status start_body(body *b, const colli_shape *shape,
                                    const colli_character_options *options)
{
    body_form form = {.up = {0, 1, 0}};
    TRY(check_vec(options->up));
    TRY(colli_form_set_shape(b, &form, shape));
    if (!v_is_zero(options->up)) TRY(colli_form_set_up(&form, options->up));
    TRY(colli_body_take_form(b, &form));
    TRY(colli_body_take_options(b, options));
    return colli_body_shape_collider(b, true);
}

COLD static colli_status create_character(colli_world *world, const colli_shape *shape,
                                          colli_vec3_in position,
                                          const colli_character_options *options,
                                          const colli_allocator *allocator,
                                          colli_character **character)
{
    const colli_character_options defaults = {.layers = 0};
    colli_allocator memory;
    vec3 start;
    if (!world || !character) return COLLI_ERROR_NULL;
    TRY(read_vec(position, &start));
    TRY(colli_allocator_choose(allocator, &memory));
    colli_character *c = colli_allocate(&memory, 1, character_size());
    if (!c) return COLLI_ERROR_MEMORY;

    memset(c, 0, character_size());
    body *b = &c->body;
    b->character = c;
    b->world = world;
    b->allocator = memory;
    b->view = colli_world_view(world, &b->options.filter, false);
    b->view.by_rank = true;
    c->owner.ids = &b->collider;
    c->owner.id_count = 1;
    b->walker.mover.cache = &b->cache;
    b->clear_way = colli_clear_way;
    b->state.spawning = true;
    b->state.clock = world->clock;
    b->state.origin = b->position = start;
    const colli_status status = start_body(b, shape, options ? options : &defaults);
    report_pose(&c->reporter, b);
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
    OBSERVE(character->body.world, CALL_CHARACTER_DESTROY, call->character = character);
    const body *b = &character->body;
    const collider *own = colli_world_find(b->world, b->collider);
    if (own && own->owner == &character->owner) colli_world_remove(b->world, b->collider);
    unlist_owner(&character->owner);
    release_character(character);
    after_call(call, COLLI_OK);
}

static colli_status move_character(colli_character *c, colli_vec3_in move, float dt, uint32_t flags,
                                   colli_vec3_out to)
{
    if (!c || !move) return COLLI_ERROR_NULL;
    TRY(check_size(dt));
    return colli_checked_tick(c, &(move_order){.move = v_load(move), .dt = dt}, flags, to);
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
    move_order order = {.dt = dt, .flags = MOVE_BY_SLIDE, .travel = colli_move_by_velocity};
    if (!c) return COLLI_ERROR_NULL;
    TRY(read_vec(velocity, &order.velocity));
    TRY(check_size(dt));
    order.move = v_scale(order.velocity, dt);
    return colli_checked_tick(c, &order, flags, to);
}

colli_status colli_character_slide(colli_character *character, colli_vec3_in velocity, float dt,
                                   uint32_t flags, colli_vec3_out to)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SLIDE, call->move = velocity, call->numbers[0] = dt,
                      call->flags = flags);
    return after_call(call, slide_character(character, velocity, dt, flags, to));
}

static colli_status walk_character(colli_character *c, colli_vec3_in velocity, float jump_speed,
                                   float gravity, float dt, uint32_t flags, colli_vec3_out to)
{
    vec3 mean;
    if (!c) return COLLI_ERROR_NULL;
    TRY(read_vec(velocity, &mean));
    TRY(check_size(jump_speed));
    TRY(check_size(gravity));
    TRY(check_size(dt));
    const walker *w = &c->body.walker;
    const float speed = c->body.state.grounded ? jump_speed : c->flight.rise_speed,
                loss = gravity * dt;
    TRY(check_float(speed - loss));
    /* Moving at the mean speed over the tick gives the same arc at any tick rate. */
    if (!(flags & COLLI_MOVE_FLY))
        mean = v_along(horizontal(w, mean), w->mover.up, speed - 0.5f * loss);
    move_order order = {
        .move = v_scale(mean, dt), .rise_speed = speed - loss, .dt = dt, .flags = MOVE_BY_WALK};
    return colli_checked_tick(c, &order, flags, to);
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
    return character ? &character->reporter.report : NULL;
}
