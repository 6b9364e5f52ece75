/* A hierarchical hash grid: levels of cells, each four times as wide as the one before, that share
 * one hash table. A box is in one cell only: that of its lowest corner, on the first level whose
 * cells are wider than the box. */
#ifndef COLLI_SRC_GRID_CELLS_H
#define COLLI_SRC_GRID_CELLS_H

#include "bounds/bounds.h"
#include "grid/grid.h"

/* The smallest cell size and path margin. Any coordinate divided by it is still finite. */
#define GRID_TINY 1e-12f

enum {
    GRID_LEVEL_BITS = 4,
    GRID_LEVELS = 1 << GRID_LEVEL_BITS,
    GRID_CACHED_BOXES = 1 << 15, /* Above this, boxes miss the cache, so prefetching pays. */
    GRID_MAX_SCANNED = 24        /* Up to this many keys, a linear scan beats the hash. */
};

#define GRID_NONE COLLI_MAX_GRID_KEYS

/* Adding 1.5 * 2^23 rounds a float to a whole cell, with no conversion that could overflow. Cells
 * have equal widths up to 2^22 cells from the origin, which is as far as floats resolve them. */
#define GRID_ROUNDER 12582912.0f

/* One box, in half a cache line. */
typedef struct grid_item {
    colli_aabb box;
    uint32_t layers; /* zero for a free key */
    uint32_t link;   /* the next key in its bucket * GRID_LEVELS + its own level */
} grid_item;

/* `corners` and `reach` only grow, until the level empties or the grid is rebuilt. */
typedef struct grid_level {
    colli_aabb corners; /* bounds the lowest corners of the boxes */
    vec3 reach;         /* larger than every box */
    float per_cell;     /* cells in a unit of length */
    float min_box_size; /* A box that shrinks below this belongs on a finer level. */
    uint32_t count;
} grid_level;

struct colli_grid {
    grid_item *items;   /* These four arrays share one allocation. */
    uint32_t *previous; /* for each key, the key before it in its bucket */
    uint32_t *buckets;
    uint32_t *moved;   /* a bit for each key */
    uint32_t capacity; /* a multiple of four */
    uint32_t bucket_count;
    uint32_t count, moved_count;
    uint32_t key_end;     /* one past the highest key ever used */
    uint32_t used_levels; /* a bit for each level that holds a box */
    int32_t until_tuning; /* changes left before the cell size is tuned */
    bool fixed_cells;
    float column_width; /* for pair finding, in typical box sizes; zero at first */
    void *scratch;      /* for pair finding */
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

/* The cell of a coordinate. It never decreases as `x` grows, which is all that searches need. */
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
#define GRID_GOLDEN 0x9e3779b9u /* 1 / 1.618, which spreads consecutive numbers evenly */

HOT_INLINE uint32_t grid_hash(uint32_t level, grid_cell cell)
{
    return (uint32_t)cell.at[0] * GRID_HASH_X + (uint32_t)cell.at[1] * GRID_HASH_Y +
           (uint32_t)cell.at[2] * GRID_HASH_Z + level * GRID_GOLDEN;
}

/* Maps a hash to an index below `count`. */
HOT_INLINE uint32_t grid_pick(uint32_t hash, uint32_t count)
{
    return (uint32_t)((uint64_t)hash * count >> 32);
}

/* Ignores the bits above the key, so that GRID_NONE needs no branch. */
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

/* Sets the cell size, and puts every box in its new cell. */
void colli_grid_rebuild(colli_grid *grid, float per_cell);

/* Takes a key out of its cell. */
void colli_grid_unlink(colli_grid *grid, uint32_t key);

/* Gives keys that are in use new boxes, which are `stride` bytes apart. */
void colli_grid_shift(colli_grid *grid, uint32_t first_key, const void *boxes, uint32_t count,
                      uint32_t stride);

/* Each tuning step changes the cell size by this factor. */
#define GRID_TUNING_FACTOR 1.5f

/* tune.c: 1 if the cells should be a step wider, -1 if narrower, and 0 for neither. */
int colli_grid_tuning_step(const colli_grid *grid);

/* Box `number` of a quasi-random sample. The grid must not be empty. */
const grid_item *colli_grid_sample(const colli_grid *grid, uint32_t number);

typedef struct grid_search {
    const colli_grid *grid;
    colli_aabb box;
    uint32_t layers;
    grid_visitor *visitor;
    void *context;
} grid_search;

/* The cells of a level whose boxes may touch `box`. If `high` is below `low`, there are none. */
grid_range colli_grid_range(const grid_level *level, const colli_aabb *box);

/* Searches the boxes in a range of cells. It never costs much more than a scan of all keys. */
bool colli_grid_search_cells(const grid_search *search, uint32_t level, const grid_range *range);

/* A path, prepared for slab tests that err toward a touch. */
typedef struct grid_mover {
    colli_aabb start; /* widened for rounding */
    vec3 per_move;    /* 1 / move, kept finite */
} grid_mover;

/* When the mover touches a box. It misses the box if `leave` is less than `enter`. */
typedef struct grid_span {
    float enter, leave;
} grid_span;

grid_mover colli_grid_mover(const grid_path *path);
grid_span colli_grid_span(const grid_mover *mover, const colli_aabb *box, float limit);

#endif
