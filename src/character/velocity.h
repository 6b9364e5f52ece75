#ifndef COLLI_SRC_VELOCITY_H
#define COLLI_SRC_VELOCITY_H

#include "character/body.h"

/* Which public call asked for a move. These go beside the COLLI_MOVE_ flags. */
enum { MOVE_BY_SLIDE = 1 << 16, MOVE_BY_WALK = 1 << 17 };

typedef struct move_order {
    vec3 move;
    vec3 velocity;    /* for colli_character_slide(): as it was given */
    float rise_speed; /* for colli_character_walk(): at the end of a free flight */
    float dt;
    uint32_t flags;
} move_order;

/* The speeds that a character keeps from one move to the next. */
typedef struct flight_state {
    float rise_speed; /* for colli_character_walk() */
    vec3 momentum;    /* brought into the air from a platform or a slope, and added to each move */
} flight_state;

/* How things stood as the body's own move began. */
typedef struct move_start {
    bool grounded;
    vec3 ground_velocity;
    vec3 slope_normal; /* of the steep face that it was sliding down, or zero */
} move_start;

move_start colli_move_start(const body *b, vec3 ground_velocity);

/* Updates the speeds after a move. Returns what is left of the order's velocity. */
vec3 colli_update_flight(flight_state *flight, const body *b, const move_order *order,
                         const move_start *start, float per_second);

#endif
