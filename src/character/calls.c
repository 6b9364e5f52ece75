/* The public calls on a character. */
#include "character/character.h"
#include "world/observer.h"

#define OBSERVE_CHARACTER(c, ...) OBSERVE((c) ? (c)->world : NULL, __VA_ARGS__, .character = (c))

#define DEFAULT_SLOPE 0.78539816f /* radians */
#define STEEPEST_SLOPE 1.5f
#define DEFAULT_STEP 0.4f /* of the half height */
#define MOVE_FLAGS (COLLI_MOVE_NO_SNAP | COLLI_MOVE_GUARD_EDGES | COLLI_MOVE_DROP_THROUGH)

static colli_status read_length(float given, float otherwise, float *length)
{
    bool off = float_bits(given) == float_bits(COLLI_OFF);
    if (!off) TRY(check_size(given));
    *length = off ? 0 : given > 0 ? given : otherwise;
    return COLLI_OK;
}

static colli_status apply_options(colli_character *c, const colli_shape *shape,
                                  const colli_character_options *options)
{
    TRY(CHECK_RESERVED(options));
    TRY(colli_read_filter(&options->filter, &c->filter));
    TRY(check_vec(options->up));
    TRY(check_size(options->max_slope));
    TRY(check_size(options->skin));
    if (options->max_slope > STEEPEST_SLOPE) return COLLI_ERROR_LIMIT;
    colli_sin_cos(options->max_slope > 0 ? options->max_slope : DEFAULT_SLOPE, &c->slope_sine,
                  &c->slope_cosine);
    c->max_slope = options->max_slope;
    c->slope_cosine -= SLOPE_ROUNDING;

    character_form form = {.up = {0, 1, 0}};
    TRY(colli_form_set_shape(&form, shape));
    if (!v_is_zero(options->up)) TRY(colli_form_set_up(&form, options->up));
    TRY(colli_character_take_form(c, &form));
    c->skin = options->skin > 0 ? options->skin : colli_default_skin(c->mover.half);
    TRY(read_length(options->step_height, DEFAULT_STEP * c->half_height, &c->step_height));
    return read_length(options->snap_distance,
                       c->step_height > 0 ? c->step_height : DEFAULT_STEP * c->half_height,
                       &c->snap_distance);
}

/* Gives a solid character's collider its present shape and place. */
static void shape_body(colli_character *c)
{
    colli_collider body;
    if (!c->report.body || colli_world_get(c->world, c->report.body, &body) < 0) return;
    body.shape = colli_form_shape(&c->memory.form);
    body.placement.position = c->report.position;
    colli_world_set(c->world, c->report.body, &body);
}

static colli_status add_body(colli_character *c, uint32_t layers)
{
    const colli_collider body = {.shape = colli_form_shape(&c->memory.form),
                                 .placement = {.position = c->report.position},
                                 .layers = layers};
    TRY(colli_world_add(c->world, &body, &c->report.body));
    c->mover.ignored[0] = piece_collider(c->report.body);
    return COLLI_OK;
}

COLD colli_status colli_character_create(colli_world *world, const colli_shape *shape,
                                         colli_vec3_in position,
                                         const colli_character_options *options,
                                         const colli_allocator *allocator,
                                         colli_character **character)
{
    OBSERVE(world, CALL_CHARACTER_CREATE, .character = character, .shape = shape, .from = position,
            .given = options, .allocator = allocator);
    static const colli_character_options defaults = {.layers = 0};
    colli_allocator memory;
    vec3 start;
    if (!world || !character) return COLLI_ERROR_NULL;
    if (!options) options = &defaults;
    TRY(read_vec(position, &start));
    TRY(colli_allocator_choose(allocator, &memory));
    colli_character *c = colli_allocate(&memory, 1, sizeof *c);
    if (!c) return COLLI_ERROR_MEMORY;

    memset(c, 0, sizeof *c);
    c->world = world;
    c->allocator = memory;
    c->memory.version = MEMORY_VERSION;
    c->memory.flags = STATE_PLACED;
    c->memory.origin = c->report.position = start;
    colli_status status = apply_options(c, shape, options);
    if (status >= 0 && options->layers) status = add_body(c, options->layers);
    if (status < 0) {
        colli_release(&memory, c, 1, sizeof *c);
        return status;
    }
    c->view = colli_world_view(world, &c->filter, false);
    c->mover.scene = &c->view.base;
    c->mover.offer = colli_nearby_offer;
    c->mover.cache = &c->cache;
    c->mover.skip_materials = c->filter.skip_materials;
    *character = c;
    return COLLI_OK;
}

static colli_status destroy_character(colli_character *character)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_DESTROY);
    if (character->report.body) colli_world_remove(character->world, character->report.body);
    const colli_allocator memory = character->allocator;
    colli_release(&memory, character, 1, sizeof *character);
    return COLLI_OK;
}

COLD void colli_character_destroy(colli_character *character)
{
    if (character) destroy_character(character);
}

static colli_status checked_tick(colli_character *c, vec3 move, float dt, uint32_t flags,
                                 colli_vec3_out to)
{
    TRY(check_vec(move));
    TRY(check_vec(v_add(c->report.position, move)));
    if (flags & ~(uint32_t)MOVE_FLAGS) return COLLI_ERROR_OPTION;
    colli_character_tick(c, move, dt, flags);
    if (to) v_store(to, c->report.position);
    return COLLI_OK;
}

colli_status colli_character_move(colli_character *character, colli_vec3_in move, float dt,
                                  uint32_t flags, colli_vec3_out to)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_MOVE, flags, {dt}, .move = move, .to = to);
    if (!character || !move) return COLLI_ERROR_NULL;
    TRY(check_size(dt));
    return checked_tick(character, v_load(move), dt, flags, to);
}

colli_status colli_character_walk(colli_character *character, colli_vec3_in velocity,
                                  float jump_speed, float gravity, float dt, uint32_t flags,
                                  colli_vec3_out to)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_WALK, flags, {jump_speed, gravity, dt},
                      .move = velocity, .to = to);
    colli_character *c = character;
    vec3 wish;
    if (!c) return COLLI_ERROR_NULL;
    TRY(read_vec(velocity, &wish));
    TRY(check_size(jump_speed));
    TRY(check_size(gravity));
    TRY(check_size(dt));

    /* The mean speed over the tick gives the same arc at any tick rate. */
    bool was_grounded = c->memory.flags & STATE_GROUNDED;
    float speed = was_grounded ? jump_speed : c->memory.rise_speed, loss = gravity * dt;
    TRY(check_float(speed - loss));
    vec3 move = v_scale(v_along(level_part(c, wish), c->mover.up, speed - 0.5f * loss), dt);
    TRY(checked_tick(c, move, dt, flags, to));

    speed -= loss;
    if (was_grounded) speed += height_of(c, c->report.ground_velocity);
    if (c->report.flags & COLLI_ON_CEILING) speed = f_min(speed, 0);
    c->report.rise_speed = c->memory.rise_speed = c->report.flags & COLLI_ON_GROUND ? 0 : speed;
    return COLLI_OK;
}

const colli_character_report *colli_character_get_report(const colli_character *character)
{
    return character ? &character->report : NULL;
}

COLD colli_status colli_character_teleport(colli_character *character, colli_vec3_in position)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_TELEPORT, .from = position);
    vec3 place;
    if (!character) return COLLI_ERROR_NULL;
    TRY(read_vec(position, &place));
    character_memory *memory = &character->memory;
    const character_form form = memory->form;
    colli_status status = colli_character_refit(character, &form, place, v_splat(0), -1, 0);
    TRY(status);
    memory->flags = character->report.flags = 0;
    memory->rise_speed = character->report.rise_speed = 0;
    colli_remember_ground(character, 0);
    return status;
}

/* Its footing stays at the height where it was. */
static colli_status reform(colli_character *c, const character_form *form, float rise,
                           float most_push)
{
    /* On a slope, a blunter shape with its feet in the same place is in the ground. */
    float most_lift =
        c->memory.flags & STATE_GROUNDED ? f_min(c->stride / STEP_STRIDE, c->half_height) : 0;
    TRY(colli_character_refit(c, form, c->memory.origin, v_along(c->memory.at, c->mover.up, rise),
                              most_push, most_lift));
    c->memory.footing_depth += rise;
    shape_body(c);
    return COLLI_OK;
}

COLD colli_status colli_character_set_shape(colli_character *character, const colli_shape *shape)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SET_SHAPE, .shape = shape);
    if (!character) return COLLI_ERROR_NULL;
    character_form form = character->memory.form;
    TRY(colli_form_set_shape(&form, shape));
    const colli_shape turned = colli_form_shape(&form);
    convex body;
    TRY(colli_read_shape(&turned, &body));
    float rise = colli_convex_extent(&body, form.up) - character->half_height;
    return reform(character, &form, rise, 2 * character->skin);
}

COLD colli_status colli_character_set_up(colli_character *character, colli_vec3_in up)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SET_UP, .move = up);
    vec3 direction;
    if (!character) return COLLI_ERROR_NULL;
    TRY(read_vec(up, &direction));
    character_form form = character->memory.form;
    TRY(colli_form_set_up(&form, direction));
    return reform(character, &form, 0, v_length(character->mover.half));
}

colli_status colli_character_save(const colli_character *character, colli_character_state *state)
{
    if (!character || !state) return COLLI_ERROR_NULL;
    memset(state, 0, sizeof *state);
    memcpy(state, &character->memory, sizeof character->memory);
    return COLLI_OK;
}

colli_status colli_character_restore(colli_character *character, const colli_character_state *state)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_RESTORE, .given = state);
    if (!character || !state) return COLLI_ERROR_NULL;
    TRY(colli_character_load(character, state));
    shape_body(character);
    return COLLI_OK;
}
