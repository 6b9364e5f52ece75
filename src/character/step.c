/* Stepping up. Whether something is a step is judged by looking a fixed way past it, so the
 * answer is the same at any speed and tick rate; the body then goes only as far as it asked. */
#include "character/character.h"

/* Strides: enough for the longest steep slope that is no higher than a step. */
#define STEP_LOOKS 3

typedef enum step_verdict {
    AHEAD_PASSABLE,
    AHEAD_NONE,
    AHEAD_LINTEL,
    AHEAD_SIDE_WALL
} step_verdict;

static float step_limit(const colli_character *c)
{
    return c->now.footing + c->step_height + mover_inner(&c->mover);
}

/* What it is that bars the raised body's way. */
static step_verdict classify_blocker(const colli_character *c, const contact *bar, vec3 direction)
{
    float bottom = -colli_convex_extent(&bar->with.piece.solid, v_neg(c->mover.up));
    if (f_less(height_of(c, v_add(c->mover.at, c->mover.middle)), bottom) ||
        f_less(uprightness(c, bar), RISER_COSINE))
        return AHEAD_LINTEL;
    return f_less(-SAME_WALL_COSINE, v_dot(bar->separation.normal, direction)) ? AHEAD_SIDE_WALL
                                                                               : AHEAD_NONE;
}

/* What lies under the raised body, a little way along a level unit vector. `bar_normal` is set if
 * something bars the way. */
static step_verdict look_ahead(const colli_character *c, vec3 raised, vec3 direction,
                               vec3 *bar_normal)
{
    const mover *m = &c->mover;
    vec3 stride = v_scale(direction, c->stride), at = raised;
    vec3 drop = v_scale(m->up, height_of(c, v_sub(m->at, raised)) - 2 * m->skin);
    for (int look = 0; look < STEP_LOOKS; look++) {
        float fraction;
        contact hit;
        bool barred = colli_mover_sweep(m, at, stride, &fraction, &hit);
        step_verdict bar = barred ? classify_blocker(c, &hit, direction) : AHEAD_NONE;
        if (barred) *bar_normal = hit.separation.normal;
        if (f_less(fraction * c->stride, 2 * m->skin)) return bar;
        at = v_along(at, stride, fraction);
        if (!colli_mover_sweep(m, at, drop, &fraction, &hit)) return AHEAD_PASSABLE;
        vec3 landing = v_along(at, drop, fraction);
        /* Or a seam could pass for a floor. A sweep that it stops can end well inside the skin. */
        mover_prefer_face(m, landing, &hit.with, CRAMPED_GAP, &hit.separation);
        if (f_less(step_limit(c), colli_touch_height(c, landing, &hit))) break;
        if (is_floor(c, &hit)) return AHEAD_PASSABLE;
        if (f_less(step_limit(c), top_of(c, &hit))) break;
        if (barred) return bar;
    }
    return AHEAD_NONE;
}

/* Whether a piece alone goes on for the whole of a lift, as most walls and slopes do. */
static bool is_too_tall(const colli_character *c, const contact *riser, float lift)
{
    const mover *m = &c->mover;
    float facing = uprightness(c, riser), reach = TOUCH_REACH * m->skin;
    vec3 uphill = v_along(m->up, riser->separation.normal, -facing);
    vec3 above = v_along(m->at, uphill, lift / (1 - facing * facing));
    return f_less(
        m->methods
            ->measure(riser->with.body, above, &riser->with.piece.solid, &riser->with.face, reach)
            .gap,
        reach);
}

typedef struct spot_search {
    visitor base;
    convex ball;
} spot_search;

static void meet_at_spot(visitor *v, piece *p)
{
    const spot_search *search = (spot_search *)v;
    if (v_is_zero(p->front) &&
        f_less(colli_convex_separate(&search->ball, v->from, &p->solid, 0).gap, 0))
        v->limit = -1;
}

/* Whether a wall of many pieces goes on above the highest step. Looking at one spot tells that,
 * where sweeping the body at it would meet every piece. */
static bool wall_continues_above(const colli_character *c, const contact *riser)
{
    const mover *m = &c->mover;
    if (f_less(PLUMB_COSINE, f_abs(uprightness(c, riser)))) return false;
    colli_hit touch = {.normal = riser->separation.normal};
    m->methods->witness(riser->with.body, m->at, riser, &touch);
    /* A little in front, since a ball that the wall cuts in half is the slow case. */
    vec3 spot = v_along(touch.point, touch.normal, 0.5f * mover_inner(m));
    spot = v_along(spot, m->up, step_limit(c) + 2 * m->skin - height_of(c, spot));
    spot_search search = {.base = {.meet = meet_at_spot,
                                   .from = spot,
                                   .half = v_splat(m->skin),
                                   .limit = 1,
                                   .skip_materials = m->skip_materials},
                          .ball = {.kind = CONVEX_ROUND, .radius = mover_inner(m)}};
    m->scene->visit(m->scene, m->origin, &search.base);
    return f_less(search.base.limit, 0);
}

/* Where to lift the body so that it gets over a contact, if anywhere. */
static bool find_lift(const colli_character *c, const contact *riser, vec3 *raised)
{
    const mover *m = &c->mover;
    float clear = 1.5f * m->skin - feet_height(c), full = c->now.footing + c->step_height + clear;
    if (!f_less(0, full) || is_too_tall(c, riser, full) || wall_continues_above(c, riser))
        return false;

    /* A lintel may bar the full lift, yet leave room for a smaller one. */
    const float lifts[3] = {full, top_of(c, riser) + clear, 0.5f * full};
    vec3 inward = colli_unit(level_part(c, v_neg(riser->separation.normal)));
    float room;
    contact hit;
    colli_mover_sweep(m, m->at, v_scale(m->up, full), &room, &hit);
    room *= full;
    for (int i = 0; i < 3; i++) {
        float lift = i ? lifts[i] : room;
        if (!f_less(0, lift) || (i && !f_less(lift, room))) continue;
        *raised = v_along(m->at, m->up, lift);
        vec3 bar = inward;
        step_verdict ahead = look_ahead(c, *raised, inward, &bar);
        /* A wall beside a slanting step bars the straight way in, but not the way along it. */
        if (ahead == AHEAD_SIDE_WALL)
            ahead = look_ahead(c, *raised,
                               colli_unit(v_across(inward, colli_unit(level_part(c, bar)))), &bar);
        if (ahead != AHEAD_LINTEL) return ahead == AHEAD_PASSABLE;
    }
    return false;
}

/* Up, along and down again. False if that gets no further than `way`, or ends too high. */
static bool climb(colli_character *c, vec3 raised, vec3 wish, vec3 way)
{
    mover *m = &c->mover;
    const vec3 start = m->at;
    m->at = raised;
    colli_mover_find_contacts(m);
    float left = 1;
    for (int round = 0; round < 3 && f_less(0, left); round++) {
        steered_move along = colli_steer(c, wish, false);
        if (v_is_zero(along.level)) break;
        left *= 1 - colli_mover_move(m, v_scale(along.level, left));
    }
    float gained = v_dot(v_sub(v_sub(m->at, raised), way), wish);
    if (!f_less(MIN_SLIDE_FRACTION * MIN_SLIDE_FRACTION * v_dot(wish, wish), gained)) return false;

    float limit = step_limit(c);
    bool landed = f_less(colli_mover_move(m, v_sub(start, raised)), 1);
    const contact *under = colli_underfoot(c);
    if (landed && under && f_less(limit, colli_touch_height(c, m->at, under))) return false;
    if (!colli_find_footing(c)) c->now.perched = landed;
    c->now.stepped += height_of(c, v_sub(m->at, start));
    return true;
}

float colli_step_up(colli_character *c, vec3 wish, steered_move *way, bool follow_down)
{
    const mover *m = &c->mover;
    float give = 2 * CONE_GIVE * v_l1_norm(wish);
    for (uint32_t i = 0; i < m->contacts.count; i++) {
        const contact *riser = &m->contacts.list[i];
        vec3 raised;
        if (is_floor(c, riser) || f_less(uprightness(c, riser), RISER_COSINE) ||
            f_less(give, v_dot(riser->separation.normal, way->level)) ||
            surface_has(c, riser, COLLI_COLLIDER_NO_STEP) || !find_lift(c, riser, &raised))
            continue;
        const vec3 start = m->at;
        const progress before = c->now;
        float share = f_min(c->stride / v_length(wish), 1);
        if (climb(c, raised, v_scale(wish, share), v_scale(way->level, share))) return share;
        go_back(c, start, before);
        *way = colli_steer(c, wish, follow_down);
    }
    return 0;
}
