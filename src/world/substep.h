/* Meeting the colliders that have moved since a time. Characters and slides both do so here.
 *
 * The last placements of all colliders count as made together, and so do the ones before. Each is
 * cut into substeps that turn only a little. In a substep the body first rides its carrier. It then
 * meets each moving collider in that collider's own frame:
 *
 *        start -->  |  --> |       Put the body where the collider would have carried it, and
 *          o        |      |  o    slide it back toward where it really is. The collider stops it
 *          '<--------------x--'    at x. What is left of that slide is the push. */
#ifndef COLLI_SRC_SUBSTEP_H
#define COLLI_SRC_SUBSTEP_H

#include "world/bodies.h"
#include "world/history.h"

/* Radians: the most that a collider turns in one substep. The body does not turn with it, so the
 * body's ends are off by this fraction of its length. That must stay well under its width. */
#define SUBSTEP_ANGLE 0.1f

/* Fraction of the skin: a slide that ends this close to its goal has not been stopped. */
#define MIN_PUSH 0.05f

/* A scene: the world as it was at the end of one substep. */
typedef struct substep {
    world_view view; /* with `trails` set, and colli_substep_visit or a wrapper of it as `take` */
    mover *mover;
    uint64_t since;
    uint32_t age;   /* of the placement; 0 is the latest */
    float from, to; /* fractions of that placement */
    vec3 outset;    /* where the body was when the placement began */
    vec3 start;     /* where it was when the substep began */
    bool riding;    /* During the ride, moving colliders are left out. They are met afterwards. */

    /* The colliders that push the body. In the scene, a plane stands in for each. */
    uint32_t count, slots[MAX_PUSH_PLANES];
    colli_plane planes[MAX_PUSH_PLANES];

    /* From colli_substep_survey(). */
    bool meets_any;
    float max_angle, max_travel;
    uint32_t max_missed;
} substep;

static inline uint32_t missed_count(const substep *s, uint32_t slot)
{
    return colli_movement_count(s->view.world, slot, s->since);
}

static inline movement movement_of(const substep *s, uint32_t slot)
{
    return colli_movement(s->view.world, slot, s->since, s->age);
}

static inline int substep_count(const substep *s)
{
    return 1 + (int)(s->max_angle / SUBSTEP_ANGLE);
}

static inline void begin_substep(substep *s, int step)
{
    s->from = (float)step / (float)substep_count(s);
    s->to = (float)(step + 1) / (float)substep_count(s);
    s->start = s->mover->at;
}

typedef void view_taker(const world_view *view, uint32_t slot, vec3 origin, visitor *v);
view_taker colli_substep_visit;

/* Calls `take` for each collider or trigger whose trail is within `reach` of the body's way. */
void colli_substep_each(substep *s, vec3 from, vec3 to, float reach, view_taker *take);

/* Takes a first look at the colliders that come near in this placement, in which the body rides by
 * `carry`. Set `outset` first, and `max_angle` and `max_missed` to the carrier's. */
void colli_substep_survey(substep *s, vec3 carry);

/* Whether a collider enters a visitor's box in this placement. If so, `now` gets a copy of it at
 * the end of the substep, and `carry` how far it would have carried the body. */
bool colli_substep_meets(const substep *s, uint32_t slot, const visitor *v, collider *now,
                         vec3 *carry);

/* Makes the slide in the sketch above, and adds a plane for its push. Returns the push, or zero.
 * The mover's contacts are then those at the end of that slide. */
vec3 colli_substep_push(substep *s, uint32_t slot, const collider *now, vec3 carry);

#endif
