/* One move of a character, in stages. Start reading at the end of this file. */
#include "character/tick.h"

#include "character/crowd.h"
#include "character/platforms.h"
#include "character/refit.h"
#include "character/spread.h"
#include "walk/ground.h"
#include "walk/move.h"

#define MIN_SECONDS 1e-20f /* A speed over less time would not be finite. */

static void update_surroundings(colli_character *c, push_chain *chain)
{
    if (c->body.collider && c->body.state.clock != c->body.world->clock && !c->in_wave) {
        colli_update_crowd(c->body.world);
        colli_update_carrier(c, chain);
    }
    colli_body_refresh(&c->body);
}

/* The cache would not show the motion of a distant collider that the character holds, nor that of
 * the platform under a character that it stands on. */
static bool may_be_carried_unseen(const colli_character *c)
{
    return c->carrier.held ||
           (c->carrier.id && c->body.world->colliders[slot_of(c->carrier.id)].is_body);
}

static void apply_world_motion(colli_character *c, uint32_t flags)
{
    const body *b = &c->body;
    if (!c->disturbed) forget_contacts(&c->reporter);
    if (!b->knows_contacts || b->state.clock != b->world->clock || may_be_carried_unseen(c))
        colli_catch_up(c, flags);
    if (b->options.flags & COLLI_CHARACTER_TURN_WITH_GROUND) colli_turn(c, c->carrier.turned);
}

static void get_out_of_overlaps(colli_character *c)
{
    body *b = &c->body;
    if (b->knows_contacts) return;
    const bool spawning = b->state.spawning, has_room = spawning && colli_spread(b);
    colli_mover_find_contacts(&b->walker.mover);
    if (has_room) {
        b->state.spawning = false;
        colli_mover_find_room(&b->walker.mover, true);
    }
    if (spawning) b->walker.path[0] = b->walker.mover.at; /* It crossed no trigger to get here. */
    /* A character that has just caught up has already pushed the others as far as they go. */
    colli_depenetrate(b, &c->crush, c->disturbed ? STRENGTH_NONE : STRENGTH_COLLIDER);
}

/* For walker::push. */
static bool report_and_push(walker *w, vec3 wish)
{
    colli_character *c = ((body *)w)->owner;
    colli_report_pressed(&c->reporter, &c->body, c->own_move);
    return w->style.pushes && colli_clear_way(&c->body, wish, c->body.options.strength);
}

static bool make_own_move(colli_character *c, uint32_t flags)
{
    body *b = &c->body;
    walker *w = &b->walker;
    const bool by_velocity = flags & MOVE_BY_SLIDE;
    w->style = (walk_style){
        .snaps = !(flags & COLLI_MOVE_NO_SNAP),
        .guards_edges = flags & COLLI_MOVE_GUARD_EDGES,
        .steps_in_air = (flags & (COLLI_MOVE_AIR_STEP | COLLI_MOVE_FLY)) == COLLI_MOVE_AIR_STEP,
        .pushes = b->options.strength > 0,
        .flies = flags & COLLI_MOVE_FLY,
        .slope_speed = b->options.flags & COLLI_CHARACTER_SLOPE_SPEED && !by_velocity,
        .by_velocity = by_velocity};
    w->push = report_and_push;
    w->progress.footing_height = height_of(w, w->mover.at) - b->state.footing_depth;
    w->progress.stepped = 0;
    return c->crush.crushed ? colli_move_while_crushed(b, &c->crush, c->own_move)
                            : colli_walker_move(w, c->own_move, b->state.grounded);
}

/* Returns whether the state was already so. */
static bool store_footing(colli_character *c, bool grounded)
{
    body_state *state = &c->body.state;
    const walker *w = &c->body.walker;
    const contact *under = grounded ? colli_underfoot(w) : NULL;
    const colli_id carrier = c->carrier.held ? c->carrier.id : under ? id_of(&c->body, under) : 0;
    const bool perched = grounded && w->progress.perched;
    const float distance = grounded ? w->progress.distance_since_ground : 0;
    const float depth =
        grounded ? height_of(w, w->mover.at) - w->progress.footing_height : w->limits.feet_depth;
    const bool same = v_is_zero(v_sub(w->mover.at, state->at)) && carrier == c->carrier.id &&
                      grounded == state->grounded && perched == state->perched &&
                      depth == state->footing_depth && distance == state->distance_since_ground;
    if (carrier != c->carrier.id) colli_carrier_set(&c->carrier, c->body.world, carrier);
    state->grounded = grounded, state->perched = perched;
    state->footing_depth = depth, state->distance_since_ground = distance;
    return same;
}

/* Takes up all that the world has done to the character since its last move. */
static move_outcome take_world_motion(colli_character *c, float dt)
{
    carrier_state *carrier = &c->carrier;
    const float per_second = dt > 0 ? 1 / f_max(dt, MIN_SECONDS) : 0;
    carrier->velocity =
        v_is_zero(carrier->carried) ? v_splat(0) : v_scale(carrier->carried, per_second);
    const move_outcome outcome = {c->own_move, per_second, carrier->velocity, carrier->turned, 0};
    carrier->carried = v_splat(0);
    carrier->turned = 0;
    return outcome;
}

/* Returns whether there were trigger events. */
static bool report_and_end(colli_character *c, move_outcome *outcome)
{
    if (c->crush.crushed || c->crush.run_over) outcome->crusher = c->crush.crusher;
    c->crush.run_over = c->disturbed = c->body.hindered = false;
    colli_report_move(&c->reporter, &c->body, outcome);
    colli_end_move(c);
    const bool has_triggers =
        c->body.world->trigger_count || c->triggers.inside.count || c->triggers.crossed.count;
    return has_triggers && colli_report_triggers(&c->reporter, &c->triggers, &c->body);
}

void colli_character_tick(colli_character *c, const move_order *order)
{
    body *b = &c->body;
    push_chain chain = {0, 0};
    update_surroundings(c, &chain);
    if (b->resting &&
        memcmp((const void *)order, (const void *)&c->last_order, sizeof *order) == 0) {
        b->state.clock = b->world->clock;
        return;
    }
    c->chain = &chain;
    c->last_order = *order;
    const bool coasts = !v_is_zero(c->flight.momentum);
    c->own_move = coasts ? v_along(order->move, c->flight.momentum, order->dt) : order->move;
    colli_cache_plan(&b->cache, &b->walker, order->move);

    apply_world_motion(c, order->flags);
    const float conveyed = colli_conveyor_speed(&c->carrier, b->world) * order->dt;
    colli_body_begin_move(b, v_l1_norm(c->own_move) + conveyed, order->flags);
    const bool undisturbed =
        !c->disturbed && !coasts && !b->state.spawning && !c->crush.crushed && !c->crush.run_over;
    get_out_of_overlaps(c);
    if (conveyed > 0 && !c->crush.crushed) colli_ride_conveyor(&c->carrier, b, order->dt);
    move_outcome outcome = take_world_motion(c, order->dt);

    const move_start start = colli_move_start(b, outcome.ground_velocity);
    const bool stayed = store_footing(c, make_own_move(c, order->flags));
    const vec3 velocity = colli_update_flight(&c->flight, b, order, &start, outcome.per_second);
    report_speeds(&c->reporter, order->flags & MOVE_BY_SLIDE ? &velocity : NULL,
                  c->flight.rise_speed);
    const bool had_events = report_and_end(c, &outcome);
    c->chain = NULL;

    /* A move that changed nothing will change nothing again, until its surroundings do. */
    b->resting = stayed && undisturbed && b->knows_contacts && !had_events && !chain.pushes &&
                 v_is_zero(outcome.ground_velocity) && outcome.ground_turn == 0 &&
                 !may_be_carried_unseen(c);
}
