/* A mover for any shape, and a slide on one geometry. */
#include "slide/mover.h"

/* Cosine with up: a one-way piece that faces up more than this is a platform. A platform blocks
 * only at contacts that face up as much, so its rim is never a wall, however round the body. */
#define PLATFORM_COSINE 0.7f

static void any_witness(const convex *body, vec3 at, const contact *c, colli_hit *hit)
{
    const convex *solid = &c->with.piece.solid;
    vec3 face = c->with.face.normal;
    if (body->kind <= CONVEX_ALIGNED_BOX && !v_is_zero(face) &&
        colli_triangle_witness(body, at, solid, &c->with.face, &c->separation, &hit->point))
        hit->surface_normal = v_scale(face, f_sign(v_dot(face, hit->normal)));
    else colli_convex_witness(body, at, solid, hit->normal, &hit->point, &hit->surface_normal);
}

static bool one_way_blocks(const mover *m, const piece *p, const clearance *c)
{
    vec3 front = colli_unit(p->front);
    float least = v_dot(front, m->up) > PLATFORM_COSINE ? PLATFORM_COSINE : ONE_WAY_COSINE;
    return !m->passes_one_way && c->gap >= -m->noise - m->one_way_depth &&
           least < v_dot(c->normal, front);
}

/* At the foot of a wedge-shaped brush, prefer the slope to the vertical bevel plane at its edge. */
static void prefer_slope(const mover *m, vec3 at, const candidate *t, float least, clearance *c)
{
    const separation widest = colli_box_widest(&m->body, at, &t->piece.solid, &t->face);
    const float stretch = v_l1_norm(widest.normal);
    if (c->gap < TOUCH_REACH * m->skin && least * m->skin * stretch < widest.gap &&
        c->gap * c->stretch + 4 * m->noise < widest.gap)
        *c = (clearance){widest.normal, widest.gap / stretch, stretch};
}

/* An edge's normal would turn a box sharply, so prefer the triangle's own plane wherever that also
 * separates the two. A sliver's plane is not reliable enough for this. */
static void prefer_face(const mover *m, vec3 at, const candidate *t, float least, clearance *c)
{
    if (t->piece.solid.planes) {
        prefer_slope(m, at, t, least, c);
        return;
    }
    clearance flat = colli_plane_clearance(&m->body, at, &t->face);
    if (least * m->skin < flat.gap && flat.gap < c->gap && !colli_is_sliver(m, t)) *c = flat;
}

const body_methods colli_any_body = {colli_clearance, colli_plane_clearance, colli_convex_extent,
                                     any_witness,     colli_triangle_plane,  one_way_blocks,
                                     prefer_face};

void colli_mover_set_body(mover *m, const convex *body)
{
    colli_aabb bounds = colli_convex_bounds(body);
    m->methods = &colli_any_body;
    m->body = *body;
    m->parts = &m->body;
    m->part_count = 1;
    m->middle = v_midpoint(bounds.min, bounds.max);
    m->half = v_scale(v_sub(bounds.max, bounds.min), 0.5f);
}

static const convex *outermost_part(const mover *m, vec3 direction)
{
    const convex *best = m->parts;
    for (const convex *part = best + 1; part < m->parts + m->part_count; part++)
        if (colli_convex_extent(part, direction) > colli_convex_extent(best, direction))
            best = part;
    return best;
}

vec3 colli_mover_support(const mover *m, vec3 direction)
{
    return colli_convex_support(outermost_part(m, direction), direction);
}

float colli_mover_extent(const mover *m, vec3 direction)
{
    return colli_convex_extent(outermost_part(m, direction), direction);
}

float colli_mover_half_size(const mover *m, vec3 direction)
{
    return 0.5f * (colli_mover_extent(m, direction) + colli_mover_extent(m, v_neg(direction)));
}

colli_status colli_slide_geometry(const colli_geometry *geometry, const colli_transform *placement,
                                  const colli_shape *shape, colli_vec3_in from, colli_vec3_in move,
                                  const colli_slide_options *options, colli_vec3_out to,
                                  colli_slide_result *result)
{
    if (!geometry) return COLLI_ERROR_NULL;
    frame place;
    convex body;
    colli_filter filter;
    TRY(colli_read_frame(placement, &place));
    TRY(colli_read_shape(shape, &body));
    TRY(colli_read_filter(options ? &options->filter : NULL, &filter));
    const placed_geometry scene = colli_placed_geometry(geometry, &place);
    mover m = {.scene = &scene.base};
    colli_mover_set_body(&m, &body);
    return colli_mover_slide(&m, from, move, options, to, result);
}
