/* One whole move: on the ground (walk.c) until the walker jumps or falls, and in the air (air.c)
 * until it lands. */
#include "walk/move.h"

#include "walk/air.h"
#include "walk/ground.h"
#include "walk/step.h"
#include "walk/walk.h"

/* The walker leaves the ground if its velocity points away from the ground by more than this angle,
 * which is about half a degree. */
#define TAKE_OFF_SINE 0.01f

/* A walk counts as parallel to a wall within this angle, which is about six degrees. */
#define PARALLEL_SINE 0.1f

/* Splits a move into a horizontal wish and a vertical rise. Either becomes zero if it is only
 * rounding error. */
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

static vec3 ground_normal(const walker *w)
{
    const contact *under = colli_underfoot(w);
    return under ? colli_ground_normal(w, under) : w->mover.up;
}

/* A walker that neither snaps nor guards edges has no grip, and slides on the ground as on ice. */
static bool skates(const walker *w) { return !w->style.snaps && !w->style.guards_edges; }

/* Whether the walk from `start` ran parallel to a contact, rather than toward it. */
static bool slid_along(const walker *w, const contact *c, vec3 start)
{
    const vec3 walked = v_sub(w->mover.at, start);
    return -v_dot(c->separation.normal, walked) <=
           PARALLEL_SINE * (v_length(walked) + w->mover.skin);
}

/* A walk can end just as the body reaches an obstacle. If the next move can step onto the obstacle
 * or push it away, then the velocity must not be clipped against it. */
static bool may_get_past(const walker *w, const contact *wall, vec3 start)
{
    return !slid_along(w, wall, start) && (w->style.pushes || colli_is_step(w, wall));
}

/* Whether the body slid sideways along a steep slope, as it would along a wall. */
static bool slid_along_slope(const walker *w, const contact *c, vec3 start)
{
    const bool rolls_over_edge = has_round_bottom(c) && !is_on_face(c);
    return !rolls_over_edge && slid_along(w, c, start);
}

/* Clips a move against the ground. To clip it against the walls as well, pass the position where
 * the walk began as `start`. */
static vec3 clip_move(const walker *w, vec3 move, const vec3 *start)
{
    const contact_list *contacts = &w->mover.contacts;
    const contact *under = colli_underfoot(w);
    vec3 normals[COLLI_MAX_CONTACTS + 1];
    uint32_t count = 0;
    for (const contact *c = contacts->list; c < contacts->list + contacts->count; c++) {
        const bool is_perch = c == under && w->progress.perched;
        if (is_floor(w, c) || is_perch) normals[count++] = colli_ground_normal(w, c);
        else if (c == under || (start && !may_get_past(w, c, *start)))
            normals[count++] = c->separation.normal;

        if (is_perch && start && slid_along_slope(w, c, *start))
            normals[count++] = as_vertical_wall(w, c);
    }
    return colli_cone_project(normals, count, move, CONE_GIVE_STRICT);
}

/* Tilts a move up or down until it is parallel to the ground. Its heading stays the same. Plain
 * clipping would turn it downhill, and the walker would then swing from side to side in a valley.
 */
static vec3 along_ground(const walker *w, vec3 move)
{
    if (skates(w)) return clip_move(w, move, NULL);
    const vec3 wish = horizontal(w, move);
    if (v_length_squared(wish) < FLT_MIN) return v_splat(0);
    const vec3 normal = ground_normal(w);
    const float away = v_dot(normal, move);
    const vec3 along = v_along(move, w->mover.up, -away / height_of(w, normal));
    if (away >= 0) return along;
    /* Ignore gravity on the way uphill, or it could cancel a slow walk. */
    if (height_of(w, along) >= 0 && height_of(w, move) < 0) move = wish;
    return v_scale(along, v_dot(move, along) / v_length_squared(along));
}

/* The walker has just tried to walk `ground_move` times `scale`. This returns the part of
 * `ground_move` that the walls blocked. */
static vec3 blocked_part(const walker *w, vec3 ground_move, float scale)
{
    const vec3 wish = horizontal(w, ground_move);
    const vec3 blocked =
        v_scale(v_sub(v_scale(wish, scale), w->clipped_move), 1 / f_max(scale, FLT_MIN));
    const float fraction = v_dot(blocked, wish) / f_max(v_length_squared(wish), FLT_MIN);
    return v_along(blocked, w->mover.up, fraction * height_of(w, ground_move));
}

/* Walks the fraction `left` of a move. Returns whether the walker ends on the ground. */
static bool walk_at_velocity(walker *w, vec3 move, float left)
{
    const vec3 start = w->mover.at, along = along_ground(w, move);
    w->max_descent = skates(w) ? -height_of(w, along) * left : 0;
    const bool grounded = colli_walk(w, v_scale(horizontal(w, along), left));
    w->max_descent = 0;
    w->clipped_move = v_sub(skates(w) ? move : along, blocked_part(w, along, left));
    if (grounded) w->clipped_move = clip_move(w, along_ground(w, w->clipped_move), &start);
    return grounded;
}

/* Moves through the air, and goes on along the ground if the walker lands. */
static bool fall_at_velocity(walker *w, vec3 wish, float rise, bool stands)
{
    const vec3 move = v_along(wish, w->mover.up, rise);
    float left = 0;
    w->progress.perched = false;
    w->clipped_move = move;
    if (colli_move_in_air(w, wish, rise, w->style.flies ? NULL : &left))
        return walk_at_velocity(w, stands ? wish : move, left);
    /* A move can end just as the body reaches a wall. Keep the speed toward that wall, so that the
     * next move can try a step or a push. */
    const bool was_blocked = w->last_wall.was_hit || w->last_ceiling.was_hit;
    if (!was_blocked && (w->style.steps_in_air || w->style.pushes)) return false;
    w->clipped_move = colli_mover_project(&w->mover, w->clipped_move);
    return false;
}

bool colli_move_by_velocity(walker *w, vec3 move, bool grounded)
{
    float rise;
    const vec3 wish = split_move(w, move, &rise);
    move = v_along(wish, w->mover.up, rise);
    /* With no wish, the walker stands still and ignores gravity, unless it is skating. */
    const bool stands = v_is_zero(wish) && !skates(w);
    const bool takes_off =
        (rise > 0 || skates(w)) && v_dot(ground_normal(w), move) > TAKE_OFF_SINE * v_length(move);
    if (grounded && !takes_off && !w->style.flies) {
        if (walk_at_velocity(w, stands ? wish : move, 1)) return true;
        if (!stands) return false; /* The walk has used the move. */
    }
    return fall_at_velocity(w, wish, rise, stands);
}
