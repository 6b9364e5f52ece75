#ifndef COLLI_SRC_CARRIER_H
#define COLLI_SRC_CARRIER_H

#include "character/push.h"

/* What carries a character: the collider that it stands on, or holds. */
typedef struct carrier_state {
    colli_id id;
    bool held;                 /* The game chose it. */
    colli_transform placement; /* up to which it has carried the body */
    vec3 carried;              /* the displacement and the angle since the body's last move */
    float turned;
    /* Zero, or after a restore: the fingerprint that the carrier, a solid character, must have been
     * restored with too. */
    uint32_t awaited;
    bool tilts; /* Its last placement turned it about another axis than up. */

    /* The game may place the carrier less often than it moves the character. So its velocity is an
     * average over `window` seconds, and stays good while the `wait` for a placement is short. */
    vec3 velocity;
    float window, wait;
} carrier_state;

/* Notes a new carrier, or none, and where it stands now. */
void colli_carrier_set(carrier_state *carrier, const colli_world *world, colli_id id);

/* Lets go of anything that the body holds, and takes the ground that it now stands on, if any. */
void colli_carrier_find_ground(carrier_state *carrier, body *b);

/* Notes that the body has made a part of its next ride already. */
static inline void carry_ahead(carrier_state *carrier, vec3 moved)
{
    carrier->placement.position = v_add(carrier->placement.position, moved);
    carrier->carried = v_add(carrier->carried, moved);
}

/* Slides the body as it is carried. If it is on the ground, it steps over what it can. */
void colli_be_carried(body *b, vec3 move, uint64_t strength);

static inline bool was_moving(const carrier_state *carrier)
{
    return !v_is_zero(carrier->velocity) || carrier->wait > 0;
}

/* Updates the velocity at the end of a ride on a carrier that moves, or was moving. */
void colli_carrier_keep_time(carrier_state *carrier, float dt);

/* How far the body's feet would go, if the carrier went to a placement. */
vec3 colli_carrier_offset(const carrier_state *carrier, const body *b, const colli_transform *to);

/* Moves the body with its carrier to a placement, as far as there is room. */
void colli_ride_carrier(carrier_state *carrier, body *b, const colli_transform *to);

/* Moves the body with its carrier's surface for a time, if that is a conveyor. */
void colli_ride_conveyor(carrier_state *carrier, body *b, float dt);

/* Takes the body's ground as the next carrier, unless it holds one. Returns whether that is new. */
bool colli_carrier_end_move(carrier_state *carrier, const colli_world *world, colli_id ground);

/* An upper bound on that conveyor's speed. */
float colli_conveyor_speed(const carrier_state *carrier, const colli_world *world);

#endif
