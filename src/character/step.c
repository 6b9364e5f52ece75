/* Stepping up. Whether something is a step is judged by looking a fixed way past it, so the
 * answer is the same at any speed and tick rate; the body then goes only as far as it asked. */
#include "character/character.h"

#define STEP_LOOKS                                                                                 \
    3 /* strides; enough for the longest steep slope that is no higher than a step                 \
       */

typedef enum outlook { OUTLOOK_FOOTING, OUTLOOK_NONE, OUTLOOK_BARRED } outlook;

static float step_limit(const colli_character *c)
{
    return c->now.footing + c->step_height + mover_inner(&c->mover);
}

/* What lies under the raised body, a little way along a level unit vector. */
static outlook look_ahead(const colli_character *c, vec3 raised, vec3 direction)
{
    const mover *m = &c->mover;
    vec3 stride = v_scale(direction, c->stride), at = raised;
    vec3 drop = v_scale(m->up, height_of(c, v_sub(m->at, raised)) - 2 * m->skin);
    for (int look = 0; look < STEP_LOOKS; look++) {
        float fraction;
        contact hit;
        bool barred = colli_mover_sweep(m, at, stride, &fraction, &hit);
        if (f_less(fraction * c->stride, 2 * m->skin)) return OUTLOOK_BARRED;
        at = v_along(at, stride, fraction);
        if (!colli_mover_sweep(m, at, drop, &fraction, &hit)) return OUTLOOK_FOOTING;
        if (f_less(step_limit(c), colli_touch_height(c, v_along(at, drop, fraction), &hit))) break;
        if (is_floor(c, &hit)) return OUTLOOK_FOOTING;
        if (f_less(step_limit(c), top_of(c, &hit))) break;
        if (barred) return OUTLOOK_BARRED;
    }
    return OUTLOOK_NONE;
}

/* Where to lift the body so that it gets over a contact, if anywhere. */
static bool find_lift(const colli_character *c, const contact *riser, vec3 wish, vec3 *raised)
{
    const mover *m = &c->mover;
    float clear = 1.5f * m->skin - feet_height(c), full = c->now.footing + c->step_height + clear;
    if (!f_less(0, full)) return false;
    clearance above =
        m->methods->measure(&m->body, v_along(m->at, m->up, full), &riser->with.piece.solid,
                            &riser->with.face, m->skin * TOUCH_REACH);
    if (f_less(above.gap, m->skin * TOUCH_REACH)) return false;

    /* A lintel may bar the full lift, yet leave room for a smaller one. */
    const float lifts[3] = {full, top_of(c, riser) + clear, 0.5f * full};
    vec3 inward = colli_unit(level_part(c, v_neg(riser->apart.normal)));
    for (int i = 0; i < 3; i++) {
        if (i > 0 && !(f_less(lifts[i], full) && f_less(0, lifts[i]))) continue;
        float fraction;
        contact hit;
        colli_mover_sweep(m, m->at, v_scale(m->up, lifts[i]), &fraction, &hit);
        if (!f_less(0, fraction)) return false;
        *raised = v_along(m->at, m->up, fraction * lifts[i]);
        outlook ahead = look_ahead(c, *raised, inward);
        /* A wall beside a slanting step may bar the straight way in. */
        vec3 heading = colli_unit(wish);
        float slant = v_dot(heading, inward);
        if (ahead == OUTLOOK_BARRED && f_less(0.25f, slant) && f_less(slant, 0.99f) &&
            look_ahead(c, *raised, heading) == OUTLOOK_FOOTING)
            return true;
        if (ahead != OUTLOOK_BARRED) return ahead == OUTLOOK_FOOTING;
    }
    return false;
}

/* Up, along and down again. False if that gets no further than `way`, or ends too high. */
static bool climb(colli_character *c, vec3 raised, vec3 wish, vec3 way)
{
    mover *m = &c->mover;
    const vec3 start = m->at;
    m->at = raised;
    colli_mover_touch(m);
    float left = 1;
    for (int round = 0; round < 3 && f_less(0, left); round++) {
        course along = colli_steer(c, wish, false);
        if (v_is_zero(along.level)) break;
        left *= 1 - colli_mover_leg(m, v_scale(along.level, left));
    }
    float gained = v_dot(v_sub(v_sub(m->at, raised), way), wish);
    if (!f_less(SMALLEST_SLIDE * SMALLEST_SLIDE * v_dot(wish, wish), gained)) return false;

    float limit = step_limit(c);
    bool landed = f_less(colli_mover_leg(m, v_sub(start, raised)), 1);
    const contact *under = colli_underfoot(c);
    if (landed && under && f_less(limit, colli_touch_height(c, m->at, under))) return false;
    if (!colli_find_footing(c)) c->now.perched = landed;
    c->now.stepped += height_of(c, v_sub(m->at, start));
    return true;
}

float colli_step_up(colli_character *c, vec3 wish, vec3 way)
{
    const mover *m = &c->mover;
    float give = 2 * CONE_GIVE * sum_of_sizes(wish);
    for (uint32_t i = 0; i < m->touching.count; i++) {
        const contact *riser = &m->touching.list[i];
        vec3 raised;
        if (is_floor(c, riser) || f_less(uprightness(c, riser), RISER_COSINE) ||
            f_less(give, v_dot(riser->apart.normal, way)) || !find_lift(c, riser, wish, &raised))
            continue;
        const vec3 start = m->at;
        const progress before = c->now;
        float share = f_min(c->stride / v_length(wish), 1);
        if (climb(c, raised, v_scale(wish, share), v_scale(way, share))) return share;
        go_back(c, start, before);
    }
    return 0;
}
