#include "character/cache.h"

#include "math/packed.h"
#include "math/wide.h"

/* A region should last for this many more moves, but reach no more than this many strides ahead. A
 * move that is longer than MAX_CACHED_STRIDES gets no look-ahead. */
#define LOOK_AHEAD 12.0f
#define MAX_CACHED_STRIDES 16.0f

/* After an overflow, this many regions are small. If a small one overflows, this many queries go
 * without the cache. */
#define SMALL_GATHERS 8
#define CROWDED_PAUSE 32

#define MIN_FETCHED_COPIES 4
#define MAX_CANDIDATES 48 /* A query with more goes without the cache. */
#define NO_PIECE 255      /* more than the blocks can hold */
#define MAX_MOVING 24     /* Any further moving colliders are stored with the still ones. */

size_t colli_cache_unused_bytes(void)
{
    return WITH_CACHE ? 0 : sizeof(piece_cache) - offsetof(piece_cache, holders);
}

static const colli_world *world_of(const mover *m) { return ((const world_view *)m->scene)->world; }

typedef struct gathering {
    visitor base;
    piece_cache *cache;
    bool takes_still; /* Otherwise still colliders are only hashed. */
    region_summary found;
    uint32_t moving[MAX_MOVING], moving_count;
} gathering;

/* ---- Bounds in whole numbers ----
 *
 * The region is cut into cells, numbered up to MAX_CELL along each axis. A cell is one word with
 * three fields of ten bits. A low corner is counted from the first cell, and a high corner back
 * from the last. So if one box begins after another ends, their sum sets the top bit of a field. */

#define MAX_CELL 511
#define LAST_CELL (MAX_CELL << 20 | MAX_CELL << 10 | MAX_CELL)
#define APART_BITS 0x20080200

/* Returns what to add to a point of the region to take it to just above a power of two, where a
 * float's last bit is worth one cell. The sum then has the cell's number in its low bits. */
static vec3 shift_to_cells(const colli_aabb *region)
{
    /* There are 2^23 steps to the next power. Two cells at each end allow for rounding. */
    const float size = v_largest(v_sub(region->max, region->min));
    const float least =
        f_max(size * ((float)(1 << 23) / (MAX_CELL - 4)), 2 * v_max_norm(region->min));
    const uint32_t power = float_bits(2 * least) & 0x7f800000u;
    return v_sub(v_splat(bits_float(power + 2)), region->min);
}

/* The point must be in the region. */
HOT_INLINE int32_t cell_of(const piece_cache *cache, pvec point)
{
    const vec3 rounded = p_unpack(p_add(point, p_load(&cache->to_cells)));
    return (int32_t)(float_bits(rounded.x) << 20 | float_bits(rounded.y) << 10 |
                     (float_bits(rounded.z) & MAX_CELL));
}

static void keep_bounds(const piece_cache *cache, const convex *solid, piece_group *g,
                        uint32_t lane)
{
    pvec low, high;
    if (solid->kind == CONVEX_TRIANGLE) {
        const pvec a = p_load(&solid->axes[0]), b = p_load(&solid->axes[1]),
                   c = p_load(&solid->axes[2]);
        low = p_add(p_min(p_min(a, b), c), p_load(&solid->centre));
        high = p_add(p_max(p_max(a, b), c), p_load(&solid->centre));
    } else {
        const colli_aabb bounds = colli_convex_bounds(solid);
        low = p_load(&bounds.min), high = p_load(&bounds.max);
    }
    const pvec least = p_load(&cache->region.min), most = p_load(&cache->region.max);
    g->low[lane] = cell_of(cache, p_min(p_max(low, least), most));
    g->high[lane] = LAST_CELL - cell_of(cache, p_min(p_max(high, least), most));
}

/* A bit for each of WIDTH pieces whose bounds meet a box. */
HOT_INLINE unsigned bounds_meet(const piece_group *g, uint32_t lane, int32_t low, int32_t high)
{
#ifdef LANES_SCALAR
    return !(((g->low[lane] + high) | (g->high[lane] + low)) & APART_BITS);
#else
    const i4 sums = i4_or(i4_add(i4_load(&g->low[lane]), i4_splat(high)),
                          i4_add(i4_load(&g->high[lane]), i4_splat(low)));
    return i4_signs(i4_equal(i4_and(sums, i4_splat(APART_BITS)), i4_splat(0)));
#endif
}

/* ---- Pieces and their copies ---- */

HOT_INLINE piece_group *group_of(piece_cache *cache, uint32_t index)
{
    return &cache->blocks[index / 4].group;
}

/* Gives a piece the block of the copy that was made longest ago, or a block that it will keep. */
HOT_INLINE candidate *make_room(piece_cache *cache, uint32_t index)
{
    piece_group *g = group_of(cache, index);
    uint32_t block = cache->last_copy - 1;
    if (block >= cache->first_kept || 4 * block < cache->count) block = cache->first_kept - 1;
    if (g->handle[index % 4]) cache->last_copy = block;
    else block = --cache->first_kept;
    cache->holders[block] = (uint8_t)index;
    g->copy[index % 4] = (uint8_t)block;
    return &cache->blocks[block].copy;
}

HOT_INLINE void keep_proof(piece_group *g, uint32_t lane, const clearance *c, const vec3 *at)
{
    const vec3 n =
        float_bits(c->stretch) == float_bits(1) ? c->normal : v_scale(c->normal, 1 / c->stretch);
    g->normal[0][lane] = n.x, g->normal[1][lane] = n.y, g->normal[2][lane] = n.z;
    g->offset[lane] = v_dot(n, *at) - c->gap;
}

static void meet_gathered(visitor *v, piece *p)
{
    piece_cache *cache = ((gathering *)v)->cache;
    const uint32_t index = cache->count, lane = index % 4;
    if (index / 4 + 1 + MIN_FETCHED_COPIES > cache->first_kept) {
        cache->valid = false;
        v->limit = -1;
        return;
    }
    cache->count++;
    piece_group *g = group_of(cache, index);
    if (!lane) {
        /* An old copy's bytes may be denormal as floats, which would slow the other lanes. */
        if (WIDTH > 1)
            memset(g->normal, 0, sizeof g->normal), memset(g->offset, 0, sizeof g->offset);
        cache->holders[index / 4] = NO_PIECE;
    }
    keep_bounds(cache, &p->solid, g, lane);
    g->slot[lane] = p->name.collider - 1;
    g->handle[lane] = piece_handle(p);
    g->unmet |= (uint8_t)(1 << lane);
    make_room(cache, index)->piece = *p;
}

/* Most pieces are never met, so a face is worked out only when it is needed. A triangle's plane is
 * the first proof that it is out of reach. */
static NO_INLINE void complete_copy(const mover *m, uint32_t index, const vec3 *at)
{
    piece_cache *cache = m->cache;
    piece_group *g = group_of(cache, index);
    const uint32_t lane = index % 4;
    if (cache->holders[g->copy[lane]] != index)
        colli_collider_fetch(world_of(m), g->slot[lane], &m->origin, g->handle[lane],
                             &make_room(cache, index)->piece);
    candidate *t = &cache->blocks[g->copy[lane]].copy;
    t->face = colli_triangle_plane(&t->piece.solid);
    t->body = &m->body;
    if (!(g->unmet >> lane & 1)) return;
    g->unmet ^= (uint8_t)(1 << lane);
    clearance flat = {{0, 0, 0}, 0, 1};
    if (!v_is_zero(t->face.normal)) flat = mover_from_plane(m, t, *at);
    keep_proof(g, lane, &flat, at);
}

/* ---- Gathering ---- */

static void count_history(region_summary *found, const colli_world *world, uint32_t slot)
{
    const colli_aabb *trail = &world->histories[slot].trail;
    const uint64_t latest = world->colliders[slot].placed_at,
                   before = colli_history_time(world, slot, 1);
    if (!found->placed_at) found->trails = *trail;
    colli_aabb_widen(&found->trails, trail);
    if (latest > found->placed_at) found->placed_at = latest;
    if (before > found->placed_before) found->placed_before = before;
}

static void count_collider(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    gathering *g = (gathering *)v;
    const collider *c = &world->colliders[slot];
    uint64_t hash = c->revision * 0x9e3779b97f4a7c15u; /* no two changes share a revision */
    hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9u;
    if (c->placed_at) count_history(&g->found, world, slot);
    const bool is_still = kind_of(c) == INDEX_STILL;
    const bool edits = !is_trigger(c) && is_editable(c);
    const bool as_moving = is_trigger(c) || ((!is_still || edits) && g->moving_count < MAX_MOVING);
    g->found.has_trigger |= is_trigger(c);
    g->found.has_editable |= edits;
    g->found.is_mixed |= TAKES_SHORTCUTS && as_moving == is_still;
    if (as_moving) {
        g->found.moving_hash += hash;
        if (!is_trigger(c)) g->moving[g->moving_count++] = slot;
    } else {
        g->found.still_hash += hash + (edits && !g->takes_still);
        if (g->takes_still) colli_collider_visit(world, slot, origin, v);
    }
}

/* Gathers the region's pieces. Without `anew` it gathers only what has changed, if anything has. It
 * first looks only at colliders of these kinds. */
static bool gather_region(const mover *m, piece_cache *cache, bool anew, uint16_t kinds)
{
    const vec3 middle = aabb_middle(&cache->region);
    gathering g;
    g.base = (visitor){.meet = meet_gathered,
                       .from = middle,
                       .half = v_grow(v_sub(cache->region.max, middle), m->noise),
                       .limit = 1,
                       .skip_materials = m->skip_materials};
    g.cache = cache;
    world_view view = *(const world_view *)m->scene;
    view.triggers = view.any_order = view.trails = true;
    const uint16_t all_kinds = view.kinds;
    view.kinds &= kinds;
    for (g.takes_still = anew;; g.takes_still = true, view.kinds = all_kinds) {
        g.found = (region_summary){.placed_at = 0};
        if (TAKES_SHORTCUTS && view.kinds != all_kinds)
            g.found.still_hash = cache->colliders.still_hash;
        g.moving_count = 0;
        if (g.takes_still) cache->count = 0, cache->first_kept = CACHE_BLOCKS;
        colli_world_each(&view, m->origin, &g.base, count_collider);
        if (g.takes_still || g.found.still_hash == cache->colliders.still_hash) break;
    }
    bool changed = g.takes_still || g.found.has_editable ||
                   g.found.moving_hash != cache->colliders.moving_hash;
    cache->colliders = g.found;
    if (!changed) return false;
    if (g.takes_still)
        cache->still_count = cache->count, cache->still_first_kept = cache->first_kept;
    cache->count = cache->still_count, cache->first_kept = cache->still_first_kept;
    for (uint32_t i = 0; i < g.moving_count && cache->valid; i++)
        colli_collider_visit(view.world, g.moving[i], m->origin, &g.base);
    for (uint32_t blank = cache->count; blank % 4; blank++)
        group_of(cache, blank)->low[blank % 4] = APART_BITS;
    return true;
}

bool colli_cache_update(const mover *m, uint64_t revision)
{
    const world_view *view = (const world_view *)m->scene;
    const region_summary *near = &m->cache->colliders;
    const bool only_moving = TAKES_SHORTCUTS && view->world->still_revision <= revision &&
                             !near->is_mixed && !near->has_editable && !view->filter->accept;
    return WITH_CACHE &&
           gather_region(m, m->cache, false, only_moving ? INDEX_PLACED | INDEX_BODIES : INDEX_ALL);
}

/* A region has room for the walker's steps and snaps. A roomy one also lasts for several moves. */
static colli_aabb region_around(const walker *w, colli_aabb wanted, bool roomy)
{
    const vec3 move = w->mover.cache->expected_move, zero = v_splat(0);
    const float stride = w->limits.stride, length = v_l1_norm(move);
    const float moves =
        roomy ? f_clamp(LOOK_AHEAD * stride / (length + w->mover.skin), 1, LOOK_AHEAD) : 1;
    const vec3 ahead = v_scale(move, length > MAX_CACHED_STRIDES * stride ? 0 : moves);
    const vec3 spare =
        v_along(v_splat(roomy ? 2 * stride : stride), v_abs(w->mover.up), w->limits.step_height);
    return (colli_aabb){v_add(v_sub(wanted.min, spare), v_min(ahead, zero)),
                        v_add(v_add(wanted.max, spare), v_max(ahead, zero))};
}

/* After an overflow, gathers smaller regions for a while. If those overflow too, pauses. Voxels and
 * terrain may be edited before the next move, so a roomy region is of no use near them. */
static NO_INLINE bool gather_anew(const mover *m, piece_cache *cache, colli_aabb wanted)
{
    if (cache->pause) {
        cache->pause--;
        return false;
    }
    const bool roomy = !cache->small_gathers && !cache->colliders.has_editable;
    cache->region = region_around((const walker *)m, wanted, roomy);
    cache->to_cells = shift_to_cells(&cache->region);
    cache->last_copy = 0;
    cache->valid = true;
    gather_region(m, cache, true, INDEX_ALL);
    if (cache->small_gathers) cache->small_gathers--;
    if (!cache->valid) cache->small_gathers = SMALL_GATHERS;
    if (!cache->valid && !roomy) cache->pause = CROWDED_PAUSE;
    return cache->valid;
}

/* ---- Queries ---- */

HOT_INLINE bool region_holds(const piece_cache *cache, pvec low, pvec high)
{
    return WITH_CACHE && cache->valid && p_all_less(p_load(&cache->region.min), low) &&
           p_all_less(high, p_load(&cache->region.max));
}

bool colli_cache_covers(const mover *m, vec3 at, float reach)
{
    const pvec middle = p_add(p_pack(at), p_load(&m->middle)),
               half = p_add(p_load(&m->half), p_splat(reach));
    return region_holds(m->cache, p_sub(middle, half), p_add(middle, half));
}

/* Lists the pieces that neither their bounds nor their proofs rule out, each as a number to sort by
 * over its index. A sweep's answer does not depend on their order, so a sweep sorts them by how
 * long their proofs hold. A search for contacts sorts by rank and slot, as a visit of the world
 * does. */
static uint32_t list_candidates(const mover *m, int32_t low, int32_t high, const probe *p,
                                uint64_t *listed)
{
    piece_cache *cache = m->cache;
    const vec3w at = vw_splat(p->at), back = vw_splat(v_neg(p->base.move));
    const floatw reach = fw_splat(p->reach), zero = fw_splat(0);
    const bool sweeps = !v_is_zero(p->base.move);
    uint32_t count = 0;
    for (uint32_t first = 0, end = cache->count; first < end; first += WIDTH) {
        const piece_group *g = group_of(cache, first);
        const uint32_t lane = WIDTH == 4 ? 0 : first % 4;
        unsigned lanes = bounds_meet(g, lane, low, high);
        if (!lanes) continue;
        while (lanes & g->unmet >> lane)
            complete_copy(m, first + (uint32_t)first_lane(lanes & g->unmet >> lane), &p->at);
        const vec3w n = {fw_load(&g->normal[0][lane]), fw_load(&g->normal[1][lane]),
                         fw_load(&g->normal[2][lane])};
        const floatw spare = fw_sub(fw_sub(vw_dot(n, at), fw_load(&g->offset[lane])), reach);
        const floatw speed = sweeps ? fw_max(vw_dot(n, back), fw_splat(FLT_MIN)) : zero;
        lanes &= maskw_bits(fw_at_most(spare, speed));
        if (!lanes) continue;
        float times[WIDTH];
        fw_store(times, sweeps ? fw_div(fw_min(fw_max(spare, zero), speed), speed) : zero);
        for (; lanes; lanes &= lanes - 1) {
            if (count == MAX_CANDIDATES) return UINT32_MAX;
            const uint32_t i = (uint32_t)first_lane(lanes), slot = g->slot[lane + i];
            const uint64_t key =
                sweeps ? float_bits(times[i]) : rank_of(&world_of(m)->colliders[slot]);
            const uint64_t item = key << 32 | slot << 8 | (first + i);
            uint32_t place = count++;
            for (; place && item < listed[place - 1]; place--) listed[place] = listed[place - 1];
            listed[place] = item;
        }
    }
    return count;
}

/* Returns false if the cache is of no use for this probe. */
HOT_INLINE bool meet_cached(const mover *m, probe *p)
{
    piece_cache *cache = m->cache;
    const pvec start = p_add(p_load(&p->at), p_load(&m->middle)),
               end = p_add(start, p_load(&p->base.move));
    const pvec half = p_add(p_load(&m->half), p_splat(p->reach));
    const pvec low = p_sub(p_min(start, end), half), high = p_add(p_max(start, end), half);
    if (!region_holds(cache, low, high) &&
        !gather_anew(m, cache, (colli_aabb){p_unpack(low), p_unpack(high)}))
        return false;
    uint64_t listed[MAX_CANDIDATES];
    const uint32_t count =
        list_candidates(m, cell_of(cache, low), LAST_CELL - cell_of(cache, high), p, listed);
    if (count > MAX_CANDIDATES) return false;
    p->base.screen = NULL;
    p->base.limit = 1;
    const uint32_t time_mask = v_is_zero(p->base.move) ? 0 : UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        if (f_less(p->base.limit, bits_float((uint32_t)(listed[i] >> 32) & time_mask))) break;
        const uint32_t index = listed[i] & 255, lane = index % 4;
        piece_group *g = group_of(cache, index);
        if (cache->holders[g->copy[lane]] != index) complete_copy(m, index, &p->at);
        p->measured = false;
        p->meet(p, &cache->blocks[g->copy[lane]].copy);
        if (p->measured) keep_proof(g, lane, &p->proof, &p->proof_at);
    }
    return true;
}

void colli_cache_enumerate(const mover *m, probe *p)
{
    if (!WITH_CACHE || !meet_cached(m, p)) colli_mover_stream(m, p);
}
