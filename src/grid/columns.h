/* Pair finding, when most boxes take part. Space is cut into columns along one axis, each box is
 * entered in the columns that it crosses, and each column is sorted and swept on its own:
 * sweep and prune, in many small lists.
 *
 *        +---------+---------+---------+
 *        |   [a]   |      [ b|  ]      |    seen along the columns: b has two entries
 *        |     [c] |         |   [d]   |
 *        +---------+---------+---------+
 *
 * The pattern of columns repeats, so it covers any world with a fixed amount of memory. */
#ifndef COLLI_SRC_GRID_COLUMNS_H
#define COLLI_SRC_GRID_COLUMNS_H

#include "grid/cells.h"

enum {
    COLUMN_BITS = 7, /* A column is 128 steps wide. */
    COLUMN_STEPS = 1 << COLUMN_BITS,
    COLUMN_AHEAD = 32, /* entries that may be read past the last */
};

/* Steps farther out are one, so that differences fit an int32_t. */
#define COLUMN_LAST_STEP 5e8f

/* An entry's tag: its key, then a bit for each cross axis on which the box began in an earlier
 * column, then its length in steps. */
enum { TAG_KEY_MASK = COLLI_MAX_GRID_KEYS - 1, TAG_BEGAN_SHIFT = 24, TAG_LENGTH_SHIFT = 26 };
enum { TAG_TOO_LONG = 63 };

typedef struct column_plan {
    int axes[3];        /* along the columns, then the two across */
    float per_step[3];  /* by the world's axes */
    int32_t offsets[2]; /* in steps, across */
    uint32_t bits[2];   /* The pattern repeats after 2^bits columns. */
} column_plan;

/* The entries of all columns, one column after another, each sorted by `starts`. */
typedef struct column_entries {
    int32_t *starts;   /* in steps along the column; INT32_MAX closes a column */
    int32_t *outlines; /* a byte each for low and low, then 127 - high and 127 - high */
    int32_t *tags;
    uint32_t count;
    bool nearly_full;
} column_entries;

/* Which pairs are wanted, and where they go. */
typedef struct pair_list {
    const colli_grid *grid;
    uint32_t layers, other_layers;
    bool only_moved;
    uint32_t *keys;
    uint32_t capacity;
    uint64_t count;
} pair_list;

/* Never falls as `x` rises. */
static inline int32_t column_step(float x, float per_step)
{
    return (int32_t)f_clamp(x * per_step, -COLUMN_LAST_STEP, COLUMN_LAST_STEP);
}

HOT_INLINE bool pair_layers_match(const pair_list *list, uint32_t a, uint32_t b)
{
    return ((a & list->layers) && (b & list->other_layers)) ||
           ((b & list->layers) && (a & list->other_layers));
}

HOT_INLINE void pair_list_add(pair_list *list, uint32_t a, uint32_t b)
{
    if (list->count < list->capacity) {
        list->keys[2 * list->count] = a;
        list->keys[2 * list->count + 1] = b;
    }
    list->count++;
}

/* What a sample of the boxes shows, on each axis. */
typedef struct column_survey {
    float size[3];              /* of a typical box */
    float middle[3], spread[3]; /* of most boxes; the spread is in typical boxes */
    int along;                  /* the axis of the largest spread */
    uint32_t count;             /* of all boxes */
} column_survey;

column_survey colli_grid_survey(const colli_grid *grid);

/* How many others each entry would have to try, if the boxes were spread evenly. */
float colli_grid_even_tries(const column_survey *survey, float width);

/* Columns `width` typical boxes wide. */
column_plan colli_grid_plan_columns(const column_survey *survey, float width);

/* The most columns that a grid with so many boxes gets, as a power of two. */
uint32_t colli_grid_column_bits(uint32_t count);

size_t colli_grid_scratch_size(uint32_t capacity);

/* Fills the columns in the grid's scratch memory. False if the entries would not fit. */
bool colli_grid_fill_columns(colli_grid *grid, const column_plan *plan, uint32_t layers,
                             column_entries *entries);

/* Work that narrower columns would lessen. */
typedef struct sweep_work {
    uint64_t tries;  /* of one entry against another: in whole fours, up to COLUMN_AHEAD for each */
    uint64_t alarms; /* exact tests that found two boxes apart */
} sweep_work;

/* Lists the pairs, and spoils the outlines. */
sweep_work colli_grid_sweep_columns(const column_plan *plan, const column_entries *entries,
                                    pair_list *list);

#endif
