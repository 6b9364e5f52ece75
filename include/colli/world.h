/** @file
 * A world: a set of colliders, and the queries on all of them.
 *
 * A world has no update step: a change shows in the next query. Any number of threads may query a
 * world while none changes it. A `filter` or a single `hit` may always be null.
 */
#ifndef COLLI_WORLD_H
#define COLLI_WORLD_H

#include "slide.h"

/** A set of colliders. */
typedef struct colli_world colli_world;

/** The most colliders in a world. */
#define COLLI_MAX_COLLIDERS (1u << 24)

/** How to make a world. */
typedef struct colli_world_options {
    uint32_t capacity;    /**< Colliders to allocate room for. The world grows past this. */
    uint32_t reserved[7]; /**< Zero. */
} colli_world_options;

/** The values of colli_collider::flags. */
enum {
    COLLI_COLLIDER_TRIGGER = 1, /**< A trigger: reported, but blocks nothing. */
    COLLI_COLLIDER_ONE_WAY = 2, /**< Blocks only what comes from its `front` side. */
    COLLI_COLLIDER_NO_WALK = 4, /**< Characters slide off the collider, even if it is flat. */
    COLLI_COLLIDER_NO_STEP = 8  /**< Characters do not step up onto the collider. */
};

/** Geometry or a shape, placed in a world. */
typedef struct colli_collider {
    const colli_geometry *geometry; /**< Shared, and must outlive the collider. Null for a shape. */
    void *user;                     /**< Any pointer of your own. */
    colli_shape shape;              /**< Used if `geometry` is null. Its points are copied. */
    colli_transform placement;      /**< Its position, rotation and scale. */
    colli_vec3 front;  /**< The blocking side of a one-way collider, in local space; default +Y. */
    uint32_t layers;   /**< One bit for each layer that it is on; default 1. */
    uint32_t material; /**< The material of a shape. Geometry has its own. */
    uint32_t flags;    /**< ::COLLI_COLLIDER_TRIGGER and the others. */
    /** A number that your game chooses, or zero. Unlike an id, a key means the same collider in
     * another process. */
    uint32_t key;
    uint32_t key_index; /**< Tells apart colliders that share a key; under ::COLLI_MAX_COLLIDERS. */
    /** Makes a conveyor, which carries characters at this velocity, in local space. */
    colli_vec3 surface_velocity;
    /** Only parts whose material has one of these bits convey; default all. */
    uint32_t conveyor_materials;
} colli_collider;

/** The flags of colli_world_place(). */
enum {
    COLLI_PLACE_CONTINUOUS = 1, /**< Push every character on the way, however far. */
    COLLI_PLACE_TELEPORT = 2    /**< Carry and push nobody. */
};

/** Two colliders that touch. */
typedef struct colli_collider_pair {
    colli_id first;  /**< One collider. */
    colli_id second; /**< The other collider. */
} colli_collider_pair;

/** The most that one sweep may turn, in radians: about 16 turns. */
#define COLLI_MAX_TURN 100.0f

/** A translation and a rotation, made together at constant speed. All three vectors are along the
 * world's axes. */
typedef struct colli_motion {
    colli_vec3 move;      /**< How far the pivot goes. */
    colli_vec3 turn;      /**< The axis, times the counter-clockwise angle in radians. */
    colli_vec3 pivot;     /**< A point on the axis, relative to the moving thing's position. */
    uint32_t reserved[3]; /**< Zero. */
} colli_motion;

/** Makes an empty world. */
COLLI_API colli_status colli_world_create(const colli_world_options *options,
                                          const colli_allocator *allocator, colli_world **world);

/** Frees a world, but not its geometry. Destroy its characters first. Null is allowed. */
COLLI_API void colli_world_destroy(colli_world *world);

/** Adds a collider, and writes its id to `id`, which may be null. Returns ::COLLI_ERROR_IN_USE if
 * its key and key index are taken. */
COLLI_API colli_status colli_world_add(colli_world *world, const colli_collider *collider,
                                       colli_id *id);

/** Removes a collider, and makes its id stale. */
COLLI_API colli_status colli_world_remove(colli_world *world, colli_id id);

/** Gives a collider a new placement, without allocating. At their next move, characters on the
 * collider are carried, and characters in its way are pushed. A leap of over four times the
 * collider's size pushes nobody. */
COLLI_API colli_status colli_world_move(colli_world *world, colli_id id,
                                        const colli_transform *placement);

/** As colli_world_move(), with at most one of the `COLLI_PLACE_` flags. */
COLLI_API colli_status colli_world_place(colli_world *world, colli_id id,
                                         const colli_transform *placement, uint32_t flags);

/** Adds `offset` to the position of every collider, and carries and pushes nobody. Call
 * colli_character_shift() for each character too. */
COLLI_API colli_status colli_world_shift(colli_world *world, colli_vec3_in offset);

/** Writes a snapshot of the colliders, their ids and their recent motion, without allocating.
 * `size`, which may be null, gets the bytes needed, even on ::COLLI_ERROR_CAPACITY. With a null
 * buffer the call only measures. A snapshot holds pointers, so do not store or send it. */
COLLI_API colli_status colli_world_save(const colli_world *world, void *buffer, size_t capacity,
                                        size_t *size);

/** Restores a snapshot of this world, without allocating. Scenes and solid characters get back the
 * colliders that they had. Restore the characters afterwards.
 *
 * The snapshot's geometry must still exist. If one of its scenes was destroyed, the call returns
 * ::COLLI_ERROR_STALE_ID. */
COLLI_API colli_status colli_world_restore(colli_world *world, const void *buffer, size_t size);

/** Gets a collider, with its defaults filled in. */
COLLI_API colli_status colli_world_get(const colli_world *world, colli_id id,
                                       colli_collider *collider);

/** Finds the collider with a key, also one that belongs to a solid character or a scene. Returns
 * ::COLLI_HIT, or ::COLLI_MISS with an `id` of zero. */
COLLI_API colli_status colli_world_find_key(const colli_world *world, uint32_t key,
                                            uint32_t key_index, colli_id *id);

/** Returns a timestamp, by which a later slide can tell what has moved since. Restoring a snapshot
 * brings back its timestamp. The result is zero only for a null world. */
COLLI_API uint32_t colli_world_moment(const colli_world *world);

/** Gets a collider's velocity at a point. That is its motion since the moment `since`, which was
 * `dt` seconds ago, plus a conveyor's surface velocity. Teleports do not count, and a character's
 * collider has no velocity. Returns ::COLLI_ERROR_LIMIT if `since` is older than the placements
 * that the world remembers. */
COLLI_API colli_status colli_world_velocity(const colli_world *world, colli_id id,
                                            colli_vec3_in point, uint32_t since, float dt,
                                            colli_vec3_out velocity);

/** Changes anything about a collider, and keeps its id. */
COLLI_API colli_status colli_world_set(colli_world *world, colli_id id,
                                       const colli_collider *collider);

/** Casts a ray: ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. */
COLLI_API colli_status colli_world_ray(const colli_world *world, colli_vec3_in from,
                                       colli_vec3_in move, const colli_filter *filter,
                                       colli_hit *hit);

/** Lists the first hit of a ray on each collider, the nearest first. */
COLLI_API colli_status colli_world_ray_all(const colli_world *world, colli_vec3_in from,
                                           colli_vec3_in move, const colli_filter *filter,
                                           colli_hit *hits, uint32_t capacity);

/** Sweeps a shape: ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. */
COLLI_API colli_status colli_world_sweep(const colli_world *world, const colli_shape *shape,
                                         colli_vec3_in from, colli_vec3_in move,
                                         const colli_filter *filter, colli_hit *hit);

/** Lists the first hit of a sweep on each collider, the nearest first. */
COLLI_API colli_status colli_world_sweep_all(const colli_world *world, const colli_shape *shape,
                                             colli_vec3_in from, colli_vec3_in move,
                                             const colli_filter *filter, colli_hit *hits,
                                             uint32_t capacity);

/** Sweeps a shape that turns as it moves: ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. */
COLLI_API colli_status colli_world_sweep_turning(const colli_world *world, const colli_shape *shape,
                                                 colli_vec3_in from, const colli_motion *motion,
                                                 const colli_filter *filter, colli_hit *hit);

/** Sweeps geometry, such as a mesh or a box set: ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE.
 * `own_part`, which may be null, gets the part of `geometry` that made the hit. */
COLLI_API colli_status colli_world_sweep_geometry(
    const colli_world *world, const colli_geometry *geometry, const colli_transform *placement,
    const colli_motion *motion, const colli_filter *filter, colli_hit *hit, uint32_t *own_part);

/** Lists the colliders that a shape overlaps or touches, the deepest first. Each hit is at that
 * collider's deepest point. A trigger with a closed mesh also counts if the shape is wholly inside
 * it. */
COLLI_API colli_status colli_world_overlap(const colli_world *world, const colli_shape *shape,
                                           colli_vec3_in position, const colli_filter *filter,
                                           colli_hit *hits, uint32_t capacity);

/** Finds the point closest to a shape, within `reach`. A null shape is a point. Returns
 * ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. */
COLLI_API colli_status colli_world_closest(const colli_world *world, const colli_shape *shape,
                                           colli_vec3_in position, float reach,
                                           const colli_filter *filter, colli_hit *hit);

/** Lists each pair of colliders that touch, once, if the filter sees at least one of the two. */
COLLI_API colli_status colli_world_pairs(const colli_world *world, const colli_filter *filter,
                                         colli_collider_pair *pairs, uint32_t capacity);

/** As colli_slide_boxes(), for any shape in a world. A `move` of zero only pushes the shape out of
 * what it overlaps. Set `since` and `dt` in the options to have moving colliders carry and push
 * the shape. */
COLLI_API colli_status colli_world_slide(const colli_world *world, const colli_shape *shape,
                                         colli_vec3_in from, colli_vec3_in move,
                                         const colli_slide_options *options, colli_vec3_out to,
                                         colli_slide_result *result);

#endif
