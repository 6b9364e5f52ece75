/* A slide among moving colliders goes through the missed placements, as a character does.
 *
 * The first moving collider in its way becomes its carrier. Until they meet, the shape slides among
 * the still colliders. From then on it rides the carrier. All the while, the others push it. At
 * last it makes the rest of its move relative to the carrier, in a world that stands still. So a
 * shape in a vehicle meets all of the vehicle's parts together, and feels no seams. */
#include "world/moving_slide.h"

#include "world/moment.h"
#include "world/substep.h"

typedef struct world_slide {
    substep substep; /* first, so that a view's callbacks can find the rest */
    public_slide slide;
    vec3 move;        /* for the whole tick. A bounce changes it. */
    float share;      /* the fraction of the tick that the present slide takes */
    uint32_t ages;    /* the most placements that a collider nearby has made */
    uint32_t carrier; /* its slot */
    float met_at;     /* the fraction of the tick at which the shape meets the carrier, or 1 */
    float max_carry;
    vec3 ridden;
    bool was_blocked, is_crushed;
} world_slide;

static vec3 travel_at(const world_slide *w, const contact *c)
{
    const substep *s = &w->substep;
    const piece_name *name = &c->with.piece.name;
    const movement way = colli_whole_movement(s->view.world, name->collider - 1, s->since,
                                              COLLI_PLACE_TELEPORT | PLACE_FAR);
    return colli_surface_travel(&s->view.world->colliders[name->collider - 1], way, name->material,
                                w->slide.options->dt, s->mover->origin, s->mover->at);
}

/* Bounces the move and the velocity off the contacts, relative to each surface. Contacts that move
 * alike are taken together, so that a corner of one vehicle acts as a still corner does. */
static void meet_surfaces(world_slide *w)
{
    const mover *m = w->substep.mover;
    const float alike = MIN_PUSH * m->skin + 4 * FLOAT_STEP * v_l1_norm(m->origin);
    vec3 travels[COLLI_MAX_CONTACTS];
    for (uint32_t i = 0; i < m->contacts.count; i++)
        travels[i] = travel_at(w, &m->contacts.list[i]);
    for (uint32_t i = 0, done = 0; i < m->contacts.count; i++) {
        if (done >> i & 1) continue;
        uint32_t group = 0;
        for (uint32_t j = i; j < m->contacts.count; j++)
            group |= (uint32_t)(v_l1_norm(v_sub(travels[j], travels[i])) <= alike) << j;
        const vec3 surface = v_scale(travels[i], colli_per_second(w->slide.options->dt));
        vec3 move = v_sub(w->move, travels[i]), velocity = v_sub(w->slide.velocity, surface);
        colli_slide_bounce(&w->slide, group & ~done, &move, &velocity);
        w->move = v_add(move, travels[i]);
        w->slide.velocity = v_add(velocity, surface);
        done |= group;
    }
}

static vec3 present_wish(const world_slide *w)
{
    return v_sub(v_scale(w->move, w->share), w->ridden);
}

static void bounce_in_world(public_slide *slide, vec3 *wish)
{
    world_slide *w = (world_slide *)(void *)((char *)slide - offsetof(world_slide, slide));
    meet_surfaces(w);
    *wish = present_wish(w);
}

/* Makes the part of the move between two fractions of the tick. Returns whether it was blocked. */
static bool slide_between(world_slide *w, float from, float to)
{
    colli_slide_result *found = w->slide.result;
    const uint32_t known = found->contact_count;
    w->share = to - from;
    const bool blocked = colli_mover_slide_by(w->substep.mover, present_wish(w), &w->slide.base);
    for (colli_hit *hit = found->contacts + known; hit < found->contacts + found->contact_count;
         hit++)
        hit->fraction = from + hit->fraction * w->share;
    if (blocked && w->slide.options->flags & COLLI_SLIDE_STOP) w->move = v_splat(0);
    w->was_blocked |= blocked;
    return blocked;
}

static void try_as_carrier(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    world_slide *w = (world_slide *)view;
    mover *m = w->substep.mover;
    const uint32_t missed = missed_count(&w->substep, slot);
    const movement way =
        colli_whole_movement(view->world, slot, w->substep.since, COLLI_PLACE_TELEPORT | PLACE_FAR);
    (void)v;
    if (way.from == way.to || view->world->colliders[slot].flags & COLLI_COLLIDER_TRIGGER) return;
    const vec3 carry = colli_carry(way.from, way.to, origin, m->at);
    const collider_view lone = colli_collider_view(view->world, slot);
    m->scene = &lone.base;
    const float fraction = mover_reach(m, v_add(m->at, carry), v_sub(w->move, carry));
    m->scene = &view->base;
    w->max_carry = f_max(w->max_carry, v_l1_norm(carry));
    if (missed > w->ages) w->ages = missed;
    if (fraction < w->met_at) w->carrier = slot, w->met_at = fraction;
}

/* The fraction of the tick at a fraction of the present placement. */
static float time_at(const world_slide *w, float fraction)
{
    return ((float)(w->ages - 1 - w->substep.age) + fraction) / (float)w->ages;
}

static void slide_and_ride(world_slide *w)
{
    substep *s = &w->substep;
    mover *m = s->mover;
    const float from = time_at(w, s->from), to = time_at(w, s->to),
                met = f_clamp(w->met_at, from, to);
    s->riding = true;
    colli_mover_find_contacts(m);
    m->leaving = mover_is_cramped(m);
    /* If a still collider comes first, the shape no longer heads for the carrier. */
    if (met > from && slide_between(w, from, met)) {
        w->met_at = 1;
        if (met < to) slide_between(w, met, to);
    }
    const movement ride = movement_of(s, w->carrier);
    if (w->met_at < to && !is_teleport(ride)) {
        const colli_transform first =
                                  colli_movement_at(ride, s->from + (met - from) * (float)w->ages),
                              last = colli_movement_at(ride, s->to);
        const vec3 start = m->at;
        m->leaving = true;
        colli_mover_slide_by(m, colli_carry(&first, &last, m->origin, start), NULL);
        w->ridden = v_add(w->ridden, v_sub(m->at, start));
    }
    m->leaving = s->riding = false;
}

static void meet_pusher(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    world_slide *w = (world_slide *)view;
    substep *s = &w->substep;
    collider now;
    vec3 carry;
    (void)origin;
    if (view->world->colliders[slot].flags & COLLI_COLLIDER_TRIGGER ||
        !colli_substep_meets(s, slot, v, &now, &carry))
        return;
    const vec3 push = colli_substep_push(s, slot, &now, carry), at = s->mover->at;
    if (v_is_zero(push)) return;
    s->mover->at = v_add(at, push);
    colli_slide_list(s->mover, v_neg(push), v_splat(0), time_at(w, s->to), w->slide.result);
    meet_surfaces(w);
    s->mover->at = at;
    w->was_blocked = true;
}

static void be_pushed_aside(world_slide *w)
{
    substep *s = &w->substep;
    mover *m = s->mover;
    colli_substep_each(s, s->start, m->at, 0, meet_pusher);
    const uint32_t count = s->count;
    if (count) colli_mover_find_contacts(m);
    for (int round = 0; count && round < PUSH_ROUNDS; round++) {
        const vec3 push = colli_mover_way_out(m, s->planes, count, false);
        if (v_is_zero(push)) break;
        colli_mover_move(m, push);
    }
    s->count = 0;
    /* A shape that could not be pushed far enough may slip out sideways, but not through the
     * pusher. */
    for (uint32_t i = 0; i < count; i++) {
        const room_search aside = {
            .spacing = v_smallest(m->half) + m->skin, .rings = 2, .side = s->planes[i].normal};
        if (plane_distance(s->planes[i], m->at) > -m->skin) continue;
        colli_mover_find_contacts(m);
        w->is_crushed |= mover_overlaps(m) && !colli_mover_search(m, &aside);
    }
}

/* Returns the fraction of the move that has been made. */
static NO_INLINE float catch_up(world_slide *w)
{
    substep *s = &w->substep;
    mover *m = s->mover;
    s->view.trails = true;
    s->view.take = colli_substep_visit;
    m->scene = &s->view.base;
    /* After a bounce, it may go as far the other way. */
    colli_substep_each(s, m->at, m->at, v_max_norm(w->move), try_as_carrier);
    colli_mover_set_skin(m, m->skin, v_l1_norm(w->move) + 2 * w->max_carry);
    for (s->age = w->ages; s->age--;) {
        s->outset = m->at;
        s->max_angle = 0;
        colli_substep_survey(s, v_scale(w->move, 1 / (float)w->ages));
        for (int step = 0; step < substep_count(s); step++) {
            begin_substep(s, step);
            slide_and_ride(w);
            be_pushed_aside(w);
        }
    }
    return w->ages ? w->met_at : 0;
}

colli_status colli_slide_among_moving(mover *m, colli_vec3_in from, colli_vec3_in move,
                                      const colli_slide_options *options, colli_vec3_out to,
                                      colli_slide_result *result)
{
    const world_view *view = (const world_view *)m->scene;
    colli_slide_result found = {.contact_count = 0};
    world_slide w = {
        .substep = {.view = *view, .mover = m},
        .slide = {{colli_slide_deflected}, bounce_in_world, m, options, &found, options->velocity},
        .met_at = 1};
    TRY(colli_slide_begin(m, from, move, options, to, &w.move));
    w.substep.since = colli_clock_at(view->world, options->since);
    const float made = w.substep.since < view->world->clock ? catch_up(&w) : 0;
    if (w.is_crushed) return COLLI_ERROR_NO_ROOM;
    m->scene = &view->base;
    const vec3 start = m->at;
    const colli_status status = colli_slide_get_out(m);
    TRY(status);
    found.push = v_sub(m->at, start);
    slide_between(&w, made, 1);
    colli_slide_end(&w.slide);
    v_store(to, v_add(m->origin, m->at));
    if (result) *result = found;
    return status ? status : w.was_blocked ? COLLI_HIT : COLLI_MISS;
}
