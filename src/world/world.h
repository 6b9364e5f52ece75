/* What the layers above may know about a world. */
#ifndef COLLI_SRC_WORLD_H
#define COLLI_SRC_WORLD_H

#include "geometry/geometry.h"

#include <colli/world.h>

typedef struct collider {
    colli_collider given; /* with its defaults filled in */
    frame place;
    vec3 last_move; /* of its origin, in the latest colli_world_move */
    uint32_t generation;
} collider;

struct colli_world {
    colli_allocator allocator;
    collider *colliders;
    colli_grid *grid;
    uint64_t revision; /* rises with every change */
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
    bool triggers;
} world_view;

world_view colli_world_view(const colli_world *world, const colli_filter *filter, bool triggers);

#endif
