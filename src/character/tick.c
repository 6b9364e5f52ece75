/* One move of a character, in stages. Start reading at the end of this file. */
#include "character/tick.h"

#include "character/crowd.h"
#include "character/loads.h"
#include "character/platforms.h"
#include "character/refit.h"
#include "character/spread.h"
#include "character/terrain.h"
#include "walk/ground.h"

/* The cache does not show the motion of a distant collider that the character holds, nor that of
 * the platform under a character that it stands on. */
static bool may_be_carried_unseen(const colli_character *c)
{
    const collider *colliders = c->body.world->colliders;
    return c->carrier.held || (c->carrier.id && colliders[slot_of(c->carrier.id)].is_body);
}

/* Returns whether the last move changed nothing, and this one is the same. */
static bool update_surroundings(colli_character *c, const move_order *order, push_chain *chain)
{
    body *b = &c->body;
    if (b->collider && !c->is_isolated) {
        colli_update_crowd(b->world);
        colli_update_carrier(c, chain);
    }
    colli_body_refresh(b);
    /* Another character can become a load without moving, which the cache does not show. */
    if (b->resting && !may_have_loads(c) &&
        !memcmp(order, &c->order, offsetof(move_order, flags) + sizeof order->flags)) {
        b->state.clock = b->world->clock;
        return true;
    }
    c->chain = chain;
    c->order = *order;
    colli_report_begin(&c->reporter, order->dt, c->disturbed);
    b->cache.expected_move = order->move;
    return false;
}

static void apply_world_motion(colli_character *c)
{
    body *b = &c->body;
    if (!b->knows_contacts || b->state.clock != b->world->clock || may_be_carried_unseen(c))
        colli_catch_up(c, c->order.flags, true);
    if (b->options.flags & COLLI_CHARACTER_TURN_WITH_GROUND) colli_turn(c, c->carrier.turned);
    c->own_move = c->order.move;
    mover_lock(&b->walker.mover, &c->own_move);
    if (is_coasting(&c->flight)) {
        if (!(c->order.flags & MOVE_BY_WALK)) c->flight.momentum = v_splat(0);
        const vec3 added =
            v_along(drift_due(&c->flight, c->order.dt), c->flight.momentum, c->order.dt);
        c->own_move = v_add(c->own_move, added);
    }
    const float conveyed = colli_conveyor_speed(&c->carrier, b->world) * c->order.dt;
    c->move_fraction =
        colli_body_begin_own_move(b, v_l1_norm(c->own_move), conveyed, c->order.flags);
}

static void get_out_of_overlaps(colli_character *c)
{
    body *b = &c->body;
    mover *m = &b->walker.mover;
    const bool was_crushed = c->crush.crushed;
    if (is_near_editable(b)) colli_rise_with_terrain(b, &c->crush, c->carrier.id);
    else b->state.went_under = false;
    if (b->knows_contacts && !b->state.spawning) return;
    if (b->state.spawning) colli_spawn(b);
    else colli_mover_find_contacts(m);
    if (is_in_pile(b)) c->own_move = v_scale(m->up, v_dot(m->up, c->own_move));
    const vec3 start = m->at;
    /* A character that has just caught up has already pushed the others as far as they go. */
    colli_depenetrate(b, &c->crush, c->disturbed ? STRENGTH_CARRIED : STRENGTH_COLLIDER);
    if (c->crush.crushed && !was_crushed) colli_escape_voxels(b, &c->crush, start);
}

static move_outcome ride_surface(colli_character *c)
{
    body *b = &c->body;
    carrier_state *carrier = &c->carrier;
    if (b->world->had_conveyor && !c->crush.crushed) colli_ride_conveyor(carrier, b, c->order.dt);
    b->walker.progress.stepped = 0;
    /* A turn that was shouldered aside by a kerb now steps onto it. */
    if (!v_is_zero(b->state.turn_offset)) colli_step_over(b, v_neg(b->state.turn_offset));
    const bool is_carried = !v_is_zero(carrier->carried);
    if (is_carried || was_moving(carrier)) colli_carrier_keep_time(carrier, c->order.dt);
    move_outcome outcome = {b->state.grounded, .take_off_velocity = carrier->velocity,
                            .ground_turn = carrier->turned};
    if (is_carried)
        outcome.ground_velocity = v_scale(carrier->carried, colli_per_second(c->order.dt));
    carrier->carried = b->state.turn_offset = v_splat(0);
    carrier->turned = 0;
    return outcome;
}

static bool report_and_push(walker *w, vec3 wish)
{
    colli_character *c = ((body *)w)->character;
    colli_report_pressed(&c->reporter, &c->body, c->own_move);
    return w->style.pushes && colli_clear_way(&c->body, &wish, c->body.options.strength);
}

/* Returns whether the body ends on the ground. */
static bool make_own_move(colli_character *c)
{
    body *b = &c->body;
    walker *w = &b->walker;
    w->style = order_style(&c->order, b);
    w->push = report_and_push;
    w->progress.footing_height = height_of(w, w->mover.at) - b->state.footing_depth;
    w->last_wall.was_hit = w->last_ceiling.was_hit = false;
    if (w->mover.passes_one_way && b->state.grounded && !colli_underfoot(w)) {
        /* Sink into the one-way ground now, or it would hold the body again in the next move. */
        colli_mover_move(&w->mover, v_scale(w->mover.up, -2 * w->mover.skin));
        b->state.went_under = true;
    }
    const vec3 move = v_scale(c->own_move, c->move_fraction);
    const bool grounded = c->crush.crushed ? colli_move_while_crushed(b, &c->crush, move)
                                           : c->order.travel(w, move, b->state.grounded);
    if (c->move_fraction < 1) w->clipped_move = v_scale(w->clipped_move, 1 / c->move_fraction);
    return grounded;
}

/* Returns whether anything has changed, or may change in a second move just like this one. */
static bool store_state(colli_character *c, bool grounded, move_outcome *outcome)
{
    body *b = &c->body;
    const bool was_moved =
        c->disturbed || b->state.spawning || is_coasting(&c->flight) || was_moving(&c->carrier);
    if (c->crush.crushed || c->crush.run_over) outcome->crusher = c->crush.crusher;
    c->crush.run_over = c->disturbed = b->hindered = false;
    /* In a tight place the contacts can overflow, and lose the one that held the body. */
    const contact *ground = outcome->ground = grounded ? colli_underfoot(&b->walker) : NULL;
    const bool new_footing = colli_body_store_footing(b, ground != NULL);
    const bool new_carrier =
        colli_carrier_end_move(&c->carrier, b->world, ground ? id_of(b, ground) : 0);
    colli_update_flight(&c->flight, b, &c->order, outcome);
    return was_moved || new_footing || new_carrier || outcome->crusher;
}

/* Returns whether the body has entered or left a trigger. */
static bool report(colli_character *c, const move_outcome *outcome)
{
    colli_report_move(&c->reporter, &c->body, c->own_move, outcome);
    report_speeds(&c->reporter, &c->flight, c->body.walker.mover.up);
    colli_end_move(c);
    return (c->body.world->trigger_count || c->triggers.inside.count ||
            c->triggers.crossed.count) &&
           colli_report_triggers(&c->reporter, &c->triggers, &c->body);
}

/* Not inlined, or a compiler takes it for a rare path behind the checks, and makes it slow. */
static NO_INLINE void tick(colli_character *c, const move_order *order)
{
    body *b = &c->body;
    push_chain chain = {0, 0};
    if (update_surroundings(c, order, &chain)) return;
    apply_world_motion(c);
    get_out_of_overlaps(c);
    move_outcome outcome = ride_surface(c);
    const bool grounded = may_have_loads(c) && !c->is_isolated && !c->crush.crushed
                              ? colli_move_with_loads(c, make_own_move)
                              : make_own_move(c);
    const bool changed = store_state(c, grounded, &outcome);
    const bool had_events = report(c, &outcome);
    b->resting =
        !changed && !had_events && !chain.pushes && b->knows_contacts && !may_be_carried_unseen(c);
    if (is_in_pile(b)) see_kinds(b, INDEX_ALL);
    c->chain = NULL;
}

colli_status colli_checked_tick(colli_character *c, move_order *order, uint32_t flags,
                                colli_vec3_out to)
{
    TRY(check_vec(order->move));
    TRY(check_vec(v_add(c->body.position, order->move)));
    TRY(check_float(colli_conveyor_speed(&c->carrier, c->body.world) * order->dt));
    if (flags & ~(uint32_t)MOVE_FLAGS) return COLLI_ERROR_OPTION;
    order->flags |= flags;
    if (!order->travel) order->travel = colli_move_by_displacement;
    tick(c, order);
    if (to) v_store(to, c->body.position);
    return COLLI_OK;
}
