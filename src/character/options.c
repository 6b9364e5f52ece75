/* Checking a character's options, and filling in their defaults. */
#include "character/options.h"

#include "character/form.h"

/* Taken off the slope limit's cosine, so that ground exactly at the limit is always walkable. */
#define SLOPE_ROUNDING 1e-5f

/* Cosine: `up` may be this far out of the plane that the character is locked to. */
#define PLANE_ROUNDING 1e-5f

#define DEFAULT_SLOPE 0.78539816f /* radians */
#define STEEPEST_SLOPE 1.5f
#define DEFAULT_STEP 0.4f /* of the half height */
#define OPTION_FLAGS (2 * COLLI_CHARACTER_TURN_WITH_GROUND - 1)

static colli_status check_length(float given)
{
    return float_bits(given) == float_bits(COLLI_OFF) ? COLLI_OK : check_size(given);
}

static float or_default(float given, float otherwise) { return given != 0 ? given : otherwise; }

colli_status colli_check_plane(vec3 normal, vec3 up)
{
    TRY(check_vec(normal));
    return f_abs(v_dot(colli_unit(normal), up)) > PLANE_ROUNDING ? COLLI_ERROR_DEGENERATE
                                                                 : COLLI_OK;
}

colli_status colli_body_take_options(body *b, const colli_character_options *options)
{
    colli_character_options checked = *options;
    TRY(colli_check_plane(options->plane_normal, b->walker.mover.up));
    TRY(colli_read_filter(&options->filter, &checked.filter));
    TRY(check_size(options->max_slope));
    TRY(check_size(options->skin));
    TRY(check_length(options->step_height));
    TRY(check_length(options->snap_distance));
    if (options->flags & ~(uint32_t)OPTION_FLAGS) return COLLI_ERROR_OPTION;
    if (options->max_slope > STEEPEST_SLOPE) return COLLI_ERROR_LIMIT;

    const float step = DEFAULT_STEP * colli_mover_half_size(&b->walker.mover, b->walker.mover.up);
    checked.max_slope = or_default(checked.max_slope, DEFAULT_SLOPE);
    checked.skin = or_default(checked.skin, b->default_skin);
    checked.step_height = or_default(checked.step_height, step);
    checked.snap_distance =
        or_default(checked.snap_distance, checked.step_height > 0 ? checked.step_height : step);
    b->options = checked;
    b->walker.limits.step_height = f_max(checked.step_height, 0);
    b->walker.limits.snap_distance = f_max(checked.snap_distance, 0);
    colli_sin_cos(checked.max_slope, &b->walker.limits.slope_sine, &b->walker.limits.slope_cosine);
    b->walker.mover.floor_cosine = b->walker.limits.slope_cosine -= SLOPE_ROUNDING;
    b->walker.mover.plane_normal = colli_unit(checked.plane_normal);
    b->walker.mover.is_locked = !v_is_zero(checked.plane_normal);
    b->walker.mover.skip_materials = checked.filter.skip_materials;
    colli_body_measure(b);
    return COLLI_OK;
}
