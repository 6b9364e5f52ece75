/** @file
 * A world: shapes and geometry, placed and moved at any time, and the queries on all of them.
 *
 * Nothing is stepped: a change shows in the next query. Any number of threads may query a world
 * that none is changing. A `filter` or a single `hit` may always be null.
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
    uint32_t capacity;    /**< Colliders to make room for at once. It grows past this. */
    uint32_t reserved[7]; /**< Zero. */
} colli_world_options;

/** The values of colli_collider::flags. */
enum {
    COLLI_COLLIDER_TRIGGER = 1, /**< It is reported, and blocks nothing. */
    COLLI_COLLIDER_ONE_WAY = 2, /**< It blocks only what comes from the side that `front` names. */
    COLLI_COLLIDER_NO_WALK = 4, /**< Characters slide off it, however flat it is. */
    COLLI_COLLIDER_NO_STEP = 8  /**< Characters do not step up onto it. */
};

/** A thing in a world: either geometry or a shape. */
typedef struct colli_collider {
    const colli_geometry *geometry; /**< Shared, and must outlive the collider. Null for a shape. */
    void *user;                     /**< The caller's own. */
    colli_shape shape;              /**< Used without geometry. Its points are copied. */
    colli_transform placement;      /**< Where it stands. */
    colli_vec3 front;  /**< If one-way: its solid side, in its own space; default +Y. */
    uint32_t layers;   /**< One bit for each layer that it is on; default 1. */
    uint32_t material; /**< For a shape; geometry has its own. */
    uint32_t flags;    /**< ::COLLI_COLLIDER_TRIGGER and the others. */
    /** The game's own name for it, or zero. Unlike an id, a key means the same in another process.
     */
    uint32_t key;
    uint32_t key_index; /**< Tells apart colliders that share a key; under ::COLLI_MAX_COLLIDERS. */
    /** How fast it carries characters while it stands still, along its own axes: a conveyor. */
    colli_vec3 surface_velocity;
    uint32_t conveyor_materials; /**< Only parts with one of these bits do that; default all. */
} colli_collider;

/** The flags of colli_world_place(). */
enum {
    COLLI_PLACE_CONTINUOUS = 1, /**< It meets all characters on its way, however far. */
    COLLI_PLACE_TELEPORT = 2    /**< It carries and pushes nobody. */
};

/** Two colliders that touch. */
typedef struct colli_collider_pair {
    colli_id first;  /**< One. */
    colli_id second; /**< The other. */
} colli_collider_pair;

/** The most that one sweep may turn, in radians: about 16 turns. */
#define COLLI_MAX_TURN 100.0f

/** A steady move and a steady turn, made together. All three vectors are along the world's axes. */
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

/** Adds a collider. `id` may be null. A key and index that are taken are ::COLLI_ERROR_IN_USE. */
COLLI_API colli_status colli_world_add(colli_world *world, const colli_collider *collider,
                                       colli_id *id);

/** Removes a collider, and makes its id stale. */
COLLI_API colli_status colli_world_remove(colli_world *world, colli_id id);

/** Places a collider anew, without allocating. Characters on it are carried, and those in its way
 * are pushed, at their next move. A leap of over four times its size pushes nobody. */
COLLI_API colli_status colli_world_move(colli_world *world, colli_id id,
                                        const colli_transform *placement);

/** As colli_world_move(), with at most one of the `COLLI_PLACE_` flags. */
COLLI_API colli_status colli_world_place(colli_world *world, colli_id id,
                                         const colli_transform *placement, uint32_t flags);

/** Adds `offset` to the position of every collider, and carries and pushes nobody. Call
 * colli_character_shift() for each character too. */
COLLI_API colli_status colli_world_shift(colli_world *world, colli_vec3_in offset);

/** Copies the colliders, their ids and their recent motion into a buffer, without allocating.
 * `size`, which may be null, gets the bytes needed, also with ::COLLI_ERROR_CAPACITY. With a null
 * buffer it only measures. A snapshot holds pointers, so it is not for storing or sending. */
COLLI_API colli_status colli_world_save(const colli_world *world, void *buffer, size_t capacity,
                                        size_t *size);

/** Returns to a snapshot of this very world, without allocating. Scenes and solid characters get
 * back the colliders that they had. The geometry that it names must still exist, and so must its
 * scenes:
 * ::COLLI_ERROR_STALE_ID. Restore the characters after it. */
COLLI_API colli_status colli_world_restore(colli_world *world, const void *buffer, size_t size);

/** Reads a collider back, with its defaults filled in. */
COLLI_API colli_status colli_world_get(const colli_world *world, colli_id id,
                                       colli_collider *collider);

/** Finds the collider with a key, be it a solid character's or a scene's: ::COLLI_HIT, or
 * ::COLLI_MISS with an `id` of zero. */
COLLI_API colli_status colli_world_find_key(const colli_world *world, uint32_t key,
                                            uint32_t key_index, colli_id *id);

/** Names the present, so that a later slide can ask what has moved since. Restoring a snapshot
 * returns to its moment. Zero for a null world, and never otherwise. */
COLLI_API uint32_t colli_world_moment(const colli_world *world);

/** A collider's velocity at a point: its motion since a moment `dt` seconds ago, plus that of its
 * surface if it is a conveyor. A teleport is no motion, and a character's own collider has none. A
 * moment from before the placements that the world remembers is ::COLLI_ERROR_LIMIT. */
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

/** Lists the colliders that a shape overlaps or touches, each at its deepest, the deepest first. A
 * trigger whose mesh is closed also counts if the shape is wholly inside it. */
COLLI_API colli_status colli_world_overlap(const colli_world *world, const colli_shape *shape,
                                           colli_vec3_in position, const colli_filter *filter,
                                           colli_hit *hits, uint32_t capacity);

/** The closest point to a shape, or with a null shape to a point, no farther than `reach`:
 * ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. */
COLLI_API colli_status colli_world_closest(const colli_world *world, const colli_shape *shape,
                                           colli_vec3_in position, float reach,
                                           const colli_filter *filter, colli_hit *hit);

/** Lists each pair of colliders that touch, once, if the filter sees at least one of the two. */
COLLI_API colli_status colli_world_pairs(const colli_world *world, const colli_filter *filter,
                                         colli_collider_pair *pairs, uint32_t capacity);

/** As colli_slide_boxes(), for any shape in a world. With a `move` of zero, it only pushes the
 * shape out of what it overlaps. With `since` and `dt` in the options, it meets moving colliders.
 */
COLLI_API colli_status colli_world_slide(const colli_world *world, const colli_shape *shape,
                                         colli_vec3_in from, colli_vec3_in move,
                                         const colli_slide_options *options, colli_vec3_out to,
                                         colli_slide_result *result);

#endif
