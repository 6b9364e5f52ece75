/* Catching up: a character goes through the placements that it has missed, oldest first.
 * world/substep.h says how it meets them. */
#include "character/platforms.h"

/* A crushed body looks for a way out within this many times the crusher's travel in a tick. */
#define ESCAPE_REACH 3

typedef struct catching_up {
    substep substep; /* first, so that a view's callbacks can find the rest */
    colli_character *character;
    bool follows_body;
    float travel;  /* the furthest that any pusher moves in this substep */
    float overrun; /* how far a new crusher has come since the body had to stop */
} catching_up;

/* The placements that a collider has made since the body caught up. For a solid character, this
 * counts those of the platform at the bottom of its stack. */
static uint32_t missed_below(const body *b, uint32_t slot)
{
    const colli_world *world = b->world;
    for (int depth = 0; depth < MAX_STACKED && character_of(&world->colliders[slot]); depth++) {
        const colli_id carrier = character_of(&world->colliders[slot])->carrier.id;
        if (!colli_world_find(world, carrier)) break;
        slot = slot_of(carrier);
    }
    return colli_movement_count(world, slot, b->state.clock);
}

/* Whether a collider goes along with a rider, and so cannot block its ride. That is true of its
 * carrier, and of a fellow rider that the same carrier has already taken the whole way. */
static bool rides_along(const colli_character *c, uint32_t slot)
{
    const colli_world *world = c->body.world;
    const colli_character *fellow = character_of(&world->colliders[slot]);
    if (!fellow || !c->carrier.id)
        return slot == slot_of(c->carrier.id) || (fellow && missed_below(&c->body, slot));
    /* Only a solid character can have another catch up, so one that is not solid rides through. */
    if (!c->body.collider) return missed_below(&c->body, slot) > 0;
    const bool same_platform =
        fellow->carrier.id == c->carrier.id && !world->colliders[slot_of(c->carrier.id)].is_body;
    const bool went_all_the_way = fellow->disturbed && !fellow->body.hindered;
    const bool caught_up = fellow->body.state.clock == world->clock || fellow->chain;
    return same_platform && went_all_the_way && caught_up;
}

static void visit_in_substep(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    const catching_up *u = (const catching_up *)view;
    if (!u->substep.riding || !rides_along(u->character, slot))
        colli_substep_visit(view, slot, origin, v);
}

/* ---- Being pushed ---- */

/* A crusher has no room to push. Track its face, to see whether it goes right through. */
static NO_INLINE void track_crusher(catching_up *u, uint32_t slot, const collider *now, vec3 carry)
{
    crush_state *crush = &u->character->crush;
    const colli_transform before =
        colli_movement_at(movement_of(&u->substep, slot), u->substep.from);
    vec3 axes[3];
    colli_quat_axes(colli_turn_between(&before, &now->placement), axes);
    crush->normal = colli_unit(axes_combine(axes, crush->normal));
    if (u->overrun > 0) u->overrun += v_dot(carry, crush->normal);
}

static void meet_moving_collider(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    catching_up *u = (catching_up *)view;
    substep *s = &u->substep;
    colli_character *c = u->character;
    collider now;
    vec3 carry;
    (void)origin;
    if (!colli_substep_meets(s, slot, v, &now, &carry)) return;
    if (now.flags & COLLI_COLLIDER_TRIGGER) {
        /* Only the state says whether the body began inside: a rollback bends the history. */
        const vec3 from = v_add(s->start, carry);
        if (colli_body_meets(view->world, s->mover, &now, from, s->mover->at, 0) &&
            !colli_body_meets(view->world, s->mover, &now, from, from, 0))
            colli_note_crossing(&c->triggers, world_id(view->world, slot + 1));
    } else if (c->crush.crushed && slot == slot_of(c->crush.crusher)) {
        track_crusher(u, slot, &now, carry);
    } else {
        const vec3 push = colli_substep_push(s, slot, &now, carry);
        if (v_is_zero(push)) return;
        u->travel = f_max(u->travel, v_length(carry) + v_length(v_sub(s->mover->at, s->start)));
        colli_report_pressed(&c->reporter, &c->body, v_scale(push, -1 / (s->to - s->from)));
    }
}

/* If the body is still behind any of the planes, the deepest belongs to its crusher. */
static void note_crusher(catching_up *u)
{
    const substep *s = &u->substep;
    const mover *m = s->mover;
    crush_state *crush = &u->character->crush;
    float deepest = m->skin;
    for (uint32_t i = 0; i < s->count; i++) {
        const float depth = -plane_distance(s->planes[i], m->at);
        const bool one_way = s->view.world->colliders[s->slots[i]].flags & COLLI_COLLIDER_ONE_WAY;
        if (depth <= deepest || one_way) continue;
        u->overrun = deepest = depth;
        crush->crushed = true;
        crush->crusher = world_id(s->view.world, s->slots[i] + 1);
        crush->normal = s->planes[i].normal;
    }
}

static void be_pushed(catching_up *u)
{
    substep *s = &u->substep;
    body *b = &u->character->body;
    crush_state *crush = &u->character->crush;
    mover *m = &b->walker.mover;
    const bool was_crushed = crush->crushed;
    u->travel = 0;
    colli_substep_each(s, s->start, m->at, 0, meet_moving_collider);
    if (!s->count && !was_crushed) return;
    if (s->count) {
        colli_mover_find_contacts(m);
        colli_push(b, crush, s->planes, s->count, STRENGTH_COLLIDER);
        if (!was_crushed) note_crusher(u);
        s->count = 0;
    }
    if (crush->crushed && u->overrun > 2 * colli_mover_half_size(m, crush->normal))
        crush->run_over = true;
    colli_mover_find_contacts(m);
    colli_depenetrate(b, crush, STRENGTH_COLLIDER);
    if (was_crushed || !crush->crushed) return;
    const float placements = f_max((float)missed_count(s, slot_of(crush->crusher)), 1);
    const float travel = u->travel / (s->to - s->from) * placements;
    colli_escape(b, crush, s->start,
                 f_min(ESCAPE_REACH * travel, 2 * v_smallest(m->half)) + 8 * m->skin);
}

/* ---- The placements, in turn ---- */

static NO_INLINE bool arrives_underneath(const substep *s, uint32_t slot, movement way)
{
    collider arrived;
    colli_collider_copy(s->view.world, slot, way.to, &arrived);
    return colli_body_meets(s->view.world, s->mover, &arrived, s->outset, s->outset,
                            2 * s->mover->skin);
}

/* Where the carrier stands after this placement. */
static colli_transform carrier_goal(const catching_up *u)
{
    const substep *s = &u->substep;
    const body *b = &u->character->body;
    carrier_state *carrier = &u->character->carrier;
    if (!carrier->id) return carrier->placement;
    const uint32_t slot = slot_of(carrier->id), missed = missed_below(b, slot);
    const movement way = movement_of(s, slot);
    if (way.flags & COLLI_PLACE_TELEPORT) { /* It loses its rider, unless it is still underneath. */
        carrier->placement = *way.to;
        if (!arrives_underneath(s, slot, way)) colli_carrier_set(carrier, b->world, 0);
    }
    /* A ride longer than the history begins with a straight leap to the oldest placement. */
    const bool is_body = b->world->colliders[slot].is_body;
    const bool history_is_full = !is_body && missed == HISTORY_LENGTH;
    if (s->age && s->age >= missed && !history_is_full) return carrier->placement;
    if (!is_body) return *way.to;
    if (!missed && !u->follows_body) return carrier->placement;
    /* A solid character has no history, so spread its motion evenly over the placements. */
    return colli_movement_at((movement){&carrier->placement, way.to, 0}, 1 / (float)(s->age + 1));
}

/* The part of a drift that was held back is left for the character's own move, which clips it. */
static void note_drift(flight_state *flight, vec3 drift, vec3 made)
{
    const vec3 lost = v_sub(drift, made), direction = colli_unit(lost);
    const float held_back = f_clamp(v_dot(drift, direction), 0, v_length(lost));
    flight->drifted = v_along(v_add(flight->drifted, drift), direction, -held_back);
}

static void go_through_placement(catching_up *u, uint32_t flags)
{
    substep *s = &u->substep;
    colli_character *c = u->character;
    body *b = &c->body;
    s->outset = s->mover->at;
    const colli_transform goal = carrier_goal(u), before = c->carrier.placement;
    const movement ride = {&before, &goal, 0};
    const bool rides = c->carrier.id && !same_placement(&before, &goal);
    /* In the air it drifts in place of riding, by an even share for each placement that is left.
     * The survey covers the whole drift, so that no age is skipped at which the body meets
     * anything. */
    const vec3 due = drift_due(&c->flight, c->order.dt),
               drift = v_scale(due, 1 / (float)(s->age + 1));
    const vec3 carry = rides ? colli_carrier_offset(&c->carrier, b, &goal) : due;
    s->max_angle = rides ? colli_movement_angle(ride) : 0;
    s->max_missed = c->carrier.id ? missed_below(b, slot_of(c->carrier.id)) : 0;
    colli_substep_survey(s, carry);
    if (!rides && !s->meets_any) return;

    if (!c->disturbed) forget_contacts(&c->reporter);
    c->disturbed = true;
    colli_body_begin_move(b, v_l1_norm(carry) + s->max_travel, flags);
    colli_body_use_scene(b, &s->view.base);
    for (int step = 0; step < substep_count(s); step++) {
        begin_substep(s, step);
        const colli_transform reached = colli_movement_at(ride, s->to);
        const vec3 share = v_scale(drift, 1 / (float)substep_count(s));
        s->riding = true;
        if (rides) colli_ride_carrier(&c->carrier, b, &reached);
        else if (!v_is_zero(share)) colli_be_carried(b, share, STRENGTH_NONE);
        s->riding = false;
        if (s->meets_any) be_pushed(u);
        if (!v_is_zero(share)) note_drift(&c->flight, share, v_sub(s->mover->at, s->start));
    }
    colli_body_use_scene(b, NULL);
    colli_end_move(c);
    b->knows_contacts = false;
}

static NO_INLINE void go_through_placements(colli_character *c, uint32_t ages, uint32_t flags,
                                            bool follows_body)
{
    catching_up u = {{c->body.view, &c->body.walker.mover, .since = c->body.state.clock},
                     c,
                     .follows_body = follows_body};
    substep *s = &u.substep;
    s->view.trails = true;
    s->view.take = visit_in_substep;
    colli_body_begin_move(&c->body, 0, flags);
    while (ages) {
        s->age = --ages;
        go_through_placement(&u, flags);
        /* Skip the ages at which nothing near had begun to move. */
        if (ages > s->max_missed) ages = s->max_missed ? s->max_missed : 1;
    }
}

/* A teleport loses its riders even if it was so long ago that the history has dropped it. */
static bool has_lost_carrier(const colli_character *c)
{
    const body *b = &c->body;
    const collider *carrier = colli_world_find(b->world, c->carrier.id);
    if (!carrier) return true;
    if (c->carrier.awaited &&
        !(character_of(carrier) && character_of(carrier)->restored_as == c->carrier.awaited))
        return true;
    const uint32_t slot = slot_of(c->carrier.id),
                   missed = colli_movement_count(b->world, slot, b->state.clock);
    const uint64_t teleported = missed ? colli_history_time(b->world, slot, TIME_TELEPORTED) : 0;
    return teleported > b->state.clock &&
           teleported < colli_history_time(b->world, slot, missed - 1);
}

/* For a body that is not carried: the most placements that any nearby collider has made. */
static uint32_t max_missed_near(const body *b)
{
    const mover *m = &b->walker.mover;
    const region_summary *near = &b->cache.colliders;
    /* A character ignores placements made before its first move. */
    if (b->state.spawning || b->state.clock == b->world->clock) return 0;
    if (!colli_cache_covers(m, b->state.at, TOUCH_SEARCH * m->skin)) return HISTORY_LENGTH;
    if (near->placed_at <= b->state.clock) return 0;
    const colli_aabb reach =
        aabb_about(v_add(b->position, m->middle), v_grow(m->half, 2 * m->skin));
    if (!aabbs_meet(&near->trails, &reach)) return 0;
    return near->placed_before > b->state.clock ? HISTORY_LENGTH : 1;
}

void colli_catch_up(colli_character *c, uint32_t flags, bool follows_body)
{
    body *b = &c->body;
    if (c->carrier.id && has_lost_carrier(c)) colli_carrier_set(&c->carrier, b->world, 0);
    c->carrier.awaited = 0;
    const collider *under = c->carrier.id ? &b->world->colliders[slot_of(c->carrier.id)] : NULL;
    const bool carried = under && (under->placed_at > b->state.clock ||
                                   !same_placement(&c->carrier.placement, &under->placement));
    /* A rider has one age more than the history, to get to the oldest placement in it. */
    const bool drifts = !v_is_zero(c->flight.drift) && b->state.clock != b->world->clock;
    const uint32_t ages = carried || drifts ? HISTORY_LENGTH + 1 : max_missed_near(b);
    if (ages) go_through_placements(c, ages, flags, follows_body);
    b->state.clock = b->world->clock;
}
