/* Catching up: a character lives through the placements that it has missed, oldest first.
 *
 * The last placements of all colliders count as made together, and so do the ones before. Each is
 * cut into substeps that turn little. In a substep the character first rides its carrier, and then
 * meets each moving collider along their relative path:
 *
 *        start -->  |  --> |   where the collider would have carried it
 *          o        |      |  o
 *          '<--------------x--'   Sliding back from there to where it is, it is stopped at x.
 *                                 What is left of that slide is the push. */
#include "character/character.h"

/* Radians: the most that a collider turns in one substep. The body does not turn with it, so its
 * ends are off by this much of its length, which must stay well under its width. */
#define SUBSTEP_ANGLE 0.1f

/* Of the skin: a slide that ends this near to its goal has not been stopped. */
#define LEAST_PUSH 0.05f

/* Of how far a collider has moved: how far aside a body looks for a way out of a crush. It never
 * looks further than its own width. */
#define ESCAPE_REACH 3

#define MAX_CARRIERS 16 /* characters that stand on each other */

/* The world as it was at the end of one substep. */
typedef struct past {
    world_view view;
    colli_character *character;
    uint32_t age;   /* of the placement */
    float from, to; /* the substep, as fractions of it */
    vec3 outset;    /* where the body was as the placement began, */
    vec3 start;     /* and as the substep did */
    bool riding;    /* what moves is left out, and is met afterwards */
    /* What presses on the body. Each is left out, and stands in as a plane. */
    uint32_t count, slots[MAX_PUSH_PLANES];
    colli_plane planes[MAX_PUSH_PLANES];
    float travel; /* the most that any of them moves here */
} past;

static uint32_t missed(const colli_character *c, uint32_t slot)
{
    return colli_movement_count(c->world, slot, c->memory.seen);
}

static movement movement_of(const past *p, uint32_t slot)
{
    return colli_movement(p->view.world, slot, p->character->memory.seen, p->age);
}

/* The missed placements of a collider; for a solid character, of what carries it in the end. */
static uint32_t missed_below(const colli_character *c, uint32_t slot)
{
    for (int depth = 0; depth < MAX_CARRIERS && c->world->colliders[slot].character; depth++) {
        const colli_id carrier = c->world->colliders[slot].character->memory.carrier;
        if (!colli_world_find(c->world, carrier)) break;
        slot = slot_of(carrier);
    }
    return missed(c, slot);
}

static void place_copy(const colli_world *world, uint32_t slot, const colli_transform *placement,
                       collider *copy)
{
    *copy = world->colliders[slot];
    if (!same_placement(placement, &copy->given.placement)) colli_collider_place(copy, placement);
}

/* ---- Teleports ---- */

/* It overlaps the body, or comes within `reach` of it, once it is placed. */
static NO_INLINE bool arrives_at_body(const past *p, uint32_t slot, movement way, float reach)
{
    collider arrived;
    place_copy(p->view.world, slot, way.to, &arrived);
    return colli_body_meets(p->character, &arrived, p->outset, reach);
}

/* A collider that leaps wholly past the body counts as teleported, unless the game says otherwise.
 */
static bool is_teleported(const past *p, uint32_t slot, movement way)
{
    const mover *m = &p->character->mover;
    if (way.flags & (COLLI_PLACE_CONTINUOUS | COLLI_PLACE_TELEPORT))
        return way.flags & COLLI_PLACE_TELEPORT;
    float leap = v_length(colli_carry(way.from, way.to, m->origin, p->outset));
    return f_less(2 * v_smallest(m->half), leap) && !arrives_at_body(p, slot, way, 0);
}

/* Copies a collider as it is at the end of the substep. False if it is not on its way anywhere. */
static bool place_in_substep(const past *p, uint32_t slot, collider *copy)
{
    const movement way = movement_of(p, slot);
    if (is_teleported(p, slot, way)) return false;
    const colli_transform placement = colli_movement_at(way, p->to);
    place_copy(p->view.world, slot, &placement, copy);
    return true;
}

/* ---- The scene ---- */

static NO_INLINE void visit_as_it_was(const past *p, uint32_t slot, vec3 origin, visitor *v)
{
    collider copy;
    if (place_in_substep(p, slot, &copy)) colli_placed_visit(p->view.world, &copy, slot, origin, v);
}

/* Whether a collider goes along with a rider, and so cannot be in the way of its ride. That is its
 * carrier, and any fellow rider that the same carrier has taken the whole way already. */
static bool rides_along(const colli_character *c, uint32_t slot)
{
    const collider *other = &c->world->colliders[slot];
    const uint32_t carrier = slot_of(c->memory.carrier);
    if (!other->character) return slot == carrier;
    /* Only a solid character can have a fellow rider catch up, so any other rides through it. */
    if (!c->report.body) return missed_below(c, slot) > 0;
    const character_memory *fellow = &other->character->memory;
    const bool same_platform =
        fellow->carrier == c->memory.carrier && !c->world->colliders[carrier].is_body;
    const bool went_all_the_way =
        (fellow->flags & (STATE_DISTURBED | STATE_HINDERED)) == STATE_DISTURBED;
    const bool caught_up = fellow->seen == c->world->clock || other->character->chain;
    return same_platform && went_all_the_way && caught_up;
}

static void visit_in_substep(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    const past *p = (const past *)view;
    const colli_character *c = p->character;
    for (uint32_t i = 0; i < p->count; i++)
        if (p->slots[i] == slot) return;
    if (p->riding && (missed(c, slot) || rides_along(c, slot))) return;
    if (missed(c, slot)) visit_as_it_was(p, slot, origin, v);
    else colli_collider_visit(view->world, slot, origin, v);
}

/* Calls `take` for the colliders whose trails come near the body, on its way between two places. */
static void visit_near(past *p, vec3 from, vec3 to, float reach,
                       void (*take)(const world_view *, uint32_t, vec3, visitor *))
{
    const mover *m = &p->character->mover;
    visitor box = {.from = v_along(v_add(from, m->middle), v_sub(to, from), 0.5f),
                   .half = v_along(v_add(m->half, v_splat(TOUCH_REACH * m->skin + reach)),
                                   v_abs(v_sub(to, from)), 0.5f),
                   .limit = 1};
    p->view.take = take;
    p->view.triggers = true;
    colli_world_each(&p->view, m->origin, &box, NULL);
    p->view.take = visit_in_substep;
    p->view.triggers = false;
}

/* Whether a collider's way in this placement comes into a visitor's box. Its trail tells less, and
 * also holds placements that a rollback has undone. */
static NO_INLINE bool passes_near(const past *p, uint32_t slot, vec3 origin, const visitor *v)
{
    const movement way = movement_of(p, slot);
    if (way.from == way.to) return false;
    collider copy;
    place_copy(p->view.world, slot, way.from, &copy);
    const colli_aabb from = copy.bounds;
    place_copy(p->view.world, slot, way.to, &copy);
    const colli_aabb swept = colli_swept_bounds(from, copy.bounds, way);
    const vec3 middle = v_add(origin, v->from);
    return boxes_touch(&swept, &(colli_aabb){v_sub(middle, v->half), v_add(middle, v->half)});
}

/* ---- Being carried ---- */

void colli_remember_carrier(colli_character *c, colli_id carrier)
{
    const collider *under = colli_world_find(c->world, carrier);
    c->memory.carrier = under ? carrier : 0;
    if (under) c->memory.carrier_placement = under->given.placement;
    else c->memory.flags &= ~(uint32_t)STATE_HOLDING;
}

void colli_ride(colli_character *c, vec3 move, uint64_t strength)
{
    mover *m = &c->mover;
    float left = 1;
    m->leaving = mover_is_cramped(m);
    for (int round = 0; round < PUSH_ROUNDS && f_less(0, left); round++) {
        /* One that has only caught up may need a push as well. */
        if (colli_clear_way(c, v_scale(move, left), strength))
            colli_clear_way(c, v_scale(move, left), strength);
        const vec3 way = colli_mover_project(m, move);
        if (v_is_zero(way)) break;
        left *= 1 - colli_mover_move(m, v_scale(way, left));
        mark_path(c);
    }
    m->leaving = false;
}

static vec3 carry_of_feet(const colli_character *c, const colli_transform *to)
{
    const mover *m = &c->mover;
    return colli_carry(&c->memory.carrier_placement, to, m->origin,
                       v_along(m->at, m->up, -c->half_height));
}

/* Its feet keep their place in the carrier's own space, so a turntable cannot spiral it off. */
static void ride_carrier(past *p, const colli_transform *to)
{
    colli_character *c = p->character;
    character_memory *memory = &c->memory;
    const vec3 move = carry_of_feet(c, to), up = c->mover.up;
    const colli_quat turn = colli_turn_between(&memory->carrier_placement, to);
    const float twist = v_dot(v_make(turn.x, turn.y, turn.z), up);
    if (f_less(0, f_abs(twist))) memory->turned += 2 * colli_angle_of(turn.w, twist);
    if (f_less(FULL_TURN, f_abs(memory->turned)))
        memory->turned -= f_sign(memory->turned) * FULL_TURN;
    memory->carried = v_add(memory->carried, move);
    memory->carrier_placement = *to;
    if (v_is_zero(move)) return;
    p->riding = true;
    colli_mover_find_contacts(&c->mover);
    colli_ride(c, move,
               c->world->colliders[slot_of(memory->carrier)].is_body ? NO_STRENGTH : CARRIED);
    p->riding = false;
    if (f_less(LEAST_PUSH * c->mover.skin, v_l1_norm(v_sub(c->mover.at, v_add(p->start, move)))))
        memory->flags |= STATE_HINDERED;
}

/* Where the carrier stands after this placement. A teleport carries nobody, and loses its riders
 * unless it is still under them. A solid character has no history, and is taken to move evenly. */
static colli_transform carrier_goal(const past *p)
{
    colli_character *c = p->character;
    character_memory *memory = &c->memory;
    if (!memory->carrier) return memory->carrier_placement;
    const uint32_t slot = slot_of(memory->carrier), count = missed_below(c, slot);
    const movement way = movement_of(p, slot);
    if (way.flags & COLLI_PLACE_TELEPORT) {
        memory->carrier_placement = *way.to;
        if (!arrives_at_body(p, slot, way, 2 * c->mover.skin)) colli_remember_carrier(c, 0);
    }
    /* A ride longer than the history begins with a straight leap to the oldest placement known. */
    const bool is_body = c->world->colliders[slot].is_body;
    if (p->age && p->age >= count && (is_body || count < HISTORY_LENGTH))
        return memory->carrier_placement;
    if (!is_body) return *way.to;
    return colli_movement_at((movement){&memory->carrier_placement, way.to, 0},
                             1 / (float)(p->age + 1));
}

/* ---- Being pushed ---- */

typedef struct lone_collider {
    obstacles base;
    const colli_world *world;
    const collider *placed;
    uint32_t slot;
} lone_collider;

static void visit_lone_collider(const obstacles *self, vec3 origin, visitor *v)
{
    const lone_collider *lone = (const lone_collider *)self;
    colli_placed_visit(lone->world, lone->placed, lone->slot, origin, v);
}

/* Adds a collider's push to the planes. A trigger is crossed instead, and a crusher, which has no
 * room to push, is followed to see whether it goes right through. */
static void meet_in_relative_motion(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    past *p = (past *)view;
    colli_character *c = p->character;
    mover *m = &c->mover;
    collider now;
    if (!passes_near(p, slot, origin, v) || !place_in_substep(p, slot, &now)) return;
    const movement whole = movement_of(p, slot);
    const colli_transform before = colli_movement_at(whole, p->from);
    const vec3 carry = colli_carry(&before, &now.given.placement, origin, p->start);
    const vec3 from = v_add(p->start, carry), goal = m->at;
    if (now.given.flags & COLLI_COLLIDER_TRIGGER) {
        colli_cross_trigger(c, &now, slot, from, goal);
        return;
    }
    if (c->memory.flags & STATE_CRUSHED && slot == slot_of(c->memory.crusher)) {
        vec3 *side = &c->memory.crush_normal;
        const colli_quat turn = colli_turn_between(&before, &now.given.placement);
        vec3 axes[3];
        colli_quat_axes(turn, axes);
        *side = colli_unit(axes_combine(axes, *side));
        if (f_less(0, c->overrun)) c->overrun += v_dot(carry, *side);
        return;
    }
    if (p->count == MAX_PUSH_PLANES) return; /* it still blocks, and pushes by its overlap */

    const lone_collider lone = {{visit_lone_collider}, c->world, &now, slot};
    m->scene = &lone.base;
    m->one_way_depth = colli_movement_angle(whole) * (p->to - p->from) * v_length(m->half);
    m->at = from;
    colli_mover_find_contacts(m);
    if (mover_is_cramped(m)) colli_mover_depenetrate(m);
    colli_mover_slide_by(m, v_sub(goal, m->at));
    const vec3 push = v_sub(m->at, goal), normal = colli_unit(push);
    if (f_less(LEAST_PUSH * m->skin + 4 * m->noise, v_length(push))) {
        p->slots[p->count] = slot;
        p->planes[p->count++] = (colli_plane){normal, v_dot(normal, m->at)};
        p->travel = f_max(p->travel, v_length(carry) + v_length(v_sub(goal, p->start)));
        for (const contact *t = m->contacts.list; t < m->contacts.list + m->contacts.count; t++)
            if (f_less(0, v_dot(t->separation.normal, push)))
                colli_list_contact(c, t, v_dot(t->separation.normal, push) / (p->to - p->from));
    }
    m->at = goal;
    m->one_way_depth = 0;
    m->scene = &view->base;
}

/* The solid collider whose plane the body is still deepest behind will crush it, if anything does.
 */
static void note_crusher(past *p)
{
    colli_character *c = p->character;
    float deepest = c->mover.skin;
    for (uint32_t i = 0; i < p->count && !(c->memory.flags & STATE_CRUSHED); i++) {
        float depth = -colli_plane_distance(p->planes[i], c->mover.at);
        if (!f_less(deepest, depth) || !v_is_zero(c->world->colliders[p->slots[i]].front)) continue;
        c->overrun = deepest = depth;
        c->memory.crusher = colli_world_id(c->world, p->slots[i] + 1);
        c->memory.crush_normal = p->planes[i].normal;
    }
    if (f_less(c->mover.skin, deepest)) c->memory.flags |= STATE_CRUSHED;
}

static void be_pushed(past *p)
{
    colli_character *c = p->character;
    mover *m = &c->mover;
    const bool was_crushed = c->memory.flags & STATE_CRUSHED;
    p->travel = 0;
    visit_near(p, p->start, m->at, 0, meet_in_relative_motion);
    if (!p->count && !was_crushed) return;
    if (p->count) {
        colli_mover_find_contacts(m);
        colli_push(c, p->planes, p->count, FORCED);
        note_crusher(p);
        p->count = 0;
    }
    const vec3 n = c->memory.crush_normal;
    if (c->memory.flags & STATE_CRUSHED &&
        f_less(colli_body_extent(c, n) + colli_body_extent(c, v_neg(n)), c->overrun))
        c->memory.flags |= STATE_RUN_OVER;
    colli_mover_find_contacts(m);
    float reach = f_min(ESCAPE_REACH * p->travel, 2 * v_smallest(m->half)) + 8 * m->skin;
    colli_depenetrate(c, FORCED);
    if (!was_crushed && c->memory.flags & STATE_CRUSHED) colli_escape(c, p->start, reach);
}

/* ---- The placements, in turn ---- */

typedef struct plan {
    past base;
    bool meets;          /* a moving collider comes near */
    float angle, travel; /* the most of any that does */
    uint32_t most_missed;
} plan;

static void plan_for(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    plan *p = (plan *)view;
    const uint32_t count = missed(p->base.character, slot);
    if (count > p->most_missed) p->most_missed = count;
    if (count <= p->base.age || !passes_near(&p->base, slot, origin, v)) return;
    const movement way = movement_of(&p->base, slot);
    if (is_teleported(&p->base, slot, way)) return;
    p->meets = true;
    p->angle = f_max(p->angle, colli_movement_angle(way));
    p->travel = f_max(p->travel, v_l1_norm(colli_carry(way.from, way.to, origin, p->base.outset)));
}

static void live_through_movement(plan *whole, uint32_t flags)
{
    past *p = &whole->base;
    colli_character *c = p->character;
    character_memory *memory = &c->memory;
    p->outset = c->mover.at;
    const colli_transform goal = carrier_goal(p), before = memory->carrier_placement;
    const movement ride = {&before, &goal, 0};
    const bool rides = memory->carrier && !same_placement(&before, &goal);
    const vec3 carry = rides ? carry_of_feet(c, &goal) : v_splat(0);
    const float turn = rides ? colli_movement_angle(ride) : 0, length = v_l1_norm(carry);
    whole->meets = false;
    whole->angle = whole->travel = 0;
    whole->most_missed = memory->carrier ? missed_below(c, slot_of(memory->carrier)) : 0;
    p->view.any_order = true;
    visit_near(p, p->outset, v_add(p->outset, carry), 0.25f * turn * length, plan_for);
    p->view.any_order = false;
    if (!rides && !whole->meets) return;

    if (!(memory->flags & STATE_DISTURBED)) forget_contacts(c);
    memory->flags |= STATE_DISTURBED;
    colli_prepare_mover(c, length + whole->travel, flags);
    colli_use_scene(c, &p->view.base);
    const int steps = 1 + (int)(f_max(whole->angle, turn) / SUBSTEP_ANGLE);
    for (int step = 1; step <= steps; step++) {
        p->from = (float)(step - 1) / (float)steps;
        p->to = (float)step / (float)steps;
        p->start = c->mover.at;
        const colli_transform reached = colli_movement_at(ride, p->to);
        if (rides) ride_carrier(p, &reached);
        if (whole->meets) be_pushed(p);
    }
    colli_use_scene(c, NULL);
    colli_end_move(c);
    c->knows_contacts = false;
}

/* A teleport so long ago that the history has lost it still loses its riders. */
static bool has_lost_carrier(const colli_character *c)
{
    const uint32_t slot = slot_of(c->memory.carrier);
    if (!colli_world_find(c->world, c->memory.carrier)) return true;
    const history *h = &c->world->histories[slot];
    const uint32_t count = missed(c, slot);
    return count && h->teleported_at > c->memory.seen && h->teleported_at < h->times[count - 1];
}

static NO_INLINE void live_through_movements(colli_character *c, uint32_t ages, uint32_t flags)
{
    plan whole = {.base = {.view = c->view, .character = c}};
    whole.base.view.trails = true;
    c->overrun = 0;
    colli_prepare_mover(c, 0, flags);
    while (ages) {
        whole.base.age = --ages;
        live_through_movement(&whole, flags);
        /* Skip the ages at which nothing near had begun to move. */
        if (ages > whole.most_missed) ages = whole.most_missed ? whole.most_missed : 1;
    }
}

/* At most how many placements of any one collider can have come near a body that is not carried.
 * The cache knows, and one that is new here has missed nothing. */
static uint32_t most_missed_near(const colli_character *c)
{
    const mover *m = &c->mover;
    const character_memory *memory = &c->memory;
    const region_summary *near = &c->cache.colliders;
    if (memory->flags & STATE_PLACED) return 0;
    if (!WITH_CACHE || !colli_cache_covers(m, memory->at, TOUCH_SEARCH * m->skin))
        return HISTORY_LENGTH;
    if (near->placed_at <= memory->seen) return 0;
    const vec3 middle = v_add(c->report.position, m->middle),
               half = v_add(m->half, v_splat(2 * m->skin));
    if (!boxes_touch(&near->trails, &(colli_aabb){v_sub(middle, half), v_add(middle, half)}))
        return 0;
    return near->placed_before > memory->seen ? HISTORY_LENGTH : 1;
}

void colli_catch_up(colli_character *c, uint32_t flags)
{
    character_memory *memory = &c->memory;
    const colli_world *world = c->world;
    if (memory->carrier && has_lost_carrier(c)) colli_remember_carrier(c, 0);
    const collider *carrier = memory->carrier ? &world->colliders[slot_of(memory->carrier)] : NULL;
    bool carried =
        carrier && (carrier->placed_at > memory->seen ||
                    !same_placement(&memory->carrier_placement, &carrier->given.placement));
    /* Age 0 is the latest movement. A rider has one age more, to get to the oldest that is kept. */
    uint32_t ages = carried                        ? HISTORY_LENGTH + 1
                    : memory->seen == world->clock ? 0
                                                   : most_missed_near(c);
    if (ages) live_through_movements(c, ages, flags);
    memory->seen = world->clock;
}
