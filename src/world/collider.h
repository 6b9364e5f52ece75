/* One collider of a world. A world may have a million, so it keeps the caller's fields in its own
 * compact form, and builds the public struct only when that is asked for. */
#ifndef COLLI_SRC_COLLIDER_H
#define COLLI_SRC_COLLIDER_H

#include "geometry/geometry.h"

#include <colli/world.h>

typedef struct placed_shape {
    vec3 half; /* these two as the caller gave them */
    colli_quat rotation;
    vec3 axes[3]; /* these two of its solid, along the world's axes */
    float radius;
} placed_shape;

/* The fields that colli_collider has too mean the same here, with their defaults filled in. They
 * are all zero while the slot is free. */
typedef struct collider {
    const colli_geometry *geometry;
    uint32_t layers;
    uint8_t flags, shape_kind, solid_kind;
    bool in_use;
    bool is_body;      /* It is a solid character's own collider. */
    bool needs_update; /* A collider moved nearby, and its character has yet to respond. */
    bool is_queued;    /* The slot is among the world's `marked`. That outlasts its collider. */
    bool was_stood_on; /* a hint that solid characters may stand on this one */
    uint32_t generation;
    uint64_t placed_at; /* the world's clock at its latest placement, or zero */
    uint64_t revision;  /* the world's revision at its latest change */
    colli_aabb bounds;
    colli_transform placement;
    union {
        frame place; /* with geometry */
        placed_shape shape;
    } as;
    vec3 world_front; /* zero unless it is one-way */
    uint32_t material, key, key_index;

    vec3 front, surface_velocity;
    uint32_t conveyor_materials;
    /* Its place among its owner's ids. In a free slot: the next such slot plus one, or zero. */
    uint32_t link;
    uint16_t point_count, point_capacity;
    /* A hull's points. The slot keeps this buffer even while it is free, so that restoring a
     * snapshot never allocates. */
    vec3 *points;
    struct collider_owner *owner; /* a solid character, a scene, or null */
    void *user;
} collider;

static inline bool is_trigger(const collider *c) { return c->flags & COLLI_COLLIDER_TRIGGER; }
static inline bool is_editable(const collider *c)
{
    return c->geometry && c->geometry->type->editable;
}

/* A hash of a key, with well mixed high bits. It is zero only for no key. Where the order of
 * colliders can change a move, they are taken by rank. So worlds with the same keys give the same
 * bits, in whatever order they were built. */
static inline uint32_t key_rank(uint32_t key, uint32_t index)
{
    return key ? (key * 0x85ebca6bu + index) * 0x9e3779b1u | 1 : 0;
}

static inline uint32_t rank_of(const collider *c) { return key_rank(c->key, c->key_index); }

/* A shape's solid along the world's axes, with its centre at `centre`. */
HOT_INLINE void collider_solid(const collider *c, vec3 centre, convex *solid)
{
    solid->kind = (convex_kind)c->solid_kind;
    solid->radius = c->as.shape.radius;
    solid->centre = centre;
    memcpy(solid->axes, c->as.shape.axes, sizeof solid->axes);
    solid->points = c->point_count ? c->points : NULL;
    solid->planes = NULL;
    solid->point_stride = c->point_count ? sizeof(vec3) : 0;
    solid->point_count = c->point_count;
    solid->plane_count = 0;
}

/* Checks the caller's collider, but for its key, and fills in `c`. A hull's points are counted and
 * not yet copied. */
colli_status colli_collider_read(const colli_collider *given, collider *c);

/* The reverse. A hull's points stay in the collider's buffer. */
void colli_collider_write(const collider *c, colli_collider *given);

/* Sets a collider's placement, and all that follows from it. */
colli_status colli_collider_place(collider *c, const colli_transform *placement);

/* Changes only the position. The result has the same bits as colli_collider_place's. */
void colli_collider_translate(collider *c, vec3 position);

/* The velocity of a conveyor's surface along the world's axes, for a part of this material. */
vec3 colli_conveyor_velocity(const collider *c, uint32_t material);

#endif
