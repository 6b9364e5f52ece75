/* What counts as footing, and following the ground down. */
#include "character/character.h"

#define SNAP_ROUNDS 5

float colli_touch_height(const colli_character *c, vec3 at, const contact *t)
{
    const convex *body = &c->mover.body;
    float facing = uprightness(c, t), below = c->half_height;
    if (body->kind == CONVEX_ROUND) below -= body->radius * (1 - facing);
    else if (body->kind != CONVEX_ALIGNED_BOX)
        below = -height_of(c, colli_convex_support(body, v_neg(t->apart.normal)));
    return height_of(c, at) - below - t->apart.gap * facing;
}

/* Steep faces hold a body between them if it could slide no faster than on walkable ground. */
static bool is_held(const colli_character *c)
{
    if (c->mover.touching.count < 2) return false;
    vec3 fall = colli_mover_project(&c->mover, v_neg(c->mover.up));
    return f_less(v_dot(fall, fall), c->slope_sine * c->slope_sine);
}

const contact *colli_underfoot(const colli_character *c)
{
    const contact *best = NULL;
    float most = 0;
    for (uint32_t i = 0; i < c->mover.touching.count; i++) {
        const contact *t = &c->mover.touching.list[i];
        float facing = uprightness(c, t);
        if (!f_less(most, facing)) continue;
        most = facing;
        best = t;
    }
    return best;
}

bool colli_find_footing(colli_character *c)
{
    const contact *under = colli_underfoot(c);
    if (!under) return false;
    if (is_floor(c, under)) c->now.footing = colli_touch_height(c, c->mover.at, under);
    else if (is_held(c)) c->now.footing = feet_height(c);
    else return false;
    c->now.perched = false;
    return true;
}

/* Whether sliding to where it is has lost all the headway, or most of the way, made up to `walked`.
 */
static bool undoes_walk(const colli_character *c, vec3 setout, vec3 walked, vec3 wish)
{
    vec3 made = level_part(c, v_sub(walked, setout)), kept = v_sub(c->mover.at, setout);
    return !f_less(0, v_dot(kept, wish)) || f_less(v_dot(kept, made), 0.25f * v_dot(made, made));
}

/* It slides down as gravity would, and keeps the result if that ends on footing. It stays perched
 * on the first steep thing under it instead if it is walking away from that, as off the edge of a
 * step, or if sliding would undo its walk from `setout`, which it would only repeat. */
bool colli_snap_down(colli_character *c, vec3 setout, vec3 wish, float depth)
{
    mover *m = &c->mover;
    const vec3 start = m->at;
    const progress before = c->now;
    float lowest = before.footing - depth - m->skin;
    vec3 perch = start;
    bool met_steep = false, may_perch = false, disturbed = false;
    for (int round = 0; round < SNAP_ROUNDS; round++) {
        const contact *under = colli_underfoot(c);
        if (under && !met_steep && f_less(CONE_GIVE, uprightness(c, under))) {
            met_steep = true;
            may_perch = !f_less(v_dot(under->apart.normal, wish), -CONE_GIVE * sum_of_sizes(wish));
            perch = m->at;
        }
        vec3 way = colli_mover_project(m, v_neg(m->up));
        float room = feet_height(c) + c->bulge - lowest, sink = -height_of(c, way);
        if (!f_less(0, room) || !f_less(0, sink)) break;
        float fraction = colli_mover_leg(m, v_scale(way, room / sink));
        disturbed = true;
        if (colli_find_footing(c)) {
            if (f_less(c->now.footing, lowest)) break;
            if (may_perch || (met_steep && undoes_walk(c, setout, start, wish))) {
                go_back(c, perch, before);
                c->now.perched = true;
            }
            c->now.stepped += height_of(c, v_sub(m->at, start));
            mark_path(c);
            return true;
        }
        if (!f_less(fraction, 1)) break;
    }
    if (disturbed) go_back(c, start, before);
    return false;
}
