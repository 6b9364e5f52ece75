#include "character/cache.h"

#include "math/lanes.h"

/* A region should last for this many more moves, but reach no more than this many strides ahead. A
 * move that is longer than MAX_CACHED_STRIDES gets no look-ahead. */
#define LOOK_AHEAD_MOVES 6.0f
#define LOOK_AHEAD_STRIDES 6.0f
#define MAX_CACHED_STRIDES 16.0f

#define CROWDED_PAUSE 8 /* queries */
#define UNMET 2.0f      /* No plane has this stretch. It marks a piece that has no face yet. */
#define MAX_MOVING 24   /* Any further moving colliders are stored with the still ones. */

size_t colli_cache_unused_bytes(void)
{
    return WITH_CACHE ? 0 : sizeof(piece_cache) - offsetof(piece_cache, groups);
}

static vec3 look_ahead_for(const piece_cache *cache, const walker *w)
{
    const float stride = w->limits.stride, length = v_l1_norm(cache->expected_move);
    float moves =
        f_clamp(LOOK_AHEAD_STRIDES * stride / (length + w->mover.skin), 1, LOOK_AHEAD_MOVES);
    /* Voxels and terrain may be edited before the next move, and are gathered again for each. */
    if (cache->colliders.has_editable) moves = 1;
    return v_scale(cache->expected_move, length > MAX_CACHED_STRIDES * stride ? 0 : moves);
}

typedef struct gathering {
    visitor base;
    const mover *mover;
    piece_cache *cache;
    bool takes_still; /* Otherwise still colliders are only hashed. */
    region_summary found;
    uint32_t moving[MAX_MOVING], moving_count;
} gathering;

HOT_INLINE void set_lane(float rows[3][4], uint32_t lane, vec3 v)
{
    rows[0][lane] = v.x;
    rows[1][lane] = v.y;
    rows[2][lane] = v.z;
}

static colli_aabb piece_bounds(const convex *solid)
{
    if (solid->kind != CONVEX_TRIANGLE) return colli_convex_bounds(solid);
    const vec3 *c = solid->axes;
    return (colli_aabb){v_add(v_min(v_min(c[0], c[1]), c[2]), solid->centre),
                        v_add(v_max(v_max(c[0], c[1]), c[2]), solid->centre)};
}

HOT_INLINE void keep_proof(piece_cache *cache, uint32_t index, const clearance *c, vec3 at)
{
    lane_planes *planes = &cache->groups[index / 4].proof;
    set_lane(planes->normal, index % 4, c->normal);
    planes->offset[index % 4] = v_dot(c->normal, at) - c->gap * c->stretch;
    planes->stretch[index % 4] = c->stretch;
}

static void meet_gathered(visitor *v, piece *p)
{
    const mover *m = ((gathering *)v)->mover;
    piece_cache *cache = ((gathering *)v)->cache;
    if (cache->count == MAX_CACHED_PIECES) {
        cache->valid = false;
        v->limit = -1;
        return;
    }
    uint32_t index = cache->count++;
    cache_group *group = &cache->groups[index / 4];
    const colli_aabb bounds = piece_bounds(&p->solid);
    set_lane(group->low, index % 4, bounds.min);
    set_lane(group->high, index % 4, bounds.max);
    set_lane(group->proof.normal, index % 4, v_splat(0));
    group->proof.offset[index % 4] = 0;
    group->proof.stretch[index % 4] = UNMET;
    cache->candidates[index].piece = *p;
    cache->candidates[index].body = &m->body;
}

/* Most pieces are never candidates, so a face is worked out only when needed. It is the first proof
 * that the piece is out of reach. */
static void meet_first(const mover *m, piece_cache *cache, uint32_t index, vec3 at)
{
    candidate *t = &cache->candidates[index];
    clearance flat = {{0, 0, 0}, 0, 1};
    t->face = colli_triangle_plane(&t->piece.solid);
    if (!v_is_zero(t->face.normal)) flat = mover_from_plane(m, at, &t->face);
    keep_proof(cache, index, &flat, at);
}

/* The fraction of a probe's move for which a piece is proven out of reach; over 1 if all of it. */
HOT_INLINE float proven_until(const mover *m, piece_cache *cache, uint32_t index, const probe *p)
{
    const lane_planes *planes = &cache->groups[index / 4].proof;
    uint32_t lane = index % 4;
    if (float_bits(planes->stretch[lane]) == float_bits(UNMET)) meet_first(m, cache, index, p->at);
    vec3 n = v_make(planes->normal[0][lane], planes->normal[1][lane], planes->normal[2][lane]);
    float spare = v_dot(n, p->at) - planes->offset[lane] - planes->stretch[lane] * p->reach;
    if (!f_less(0, spare)) return 0;
    float speed = v_is_zero(p->base.move) ? 0 : -v_dot(n, p->base.move);
    return f_less(spare, speed) ? spare / speed : 2;
}

HOT_INLINE uint64_t collider_order(const piece_cache *cache, uint32_t index)
{
    const piece_name *name = &cache->candidates[index].piece.name;
    return (uint64_t)name->rank << 32 | name->collider;
}

/* A sweep's answer does not depend on the order, so a sweep gets the likeliest hits first. A search
 * for contacts gets the pieces in the order of their colliders, as it would from the world. */
static void meet_candidates(const mover *m, piece_cache *cache, const uint8_t *listed,
                            uint32_t count, probe *p)
{
    uint8_t order[MAX_CACHED_PIECES];
    float times[MAX_CACHED_PIECES];
    uint32_t kept = 0;
    const bool sweeps = !v_is_zero(p->base.move);
    for (uint32_t i = 0; i < count; i++) {
        float time = proven_until(m, cache, listed[i], p);
        if (f_less(1, time)) continue;
        uint32_t place = kept++;
        const uint64_t owner = collider_order(cache, listed[i]);
        for (; place && (sweeps ? f_less(time, times[place - 1])
                                : owner < collider_order(cache, order[place - 1]));
             place--) {
            times[place] = times[place - 1];
            order[place] = order[place - 1];
        }
        times[place] = time;
        order[place] = listed[i];
    }
    p->base.limit = 1;
    for (uint32_t i = 0; i < kept && !f_less(p->base.limit, times[i]); i++) {
        p->measured = false;
        p->meet(p, &cache->candidates[order[i]]);
        if (p->measured) keep_proof(cache, order[i], &p->proof, p->proof_at);
    }
}

static void count_history(region_summary *found, const history *h)
{
    found->trails = found->placed_at ? aabb_with_box(found->trails, h->trail) : h->trail;
    if (h->times[0] > found->placed_at) found->placed_at = h->times[0];
    if (h->times[1] > found->placed_before) found->placed_before = h->times[1];
}

static void count_collider(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    gathering *g = (gathering *)v;
    const collider *c = &world->colliders[slot];
    uint64_t hash = c->revision * 0x9e3779b97f4a7c15u; /* no two changes share a revision */
    hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9u;
    if (c->placed_at) count_history(&g->found, &world->histories[slot]);
    if (c->given.flags & COLLI_COLLIDER_TRIGGER) {
        g->found.has_trigger = true;
        g->found.moving_hash += hash;
    } else if ((c->placed_at || c->is_body || is_editable(c)) && g->moving_count < MAX_MOVING) {
        g->moving[g->moving_count++] = slot;
        g->found.has_editable |= is_editable(c);
        g->found.moving_hash += hash;
    } else {
        g->found.has_editable |= is_editable(c);
        g->found.still_hash += hash + (is_editable(c) && !g->takes_still);
        if (g->takes_still) colli_collider_visit(world, slot, origin, v);
    }
}

/* Gathers the region's pieces. Without `anew` it gathers only what has changed, if anything has. */
static bool gather_region(const mover *m, piece_cache *cache, bool anew)
{
    const vec3 middle = aabb_middle(&cache->region);
    gathering g;
    g.base = (visitor){.meet = meet_gathered,
                       .from = middle,
                       .half = v_grow(v_sub(cache->region.max, middle), m->noise),
                       .limit = 1,
                       .skip_materials = m->skip_materials};
    g.mover = m;
    g.cache = cache;
    world_view view = *(const world_view *)m->scene;
    view.triggers = view.any_order = view.trails = true;
    for (g.takes_still = anew;; g.takes_still = true) {
        g.found = (region_summary){.placed_at = 0};
        g.moving_count = 0;
        if (g.takes_still) cache->count = 0;
        colli_world_each(&view, m->origin, &g.base, count_collider);
        if (g.takes_still || g.found.still_hash == cache->colliders.still_hash) break;
    }
    bool changed = g.takes_still || g.found.has_editable ||
                   g.found.moving_hash != cache->colliders.moving_hash;
    cache->colliders = g.found;
    if (!changed) return false;
    if (g.takes_still) cache->still_count = cache->count;
    cache->count = cache->still_count;
    for (uint32_t i = 0; i < g.moving_count && cache->valid; i++)
        colli_collider_visit(view.world, g.moving[i], m->origin, &g.base);
    return true;
}

bool colli_cache_update(const mover *m) { return WITH_CACHE && gather_region(m, m->cache, false); }

static bool gather(const mover *m, piece_cache *cache, colli_aabb wanted, vec3 look_ahead)
{
    const vec3 zero = v_splat(0);
    const walk_limits *limits = &((const walker *)m)->limits;
    const vec3 spare = v_along(v_splat(limits->stride), v_abs(m->up), limits->step_height);
    cache->region.min = v_add(v_sub(wanted.min, spare), v_min(look_ahead, zero));
    cache->region.max = v_add(v_add(wanted.max, spare), v_max(look_ahead, zero));
    cache->valid = true;
    gather_region(m, cache, true);
    return cache->valid;
}

/* After an overflow, gathers smaller regions for a while. If those overflow too, pauses. */
static bool gather_anew(const mover *m, piece_cache *cache, colli_aabb wanted)
{
    if (cache->pause) {
        cache->pause--;
        return false;
    }
    if (!cache->short_gathers) {
        if (gather(m, cache, wanted, look_ahead_for(cache, (const walker *)m))) return true;
        cache->short_gathers = CROWDED_PAUSE;
    }
    cache->short_gathers--;
    if (!gather(m, cache, wanted, v_splat(0))) cache->short_gathers = cache->pause = CROWDED_PAUSE;
    return cache->valid;
}

static bool region_holds(const piece_cache *cache, const colli_aabb *box)
{
    const colli_aabb *r = &cache->region;
    return WITH_CACHE && cache->valid && f_less(r->min.x, box->min.x) &&
           f_less(r->min.y, box->min.y) && f_less(r->min.z, box->min.z) &&
           f_less(box->max.x, r->max.x) && f_less(box->max.y, r->max.y) &&
           f_less(box->max.z, r->max.z);
}

bool colli_cache_covers(const mover *m, vec3 at, float reach)
{
    const colli_aabb box = aabb_about(v_add(at, m->middle), v_grow(m->half, reach));
    return region_holds(m->cache, &box);
}

/* A piece is ruled out by its bounds, or by the last plane that separated it from the body. */
#ifdef LANES_SCALAR
static uint32_t list_candidates(const mover *m, const colli_aabb *box, const probe *p,
                                uint8_t *listed)
{
    const piece_cache *cache = m->cache;
    uint32_t count = 0;
    (void)p;
    const int32_t low[3] = {float_key(box->min.x), float_key(box->min.y), float_key(box->min.z)};
    const int32_t high[3] = {float_key(box->max.x), float_key(box->max.y), float_key(box->max.z)};
    for (uint32_t i = 0; i < cache->count; i++) {
        const cache_group *g = &cache->groups[i / 4];
        uint32_t lane = i % 4, axis = 0;
        while (axis < 3 && float_key(g->low[axis][lane]) <= high[axis] &&
               low[axis] <= float_key(g->high[axis][lane]))
            axis++;
        if (axis == 3) listed[count++] = (uint8_t)i;
    }
    return count;
}
#else
HOT_INLINE vec3x4 load_rows(const float *rows)
{
    return (vec3x4){f4_load(rows), f4_load(rows + 4), f4_load(rows + 8)};
}

HOT_INLINE f4 squared_gap(f4 low, f4 high, f4 other_low, f4 other_high)
{
    f4 gap = f4_max(f4_max(f4_sub(low, other_high), f4_sub(other_low, high)), f4_splat(0));
    return f4_mul(gap, gap);
}

static uint32_t list_candidates(const mover *m, const colli_aabb *box, const probe *p,
                                uint8_t *listed)
{
    const piece_cache *cache = m->cache;
    uint32_t count = 0;
    /* The box around a round body is rounded off too. */
    float rounding = m->body.radius;
    vec3x4 low = v4_splat(v_grow(box->min, rounding)),
           high = v4_splat(v_sub(box->max, v_splat(rounding)));
    vec3x4 at = v4_splat(p->at), move = v4_splat(p->base.move);
    f4 margin = f4_splat(p->reach), most = f4_splat(rounding * rounding);
    for (uint32_t first = 0; first < cache->count; first += 4) {
        const cache_group *g = &cache->groups[first / 4];
        vec3x4 min = load_rows(g->low[0]), max = load_rows(g->high[0]);
        f4 apart = f4_add(f4_add(squared_gap(min.x, max.x, low.x, high.x),
                                 squared_gap(min.y, max.y, low.y, high.y)),
                          squared_gap(min.z, max.z, low.z, high.z));
        unsigned lanes = mask4_bits(f4_at_most(apart, most));
        if (!lanes) continue;
        vec3x4 n = load_rows(g->proof.normal[0]);
        f4 gap = f4_add(f4_sub(v4_dot(n, at), f4_load(g->proof.offset)),
                        f4_min(v4_dot(n, move), f4_splat(0)));
        lanes &= mask4_bits(f4_at_most(gap, f4_mul(f4_load(g->proof.stretch), margin)));
        /* To avoid branches, write every lane and count only those that passed. */
        listed[count] = (uint8_t)first, count += lanes & 1;
        listed[count] = (uint8_t)(first + 1), count += lanes >> 1 & 1;
        listed[count] = (uint8_t)(first + 2), count += lanes >> 2 & 1;
        listed[count] = (uint8_t)(first + 3), count += lanes >> 3;
    }
    while (count && listed[count - 1] >= cache->count) count--;
    return count;
}
#endif

void colli_cache_enumerate(const mover *m, probe *p)
{
    piece_cache *cache = m->cache;
    const vec3 start = v_add(p->at, m->middle), end = v_add(start, p->base.move);
    const vec3 half = v_grow(m->half, p->reach);
    const colli_aabb box = {v_sub(v_min(start, end), half), v_add(v_max(start, end), half)};
    if (!WITH_CACHE || (!region_holds(cache, &box) && !gather_anew(m, cache, box))) {
        colli_mover_stream(m, p);
        return;
    }
    uint8_t listed[MAX_CACHED_PIECES];
    p->base.screen = NULL;
    uint32_t count = list_candidates(m, &box, p, listed);
    if (count) meet_candidates(m, cache, listed, count, p);
}
