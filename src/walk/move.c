/* One whole move: on the ground (walk.c) until the walker jumps or falls, and in the air (air.c)
 * until it lands. */
#include "walk/move.h"

#include "walk/air.h"
#include "walk/ground.h"
#include "walk/walk.h"

/* A velocity must leave the ground by more than this sine to take off. Less is rounding error. */
#define TAKE_OFF_SINE 0.01f

/* Splits a move into its wish and its rise. With a slanting up, rounding alone gives a horizontal
 * move a rise, and a straight fall a wish. Those count as zero. */
static vec3 split_move(const walker *w, vec3 move, float *rise)
{
    const float rounding = 4 * FLOAT_STEP * v_l1_norm(move), height = height_of(w, move);
    const vec3 wish = v_along(move, w->mover.up, -height);
    *rise = f_abs(height) > rounding ? height : 0;
    return v_l1_norm(wish) > rounding ? wish : v_splat(0);
}

bool colli_move_by_displacement(walker *w, vec3 move, bool grounded)
{
    float rise, left;
    vec3 wish = split_move(w, move, &rise);
    if (w->style.flies) return colli_move_in_air(w, wish, rise, NULL);
    if (grounded && rise <= 0) {
        if (colli_walk(w, wish)) return true;
        wish = v_splat(0); /* The walk has used the wish, so only the fall is left. */
    }
    w->progress.perched = false;
    return colli_move_in_air(w, wish, rise, &left) && colli_walk(w, v_scale(wish, left));
}

/* The normal of the face underfoot. On a stair's edge, that face is the tread. */
static vec3 ground_normal(const walker *w)
{
    const contact *under = colli_underfoot(w);
    if (!under) return w->mover.up;
    const vec3 normal = contact_face_normal(under);
    return height_of(w, normal) >= w->limits.slope_cosine ? normal : w->mover.up;
}

/* Lays a move along the ground, and keeps its heading. A plain clip would turn the heading
 * downhill, and in a valley the walker would then swing from side to side. */
static vec3 along_ground(const walker *w, vec3 move)
{
    const vec3 wish = horizontal(w, move);
    if (v_dot(wish, wish) < FLT_MIN) return v_splat(0);
    const vec3 normal = ground_normal(w);
    const float away = v_dot(normal, move);
    const vec3 along = v_along(move, w->mover.up, -away / height_of(w, normal));
    if (away >= 0) return along;
    /* The ground absorbs the speed that points into it. Uphill, leave gravity out of that, or a
     * slow walker could never start to climb. */
    if (height_of(w, along) >= 0 && height_of(w, move) < 0) move = wish;
    return v_scale(along, v_dot(move, along) / v_dot(along, along));
}

/* Walks the fraction `left` of a move that lies along the ground. The clipped move keeps its share
 * of the rise, so that the walker can fly off the end of a ramp. */
static bool run(walker *w, vec3 move, float left)
{
    const vec3 wish = horizontal(w, move), rest = v_scale(wish, left);
    const bool grounded = colli_walk(w, rest);
    const bool unclipped = v_is_zero(v_sub(w->clipped_move, rest));
    const vec3 clipped = unclipped ? wish : v_scale(w->clipped_move, 1 / f_max(left, FLT_MIN));
    const float squared = v_dot(wish, wish),
                share = squared > 0 ? v_dot(clipped, wish) / squared : 0;
    w->clipped_move = v_along(clipped, w->mover.up, share * height_of(w, move));
    return grounded;
}

/* Without snapping, the walker slides over the ground as through the air, but still takes steps. */
static bool skate(walker *w, vec3 wish, float rise, bool grounded)
{
    const vec3 up = w->mover.up;
    w->style.steps_in_air |= grounded;
    colli_move_in_air(w, wish, rise, NULL);
    const float allowance = TAKE_OFF_SINE * v_length(v_along(wish, up, rise));
    return colli_lands(w, v_along(w->clipped_move, up, -allowance)) ||
           (w->progress.perched && colli_underfoot(w));
}

static bool run_or_glide(walker *w, vec3 wish, float rise, bool grounded)
{
    const vec3 move = v_along(wish, w->mover.up, rise);
    /* With no wish the walker stands still, as friction would make it. */
    const bool stands = v_is_zero(wish);
    if (!w->style.snaps && !w->style.guards_edges && !stands) return skate(w, wish, rise, grounded);
    const bool takes_off =
        rise > 0 && v_dot(ground_normal(w), move) > TAKE_OFF_SINE * v_length(move);
    if (grounded && !takes_off) {
        if (run(w, stands ? wish : along_ground(w, move), 1)) return true;
        if (!stands) return false;
    }
    float left;
    w->progress.perched = false;
    return colli_move_in_air(w, wish, rise, &left) &&
           run(w, stands ? wish : along_ground(w, move), left);
}

bool colli_move_by_velocity(walker *w, vec3 move, bool grounded)
{
    float rise;
    const vec3 wish = split_move(w, move, &rise);
    if (w->style.flies) return colli_move_in_air(w, wish, rise, NULL);
    grounded = run_or_glide(w, wish, rise, grounded);
    if (grounded) w->clipped_move = along_ground(w, w->clipped_move);
    return grounded;
}
