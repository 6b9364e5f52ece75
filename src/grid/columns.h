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

/* Coordinates in steps are clamped to this, so that their differences fit an int32_t. */
#define COLUMN_MAX_STEP 5e8f

/* An entry's tag holds, from the low end: its key, a bit for each cross axis on which the box began
 * in an earlier column, and its length in steps. */
enum { TAG_KEY_MASK = COLLI_MAX_GRID_KEYS - 1, TAG_BEGAN_SHIFT = 24, TAG_LENGTH_SHIFT = 26 };
enum { TAG_TOO_LONG = 63 };

typedef struct column_plan {
    int axes[3];        /* along the columns, then the two across */
    float per_step[3];  /* steps per unit of length, along x, y and z */
    int32_t offsets[2]; /* along the two cross axes, in steps */
    uint32_t bits[2];   /* The pattern repeats after 2^bits columns. */
} column_plan;

/* The entries of all columns, one column after another, each sorted by `starts`. */
typedef struct column_entries {
    int32_t *starts;   /* in steps along the column; INT32_MAX closes a column */
    int32_t *outlines; /* the cross-section, in bytes: low u, low v, 127 - high u, 127 - high v */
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

/* Quantises a coordinate to steps. The result never decreases as `x` grows. */
static inline int32_t column_step(float x, float per_step)
{
    return (int32_t)f_clamp(x * per_step, -COLUMN_MAX_STEP, COLUMN_MAX_STEP);
}

HOT_INLINE bool pair_layers_match(const pair_list *list, uint32_t a, uint32_t b)
{
    return ((a & list->layers) && (b & list->other_layers)) ||
           ((b & list->layers) && (a & list->other_layers));
}

/* Statistics of a sample of the boxes, for each axis. */
typedef struct column_survey {
    float size[3];              /* of a typical box */
    float middle[3], spread[3]; /* of the boxes' positions; the spread is in typical box sizes */
    int along;                  /* the axis of the largest spread */
    uint32_t count;             /* of all boxes */
} column_survey;

column_survey colli_grid_survey(const colli_grid *grid);

/* How many others each entry would be tested against, if the boxes were spread evenly. */
float colli_grid_expected_tests(const column_survey *survey, float width);

/* Plans columns that are `width` times as wide as a typical box. */
column_plan colli_grid_plan_columns(const column_survey *survey, float width);

/* The base-2 logarithm of the most columns that a grid of `count` boxes may have. */
uint32_t colli_grid_column_bits(uint32_t count);

size_t colli_grid_scratch_size(uint32_t capacity);

/* Fills the columns in the grid's scratch memory. False if the entries would not fit. */
bool colli_grid_fill_columns(colli_grid *grid, const column_plan *plan, uint32_t layers,
                             column_entries *entries);

/* The work that narrower columns would reduce. */
typedef struct sweep_work {
    uint64_t tests;           /* outline tests: for each entry, whole fours up to COLUMN_AHEAD */
    uint64_t false_positives; /* exact tests that found two boxes apart */
} sweep_work;

/* Lists the pairs. Overwrites the outlines. */
sweep_work colli_grid_sweep_columns(const column_plan *plan, const column_entries *given,
                                    pair_list *list);

#endif
