/* What the layers above may know about a world. */
#ifndef COLLI_SRC_WORLD_H
#define COLLI_SRC_WORLD_H

#include "geometry/search.h"
#include "world/index.h"

#include <colli/world.h>

typedef struct collider {
    colli_collider given; /* with its defaults filled in; all zero while the slot is free */
    frame place;
    colli_aabb bounds;
    convex solid; /* a shape along the world's axes, relative to the frame's origin */
    vec3 front;   /* along the world's axes; zero unless it is one-way */
    uint32_t generation;
    bool in_use;
    bool needs_update; /* something has been placed near it, and its character has not caught up */
    bool is_body;      /* it follows a solid character, */
    struct colli_character *character; /* which is null once that is destroyed */
    uint64_t revision;                 /* the world's, when it last changed */
    uint64_t placed_at;                /* the world's clock at its latest placement, or zero */
    /* A slot keeps its room for a hull, so that a snapshot comes back without allocating. */
    vec3 *points;
    uint32_t point_capacity;
    uint32_t next_free; /* while the slot is free: the next such slot plus one, or zero */
} collider;

struct colli_world {
    colli_allocator allocator;
    collider *colliders;
    struct history *histories;       /* one for each collider, in the same block */
    box_index index;                 /* of each collider's trail */
    struct world_observer *observer; /* null unless it is being recorded */
    uint64_t revision;               /* rises with every change */
    uint64_t clock;                  /* rises with every placement by the game */
    uint32_t slot_count, slot_capacity;
    uint32_t first_free; /* a free slot plus one, or zero */
    uint32_t trigger_count;
    uint32_t update_begin, update_end; /* the slots between which any body is due */
    float body_reach;    /* the furthest that a solid character feels; zero with none */
    uint32_t flags_seen; /* of all colliders that it has had */
    bool had_conveyor;
    bool had_editable; /* geometry that may change unseen */
};

static inline uint32_t slot_of(colli_id id) { return (uint32_t)id - 1; }

static inline bool is_editable(const collider *c)
{
    return c->given.geometry && c->given.geometry->type->editable;
}

/* Makes room for more colliders in one step, if it can. Adding them tells if it could not. */
void colli_world_reserve(colli_world *world, uint32_t more);

/* Works out all that follows from a placement. */
colli_status colli_collider_place(collider *c, const colli_transform *placement);

/* Files a slot that has changed under its trail, or takes a free one out of the index. */
void colli_world_reindex(colli_world *world, uint32_t slot);

/* Marks one body as due, or all that are within reach of a box. */
void colli_world_mark_for_update(colli_world *world, uint32_t slot);
void colli_world_mark_near(colli_world *world, colli_aabb box);

/* Moves a character's own collider, and leaves no history. */
void colli_world_move_body(colli_world *world, uint32_t slot, vec3 position);

/* Null for a stale id. */
const collider *colli_world_find(const colli_world *world, colli_id id);

/* The id of the collider that a piece_name's `collider` stands for; zero for zero. */
colli_id colli_world_id(const colli_world *world, uint32_t piece_collider);

/* The colliders that a checked filter sees: the solid ones, or else only the triggers.
 * A visit with no move takes them in the order of their slots, whatever the index's history. */
typedef struct world_view {
    obstacles base;
    const colli_world *world;
    const colli_filter *filter;
    uint32_t ignored; /* as a piece_name's collider: a character's own */
    bool solids, triggers;
    bool any_order; /* for a visitor whose answer does not depend on the order */
    bool trails;    /* it also takes colliders that were near in their recent past */
    /* What a visit does with each collider; by default it emits the pieces. */
    void (*take)(const struct world_view *self, uint32_t slot, vec3 origin, visitor *v);
} world_view;

world_view colli_world_view(const colli_world *world, const colli_filter *filter, bool triggers);

/* Whether a view takes in the collider in a slot. */
bool colli_world_sees(const world_view *view, uint32_t slot);

/* Calls `take` for each collider of a view whose bounds the visitor's box may touch. `take` may
 * change the visitor as `meet` does. If it is null, the view's own is called. */
typedef void collider_taker(const colli_world *world, uint32_t slot, vec3 origin, visitor *v);
void colli_world_each(const world_view *view, vec3 origin, visitor *v, collider_taker *take);

/* Emits the pieces of one collider; or of a copy of it, placed elsewhere. */
collider_taker colli_collider_visit;
void colli_placed_visit(const colli_world *world, const collider *c, uint32_t slot, vec3 origin,
                        visitor *v);

/* Whether a collider is a closed mesh around the middle of a visitor's box. */
bool colli_mesh_encloses(const collider *c, vec3 origin, const visitor *at);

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
