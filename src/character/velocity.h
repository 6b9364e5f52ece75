#ifndef COLLI_SRC_VELOCITY_H
#define COLLI_SRC_VELOCITY_H

#include "character/carrier.h"
#include "walk/move.h"

/* Which public call asked for a move. These go beside the COLLI_MOVE_ flags. */
enum { MOVE_BY_SLIDE = 1 << 16, MOVE_BY_WALK = 1 << 17 };

typedef struct move_order {
    vec3 move;
    vec3 velocity;    /* for colli_character_slide(): as it was given */
    float rise_speed; /* for colli_character_walk(): at the end of a free flight */
    float dt;
    uint32_t flags;
    walker_move *travel; /* a pointer, so that a program links only the kind that it uses */
} move_order;

/* The speeds that a character keeps from one move to the next. */
typedef struct flight_state {
    float rise_speed; /* for colli_character_walk() */
    vec3 velocity;    /* what the contacts left of the one given to colli_character_slide() */
    vec3 momentum;    /* for colli_character_walk(): the horizontal speed gained on a steep face */
    /* The velocity of the platform that it left. The other speeds are relative to this. While it
     * catches up with colliders nearby, it drifts with them. That part is `drifted`. */
    vec3 drift, drifted;
    bool slides; /* Its last move was by colli_character_slide(). */
} flight_state;

/* What a move comes to, beside what the body knows. */
typedef struct move_outcome {
    bool was_grounded;
    const contact *ground; /* null unless it ends on the ground */
    vec3 ground_velocity, take_off_velocity;
    float ground_turn;
    colli_id crusher;
} move_outcome;

static inline bool is_coasting(const flight_state *flight)
{
    return !v_is_zero(flight->drift) || !v_is_zero(flight->momentum);
}

static inline vec3 drift_due(const flight_state *flight, float dt)
{
    return v_sub(v_scale(flight->drift, dt), flight->drifted);
}

static inline walk_style order_style(const move_order *order, const body *b)
{
    const uint32_t flags = order->flags;
    const bool flies = flags & COLLI_MOVE_FLY, slides = flags & MOVE_BY_SLIDE;
    return (walk_style){.snaps = !(flags & COLLI_MOVE_NO_SNAP),
                        .guards_edges = flags & COLLI_MOVE_GUARD_EDGES,
                        .steps_in_air = flags & COLLI_MOVE_AIR_STEP && !flies,
                        .pushes = b->options.strength > 0,
                        .flies = flies,
                        .slope_speed = b->options.flags & COLLI_CHARACTER_SLOPE_SPEED && !slides,
                        .glides = slides || flies};
}

/* Updates the speeds after the body's own move. */
void colli_update_flight(flight_state *flight, const body *b, const move_order *order,
                         const move_outcome *outcome);

#endif
