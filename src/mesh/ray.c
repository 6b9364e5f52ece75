/* A ray through the tree. Lanes sift each leaf, and facet.c judges the few triangles left. */
#include "mesh/descent.h"
#include "mesh/facet.h"

/* What facet_ray holds, in lanes. */
typedef struct ray_sieve {
    f4 from[3], shear[2], pace; /* `from` in the order across, across, along */
    f4 margin, delay;
} ray_sieve;

HOT_INLINE ray_sieve make_sieve(const facet_ray *r, const colli_aabb *bounds)
{
    const float from[3] = {r->from.x, r->from.y, r->from.z};
    vec3 farthest = v_max(v_sub(bounds->max, r->from), v_sub(r->from, bounds->min));
    float margin = 2 * facet_margin(r, v_largest(farthest));
    return (ray_sieve){
        {f4_splat(from[r->across[0]]), f4_splat(from[r->across[1]]), f4_splat(from[r->along])},
        {f4_splat(r->shear[0]), f4_splat(r->shear[1])},
        f4_splat(r->pace),
        f4_splat(margin),
        f4_splat(margin * f_abs(r->pace))};
}

HOT_INLINE vec3x4 lanes_to_screen(const ray_sieve *s, const facet_ray *r, vec3x4 corner)
{
    const f4 p[3] = {corner.x, corner.y, corner.z};
    f4 along = f4_sub(p[r->along], s->from[2]);
    return (vec3x4){f4_sub(f4_sub(p[r->across[0]], s->from[0]), f4_mul(s->shear[0], along)),
                    f4_sub(f4_sub(p[r->across[1]], s->from[1]), f4_mul(s->shear[1], along)),
                    f4_mul(along, s->pace)};
}

HOT_INLINE f4 least_of(f4 a, f4 b, f4 c) { return f4_min(f4_min(a, b), c); }
HOT_INLINE f4 most_of(f4 a, f4 b, f4 c) { return f4_max(f4_max(a, b), c); }
HOT_INLINE f4 screen_turn(vec3x4 a, vec3x4 b) { return f4_sub(f4_mul(a.x, b.y), f4_mul(a.y, b.x)); }

/* The lanes whose triangles may come within the margin of the ray. */
HOT_INLINE unsigned sift_leaf(const ray_sieve *s, const facet_ray *r, const mesh_data *m,
                              const mesh_leaf *leaf)
{
    vec3x4 a = lanes_to_screen(s, r, leaf_corners(m, leaf, 0));
    vec3x4 b = lanes_to_screen(s, r, leaf_corners(m, leaf, 1));
    vec3x4 c = lanes_to_screen(s, r, leaf_corners(m, leaf, 2));
    f4 zero = f4_splat(0);
    f4 left = least_of(a.x, b.x, c.x), right = most_of(a.x, b.x, c.x);
    f4 bottom = least_of(a.y, b.y, c.y), top = most_of(a.y, b.y, c.y);
    mask4 boxed =
        f4_at_most(f4_max(f4_max(left, bottom), f4_sub(zero, f4_min(right, top))), s->margin);

    f4 u = screen_turn(b, c), v = screen_turn(c, a), w = screen_turn(a, b);
    f4 slack = f4_mul(s->margin, f4_add(f4_sub(right, left), f4_sub(top, bottom)));
    mask4 within = f4_at_most(f4_min(most_of(u, v, w), f4_sub(zero, least_of(u, v, w))), slack);

    f4 past = f4_sub(least_of(a.z, b.z, c.z), f4_splat(facet_horizon(r)));
    mask4 in_reach = f4_at_most(f4_max(past, f4_sub(zero, most_of(a.z, b.z, c.z))), s->delay);
    return mask4_bits(mask4_and(mask4_and(boxed, within), in_reach));
}

colli_status colli_mesh_ray(const colli_geometry *self, const local_ray *ray, colli_hit *hit)
{
    const mesh_data *m = (const mesh_data *)self;
    facet_ray r;
    if (!m->node_count || !start_facet_ray(&r, ray, m->flags & COLLI_MESH_ONE_WAY))
        return COLLI_MISS;
    ray_sieve sieve = make_sieve(&r, &self->bounds);
    descent d;
    descent_entry *top = start_descent(&d, ray->from, ray->move, v_splat(0));
    uint32_t nearest = 0;
    for (uint32_t link; (link = next_leaf(&d, &top, m->nodes, facet_horizon(&r))) != 0;) {
        const mesh_leaf *leaf = &m->leaves[link >> LINK_SHIFT];
        for (unsigned met = sift_leaf(&sieve, &r, m, leaf) & link; met; met &= met - 1) {
            int lane = first_lane(met);
            if (ray->skip_materials && mesh_material(m, leaf->parts[lane]) & ray->skip_materials)
                continue;
            if (!colli_facet_ray(&r, leaf_corner(m, leaf, lane, 0), leaf_corner(m, leaf, lane, 1),
                                 leaf_corner(m, leaf, lane, 2)))
                continue;
            nearest = leaf->parts[lane];
            if (ray->any || !hit) top = d.stack;
        }
    }
    if (f_less(r.fraction, 0)) return COLLI_MISS;
    if (hit)
        colli_facet_hit(&r, &(piece_name){.part = nearest, .material = mesh_material(m, nearest)},
                        hit);
    return COLLI_HIT;
}
