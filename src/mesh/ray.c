/* A ray through the tree. Lanes settle nearly every triangle, and colli_facet_ray the doubtful
 * ones. */
#include "mesh/descent.h"
#include "shape/triangle_ray.h"

typedef struct mesh_ray {
    facet_ray nearest;
    const mesh_data *mesh;
    uint32_t part; /* of the nearest hit */
} mesh_ray;

/* Where a ray crosses the planes of four triangles. */
typedef struct crossings {
    f4 facing, speed; /* along the normal, and the size of that */
    f4 height;        /* the fraction at the plane, times speed */
    f4 outside;       /* minus the least weight of a corner there, times speed */
    f4 length, rounding;
    float normal[3][4]; /* toward the ray */
    mask4 narrow;       /* seen along the ray, the triangle is too thin to trust these */
} crossings;

/* Returns the lanes that may be hit. The weights are Moller and Trumbore's signed volumes. */
HOT_INLINE unsigned cross_leaf(const mesh_ray *r, const mesh_leaf *leaf, crossings *c)
{
    const facet_ray *f = &r->nearest;
    vec3x4 a = leaf_corners(r->mesh, leaf, 0), move = v4_splat(f->ray->move);
    vec3x4 ab = v4_sub(leaf_corners(r->mesh, leaf, 1), a),
           ac = v4_sub(leaf_corners(r->mesh, leaf, 2), a);
    a = v4_sub(a, v4_splat(f->ray->from));
    vec3x4 normal = v4_cross(ab, ac), moment = v4_cross(a, move);
    c->facing = v4_dot(normal, move);
    c->speed = f4_abs(c->facing);
    f4 back = f4_flip(c->facing, f4_splat(-1));
    f4_store(c->normal[0], f4_flip(normal.x, back));
    f4_store(c->normal[1], f4_flip(normal.y, back));
    f4_store(c->normal[2], f4_flip(normal.z, back));
    c->height = f4_flip(v4_dot(normal, a), c->facing);
    f4 u = f4_flip(v4_dot(moment, ac), c->facing), minus_v = f4_flip(v4_dot(moment, ab), c->facing);
    f4 zero = f4_splat(0);
    c->outside = f4_max(f4_max(f4_sub(zero, u), minus_v), f4_sub(f4_sub(u, minus_v), c->speed));

    c->length = f4_max(v4_largest(v4_abs(ab)), v4_largest(v4_abs(ac)));
    f4 reach = f4_add(v4_largest(v4_abs(a)), c->length);
    c->rounding = f4_mul(reach, f4_splat(FACET_ROUNDING));
    f4 sheet = f4_mul(c->length, f4_splat(4 * f->length));
    f4 slack = f4_mul(f4_add(f4_splat(f->crack), c->rounding), sheet);
    f4 thin = f4_mul(sheet, f4_mul(c->length, f4_splat(THIN_FACET / 4)));
    c->narrow = f4_less(c->speed, f4_max(thin, slack));
    mask4 in_reach = mask4_and(f4_at_most(zero, c->height),
                               f4_at_most(c->height, f4_mul(c->speed, f4_splat(facet_horizon(f)))));
    mask4 near = mask4_and(f4_at_most(c->outside, slack), f4_less(zero, c->speed));
    return mask4_bits(mask4_and(near, mask4_or(in_reach, c->narrow)));
}

/* Takes the first of the lanes that are surely hit, and returns the doubtful ones that could beat
 * it. */
HOT_INLINE unsigned take_sure_lanes(mesh_ray *r, const mesh_leaf *leaf, const crossings *c,
                                    unsigned lanes)
{
    facet_ray *f = &r->nearest;
    f4 zero = f4_splat(0);
    mask4 blocks = f4_less(f->one_way ? c->facing : f4_sub(zero, c->height), zero);
    f4 miss = f4_mul(c->outside, c->length), crack = f4_splat(f->crack);
    mask4 close = f4_at_most(miss, f4_mul(f4_add(crack, c->rounding), c->speed));
    unsigned sure = lanes & mask4_bits(mask4_and(close, blocks)) & ~mask4_bits(c->narrow);
    f4 t = f4_div(f4_abs(c->height), f4_max(c->speed, f4_splat(FLT_MIN)));
    f4 yield = f4_select(f4_at_most(miss, f4_mul(c->rounding, c->speed)),
                         f4_min(f4_mul(c->rounding, f4_splat(EDGE_YIELD)), crack), crack);
    f4 late =
        f4_add(t, f4_add(f4_mul(yield, f4_splat(f->pace)), f4_mul(t, f4_splat(BOX_ROUNDING))));
    float fractions[4], ranks[4];
    f4_store(fractions, t);
    f4_store(ranks, f4_select(f4_less(c->outside, zero), t, late));
    descent_entry first = make_entry(FLT_MAX, 0);
    for (uint32_t lane = 0; lane < 4; lane++) {
        descent_entry entry = make_entry(ranks[lane], lane) | ((uint64_t)(sure >> lane & 1) - 1);
        first = entry < first ? entry : first;
    }
    if (f_less(entry_fraction(first), f->rank)) {
        size_t lane = first & 3;
        r->part = leaf->parts[lane];
        f->normal = v_make(c->normal[0][lane], c->normal[1][lane], c->normal[2][lane]);
        f->rank = entry_fraction(first);
        f->fraction = f_min(fractions[lane], f->ray->limit);
    }
    return lanes & ~sure & mask4_bits(mask4_or(c->narrow, f4_less(late, f4_splat(f->rank))));
}

static unsigned skipped_lanes(const mesh_data *m, const mesh_leaf *leaf, uint32_t skip)
{
    unsigned lanes = 0;
    for (int lane = 0; lane < 4; lane++)
        lanes |= (unsigned)((mesh_material(m, leaf->parts[lane]) & skip) != 0) << lane;
    return lanes;
}

colli_status colli_mesh_ray(const colli_geometry *self, const local_ray *ray, colli_hit *hit)
{
    const mesh_data *m = (const mesh_data *)self;
    mesh_ray r;
    r.mesh = m;
    r.part = 0;
    if (!m->node_count || !start_facet_ray(&r.nearest, ray, m->flags & COLLI_MESH_ONE_WAY))
        return COLLI_MISS;
    descent d;
    descent_entry *top = start_descent(&d, ray->from, ray->move, NULL);
    for (uint32_t link; (link = next_leaf(&d, &top, m, facet_horizon(&r.nearest))) != 0;) {
        const mesh_leaf *leaf = &m->leaves[link >> LINK_SHIFT];
        crossings c;
        unsigned lanes = cross_leaf(&r, leaf, &c) & link;
        if (!lanes) continue;
        if (ray->skip_materials) lanes &= ~skipped_lanes(m, leaf, ray->skip_materials);
        if (!ray->side) lanes = take_sure_lanes(&r, leaf, &c, lanes);
        for (; lanes; lanes &= lanes - 1) {
            int lane = first_lane(lanes);
            if (colli_facet_ray(&r.nearest, leaf_corner(m, leaf, lane, 0),
                                leaf_corner(m, leaf, lane, 1), leaf_corner(m, leaf, lane, 2)))
                r.part = leaf->parts[lane];
        }
        if ((ray->any || !hit) && !f_less(r.nearest.fraction, 0)) break;
    }
    if (f_less(r.nearest.fraction, 0)) return COLLI_MISS;
    if (hit) report_facet(&r.nearest, r.part, mesh_material(m, r.part), hit);
    return COLLI_HIT;
}
