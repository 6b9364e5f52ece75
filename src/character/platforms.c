/* Catching up: a character goes through the placements that it has missed, oldest first.
 *
 * The last placements of all colliders count as made together, and so do the ones before. Each is
 * cut into substeps that turn only a little. In a substep the character first rides its carrier. It
 * then meets each moving collider in that collider's own frame:
 *
 *        start -->  |  --> |       Put the body where the collider would have carried it, and
 *          o        |      |  o    slide it back toward where it really is. The collider stops it
 *          '<--------------x--'    at x. What is left of that slide is the push. */
#include "character/platforms.h"

/* Radians: the most that a collider turns in one substep. The body does not turn with it, so the
 * body's ends are off by this fraction of its length. That must stay well under its width. */
#define SUBSTEP_ANGLE 0.1f

/* A crushed body looks for a way out within this many times the crusher's travel in a tick. */
#define ESCAPE_REACH 3

/* A scene: the world as it was at the end of one substep. */
typedef struct substep {
    world_view view;
    colli_character *character;
    mover *mover;
    uint32_t age;   /* of the placement; 0 is the latest */
    float from, to; /* fractions of that placement */
    vec3 outset;    /* where the body was when the placement began */
    vec3 start;     /* where it was when the substep began */
    bool riding;    /* During the ride, moving colliders are left out. They are met afterwards. */

    /* The colliders that push the body. In the scene, a plane stands in for each. */
    uint32_t count, slots[MAX_PUSH_PLANES];
    colli_plane planes[MAX_PUSH_PLANES];
    float travel;  /* the furthest that any of them moves */
    float overrun; /* how far a new crusher has come since the body had to stop */

    /* From a first look at the colliders that come near in this placement. */
    bool meets_any;
    float max_angle, max_travel;
    uint32_t max_missed;
} substep;

static uint32_t missed_count(const body *b, uint32_t slot)
{
    return colli_movement_count(b->world, slot, b->state.clock);
}

/* The same, but for a solid character it counts the platform at the bottom of its stack. */
static uint32_t missed_below(const body *b, uint32_t slot)
{
    for (int depth = 0; depth < MAX_STACKED && b->world->colliders[slot].character; depth++) {
        const colli_id carrier = b->world->colliders[slot].character->carrier.id;
        if (!colli_world_find(b->world, carrier)) break;
        slot = slot_of(carrier);
    }
    return missed_count(b, slot);
}

static movement movement_of(const substep *s, uint32_t slot)
{
    return colli_movement(s->view.world, slot, s->character->body.state.clock, s->age);
}

/* ---- The scene ---- */

/* Copies a collider as it is at the end of the substep. During a teleport it is nowhere. */
static bool place_in_substep(const substep *s, uint32_t slot, collider *copy)
{
    const movement way = movement_of(s, slot);
    if (is_teleport(way)) return false;
    const colli_transform placement = colli_movement_at(way, s->to);
    colli_collider_copy(s->view.world, slot, &placement, copy);
    return true;
}

static NO_INLINE void visit_as_it_was(const substep *s, uint32_t slot, vec3 origin, visitor *v)
{
    collider copy;
    if (place_in_substep(s, slot, &copy)) colli_placed_visit(s->view.world, &copy, slot, origin, v);
}

/* Whether a collider goes along with a rider, and so cannot block its ride. That is true of its
 * carrier, and of a fellow rider that the same carrier has already taken the whole way. */
static bool rides_along(const colli_character *c, uint32_t slot)
{
    const colli_world *world = c->body.world;
    const colli_character *fellow = world->colliders[slot].character;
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
    const substep *s = (const substep *)view;
    const colli_character *c = s->character;
    /* A solid character is always where it is now, even if it has teleported or changed shape. */
    const uint32_t missed = view->world->colliders[slot].is_body ? 0 : missed_count(&c->body, slot);
    for (uint32_t i = 0; i < s->count; i++)
        if (s->slots[i] == slot) return;

    if (s->riding && (missed > s->age || rides_along(c, slot))) return;
    if (missed) visit_as_it_was(s, slot, origin, v);
    else colli_collider_visit(view->world, slot, origin, v);
}

/* Calls `take` for each collider whose trail is within `reach` of the body's way. */
static NO_INLINE void visit_near(substep *s, vec3 from, vec3 to, float reach,
                                 void (*take)(const world_view *, uint32_t, vec3, visitor *))
{
    const mover *m = s->mover;
    const vec3 half_way = v_scale(v_sub(to, from), 0.5f), middle = v_add(from, half_way);
    visitor box = colli_body_visitor(m, middle, middle, TOUCH_REACH * m->skin + reach);
    box.half = v_add(box.half, v_abs(half_way));
    s->view.take = take;
    s->view.triggers = true;
    colli_world_each(&s->view, m->origin, &box, NULL);
    s->view.take = visit_in_substep;
    s->view.triggers = false;
}

/* ---- Being pushed ---- */

/* Makes the slide in the sketch above, from where a collider would have carried the body. */
static void find_push(substep *s, const collider *placed, uint32_t slot, vec3 carry)
{
    colli_character *c = s->character;
    mover *m = &c->body.walker.mover;
    collider_view lone = colli_collider_view(s->view.world, slot);
    lone.placed = placed;
    const vec3 goal = m->at;
    const float duration = s->to - s->from;
    m->scene = &lone.base;
    m->one_way_depth = colli_movement_angle(movement_of(s, slot)) * duration * v_length(m->half);
    m->at = v_add(s->start, carry);
    colli_mover_find_contacts(m);
    if (mover_is_cramped(m)) colli_mover_depenetrate(m);
    colli_mover_slide_by(m, v_sub(goal, m->at), NULL);
    const vec3 push = v_sub(m->at, goal), normal = colli_unit(push);
    if (v_length(push) > MIN_PUSH * m->skin + 4 * m->noise) {
        s->slots[s->count] = slot;
        s->planes[s->count++] = (colli_plane){normal, v_dot(normal, m->at)};
        s->travel = f_max(s->travel, v_length(carry) + v_length(v_sub(goal, s->start)));
        colli_report_pressed(&c->reporter, &c->body, v_scale(push, -1 / duration));
    }
    m->at = goal;
    m->one_way_depth = 0;
    m->scene = &s->view.base;
}

/* How far a collider would have carried the body in this substep. */
static NO_INLINE vec3 carry_in_substep(const substep *s, uint32_t slot, const collider *now)
{
    const colli_transform before = colli_movement_at(movement_of(s, slot), s->from);
    return colli_carry(&before, &now->given.placement, s->mover->origin, s->start);
}

/* A crusher has no room to push. Track its face, to see whether it goes right through. */
static NO_INLINE void track_crusher(substep *s, uint32_t slot, const collider *now, vec3 carry)
{
    crush_state *crush = &s->character->crush;
    const colli_transform before = colli_movement_at(movement_of(s, slot), s->from);
    vec3 axes[3];
    colli_quat_axes(colli_turn_between(&before, &now->given.placement), axes);
    crush->normal = colli_unit(axes_combine(axes, crush->normal));
    if (s->overrun > 0) s->overrun += v_dot(carry, crush->normal);
}

static void meet_moving_collider(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    substep *s = (substep *)view;
    colli_character *c = s->character;
    collider now;
    if (!colli_movement_enters(view->world, slot, movement_of(s, slot), origin, v) ||
        !place_in_substep(s, slot, &now))
        return;
    const vec3 carry = carry_in_substep(s, slot, &now);
    if (now.given.flags & COLLI_COLLIDER_TRIGGER) {
        /* Only the state says whether the body began inside: a rollback bends the history. */
        const vec3 from = v_add(s->start, carry);
        if (colli_body_meets(view->world, s->mover, &now, from, s->mover->at, 0) &&
            !colli_body_meets(view->world, s->mover, &now, from, from, 0))
            colli_note_crossing(&c->triggers, world_id(view->world, slot + 1));
    } else if (c->crush.crushed && slot == slot_of(c->crush.crusher)) {
        track_crusher(s, slot, &now, carry);
    } else if (s->count < MAX_PUSH_PLANES) { /* Any further one still pushes, by its overlap. */
        find_push(s, &now, slot, carry);
    }
}

/* If the body is still behind any of the planes, the deepest belongs to its crusher. */
static void note_crusher(substep *s)
{
    const mover *m = s->mover;
    crush_state *crush = &s->character->crush;
    float deepest = m->skin;
    for (uint32_t i = 0; i < s->count; i++) {
        const float depth = -colli_plane_distance(s->planes[i], m->at);
        const bool one_way = !v_is_zero(s->view.world->colliders[s->slots[i]].front);
        if (depth <= deepest || one_way) continue;
        s->overrun = deepest = depth;
        crush->crushed = true;
        crush->crusher = world_id(s->view.world, s->slots[i] + 1);
        crush->normal = s->planes[i].normal;
    }
}

static void be_pushed(substep *s)
{
    body *b = &s->character->body;
    crush_state *crush = &s->character->crush;
    mover *m = &b->walker.mover;
    const bool was_crushed = crush->crushed;
    s->travel = 0;
    visit_near(s, s->start, m->at, 0, meet_moving_collider);
    if (!s->count && !was_crushed) return;
    if (s->count) {
        colli_mover_find_contacts(m);
        colli_push(b, crush, s->planes, s->count, STRENGTH_COLLIDER);
        if (!was_crushed) note_crusher(s);
        s->count = 0;
    }
    if (crush->crushed && s->overrun > 2 * colli_mover_half_size(m, crush->normal))
        crush->run_over = true;
    colli_mover_find_contacts(m);
    colli_depenetrate(b, crush, STRENGTH_COLLIDER);
    if (was_crushed || !crush->crushed) return;
    const float placements = f_max((float)missed_count(b, slot_of(crush->crusher)), 1);
    const float travel = s->travel / (s->to - s->from) * placements;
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
static colli_transform carrier_goal(const substep *s)
{
    const body *b = &s->character->body;
    carrier_state *carrier = &s->character->carrier;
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
    /* A solid character has no history, so spread its motion evenly over the placements. */
    return colli_movement_at((movement){&carrier->placement, way.to, 0}, 1 / (float)(s->age + 1));
}

static void survey_collider(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    substep *s = (substep *)view;
    const uint32_t missed = missed_count(&s->character->body, slot);
    if (missed > s->max_missed) s->max_missed = missed;
    if (missed <= s->age ||
        !colli_movement_enters(view->world, slot, movement_of(s, slot), origin, v))
        return;
    const movement way = movement_of(s, slot);
    if (is_teleport(way)) return;
    s->meets_any = true;
    s->max_angle = f_max(s->max_angle, colli_movement_angle(way));
    s->max_travel =
        f_max(s->max_travel, v_l1_norm(colli_carry(way.from, way.to, origin, s->outset)));
}

/* The part of a drift that was held back is left for the character's own move, which clips it. */
static void note_drift(flight_state *flight, vec3 drift, vec3 made)
{
    const vec3 lost = v_sub(drift, made), direction = colli_unit(lost);
    const float held_back = f_clamp(v_dot(drift, direction), 0, v_length(lost));
    flight->drifted = v_along(v_add(flight->drifted, drift), direction, -held_back);
}

static void go_through_placement(substep *s, uint32_t flags)
{
    colli_character *c = s->character;
    body *b = &c->body;
    s->outset = s->mover->at;
    const colli_transform goal = carrier_goal(s), before = c->carrier.placement;
    const movement ride = {&before, &goal, 0};
    const bool rides = c->carrier.id && !same_placement(&before, &goal);
    /* In the air it drifts in place of riding, by an even share for each placement that is left.
     * The survey covers the whole drift, so that no age is skipped at which the body meets
     * anything. */
    const vec3 due = drift_due(&c->flight, c->order.dt),
               drift = v_scale(due, 1 / (float)(s->age + 1));
    const vec3 carry = rides ? colli_carrier_offset(&c->carrier, b, &goal) : due;
    const float length = v_l1_norm(carry);
    s->meets_any = false;
    s->max_angle = rides ? colli_movement_angle(ride) : 0;
    s->max_travel = 0;
    s->max_missed = c->carrier.id ? missed_below(b, slot_of(c->carrier.id)) : 0;
    s->view.any_order = true;
    visit_near(s, s->outset, v_add(s->outset, carry), 0.25f * s->max_angle * length,
               survey_collider);
    s->view.any_order = false;
    if (!rides && !s->meets_any) return;

    if (!c->disturbed) forget_contacts(&c->reporter);
    c->disturbed = true;
    colli_body_begin_move(b, length + s->max_travel, flags);
    colli_body_use_scene(b, &s->view.base);
    const int steps = 1 + (int)(s->max_angle / SUBSTEP_ANGLE);
    for (int step = 1; step <= steps; step++) {
        s->from = (float)(step - 1) / (float)steps;
        s->to = (float)step / (float)steps;
        s->start = s->mover->at;
        const colli_transform reached = colli_movement_at(ride, s->to);
        const vec3 share = v_scale(drift, 1 / (float)steps);
        s->riding = true;
        if (rides) colli_ride_carrier(&c->carrier, b, &reached);
        else if (!v_is_zero(share)) colli_be_carried(b, share, STRENGTH_NONE);
        s->riding = false;
        if (s->meets_any) be_pushed(s);
        if (!v_is_zero(share)) note_drift(&c->flight, share, v_sub(s->mover->at, s->start));
    }

    colli_body_use_scene(b, NULL);
    colli_end_move(c);
    b->knows_contacts = false;
}

static NO_INLINE void go_through_placements(colli_character *c, uint32_t ages, uint32_t flags)
{
    substep s = {.view = c->body.view, .character = c, .mover = &c->body.walker.mover};
    s.view.trails = true;
    colli_body_begin_move(&c->body, 0, flags);
    while (ages) {
        s.age = --ages;
        go_through_placement(&s, flags);
        /* Skip the ages at which nothing near had begun to move. */
        if (ages > s.max_missed) ages = s.max_missed ? s.max_missed : 1;
    }
}

/* A teleport loses its riders even if it was so long ago that the history has dropped it. */
static bool has_lost_carrier(const colli_character *c)
{
    const body *b = &c->body;
    if (!colli_world_find(b->world, c->carrier.id)) return true;
    const history *h = &b->world->histories[slot_of(c->carrier.id)];
    const uint32_t missed = missed_count(b, slot_of(c->carrier.id));
    return missed && h->teleported_at > b->state.clock && h->teleported_at < h->times[missed - 1];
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
    const vec3 middle = v_add(b->position, m->middle), half = v_add(m->half, v_splat(2 * m->skin));
    if (!boxes_touch(&near->trails, &(colli_aabb){v_sub(middle, half), v_add(middle, half)}))
        return 0;
    return near->placed_before > b->state.clock ? HISTORY_LENGTH : 1;
}

void colli_catch_up(colli_character *c, uint32_t flags)
{
    body *b = &c->body;
    if (c->carrier.id && has_lost_carrier(c)) colli_carrier_set(&c->carrier, b->world, 0);
    const collider *under = c->carrier.id ? &b->world->colliders[slot_of(c->carrier.id)] : NULL;
    const bool carried = under && (under->placed_at > b->state.clock ||
                                   !same_placement(&c->carrier.placement, &under->given.placement));
    /* A rider has one age more than the history, to get to the oldest placement in it. */
    const bool drifts = !v_is_zero(c->flight.drift) && b->state.clock != b->world->clock;
    const uint32_t ages = carried || drifts ? HISTORY_LENGTH + 1 : max_missed_near(b);
    if (ages) go_through_placements(c, ages, flags);
    b->state.clock = b->world->clock;
}
