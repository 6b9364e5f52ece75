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
    MOTION_WENT_UNDER = 1 << 20,
    MOTION_CRUSHED = 1 << 21,
    MOTION_FLAGS = COLLI_ON_GROUND | (2 * MOTION_CRUSHED - MOTION_PERCHED)
};

/* The words of `footing`. For a crushed body, the second is the crusher's normal instead. The last
 * is a hash of the carrier's placement that the position is for. */
enum { FOOTING_DEPTH, FOOTING_DISTANCE, FOOTING_PLACEMENT };

/* In ten bits for each axis. */
static uint32_t pack_normal(vec3 n)
{
    n = v_along(v_splat(512.5f), n, 511);
    return (uint32_t)n.x | (uint32_t)n.y << 10 | (uint32_t)n.z << 20;
}

static vec3 unpack_normal(uint32_t word)
{
    return colli_unit(
        v_grow(v_make((float)(word & 1023), (float)(word >> 10 & 1023), (float)(word >> 20 & 1023)),
               -512));
}

static uint32_t flag_if(bool holds, uint32_t flag) { return holds ? flag : 0; }

colli_status colli_character_get_motion(const colli_character *character,
                                        colli_character_motion *motion)
{
    if (!character || !motion) return COLLI_ERROR_NULL;
    const body_state *s = &character->body.state;
    const flight_state *flight = &character->flight;
    const carrier_state *carrier = &character->carrier;
    const collider *ground = colli_world_find(character->body.world, carrier->id);
    /* A character that carries this one may have moved since, and has a record of its own. */
    const colli_transform *placement =
        ground && ground->is_body ? &ground->placement : &carrier->placement;
    *motion = (colli_character_motion){
        .position = v_add(character->body.position,
                          v_sub(placement->position, carrier->placement.position)),
        .velocity = flight->slides ? flight->velocity
                                   : v_along(flight->momentum, s->form.up, flight->rise_speed),
        .platform_velocity = s->grounded || carrier->held ? carrier->velocity : flight->drift,
        .yaw = s->form.yaw,
        .flags = flag_if(s->grounded, COLLI_ON_GROUND) | flag_if(s->perched, MOTION_PERCHED) |
                 flag_if(carrier->held, MOTION_HELD) | flag_if(flight->slides, MOTION_SLIDES) |
                 flag_if(s->spawning, MOTION_SPAWNING) | flag_if(s->went_under, MOTION_WENT_UNDER) |
                 flag_if(character->crush.crushed, MOTION_CRUSHED),
        .ground_key = ground ? ground->key : 0,
        .ground_key_index = ground ? ground->key_index : 0,
        .footing = {float_bits(s->footing_depth),
                    character->crush.crushed ? pack_normal(character->crush.normal)
                                             : float_bits(s->distance_since_footing),
                    ground ? colli_hash_placement(placement) : 0}};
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
    const uint32_t second = motion->footing[FOOTING_DISTANCE];
    const bool is_valid = motion->flags & MOTION_CRUSHED ? !v_is_zero(unpack_normal(second))
                                                         : check_size(bits_float(second)) >= 0;
    return is_valid && check_float(bits_float(motion->footing[FOOTING_DEPTH])) >= 0
               ? COLLI_OK
               : COLLI_ERROR_CORRUPT;
}

static bool is_small_change(const body *b, const colli_character_motion *to,
                            const colli_character_motion *now)
{
    return v_max_norm(v_sub(to->position, now->position)) < rebase_distance(b);
}

/* A small correction takes the character's riders along. */
static void set_pose(colli_character *c, const colli_character_motion *to,
                     const colli_character_motion *now)
{
    body *b = &c->body;
    if (to->yaw != b->state.form.yaw) {
        body_form form = b->state.form;
        form.yaw = to->yaw;
        colli_body_take_form(b, &form);
        colli_body_shape_collider(b, false);
    }
    if (v_equal(to->position, now->position)) return;
    b->state.origin = b->position = to->position;
    b->state.at = v_splat(0);
    forget_surroundings(b);
    if (!is_small_change(b, to, now)) colli_body_leave_riders(b, b->position);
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

/* The collider that a record names, unless that is too far away to be the body's ground. */
static colli_id named_carrier(const body *b, const colli_character_motion *to)
{
    const uint32_t named = colli_key_holder(b->world, to->ground_key, to->ground_key_index);
    if (!named || named == (uint32_t)b->collider) return 0;
    const colli_aabb near =
        aabb_about(v_add(b->position, b->walker.mover.middle), v_scale(b->walker.mover.half, 2));
    const bool carries =
        to->flags & MOTION_HELD ||
        (b->state.grounded && aabbs_meet(&near, &b->world->colliders[named - 1].bounds));
    return carries ? world_id(b->world, named) : 0;
}

/* The position is for the world as it is now, unless the record shows that it is from before the
 * carrier's last placements. That is so when a game gets, changes and sets a motion in mid-tick. */
static void set_carrier(colli_character *c, const colli_character_motion *to,
                        const colli_character_motion *now)
{
    body *b = &c->body;
    carrier_state *carrier = &c->carrier;
    const collider *own = colli_world_find(b->world, carrier->id);
    const bool held = to->flags & MOTION_HELD, stays = v_equal(to->position, now->position);
    const bool is_own = own && (held || (b->state.grounded && is_small_change(b, to, now))) &&
                        to->footing[FOOTING_PLACEMENT] == now->footing[FOOTING_PLACEMENT] &&
                        same_key(own, to->ground_key, to->ground_key_index);
    carrier->held = held;
    if (is_own && (stays || !own->is_body) && !same_placement(&carrier->placement, &own->placement))
        return;
    b->state.clock = b->world->clock;
    if (is_own && stays) return;
    const colli_id id = is_own && held ? carrier->id : named_carrier(b, to);
    if (id) colli_carrier_set(carrier, b->world, id);
    else colli_carrier_find_ground(carrier, b);
}

/* A record has no room for the crusher, so that is found again. */
static void set_crush(colli_character *c, const colli_character_motion *to)
{
    crush_state *crush = &c->crush;
    const uint32_t normal = to->footing[FOOTING_DISTANCE];
    if (to->flags & MOTION_CRUSHED && crush->crushed && normal == pack_normal(crush->normal))
        return;
    crush->crushed = false;
    if (!(to->flags & MOTION_CRUSHED)) return;
    colli_body_begin_move(&c->body, 0, 0);
    colli_mover_find_contacts(&c->body.walker.mover);
    colli_note_overlap(&c->body, crush);
    crush->normal = unpack_normal(normal);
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
    set_pose(c, to, &now);
    /* A walk ignores its own rise while it is on the ground, so a launch must leave the ground. */
    const bool is_launch = !(to->flags & MOTION_SLIDES) && !v_equal(to->velocity, now.velocity) &&
                           v_dot(to->velocity, s->form.up) > 0;
    s->grounded = to->flags & COLLI_ON_GROUND && !is_launch;
    s->perched = to->flags & MOTION_PERCHED && s->grounded;
    s->spawning = to->flags & MOTION_SPAWNING;
    s->went_under = to->flags & MOTION_WENT_UNDER;
    s->footing_depth = bits_float(to->footing[FOOTING_DEPTH]);
    if (!(to->flags & MOTION_CRUSHED))
        s->distance_since_footing = bits_float(to->footing[FOOTING_DISTANCE]);
    const colli_id carrier = c->carrier.id;
    set_carrier(c, to, &now);
    set_speeds(c, to, &now);
    set_crush(c, to);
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
