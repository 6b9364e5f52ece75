/* Sweeps the columns. Whether two boxes overlap is a coin toss to a branch predictor, so each stage
 * works without branches, and hands a list to the next. Every back end finds the same pairs in the
 * same order, and counts the same work. */
#include "grid/columns.h"
#include "math/lanes.h"

enum { COLUMN_BATCH = 64 };

/* With a probe of 128 + high and 255 - low in each byte, a byte's top bit survives the subtraction
 * of an outline if the two overlap on that side, and no byte borrows from the next. */
#define OUTLINE_TOPS 0x80808080u

typedef struct column_sweeper {
    const column_plan *plan;
    column_entries entries;
    pair_list *list;
    sweep_work work;
    uint32_t likely_count;
    uint32_t likely[COLUMN_BATCH + 2][2]; /* the tags of entries whose steps overlap */
} column_sweeper;

/* Bit `axis` is set where a < b. The fourth float must be there to read. */
HOT_INLINE unsigned column_axes_less(const vec3 *a, const vec3 *b)
{
#ifdef LANES_SCALAR
    return (unsigned)(f_less(a->x, b->x) + 2 * f_less(a->y, b->y) + 4 * f_less(a->z, b->z));
#else
    return mask4_bits(f4_less(f4_load(&a->x), f4_load(&b->x))) & 7;
#endif
}

/* Keeps the pairs that the caller asked for. */
static uint32_t column_sift(const pair_list *list, uint32_t (*pairs)[2], uint32_t count)
{
    const colli_grid *grid = list->grid;
    uint32_t kept = 0, any = !list->only_moved;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = pairs[i][0], b = pairs[i][1];
        pairs[kept][0] = a;
        pairs[kept][1] = b;
        kept += (any | grid_has_moved(grid, a) | grid_has_moved(grid, b)) &
                pair_layers_match(list, grid->items[a].layers, grid->items[b].layers);
    }
    return kept;
}

/* Tests the likely pairs exactly, and lists those that hold. */
static void column_decide(column_sweeper *sweeper)
{
    pair_list *list = sweeper->list;
    const grid_item *items = list->grid->items;
    uint32_t(*pairs)[2] = sweeper->likely, count = sweeper->likely_count, kept = 0, alarms = 0;
    /* Turns a bit for each of x, y and z into a tag's bits for the two cross axes. */
    uint32_t to_began = 9u << (TAG_BEGAN_SHIFT - sweeper->plan->axes[1]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t tag_a = pairs[i][0], tag_b = pairs[i][1];
        const colli_aabb *a = &items[tag_a & TAG_KEY_MASK].box,
                         *b = &items[tag_b & TAG_KEY_MASK].box;
        unsigned apart = column_axes_less(&a->max, &b->min) | column_axes_less(&b->max, &a->min);
        /* Two boxes may share several columns. The pair belongs to the one where their overlap
         * begins: on each cross axis, the first column of the box that begins later. */
        uint32_t b_later = column_axes_less(&a->min, &b->min) * to_began;
        uint32_t elsewhere = (tag_a ^ ((tag_a ^ tag_b) & b_later)) & 3u << TAG_BEGAN_SHIFT;
        pairs[kept][0] = tag_a & TAG_KEY_MASK;
        pairs[kept][1] = tag_b & TAG_KEY_MASK;
        kept += !(apart | elsewhere);
        alarms += apart != 0;
    }
    if (list->only_moved || (list->layers & list->other_layers) != UINT32_MAX)
        kept = column_sift(list, pairs, kept);
    if (list->count < list->capacity) {
        uint32_t room = list->capacity - (uint32_t)list->count;
        memcpy(list->keys + 2 * list->count, pairs, (kept < room ? kept : room) * sizeof *pairs);
    }
    list->count += kept;
    sweeper->work.alarms += alarms;
    sweeper->likely_count = 0;
}

/* Tries one entry against those after it, until one starts past its end. */
HOT_INLINE void column_sweep_one(column_sweeper *sweeper, uint32_t at)
{
    const int32_t *starts = sweeper->entries.starts, *outlines = sweeper->entries.outlines;
    const int32_t *tags = sweeper->entries.tags;
    uint32_t tag = (uint32_t)tags[at], outline = (uint32_t)outlines[at];
    uint32_t probe = ~(outline << 16 | outline >> 16), count = sweeper->likely_count;
    int32_t end = starts[at] + (int32_t)(tag >> TAG_LENGTH_SHIFT);
    if (tag >> TAG_LENGTH_SHIFT == TAG_TOO_LONG) {
        int axis = sweeper->plan->axes[0];
        const grid_item *item = &sweeper->list->grid->items[tag & TAG_KEY_MASK];
        end = column_step(v_at(item->box.max, axis), sweeper->plan->per_step[axis]);
    }
    if (end == INT32_MAX) return;
    uint32_t other = at + 1;
    for (; starts[other] <= end; other++) {
        sweeper->likely[count][0] = tag;
        sweeper->likely[count][1] = (uint32_t)tags[other];
        count += ((probe - (uint32_t)outlines[other]) & OUTLINE_TOPS) == OUTLINE_TOPS;
        if (count < COLUMN_BATCH) continue;
        sweeper->likely_count = count;
        column_decide(sweeper);
        count = 0;
    }
    sweeper->likely_count = count;
    uint32_t tried = other - at - 1;
    sweeper->work.tries += (tried < COLUMN_AHEAD ? tried : COLUMN_AHEAD) / 4 * 4;
}

#ifdef LANES_SCALAR

static void column_sweep_all(column_sweeper *sweeper)
{
    for (uint32_t at = 0; at < sweeper->entries.count; at++) column_sweep_one(sweeper, at);
}

#else

/* Of bits that are not all zero. */
HOT_INLINE uint32_t column_lowest_bit(uint32_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctz(bits);
#else
    return (float_bits((float)(bits & (0 - bits))) >> 23) - 127;
#endif
}

/* Lists the likely pairs of entries whose outline has given way to a bit for each later entry. */
static void column_expand(column_sweeper *sweeper, const int32_t *matched, uint32_t matched_count)
{
    const int32_t *tags = sweeper->entries.tags, *masks = sweeper->entries.outlines;
    uint32_t count = sweeper->likely_count;
    for (uint32_t i = 0; i < matched_count; i++) {
        const int32_t *tag = tags + matched[i];
        uint32_t bits = (uint32_t)masks[matched[i]];
        do { /* Two at a time, since few entries have more. */
            uint32_t rest = bits & (bits - 1), *pairs = sweeper->likely[count];
            pairs[0] = sweeper->likely[count + 1][0] = (uint32_t)tag[0];
            pairs[1] = (uint32_t)tag[1 + column_lowest_bit(bits)];
            sweeper->likely[count + 1][1] = (uint32_t)tag[1 + column_lowest_bit(rest | 1u << 31)];
            count += rest ? 2 : 1;
            bits = rest & (rest - 1);
            if (count < COLUMN_BATCH) continue;
            sweeper->likely_count = count;
            column_decide(sweeper);
            count = 0;
        } while (bits);
    }
    sweeper->likely_count = count;
}

/* Four entries, each tried against the one after it, then the one after that, and so on. */
typedef struct column_probes {
    i4 probe, past;
    i4 open;         /* No entry so far has started past its end. */
    i4 bit, matches; /* for this distance, and for all so far */
} column_probes;

HOT_INLINE void column_try4(column_probes *p, const int32_t *starts, const int32_t *outlines)
{
    i4 tops = i4_splat(INT32_MIN + (int32_t)(OUTLINE_TOPS & INT32_MAX));
    i4 across = i4_equal(i4_and(i4_sub(p->probe, i4_load(outlines)), tops), tops);
    p->open = i4_and(p->open, i4_less(i4_load(starts), p->past));
    p->matches = i4_or(p->matches, i4_and(i4_and(across, p->open), p->bit));
    p->bit = i4_add(p->bit, p->bit);
}

static NO_INLINE void column_sweep_long(column_sweeper *sweeper, uint32_t at)
{
    for (uint32_t i = at; i < at + 4; i++) column_sweep_one(sweeper, i);
}

static void column_sweep_all(column_sweeper *sweeper)
{
    /* For each four bits, the lanes that are set, and last how many they are. */
    static const int32_t lanes[16][5] = {
        {0, 0, 0, 0, 0}, {0, 0, 0, 0, 1}, {1, 0, 0, 0, 1}, {0, 1, 0, 0, 2},
        {2, 0, 0, 0, 1}, {0, 2, 0, 0, 2}, {1, 2, 0, 0, 2}, {0, 1, 2, 0, 3},
        {3, 0, 0, 0, 1}, {0, 3, 0, 0, 2}, {1, 3, 0, 0, 2}, {0, 1, 3, 0, 3},
        {2, 3, 0, 0, 2}, {0, 2, 3, 0, 3}, {1, 2, 3, 0, 3}, {0, 1, 2, 3, 4}};
    const column_entries entries = sweeper->entries;
    int32_t matched[COLUMN_BATCH + 4];
    uint32_t count = 0;
    for (uint32_t at = 0; at < entries.count; at += 4) {
        const int32_t *starts = entries.starts + at, *outlines = entries.outlines + at;
        i4 length = i4_right(i4_load(entries.tags + at), TAG_LENGTH_SHIFT);
        i4 outline = i4_load(outlines), all = i4_splat(-1);
        column_probes p = {i4_sub(all, i4_or(i4_left(outline, 16), i4_right(outline, 16))),
                           i4_sub(i4_add(i4_load(starts), length), all), all, i4_splat(1),
                           i4_splat(0)};
        unsigned open = 15, fours = 0;
        if (!i4_signs(i4_equal(length, i4_splat(TAG_TOO_LONG))))
            for (int ahead = 0; open && ahead < COLUMN_AHEAD; ahead += 4) {
                column_try4(&p, starts + ahead + 1, outlines + ahead + 1);
                column_try4(&p, starts + ahead + 2, outlines + ahead + 2);
                column_try4(&p, starts + ahead + 3, outlines + ahead + 3);
                column_try4(&p, starts + ahead + 4, outlines + ahead + 4);
                open = i4_signs(p.open);
                fours += (unsigned)lanes[open][4];
            }
        if (!open) {
            const int32_t *found = lanes[15 ^ i4_signs(i4_equal(p.matches, i4_splat(0)))];
            i4_store(entries.outlines + at, p.matches);
            i4_store(matched + count, i4_add(i4_splat((int32_t)at), i4_load(found)));
            count += (uint32_t)found[4];
            sweeper->work.tries += 4 * fours;
            if (count < COLUMN_BATCH) continue;
        }
        column_expand(sweeper, matched, count);
        count = 0;
        if (open) column_sweep_long(sweeper, at);
    }
    column_expand(sweeper, matched, count);
}

#endif

sweep_work colli_grid_sweep_columns(const column_plan *plan, const column_entries *entries,
                                    pair_list *list)
{
    column_sweeper sweeper = {plan, *entries, list, {0, 0}, 0, {{0}}};
    column_sweep_all(&sweeper);
    column_decide(&sweeper);
    return sweeper.work;
}
