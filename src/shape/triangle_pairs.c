/* Closed forms for a capsule or an aligned box against a triangle. Each lane takes one edge. */
#include "shape/edge_lanes.h"
#include "shape/sweep.h"

static clearance core_depth(const convex *body, vec3 at, const convex *obstacle)
{
    separation way_out = colli_convex_distance(body, at, obstacle, 0);
    return (clearance){way_out.normal, way_out.gap, 1};
}

clearance colli_gauge_round_triangle(const convex *body, vec3 at, const convex *obstacle,
                                     const colli_plane *face, float enough)
{
    (void)enough;
    vec3 centre = v_add(at, body->centre), half = body->axes[1];
    edge_lanes e = load_edges(obstacle, centre);
    vec3x4 edges = v4_sub(e.to, e.from);

    float height = colli_plane_distance(*face, centre), tilt = v_dot(face->normal, half);
    float lowest = f_abs(height) - f_abs(tilt);
    clearance flat = {f_less(height, 0) ? v_neg(face->normal) : face->normal, lowest - body->radius,
                      1};
    if (!f_less(lowest, 0)) {
        vec3 end = f_less(height, 0) == f_less(tilt, 0) ? v_neg(half) : half;
        if (covers_point(&e, edges, face->normal, end)) return flat;
    } else if (covers_point(&e, edges, face->normal, v_scale(half, -height / tilt))) {
        return core_depth(body, at, obstacle);
    }

    vec3x4 ways = ways_from_edges(e.from, edges, half);
    f4 squares = v4_dot(ways, ways);
    float least = f4_smallest3(squares), distance = sqrtf(least);
    /* Where an edge is as near as the plane, the face's normal is the steadier one. */
    if (!f_less(lowest + e.slack, distance) && !v_is_zero(face->normal) && !f_less(lowest, 0))
        return flat;
    if (!f_less(4 * e.slack, distance)) return core_depth(body, at, obstacle);
    vec3 way = lane_of(ways, first_lane(mask4_bits(f4_at_most(squares, f4_splat(least))) | 8));
    return (clearance){v_scale(way, 1 / distance), distance - body->radius, 1};
}

/* Across each edge and one of the box's axes. u and v are the two other axes, in cyclic order;
 * the normal is (-edge.v, edge.u) if `*side` is negative, and its opposite otherwise. */
HOT_INLINE f4 gaps_across(f4 from_u, f4 from_v, f4 edge_u, f4 edge_v, f4 opposite_u, f4 opposite_v,
                          float half_u, float half_v, bool squared, f4 *side)
{
    f4 a = f4_sub(f4_mul(edge_u, from_v), f4_mul(edge_v, from_u));
    f4 b = f4_sub(f4_mul(edge_u, opposite_v), f4_mul(edge_v, opposite_u));
    f4 size_u = f4_abs(edge_u), size_v = f4_abs(edge_v);
    f4 reach = f4_add(f4_mul(size_v, f4_splat(half_u)), f4_mul(size_u, f4_splat(half_v)));
    f4 gap = f4_sub(f4_max(f4_min(a, b), f4_sub(f4_splat(0), f4_max(a, b))), reach);
    *side = f4_add(a, b);
    /* An edge along the axis gives no direction, and so a hugely negative gap. */
    if (squared)
        return f4_div(
            f4_sub(f4_mul(gap, f4_abs(gap)), f4_splat(TINY)),
            f4_add(f4_add(f4_mul(edge_u, edge_u), f4_mul(edge_v, edge_v)), f4_splat(TINY)));
    return f4_div(f4_sub(gap, f4_splat(1e-20f)), f4_add(f4_add(size_u, size_v), f4_splat(TINY)));
}

HOT_INLINE clearance box_axis_clearance(const edge_lanes *e, vec3 half)
{
    vec3 low = v_make(f4_smallest3(e->from.x), f4_smallest3(e->from.y), f4_smallest3(e->from.z));
    vec3 high = v_make(f4_largest3(e->from.x), f4_largest3(e->from.y), f4_largest3(e->from.z));
    vec3 gaps = v_sub(v_max(low, v_neg(high)), half);
    float gap = v_largest(gaps);
    int axis = !f_less(gaps.y, gap) ? 1 : !f_less(gaps.x, gap) ? 0 : 2;
    float side = f_less(v_at(v_add(low, high), axis), 0) ? 1.0f : -1.0f;
    return (clearance){v_on_axis(axis, side), gap, 1};
}

/* With `by_distance`, the gap is the plain distance from the plane. */
static clearance box_from_triangle(const convex *body, vec3 at, const convex *obstacle,
                                   const colli_plane *face, float enough, bool by_distance)
{
    vec3 half = aligned_box_half(body);
    edge_lanes e = load_edges(obstacle, v_add(at, body->centre));
    clearance best = box_axis_clearance(&e, half);
    if (!v_is_zero(face->normal)) {
        clearance flat = box_from_plane(body, at, face);
        if (by_distance) flat.gap *= flat.stretch;
        if (!f_less(flat.gap + e.slack, best.gap)) best = flat;
    }
    if (f_less(enough, best.gap)) return best;

    vec3x4 p = e.from, d = v4_sub(e.to, e.from), q = e.opposite;
    f4 sides[3], gaps[3];
    gaps[0] = gaps_across(p.y, p.z, d.y, d.z, q.y, q.z, half.y, half.z, by_distance, &sides[0]);
    gaps[1] = gaps_across(p.z, p.x, d.z, d.x, q.z, q.x, half.z, half.x, by_distance, &sides[1]);
    gaps[2] = gaps_across(p.x, p.y, d.x, d.y, q.x, q.y, half.x, half.y, by_distance, &sides[2]);
    float most = f4_largest3(f4_max(f4_max(gaps[0], gaps[1]), gaps[2]));
    float gap = by_distance ? sqrtf(f_max(most, 0)) : most;
    if (!f_less(best.gap + e.slack, gap)) return best;

    int axis = 0;
    unsigned lanes;
    while (!(lanes = mask4_bits(f4_at_most(f4_splat(most), gaps[axis]))) && axis < 2) axis++;
    int lane = first_lane(lanes | 8);
    float side[4];
    f4_store(side, sides[axis]);
    vec3 normal = colli_unit(
        v_cross(v_on_axis(axis, f_less(side[lane], 0) ? 1.0f : -1.0f), lane_of(d, lane)));
    return (clearance){normal, gap, f_max(sum_of_sizes(normal), 1)};
}

clearance colli_gauge_box_triangle(const convex *body, vec3 at, const convex *obstacle,
                                   const colli_plane *face, float enough)
{
    return box_from_triangle(body, at, obstacle, face, enough, false);
}

separation colli_box_triangle_widest(const convex *box, vec3 at, const convex *triangle,
                                     const colli_plane *face)
{
    clearance widest = box_from_triangle(box, at, triangle, face, FLT_MAX, true);
    return (separation){widest.normal, widest.gap};
}

/* Toward a surface along one of the body's axes, or zero if that axis lies flat on it. */
static float toward_surface(float tilt, float size)
{
    return f_less(FLAT_CONTACT * size, f_abs(tilt)) ? -f_sign(tilt) : 0;
}

/* Narrows each edge to its part that lies within `half` of zero on one axis. */
HOT_INLINE void clip_edges(f4 from, f4 edges, float half, f4 *enter, f4 *leave)
{
    f4 pace = f4_div(f4_splat(1), f4_max(f4_abs(edges), f4_splat(1e-20f)));
    from = f4_flip(from, edges);
    *enter = f4_max(f4_mul(f4_sub(f4_splat(-half), from), pace), *enter);
    *leave = f4_min(f4_mul(f4_sub(f4_splat(half), from), pace), *leave);
}

/* Of the triangle's points under what the body rests on, the nearest to its middle. */
bool colli_triangle_witness(const convex *body, vec3 at, const convex *triangle,
                            const colli_plane *face, const clearance *apart, vec3 *point)
{
    vec3 n = apart->normal, half = body->axes[1], corner;
    float gap = apart->gap * apart->stretch, size = sum_of_sizes(half);
    if (body->kind == CONVEX_ROUND) {
        corner = v_scale(half, toward_surface(v_dot(n, half), size));
    } else {
        half = aligned_box_half(body);
        corner = v_mul(
            half, v_make(toward_surface(n.x, 1), toward_surface(n.y, 1), toward_surface(n.z, 1)));
    }
    *point = v_along(v_add(v_add(at, body->centre), corner), n, -(body->radius + gap));
    if (body->kind == CONVEX_ROUND && !(v_is_zero(corner) && f_less(0, size))) return true;

    edge_lanes e = load_edges(triangle, *point);
    vec3x4 edges = v4_sub(e.to, e.from);
    float tolerance = FLAT_CONTACT * size + 4 * e.slack;
    if (covers_point(&e, edges, face->normal, v_splat(0)))
        return !f_less(tolerance, f_abs(colli_plane_distance(*face, *point)));
    f4 t = f4_div(v4_dot(e.from, edges), f4_sub(f4_splat(-TINY), v4_dot(edges, edges)));
    f4 enter = f4_splat(0), leave = f4_splat(1);
    vec3x4 from = v4_add(e.from, v4_splat(corner));
    vec3 room = v_add(v_abs(half), v_splat(0.5f * tolerance));
    clip_edges(from.x, edges.x, room.x, &enter, &leave);
    clip_edges(from.y, edges.y, room.y, &enter, &leave);
    clip_edges(from.z, edges.z, room.z, &enter, &leave);
    t = f4_clamp(f4_min(f4_max(t, enter), leave), 0, 1);
    vec3x4 ways = v4_add(e.from, v4_scale(edges, t));
    f4 squares = f4_select(f4_at_most(enter, leave), v4_dot(ways, ways), f4_splat(FLT_MAX));
    vec3 aside = lane_of(
        ways, first_lane(mask4_bits(f4_at_most(squares, f4_splat(f4_smallest3(squares)))) | 8));
    *point = v_add(*point, aside);
    vec3 beyond = v_sub(v_abs(v_add(corner, aside)), v_abs(half));
    if (body->kind == CONVEX_ROUND)
        beyond =
            v_max(beyond, v_abs(v_along(aside, half, -v_dot(aside, half) / v_dot(half, half))));
    return !f_less(tolerance, f_max(v_largest(beyond), f_abs(v_dot(aside, n))));
}
