/* What the layers above may know about a world. */
#ifndef COLLI_SRC_WORLD_H
#define COLLI_SRC_WORLD_H

#include "geometry/search.h"
#include "world/collider.h"
#include "world/index.h"

/* Where a scene has been added. All zero while it is in no world. */
typedef struct owner_place {
    colli_world *world;
    colli_transform placement;
} owner_place;

/* The first member of a solid character or a scene. The link between a collider and its owner is
 * collider::owner, which a snapshot covers. `ids` is only a copy, which a restore writes anew. */
typedef struct collider_owner {
    struct collider_owner *next, **back; /* in a world's list; `back` is null if it is in none */
    uint32_t serial;                     /* falls along that list, and is never used again */
    uint32_t id_count;
    colli_id *ids;
    owner_place *place; /* null for a character */
} collider_owner;

struct colli_world {
    colli_allocator allocator;
    collider *colliders;
    struct history *histories; /* one for each collider, in the same block */
    uint32_t *key_links;       /* a chained hash table of keys, in the same block; see keys.c */
    uint32_t *marked;          /* a queue of slots, in the same block; see marks.c */
    collider_owner *owners;    /* newest first */
    box_index index;           /* holds each collider's trail, or else its bounds */
    struct world_observer *observer; /* null unless it is being recorded */
    uint64_t revision;               /* rises with every change */
    uint64_t still_revision; /* the revision of the last change to an INDEX_STILL collider */
    uint64_t clock;          /* rises with every placement by the game */
    uint64_t rewound; /* how far restored snapshots have put the public moment behind the clock */
    uint32_t slot_count, slot_capacity;
    uint32_t last_serial;
    uint32_t first_free; /* a free slot plus one, or zero */
    uint32_t trigger_count;
    uint32_t marked_count;
    uint32_t update_round; /* rises each time that the marked characters have all caught up */
    float body_reach;      /* the largest reach of any solid character; zero if there is none */
    uint32_t flags_seen;   /* the union of the flags of every collider that it has had */
    bool had_conveyor, had_key, was_saved;
    bool had_editable; /* it has had geometry that the game can edit without a call */
};

static inline uint32_t slot_of(colli_id id) { return (uint32_t)id - 1; }

/* The solid character whose collider this is, or null. */
static inline struct colli_character *character_of(const collider *c)
{
    return c->is_body ? (struct colli_character *)(void *)c->owner : NULL;
}

static inline unsigned kind_of(const collider *c)
{
    return c->is_body ? INDEX_BODIES : c->placed_at ? INDEX_PLACED : INDEX_STILL;
}

/* Colliders are taken in this order wherever the order can change a result. */
static inline uint64_t rank_order(const colli_world *world, uint32_t slot)
{
    return (uint64_t)rank_of(&world->colliders[slot]) << 32 | slot;
}

/* Tries to make room for more colliders in one allocation. A failure is not reported here: adding
 * the colliders will report it. */
void colli_world_reserve(colli_world *world, uint32_t more);

/* Call this after changing a slot. It gives the slot a new revision, and updates its box in the
 * index, or removes it from there if the slot is free. */
void colli_world_reindex(colli_world *world, uint32_t slot);

/* Moves a character's own collider without recording a movement. */
void colli_world_move_body(colli_world *world, uint32_t slot, vec3 position);

/* The collider with an id, or null if the id is stale. */
const collider *colli_world_find(const colli_world *world, colli_id id);

/* Converts a piece_name's `collider`, which is a slot plus one, to an id. Zero gives zero. An id
 * holds that number in its low half, and the slot's generation in its high half. */
static inline colli_id world_id(const colli_world *world, uint32_t piece_collider)
{
    if (!piece_collider) return 0;
    return (colli_id)world->colliders[piece_collider - 1].generation << 32 | piece_collider;
}

/* The colliders that a checked filter sees: the solid ones, or else only the triggers.
 * A visit with no move takes them in slot order, so that results do not depend on the index. */
typedef struct world_view {
    obstacles base;
    const colli_world *world;
    const colli_filter *filter;
    uint32_t ignored; /* the slot plus one of a collider to skip: a character's own */
    uint16_t kinds;   /* INDEX_ALL, or some of its kinds */
    bool solids, triggers;
    bool any_order; /* skip the sorting, for a visitor that does not depend on the order */
    bool by_rank;   /* sort by rank first, as a mover needs */
    bool trails;    /* also visit colliders whose recent movements passed nearby */
    /* What a visit does with each collider; by default it emits the pieces. */
    void (*take)(const struct world_view *self, uint32_t slot, vec3 origin, visitor *v);
} world_view;

world_view colli_world_view(const colli_world *world, const colli_filter *filter, bool triggers);

/* Whether a view includes the collider in a slot. */
bool colli_world_sees(const world_view *view, uint32_t slot);

/* Calls `take` for each collider of a view whose bounds the visitor's box may touch. `take` may
 * change the visitor as `meet` does. If `take` is null, the view's own is called. */
typedef void collider_taker(const colli_world *world, uint32_t slot, vec3 origin, visitor *v);
void colli_world_each(const world_view *view, vec3 origin, visitor *v, collider_taker *take);

/* Visits each slot of these kinds whose bounds may touch a box, and perhaps others, whatever its
 * layers. */
void colli_world_each_slot(const colli_world *world, unsigned kinds, const colli_aabb *box,
                           index_visitor *visit, void *context);

/* These emit the pieces of one collider. The second takes a copy, which may be placed elsewhere. */
collider_taker colli_collider_visit;
void colli_placed_visit(const colli_world *world, const collider *c, uint32_t slot, vec3 origin,
                        visitor *v);

/* Makes again, bit for bit, the piece that a visit emitted with this handle. */
void colli_collider_fetch(const colli_world *world, uint32_t slot, const vec3 *origin,
                          uint32_t handle, piece *p);

/* Whether a collider is a closed mesh around the middle of a visitor's box. */
bool colli_mesh_encloses(const collider *c, vec3 origin, const visitor *at);

/* One collider, as something to search. */
typedef struct collider_view {
    obstacles base;
    const colli_world *world;
    const collider *placed; /* the slot's own, or a copy that is placed elsewhere */
    uint32_t slot;
} collider_view;

collider_view colli_collider_view(const colli_world *world, uint32_t slot);

/* Converts a hit's `collider` from a slot plus one to an id, and flags a hit on a trigger. */
void colli_world_name_hit(const colli_world *world, colli_hit *hit);

/* Runs colli_search over the colliders that a checked filter sees, and puts an id in the hit. */
colli_status colli_world_search(const colli_world *world, const query *q,
                                const colli_filter *filter, colli_hit *hit);

#endif
