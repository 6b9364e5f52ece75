/* What counts as footing, and following the ground down. */
#include "character/character.h"

#define SNAP_ROUNDS 5
#define MAX_STRAYED 4 /* strides: one more than a step can take */

float colli_touch_height(const colli_character *c, vec3 at, const contact *t)
{
    const convex *body = t->with.body;
    float facing = uprightness(c, t), below = c->half_height;
    if (body->kind == CONVEX_ROUND) below -= body->radius * (1 - facing);
    else if (body->kind != CONVEX_ALIGNED_BOX)
        below = -height_of(c, colli_convex_support(body, v_neg(t->separation.normal)));
    return height_of(c, at) - below - t->separation.gap * facing;
}

bool colli_surface_has(const colli_character *c, const contact *t, uint32_t rule)
{
    const piece_name *name = &t->with.piece.name;
    const uint32_t materials = rule == COLLI_COLLIDER_NO_WALK ? c->options.no_walk_materials
                                                              : c->options.no_step_materials;
    return name->material & materials || c->world->colliders[name->collider - 1].given.flags & rule;
}

/* Steep faces hold a body between them if it could slide no faster than on walkable ground. */
static bool is_held(const colli_character *c)
{
    if (c->mover.contacts.count < 2) return false;
    vec3 fall = colli_mover_project(&c->mover, v_neg(c->mover.up));
    return f_less(v_dot(fall, fall), c->slope_sine * c->slope_sine);
}

const contact *colli_underfoot(const colli_character *c)
{
    const contact *best = NULL;
    float most = 0;
    for (uint32_t i = 0; i < c->mover.contacts.count; i++) {
        const contact *t = &c->mover.contacts.list[i];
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
    c->now.strayed = 0;
    return true;
}

/* Whether sliding to where it is has lost all the headway, or most of the way, made up to `walked`.
 */
static bool undoes_walk(const colli_character *c, vec3 setout, vec3 walked, vec3 wish)
{
    vec3 made = level_part(c, v_sub(walked, setout)), kept = v_sub(c->mover.at, setout);
    return !f_less(0, v_dot(kept, wish)) || f_less(v_dot(kept, made), 0.25f * v_dot(made, made));
}

typedef struct descent_notes {
    bool met_steep, pressed; /* the wish points into what is steep */
    vec3 perch;              /* where it first met that */
} descent_notes;

/* Slides down as gravity would. */
static bool slide_to_footing(colli_character *c, vec3 wish, float lowest, descent_notes *notes)
{
    mover *m = &c->mover;
    for (int round = 0; round < SNAP_ROUNDS; round++) {
        const contact *under = colli_underfoot(c);
        if (under && !notes->met_steep && f_less(CONE_GIVE, uprightness(c, under))) {
            c->perch = *under;
            *notes = (descent_notes){
                true, f_less(v_dot(under->separation.normal, wish), -CONE_GIVE * v_l1_norm(wish)),
                m->at};
        }
        vec3 way = colli_mover_project(m, v_neg(m->up));
        float room = feet_height(c) + c->bulge - lowest, sink = -height_of(c, way);
        if (!f_less(0, room) || !f_less(0, sink)) break;
        float fraction = colli_mover_move(m, v_scale(way, room / sink));
        if (colli_find_footing(c)) return !f_less(c->now.footing, lowest);
        if (!f_less(fraction, 1)) break;
    }
    return false;
}

/* It stays perched on the first steep thing under it, rather than slide, in two cases. Walking away
 * from it with footing below, it is on the edge of a step. Walking into it, a slide would undo the
 * walk from `setout`, which it would only repeat; but that holds it up only near its last footing.
 */
bool colli_snap_down(colli_character *c, vec3 setout, vec3 wish, float depth)
{
    mover *m = &c->mover;
    const vec3 start = m->at;
    const progress before = c->now;
    descent_notes notes = {false, false, start};
    bool landed = slide_to_footing(c, wish, before.footing - depth - m->skin, &notes);
    bool stays =
        landed ? notes.met_steep && (!notes.pressed || undoes_walk(c, setout, start, wish))
               : notes.pressed && !c->guarding && f_less(before.strayed, MAX_STRAYED * c->stride);
    if (stays || !landed) go_back(c, stays ? notes.perch : start, before);
    if (!stays && !landed) return false;
    /* It may have been a hit, which a search for contacts does not find again. */
    if (stays && !colli_underfoot(c)) m->contacts.list[m->contacts.count++] = c->perch;
    c->now.perched = stays;
    c->now.stepped += height_of(c, v_sub(m->at, start));
    mark_path(c);
    return true;
}
