/* A grid's memory, and the calls that change one box. */
#include "grid/cells.h"

static uint32_t grid_bucket_count(uint32_t capacity) { return capacity / 2 * 3; }

static size_t grid_block_size(uint32_t capacity)
{
    size_t words = 1 + grid_bucket_count(capacity) + grid_moved_words(capacity);
    return capacity * (sizeof(grid_item) + sizeof(uint32_t)) + words * sizeof(uint32_t);
}

colli_status colli_grid_reserve(colli_grid *grid, uint32_t count)
{
    if (count <= grid->capacity) return COLLI_OK;
    if (count > COLLI_MAX_GRID_KEYS) return COLLI_ERROR_LIMIT;
    if (count < 2 * grid->capacity) count = 2 * grid->capacity;
    if (count > COLLI_MAX_GRID_KEYS) count = COLLI_MAX_GRID_KEYS;
    count = (count + 3) / 4 * 4;
    size_t size = grid_block_size(count);
    grid_item *items = colli_allocate(&grid->allocator, 1, size);
    if (!items) return COLLI_ERROR_MEMORY;

    memset(items, 0, size);
    grid->previous = (uint32_t *)(items + count) + 1;
    uint32_t *moved = grid->previous + count;
    if (grid->items) {
        memcpy(items, grid->items, grid->key_end * sizeof *items);
        memcpy(moved, grid->moved, grid_moved_words(grid->key_end) * sizeof *moved);
        colli_release(&grid->allocator, grid->items, 1, grid_block_size(grid->capacity));
    }
    grid->items = items;
    grid->moved = moved;
    grid->buckets = moved + grid_moved_words(count);
    grid->bucket_count = grid_bucket_count(count);
    grid->capacity = count;
    colli_grid_rebuild(grid, grid->levels[0].per_cell);
    return COLLI_OK;
}

colli_status colli_grid_create(const colli_grid_options *options, const colli_allocator *allocator,
                               colli_grid **grid)
{
    colli_grid_options given = {0};
    colli_allocator chosen;
    if (!grid) return COLLI_ERROR_NULL;
    if (options) given = *options;
    TRY(CHECK_RESERVED(&given));
    TRY(check_size(given.cell_size));
    TRY(colli_allocator_choose(allocator, &chosen));

    colli_grid *made = colli_allocate(&chosen, 1, sizeof *made);
    if (!made) return COLLI_ERROR_MEMORY;
    memset(made, 0, sizeof *made);
    made->allocator = chosen;
    made->fixed_cells = given.cell_size > 0;
    made->levels[0].per_cell = made->fixed_cells ? 1 / f_max(given.cell_size, GRID_TINY) : 1;
    colli_status status = colli_grid_reserve(made, given.capacity);
    if (status < 0) colli_grid_destroy(made);
    else *grid = made;
    return status;
}

void colli_grid_destroy(colli_grid *grid)
{
    if (!grid) return;
    colli_allocator allocator = grid->allocator;
    colli_release(&allocator, grid->scratch, 1, grid->scratch_size);
    colli_release(&allocator, grid->items, 1, grid_block_size(grid->capacity));
    colli_release(&allocator, grid, 1, sizeof *grid);
}

static colli_status grid_check_key(const colli_grid *grid, uint32_t key)
{
    if (!grid) return COLLI_ERROR_NULL;
    if (key >= COLLI_MAX_GRID_KEYS) return COLLI_ERROR_INDEX;
    return key < grid->key_end && grid->items[key].layers ? COLLI_OK : COLLI_ERROR_STALE_ID;
}

colli_status colli_grid_insert(colli_grid *grid, uint32_t key, const colli_aabb *box,
                               uint32_t layers)
{
    colli_status taken = grid_check_key(grid, key);
    if (taken != COLLI_ERROR_STALE_ID) return taken < 0 ? taken : COLLI_ERROR_IN_USE;
    TRY(colli_check_aabb(box));
    TRY(colli_grid_reserve(grid, key + 1));
    colli_grid_put(grid, key, box, layers ? layers : 1);
    return COLLI_OK;
}

colli_status colli_grid_remove(colli_grid *grid, uint32_t key)
{
    TRY(grid_check_key(grid, key));
    colli_grid_unlink(grid, key);
    memset(&grid->items[key], 0, sizeof *grid->items);
    grid->count--;
    grid->moved_count -= grid_has_moved(grid, key);
    grid->moved[key / 32] &= ~(1u << key % 32);
    return COLLI_OK;
}

colli_status colli_grid_move(colli_grid *grid, uint32_t key, const colli_aabb *box)
{
    TRY(grid_check_key(grid, key));
    TRY(colli_check_aabb(box));
    colli_grid_shift(grid, key, box, 1, 0);
    return COLLI_OK;
}

colli_status colli_grid_set_layers(colli_grid *grid, uint32_t key, uint32_t layers)
{
    TRY(grid_check_key(grid, key));
    grid->items[key].layers = layers ? layers : 1;
    return COLLI_OK;
}

colli_status colli_grid_get(const colli_grid *grid, uint32_t key, colli_aabb *box, uint32_t *layers)
{
    TRY(grid_check_key(grid, key));
    if (box) *box = grid->items[key].box;
    if (layers) *layers = grid->items[key].layers;
    return COLLI_OK;
}
