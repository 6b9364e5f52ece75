/* A move on the ground: steer, step up, sweep, and at the end snap down. */
#include "walk/walk.h"

#include "walk/ground.h"
#include "walk/step.h"

#define MAX_WALK_SWEEPS 24
#define MAX_GUARD_TRIES 3
#define MAX_PROBE_INTERVALS 4

static float snap_depth(const walker *w)
{
    return w->style.snaps ? w->limits.snap_distance : w->max_descent;
}

/* Makes one straight move along the ground. Returns the fraction of it that was made. */
static float walk_straight(walker *w, const steered_move *way)
{
    const float fraction = colli_ramp_fraction(w, way);
    vec3 move = v_along(way->wish, w->mover.up, way->rise);
    if (w->style.slope_speed && v_length(move) > 0)
        move = v_scale(move, v_length(way->wish) / v_length(move));
    const float made = fraction * colli_mover_move(&w->mover, v_scale(move, fraction));
    if (made > 0) w->progress.perched = false;
    return made;
}

/* In a very shallow corner, the body touches only one of the two faces at a time. A walker that
 * pushes into the corner would slide left along one face, then right along the other, for ever.
 * This detects that: the last slide was very short, and the next one would reverse it. */
static bool overshot_corner(const walker *w, vec3 wish, vec3 last_slide)
{
    return v_length_squared(last_slide) < 0.01f * v_length_squared(wish) &&
           v_dot(colli_steer(w, wish, true).wish, last_slide) < 0;
}

/* The main loop. Each round steers what is left of the wish, then steps or goes straight. */
static bool walk_and_snap(walker *w, vec3 wish)
{
    mover *m = &w->mover;
    const vec3 walk_start = m->at;
    const bool follow_down = snap_depth(w) > 0;
    bool has_footing = colli_find_footing(w);
    /* A failed step is not tried again until the body has moved or has gained a contact. */
    uint32_t count_at_failed_step = 0;
    float left = v_is_zero(wish) ? 0.0f : 1.0f;
    w->clipped_move = wish;
    for (int round = 0; round < MAX_WALK_SWEEPS && left > MIN_SLIDE_FRACTION; round++) {
        const vec3 rest = v_scale(wish, left), start = m->at;
        steered_move way = colli_steer(w, rest, follow_down);
        const bool blocked = !v_equal(way.wish, rest);
        float used = 0;
        if (blocked && w->push && w->push(w, rest)) way = colli_steer(w, rest, follow_down);
        if (blocked && w->limits.step_height > 0 && m->contacts.count > count_at_failed_step) {
            count_at_failed_step = m->contacts.count;
            used = colli_step_up(w, rest, &way, follow_down);
        }
        w->clipped_move = blocked && used == 0 ? v_scale(way.wish, 1 / left) : wish;
        if (used == 0) {
            if (blocked) colli_note_blockers(w, rest);
            if (!w->style.snaps)
                way.rise = f_max(way.rise, -w->max_descent * v_dot(way.wish, wish) /
                                               (v_length_squared(wish) + FLT_MIN));
            if (v_is_zero(way.wish)) break;
            const walk_progress before = w->progress;
            used = walk_straight(w, &way);
            if (blocked && used > 0 && overshot_corner(w, rest, way.wish)) {
                colli_go_back(w, start, &before);
                w->clipped_move = v_splat(0);
                break;
            }
        }
        has_footing = colli_find_footing(w);
        if (used > 0) {
            if (!has_footing)
                w->progress.distance_since_footing += v_length(horizontal(w, v_sub(m->at, start)));
            count_at_failed_step = 0;
            left *= 1 - used;
            mark_path(w);
        } else if (m->contacts.count == COLLI_MAX_CONTACTS) {
            /* The body is blocked, and the list of contacts is too full to take the blocker. */
            w->clipped_move = v_splat(0);
            break;
        }
    }
    if (has_footing) return true;
    /* Stay perched while walking, so as to finish a step, or while guarding edges. */
    const bool holds_on = !v_is_zero(wish) || w->style.guards_edges;
    return (w->progress.perched && holds_on && colli_underfoot(w)) ||
           colli_snap_down(w, walk_start, wish, snap_depth(w));
}

/* Looks below `at` for ground that is at most one snap lower than `*height`. If there is some, this
 * sets `*height` to its height, and returns true. */
static NO_INLINE bool probe_ground(const walker *w, vec3 at, float *height)
{
    const float lowest = *height - (snap_depth(w) + w->mover.skin);
    const float depth =
        height_of(w, at) - w->limits.feet_depth + w->limits.max_touch_height - lowest;
    const vec3 drop = v_scale(w->mover.up, -f_max(depth, 0));
    float fraction;
    contact below;
    if (!colli_mover_sweep(&w->mover, at, drop, &fraction, &below)) return false;
    *height = colli_touch_height(w, v_along(at, drop, fraction), &below);
    return *height >= lowest;
}

/* A fast walker can pass over several stairs in one move, and end too high to snap down. So if the
 * snap fails, look for stairs under the walker's path, and snap again from the last of them. */
static bool walk_and_probe(walker *w, vec3 wish)
{
    const mover *m = &w->mover;
    const vec3 start = m->at;
    const float start_height = w->progress.footing_height;
    if (walk_and_snap(w, wish)) return true;
    const vec3 walked = v_sub(m->at, start), across = horizontal(w, walked);
    const float spacing = f_min(2 * w->limits.stride, 0.5f * snap_depth(w));
    if (!w->style.snaps || spacing <= 0 || v_length(across) <= spacing) return false;

    const int intervals = (int)f_min(v_length(across) / spacing + 1, MAX_PROBE_INTERVALS);
    const vec3 from = v_along(start, m->up, f_max(height_of(w, walked), 0));
    float height = f_max(start_height, w->progress.footing_height);
    for (int i = 1; i < intervals; i++)
        if (!probe_ground(w, v_along(from, across, (float)i / (float)intervals), &height))
            return false;
    if (height + m->skin >= w->progress.footing_height) return false;
    w->progress.footing_height = height;
    return colli_snap_down(w, start, wish, snap_depth(w));
}

/* The body has just walked from `start` off a ledge. This returns the horizontal direction back to
 * the ledge. It finds the side of the ledge by sweeping down, and then back. */
static vec3 toward_ledge(const walker *w, vec3 start)
{
    const mover *m = &w->mover;
    const vec3 down = v_scale(m->up, -w->limits.stride), back = horizontal(w, v_sub(start, m->at));
    const vec3 further_back = v_along(back, colli_unit(back), w->limits.stride);
    float fraction;
    contact face;
    if (colli_mover_sweep(m, m->at, down, &fraction, &face) ||
        colli_mover_sweep(m, v_add(m->at, down), further_back, &fraction, &face))
        return colli_unit(horizontal(w, v_neg(face.separation.normal)));
    return colli_unit(back);
}

/* Whether the ground will still be a contact in the next move. Contacts normally come from a search
 * around the body. A sweep can add one that the search missed, but that one is not kept. */
static bool has_lasting_ground(const walker *w)
{
    const contact *under = colli_underfoot(w);
    return under && !came_from_sweep(&w->mover, under);
}

/* Each time that the walker would fall, undo the move and treat that edge as a wall. */
static NO_INLINE bool walk_guarded(walker *w, vec3 wish)
{
    const vec3 start = w->mover.at;
    const walk_progress before = w->progress;
    vec3 walls[MAX_GUARD_TRIES], safe = wish;
    for (uint32_t tries = 0; tries < MAX_GUARD_TRIES && !v_is_zero(safe); tries++) {
        if (walk_and_probe(w, safe) && has_lasting_ground(w)) return true;
        walls[tries] = toward_ledge(w, start);
        colli_go_back(w, start, &before);
        w->last_wall.was_hit = w->last_ceiling.was_hit = false;
        safe = colli_cone_project(walls, tries + 1, wish, CONE_GIVE_STRICT);
    }
    /* No way is safe, so stand still. Perching keeps the body from sliding off an edge. */
    w->progress.perched = true;
    return walk_and_probe(w, v_splat(0));
}

bool colli_walk(walker *w, vec3 wish)
{
    return w->style.guards_edges ? walk_guarded(w, wish) : walk_and_probe(w, wish);
}
