/* A ray at geometry whose solids lie flush, by the rule of shape/flush.h. */
#include "geometry/order.h"
#include "geometry/swept_box.h"
#include "shape/flush.h"

typedef struct flush_search {
    visitor base;
    const local_ray *ray;
    float reach; /* the largest coordinate of `from` */
    bool any;    /* only the status is wanted */
    bool found;
    flush_hit best;
    piece_name name;
} flush_search;

static bool flush_is_better(const flush_search *search, const flush_hit *hit, const piece *p)
{
    const flush_hit *best = &search->best;
    bool tied = hit->faces && best->faces && !(f_abs(hit->score - best->score) > hit->tie);
    int32_t lead = tied ? (int32_t)best->faces - (int32_t)hit->faces : 0;
    return lead || !f_differ(hit->score, best->score) ? wins_tie(lead, &p->name, &search->name)
                                                      : hit->score < best->score;
}

static void flush_meet(visitor *self, piece *p)
{
    flush_search *search = (flush_search *)self;
    flush_hit hit;
    if (!colli_flush_clip(&p->solid, self->from, self->move, search->reach, &hit) ||
        hit.score > search->ray->limit)
        return;
    if (search->ray->side && (hit.score < 0 || ray_passes(search->ray, hit.normal))) return;
    if (search->found && !flush_is_better(search, &hit, p)) return;
    search->found = true;
    search->best = hit;
    search->name = p->name;
    self->limit = search->any ? 0 : f_clamp(hit.score + hit.tie, 0, self->limit);
}

colli_status colli_flush_ray(const colli_geometry *geometry,
                             void (*visit)(const colli_geometry *, visitor *), const local_ray *ray,
                             colli_hit *hit)
{
    flush_search s = {.base = {.meet = flush_meet,
                               .from = ray->from,
                               .move = ray->move,
                               .limit = ray->limit,
                               .skip_materials = ray->skip_materials},
                      .ray = ray,
                      .any = !hit,
                      .reach = v_max_norm(ray->from)};
    visit(geometry, &s.base);
    if (!s.found) return COLLI_MISS;
    bool inside = s.best.score < 0;
    if (hit) {
        vec3 way = inside ? v_neg(s.best.normal) : ray->move;
        *hit = (colli_hit){.fraction = inside ? 0 : s.best.score,
                           .distance = inside ? s.best.score : 0,
                           .point = v_along(ray->from, way, s.best.score),
                           .normal = s.best.normal,
                           .surface_normal = s.best.normal,
                           .part = s.name.part,
                           .material = s.name.material,
                           .flags = inside ? COLLI_HIT_INSIDE : 0};
        memcpy(hit->cell, s.name.cell, sizeof hit->cell);
    }
    return inside ? COLLI_INSIDE : COLLI_HIT;
}
