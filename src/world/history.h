/* The one record of motion: each collider's last few placements, timed by the world's clock.
 * A character remembers the clock, and so can ask where anything stood when it last moved. */
#ifndef COLLI_SRC_HISTORY_H
#define COLLI_SRC_HISTORY_H

#include "world/world.h"

#define HISTORY_LENGTH 4

/* Beside the COLLI_PLACE_ flags: it went so far that only where it arrived is kept in its trail. */
#define PLACE_FAR 4

/* Good only while the collider's `placed_at` is not zero. The latest placement comes first. */
typedef struct history {
    uint64_t times[HISTORY_LENGTH];
    uint64_t teleported_at;
    colli_transform from[HISTORY_LENGTH];
    uint8_t flags[HISTORY_LENGTH];
    /* The trail is a box around all of these placements. It starts anew from `recent` when that
     * holds enough of them. */
    uint32_t recent_count;
    colli_aabb trail, recent;
} history;

/* How a collider went from one placement to the next. */
typedef struct movement {
    const colli_transform *from, *to;
    uint32_t flags;
} movement;

static inline bool same_placement(const colli_transform *a, const colli_transform *b)
{
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

static inline colli_aabb box_union(colli_aabb a, colli_aabb b)
{
    return (colli_aabb){v_min(a.min, b.min), v_max(a.max, b.max)};
}

HOT_INLINE bool boxes_touch(const colli_aabb *a, const colli_aabb *b)
{
    return !(f_less(a->max.x, b->min.x) || f_less(b->max.x, a->min.x) ||
             f_less(a->max.y, b->min.y) || f_less(b->max.y, a->min.y) ||
             f_less(a->max.z, b->min.z) || f_less(b->max.z, a->min.z));
}

/* ---- history.c ---- */

/* Notes that the collider in a slot is about to become `next`, and sets the time of that. */
void colli_history_add(colli_world *world, uint32_t slot, collider *next, uint32_t flags);

void colli_history_cover(history *h, colli_aabb bounds);
void colli_history_shift(history *h, vec3 offset);

/* A box around a collider on its way from one placement to another. */
colli_aabb colli_swept_bounds(colli_aabb from, colli_aabb to, movement p);

/* ---- past.c ---- */

/* How many of a collider's movements since a time are known. */
uint32_t colli_movement_count(const colli_world *world, uint32_t slot, uint64_t since);

/* The movement with `age` later ones. Before the first since a time, it stands still. */
movement colli_movement(const colli_world *world, uint32_t slot, uint64_t since, uint32_t age);

/* The angle of its turn, in radians. */
float colli_movement_angle(movement p);

/* Part of the way, by the screw motion of Chasles's theorem, so that a hinge stays in place. */
colli_transform colli_movement_at(movement p, float fraction);

/* How far the point origin + at goes, if it is fixed to the collider. */
vec3 colli_carry(const colli_transform *from, const colli_transform *to, vec3 origin, vec3 at);

/* The turn from one placement's rotation to another's, by the shorter way. */
colli_quat colli_turn_between(const colli_transform *from, const colli_transform *to);

#endif
