/* Judges the cell size. On average, a box should share its cell with about one to three others. */
#include "grid/cells.h"

enum {
    GRID_TUNING_SAMPLES = 32,
    GRID_MAX_COUNTED = 256 /* count no more of a bucket's keys than this */
};

const grid_item *colli_grid_sample(const colli_grid *grid, uint32_t number)
{
    uint32_t key = grid_pick((number + 1) * GRID_GOLDEN, grid->key_end);
    while (!grid->items[key].layers) key = key + 1 < grid->key_end ? key + 1 : 0;
    return &grid->items[key];
}

static NO_INLINE uint32_t grid_finest_hash(const colli_grid *grid, const grid_item *item)
{
    return grid_hash(0, grid_cell_at(item->box.min, grid->levels[0].per_cell));
}

static uint32_t grid_cellmates(const colli_grid *grid, const grid_item *item)
{
    uint32_t hash = grid_finest_hash(grid, item), mates = 0;
    uint32_t key = grid->buckets[grid_pick(hash, grid->bucket_count)];
    for (int i = 0; key != GRID_NONE && i < GRID_MAX_COUNTED; i++) {
        const grid_item *other = &grid->items[key];
        mates += other != item && grid_finest_hash(grid, other) == hash;
        key = grid_next_of(other);
    }
    return mates;
}

int colli_grid_tuning_step(const colli_grid *grid)
{
    float narrower = 1 / (grid->levels[0].per_cell * GRID_TUNING_FACTOR);
    uint32_t finest = 0, mates = 0, too_large = 0;
    for (uint32_t i = 0; i < GRID_TUNING_SAMPLES; i++) {
        const grid_item *item = colli_grid_sample(grid, i);
        if (grid_level_of(item) != 0) continue;
        /* Cells must stay wider than the spacing of floats near the box. */
        vec3 blur = v_along(v_splat(GRID_TINY), v_abs(item->box.min), 4 * FLOAT_STEP);
        finest++;
        mates += grid_cellmates(grid, item);
        too_large += v_largest(v_add(v_sub(item->box.max, item->box.min), blur)) > narrower;
    }
    if (3 * mates <= 2 * finest) return narrower < COLLI_MAX_COORDINATE;
    return mates > 3 * finest && 8 * too_large <= finest ? -1 : 0;
}
