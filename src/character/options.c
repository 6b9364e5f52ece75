/* A character's options. */
#include "character/character.h"
#include "world/observer.h"

/* Cosine: ground exactly at the slope limit is walkable, whatever the rounding of its normal. */
#define SLOPE_ROUNDING 1e-5f

#define DEFAULT_SLOPE 0.78539816f /* radians */
#define STEEPEST_SLOPE 1.5f
#define DEFAULT_STEP 0.4f /* of the half height */
#define OPTION_FLAGS (2 * COLLI_CHARACTER_TURN_WITH_GROUND - 1)

static colli_status check_length(float given)
{
    return float_bits(given) == float_bits(COLLI_OFF) ? COLLI_OK : check_size(given);
}

static float or_default(float given, float otherwise)
{
    return float_bits(given) << 1 ? given : otherwise;
}

colli_status colli_character_take_options(colli_character *c,
                                          const colli_character_options *options)
{
    colli_character_options checked = *options;
    TRY(CHECK_RESERVED(options));
    TRY(colli_read_filter(&options->filter, &checked.filter));
    TRY(check_size(options->max_slope));
    TRY(check_size(options->skin));
    TRY(check_length(options->step_height));
    TRY(check_length(options->snap_distance));
    if (options->flags & ~(uint32_t)OPTION_FLAGS) return COLLI_ERROR_OPTION;
    if (f_less(STEEPEST_SLOPE, options->max_slope)) return COLLI_ERROR_LIMIT;

    const float step = DEFAULT_STEP * colli_body_half_size(c, c->mover.up);
    checked.max_slope = or_default(checked.max_slope, DEFAULT_SLOPE);
    checked.skin = or_default(checked.skin, colli_default_skin(c->mover.half));
    checked.step_height = or_default(checked.step_height, step);
    checked.snap_distance = or_default(checked.snap_distance,
                                       f_less(0, checked.step_height) ? checked.step_height : step);
    c->options = checked;
    c->step_height = f_max(checked.step_height, 0);
    c->snap_distance = f_max(checked.snap_distance, 0);
    colli_sin_cos(checked.max_slope, &c->slope_sine, &c->slope_cosine);
    c->mover.floor_cosine = c->slope_cosine -= SLOPE_ROUNDING;
    c->mover.skip_materials = checked.filter.skip_materials;
    colli_character_measure(c);
    return COLLI_OK;
}

colli_status colli_character_get_options(const colli_character *character,
                                         colli_character_options *options)
{
    if (!character || !options) return COLLI_ERROR_NULL;
    *options = character->options;
    options->up = character->mover.up;
    return COLLI_OK;
}

static colli_status set_character_options(colli_character *character,
                                          const colli_character_options *options)
{
    if (!character || !options) return COLLI_ERROR_NULL;
    const colli_character_options before = character->options;
    TRY(colli_character_take_options(character, options));
    colli_status status = colli_character_shape_body(character, options->layers != before.layers);
    if (status < 0) colli_character_take_options(character, &before);
    else character->memory.flags |= STATE_RETUNED;
    return status;
}

colli_status colli_character_set_options(colli_character *character,
                                         const colli_character_options *options)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SET_OPTIONS, call->character_options = options);
    return after_call(call, set_character_options(character, options));
}
