/* What the layers above may know about a world. */
#ifndef COLLI_SRC_WORLD_H
#define COLLI_SRC_WORLD_H

#include "geometry/search.h"

#include <colli/world.h>

typedef struct collider {
    colli_collider given; /* with its defaults filled in; on no layer while the slot is free */
    frame place;
    colli_aabb bounds;
    convex solid;   /* a shape along the world's axes, relative to the frame's origin */
    vec3 front;     /* along the world's axes; zero unless it is one-way */
    vec3 last_move; /* of its origin, in the latest colli_world_move */
    uint32_t generation;
    uint32_t next_free; /* while the slot is free: the next such slot plus one, or zero */
} collider;

struct colli_world {
    colli_allocator allocator;
    collider *colliders;
    colli_grid *grid;
    struct world_observer *observer; /* null unless it is being recorded */
    uint64_t revision;               /* rises with every change */
    uint32_t slot_count, slot_capacity;
    uint32_t first_free; /* a free slot plus one, or zero */
    uint32_t trigger_count;
    uint32_t editable_count; /* colliders whose geometry may change unseen */
};

/* Null for a stale id. */
const collider *colli_world_find(const colli_world *world, colli_id id);

/* The id of the collider that a piece_name's `collider` stands for; zero for zero. */
colli_id colli_world_id(const colli_world *world, uint32_t piece_collider);

/* The colliders that a checked filter sees: the solid ones, or else only the triggers.
 * A visit with no move takes them in the order of their slots, whatever the grid's history. */
typedef struct world_view {
    obstacles base;
    const colli_world *world;
    const colli_filter *filter;
    bool solids, triggers;
    bool any_order; /* for a visitor whose answer does not depend on the order */
} world_view;

world_view colli_world_view(const colli_world *world, const colli_filter *filter, bool triggers);

/* Whether a view takes in the collider in a slot. */
bool colli_world_sees(const world_view *view, uint32_t slot);

/* Calls `take` for each collider of a view whose bounds the visitor's box may touch. `take` may
 * change the visitor as `meet` does. */
typedef void collider_taker(const colli_world *world, uint32_t slot, vec3 origin, visitor *v);
void colli_world_each(const world_view *view, vec3 origin, visitor *v, collider_taker *take);

/* Offers the pieces of one collider. */
collider_taker colli_collider_visit;

/* One collider, as something to search. */
typedef struct collider_view {
    obstacles base;
    const colli_world *world;
    uint32_t slot;
} collider_view;

collider_view colli_collider_view(const colli_world *world, uint32_t slot);

/* Turns the piece_name's collider in a hit into an id, and marks a trigger. */
void colli_world_name_hit(const colli_world *world, colli_hit *hit);

/* colli_search over all that a checked filter sees, with the hit named. */
colli_status colli_world_search(const colli_world *world, const query *q,
                                const colli_filter *filter, colli_hit *hit);

#endif
