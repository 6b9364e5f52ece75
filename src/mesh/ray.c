/* Casts a ray at a mesh. SIMD decides most triangles, and colli_facet_ray the close calls. */
#include "geometry/bvh_walk.h"
#include "math/wide.h"
#include "mesh/leaf.h"
#include "shape/triangle_ray.h"

/* Where a ray crosses the planes of WIDTH triangles. */
typedef struct crossings {
    floatw facing, speed; /* the move along the normal, and its absolute value */
    floatw height;        /* the fraction at the plane, times speed */
    floatw outside;       /* minus the smallest barycentric weight, times speed */
    floatw length, rounding;
    float normal[3][WIDTH]; /* toward the ray */
    maskw narrow;           /* the triangle is too thin along the ray to trust these values */
} crossings;

HOT_INLINE vec3w wide_corners(const mesh_data *m, const mesh_leaf *leaf, int first, int corner)
{
#ifdef LANES_SCALAR
    const float *at = leaf_corner(m, leaf, first, corner);
    return v_make(at[0], at[1], at[2]);
#else
    (void)first;
    return leaf_corners(m, leaf, corner);
#endif
}

/* Returns the lanes that may be hit. The weights are Moller and Trumbore's signed volumes. */
HOT_INLINE unsigned cross_leaf(const facet_ray *f, const mesh_data *m, const mesh_leaf *leaf,
                               int first, crossings *c)
{
    vec3w a = wide_corners(m, leaf, first, 0), move = vw_splat(f->ray->move);
    vec3w ab = vw_sub(wide_corners(m, leaf, first, 1), a),
          ac = vw_sub(wide_corners(m, leaf, first, 2), a);
    a = vw_sub(a, vw_splat(f->ray->from));
    vec3w normal = vw_cross(ab, ac), moment = vw_cross(a, move);
    c->facing = vw_dot(normal, move);
    c->speed = fw_abs(c->facing);
    floatw back = fw_flip(c->facing, fw_splat(-1));
    fw_store(c->normal[0], fw_flip(normal.x, back));
    fw_store(c->normal[1], fw_flip(normal.y, back));
    fw_store(c->normal[2], fw_flip(normal.z, back));
    c->height = fw_flip(vw_dot(normal, a), c->facing);
    floatw u = fw_flip(vw_dot(moment, ac), c->facing),
           minus_v = fw_flip(vw_dot(moment, ab), c->facing);
    floatw zero = fw_splat(0);
    c->outside = fw_max(fw_max(fw_sub(zero, u), minus_v), fw_sub(fw_sub(u, minus_v), c->speed));

    c->length = fw_max(vw_largest(vw_abs(ab)), vw_largest(vw_abs(ac)));
    floatw reach = fw_add(vw_largest(vw_abs(a)), c->length);
    c->rounding = fw_mul(reach, fw_splat(FACET_ROUNDING));
    floatw sheet = fw_mul(c->length, fw_splat(4 * f->length));
    floatw slack = fw_mul(fw_add(fw_splat(f->crack), c->rounding), sheet);
    floatw thin = fw_mul(sheet, fw_mul(c->length, fw_splat(THIN_FACET / 4)));
    c->narrow = fw_less(c->speed, fw_max(thin, slack));
    maskw in_reach = maskw_and(
        fw_at_most(zero, c->height),
        fw_at_most(c->height,
                   fw_mul(c->speed, fw_splat(f_min(f->ray->limit, f->rank * (1 + BOX_ROUNDING))))));
    maskw near = maskw_and(fw_at_most(c->outside, slack), fw_less(zero, c->speed));
    return maskw_bits(maskw_and(near, maskw_or(in_reach, c->narrow)));
}

/* Records the nearest of the lanes that are certain hits. Returns the uncertain lanes. */
HOT_INLINE unsigned take_sure_lanes(facet_ray *f, const uint32_t *parts, const crossings *c,
                                    unsigned lanes)
{
    floatw zero = fw_splat(0);
    maskw blocks = fw_less(f->one_way ? c->facing : fw_sub(zero, c->height), zero);
    floatw miss = fw_mul(c->outside, c->length), crack = fw_splat(f->crack);
    maskw close = fw_at_most(miss, fw_mul(fw_add(crack, c->rounding), c->speed));
    unsigned sure = lanes & maskw_bits(maskw_and(close, blocks)) & ~maskw_bits(c->narrow);
    floatw t = fw_div(fw_abs(c->height), fw_max(c->speed, fw_splat(FLT_MIN)));
    floatw yield = fw_select(fw_at_most(miss, fw_mul(c->rounding, c->speed)),
                             fw_min(fw_mul(c->rounding, fw_splat(EDGE_YIELD)), crack), crack);
    floatw late =
        fw_add(t, fw_add(fw_mul(yield, fw_splat(f->pace)), fw_mul(t, fw_splat(BOX_ROUNDING))));
    float fractions[WIDTH], ranks[WIDTH];
    fw_store(fractions, t);
    fw_store(ranks, fw_max(fw_select(fw_less(c->outside, zero), t, late), fw_splat(f->least_rank)));
    uint64_t first = UINT64_MAX;
    for (uint32_t lane = 0; lane < WIDTH; lane++) {
        uint64_t order =
            facet_order(ranks[lane], parts[lane]) | lane | ((uint64_t)(sure >> lane & 1) - 1);
        first = order < first ? order : first;
    }
    if (first < facet_order(f->rank, f->part)) {
        size_t lane = first & (WIDTH - 1);
        f->part = parts[lane];
        f->normal = v_make(c->normal[0][lane], c->normal[1][lane], c->normal[2][lane]);
        f->rank = ranks[lane];
        f->fraction = f_min(fractions[lane], f->ray->limit);
    }
    return lanes & ~sure;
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
    facet_ray r;
    if (!m->node_count || !start_facet_ray(&r, ray, m->flags & COLLI_MESH_ONE_WAY))
        return COLLI_MISS;
    bvh_walk walk;
    colli_bvh_start(&walk, m->nodes, m->leaves, &(bvh_path){.from = ray->from, .move = ray->move});
    for (uint32_t link; (link = colli_bvh_next(&walk, facet_horizon(&r))) != 0;) {
        const mesh_leaf *leaf = &m->leaves[link >> LINK_SHIFT];
        if (ray->skip_materials) link &= ~skipped_lanes(m, leaf, ray->skip_materials);
        for (int first = 0; first < 4; first += WIDTH) {
#ifdef LANES_SCALAR
            if (!(link >> first & 1) ||
                !path_meets_lane(&walk.path, m, leaf, first, facet_horizon(&r)))
                continue;
#endif
            crossings c;
            unsigned lanes = cross_leaf(&r, m, leaf, first, &c) & link >> first;
            if (!lanes) continue;
            /* Rank no hit before its leaf's box, so that culling boxes cannot change the answer. */
            r.least_rank = colli_bvh_leaf_enter(&walk, ray->from, ray->move);
            if (facet_horizon(&r) < r.least_rank) break;
            if (!ray->side) lanes = take_sure_lanes(&r, leaf->parts + first, &c, lanes);
            for (; lanes; lanes &= lanes - 1) {
                int lane = first + first_lane(lanes);
                colli_facet_ray(&r, leaf_corner(m, leaf, lane, 0), leaf_corner(m, leaf, lane, 1),
                                leaf_corner(m, leaf, lane, 2), leaf->parts[lane]);
            }
        }
        if (!hit && r.fraction >= 0) break;
    }
    if (r.fraction < 0) return COLLI_MISS;
    if (hit) report_facet(&r, mesh_material(m, r.part), hit);
    return COLLI_HIT;
}
