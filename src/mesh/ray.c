/* A ray through the tree. Lanes settle nearly every triangle, and facet.c the doubtful ones. */
#include "mesh/descent.h"
#include "mesh/facet.h"

/* Where a ray crosses the planes of four triangles, with nothing divided yet. */
typedef struct leaf_crossings {
    float speed[4], height[4]; /* the fraction is height / speed; speed is above zero */
    unsigned near;             /* the lanes that may be hit */
    unsigned sure;             /* those of them that are, at that fraction */
    unsigned square;           /* those that are crossed inside their edges */
} leaf_crossings;

/* False if no lane is near. Corners are weighed by signed volumes, as Moller and Trumbore do. */
HOT_INLINE bool cross_leaf(const facet_ray *r, const mesh_data *m, uint32_t link,
                           leaf_crossings *out)
{
    const mesh_leaf *leaf = &m->leaves[link >> LINK_SHIFT];
    vec3x4 a = leaf_corners(m, leaf, 0), move = v4_splat(r->ray->move);
    vec3x4 ab = v4_sub(leaf_corners(m, leaf, 1), a), ac = v4_sub(leaf_corners(m, leaf, 2), a);
    a = v4_sub(a, v4_splat(r->ray->from));
    vec3x4 normal = v4_cross(ab, ac), moment = v4_cross(a, move);
    f4 zero = f4_splat(0), facing = v4_dot(normal, move), speed = f4_abs(facing);
    f4 u = f4_flip(v4_dot(moment, ac), facing), minus_v = f4_flip(v4_dot(moment, ab), facing);
    f4 outside = f4_max(f4_max(f4_sub(zero, u), minus_v), f4_sub(f4_sub(u, minus_v), speed));
    f4 height = f4_flip(v4_dot(normal, a), facing);

    f4 length = f4_max(v4_largest(v4_abs(ab)), v4_largest(v4_abs(ac)));
    f4 reach = f4_add(v4_largest(v4_abs(a)), length), sheet = f4_mul(length, f4_splat(r->length));
    f4 margin = f4_add(f4_splat(r->crack), f4_mul(reach, f4_splat(FACET_ROUNDING)));
    f4 slack = f4_mul(margin, f4_mul(sheet, f4_splat(4)));
    mask4 narrow =
        f4_less(speed, f4_max(f4_mul(f4_mul(sheet, length), f4_splat(THIN_FACET)), slack));
    mask4 in_reach = mask4_and(f4_at_most(zero, height),
                               f4_at_most(height, f4_mul(speed, f4_splat(facet_horizon(r)))));
    out->near =
        link & mask4_bits(mask4_and(f4_at_most(outside, slack), mask4_or(in_reach, narrow)));
    if (!out->near) return false;

    mask4 blocks = f4_less(r->one_way ? facing : f4_sub(zero, height), zero);
    mask4 close = f4_at_most(f4_mul(outside, length), f4_mul(margin, speed));
    out->near &= mask4_bits(f4_less(zero, speed));
    out->sure = mask4_bits(mask4_and(close, blocks)) & ~mask4_bits(narrow);
    out->square = mask4_bits(f4_less(outside, zero));
    f4_store(out->speed, speed);
    f4_store(out->height, f4_abs(height));
    return true;
}

HOT_INLINE bool take_lane(facet_ray *r, const mesh_data *m, const mesh_leaf *leaf, int lane,
                          const leaf_crossings *crossings)
{
    uint32_t skip = r->ray->skip_materials;
    if (skip && mesh_material(m, leaf->parts[lane]) & skip) return false;
    if (!(crossings->sure >> lane & 1))
        return colli_facet_ray(r, leaf_corner(m, leaf, lane, 0), leaf_corner(m, leaf, lane, 1),
                               leaf_corner(m, leaf, lane, 2));
    float t = crossings->height[lane] / crossings->speed[lane];
    const float ranks[2] = {near_miss_rank(r, t), t};
    return rank_facet(r, t, t, ranks[crossings->square >> lane & 1]);
}

colli_status colli_mesh_ray(const colli_geometry *self, const local_ray *ray, colli_hit *hit)
{
    const mesh_data *m = (const mesh_data *)self;
    facet_ray r;
    if (!m->node_count || !start_facet_ray(&r, ray, m->flags & COLLI_MESH_ONE_WAY))
        return COLLI_MISS;
    descent d;
    descent_entry *top = start_descent(&d, ray->from, ray->move, v_splat(0));
    const mesh_leaf *best = NULL;
    int lane = 0;
    for (uint32_t link; (link = next_leaf(&d, &top, m->nodes, facet_horizon(&r))) != 0;) {
        leaf_crossings crossings;
        if (!cross_leaf(&r, m, link, &crossings)) continue;
        const mesh_leaf *leaf = &m->leaves[link >> LINK_SHIFT];
        for (unsigned met = crossings.near; met; met &= met - 1) {
            if (!take_lane(&r, m, leaf, first_lane(met), &crossings)) continue;
            best = leaf;
            lane = first_lane(met);
            if (ray->any || !hit) top = d.stack;
        }
    }
    if (!best) return COLLI_MISS;
    piece_name name = {.part = best->parts[lane], .material = mesh_material(m, best->parts[lane])};
    if (hit)
        colli_facet_hit(&r, leaf_corner(m, best, lane, 0), leaf_corner(m, best, lane, 1),
                        leaf_corner(m, best, lane, 2), &name, hit);
    return COLLI_HIT;
}
