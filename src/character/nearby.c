#include "character/nearby.h"

#include "math/lanes.h"

#define CROWDED_PAUSE 8

typedef struct gathering {
    visitor base;
    const mover *mover;
    nearby *cache;
} gathering;

static void set_lane(float rows[3][4], uint32_t lane, vec3 v)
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

static void meet_gathered(visitor *v, piece *p)
{
    const mover *m = ((gathering *)v)->mover;
    nearby *cache = ((gathering *)v)->cache;
    if (!mover_sees(m, p)) return;
    if (cache->count == MOST_NEARBY) {
        cache->valid = false;
        v->limit = -1;
        return;
    }
    nearby_group *group = &cache->groups[cache->count / 4];
    uint32_t lane = cache->count % 4;
    target *t = &cache->targets[cache->count++];
    t->piece = *p;
    t->face = colli_convex_face(&p->solid);

    colli_aabb bounds = piece_bounds(&p->solid);
    vec3 n = t->face.normal;
    set_lane(group->low, lane, bounds.min);
    set_lane(group->high, lane, bounds.max);
    set_lane(group->normal, lane, n);
    group->offset[lane] = t->face.offset;
    group->stretch[lane] = 1;
    if (m->body.kind == CONVEX_ROUND) {
        group->reach[lane] = round_reach(&m->body, n);
    } else if (m->body.kind == CONVEX_ALIGNED_BOX) {
        group->reach[lane] = aligned_box_reach(&m->body, n);
        group->stretch[lane] = f_max(sum_of_sizes(n), 1);
    } else {
        group->reach[lane] = colli_convex_extent(&m->body, n);
    }
}

static void gather(const mover *m, nearby *cache, colli_aabb wanted)
{
    vec3 zero = v_splat(0);
    cache->region.min = v_add(v_sub(wanted.min, cache->spare), v_min(cache->lead, zero));
    cache->region.max = v_add(v_add(wanted.max, cache->spare), v_max(cache->lead, zero));
    cache->valid = true;
    cache->count = 0;
    vec3 middle = v_scale(v_add(cache->region.min, cache->region.max), 0.5f);
    vec3 half = v_add(v_sub(cache->region.max, middle), v_splat(m->noise));
    gathering all = {{meet_gathered, middle, zero, half, 1, m->skip_materials, 0}, m, cache};
    m->scene->visit(m->scene, m->origin, &all.base);
    if (!cache->valid) cache->pause = CROWDED_PAUSE;
}

static bool region_holds(const nearby *cache, const colli_aabb *box)
{
    const colli_aabb *r = &cache->region;
    return cache->valid && f_less(r->min.x, box->min.x) && f_less(r->min.y, box->min.y) &&
           f_less(r->min.z, box->min.z) && f_less(box->max.x, r->max.x) &&
           f_less(box->max.y, r->max.y) && f_less(box->max.z, r->max.z);
}

/* A piece is ruled out by its bounds, or because the body stays well to one side of its plane. */
#ifdef LANES_SCALAR
static void offer_listed(const nearby *cache, const colli_aabb *box, probe *p)
{
    const int32_t low[3] = {float_key(box->min.x), float_key(box->min.y), float_key(box->min.z)};
    const int32_t high[3] = {float_key(box->max.x), float_key(box->max.y), float_key(box->max.z)};
    for (uint32_t i = 0; i < cache->count; i++) {
        const nearby_group *g = &cache->groups[i / 4];
        uint32_t lane = i % 4, axis = 0;
        while (axis < 3 && float_key(g->low[axis][lane]) <= high[axis] &&
               low[axis] <= float_key(g->high[axis][lane]))
            axis++;
        if (axis < 3) continue;
        const target *t = &cache->targets[i];
        float start = colli_plane_distance(t->face, p->at), end = start;
        if (!v_is_zero(p->base.move)) end += v_dot(t->face.normal, p->base.move);
        float reach = g->reach[lane] + g->stretch[lane] * p->reach;
        if (!f_less(reach, f_min(start, end)) && !f_less(f_max(start, end), -reach)) p->meet(p, t);
    }
}
#else
HOT_INLINE vec3x4 load_rows(const float rows[3][4])
{
    return (vec3x4){f4_load(rows[0]), f4_load(rows[1]), f4_load(rows[2])};
}

HOT_INLINE mask4 all_at_most(vec3x4 a, vec3x4 b)
{
    return mask4_and(mask4_and(f4_at_most(a.x, b.x), f4_at_most(a.y, b.y)), f4_at_most(a.z, b.z));
}

static void offer_listed(const nearby *cache, const colli_aabb *box, probe *p)
{
    vec3x4 low = v4_splat(box->min), high = v4_splat(box->max);
    vec3x4 at = v4_splat(p->at), move = v4_splat(p->base.move);
    f4 margin = f4_splat(p->reach);
    uint8_t left[MOST_NEARBY + 4];
    uint32_t count = 0;
    for (uint32_t first = 0; first < cache->count; first += 4) {
        const nearby_group *g = &cache->groups[first / 4];
        vec3x4 normal = load_rows(g->normal);
        f4 start = f4_sub(v4_dot(normal, at), f4_load(g->offset));
        f4 end = f4_add(start, v4_dot(normal, move));
        f4 reach = f4_add(f4_load(g->reach), f4_mul(f4_load(g->stretch), margin));
        f4 away = f4_max(f4_min(start, end), f4_sub(f4_splat(0), f4_max(start, end)));
        mask4 bounded =
            mask4_and(all_at_most(load_rows(g->low), high), all_at_most(low, load_rows(g->high)));
        unsigned lanes = mask4_bits(mask4_and(bounded, f4_at_most(away, reach)));
        for (uint32_t lane = 0; lane < 4; lane++) {
            left[count] = (uint8_t)(first + lane);
            count += lanes >> lane & 1;
        }
    }
    for (uint32_t i = 0; i < count && left[i] < cache->count; i++)
        p->meet(p, &cache->targets[left[i]]);
}
#endif

void colli_nearby_offer(const mover *m, probe *p)
{
    nearby *cache = m->cache;
    vec3 end = v_add(p->at, p->base.move), half = v_add(m->half, v_splat(p->reach));
    const colli_aabb box = {v_sub(v_min(p->at, end), half), v_add(v_max(p->at, end), half)};
    if (!region_holds(cache, &box)) {
        if (cache->pause) cache->pause--;
        else gather(m, cache, box);
        if (!region_holds(cache, &box)) {
            colli_mover_stream(m, p);
            return;
        }
    }
    offer_listed(cache, &box, p);
}
