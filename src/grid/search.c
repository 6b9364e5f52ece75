/* Finds the boxes that touch a box. */
#include "grid/cells.h"
#include "math/lanes.h"

enum { GRID_CHAINS = 32 };

/* A cursor is a key, with the cell being searched in the bits above: cells may share a bucket. */
enum { CURSOR_CELL_SHIFT = 25, CURSOR_KEY_MASK = (1 << CURSOR_CELL_SHIFT) - 1 };

HOT_INLINE bool grid_search_finds(const grid_search *search, const grid_item *item)
{
#ifdef LANES_SCALAR
    return aabbs_meet(&search->box, &item->box);
#else
    const colli_aabb *box = &search->box;
    const float *at = &item->box.min.x;
    mask4 below = f4_at_most(f4_load(at), f4_make(box->max.x, box->max.y, box->max.z, FLT_MAX));
    mask4 above =
        f4_at_most(f4_make(-FLT_MAX, box->min.x, box->min.y, box->min.z), f4_load(at + 2));
    return mask4_bits(mask4_and(below, above)) == 15;
#endif
}

HOT_INLINE uint32_t grid_range_last(const grid_range *range, int axis)
{
    return (uint32_t)range->high.at[axis] - (uint32_t)range->low.at[axis];
}

/* The index of a box's cell within a range, or GRID_NONE if the cell is outside. In a range too
 * large to look up cell by cell the index may wrap, but it never becomes GRID_NONE. */
static uint32_t grid_cell_number(const colli_grid *grid, const grid_item *item, uint32_t level,
                                 const grid_range *range)
{
    if (grid_level_of(item) != level) return GRID_NONE;
    grid_cell cell = grid_cell_at(item->box.min, grid->levels[level].per_cell);
    uint32_t number = 0;
    for (int axis = 2; axis >= 0; axis--) {
        uint32_t offset = (uint32_t)cell.at[axis] - (uint32_t)range->low.at[axis];
        uint32_t last = grid_range_last(range, axis);
        if (offset > last) return GRID_NONE;
        number = number * (last + 1) + offset;
    }
    return number % COLLI_MAX_GRID_KEYS;
}

/* Scans all keys. A null range accepts the boxes of all cells and levels. */
static bool grid_search_keys(const grid_search *search, uint32_t level, const grid_range *range)
{
    const colli_grid *grid = search->grid;
    for (uint32_t key = 0; key < grid->key_end; key++) {
        const grid_item *item = &grid->items[key];
        if (!(item->layers & search->layers) || !grid_search_finds(search, item)) continue;
        if (range && grid_cell_number(grid, item, level, range) == GRID_NONE) continue;
        if (!search->visitor(search->context, key, &item->box)) return false;
    }
    return true;
}

/* Walks several buckets' chains in turn, through a ring buffer. Their cache misses overlap, and
 * neither a match nor the end of a chain costs a mispredicted branch. */
static bool grid_search_chains(const grid_search *given, uint32_t level, const grid_range *range,
                               uint32_t first_cell, uint32_t ring[GRID_CHAINS], uint32_t end)
{
    const grid_search search = *given; /* copied so that it stays in registers */
    const grid_item *items = search.grid->items;
    for (uint32_t at = 0; at != end;) {
        uint32_t finds[GRID_CHAINS], count = 0;
        do {
            uint32_t cursor = ring[at++ % GRID_CHAINS], key = cursor & CURSOR_KEY_MASK;
            uint32_t next = grid_next_of(&items[key]);
            grid_prefetch(items, next);
            ring[end % GRID_CHAINS] = cursor - key + next;
            end += 1 - next / GRID_NONE;
            COLLI_ASSERT(end - at <= GRID_CHAINS);
            finds[count] = cursor;
            count += grid_search_finds(&search, &items[key]);
        } while (at != end && count < GRID_CHAINS);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t key = finds[i] & CURSOR_KEY_MASK,
                     cell = first_cell + (finds[i] >> CURSOR_CELL_SHIFT);
            if (items[key].layers & search.layers &&
                grid_cell_number(search.grid, &items[key], level, range) == cell &&
                !search.visitor(search.context, key, &items[key].box))
                return false;
        }
    }
    return true;
}

bool colli_grid_search_cells(const grid_search *search, uint32_t level, const grid_range *range)
{
    const colli_grid *grid = search->grid;
    uint64_t total = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (range->high.at[axis] < range->low.at[axis]) return true;
        total *= grid_range_last(range, axis) + 1;
        if (total > grid->key_end) total = grid->key_end;
    }
    if (2 * total > grid->key_end) return grid_search_keys(search, level, range);

    /* One flat loop over the cells. Masks add the hash's extra step after each row and layer. */
    uint32_t row = grid_range_last(range, 0) + 1, layer = row * (grid_range_last(range, 1) + 1);
    uint32_t row_step = GRID_HASH_Y - row * GRID_HASH_X;
    uint32_t layer_step = GRID_HASH_Z - (grid_range_last(range, 1) + 1) * GRID_HASH_Y;
    uint32_t hash = grid_hash(level, range->low), row_end = row, layer_end = layer;
    for (uint32_t number = 0; number < total;) {
        uint32_t ring[GRID_CHAINS], first_cell = number;
        uint32_t count = 0,
                 end = total - number < GRID_CHAINS ? (uint32_t)total : number + GRID_CHAINS;
        while (number < end) {
            uint32_t first = grid->buckets[grid_pick(hash, grid->bucket_count)];
            grid_prefetch(grid->items, first);
            ring[count] = first | (number++ - first_cell) << CURSOR_CELL_SHIFT;
            count += 1 - first / GRID_NONE;
            uint32_t new_row = 0u - (number == row_end), new_layer = 0u - (number == layer_end);
            hash += GRID_HASH_X + (row_step & new_row) + (layer_step & new_layer);
            row_end += row & new_row;
            layer_end += layer & new_layer;
        }
        if (!grid_search_chains(search, level, range, first_cell, ring, count)) return false;
    }
    return true;
}

grid_range colli_grid_range(const grid_level *level, const colli_aabb *box)
{
    vec3 low = v_max(v_sub(box->min, level->reach), level->corners.min);
    vec3 high = v_min(box->max, level->corners.max);
    return (grid_range){grid_cell_at(low, level->per_cell), grid_cell_at(high, level->per_cell)};
}

bool colli_grid_visit(const colli_grid *grid, const colli_aabb *box, uint32_t layers,
                      grid_visitor *visitor, void *context)
{
    grid_search search = {
        .grid = grid, .box = *box, .layers = layers, .visitor = visitor, .context = context};
    if (grid->key_end <= GRID_MAX_SCANNED) return grid_search_keys(&search, 0, NULL);
    for (uint32_t level = 0; grid->used_levels >> level; level++) {
        if (!grid->levels[level].count) continue;
        grid_range range = colli_grid_range(&grid->levels[level], box);
        if (!colli_grid_search_cells(&search, level, &range)) return false;
    }
    return true;
}
