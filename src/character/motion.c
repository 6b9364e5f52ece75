/* The public motion record. Setting it changes only what differs, so that a correction leaves the
 * rest of a character's state as it was, to the last bit. */
#include "character/form.h"
#include "character/likeness.h"
#include "world/keys.h"

enum {
    MOTION_PERCHED = 1 << 16,
    MOTION_HELD = 1 << 17,
    MOTION_SLIDES = 1 << 18, /* Its last move was by colli_character_slide(). */
    MOTION_SPAWNING = 1 << 19,
    MOTION_UNDER_TERRAIN = 1 << 20,
    MOTION_FLAGS = COLLI_ON_GROUND | (2 * MOTION_UNDER_TERRAIN - MOTION_PERCHED)
};

/* The words of `footing`. The last is a hash of the carrier's placement that the position is for.
 */
enum { FOOTING_DEPTH, FOOTING_DISTANCE, FOOTING_PLACEMENT };

static uint32_t flag_if(bool holds, uint32_t flag) { return holds ? flag : 0; }

colli_status colli_character_get_motion(const colli_character *character,
                                        colli_character_motion *motion)
{
    if (!character || !motion) return COLLI_ERROR_NULL;
    const body_state *s = &character->body.state;
    const flight_state *flight = &character->flight;
    const carrier_state *carrier = &character->carrier;
    const collider *ground = colli_world_find(character->body.world, carrier->id);
    *motion = (colli_character_motion){
        .position = character->body.position,
        .velocity = flight->slides ? flight->velocity
                                   : v_along(flight->momentum, s->form.up, flight->rise_speed),
        .platform_velocity = s->grounded || carrier->held ? carrier->velocity : flight->drift,
        .yaw = s->form.yaw,
        .flags = flag_if(s->grounded, COLLI_ON_GROUND) | flag_if(s->perched, MOTION_PERCHED) |
                 flag_if(carrier->held, MOTION_HELD) | flag_if(flight->slides, MOTION_SLIDES) |
                 flag_if(s->spawning, MOTION_SPAWNING) |
                 flag_if(s->under_terrain, MOTION_UNDER_TERRAIN),
        .ground_key = ground ? ground->given.key : 0,
        .ground_key_index = ground ? ground->given.key_index : 0,
        .footing = {float_bits(s->footing_depth), float_bits(s->distance_since_footing),
                    ground ? colli_hash_placement(&carrier->placement) : 0}};
    return COLLI_OK;
}

static colli_status check_motion(const colli_character_motion *motion)
{
    TRY(check_vec(motion->position));
    TRY(check_vec(motion->velocity));
    TRY(check_vec(motion->platform_velocity));
    TRY(check_float(motion->yaw));
    TRY(check_key(motion->ground_key, motion->ground_key_index));
    if (f_abs(motion->yaw) > 0.5f * FULL_TURN) return COLLI_ERROR_LIMIT;
    if (motion->flags & ~(uint32_t)MOTION_FLAGS) return COLLI_ERROR_OPTION;
    if (check_float(bits_float(motion->footing[FOOTING_DEPTH])) < 0 ||
        check_size(bits_float(motion->footing[FOOTING_DISTANCE])) < 0)
        return COLLI_ERROR_CORRUPT;
    return COLLI_OK;
}

static void set_pose(colli_character *c, const colli_character_motion *to)
{
    body *b = &c->body;
    if (to->yaw != b->state.form.yaw) {
        body_form form = b->state.form;
        form.yaw = to->yaw;
        colli_body_take_form(b, &form);
        colli_body_shape_collider(b, false);
    }
    if (v_equal(to->position, b->position)) return;
    b->state.origin = b->position = to->position;
    b->state.at = v_splat(0);
    forget_surroundings(b);
    colli_body_leave_riders(b, b->position);
}

static void set_speeds(colli_character *c, const colli_character_motion *to,
                       const colli_character_motion *now)
{
    const walker *w = &c->body.walker;
    flight_state *flight = &c->flight;
    if (!v_equal(to->velocity, now->velocity) || (to->flags ^ now->flags) & MOTION_SLIDES) {
        flight->velocity = to->velocity;
        mover_lock(&w->mover, &flight->velocity);
        flight->momentum = horizontal(w, flight->velocity);
        flight->rise_speed = height_of(w, flight->velocity);
        flight->slides = to->flags & MOTION_SLIDES;
    }
    const bool is_carried = c->body.state.grounded || c->carrier.held;
    vec3 platform = to->platform_velocity;
    mover_lock(&w->mover, &platform);
    if (is_carried) c->carrier.velocity = platform;
    flight->drift = is_carried ? v_splat(0) : platform;
}

/* The position is for the world as it is now, unless the record shows that it is from before the
 * carrier's last placements. That is so when a game gets, changes and sets a motion in mid-tick. */
static void set_carrier(colli_character *c, const colli_character_motion *to,
                        const colli_character_motion *now)
{
    body *b = &c->body;
    carrier_state *carrier = &c->carrier;
    const collider *own = colli_world_find(b->world, carrier->id);
    const bool held = to->flags & MOTION_HELD;
    const bool is_own = own && (held || b->state.grounded) &&
                        to->footing[FOOTING_PLACEMENT] == now->footing[FOOTING_PLACEMENT] &&
                        same_key(&own->given, to->ground_key, to->ground_key_index);
    carrier->held = held;
    if (is_own && !same_placement(&carrier->placement, &own->given.placement)) return;
    b->state.clock = b->world->clock;
    if (is_own && (held || to->ground_key || v_equal(to->position, now->position))) return;
    const uint32_t named = held || b->state.grounded
                               ? colli_key_holder(b->world, to->ground_key, to->ground_key_index)
                               : 0;
    if (named && named != (uint32_t)b->collider)
        colli_carrier_set(carrier, b->world, world_id(b->world, named));
    else colli_carrier_find_ground(carrier, b);
}

static colli_status set_motion(colli_character *c, const colli_character_motion *to)
{
    if (!c || !to) return COLLI_ERROR_NULL;
    TRY(check_motion(to));
    body *b = &c->body;
    body_state *s = &b->state;
    colli_character_motion now;
    colli_body_refresh(b);
    colli_character_get_motion(c, &now);
    set_pose(c, to);
    /* A walk ignores its own rise while it is on the ground, so a launch must leave the ground. */
    const bool is_launch = !(to->flags & MOTION_SLIDES) && !v_equal(to->velocity, now.velocity) &&
                           v_dot(to->velocity, s->form.up) > 0;
    s->grounded = to->flags & COLLI_ON_GROUND && !is_launch;
    s->perched = to->flags & MOTION_PERCHED && s->grounded;
    s->spawning = to->flags & MOTION_SPAWNING;
    s->under_terrain = to->flags & MOTION_UNDER_TERRAIN;
    s->footing_depth = bits_float(to->footing[FOOTING_DEPTH]);
    s->distance_since_footing = bits_float(to->footing[FOOTING_DISTANCE]);
    const colli_id carrier = c->carrier.id;
    set_carrier(c, to, &now);
    set_speeds(c, to, &now);
    if (s->grounded != (now.flags & COLLI_ON_GROUND) ||
        (!c->carrier.held && carrier != c->carrier.id))
        colli_report_footing(&c->reporter, b, c->carrier.id);
    b->knows_contacts = b->resting = false;
    report_speeds(&c->reporter, &c->flight, s->form.up);
    colli_publish_position(c);
    return COLLI_OK;
}

colli_status colli_character_set_motion(colli_character *character,
                                        const colli_character_motion *motion)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_SET_MOTION, call->character_motion = motion);
    return after_call(call, set_motion(character, motion));
}
