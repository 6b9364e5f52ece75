/* One move of a character, in stages. Start reading at the end of this file. */
#include "character/tick.h"

#include "character/crowd.h"
#include "character/platforms.h"
#include "character/refit.h"
#include "character/spread.h"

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
    if (b->collider && !c->in_wave) {
        colli_update_crowd(b->world);
        colli_update_carrier(c, chain);
    }
    colli_body_refresh(b);
    if (b->resting &&
        !memcmp(order, &c->order, offsetof(move_order, flags) + sizeof order->flags)) {
        b->state.clock = b->world->clock;
        return true;
    }
    c->chain = chain;
    c->order = *order;
    c->own_move = order->move;
    if (!v_is_zero(c->flight.momentum))
        c->own_move = v_along(order->move, c->flight.momentum, order->dt);
    colli_cache_plan(&b->cache, &b->walker, order->move);
    return false;
}

static void apply_world_motion(colli_character *c)
{
    body *b = &c->body;
    if (!c->disturbed) forget_contacts(&c->reporter);
    if (!b->knows_contacts || b->state.clock != b->world->clock || may_be_carried_unseen(c))
        colli_catch_up(c, c->order.flags);
    if (b->options.flags & COLLI_CHARACTER_TURN_WITH_GROUND) colli_turn(c, c->carrier.turned);
    const float conveyed = colli_conveyor_speed(&c->carrier, b->world) * c->order.dt;
    colli_body_begin_move(b, v_l1_norm(c->own_move) + conveyed, c->order.flags);
}

static void get_out_of_overlaps(colli_character *c)
{
    body *b = &c->body;
    if (b->knows_contacts) return;
    if (b->state.spawning) colli_spawn(b);
    else colli_mover_find_contacts(&b->walker.mover);
    /* A character that has just caught up has already pushed the others as far as they go. */
    colli_depenetrate(b, &c->crush, c->disturbed ? STRENGTH_NONE : STRENGTH_COLLIDER);
}

static bool report_and_push(walker *w, vec3 wish)
{
    colli_character *c = ((body *)w)->owner;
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
    w->progress.stepped = 0;
    w->last_wall.met = w->last_ceiling.met = false;
    return c->crush.crushed ? colli_move_while_crushed(b, &c->crush, c->own_move)
                            : c->order.travel(w, c->own_move, b->state.grounded);
}

/* Returns whether anything has changed, or may change in a second move just like this one. */
static bool store_state(colli_character *c, bool grounded, move_outcome *outcome)
{
    body *b = &c->body;
    const bool was_moved = c->disturbed || b->state.spawning || !v_is_zero(c->flight.momentum) ||
                           !v_is_zero(outcome->ground_velocity);
    if (c->crush.crushed || c->crush.run_over) outcome->crusher = c->crush.crusher;
    c->crush.run_over = c->disturbed = b->hindered = false;
    const bool new_footing = colli_body_store_footing(b, grounded);
    const bool new_carrier = colli_carrier_end_move(&c->carrier, b);
    colli_update_flight(&c->flight, b, &c->order, outcome);
    return was_moved || new_footing || new_carrier || outcome->crusher;
}

/* Returns whether the body has entered or left a trigger. */
static bool report(colli_character *c, const move_outcome *outcome)
{
    colli_report_move(&c->reporter, &c->body, c->own_move, outcome);
    report_speeds(&c->reporter, &c->flight);
    colli_end_move(c);
    return (c->body.world->trigger_count || c->triggers.inside.count ||
            c->triggers.crossed.count) &&
           colli_report_triggers(&c->reporter, &c->triggers, &c->body);
}

void colli_character_tick(colli_character *c, const move_order *order)
{
    body *b = &c->body;
    push_chain chain = {0, 0};
    if (update_surroundings(c, order, &chain)) return;
    apply_world_motion(c);
    get_out_of_overlaps(c);
    if (b->world->had_conveyor && !c->crush.crushed) colli_ride_conveyor(&c->carrier, b, order->dt);
    move_outcome outcome = colli_begin_outcome(b, &c->carrier, order->dt);
    const bool grounded = make_own_move(c);
    const bool changed = store_state(c, grounded, &outcome);
    const bool had_events = report(c, &outcome);
    b->resting =
        !changed && !had_events && !chain.pushes && b->knows_contacts && !may_be_carried_unseen(c);
    c->chain = NULL;
}
