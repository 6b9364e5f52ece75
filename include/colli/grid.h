/** @file
 * The broadphase: many moving boxes of any size, anywhere.
 *
 * There is no update step: a change shows in the next query. Any number of threads may query a grid
 * while none changes it. Boxes that only touch do overlap. A query sees the boxes that are on one
 * of its `layers`, where zero means all. The same calls give the same order on every CPU.
 */
#ifndef COLLI_GRID_H
#define COLLI_GRID_H

#include "bounds.h"

/** A set of boxes, each under a key that the caller chooses. Memory grows with the largest key, so
 * use the indices of your own array. */
typedef struct colli_grid colli_grid;

/** Every key is below this. */
#define COLLI_MAX_GRID_KEYS (1u << 24)

/** How to make a grid. */
typedef struct colli_grid_options {
    uint32_t capacity; /**< Keys to allocate room for. The grid grows past this. */
    float cell_size;   /**< The width of the smallest cells. By default it adapts to the boxes. */
    uint32_t reserved[6]; /**< Zero. */
} colli_grid_options;

/** The values of colli_grid_pair_options::flags. */
enum {
    /** Only pairs with a box that was inserted or moved since colli_grid_settle(). */
    COLLI_GRID_MOVED = 1
};

/** Which pairs to list. */
typedef struct colli_grid_pair_options {
    uint32_t layers;       /**< One box of a pair is on one of these layers; default all. */
    uint32_t other_layers; /**< The other box is on one of these layers; default all. */
    uint32_t flags;        /**< ::COLLI_GRID_MOVED. */
    uint32_t reserved[5];  /**< Zero. */
} colli_grid_pair_options;

/** Makes an empty grid. */
COLLI_API colli_status colli_grid_create(const colli_grid_options *options,
                                         const colli_allocator *allocator, colli_grid **grid);

/** Frees a grid. Null is allowed. */
COLLI_API void colli_grid_destroy(colli_grid *grid);

/** Adds a box under a key that is free. `layers` has a bit for each layer; zero means 1. */
COLLI_API colli_status colli_grid_insert(colli_grid *grid, uint32_t key, const colli_aabb *box,
                                         uint32_t layers);

/** Removes a box, and frees its key. */
COLLI_API colli_status colli_grid_remove(colli_grid *grid, uint32_t key);

/** Gives a key a new box, of any size, without allocating. */
COLLI_API colli_status colli_grid_move(colli_grid *grid, uint32_t key, const colli_aabb *box);

/** Moves the `count` keys from `first_key` on, without allocating. Each box is six floats, as in
 * ::colli_aabb, and `stride` bytes (default 24, a multiple of 4) after the one before. */
COLLI_API colli_status colli_grid_move_many(colli_grid *grid, uint32_t first_key, const void *boxes,
                                            uint32_t count, uint32_t stride);

/** Puts a box on other layers; zero means 1. */
COLLI_API colli_status colli_grid_set_layers(colli_grid *grid, uint32_t key, uint32_t layers);

/** Reads a box back. Either output may be null. */
COLLI_API colli_status colli_grid_get(const colli_grid *grid, uint32_t key, colli_aabb *box,
                                      uint32_t *layers);

/** Lists the keys of the boxes that overlap a box. */
COLLI_API colli_status colli_grid_overlap(const colli_grid *grid, const colli_aabb *box,
                                          uint32_t layers, uint32_t *keys, uint32_t capacity);

/** Lists the keys of the boxes that hold a point. */
COLLI_API colli_status colli_grid_contains(const colli_grid *grid, colli_vec3_in point,
                                           uint32_t layers, uint32_t *keys, uint32_t capacity);

/** The first box that a ray enters: ::COLLI_MISS, ::COLLI_HIT or ::COLLI_INSIDE. Its key is
 * colli_hit::part. `hit` may be null. */
COLLI_API colli_status colli_grid_ray(const colli_grid *grid, colli_vec3_in from,
                                      colli_vec3_in move, uint32_t layers, colli_hit *hit);

/** As colli_grid_ray(), for a moving box. Touching blocks only motion into a box. */
COLLI_API colli_status colli_grid_sweep(const colli_grid *grid, const colli_aabb *box,
                                        colli_vec3_in move, uint32_t layers, colli_hit *hit);

/** Lists the keys of all boxes that a moving box touches on its way, grazes included, the nearest
 * first. For a ray, give a box of no size. A miss by a rounding error counts as a touch. */
COLLI_API colli_status colli_grid_along(const colli_grid *grid, const colli_aabb *box,
                                        colli_vec3_in move, uint32_t layers, uint32_t *keys,
                                        uint32_t capacity);

/** Lists each pair of overlapping boxes once, as two keys in either order. `keys` must have room
 * for `capacity` pairs. The call counts as a change to the grid, and allocates working memory on
 * first use and after the grid has grown. Returns ::COLLI_ERROR_LIMIT for more than `INT32_MAX`
 * pairs. */
COLLI_API colli_status colli_grid_pairs(colli_grid *grid, const colli_grid_pair_options *options,
                                        uint32_t *keys, uint32_t capacity);

/** Marks every box as still, until it is next moved. See ::COLLI_GRID_MOVED. */
COLLI_API colli_status colli_grid_settle(colli_grid *grid);

#endif
