/* A hierarchical hash grid: levels of cells, each four times as wide as the one before, that share
 * one hash table. A box is in one cell only: that of its lowest corner, on the first level whose
 * cells are wider than the box. */
#ifndef COLLI_SRC_GRID_CELLS_H
#define COLLI_SRC_GRID_CELLS_H

#include "bounds/bounds.h"
#include "grid/grid.h"

/* Length: the smallest cell, and the least that a path is widened. Its inverse times any
 * coordinate is still a float. */
#define GRID_TINY 1e-12f

enum {
    GRID_LEVEL_BITS = 4,
    GRID_LEVELS = 1 << GRID_LEVEL_BITS,
    GRID_CACHED_BOXES = 1 << 15, /* More do not fit the nearer caches. */
    GRID_FEW = 24                /* So few keys are faster to try in turn than to look up. */
};

#define GRID_NONE COLLI_MAX_GRID_KEYS

/* Adding this leaves a float with no fraction: a cell's number, with no conversion that could
 * overflow. Cells are even up to 2^22 from the origin, which is as far as floats resolve them. */
#define GRID_ROUNDER 12582912.0f

/* Half a cache line. */
typedef struct grid_item {
    colli_aabb box;
    uint32_t layers; /* zero for a free key */
    uint32_t link;   /* the next key in its bucket, above GRID_LEVEL_BITS of its level */
} grid_item;

/* `corners` and `reach` only grow, until the level empties or is filled anew. */
typedef struct grid_level {
    colli_aabb corners; /* holds the lowest corner of each box */
    vec3 reach;         /* more than the size of each box */
    float per_cell;     /* cells in a unit of length */
    float least_size;   /* A box that shrinks below this belongs on a finer level. */
    uint32_t count;
} grid_level;

struct colli_grid {
    grid_item *items;   /* These four are one block. */
    uint32_t *previous; /* in each key's bucket */
    uint32_t *buckets;
    uint32_t *moved;   /* a bit for each key */
    uint32_t capacity; /* a multiple of four */
    uint32_t bucket_count;
    uint32_t count, moved_count;
    uint32_t key_end;     /* past each key that has been used */
    uint32_t used_levels; /* a bit for each level that holds a box */
    int32_t until_tuning; /* counts changes down */
    bool fixed_cells;
    float column_width; /* pair finding's, in typical boxes; zero at first */
    void *scratch;      /* pair finding's */
    size_t scratch_size;
    colli_allocator allocator;
    grid_level levels[GRID_LEVELS];
};

typedef struct grid_cell {
    int32_t at[3];
} grid_cell;

/* Cells from `low` to `high`, both included. */
typedef struct grid_range {
    grid_cell low, high;
} grid_range;

/* Never falls as `x` rises, which is all that a search relies on. */
HOT_INLINE int32_t grid_coordinate(float x, float per_cell)
{
    return float_key(x * per_cell + GRID_ROUNDER);
}

HOT_INLINE grid_cell grid_cell_at(vec3 point, float per_cell)
{
    return (grid_cell){{grid_coordinate(point.x, per_cell), grid_coordinate(point.y, per_cell),
                        grid_coordinate(point.z, per_cell)}};
}

HOT_INLINE uint32_t grid_level_of(const grid_item *item) { return item->link % GRID_LEVELS; }
HOT_INLINE uint32_t grid_next_of(const grid_item *item) { return item->link / GRID_LEVELS; }

/* The first powers of 1 / 1.2207, the root of x^4 = x + 1, in 32 bits. They spread any block of
 * cells evenly over the buckets. */
#define GRID_HASH_X 0xd1b54a33u
#define GRID_HASH_Y 0xabc98389u
#define GRID_HASH_Z 0x8cb92ba7u
#define GRID_GOLDEN 0x9e3779b9u /* 1 / 1.618, which does the same for a row of numbers */

HOT_INLINE uint32_t grid_hash(uint32_t level, grid_cell cell)
{
    return (uint32_t)cell.at[0] * GRID_HASH_X + (uint32_t)cell.at[1] * GRID_HASH_Y +
           (uint32_t)cell.at[2] * GRID_HASH_Z + level * GRID_GOLDEN;
}

/* Scales a hash to below `count`. */
HOT_INLINE uint32_t grid_pick(uint32_t hash, uint32_t count)
{
    return (uint32_t)((uint64_t)hash * count >> 32);
}

/* Bits above the key's are ignored, so that GRID_NONE needs no branch. */
HOT_INLINE void grid_prefetch(const grid_item *items, uint32_t key)
{
    fetch_ahead(items + key % GRID_NONE, 0);
}

HOT_INLINE uint32_t grid_has_moved(const colli_grid *grid, uint32_t key)
{
    return grid->moved[key / 32] >> key % 32 & 1;
}

static inline uint32_t grid_moved_words(uint32_t keys) { return (keys + 31) / 32; }
static inline uint32_t grid_layer_mask(uint32_t layers) { return layers ? layers : UINT32_MAX; }

/* Sorts all boxes into cells anew. */
void colli_grid_refill(colli_grid *grid, float per_cell);

/* Takes a key out of its cell. */
void colli_grid_unlink(colli_grid *grid, uint32_t key);

/* Gives keys that are in use new boxes, which are `stride` bytes apart. */
void colli_grid_shift(colli_grid *grid, uint32_t first_key, const void *boxes, uint32_t count,
                      uint32_t stride);

/* Ratio: one step of the cell size. */
#define GRID_TUNING_FACTOR 1.5f

/* tune.c: 1 if the cells should be a step wider, -1 if narrower, and 0 for neither. */
int colli_grid_wish(const colli_grid *grid);

/* Box `number` of a sample that is spread over the keys in no rhythm. The grid is not empty. */
const grid_item *colli_grid_sample(const colli_grid *grid, uint32_t number);

typedef struct grid_search {
    const colli_grid *grid;
    colli_aabb box;
    uint32_t layers;
    grid_visitor *visitor;
    void *context;
} grid_search;

/* The cells of a level that may hold a box that touches `box`; `high` may be below `low`. */
grid_range colli_grid_range(const grid_level *level, const colli_aabb *box);

/* Runs a search on the boxes in some cells, at a cost bounded by the number of keys. */
bool colli_grid_search_cells(const grid_search *search, uint32_t level, const grid_range *range);

#endif
