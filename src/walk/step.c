/* Stepping up. As in Quake, the body goes up, along and down:
 *
 *      raised o - - - > o
 *             ^         v
 *             o  |--------  tread
 *     -----------| riser
 *
 * A step has two stages. First, find_lift() checks that there is a tread behind the riser. It does
 * not move the body, and it always looks the same distance ahead, so speed does not change what
 * counts as a step. Then climb() moves the body up, along by the wish, and down. If the wish is too
 * short to reach the tread, a capsule is left perched on the edge, and goes on in the next move. */
#include "walk/step.h"

#include "walk/ground.h"

/* A riser may slant, so its tread may be further ahead than one stride. Look this far at most. */
#define MAX_LOOK_STRIDES 3
#define MAX_CLIMB_SWEEPS 3

/* A riser may overhang by about six degrees. */
#define RISER_COSINE (-0.1f)

/* A wall is met head on if it faces the walker within 18 degrees. Any other is a side wall. */
#define HEAD_ON_COSINE 0.95f

typedef enum sighting { SAW_STEP, SAW_NO_STEP, SAW_LOW_CEILING, SAW_SIDE_WALL } sighting;

static float highest_tread(const walker *w)
{
    return w->progress.footing_height + w->limits.step_height + mover_inner(&w->mover);
}

/* Says what kind of surface has blocked the raised body. */
static sighting classify_blocker(const walker *w, const contact *c, vec3 direction)
{
    const mover *m = &w->mover;
    const float bottom = -colli_convex_extent(&c->with.piece.solid, v_neg(m->up));
    if (bottom > height_of(w, v_add(m->at, m->middle)) || up_cosine(w, c) < RISER_COSINE)
        return SAW_LOW_CEILING;
    return v_dot(as_vertical_wall(w, c), direction) > -HEAD_ON_COSINE ? SAW_SIDE_WALL : SAW_NO_STEP;
}

/* Looks for a tread. Each round sweeps the raised body one stride ahead, and then down. If a wall
 * blocks the way ahead, `wall_normal` gets its normal. */
static sighting look_ahead(const walker *w, vec3 raised, vec3 direction, vec3 *wall_normal)
{
    const mover *m = &w->mover;
    const vec3 stride = v_scale(direction, w->limits.stride);
    const vec3 drop = v_scale(m->up, height_of(w, v_sub(m->at, raised)) - 2 * m->skin);
    vec3 at = raised;
    for (int look = 0; look < MAX_LOOK_STRIDES; look++) {
        float fraction;
        contact hit;
        const bool blocked = colli_mover_sweep(m, at, stride, &fraction, &hit);
        const sighting ahead = blocked ? classify_blocker(w, &hit, direction) : SAW_NO_STEP;
        if (blocked) *wall_normal = hit.separation.normal;
        if (fraction * w->limits.stride < 2 * m->skin) return ahead;
        at = v_along(at, stride, fraction);

        /* If nothing is below, the body has cleared a thin rail. That counts as a step too. */
        if (!colli_mover_sweep(m, at, drop, &fraction, &hit)) return SAW_STEP;
        const vec3 landing = v_along(at, drop, fraction);
        /* Use the face's normal, so that a seam in a steep slope is not mistaken for a floor. */
        mover_prefer_face(m, landing, &hit.with, CRAMPED_GAP, &hit.separation);
        if (colli_touch_height(w, landing, &hit) > highest_tread(w)) break;
        if (is_floor(w, &hit)) return SAW_STEP;
        if (top_of(w, &hit) > highest_tread(w)) break;
        if (blocked) return ahead;
    }
    return SAW_NO_STEP;
}

/* A quick test for a tall riser. Imagine the body sliding up the riser until it has gained the
 * height `lift`. If the two still touch there, the riser is too tall. */
static bool riser_is_too_tall(const walker *w, const contact *riser, float lift)
{
    const mover *m = &w->mover;
    const candidate *t = &riser->with;
    const float cosine = up_cosine(w, riser), reach = TOUCH_REACH * m->skin;
    const vec3 uphill = v_along(m->up, riser->separation.normal, -cosine);
    const vec3 lifted = v_along(m->at, uphill, lift / (1 - cosine * cosine));
    return m->methods->measure(t->body, lifted, &t->piece.solid, &t->face, reach).gap < reach;
}

/* A quick test for a tall wall of small triangles: is there still a wall just above the highest
 * step that the walker can take? */
static bool wall_continues_above(const walker *w, const contact *riser)
{
    const mover *m = &w->mover;
    if (f_abs(up_cosine(w, riser)) > VERTICAL_COSINE) return false;
    colli_hit touch;
    touch.normal = riser->separation.normal;
    m->methods->witness(riser->with.body, m->at, riser, &touch);
    const float rise = highest_tread(w) + 2 * m->skin - height_of(w, touch.point);
    return colli_mover_finds_wall(m, v_along(touch.point, m->up, rise), touch.normal);
}

/* A riser may be a wall, a steep slope or a NO_WALK slope. Overhangs and level surfaces are not
 * risers. */
static bool may_be_riser(const walker *w, const contact *c)
{
    const float cosine = up_cosine(w, c);
    return !is_floor(w, c) && cosine >= RISER_COSINE && cosine < LEVEL_COSINE &&
           !surface_has(w, c, SURFACE_NO_STEP);
}

/* How far the body must rise to have its feet just above a tread. */
static float lift_to_clear(const walker *w, float tread_height)
{
    return tread_height + (1.5f * w->mover.skin - feet_height(w));
}

/* Returns whether a contact is the riser of a step. If so, `raised` is where to lift the body. */
static bool find_lift(const walker *w, const contact *riser, vec3 *raised)
{
    const mover *m = &w->mover;
    const float full = lift_to_clear(w, w->progress.footing_height + w->limits.step_height);
    if (full <= 0 || riser_is_too_tall(w, riser, full) || wall_continues_above(w, riser))
        return false;
    const float headroom = full * mover_reach(m, m->at, v_scale(m->up, full));

    /* Try the highest lift first. If a low doorway blocks the body there, a lower lift may fit. */
    const float lifts[3] = {headroom, lift_to_clear(w, top_of(w, riser)), 0.5f * full};
    const vec3 inward = colli_unit(horizontal(w, v_neg(riser->separation.normal)));
    for (int i = 0; i < 3; i++) {
        if (lifts[i] <= 0 || (i > 0 && lifts[i] >= headroom)) continue;
        *raised = v_along(m->at, m->up, lifts[i]);
        vec3 wall = inward;
        sighting seen = look_ahead(w, *raised, inward, &wall);
        /* If the riser meets a side wall at a slant, look along that wall instead. */
        if (seen == SAW_SIDE_WALL) {
            const vec3 along_wall = colli_unit(v_across(inward, colli_unit(horizontal(w, wall))));
            seen = look_ahead(w, *raised, along_wall, &wall);
        }
        if (seen != SAW_LOW_CEILING) return seen == SAW_STEP;
    }
    return false;
}

/* Moves the body up to `raised`, along by `wish`, and down. The step must get further than the
 * plain slide `without_step` would. If the step fails, this returns false, and the caller undoes
 * it. */
static bool climb(walker *w, vec3 raised, vec3 wish, vec3 without_step)
{
    mover *m = &w->mover;
    const vec3 start = m->at;
    m->at = raised;
    colli_mover_find_contacts(m);
    float left = 1;
    for (int round = 0; round < MAX_CLIMB_SWEEPS && left > 0; round++) {
        const vec3 along = colli_steer(w, wish, false).wish;
        if (v_is_zero(along)) break;
        left *= 1 - colli_mover_move(m, v_scale(along, left));
    }
    const float gained = v_dot(v_sub(v_sub(m->at, raised), without_step), wish);
    if (gained <= MIN_SLIDE_FRACTION * MIN_SLIDE_FRACTION * v_length_squared(wish)) return false;

    const bool landed = colli_mover_move(m, v_sub(start, raised)) < 1;
    const contact *under = colli_underfoot(w);
    if (landed && under && colli_touch_height(w, m->at, under) > highest_tread(w)) return false;
    if (landed && under && surface_has(w, under, SURFACE_NO_STEP) &&
        v_dot(v_sub(m->at, start), m->up) > m->skin)
        return false;
    if (!colli_find_footing(w)) w->progress.perched = landed;
    w->progress.stepped += height_of(w, v_sub(m->at, start));
    return true;
}

bool colli_is_step(const walker *w, const contact *c)
{
    vec3 raised;
    return w->limits.step_height > 0 && may_be_riser(w, c) && find_lift(w, c, &raised);
}

float colli_step_up(walker *w, vec3 wish, steered_move *way, bool follow_down)
{
    const mover *m = &w->mover;
    for (uint32_t i = 0; i < m->contacts.count; i++) {
        const contact *riser = &m->contacts.list[i];
        vec3 raised;
        const bool runs_along =
            v_dot(riser->separation.normal, way->wish) <= 2 * CONE_GIVE * v_l1_norm(wish);
        if (!runs_along || !may_be_riser(w, riser) || !find_lift(w, riser, &raised)) continue;
        const vec3 start = m->at;
        const walk_progress before = w->progress;
        /* A step goes at most one stride ahead. The caller walks the rest of the wish. */
        const float used = f_min(w->limits.stride / v_length(wish), 1);
        if (climb(w, raised, v_scale(wish, used), v_scale(way->wish, used))) return used;
        colli_go_back(w, start, &before);
        /* `way->ramp` pointed at one of the old contacts, so steer again. */
        *way = colli_steer(w, wish, follow_down);
    }
    return 0;
}
