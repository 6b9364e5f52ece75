/* One whole move: on the ground (walk.c) until the walker jumps or falls, and in the air (air.c)
 * until it lands. */
#include "walk/move.h"

#include "walk/air.h"
#include "walk/ground.h"
#include "walk/step.h"
#include "walk/walk.h"

/* The walker takes off if the sine of the angle between its velocity and the ground is above this.
 * Less is rounding error. */
#define TAKE_OFF_SINE 0.01f

/* A walk has slid along a wall if the sine of the angle between them is less than this. */
#define SLID_SINE 0.1f

/* Splits a move into a horizontal wish and a vertical rise. A part that is as small as rounding
 * error counts as zero. */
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
    return -v_dot(c->separation.normal, walked) <= SLID_SINE * (v_length(walked) + w->mover.skin);
}

/* A walk can end just as the body reaches an obstacle. If the next move can step onto the obstacle
 * or push it away, then the velocity must not be clipped against it. */
static bool may_get_past(const walker *w, const contact *wall, vec3 start)
{
    return !slid_along(w, wall, start) && (w->style.pushes || colli_is_step(w, wall));
}

/* True if the body slid sideways along the steep surface at `c`, as along a wall. Rolling over an
 * edge does not count. */
static bool slid_along_slope(const walker *w, const contact *c, vec3 start)
{
    const bool rolls_over_edge = has_round_bottom(c) && !is_on_face(c);
    return !rolls_over_edge && slid_along(w, c, start);
}

/* Clips `move`, which stands for the walker's velocity, against the ground. If `start` is not null,
 * it is where a walk began, and `move` is also clipped against the walls that the walker cannot get
 * past. */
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

/* Lays a move along the ground, keeps its heading, and removes the speed that points into the
 * ground. A plain clip would turn the heading downhill, and in a valley the walker would then swing
 * from side to side. */
static vec3 along_ground(const walker *w, vec3 move)
{
    if (skates(w)) return clip_move(w, move, NULL);
    const vec3 wish = horizontal(w, move);
    if (v_length_squared(wish) < FLT_MIN) return v_splat(0);
    const vec3 normal = ground_normal(w);
    const float away = v_dot(normal, move);
    const vec3 along = v_along(move, w->mover.up, -away / height_of(w, normal));
    if (away >= 0) return along;
    /* Going uphill, leave gravity out. Projected onto the slope it points backwards, and could
     * cancel a slow walk. */
    if (height_of(w, along) >= 0 && height_of(w, move) < 0) move = wish;
    return v_scale(along, v_dot(move, along) / v_length_squared(along));
}

/* Lays a move along the ground, and walks the fraction `left` of it. */
static bool walk_at_velocity(walker *w, vec3 move, float left)
{
    const vec3 start = w->mover.at, along = along_ground(w, move), wish = horizontal(w, along),
               rest = v_scale(wish, left);
    w->max_descent = skates(w) ? -height_of(w, along) * left : 0;
    const bool grounded = colli_walk(w, rest);
    w->max_descent = 0;
    /* Subtract from the move the part that walls blocked. Take off the same share of the
     * slope's rise, so that what is left still lies along the ground. */
    const vec3 blocked = v_scale(v_sub(rest, w->clipped_move), 1 / f_max(left, FLT_MIN));
    const float share = v_dot(blocked, wish) / f_max(v_length_squared(wish), FLT_MIN);
    w->clipped_move =
        v_sub(skates(w) ? move : along, v_along(blocked, w->mover.up, share * height_of(w, along)));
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
    /* With no wish, a walker that has grip stands still, whatever gravity adds. */
    const bool stands = v_is_zero(wish) && !skates(w);
    const bool takes_off =
        (rise > 0 || skates(w)) && v_dot(ground_normal(w), move) > TAKE_OFF_SINE * v_length(move);
    if (grounded && !takes_off && !w->style.flies) {
        if (walk_at_velocity(w, stands ? wish : move, 1)) return true;
        if (!stands) return false; /* The walk has used the move. */
    }
    return fall_at_velocity(w, wish, rise, stands);
}
