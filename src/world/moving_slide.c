/* A slide among moving colliders is made as a character's move is. The first moving collider in its
 * way becomes its carrier. The shape rides that through the missed placements, is pushed by the
 * others, and then makes the rest of its move in a world that stands still. */
#include "world/moving_slide.h"

#include "world/moment.h"
#include "world/substep.h"

typedef struct world_slide {
    substep substep; /* first, so that a view's callbacks can find the rest */
    public_slide slide;
    vec3 move;
    uint32_t carrier; /* a slot plus one, or zero */
    float met_at;     /* the fraction of the move at which the shape meets the carrier */
    float max_carry;
    vec3 ridden;
    bool was_pushed, is_crushed;
} world_slide;

static vec3 travel_at(const world_slide *w, const contact *c)
{
    const substep *s = &w->substep;
    const piece_name *name = &c->with.piece.name;
    return colli_surface_travel(s->view.world, name->collider - 1, name->material, s->since,
                                w->slide.options->dt, s->mover->origin, s->mover->at);
}

/* Bounces the wish and the velocity off the contacts, relative to each surface. Contacts that move
 * alike are taken together, so that a corner of one vehicle acts as a still corner does. */
static void meet_surfaces(world_slide *w, vec3 *wish)
{
    const mover *m = w->substep.mover;
    const float alike = MIN_PUSH * m->skin + 4 * FLOAT_STEP * v_l1_norm(m->origin);
    vec3 travels[COLLI_MAX_CONTACTS];
    for (uint32_t i = 0; i < m->contacts.count; i++)
        travels[i] = travel_at(w, &m->contacts.list[i]);
    for (uint32_t i = 0, done = 0; i < m->contacts.count; i++) {
        uint32_t group = 0;
        for (uint32_t j = i; j < m->contacts.count; j++)
            group |= (uint32_t)(v_l1_norm(v_sub(travels[j], travels[i])) <= alike) << j;
        if (done >> i & 1) continue;
        const vec3 shift = v_sub(travels[i], w->ridden),
                   surface = v_scale(travels[i], colli_per_second(w->slide.options->dt));
        vec3 relative = v_sub(*wish, shift), velocity = v_sub(w->slide.velocity, surface);
        colli_slide_bounce(&w->slide, group & ~done, &relative, &velocity);
        *wish = v_add(relative, shift);
        w->slide.velocity = v_add(velocity, surface);
        done |= group;
    }
}

static void bounce_in_world(public_slide *slide, vec3 *wish)
{
    meet_surfaces((world_slide *)(void *)((char *)slide - offsetof(world_slide, slide)), wish);
}

static void try_as_carrier(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    world_slide *w = (world_slide *)view;
    mover *m = w->substep.mover;
    const collider *c = &view->world->colliders[slot];
    const movement way = colli_whole_movement(view->world, slot, w->substep.since);
    (void)v;
    if (way.from == way.to || c->given.flags & COLLI_COLLIDER_TRIGGER) return;
    const vec3 carry = colli_carry(way.from, way.to, origin, m->at);
    const collider_view lone = colli_collider_view(view->world, slot);
    m->scene = &lone.base;
    const float fraction = mover_reach(m, v_add(m->at, carry), v_sub(w->move, carry));
    m->scene = &view->base;
    w->max_carry = f_max(w->max_carry, v_l1_norm(carry));
    /* A collider that has ended up across the shape's way would block it, though they never met. */
    const bool is_in_way =
        fraction < 1 || colli_body_meets(view->world, m, c, m->at, v_add(m->at, w->move), 0);
    if (is_in_way && (!w->carrier || fraction < w->met_at))
        w->carrier = slot + 1, w->met_at = fraction;
}

static void meet_pusher(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    world_slide *w = (world_slide *)view;
    mover *m = w->substep.mover;
    collider now;
    vec3 carry;
    (void)origin;
    if (view->world->colliders[slot].given.flags & COLLI_COLLIDER_TRIGGER ||
        !colli_substep_meets(&w->substep, slot, v, &now, &carry))
        return;
    const vec3 push = colli_substep_push(&w->substep, slot, &now, carry), at = m->at;
    if (v_is_zero(push)) return;
    vec3 wish = v_sub(w->move, w->ridden);
    m->at = v_add(at, push);
    colli_slide_list(m, v_neg(push), v_splat(0), 0, w->slide.result);
    meet_surfaces(w, &wish);
    m->at = at;
    w->was_pushed = true;
}

/* A shape that a push could not move far enough may slip out sideways, but not through the pusher.
 */
static void escape_pushers(world_slide *w, uint32_t count)
{
    const substep *s = &w->substep;
    mover *m = s->mover;
    for (uint32_t i = 0; i < count; i++) {
        const room_search aside = {
            .spacing = v_smallest(m->half) + m->skin, .rings = 2, .side = s->planes[i].normal};
        if (colli_plane_distance(s->planes[i], m->at) > -m->skin) continue;
        colli_mover_find_contacts(m);
        w->is_crushed |= mover_overlaps(m) && !colli_mover_search(m, &aside);
    }
}

static void ride_and_be_pushed(world_slide *w, movement ride)
{
    substep *s = &w->substep;
    mover *m = s->mover;
    const colli_transform from = colli_movement_at(ride, s->from),
                          to = colli_movement_at(ride, s->to);
    s->riding = true;
    colli_mover_find_contacts(m);
    m->leaving = true;
    colli_mover_slide_by(m, colli_carry(&from, &to, m->origin, m->at), NULL);
    m->leaving = s->riding = false;
    w->ridden = v_add(w->ridden, v_sub(m->at, s->start));
    colli_substep_each(s, s->start, m->at, 0, meet_pusher);
    if (s->count) colli_mover_find_contacts(m);
    for (int round = 0; s->count && round < PUSH_ROUNDS; round++) {
        const vec3 push = colli_mover_way_out(m, s->planes, s->count, false);
        if (v_is_zero(push)) break;
        colli_mover_move(m, push);
    }
    const uint32_t count = s->count;
    s->count = 0;
    escape_pushers(w, count);
}

static NO_INLINE void catch_up(world_slide *w)
{
    substep *s = &w->substep;
    mover *m = s->mover;
    s->view.trails = true;
    s->view.take = colli_substep_visit;
    m->scene = &s->view.base;
    colli_substep_each(s, m->at, v_add(m->at, w->move), 0, try_as_carrier);
    if (!w->carrier) return;
    colli_mover_set_skin(m, m->skin, v_l1_norm(w->move) + 2 * w->max_carry);
    for (s->age = HISTORY_LENGTH; s->age--;) {
        movement ride = movement_of(s, w->carrier - 1);
        if (is_teleport(ride)) ride.from = ride.to;
        s->outset = m->at;
        s->max_angle = colli_movement_angle(ride);
        colli_substep_survey(s, colli_carry(ride.from, ride.to, m->origin, m->at));
        for (int step = 0; (s->meets_any || ride.from != ride.to) && step < substep_count(s);
             step++) {
            begin_substep(s, step);
            ride_and_be_pushed(w, ride);
        }
    }
}

colli_status colli_slide_among_moving(mover *m, colli_vec3_in from, colli_vec3_in move,
                                      const colli_slide_options *options, colli_vec3_out to,
                                      colli_slide_result *result)
{
    const world_view *view = (const world_view *)m->scene;
    colli_slide_result found = {.contact_count = 0};
    world_slide w = {.substep = {.view = *view, .mover = m},
                     .slide = {.bounce = bounce_in_world, m, options, &found, options->velocity}};
    TRY(colli_slide_begin(m, from, move, options, to, &w.move));
    w.substep.since = colli_clock_at(view->world, options->since);
    if (w.substep.since < view->world->clock) catch_up(&w);
    if (w.is_crushed) return COLLI_ERROR_NO_ROOM;
    m->scene = &view->base;
    const vec3 start = m->at;
    const colli_status status = colli_slide_get_out(m);
    TRY(status);
    found.push = v_sub(m->at, start);
    const bool blocked = colli_slide_run(&w.slide, v_sub(w.move, w.ridden));
    v_store(to, v_add(m->origin, m->at));
    if (result) *result = found;
    return status ? status : blocked || w.was_pushed ? COLLI_HIT : COLLI_MISS;
}
