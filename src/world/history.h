/* The world's record of motion: each collider's last few placements, timed by the world's clock. A
 * character stores the clock when it moves, so its next move can ask how colliders moved since. */
#ifndef COLLI_SRC_HISTORY_H
#define COLLI_SRC_HISTORY_H

#include "bounds/bounds.h"
#include "world/world.h"

#define HISTORY_LENGTH 4

/* A private flag beside the COLLI_PLACE_ ones: the collider moved so far that its trail covers only
 * the place where it arrived. */
#define PLACE_FAR 4

/* The times that a history knows. Those below HISTORY_LENGTH are of its placements, latest first.
 */
enum {
    TIME_FORGOTTEN = HISTORY_LENGTH, /* the latest placement that is no longer kept */
    TIME_TELEPORTED                  /* the latest teleport */
};

#define NEVER UINT32_MAX
#define BITS_PER_PLACEMENT 4

/* One collider's placements, latest first. Valid only while its `placed_at` is not zero. */
typedef struct history {
    colli_transform from[HISTORY_LENGTH];
    colli_aabb trail;                 /* around the last `trail_count` movements */
    uint32_t before[TIME_TELEPORTED]; /* how long each other time was before the latest, or NEVER */
    uint16_t flags;                   /* of each placement, with the latest in the low bits */
    uint16_t trail_count;
} history;

/* The world's clock at one of those times, or zero. The collider must have been placed. */
uint64_t colli_history_time(const colli_world *world, uint32_t slot, uint32_t which);

static inline uint32_t placement_flags(const history *h, uint32_t age)
{
    return (uint32_t)h->flags >> BITS_PER_PLACEMENT * age & ((1u << BITS_PER_PLACEMENT) - 1);
}

/* How a collider went from one placement to the next. */
typedef struct movement {
    const colli_transform *from, *to;
    uint32_t flags;
} movement;

/* A teleported collider is nowhere between its two placements. So is one that leaps far. */
static inline bool is_teleport(movement way)
{
    return way.flags & (COLLI_PLACE_TELEPORT | PLACE_FAR);
}

static inline bool same_placement(const colli_transform *a, const colli_transform *b)
{
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

/* A box around a collider on its way from one placement to another. */
void colli_swept_bounds(const colli_aabb *from, const colli_aabb *to, movement way,
                        colli_aabb *box);

/* A collider's bounds at any placement. */
void colli_bounds_at(const colli_world *world, uint32_t slot, const colli_transform *placement,
                     colli_aabb *bounds);

/* How many movements a collider has made since a time, up to the HISTORY_LENGTH that are kept. */
uint32_t colli_movement_count(const colli_world *world, uint32_t slot, uint64_t since);

/* One of those movements; age 0 is the latest. For an age past the oldest, the result is no motion,
 * at the placement where the oldest began. */
movement colli_movement(const colli_world *world, uint32_t slot, uint64_t since, uint32_t age);

/* 1 / dt, and zero for no time. */
float colli_per_second(float dt);

/* The angle that a movement turns through, in radians. */
float colli_movement_angle(movement p);

/* The placement part of the way through a movement. It follows a screw motion (Chasles's theorem),
 * so that a door's hinge stays in place. */
colli_transform colli_movement_at(movement p, float fraction);

/* Copies a collider, and gives the copy another placement. */
void colli_collider_copy(const colli_world *world, uint32_t slot, const colli_transform *placement,
                         collider *copy);

/* Whether a collider enters a visitor's box during a movement. Its trail is no substitute, since
 * that also covers placements which a rollback has undone. */
bool colli_movement_enters(const colli_world *world, uint32_t slot, movement way, vec3 origin,
                           const visitor *v);

/* The displacement of the point origin + at, if it is fixed to a collider that moves this way. */
vec3 colli_carry(const colli_transform *from, const colli_transform *to, vec3 origin, vec3 at);

/* The turn from one placement's rotation to another's, by the shorter way. */
colli_quat colli_turn_between(const colli_transform *from, const colli_transform *to);

#endif
