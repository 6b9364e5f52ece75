/* Spreading out characters that were put in the same place. */
#include "character/spread.h"

#include "character/form.h"

#define MAX_SPREAD_STEPS 16 /* each as long as the body is wide */

/* A body that is inside this many others is in a pile. It ignores them, since
 * otherwise every one in the pile would have to measure all the rest. */
#define MAX_PILE 8

/* Each character turns by the golden angle from the one before, which fills a disc evenly. */
static vec3 spread_direction(const body *b)
{
    const uint32_t turn =
        ((b->options.key ? b->options.key : b->view.ignored) + 13 * b->state.spread_tries) *
        0x9e3779b9u;
    return colli_heading(b->walker.mover.up, (float)(turn >> 16) * (FULL_TURN / 65536));
}

bool colli_spread(body *b)
{
    mover *m = &b->walker.mover;
    vec3 offset = v_splat(0);
    if (!colli_world_finds_bodies(&b->view, m, 1, b->state.spread_tries ? NULL : &offset))
        return true;
    const float radius = body_radius(b);
    if (v_length(offset) <= radius) offset = spread_direction(b);
    mover_lock(m, &offset);
    const vec3 step = v_scale(colli_unit(offset), 2 * radius);
    const vec3 start = m->at;
    world_view view = b->view;
    view.kinds = INDEX_SCENERY;
    colli_body_use_scene(b, &view.base);
    colli_mover_find_contacts(m);
    const int steps = colli_mover_find_room(m, true) ? MAX_SPREAD_STEPS : 0;
    bool is_free = false;
    vec3 back = v_splat(0);
    for (int i = 0; i < steps && !is_free; i++) {
        const vec3 before = m->at;
        colli_mover_slide_by(m, step, NULL);
        back = v_sub(before, m->at);
        is_free = !colli_world_finds_bodies(&b->view, m, 1, NULL);
    }
    /* Take back as much of the last step as the other characters allow. */
    view.kinds = INDEX_ALL;
    m->at = is_free ? v_along(m->at, back, mover_reach(m, m->at, back)) : start;
    colli_body_use_scene(b, NULL);
    b->knows_contacts = false;
    b->state.spread_tries = is_free ? 0 : b->state.spread_tries + 1;
    return is_free;
}

void colli_spawn(body *b)
{
    b->state.spawning = !colli_spread(b);
    if (b->state.spawning && colli_world_finds_bodies(&b->view, &b->walker.mover, MAX_PILE, NULL))
        see_kinds(b, INDEX_SCENERY);
    colli_mover_find_contacts(&b->walker.mover);
    if (!b->state.spawning) colli_mover_find_room(&b->walker.mover, true);
    b->walker.path[0] = b->walker.mover.at; /* The body crossed no trigger to get here. */
}
