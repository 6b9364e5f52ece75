/* Sweeps the columns. Whether two boxes overlap is a coin toss to a branch predictor, so each stage
 * works without branches, and hands a list to the next. Every back end finds the same pairs in the
 * same order, and counts the same work. */
#include "grid/columns.h"
#include "math/lanes.h"

enum { COLUMN_BATCH = 64 };

/* A probe is an outline with its halves swapped. In the sum of a probe and an outline, each byte is
 * one box's low + 127 - the other's high, so its top bit is set if they are apart on that side. */
#define OUTLINE_TOPS 0x80808080u

typedef struct column_sweeper {
    const column_plan *plan;
    column_entries entries;
    pair_list *list;
    sweep_work work;
    uint32_t candidate_count;
    uint32_t candidates[COLUMN_BATCH + 2][2]; /* the tags of entries whose steps overlap */
} column_sweeper;

/* Sets bit `axis` where a < b. It reads one float past each vector. */
HOT_INLINE unsigned column_axes_less(const vec3 *a, const vec3 *b)
{
#ifdef LANES_SCALAR
    return (unsigned)(f_less(a->x, b->x) + 2 * f_less(a->y, b->y) + 4 * f_less(a->z, b->z));
#else
    return mask4_bits(f4_less(f4_load(&a->x), f4_load(&b->x))) & 7;
#endif
}

/* Keeps the candidates whose layers match or, without `by_layers`, those with a box that moved. */
static void column_cull(column_sweeper *sweeper, bool by_layers)
{
    const colli_grid *grid = sweeper->list->grid;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = sweeper->candidate_count; i < count; i++) {
        uint32_t a = sweeper->candidates[i][0] & TAG_KEY_MASK;
        uint32_t b = sweeper->candidates[i][1] & TAG_KEY_MASK;
        memmove(sweeper->candidates[kept], sweeper->candidates[i], sizeof *sweeper->candidates);
        kept += by_layers
                    ? pair_layers_match(sweeper->list, grid->items[a].layers, grid->items[b].layers)
                    : grid_has_moved(grid, a) | grid_has_moved(grid, b);
    }
    sweeper->candidate_count = kept;
}

/* Tests the candidate pairs exactly, and lists those that overlap. */
static void column_test_exactly(column_sweeper *sweeper)
{
    pair_list *list = sweeper->list;
    if (list->only_moved) column_cull(sweeper, false);
    if ((list->layers & list->other_layers) != UINT32_MAX) column_cull(sweeper, true);
    const grid_item *items = list->grid->items;
    uint32_t pairs[COLUMN_BATCH + 2][2], count = sweeper->candidate_count;
    uint32_t kept = 0, false_positives = 0;
    /* Multiplying by this turns bits for x, y and z into a tag's bits for the two cross axes. */
    uint32_t to_began = 9u << (TAG_BEGAN_SHIFT - sweeper->plan->axes[1]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t tag_a = sweeper->candidates[i][0], tag_b = sweeper->candidates[i][1];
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
        false_positives += apart != 0;
    }
    if (list->count < list->capacity) {
        uint32_t room = list->capacity - (uint32_t)list->count;
        memcpy(list->keys + 2 * list->count, pairs, (kept < room ? kept : room) * sizeof *pairs);
    }
    list->count += kept;
    sweeper->work.false_positives += false_positives;
    sweeper->candidate_count = 0;
}

/* Tests one entry against the following entries, until one of them starts past its end. */
static NO_INLINE void column_sweep_one(column_sweeper *sweeper, uint32_t at)
{
    const int32_t *starts = sweeper->entries.starts, *outlines = sweeper->entries.outlines;
    const int32_t *tags = sweeper->entries.tags;
    const grid_item *items = sweeper->list->grid->items;
    uint32_t tag = (uint32_t)tags[at], outline = (uint32_t)outlines[at];
    uint32_t probe = outline << 16 | outline >> 16, count = sweeper->candidate_count;
    if (starts[at] == INT32_MAX) return;
    int32_t end = starts[at] + (int32_t)(tag >> TAG_LENGTH_SHIFT);
    if (tag >> TAG_LENGTH_SHIFT == TAG_TOO_LONG) {
        int axis = sweeper->plan->axes[0];
        const grid_item *item = &items[tag & TAG_KEY_MASK];
        end = column_step(v_at(item->box.max, axis), sweeper->plan->per_step[axis]);
    }
    uint32_t other = at + 1;
    for (; starts[other] <= end; other++) {
        COLLI_ASSERT(count < COLUMN_BATCH + 2);
        sweeper->candidates[count][0] = tag;
        sweeper->candidates[count][1] = (uint32_t)tags[other];
        uint32_t match = !((probe + (uint32_t)outlines[other]) & OUTLINE_TOPS);
        grid_prefetch(items, (uint32_t)tags[other] * match);
        count += match;
        if (count < COLUMN_BATCH) continue;
        sweeper->candidate_count = count;
        column_test_exactly(sweeper);
        count = 0;
    }
    sweeper->candidate_count = count;
    uint32_t tried = other - at - 1;
    sweeper->work.tests += (tried < COLUMN_AHEAD ? tried : COLUMN_AHEAD) / 4 * 4;
}

/* The index of the lowest set bit. `bits` must not be zero. */
HOT_INLINE uint32_t column_lowest_bit(uint32_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctz(bits);
#else
    return (float_bits((float)(bits & (0 - bits))) >> 23) - 127;
#endif
}

/* Turns the match masks that column_match() left in the outlines into candidate pairs. */
static void column_expand(column_sweeper *sweeper, const int32_t *matched, uint32_t matched_count)
{
    const int32_t *tags = sweeper->entries.tags, *masks = sweeper->entries.outlines;
    uint32_t count = sweeper->candidate_count;
    for (uint32_t i = 0; i < matched_count; i++) {
        const int32_t *tag = tags + matched[i];
        uint32_t bits = (uint32_t)masks[matched[i]];
        do { /* Two at a time, since few entries have more. */
            COLLI_ASSERT(count + 2 <= COLUMN_BATCH + 2);
            uint32_t rest = bits & (bits - 1), *pairs = sweeper->candidates[count];
            pairs[0] = sweeper->candidates[count + 1][0] = (uint32_t)tag[0];
            pairs[1] = (uint32_t)tag[1 + column_lowest_bit(bits)];
            sweeper->candidates[count + 1][1] =
                (uint32_t)tag[1 + column_lowest_bit(rest | 1u << 31)];
            count += rest ? 2 : 1;
            bits = rest & (rest - 1);
            if (count < COLUMN_BATCH) continue;
            sweeper->candidate_count = count;
            column_test_exactly(sweeper);
            count = 0;
        } while (bits);
    }
    sweeper->candidate_count = count;
}

/* column_match() tests each entry of a block against up to COLUMN_AHEAD following entries, four at
 * a time. It returns false if that does not reach the entry's end. Otherwise it replaces each
 * outline with a mask of matches, and adds the entries that have any to `matched`. */

#ifdef LANES_SCALAR

enum { COLUMN_BLOCK = 1 };

HOT_INLINE uint32_t column_try(uint32_t probe, int32_t end, const int32_t *starts,
                               const int32_t *outlines, uint32_t *done)
{
    *done |= end < *starts;
    return !(((probe + (uint32_t)*outlines) & OUTLINE_TOPS) | *done);
}

HOT_INLINE bool column_match(const column_entries *entries, uint32_t at, int32_t *matched,
                             uint32_t *count, uint64_t *tests)
{
    const int32_t *starts = entries->starts + at, *outlines = entries->outlines + at;
    uint32_t length = (uint32_t)entries->tags[at] >> TAG_LENGTH_SHIFT, done = 0, matches = 0;
    uint32_t probe = (uint32_t)*outlines << 16 | (uint32_t)*outlines >> 16, ahead = 0;
    int32_t end = (int32_t)((uint32_t)*starts + length);
    for (; !done; ahead += 4, starts += 4, outlines += 4) {
        if (length == TAG_TOO_LONG || ahead == COLUMN_AHEAD) return false;
        uint32_t four = column_try(probe, end, starts + 1, outlines + 1, &done);
        four += 2 * column_try(probe, end, starts + 2, outlines + 2, &done);
        four += 4 * column_try(probe, end, starts + 3, outlines + 3, &done);
        four += 8 * column_try(probe, end, starts + 4, outlines + 4, &done);
        matches |= four << ahead;
    }
    entries->outlines[at] = (int32_t)matches;
    COLLI_ASSERT(*count < COLUMN_BATCH + COLUMN_BLOCK);
    matched[*count] = (int32_t)at;
    *count += matches != 0;
    *tests += ahead - 4;
    return true;
}

#else

enum { COLUMN_BLOCK = 4 };

/* Returns `bit` in the lanes that match. A lane is done once an entry has started past its end. */
HOT_INLINE i4 column_try(i4 probe, i4 end, const int32_t *starts, const int32_t *outlines, i4 *done,
                         int32_t bit)
{
    i4 tops = i4_splat(INT32_MIN + (int32_t)(OUTLINE_TOPS & INT32_MAX));
    i4 apart = i4_and(i4_add(i4_load(outlines), probe), tops);
    *done = i4_or(*done, i4_less(end, i4_load(starts)));
    return i4_and(i4_equal(i4_or(apart, *done), i4_splat(0)), i4_splat(bit));
}

HOT_INLINE bool column_match(const column_entries *entries, uint32_t at, int32_t *matched,
                             uint32_t *count, uint64_t *tests)
{
    /* For each four-bit mask: the lanes that are clear, and then their number. */
    static const int32_t clear[16][5] = {
        {0, 1, 2, 3, 4}, {1, 2, 3, 0, 3}, {0, 2, 3, 0, 3}, {2, 3, 0, 0, 2},
        {0, 1, 3, 0, 3}, {1, 3, 0, 0, 2}, {0, 3, 0, 0, 2}, {3, 0, 0, 0, 1},
        {0, 1, 2, 0, 3}, {1, 2, 0, 0, 2}, {0, 2, 0, 0, 2}, {2, 0, 0, 0, 1},
        {0, 1, 0, 0, 2}, {1, 0, 0, 0, 1}, {0, 0, 0, 0, 1}, {0, 0, 0, 0, 0}};
    const int32_t *starts = entries->starts + at, *outlines = entries->outlines + at;
    i4 length = i4_right(i4_load(entries->tags + at), TAG_LENGTH_SHIFT);
    if (i4_signs(i4_equal(length, i4_splat(TAG_TOO_LONG)))) return false;
    i4 probe = i4_or(i4_left(i4_load(outlines), 16), i4_right(i4_load(outlines), 16));
    i4 end = i4_add(i4_load(starts), length), done = i4_splat(0), matches = done;
    uint32_t fours = 0;
    for (int ahead = 0;; ahead += 4, starts += 4, outlines += 4) {
        if (ahead == COLUMN_AHEAD) return false;
        i4 four = column_try(probe, end, starts + 1, outlines + 1, &done, 1);
        four = i4_or(four, column_try(probe, end, starts + 2, outlines + 2, &done, 2));
        four = i4_or(four, column_try(probe, end, starts + 3, outlines + 3, &done, 4));
        four = i4_or(four, column_try(probe, end, starts + 4, outlines + 4, &done, 8));
        matches = i4_or(matches, i4_left(four, ahead));
        if (i4_signs(done) == 15) break;
        fours += (uint32_t)clear[i4_signs(done)][4];
    }
    const int32_t *found = clear[i4_signs(i4_equal(matches, i4_splat(0)))];
    i4_store(entries->outlines + at, matches);
    i4_store(matched + *count, i4_add(i4_splat((int32_t)at), i4_load(found)));
    *count += (uint32_t)found[4];
    *tests += 4 * fours;
    return true;
}

#endif

sweep_work colli_grid_sweep_columns(const column_plan *plan, const column_entries *given,
                                    pair_list *list)
{
    const column_entries entries = *given; /* copied so that it stays in registers */
    column_sweeper sweeper = {.plan = plan, .entries = entries, .list = list};
    const colli_grid *grid = list->grid;
    bool fetch = false;
    int32_t matched[COLUMN_BATCH + COLUMN_BLOCK];
    uint32_t count = 0;
    uint64_t tests = 0;
    for (uint32_t at = 0; at < entries.count; at += COLUMN_BLOCK) {
        if (fetch)
            for (uint32_t i = at; i < at + COLUMN_BLOCK; i++)
                grid_prefetch(grid->items, (uint32_t)entries.tags[i + COLUMN_AHEAD / 2]);
        bool enough = column_match(&entries, at, matched, &count, &tests);
        if (enough && count < COLUMN_BATCH) continue;
        column_expand(&sweeper, matched, count);
        count = 0;
        /* In a large world with many pairs, the exact tests would wait for memory. */
        fetch = grid->count > GRID_CACHED_BOXES && list->count > at / 8;
        if (!enough)
            for (uint32_t i = at; i < at + COLUMN_BLOCK; i++) column_sweep_one(&sweeper, i);
    }
    column_expand(&sweeper, matched, count);
    column_test_exactly(&sweeper);
    sweeper.work.tests += tests;
    return sweeper.work;
}
