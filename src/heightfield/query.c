/* Walks the cells under a moving box: strip by strip along the axis that it moves most on, and in
 * each strip only the cells that it covers while it is there.
 *
 *     |   |   |   |###|###|
 *     |   |###|###|###|   |    the work grows with the length of the move,
 *     |###|###|   |   |   |    not with the area of the box around it
 */
#include "geometry/swept_box.h"
#include "heightfield/heightfield.h"
#include "shape/triangle_ray.h"

typedef struct terrain_walk {
    const terrain *t;
    visitor *v;
    swept_box path;
    /* Called for each triangle whose bounds the moving box touches. */
    void (*take)(struct terrain_walk *self, const vec3 corners[3], const piece_name *name);
} terrain_walk;

/* A run of cells along one axis, in the order that the box reaches them. */
typedef struct cell_span {
    int32_t at, step, count;
} cell_span;

/* `side` is 0 for x and 1 for z, so the axis is twice that. */
static cell_span cells_covered(const terrain_walk *w, int side, interval s)
{
    const swept_box *c = &w->path;
    int axis = 2 * side;
    float early = c->move[axis] * s.enter, late = c->move[axis] * s.leave;
    float scale = w->t->cells_per_unit[side], end = (float)(w->t->grid.size[side] - 2);
    float low = (c->low[axis] + f_min(early, late)) * scale * (1 - BOX_ROUNDING);
    float high = (c->high[axis] + f_max(early, late)) * scale * (1 + BOX_ROUNDING);
    int32_t first = (int32_t)f_clamp(low, 0, end), last = (int32_t)f_clamp(high, 0, end);
    return swept_box_goes_back(c, axis) ? (cell_span){last, -1, last - first + 1}
                                        : (cell_span){first, 1, last - first + 1};
}

/* An edit may have left any bits in a sample, so clamp it. NaN and infinity count as the lowest. */
static float terrain_height(const terrain *t, uint32_t x, uint32_t z)
{
    float sample = terrain_sample(&t->grid, x, z);
    float low = t->geometry.bounds.min.y, high = t->geometry.bounds.max.y;
    if (check_float(sample) == COLLI_ERROR_NOT_FINITE) return low;
    return f_clamp(sample * t->grid.height_scale, low, high);
}

/* Corner i of a cell is i % 2 along x and i / 2 along z. Both triangles face up. */
static void take_cell(terrain_walk *w, uint32_t x, uint32_t z, const float heights[4])
{
    static const uint8_t cuts[2][2][3] = {{{0, 3, 1}, {0, 2, 3}}, {{0, 2, 1}, {1, 2, 3}}};
    const terrain *t = w->t;
    uint32_t material = terrain_material(t, x, z), flags = t->options.flags;
    if (material & (t->options.hole_materials | w->v->skip_materials)) return;
    bool flipped =
        !(flags & COLLI_HEIGHTFIELD_FLIP) != !(flags & COLLI_HEIGHTFIELD_ALTERNATE && (x + z) % 2);
    const float xs[2] = {(float)x * t->grid.spacing[0], (float)(x + 1) * t->grid.spacing[0]};
    const float zs[2] = {(float)z * t->grid.spacing[1], (float)(z + 1) * t->grid.spacing[1]};
    for (uint32_t half = 0; half < 2 && w->v->limit >= 0; half++) {
        vec3 c[3];
        for (int i = 0; i < 3; i++) {
            int corner = cuts[flipped][half][i];
            c[i] = v_make(xs[corner % 2], heights[corner], zs[corner / 2]);
        }
        colli_aabb box = {{xs[0], f_min(f_min(c[0].y, c[1].y), c[2].y), zs[0]},
                          {xs[1], f_max(f_max(c[0].y, c[1].y), c[2].y), zs[1]}};
        interval s = {0, w->v->limit};
        if (!colli_swept_box_clip_box(&w->path, &box, &s)) continue;
        uint32_t part = 2 * (z * (t->grid.size[0] - 1) + x) + half;
        piece_name name = {.part = part, .material = material, .cell = {(int32_t)x, 0, (int32_t)z}};
        w->take(w, c, &name);
    }
}

/* The strip's cells run along `side`. */
static void walk_strip(terrain_walk *w, int side, uint32_t strip, interval s)
{
    float early = w->path.move[1] * s.enter, late = w->path.move[1] * s.leave;
    float bottom = w->path.low[1] + f_min(early, late), top = w->path.high[1] + f_max(early, late);
    cell_span cells = cells_covered(w, side, s);
    for (; cells.count > 0 && s.enter <= w->v->limit; cells.count--, cells.at += cells.step) {
        uint32_t x = side ? strip : (uint32_t)cells.at, z = side ? (uint32_t)cells.at : strip;
        const float h[4] = {terrain_height(w->t, x, z), terrain_height(w->t, x + 1, z),
                            terrain_height(w->t, x, z + 1), terrain_height(w->t, x + 1, z + 1)};
        if (bottom <= f_max(f_max(h[0], h[1]), f_max(h[2], h[3])) &&
            top >= f_min(f_min(h[0], h[1]), f_min(h[2], h[3])))
            take_cell(w, x, z, h);
    }
}

static void walk_terrain(terrain_walk *w)
{
    const terrain *t = w->t;
    swept_box *path = &w->path;
    colli_swept_box_start(path, w->v);
    interval whole = {0, w->v->limit};
    if (!colli_swept_box_clip_box(path, &t->geometry.bounds, &whole)) return;
    int side =
        f_abs(path->move[2]) * t->cells_per_unit[1] >= f_abs(path->move[0]) * t->cells_per_unit[0];
    float spacing = t->grid.spacing[side], half = v_largest(w->v->half);
    for (cell_span strips = cells_covered(w, side, whole); strips.count > 0;
         strips.count--, strips.at += strips.step) {
        interval s = whole;
        if (!swept_box_clip(path, 2 * side, (float)strips.at * spacing,
                            (float)(strips.at + 1) * spacing, &s))
            continue;
        if (s.enter > w->v->limit) return;
        s.leave = f_min(s.leave, w->v->limit);
        walk_strip(w, !side, (uint32_t)strips.at, s);
        if (v_largest(w->v->half) >= half) continue;
        half = v_largest(w->v->half);
        colli_swept_box_fit(path, w->v);
    }
}

static void take_for_visitor(terrain_walk *w, const vec3 corners[3], const piece_name *name)
{
    piece p;
    triangle_piece(&p, corners[0], corners[1], corners[2],
                   w->t->options.flags & COLLI_HEIGHTFIELD_ONE_WAY);
    p.name = *name;
    w->v->meet(w->v, &p);
}

void colli_terrain_visit(const colli_geometry *self, visitor *v)
{
    terrain_walk w = {.t = (const terrain *)self, .v = v, .take = take_for_visitor};
    walk_terrain(&w);
}

typedef struct terrain_ray {
    terrain_walk walk;
    facet_ray ray;
    piece_name nearest;
    bool any;
} terrain_ray;

static void take_for_ray(terrain_walk *w, const vec3 corners[3], const piece_name *name)
{
    terrain_ray *r = (terrain_ray *)w;
    if (!colli_facet_ray(&r->ray, &corners[0].x, &corners[1].x, &corners[2].x, name->part)) return;
    r->nearest = *name;
    w->v->limit = r->any ? -1 : facet_horizon(&r->ray);
}

colli_status colli_terrain_ray(const colli_geometry *self, const local_ray *ray, colli_hit *hit)
{
    const terrain *t = (const terrain *)self;
    visitor v = {NULL, ray->from, ray->move, {0, 0, 0}, ray->limit, ray->skip_materials, 0, NULL};
    terrain_ray r = {.walk = {.t = t, .v = &v, .take = take_for_ray}, .any = !hit};
    if (!start_facet_ray(&r.ray, ray, t->options.flags & COLLI_HEIGHTFIELD_ONE_WAY))
        return COLLI_MISS;
    walk_terrain(&r.walk);
    if (r.ray.fraction < 0) return COLLI_MISS;
    if (!hit) return COLLI_HIT;
    report_facet(&r.ray, r.nearest.material, hit);
    memcpy(hit->cell, r.nearest.cell, sizeof hit->cell);
    return COLLI_HIT;
}
