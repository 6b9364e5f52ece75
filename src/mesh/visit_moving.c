/* Emitting the triangles that a moving box touches, nearest first.
 *
 * Separating axis tests narrow down when the box can touch each of a leaf's four triangles. Any
 * axis is valid, so a poorly chosen one only culls less. Triangles that remain wait on the stack
 * among the tree's nodes, so that a nearer hit can still rule them out. */
#include "geometry/bvh_walk.h"
#include "mesh/leaf.h"

#ifdef LANES_SCALAR

void colli_mesh_visit_moving(const mesh_data *m, visitor *v)
{
    bvh_walk walk;
    colli_bvh_start(
        &walk, m->nodes, m->leaves,
        &(bvh_path){.from = v->from, .move = v->move, .half = v->half, .radius = v->radius});
    for (uint32_t link; (link = colli_bvh_next(&walk, v->limit)) != 0;) {
        const mesh_leaf *leaf = &m->leaves[link >> LINK_SHIFT];
        for (int lane = 0; lane < 4 && link >> lane & 1 && !f_less(v->limit, 0); lane++)
            if (path_meets_lane(&walk.path, m, leaf, lane, v->limit))
                colli_mesh_offer(m, leaf, lane, v);
    }
}

#else

/* Marks a link on the stack as one triangle, with its lane in the low bits. */
#define LINK_TRIANGLE 0x80000000u

/* Everything within `radius` of the box `core`. */
typedef struct moving_box {
    vec3x4 from, move, core;
    f4 radius;
    bool rounded, tall;
} moving_box;

/* Four triangles, relative to the box's start, and the interval in which the box may touch each. */
typedef struct leaf_triangles {
    vec3x4 corners[3];
    vec3x4 core; /* the box's core, plus the rounding in these corners */
    f4 enter, leave;
} leaf_triangles;

/* Keeps the fractions t at which t * speed is within `reach` of the range from `low` to `high`. */
HOT_INLINE void narrow_interval(leaf_triangles *p, f4 low, f4 high, f4 reach, f4 speed)
{
    f4 least = f4_splat(LEAST_VOLUME);
    f4 pace = f4_div(f4_flip(f4_splat(1), speed), f4_max(f4_abs(speed), least));
    reach = f4_add(reach, f4_splat(2 * LEAST_VOLUME));
    f4 first = f4_mul(f4_sub(low, reach), pace), second = f4_mul(f4_add(high, reach), pace);
    p->enter = f4_max(f4_min(first, second), p->enter);
    p->leave = f4_min(f4_max(first, second), p->leave);
}

/* How far the box reaches along a direction of any length. */
HOT_INLINE f4 reach_along(const leaf_triangles *p, const moving_box *box, vec3x4 n)
{
    f4 reach = v4_dot(v4_abs(n), p->core);
    if (!box->rounded) return reach;
    f4 length = f4_sqrt(f4_add(v4_dot(n, n), f4_splat(LEAST_VOLUME)));
    return f4_add(reach, f4_mul(box->radius, length));
}

HOT_INLINE void narrow_along(leaf_triangles *p, const moving_box *box, vec3x4 n)
{
    f4 a = v4_dot(n, p->corners[0]), b = v4_dot(n, p->corners[1]), c = v4_dot(n, p->corners[2]);
    narrow_interval(p, f4_min(f4_min(a, b), c), f4_max(f4_max(a, b), c), reach_along(p, box, n),
                    v4_dot(n, box->move));
}

/* Tests the cross product of an edge and one of the box's axes. u and v are the other two axes. */
#define NARROW_ACROSS(u, v)                                                                        \
    do {                                                                                           \
        f4 near = f4_sub(f4_mul(edge.u, start.v), f4_mul(edge.v, start.u));                        \
        f4 far = f4_sub(f4_mul(edge.u, apex.v), f4_mul(edge.v, apex.u));                           \
        narrow_interval(p, f4_min(near, far), f4_max(near, far),                                   \
                        f4_add(f4_mul(size.u, p->core.v), f4_mul(size.v, p->core.u)),              \
                        f4_sub(f4_mul(edge.u, box->move.v), f4_mul(edge.v, box->move.u)));         \
    } while (0)

/* Tests the nine edge axes. With the box's own axes and the normal, they make the answer exact. */
HOT_INLINE void narrow_for_box(leaf_triangles *p, const moving_box *box)
{
    for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        vec3x4 start = p->corners[i], apex = p->corners[k];
        vec3x4 edge = v4_sub(p->corners[j], start), size = v4_abs(edge);
        NARROW_ACROSS(x, y);
        NARROW_ACROSS(y, z);
        NARROW_ACROSS(z, x);
    }
}

HOT_INLINE f4 clamp_to_unit(f4 a) { return f4_min(f4_max(a, f4_splat(0)), f4_splat(1)); }

HOT_INLINE f4 clamp_to_size(f4 a, f4 size)
{
    return f4_min(f4_max(a, f4_sub(f4_splat(0), size)), size);
}

HOT_INLINE vec3x4 v4_select(mask4 which, vec3x4 yes, vec3x4 no)
{
    return (vec3x4){f4_select(which, yes.x, no.x), f4_select(which, yes.y, no.y),
                    f4_select(which, yes.z, no.z)};
}

/* Chooses the edge that the core lies farthest beyond. `*start` comes in as the first corner,
 * relative to the core. On return the edge runs from `*start` to `*start` minus the result. */
HOT_INLINE vec3x4 choose_edge(const moving_box *box, vec3x4 ab, vec3x4 ac, vec3x4 n, vec3x4 *start)
{
    vec3x4 from = *start;
    if (box->tall) { /* measure from the core's point that is nearest to the plane */
        f4 tilt = f4_flip(f4_max(f4_abs(n.y), f4_splat(LEAST_VOLUME)), n.y);
        from.y = f4_sub(from.y, clamp_to_size(f4_div(v4_dot(n, from), tilt), box->core.y));
    }
    /* The barycentric weights of the corners, times the squared length of the normal. */
    vec3x4 turned = v4_cross(n, from);
    f4 b = f4_sub(f4_splat(0), v4_dot(turned, ac)), c = v4_dot(turned, ab);
    mask4 opposite = f4_less(f4_sub(f4_sub(v4_dot(n, n), b), c), f4_min(b, c));
    vec3x4 skip = v4_select(opposite, ab, v4_splat(v_splat(0)));
    *start = v4_add(*start, skip);
    return v4_sub(skip, v4_select(mask4_or(opposite, f4_less(b, c)), ac, ab));
}

/* The vector from the core to an edge: exact for a ball, and close for an upright capsule. */
HOT_INLINE vec3x4 vector_to_edge(const moving_box *box, vec3x4 start, vec3x4 edge)
{
    f4 tiny = f4_splat(LEAST_VOLUME);
    f4 level = f4_add(f4_add(f4_mul(edge.x, edge.x), f4_mul(edge.z, edge.z)), tiny);
    f4 toward = f4_add(f4_mul(start.x, edge.x), f4_mul(start.z, edge.z));
    f4 rise = start.y;
    if (box->tall) {
        f4 y = f4_sub(start.y, f4_mul(edge.y, clamp_to_unit(f4_div(toward, level))));
        rise = f4_sub(rise, clamp_to_size(y, box->core.y));
    }
    toward = f4_add(toward, f4_mul(rise, edge.y));
    f4 t = clamp_to_unit(f4_div(toward, f4_add(level, f4_mul(edge.y, edge.y))));
    vec3x4 way = v4_sub(start, v4_scale(edge, t));
    if (box->tall) way.y = f4_sub(way.y, clamp_to_size(way.y, box->core.y));
    return way;
}

HOT_INLINE unsigned open_lanes(const leaf_triangles *p)
{
    return mask4_bits(f4_at_most(p->enter, p->leave));
}

/* Returns the lanes that the box may touch. `fractions` gets the earliest time for each. */
static NO_INLINE unsigned cull_leaf(const mesh_data *m, uint32_t link, const bvh_walk *d,
                                    const moving_box *box, float limit, float fractions[4])
{
    const mesh_leaf *leaf = &m->leaves[link >> LINK_SHIFT];
    vec3x4 a = leaf_corners(m, leaf, 0), b = leaf_corners(m, leaf, 1), c = leaf_corners(m, leaf, 2);
    float bounds[6][4];
    leaf_triangles p;
    box_corners(a, b, c, bounds);
    cross_slabs(d, (const float(*)[4])bounds, f4_splat(limit), &p.enter, &p.leave);
    if (!(open_lanes(&p) & link)) return 0;

    vec3x4 ab = v4_sub(b, a), ac = v4_sub(c, a);
    p.corners[0] = v4_sub(a, box->from);
    p.corners[1] = v4_sub(b, box->from);
    p.corners[2] = v4_sub(c, box->from);
    p.core = v4_add(box->core, v4_scale(v4_add(v4_abs(ab), v4_abs(ac)), f4_splat(BOX_ROUNDING)));
    vec3x4 normal = v4_cross(ab, ac);
    narrow_along(&p, box, normal);
    if (!(open_lanes(&p) & link)) return 0;

    if (box->rounded) {
        vec3x4 start = v4_sub(p.corners[0], v4_scale(box->move, p.enter));
        vec3x4 edge = choose_edge(box, ab, ac, normal, &start);
        narrow_along(&p, box, vector_to_edge(box, start, edge));
    } else {
        narrow_for_box(&p, box);
    }
    f4_store(fractions, p.enter);
    return open_lanes(&p) & link;
}

/* Inserts a triangle below the nearer entries of the stack, and above those that tie with it. If
 * the box starts inside the triangle, those entries are then never visited. */
HOT_INLINE void stack_triangle(bvh_walk *d, bvh_entry triangle)
{
    bvh_entry *at = d->top++;
    for (; at > d->stack && at[-1] >> 32 < triangle >> 32; at--) at[0] = at[-1];
    *at = triangle;
}

HOT_INLINE void emit_link(const mesh_data *m, uint32_t link, visitor *v)
{
    colli_mesh_offer(m, &m->leaves[(link ^ LINK_TRIANGLE) >> LINK_SHIFT], link & 3, v);
}

void colli_mesh_visit_moving(const mesh_data *m, visitor *v)
{
    vec3 size = v_add(v_add(v_abs(v->from), v_abs(v->move)), v->half);
    vec3 half = v_grow(v_along(v->half, size, BOX_ROUNDING), 2 * LEAST_LENGTH);
    moving_box box = {.from = v4_splat(v->from),
                      .move = v4_splat(v->move),
                      .core = v4_splat(v_sub(half, v_splat(v->radius))),
                      .radius = f4_splat(v->radius),
                      .rounded = f_less(0, v->radius),
                      .tall = f_less(half.x, half.y - 0.125f * v->radius)};
    bvh_walk d;
    colli_bvh_start(
        &d, m->nodes, m->leaves,
        &(bvh_path){.from = v->from, .move = v->move, .half = half, .radius = v->radius});
    for (uint32_t link; (link = colli_bvh_next(&d, v->limit)) != 0;) {
        if (link & LINK_TRIANGLE) {
            emit_link(m, link, v);
            continue;
        }
        float fractions[4];
        for (unsigned met = cull_leaf(m, link, &d, &box, v->limit, fractions); met;
             met &= met - 1) {
            int lane = first_lane(met);
            uint32_t triangle = (link & ~(uint32_t)LINK_LANES) | LINK_TRIANGLE | (uint32_t)lane;
            if (d.top < d.stack + BVH_SPARE)
                stack_triangle(&d, make_entry(fractions[lane], triangle));
            else if (!f_less(v->limit, fractions[lane])) emit_link(m, triangle, v);
        }
    }
}

#endif
