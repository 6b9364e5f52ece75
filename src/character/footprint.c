/* The plane under a long body. */
#include "character/character.h"

/* Of the way to the body's end: its feet are not at its nose. */
#define FOOT_SPREAD 0.8f

/* Lets a point go out from the body's middle, and drop. Where it finds nothing, the foot hangs
 * level. */
static vec3 find_foot(const colli_character *c, const mover *point, vec3 outward)
{
    const vec3 up = c->mover.up, at = c->memory.at;
    vec3 foot = v_add(at, c->mover.middle);
    const vec3 out = v_scale(outward, FOOT_SPREAD * colli_body_half_size(c, outward));
    float fraction, above = height_of(c, v_sub(foot, at)) + c->half_height;
    contact hit;
    colli_mover_sweep(point, foot, out, &fraction, &hit);
    foot = v_along(foot, out, fraction);
    float depth = above + c->step_height +
                  2 * colli_body_half_size(c, outward) * c->slope_sine / c->slope_cosine;
    if (!colli_mover_sweep(point, foot, v_scale(up, -depth), &fraction, &hit))
        return v_along(foot, up, -above - point->skin);
    return v_along(v_along(foot, up, -depth * fraction), hit.separation.normal,
                   -hit.separation.gap);
}

colli_status colli_character_get_footprint(const colli_character *character, colli_plane *plane)
{
    const colli_character *c = character;
    if (!c || !plane) return COLLI_ERROR_NULL;
    const vec3 up = c->mover.up;
    *plane = (colli_plane){up, v_dot(up, c->report.position) - c->half_height};
    if (!(c->memory.flags & STATE_GROUNDED)) return COLLI_MISS;

    mover point = {.scene = &c->view.base,
                   .enumerate = colli_mover_stream,
                   .up = up,
                   .origin = c->memory.origin,
                   .skip_materials = c->mover.skip_materials};
    colli_mover_set_body(&point, &(convex){.kind = CONVEX_ROUND});
    colli_mover_set_skin(&point, c->options.skin, 2 * REBASE_DISTANCE * v_largest(c->mover.half));
    /* Along that one of its own axes which is the most level, and across it. */
    vec3 axes[3], ahead = v_splat(0);
    colli_quat_axes(colli_form_shape(c, &c->memory.form).rotation, axes);
    for (int i = 0; i < 3; i++)
        if (f_less(v_length(ahead), v_length(level_part(c, axes[i]))))
            ahead = level_part(c, axes[i]);
    ahead = colli_unit(ahead);
    vec3 feet[4], sum = v_splat(0);
    for (int i = 0; i < 4; i++, ahead = v_cross(up, ahead)) {
        feet[i] = find_foot(c, &point, ahead);
        sum = v_add(sum, feet[i]);
    }
    const vec3 normal = colli_unit(v_cross(v_sub(feet[0], feet[2]), v_sub(feet[1], feet[3])));
    if (f_less(0, v_dot(normal, up)))
        *plane = (colli_plane){normal, v_dot(normal, v_along(point.origin, sum, 0.25f))};
    return COLLI_HIT;
}
