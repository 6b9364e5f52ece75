/* A ray at solids that lie flush. The faces that it leaves by are moved out by the rounding of
 * their numbers, so that it cannot slip between two solids. Of two that are hit at a seam the one
 * whose face is open wins:
 *
 *          \
 *     ------*------     The left solid is entered by its top alone. The right one is entered
 *           |           by its top and its hidden side at once.
 */
#include "geometry/corridor.h"

typedef struct flush_hit {
    float score; /* the fraction, or minus the depth */
    vec3 normal;
    uint32_t faces; /* how many it enters by */
} flush_hit;

typedef struct flush_search {
    visitor base;
    float limit, length, reach; /* the last two: the largest part of `move`, and of `from` */
    bool any, found;
    flush_hit best;
    piece_name name;
} flush_search;

/* The ray against one face: it starts `height` above it, and climbs by `rate`. */
typedef struct flush_face {
    float height, rate;
} flush_face;

typedef struct flush_solid {
    const convex *solid;
    vec3 start, move; /* relative to its centre */
    uint32_t face_count;
    float slack, level; /* heights and rates up to these are zero */
} flush_solid;

HOT_INLINE flush_face flush_face_at(const flush_solid *s, uint32_t i)
{
    const colli_plane *planes = s->solid->planes;
    if (planes)
        return (flush_face){colli_plane_distance(planes[i], s->start),
                            v_dot(planes[i].normal, s->move)};
    int axis = (int)i / 2;
    float at = v_at(s->start, axis), rate = v_at(s->move, axis);
    float half = v_at(s->solid->axes[axis], axis);
    return i % 2 ? (flush_face){at - half, rate} : (flush_face){-at - half, -rate};
}

static vec3 flush_normal(const flush_solid *s, uint32_t i)
{
    return s->solid->planes ? s->solid->planes[i].normal : v_on_axis((int)i / 2, i % 2 ? 1 : -1);
}

static uint32_t flush_faces_entered(const flush_solid *s, float fraction)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->face_count; i++) {
        flush_face f = flush_face_at(s, i);
        count += f_less(f.rate, -s->level) && f_less(-2 * s->slack, f.height + fraction * f.rate);
    }
    return count;
}

static bool flush_clip(const flush_solid *s, float length, flush_hit *hit)
{
    stretch within = {-FLT_MAX, FLT_MAX};
    uint32_t door_index = 0, top_index = 0;
    float door = -FLT_MAX, top = -FLT_MAX; /* heights: over the face entered, and the most */
    for (uint32_t i = 0; i < s->face_count; i++) {
        flush_face f = flush_face_at(s, i);
        if (f_less(top, f.height)) top = f.height, top_index = i;
        if (!f_less(f.rate, -s->level) && f_less(s->slack, f.height)) return false;
        if (!f_less(s->level, f_abs(f.rate))) continue;
        bool leaves = f_less(0, f.rate);
        float crossing = ((leaves ? s->slack : 0) - f.height) / f.rate;
        if (leaves) within.leave = f_min(within.leave, crossing);
        else if (f_less(within.enter, crossing))
            within.enter = crossing, door = f.height, door_index = i;
    }
    if (f_less(top, -s->slack)) {
        *hit = (flush_hit){top, flush_normal(s, top_index), 0};
        return true;
    }
    if (f_less(within.leave, within.enter) || f_less(door, -s->slack)) return false;
    if (!f_less(FLUSH_DEPARTURE * s->slack / length, within.leave) && !f_less(s->slack, top))
        return false;
    float fraction = f_max(within.enter, 0);
    *hit = (flush_hit){fraction, flush_normal(s, door_index), flush_faces_entered(s, fraction)};
    return true;
}

static bool flush_is_better(const flush_hit *hit, const flush_hit *best, float tie)
{
    bool tied = hit->faces && best->faces && !f_less(tie, f_abs(hit->score - best->score));
    return tied && hit->faces != best->faces ? hit->faces < best->faces
                                             : f_less(hit->score, best->score);
}

static void flush_meet(visitor *self, piece *p)
{
    flush_search *search = (flush_search *)self;
    vec3 start = v_sub(self->from, p->solid.centre);
    flush_solid s = {.solid = &p->solid, .start = start, .move = self->move};
    s.face_count = p->solid.planes ? p->solid.plane_count : 6;
    s.slack = CORRIDOR_SLACK / 2 * (search->reach + v_largest(v_abs(start)));
    s.level = CORRIDOR_SLACK * search->length + CORRIDOR_STILL;
    flush_hit hit;
    if (!flush_clip(&s, search->length, &hit) || f_less(search->limit, hit.score)) return;
    float tie = hit.faces ? 4 * s.slack / f_abs(v_dot(hit.normal, self->move)) : 0;
    if (search->found && !flush_is_better(&hit, &search->best, tie)) return;
    search->found = true;
    search->best = hit;
    search->name = p->name;
    self->limit = search->any ? -1 : f_clamp(hit.score + tie, 0, self->limit);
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
                      .limit = ray->limit,
                      .length = v_largest(v_abs(ray->move)),
                      .reach = v_largest(v_abs(ray->from)),
                      .any = ray->any};
    visit(geometry, &s.base);
    if (!s.found) return COLLI_MISS;
    bool inside = f_less(s.best.score, 0);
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
