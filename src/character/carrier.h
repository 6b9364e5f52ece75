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
    vec3 velocity; /* during that last move */
} carrier_state;

/* Notes a new carrier, or none, and where it stands now. */
void colli_carrier_set(carrier_state *carrier, const colli_world *world, colli_id id);

/* How far the body's feet would go, if the carrier went to a placement. */
vec3 colli_carrier_offset(const carrier_state *carrier, const body *b, const colli_transform *to);

/* Moves the body with its carrier to a placement, as far as there is room. */
void colli_ride_carrier(carrier_state *carrier, body *b, const colli_transform *to);

/* Moves the body with its carrier's surface for a time, if that is a conveyor. */
void colli_ride_conveyor(carrier_state *carrier, body *b, float dt);

/* Takes the body's ground as the next carrier, unless it holds one. Returns whether that is new. */
bool colli_carrier_end_move(carrier_state *carrier, const body *b);

/* An upper bound on that conveyor's speed. */
float colli_conveyor_speed(const carrier_state *carrier, const colli_world *world);

#endif
