/* Keeps each box in its cell. */
#include "grid/cells.h"
#include "math/lanes.h"

/* A level's reach has this much to spare, because rounding changes a box's size as it moves. */
#define GRID_SPARE_REACH 1.01f

/* Tune the cell size after each box has moved this often on average, or when the number of boxes
 * has doubled. That bounds the amortised cost of tuning. */
enum { GRID_MOVES_PER_TUNING = 8 };

enum { GRID_TUNING_STEPS = 12 }; /* per tuning; each is a pass over all boxes */

enum { GRID_BATCH = 128 }; /* keys moved in one batch */

/* Set in `previous` for the first key of a bucket. The other bits then hold the bucket. */
#define GRID_BUCKET_HEAD 0x80000000u

/* The level for a box of this size: a base-4 logarithm, taken from the float's exponent. */
HOT_INLINE uint32_t grid_level_for(const colli_grid *grid, vec3 size)
{
    float cells = v_largest(size) * grid->levels[0].per_cell;
    int32_t doublings = (int32_t)(float_bits(cells) >> 23 & 0xff) - 125;
    doublings = doublings < 0 ? 0 : doublings;
    return (uint32_t)(doublings < 2 * GRID_LEVELS ? doublings : 2 * GRID_LEVELS - 1) / 2;
}

/* GRID_NONE maps to a spare slot before key 0, so that no branch is needed. */
HOT_INLINE uint32_t *grid_previous_of(const colli_grid *grid, uint32_t key)
{
    return grid->previous + key % GRID_NONE - key / GRID_NONE;
}

static uint32_t grid_bucket_for(const colli_grid *grid, uint32_t level, const grid_item *item)
{
    grid_cell cell = grid_cell_at(item->box.min, grid->levels[level].per_cell);
    return grid_pick(grid_hash(level, cell), grid->bucket_count);
}

static void grid_link_key(colli_grid *grid, uint32_t key)
{
    grid_item *item = &grid->items[key];
    vec3 corner = item->box.min, size = v_sub(item->box.max, corner);
    uint32_t index = grid_level_for(grid, size);
    grid_level *level = &grid->levels[index];
    if (level->count++ == 0) {
        level->corners = (colli_aabb){corner, corner};
        level->reach = v_splat(0);
        grid->used_levels |= 1u << index;
    }
    level->corners = aabb_with_point(level->corners, corner);
    level->reach = v_max(level->reach, v_along(v_splat(GRID_TINY), size, GRID_SPARE_REACH));

    uint32_t bucket = grid_bucket_for(grid, index, item);
    uint32_t next = grid->buckets[bucket];
    item->link = next * GRID_LEVELS + index;
    *grid_previous_of(grid, next) = key;
    grid->previous[key] = GRID_BUCKET_HEAD | bucket;
    grid->buckets[bucket] = key;
}

void colli_grid_unlink(colli_grid *grid, uint32_t key)
{
    const grid_item *item = &grid->items[key];
    uint32_t previous = grid->previous[key], next = grid_next_of(item), level = grid_level_of(item);
    if (previous & GRID_BUCKET_HEAD) grid->buckets[previous - GRID_BUCKET_HEAD] = next;
    else grid->items[previous].link = next * GRID_LEVELS + grid_level_of(&grid->items[previous]);
    *grid_previous_of(grid, next) = previous;
    if (--grid->levels[level].count == 0) grid->used_levels &= ~(1u << level);
}

void colli_grid_rebuild(colli_grid *grid, float per_cell)
{
    for (int i = 0; i < GRID_LEVELS; i++) {
        grid->levels[i].per_cell = per_cell;
        grid->levels[i].min_box_size = 0.125f / per_cell;
        grid->levels[i].count = 0;
        per_cell *= 0.25f;
    }
    grid->used_levels = 0;
    for (uint32_t i = 0; i < grid->bucket_count; i++) grid->buckets[i] = GRID_NONE;
    for (uint32_t key = 0; key < grid->key_end; key++)
        if (grid->items[key].layers) grid_link_key(grid, key);
}

static uint32_t grid_count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return ((bits + (bits >> 4)) & 0x0f0f0f0fu) * 0x01010101u >> 24;
}

/* Fits the cell size to how crowded the boxes are. */
static NO_INLINE void grid_tune(colli_grid *grid)
{
    if (grid->fixed_cells || grid->count <= GRID_MAX_SCANNED) return;
    int direction = colli_grid_tuning_step(grid);
    float factor = direction > 0 ? 1 / GRID_TUNING_FACTOR : GRID_TUNING_FACTOR;
    for (int step = 0; direction && step < GRID_TUNING_STEPS; step++) {
        colli_grid_rebuild(grid, grid->levels[0].per_cell * factor);
        if (colli_grid_tuning_step(grid) != direction) break;
    }
}

static void grid_note_changes(colli_grid *grid, uint32_t key, uint32_t end, uint32_t weight)
{
    for (; key < end; key = (key | 31) + 1) {
        uint32_t bits = (end - key < 32 ? (1u << (end - key)) - 1 : UINT32_MAX) << key % 32;
        grid->moved_count += grid_count_bits(bits & ~grid->moved[key / 32]);
        grid->moved[key / 32] |= bits;
    }
    grid->until_tuning -= (int32_t)weight;
    if (grid->until_tuning >= 0) return;
    grid->until_tuning = (int32_t)(GRID_MOVES_PER_TUNING * grid->count);
    grid_tune(grid);
}

/* Whether an item can take a new box without being relinked, which is the usual case. */
HOT_INLINE bool grid_stays(const grid_level *level, bool finest, const grid_item *item,
                           const colli_aabb *box)
{
#ifdef LANES_SCALAR
    colli_aabb corner = {box->min, box->min};
    vec3 size = v_sub(box->max, box->min), per = v_splat(level->per_cell);
    vec3 was = v_grow(v_mul(item->box.min, per), GRID_ROUNDER);
    vec3 is = v_grow(v_mul(box->min, per), GRID_ROUNDER);
    return !((float_bits(was.x) ^ float_bits(is.x)) | (float_bits(was.y) ^ float_bits(is.y)) |
             (float_bits(was.z) ^ float_bits(is.z))) &&
           aabbs_meet(&level->corners, &corner) && size.x < level->reach.x &&
           size.y < level->reach.y && size.z < level->reach.z &&
           (finest || v_largest(size) >= level->min_box_size);
#else /* The fourth lanes hold whatever float comes next, and are ignored. */
    f4 low = f4_load(&box->min.x), size = f4_sub(f4_skip_first(f4_load(&box->min.z)), low);
    f4 per = f4_splat(level->per_cell), rounder = f4_splat(GRID_ROUNDER);
    f4 was = f4_add(f4_mul(f4_load(&item->box.min.x), per), rounder);
    f4 is = f4_add(f4_mul(low, per), rounder);
    mask4 strays = mask4_or(f4_less(low, f4_load(&level->corners.min.x)),
                            f4_less(f4_load(&level->corners.max.x), low));
    mask4 leaves = mask4_or(f4_less(was, is), f4_less(is, was));
    mask4 grows = f4_at_most(f4_load(&level->reach.x), size);
    return !(mask4_bits(mask4_or(mask4_or(strays, grows), leaves)) & 7) &&
           (finest || mask4_bits(f4_at_most(f4_splat(level->min_box_size), size)) & 7);
#endif
}

/* Prefetches what relinking a key will touch. If this is not inlined, GCC drops the call. */
HOT_INLINE void grid_fetch_neighbours(const colli_grid *grid, uint32_t key)
{
    const grid_item *item = &grid->items[key];
    uint32_t previous = grid->previous[key], first = previous / GRID_BUCKET_HEAD;
    fetch_ahead(grid->buckets + (previous - GRID_BUCKET_HEAD) * first, 0);
    fetch_ahead(grid->items + previous * (1 - first), 0);
    fetch_ahead(grid_previous_of(grid, grid_next_of(item)), 0);
    fetch_ahead(grid->buckets + grid_bucket_for(grid, grid_level_of(item), item), 0);
}

void colli_grid_shift(colli_grid *grid, uint32_t first_key, const void *boxes, uint32_t count,
                      uint32_t stride)
{
    grid_item *item = grid->items + first_key;
    size_t offset = 0;
    for (uint32_t key = first_key, end = first_key + count; key < end;) {
        /* Collect the keys that leave their cells, and relink them afterwards. Finding them then
         * takes no branch, and the cache misses of relinking overlap. */
        uint32_t leaving[GRID_BATCH], waiting = 0;
        uint32_t run_end = end - key < GRID_BATCH ? end : key + GRID_BATCH;
        const grid_level finest = grid->levels[0]; /* copied so that it stays in registers */
        for (; key < run_end; key++, item++, offset += stride) {
            const colli_aabb *box = (const void *)((const char *)boxes + offset);
            uint32_t level = grid_level_of(item);
            leaving[waiting] = key;
            /* The usual level has its own copy of the test, which need not wait for `level`. */
            waiting += level ? !grid_stays(&grid->levels[level], false, item, box)
                             : !grid_stays(&finest, true, item, box);
            item->box = *box;
        }
        for (uint32_t i = 0; i < waiting && grid->count > GRID_CACHED_BOXES; i++)
            grid_fetch_neighbours(grid, leaving[i]);
        for (uint32_t i = 0; i < waiting; i++) colli_grid_unlink(grid, leaving[i]);
        for (uint32_t i = 0; i < waiting; i++) grid_link_key(grid, leaving[i]);
    }
    grid_note_changes(grid, first_key, first_key + count, count);
}

void colli_grid_put(colli_grid *grid, uint32_t key, const colli_aabb *box, uint32_t layers)
{
    bool known = grid->items[key].layers != 0;
    grid->items[key].layers = layers;
    if (known) {
        colli_grid_shift(grid, key, box, 1, 0);
        return;
    }
    grid->items[key].box = *box;
    grid->count++;
    if (key >= grid->key_end) grid->key_end = key + 1;
    grid_link_key(grid, key);
    grid_note_changes(grid, key, key + 1, GRID_MOVES_PER_TUNING);
}
