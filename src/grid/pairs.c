/* Lists overlapping pairs: by a search for each box if few have moved, else by columns. */
#include "grid/columns.h"

/* One search costs as much as sweeping this many boxes, if the grid fits the cache and if not. */
enum { PAIR_SEARCH_COST = 6, PAIR_UNCACHED_SEARCH_COST = 16 };

/* The costs of an exact test and of a box's second entry, in outline tests. */
enum { PAIR_EXACT_TEST_COST = 8, PAIR_ENTRY_COST = 40 };

/* Column widths, in typical box sizes. Narrow columns hold more boxes twice, and wide columns need
 * more outline tests. */
#define PAIR_FIRST_WIDTH 5.0f
#define PAIR_MIN_WIDTH 3.0f
#define PAIR_COARSE_WIDTH 32.0f
#define PAIR_MAX_WIDTH 256.0f

#define PAIR_MAX_TESTS 16.0f /* outline tests per entry, on average */

typedef struct pair_search {
    pair_list *list;
    uint32_t key;
} pair_search;

static bool pair_found(void *context, uint32_t other, const colli_aabb *box)
{
    const pair_search *search = context;
    pair_list *list = search->list;
    const grid_item *items = list->grid->items;
    (void)box;
    bool searches_too = !list->only_moved || grid_has_moved(list->grid, other);
    if (searches_too && other <= search->key) return true;
    if (!pair_layers_match(list, items[search->key].layers, items[other].layers)) return true;
    if (list->count < list->capacity) {
        list->keys[2 * list->count] = search->key;
        list->keys[2 * list->count + 1] = other;
    }
    list->count++;
    return true;
}

static void pairs_by_search(const colli_grid *grid, pair_list *list)
{
    uint32_t layers = list->layers | list->other_layers;
    for (uint32_t word = 0; word < grid_moved_words(grid->key_end); word++) {
        uint32_t bits = list->only_moved ? grid->moved[word] : UINT32_MAX;
        for (uint32_t key = 32 * word; bits && key < grid->key_end; key++, bits >>= 1) {
            pair_search search = {list, key};
            if (bits & 1 && grid->items[key].layers & layers)
                colli_grid_visit(grid, &grid->items[key].box, layers, pair_found, &search);
        }
    }
}

static colli_status pairs_make_scratch(colli_grid *grid)
{
    size_t size = colli_grid_scratch_size(grid->capacity);
    if (size <= grid->scratch_size) return COLLI_OK;
    void *scratch = colli_allocate(&grid->allocator, 1, size);
    if (!scratch) return COLLI_ERROR_MEMORY;
    colli_release(&grid->allocator, grid->scratch, 1, grid->scratch_size);
    grid->scratch = scratch;
    grid->scratch_size = size;
    return COLLI_OK;
}

/* A sample cannot tell how dense the clusters are, so each call corrects the width for the next. */
static float pairs_next_width(float width, const column_entries *entries, sweep_work work)
{
    /* Narrower columns help with false positives only if coarse steps cause them. In columns that
     * are narrow already, the repeating pattern causes them. */
    uint64_t excess =
        work.tests + (width > PAIR_COARSE_WIDTH ? PAIR_EXACT_TEST_COST * work.false_positives : 0);
    uint64_t sixteenths = 2 + 16 * excess / entries->count;
    /* On each axis, one box in `width` has a second entry. The cost of those entries, divided by
     * the cost of the outline tests, falls roughly as the fourth power of the width. */
    float balance = (8 + 16 * PAIR_ENTRY_COST / width) /
                    (float)(uint32_t)(sixteenths < 4096 ? sixteenths : 4096);
    float factor = f_max(sqrtf(sqrtf(balance)), entries->nearly_full ? 1 : 0);
    return f_clamp(width * factor, PAIR_MIN_WIDTH, f_max(width, PAIR_MAX_WIDTH));
}

static void pairs_by_columns(colli_grid *grid, pair_list *list)
{
    float width = grid->column_width > 0 ? grid->column_width : PAIR_FIRST_WIDTH;
    column_entries entries;
    column_survey survey = colli_grid_survey(grid);
    /* The boxes may have moved closer together since the last call. */
    while (width > 2 * PAIR_FIRST_WIDTH &&
           colli_grid_expected_tests(&survey, width) > PAIR_MAX_TESTS)
        width *= 0.5f;
    column_plan plan;
    /* Widen the columns until the entries fit. That takes at most 16 rounds: the spread is under a
     * million box sizes, and at that width there is one column, with one entry for each box. */
    for (float factor = 1.25f;; factor = f_min(factor * factor, 4)) {
        plan = colli_grid_plan_columns(&survey, width);
        if (colli_grid_fill_columns(grid, &plan, list->layers | list->other_layers, &entries))
            break;
        width *= factor;
    }
    grid->column_width =
        pairs_next_width(width, &entries, colli_grid_sweep_columns(&plan, &entries, list));
}

colli_status colli_grid_pairs(colli_grid *grid, const colli_grid_pair_options *options,
                              uint32_t *keys, uint32_t capacity)
{
    colli_grid_pair_options given = {0};
    if (!grid || (capacity && !keys)) return COLLI_ERROR_NULL;
    if (options) given = *options;
    TRY(CHECK_RESERVED(&given));
    if (given.flags & ~(uint32_t)COLLI_GRID_MOVED) return COLLI_ERROR_OPTION;
    if (grid->capacity > GRID_MAX_SCANNED) TRY(pairs_make_scratch(grid));

    pair_list list = {.grid = grid,
                      .layers = grid_layer_mask(given.layers),
                      .other_layers = grid_layer_mask(given.other_layers),
                      .only_moved = given.flags && grid->moved_count < grid->count,
                      .capacity = capacity};
    list.keys = keys;
    uint32_t cost = grid->count > GRID_CACHED_BOXES ? PAIR_UNCACHED_SEARCH_COST : PAIR_SEARCH_COST;
    bool few_moved = list.only_moved && grid->moved_count * cost < grid->count;
    if (few_moved || grid->count <= GRID_MAX_SCANNED) pairs_by_search(grid, &list);
    else pairs_by_columns(grid, &list);
    return list.count > INT32_MAX ? COLLI_ERROR_LIMIT : (colli_status)list.count;
}

colli_status colli_grid_settle(colli_grid *grid)
{
    if (!grid) return COLLI_ERROR_NULL;
    if (grid->moved_count)
        memset(grid->moved, 0, grid_moved_words(grid->key_end) * sizeof(uint32_t));
    grid->moved_count = 0;
    return COLLI_OK;
}
