/* Solid characters among each other. After the game's placements, each is a collider whose motion
 * is not known yet. So all catch up before any makes its own move, and one that meets another on
 * the way has that catch up first. A row or a stack is then a short recursion. */
#include "character/character.h"

/* Characters, each in the way of the last. Any further one stands fast. */
#define LONGEST_CHAIN 16

#define MAX_PUSHES 128  /* in one move */
#define SPREAD_STEPS 16 /* each as long as the body is wide */

/* False if it is in the middle of a move already, or the chain is at its longest. */
static bool join_chain(colli_character *other, chain *by)
{
    if (other->chain || by->depth == LONGEST_CHAIN) return false;
    other->chain = by;
    by->depth++;
    colli_refresh_cache(other);
    return true;
}

static void leave_chain(colli_character *other)
{
    other->chain->depth--;
    other->chain = NULL;
}

/* The solid character that carries another solid one, if any does. */
static colli_character *carrying_character(const colli_character *c)
{
    const collider *carrier = c->report.body ? colli_world_find(c->world, c->memory.carrier) : NULL;
    return carrier ? carrier->character : NULL;
}

bool colli_update_carrier(const colli_character *c, chain *by)
{
    colli_character *carrier = carrying_character(c);
    if (!carrier || carrier->memory.seen == c->world->clock) return true;
    if (by->depth < LONGEST_CHAIN) {
        by->depth++;
        colli_bring_up_to_date(carrier, by);
        by->depth--;
    }
    return carrier->memory.seen == c->world->clock;
}

void colli_bring_up_to_date(colli_character *other, chain *by)
{
    colli_world *world = other->world;
    if (other->memory.seen == world->clock || other->chain || !colli_update_carrier(other, by) ||
        other->memory.seen == world->clock || !join_chain(other, by))
        return;
    const colli_id body = other->report.body;
    const colli_aabb before =
        body ? world->colliders[slot_of(body)].bounds : (colli_aabb){.min = {0, 0, 0}};
    const vec3 position = other->report.position;
    colli_catch_up(other, 0);
    /* Others may stand on it. */
    if (body && !v_is_zero(v_sub(other->report.position, position)))
        colli_world_mark_near(world, before);
    leave_chain(other);
}

void colli_update_crowd(colli_world *world)
{
    while (world->update_begin < world->update_end) {
        collider *body = &world->colliders[world->update_begin++];
        chain own = {0, 0};
        bool due = body->needs_update && body->character;
        body->needs_update = false;
        if (due) colli_bring_up_to_date(body->character, &own);
    }
}

/* Pushes another that far that way, or less if it has room for no more. */
static void push_other(colli_character *c, colli_character *other, vec3 push, uint64_t strength)
{
    const vec3 direction = colli_unit(push);
    const float depth = v_length(push);
    bool stands = other->memory.flags & STATE_GROUNDED && !carrying_character(other);
    if (other->options.strength >= strength || (strength == CARRIED && stands) ||
        c->chain->pushes == MAX_PUSHES || !join_chain(other, c->chain))
        return;
    c->chain->pushes++;
    const vec3 before = other->report.position;
    colli_begin_move(other, depth, 0);
    const colli_plane plane = {direction, v_dot(direction, other->mover.at) + depth};
    colli_push(other, &plane, 1, strength);
    colli_end_move(other);
    /* A rider that is lifted ahead of its carrier must not be carried that way again. */
    colli_transform *carrier = &other->memory.carrier_placement;
    if (carrying_character(other) == c || (carrying_character(other) && strength == CARRIED)) {
        const vec3 moved = v_sub(other->report.position, before);
        carrier->position = v_add(carrier->position, moved);
        other->memory.carried = v_add(other->memory.carried, moved);
    }
    leave_chain(other);
}

bool colli_clear_way(colli_character *c, vec3 move, uint64_t strength)
{
    mover *m = &c->mover;
    const uint64_t revision = c->world->revision;
    bool moved = false;
    for (uint32_t i = 0; c->report.body && !c->in_wave && i < m->contacts.count; i++) {
        const contact *t = &m->contacts.list[i];
        colli_character *other = c->world->colliders[t->with.piece.name.collider - 1].character;
        float depth = -v_dot(t->separation.normal, move);
        if (!other || other->chain || !f_less(0, depth) || (strength < CARRIED && is_floor(c, t)))
            continue;
        colli_publish_position(c, v_add(m->origin, m->at));
        const vec3 before = other->report.position;
        colli_bring_up_to_date(other, c->chain);
        if (v_is_zero(v_sub(other->report.position, before)) &&
            f_less(SWEEP_TOLERANCE * m->skin, depth))
            push_other(c, other, strength == CARRIED ? move : v_scale(t->separation.normal, -depth),
                       strength);
        moved |= !v_is_zero(v_sub(other->report.position, before));
    }
    if (revision == c->world->revision) return false;
    colli_refresh_cache(c);
    colli_mover_find_contacts(m);
    return moved;
}

typedef struct body_search {
    visitor base;
    const colli_character *character;
    vec3 offset; /* from the one that it is in */
} body_search;

static void try_body(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    body_search *search = (body_search *)v;
    const mover *m = &search->character->mover;
    const collider *other = &world->colliders[slot];
    if (!other->is_body ||
        !colli_body_meets(search->character, other, m->at, CRAMPED_GAP * m->skin))
        return;
    search->offset = v_sub(m->at, v_sub(other->place.origin, origin));
    v->limit = -1;
}

/* It stops at the first, so a pile costs no more than a pair. */
static bool is_in_a_body(const colli_character *c, vec3 *offset)
{
    const mover *m = &c->mover;
    body_search search = {.base = {.from = v_add(m->at, m->middle),
                                   .half = v_add(m->half, v_splat(m->skin)),
                                   .limit = 1},
                          .character = c};
    world_view view = c->view;
    view.any_order = !offset;
    colli_world_each(&view, m->origin, &search.base, try_body);
    if (offset) *offset = search.offset;
    return f_less(search.base.limit, 0);
}

static void visit_scenery(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    if (!view->world->colliders[slot].is_body) colli_collider_visit(view->world, slot, origin, v);
}

/* Turning by the golden ratio from one to the next, as a sunflower does, fills a disc evenly. */
static vec3 spread_direction(const colli_character *c)
{
    const uint32_t turn = (c->view.ignored + 13 * c->memory.spread_tries) * 0x9e3779b9u;
    const vec3 up = c->mover.up, ahead = colli_perpendicular(up);
    float sine, cosine;
    colli_sin_cos((float)(turn >> 16) * (FULL_TURN / 65536), &sine, &cosine);
    return v_along(v_scale(ahead, cosine), v_cross(up, ahead), sine);
}

/* It slides away through other characters, but through nothing else, to the first free place. */
NO_INLINE bool colli_spread(colli_character *c)
{
    mover *m = &c->mover;
    const vec3 start = m->at;
    vec3 offset;
    if (!is_in_a_body(c, &offset)) return true;
    const float radius = c->stride / STEP_STRIDE;
    bool has_side = !c->memory.spread_tries && f_less(radius, v_length(offset));
    const vec3 step = v_scale(has_side ? colli_unit(offset) : spread_direction(c), 2 * radius);
    world_view scenery = c->view;
    scenery.take = visit_scenery;
    colli_use_scene(c, &scenery.base);
    colli_mover_find_contacts(m);
    bool free = false;
    if (colli_mover_find_room(m, true))
        for (int i = 0; i < SPREAD_STEPS && !free; i++) {
            offset = m->at;
            colli_mover_slide_by(m, step);
            free = !is_in_a_body(c, NULL);
        }
    float back = 0;
    contact hit;
    scenery.take = c->view.take;
    if (free) colli_mover_sweep(m, m->at, v_sub(offset, m->at), &back, &hit);
    m->at = free ? v_along(m->at, v_sub(offset, m->at), back) : start;
    colli_use_scene(c, NULL);
    c->knows_contacts = false;
    c->memory.spread_tries = free ? 0 : c->memory.spread_tries + 1;
    return free;
}
