/* The plane under a long body. */
#include "character/character.h"
#include "character/form.h"

/* A foot is this fraction of the way from the body's middle to its end. */
#define FOOT_SPREAD 0.8f

/* Sweeps a point outward from the body's middle, and then down. If that finds no ground, the foot
 * is level with the bottom of the body. */
static vec3 find_foot(const walker *w, const mover *point, vec3 outward)
{
    const walk_limits *limits = &w->limits;
    const float reach = colli_mover_half_size(&w->mover, outward);
    const float above = height_of(w, w->mover.middle) + limits->feet_depth;
    const float depth =
        above + limits->step_height + 2 * reach * limits->slope_sine / limits->slope_cosine;
    const vec3 out = v_scale(outward, FOOT_SPREAD * reach), down = v_scale(point->up, -depth);
    const vec3 top = v_along(point->at, out, mover_reach(point, point->at, out));
    float fraction;
    contact hit;
    if (!colli_mover_sweep(point, top, down, &fraction, &hit))
        return v_along(top, point->up, -above - point->skin);
    return v_along(v_along(top, down, fraction), hit.separation.normal, -hit.separation.gap);
}

colli_status colli_character_get_footprint(const colli_character *character, colli_plane *plane)
{
    if (!character || !plane) return COLLI_ERROR_NULL;
    const body *b = &character->body;
    const walker *w = &b->walker;
    const vec3 up = w->mover.up;
    *plane = (colli_plane){up, v_dot(up, b->position) - w->limits.feet_depth};
    if (!b->state.grounded) return COLLI_MISS;

    mover point = {.scene = &b->view.base,
                   .enumerate = colli_mover_stream,
                   .up = up,
                   .origin = b->state.origin,
                   .at = v_add(b->state.at, w->mover.middle),
                   .skip_materials = w->mover.skip_materials};
    colli_mover_set_body(&point, &(convex){.kind = CONVEX_ROUND});
    colli_mover_set_skin(&point, b->options.skin, 2 * rebase_distance(b));
    /* The feet lie along the body's most horizontal axis, and across it. */
    vec3 axes[3], ahead = v_splat(0);
    colli_quat_axes(colli_form_shape(b, &b->state.form).rotation, axes);
    for (int i = 0; i < 3; i++)
        if (v_length(horizontal(w, axes[i])) > v_length(ahead)) ahead = horizontal(w, axes[i]);
    ahead = colli_unit(ahead);
    vec3 feet[4], sum = v_splat(0);
    for (int i = 0; i < 4; i++, ahead = v_cross(up, ahead)) {
        feet[i] = find_foot(w, &point, ahead);
        sum = v_add(sum, feet[i]);
    }
    const vec3 normal = colli_unit(v_cross(v_sub(feet[0], feet[2]), v_sub(feet[1], feet[3])));
    if (v_dot(normal, up) > 0)
        *plane = (colli_plane){normal, v_dot(normal, v_along(point.origin, sum, 0.25f))};
    return COLLI_HIT;
}
