/* A whole character. docs/architecture.md says which files may touch which part of it. */
#ifndef COLLI_SRC_CHARACTER_H
#define COLLI_SRC_CHARACTER_H

#include "character/report.h"
#include "world/marks.h"
#include "world/observer.h"

#define MOVE_FLAGS (2 * COLLI_MOVE_AIR_STEP - 1)
#define MAX_NEIGHBOURS 48
#define MAX_STACKED 16 /* characters that stand on each other */

/* Limits the solid characters that one move carries and pushes. */
typedef struct push_chain {
    uint32_t depth, pushes;
} push_chain;

struct colli_character {
    collider_owner owner; /* first; see character_of() */
    carrier_state carrier;
    crush_state crush;
    flight_state flight;
    trigger_state triggers;
    bool disturbed; /* A collider has moved the body, or come near it, since its last move. */
    reporter reporter;

    push_chain *chain;   /* null unless the character is in the middle of a move */
    move_order order;    /* the present or the last one */
    vec3 own_move;       /* with its drift and momentum added */
    float move_fraction; /* of that, which is safe to make; see colli_mover_safe_fraction() */

    /* During colli_character_move_many(): its place among the moves plus one, the places of the
     * characters that it may meet, a bit for each of their waves, and how far it may go. */
    uint32_t batch_place, neighbour_count, neighbours[MAX_NEIGHBOURS], taken_waves;
    vec3 batch_reach;
    bool is_isolated;     /* In a wave or a trial, its move must write nothing but itself. */
    uint32_t updated_in;  /* the world's update round, plus one, in which it last caught up */
    uint32_t restored_as; /* its collider's fingerprint at its last restore; see likeness.c */

    body body; /* last, since a lean build cuts its cache short */
};

#define OBSERVE_CHARACTER(c, ...)                                                                  \
    OBSERVE((c) ? (c)->body.world : NULL, __VA_ARGS__, call->character = (c))

static inline bool may_have_loads(const colli_character *c)
{
    return c->body.collider && c->body.world->colliders[slot_of(c->body.collider)].was_stood_on;
}

/* Reports the body's position, and has its collider follow. */
void colli_publish_position(colli_character *c);

/* Notes the triggers along the walker's path, and stores and publishes its position. */
void colli_end_move(colli_character *c);

#endif
