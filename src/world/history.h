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

/* One collider's placements, latest first. Valid only while its `placed_at` is not zero. */
typedef struct history {
    uint64_t times[HISTORY_LENGTH];
    uint64_t teleported_at;
    uint64_t forgotten_at; /* of the latest placement that is no longer here */
    colli_transform from[HISTORY_LENGTH];
    uint8_t flags[HISTORY_LENGTH];
    /* `trail` is a box around all of these placements. A box can only grow, so `recent` covers just
     * the last `recent_count` of them, and replaces `trail` once it covers HISTORY_LENGTH. */
    uint32_t recent_count;
    colli_aabb trail, recent;
} history;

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

/* ---- history.c ---- */

/* Records a move of the collider in a slot, and marks the characters near its path for update. Call
 * it before storing `next`, the moved collider, whose `placed_at` it sets. */
void colli_history_add(colli_world *world, uint32_t slot, collider *next, uint32_t flags);

/* Widens the trail to cover a box. */
void colli_history_cover(history *h, colli_aabb bounds);

/* Moves all of a history, when the world's origin shifts. */
void colli_history_shift(history *h, vec3 offset);

/* A box around a collider on its way from one placement to another. */
colli_aabb colli_swept_bounds(colli_aabb from, colli_aabb to, movement p);

/* ---- past.c ---- */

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
