/* Spreading out characters that were put in the same place. */
#include "character/spread.h"

#include "character/form.h"

#define MAX_SPREAD_STEPS 16 /* each as long as the body is wide */

typedef struct body_search {
    visitor base;
    const mover *mover;
    vec3 offset; /* from the character that was found */
} body_search;

static void try_body(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    body_search *search = (body_search *)v;
    const mover *m = search->mover;
    const collider *other = &world->colliders[slot];
    if (!other->is_body || !colli_body_meets(world, m, other, m->at, m->at, CRAMPED_GAP * m->skin))
        return;
    search->offset = v_sub(m->at, v_sub(other->place.origin, origin));
    v->limit = -1;
}

/* The search stops at the first character, so a pile costs no more than a pair. */
static bool is_in_a_body(const body *b, vec3 *offset)
{
    const mover *m = &b->walker.mover;
    body_search search = {colli_body_visitor(m, m->at, m->at, m->skin), m, {0, 0, 0}};
    world_view view = b->view;
    view.any_order = !offset;
    colli_world_each(&view, m->origin, &search.base, try_body);
    if (offset) *offset = search.offset;
    return search.base.limit < 0;
}

static void visit_scenery(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    if (!view->world->colliders[slot].is_body) colli_collider_visit(view->world, slot, origin, v);
}

/* Each character turns by the golden angle from the one before, which fills a disc evenly. */
static vec3 spread_direction(const body *b)
{
    const uint32_t turn = (b->view.ignored + 13 * b->state.spread_tries) * 0x9e3779b9u;
    const vec3 up = b->walker.mover.up, ahead = colli_perpendicular(up);
    float sine, cosine;
    colli_sin_cos((float)(turn >> 16) * (FULL_TURN / 65536), &sine, &cosine);
    return v_along(v_scale(ahead, cosine), v_cross(up, ahead), sine);
}

bool colli_spread(body *b)
{
    mover *m = &b->walker.mover;
    vec3 offset;
    if (!is_in_a_body(b, &offset)) return true;
    const float radius = body_radius(b);
    const bool is_off_centre = !b->state.spread_tries && v_length(offset) > radius;
    const vec3 step = v_scale(is_off_centre ? colli_unit(offset) : spread_direction(b), 2 * radius);
    const vec3 start = m->at;
    world_view view = b->view;
    view.take = visit_scenery;
    colli_body_use_scene(b, &view.base);
    colli_mover_find_contacts(m);
    const int steps = colli_mover_find_room(m, true) ? MAX_SPREAD_STEPS : 0;
    bool is_free = false;
    vec3 back = v_splat(0);
    for (int i = 0; i < steps && !is_free; i++) {
        const vec3 before = m->at;
        colli_mover_slide_by(m, step, NULL);
        back = v_sub(before, m->at);
        is_free = !is_in_a_body(b, NULL);
    }
    /* Take back as much of the last step as the other characters allow. */
    float fraction = 0;
    contact hit;
    view.take = b->view.take;
    if (is_free) colli_mover_sweep(m, m->at, back, &fraction, &hit);
    m->at = is_free ? v_along(m->at, back, fraction) : start;
    colli_body_use_scene(b, NULL);
    b->knows_contacts = false;
    b->state.spread_tries = is_free ? 0 : b->state.spread_tries + 1;
    return is_free;
}

void colli_spawn(body *b)
{
    b->state.spawning = !colli_spread(b);
    colli_mover_find_contacts(&b->walker.mover);
    if (!b->state.spawning) colli_mover_find_room(&b->walker.mover, true);
    b->walker.path[0] = b->walker.mover.at; /* The body crossed no trigger to get here. */
}
