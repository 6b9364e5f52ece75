/* Quantises the boxes, sorts them along the columns, and distributes them to the columns. */
#include "grid/columns.h"
#include "math/lanes.h"

enum { COLUMN_DIGIT_BITS = 12, COLUMN_LINE = 16 /* words in a cache line */ };

/* A column's closing entry is one step long, so its end wraps around and it matches nothing. */
enum { TAG_CLOSING = 1 << TAG_LENGTH_SHIFT };

/* A box's kind, in the low bits of its place: the cross axes on which it enters the next column. */
enum { PLACE_MORE_U = 1, PLACE_MORE_V = 2, PLACE_KINDS = 4, PLACE_WIDE = -1 };

/* A box, quantised to steps. The cross axes are u and v. */
typedef struct column_box {
    int32_t start;
    uint32_t outline, tag;
    int32_t place; /* its first column times PLACE_KINDS, plus its kind; or PLACE_WIDE */
} column_box;

/* One pass of a radix sort on the starts. */
typedef struct column_digit {
    int32_t least;
    uint32_t range; /* of the starts, from `least` */
    uint32_t shift, mask;
} column_digit;

typedef struct column_filler {
    const colli_grid *grid;
    column_plan plan;
    uint32_t masks[2]; /* the bits of a column's index that count along u, and along v */
    bool must_clamp;
    column_entries entries;
    uint32_t *places; /* first the boxes at each place, later each column's next free entry */
    uint32_t *digits; /* the same for each digit value of the radix sort */
} column_filler;

/* Enough entries for 1.6 columns per box. The sort borrows this memory, and needs 4/3 per box. */
static size_t column_entry_room(uint32_t capacity) { return (size_t)capacity * 27 / 16; }

static uint32_t column_digit_bits(uint32_t count)
{
    uint32_t bits = 4;
    while (bits < COLUMN_DIGIT_BITS && 1u << bits < 2 * count) bits++;
    return bits;
}

static size_t column_array_words(uint32_t capacity)
{
    return column_entry_room(capacity) + COLUMN_AHEAD + 4;
}

size_t colli_grid_scratch_size(uint32_t capacity)
{
    size_t words = 3 * column_array_words(capacity) + ((size_t)1 << column_digit_bits(capacity)) +
                   ((size_t)PLACE_KINDS << colli_grid_column_bits(capacity));
    return capacity * sizeof(column_box) + words * sizeof(uint32_t);
}

HOT_INLINE uint32_t column_digit_of(column_digit digit, int32_t start)
{
    return (uint32_t)(start - digit.least) >> digit.shift & digit.mask;
}

/* The next column along the cross axis of `mask`, wrapping around at the pattern's end. */
HOT_INLINE uint32_t column_after(uint32_t column, uint32_t mask)
{
    return (column & ~mask) | (((column | ~mask) + 1) & mask);
}

HOT_INLINE void column_enter(const column_filler *filler, uint32_t column, int32_t start,
                             uint32_t outline, uint32_t tag)
{
    uint32_t at = filler->places[column]++;
    filler->entries.starts[at] = start;
    filler->entries.outlines[at] = (int32_t)outline;
    filler->entries.tags[at] = (int32_t)tag;
}

/* An outline's two bytes for one cross axis. A byte is zero where the box leaves the column. */
#define OUTLINE_LOW(side) (0xffu << 8 * (side))
#define OUTLINE_HIGH(side) (0xff0000u << 8 * (side))

/* Where a wide box lies on one cross axis. */
typedef struct column_run {
    uint32_t first, count; /* columns */
    bool wraps;            /* The box wraps around the whole pattern, and fills every column. */
} column_run;

static column_run column_run_of(const column_filler *filler, const colli_aabb *box, int side)
{
    const column_plan *plan = &filler->plan;
    int axis = plan->axes[1 + side];
    int32_t low = column_step(v_at(box->min, axis), plan->per_step[axis]);
    int32_t high = column_step(v_at(box->max, axis), plan->per_step[axis]);
    uint32_t from = (uint32_t)(low + plan->offsets[side]), all = 1u << plan->bits[side];
    uint32_t count = (from % COLUMN_STEPS + (uint32_t)(high - low)) / COLUMN_STEPS + 1;
    return (column_run){from / COLUMN_STEPS % all, count < all ? count : all, count > all};
}

static uint32_t column_cuts(column_run run, uint32_t i, int side)
{
    return (run.wraps || i > 0 ? OUTLINE_LOW(side) : 0) |
           (run.wraps || i + 1 < run.count ? OUTLINE_HIGH(side) : 0);
}

/* Counts a wide box in its columns or, with `enter`, adds its entries. A box is wide if it crosses
 * more than two columns on an axis, or wraps around the pattern. Returns the number of columns. */
static NO_INLINE uint32_t column_scatter_wide(const column_filler *filler, const column_box *box,
                                              bool enter)
{
    const colli_aabb *bounds = &filler->grid->items[box->tag & TAG_KEY_MASK].box;
    column_run u = column_run_of(filler, bounds, 0), v = column_run_of(filler, bounds, 1);
    uint32_t row = u.first | v.first << filler->plan.bits[0];
    for (uint32_t j = 0; j < v.count; j++, row = column_after(row, filler->masks[1]))
        for (uint32_t i = 0, at = row; i < u.count; i++, at = column_after(at, filler->masks[0])) {
            if (enter)
                column_enter(filler, at, box->start,
                             box->outline & ~(column_cuts(u, i, 0) | column_cuts(v, j, 1)),
                             box->tag | ((i ? 1u : 0u) | (j ? 2u : 0u)) << TAG_BEGAN_SHIFT);
            else filler->places[at * PLACE_KINDS]++;
        }
    return u.count * v.count;
}

/* The plan for one cross axis, in every lane. */
typedef struct column_ruler {
    i4 offset, last_column, max_more;
    int axis;
} column_ruler;

typedef struct column_quantizer {
    vec3x4 per_step;
    column_ruler u, v;
    int along, u_bits;
    bool must_clamp;
} column_quantizer;

HOT_INLINE void column_count(const column_box *box, column_digit digit, uint32_t *digits,
                             uint32_t *places)
{
    int32_t place = box->place;
    digits[column_digit_of(digit, box->start)]++;
    places[place]++;
}

/* Where four boxes lie on one cross axis. */
typedef struct column_run4 {
    i4 first, more, wide, outline;
} column_run4;

HOT_INLINE column_run4 column_run4_of(const column_ruler *ruler, const i4 steps[6])
{
    i4 within = i4_splat(COLUMN_STEPS - 1);
    i4 low = i4_add(steps[ruler->axis], ruler->offset);
    i4 high = i4_add(steps[3 + ruler->axis], ruler->offset);
    i4 more = i4_right(i4_sub(high, i4_and(low, i4_splat(-COLUMN_STEPS))), COLUMN_BITS);
    return (column_run4){
        .first = i4_and(i4_right(low, COLUMN_BITS), ruler->last_column),
        .more = more,
        .wide = i4_less(ruler->max_more, more),
        .outline = i4_or(i4_and(low, within), i4_left(i4_and(i4_sub(within, high), within), 16))};
}

/* One corner of four boxes, in steps along x, y and z. */
HOT_INLINE void column_steps4(const column_quantizer *quantizer, const grid_item *items,
                              size_t skip, i4 steps[3])
{
    vec3x4 at;
    f4_gather(&items[0].box.min.x + skip, &items[1].box.min.x + skip, &items[2].box.min.x + skip,
              &items[3].box.min.x + skip, &at.x, &at.y, &at.z);
    at = (vec3x4){f4_mul(at.x, quantizer->per_step.x), f4_mul(at.y, quantizer->per_step.y),
                  f4_mul(at.z, quantizer->per_step.z)};
    if (quantizer->must_clamp) {
        f4 least = f4_splat(-COLUMN_MAX_STEP), most = f4_splat(COLUMN_MAX_STEP);
        at = (vec3x4){f4_min(f4_max(at.x, least), most), f4_min(f4_max(at.y, least), most),
                      f4_min(f4_max(at.z, least), most)};
    }
    steps[0] = i4_truncate(at.x);
    steps[1] = i4_truncate(at.y);
    steps[2] = i4_truncate(at.z);
}

/* Quantises four boxes, and returns a bit for each that is wide. */
HOT_INLINE unsigned column_quantize4(const column_quantizer *quantizer, const grid_item *items,
                                     i4 keys, column_box *boxes)
{
    i4 steps[6];
    column_steps4(quantizer, items, 0, steps);
    column_steps4(quantizer, items, 3, steps + 3);
    i4 start = steps[quantizer->along], length = i4_sub(steps[3 + quantizer->along], start);
    length = i4_or(length, i4_less(i4_splat(TAG_TOO_LONG), length));
    column_run4 u = column_run4_of(&quantizer->u, steps), v = column_run4_of(&quantizer->v, steps);
    i4 column = i4_or(u.first, i4_left(v.first, quantizer->u_bits)), wide = i4_or(u.wide, v.wide);
    i4 place = i4_or(i4_left(column, 2), i4_or(u.more, i4_left(v.more, 1)));
    i4_interleave((int32_t *)boxes, start, i4_or(u.outline, i4_left(v.outline, 8)),
                  i4_or(keys, i4_left(length, TAG_LENGTH_SHIFT)), i4_or(place, wide));
    return i4_signs(wide);
}

static column_ruler column_ruler_for(const column_plan *plan, int side)
{
    int32_t last = (1 << plan->bits[side]) - 1;
    return (column_ruler){.offset = i4_splat(plan->offsets[side]),
                          .last_column = i4_splat(last),
                          .max_more = i4_splat(last & 1),
                          .axis = plan->axes[1 + side]};
}

/* Quantises the boxes, and counts their places and first digits. Returns the number of boxes, or
 * GRID_NONE as soon as the wide boxes alone need more than `room` entries. */
static NO_INLINE uint32_t column_quantize(const column_filler *filler, uint32_t layers, size_t room,
                                          column_digit digit, column_box *boxes)
{
    static const int32_t first_keys[4] = {0, 1, 2, 3};
    const column_plan *plan = &filler->plan;
    const column_quantizer quantizer = {.per_step = v4_splat(v_load(plan->per_step)),
                                        .u = column_ruler_for(plan, 0),
                                        .v = column_ruler_for(plan, 1),
                                        .along = plan->axes[0],
                                        .u_bits = (int)plan->bits[0],
                                        .must_clamp = filler->must_clamp};
    const grid_item *items = filler->grid->items, *end = items + filler->grid->key_end;
    const grid_item *whole_end = items;
    if (layers == UINT32_MAX && filler->grid->count == filler->grid->key_end) whole_end = end - 3;
    uint32_t *places = filler->places, *digits = filler->digits;
    column_box *box = boxes;
    size_t wide = 0;
    digit.shift = 0; /* already zero; this lets the compiler drop the shifts */
    for (i4 keys = i4_load(first_keys); items < end; items += 4, keys = i4_add(keys, i4_splat(4))) {
        const column_box *four = box;
        if (!column_quantize4(&quantizer, items, keys, box) && items < whole_end) {
            column_count(four, digit, digits, places);
            column_count(four + 1, digit, digits, places);
            column_count(four + 2, digit, digits, places);
            column_count(four + 3, digit, digits, places);
            box += 4;
            continue;
        }
        for (int i = 0; i < 4; i++) {
            if (!(items[i].layers & layers)) continue;
            *box = four[i];
            digits[column_digit_of(digit, box->start)]++;
            if (box->place != PLACE_WIDE) places[box->place]++;
            else if ((wide += column_scatter_wide(filler, box, false)) > room) return GRID_NONE;
            box++;
        }
    }
    return (uint32_t)(box - boxes);
}

/* One radix pass. `counts` holds this digit's histogram, and is cleared afterwards. */
static void column_sort_digit(const column_box *from, column_box *to, uint32_t count,
                              column_digit digit, uint32_t *counts)
{
    uint32_t last =
        digit.range >> digit.shift < digit.mask ? digit.range >> digit.shift : digit.mask;
    for (uint32_t i = 0, sum = 0; i <= last; i++) {
        uint32_t size = counts[i];
        counts[i] = sum;
        sum += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        column_box *place = to + counts[column_digit_of(digit, from[i].start)]++;
        fetch_ahead(place + COLUMN_LINE / 4, 0);
        *place = from[i];
    }
    memset(counts, 0, (last + 1) * sizeof *counts);
}

static NO_INLINE void column_scatter(const column_filler *given, const column_box *boxes,
                                     uint32_t count)
{
    /* For each kind, the outline bytes that a box keeps in its first column, and in its last. */
    static const uint32_t near[PLACE_KINDS] = {~0u, ~OUTLINE_HIGH(0), ~OUTLINE_HIGH(1), 0x0000ffff};
    static const uint32_t far[PLACE_KINDS] = {~0u, ~OUTLINE_LOW(0), ~OUTLINE_LOW(1), 0xffff0000};
    const column_filler filler = *given; /* copied so that it stays in registers */
    const uint32_t turns[PLACE_KINDS] = {0, filler.masks[0], filler.masks[1], filler.masks[0]};
    for (const column_box *box = boxes; box < boxes + count; box++) {
        uint32_t column = (uint32_t)box->place / PLACE_KINDS,
                 kind = (uint32_t)box->place % PLACE_KINDS;
        int32_t start = box->start;
        uint32_t outline = box->outline, tag = box->tag;
        if (count > GRID_CACHED_BOXES && box->place != PLACE_WIDE) {
            uint32_t soon = filler.places[column] + COLUMN_LINE / 2;
            fetch_ahead(filler.entries.starts + soon, 0);
            fetch_ahead(filler.entries.outlines + soon, 0);
            fetch_ahead(filler.entries.tags + soon, 0);
        }
        if (!kind) {
            column_enter(&filler, column, start, outline, tag);
        } else if (box->place == PLACE_WIDE) {
            column_scatter_wide(given, box, true);
        } else {
            uint32_t last = column_after(column, turns[kind]);
            column_enter(&filler, column, start, outline & near[kind], tag);
            if (kind == (PLACE_MORE_U | PLACE_MORE_V)) {
                column_enter(&filler, last, start, outline & far[1] & near[2],
                             tag | 1u << TAG_BEGAN_SHIFT);
                column_enter(&filler, column_after(column, turns[2]), start,
                             outline & near[1] & far[2], tag | 2u << TAG_BEGAN_SHIFT);
                last = column_after(last, turns[2]);
            }
            column_enter(&filler, last, start, outline & far[kind], tag | kind << TAG_BEGAN_SHIFT);
        }
    }
}

/* Turns the counts of places into the index of each column's first entry, leaving room for the
 * closing entries. Returns whether all entries fit in `room`. */
static bool column_lay_out(column_filler *filler, uint32_t columns, size_t room)
{
    uint32_t *places = filler->places;
    for (uint32_t column = 0; column < columns; column++) {
        const uint32_t *kinds = places + column * PLACE_KINDS;
        uint32_t next_u = column_after(column, filler->masks[0]), both = kinds[3];
        places[column * PLACE_KINDS] += kinds[1] + kinds[2] + both;
        places[next_u * PLACE_KINDS] += kinds[1] + both;
        places[column_after(column, filler->masks[1]) * PLACE_KINDS] += kinds[2] + both;
        places[column_after(next_u, filler->masks[1]) * PLACE_KINDS] += both;
    }
    size_t used = 0;
    for (uint32_t column = 0; column < columns && used <= room; column++) {
        uint32_t size = places[column * PLACE_KINDS];
        places[column] = (uint32_t)used;
        used += size + 1;
    }
    filler->entries.count = (uint32_t)used;
    filler->entries.nearly_full = used > room - room / 8;
    return used <= room;
}

/* Finds the range of the starts, and whether steps need clamping. Returns the range's bit count. */
static uint32_t column_survey_bounds(column_filler *filler, column_digit *digit)
{
    vec3 low = v_splat(FLT_MAX), high = v_splat(-FLT_MAX), reach = v_splat(0);
    for (int i = 0; i < GRID_LEVELS; i++) {
        const grid_level *level = &filler->grid->levels[i];
        if (!level->count) continue;
        low = v_min(low, level->corners.min);
        high = v_max(high, level->corners.max);
        reach = v_max(reach, level->reach);
    }
    int axis = filler->plan.axes[0];
    vec3 per_step = v_load(filler->plan.per_step), farthest = v_max(v_neg(low), v_add(high, reach));
    filler->must_clamp = v_largest(v_mul(farthest, per_step)) > COLUMN_MAX_STEP / 2;
    digit->least = column_step(v_at(low, axis), v_at(per_step, axis));
    digit->range = (uint32_t)(column_step(v_at(high, axis), v_at(per_step, axis)) - digit->least);
    uint32_t bits = 1;
    while (digit->range >> bits) bits++;
    return bits;
}

static column_filler column_filler_for(const colli_grid *grid, const column_plan *plan)
{
    size_t words = column_array_words(grid->capacity);
    int32_t *starts = (int32_t *)((column_box *)grid->scratch + grid->capacity);
    uint32_t *digits = (uint32_t *)(starts + 3 * words);
    return (column_filler){
        .grid = grid,
        .plan = *plan,
        .masks = {(1u << plan->bits[0]) - 1, ((1u << plan->bits[1]) - 1) << plan->bits[0]},
        .entries = {.starts = starts, .outlines = starts + words, .tags = starts + 2 * words},
        .places = digits + ((size_t)1 << column_digit_bits(grid->capacity)),
        .digits = digits};
}

bool colli_grid_fill_columns(colli_grid *grid, const column_plan *plan, uint32_t layers,
                             column_entries *entries)
{
    column_filler filler = column_filler_for(grid, plan);
    column_digit digit = {0};
    uint32_t columns = 1u << (plan->bits[0] + plan->bits[1]);
    uint32_t bits = column_survey_bounds(&filler, &digit);
    uint32_t most = column_digit_bits(grid->count), passes = (bits + most - 1) / most;
    uint32_t digit_bits = (bits + passes - 1) / passes;
    size_t room = column_entry_room(grid->capacity);
    digit.mask = (1u << digit_bits) - 1;
    memset(filler.places, 0, columns * PLACE_KINDS * sizeof *filler.places);
    memset(filler.digits, 0, sizeof *filler.digits << digit_bits);

    column_box *buffers[2] = {grid->scratch, (column_box *)filler.entries.starts};
    uint32_t count = column_quantize(&filler, layers, room, digit, buffers[passes % 2]);
    if (count == GRID_NONE || !column_lay_out(&filler, columns, room)) return false;
    for (; passes; passes--, digit.shift += digit_bits) {
        const column_box *from = buffers[passes % 2];
        if (digit.shift)
            for (uint32_t i = 0; i < count; i++)
                filler.digits[column_digit_of(digit, from[i].start)]++;
        column_sort_digit(from, buffers[(passes - 1) % 2], count, digit, filler.digits);
    }

    column_scatter(&filler, buffers[0], count);
    for (uint32_t column = 0; column < columns; column++)
        column_enter(&filler, column, INT32_MAX, 0, TAG_CLOSING);
    for (int i = 0; i < COLUMN_AHEAD + 4; i++)
        column_enter(&filler, columns - 1, INT32_MAX, 0, TAG_CLOSING);
    *entries = filler.entries;
    return true;
}
