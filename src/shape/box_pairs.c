/* Closed forms for an aligned box against solids with flat faces, by separating axes. The box grows
 * by a cube (see struct clearance), so each gap is divided by its direction's L1 norm. */
#include "shape/nearest.h"
#include "shape/sweep.h"

/* Picks the world axis with the widest gap. The signs of `side` say which side the body is on. */
HOT_INLINE clearance widest_axis(vec3 gaps, vec3 side)
{
    float gap = v_largest(gaps);
    int axis = !f_less(gaps.y, gap) ? 1 : !f_less(gaps.x, gap) ? 0 : 2;
    return (clearance){v_on_axis(axis, f_less(v_at(side, axis), 0) ? -1.0f : 1.0f), gap, 1};
}

/* `direction` may have any length. */
static NO_INLINE clearance clearance_along(vec3 direction, float gap)
{
    vec3 normal = colli_unit(direction);
    return (clearance){normal, gap, f_max(v_l1_norm(normal), 1)};
}

clearance colli_clearance_box_box(const convex *body, vec3 at, const convex *obstacle,
                                  const colli_plane *face, float enough)
{
    (void)face;
    (void)enough;
    vec3 offset = v_sub(v_add(at, body->centre), obstacle->centre);
    vec3 reach = v_add(aligned_box_half(body), aligned_box_half(obstacle));
    return widest_axis(v_sub(v_abs(offset), reach), offset);
}

/* Shifts each of a hull's planes by the box's extent along it. */
clearance colli_clearance_box_planes(const convex *body, vec3 at, const convex *hull,
                                     const colli_plane *face, float enough)
{
    (void)face;
    vec3 centre = v_sub(v_add(at, body->centre), hull->centre);
    clearance best = {{0, 1, 0}, -FLT_MAX, 1};
    for (uint32_t i = 0; i < hull->plane_count && !f_less(enough, best.gap); i++) {
        colli_plane plane = hull->planes[i];
        float stretch = v_l1_norm(plane.normal);
        float gap =
            (plane_distance(plane, centre) - aligned_box_reach(body, plane.normal)) / stretch;
        if (f_less(best.gap, gap)) best = (clearance){plane.normal, gap, stretch};
    }
    return best;
}

/* ---- Solids with three edge directions, one edge per SIMD lane ---- */

/* The gap and the side along each cross product of a box axis and an edge, as [axis][edge]. */
typedef struct edge_gaps {
    float gap[3][4], side[3][4];
    floatw max_gap;
} edge_gaps;

/* Measures the gap along the cross product of a box axis and `edge`, whose coordinates are cycled
 * to make that axis x. The solid's projection starts `near` from the box's centre, on the side
 * given by the sign of `side`. With `squared`, the gap is the squared Euclidean distance. An edge
 * that is parallel to the axis gives no direction, and gets a hugely negative gap. */
HOT_INLINE void measure_edge_axis(edge_gaps *all, int axis, int lane, vec3w edge, floatw near,
                                  floatw side, vec3 half, bool squared)
{
    floatw u = fw_abs(edge.y), v = fw_abs(edge.z), tiny = fw_splat(TINY);
    floatw gap = fw_sub(near, fw_add(fw_mul(v, fw_splat(v_at(half, (axis + 1) % 3))),
                                     fw_mul(u, fw_splat(v_at(half, (axis + 2) % 3)))));
    floatw over = squared ? fw_sub(fw_mul(gap, fw_abs(gap)), tiny) : fw_sub(gap, fw_splat(1e-20f));
    gap = fw_div(over, fw_max(squared ? fw_add(fw_mul(u, u), fw_mul(v, v)) : fw_add(u, v), tiny));
    fw_store(&all->gap[axis][lane], gap);
    fw_store(&all->side[axis][lane], side);
    all->max_gap = fw_max(gap, all->max_gap);
}

/* The separating plane of the first cross product whose gap is `most`, the widest. */
static NO_INLINE clearance widest_edge_axis(const edge_gaps *all, const vec3 edges[3],
                                            float max_gap, float gap)
{
    int i = 0;
    while (i < 8 && f_less(all->gap[i / 3][i % 3], max_gap)) i++;
    vec3 axis = v_on_axis(i / 3, f_less(all->side[i / 3][i % 3], 0) ? 1.0f : -1.0f);
    return clearance_along(v_cross(axis, edges[i % 3]), gap);
}

HOT_INLINE floatw cross_x(vec3w a, vec3w b) { return fw_sub(fw_mul(a.y, b.z), fw_mul(a.z, b.y)); }

/* With `by_distance`, the gap is the Euclidean distance from the plane. */
static clearance box_from_triangle(const convex *body, vec3 at, const convex *triangle,
                                   const colli_plane *face, float enough, bool by_distance)
{
    vec3 half = aligned_box_half(body), c[3];
    float slack = corners_from(triangle, v_add(at, body->centre), c);
    vec3 low = v_min(v_min(c[0], c[1]), c[2]), high = v_max(v_max(c[0], c[1]), c[2]);
    clearance best = widest_axis(v_sub(v_max(low, v_neg(high)), half), v_neg(v_add(low, high)));
    if (!v_is_zero(face->normal)) {
        clearance flat = box_from_plane(body, at, face);
        if (by_distance) flat.gap *= flat.stretch;
        if (!f_less(flat.gap + slack, best.gap)) best = flat;
    }
    if (f_less(enough, best.gap)) return best;

    edge_gaps all;
    all.max_gap = fw_splat(-FLT_MAX);
    for (int i = 0; i < 3; i += WIDTH) {
        vec3w from = lanes_of(c, i), third = lanes_of(c, i + 2);
        vec3w edge = vw_sub(lanes_of(c, i + 1), from);
        for (int axis = 0; axis < 3; axis++) {
            floatw a = cross_x(edge, from), b = cross_x(edge, third), side = fw_add(a, b);
            floatw near = fw_min(fw_flip(a, side), fw_flip(b, side));
            measure_edge_axis(&all, axis, i, edge, near, side, half, by_distance);
            from = next_axes(from), third = next_axes(third), edge = next_axes(edge);
        }
    }
    float max_gap = fw_largest(all.max_gap), gap = by_distance ? sqrtf(f_max(max_gap, 0)) : max_gap;
    if (!f_less(best.gap + slack, gap)) return best;
    const vec3 edges[3] = {v_sub(c[1], c[0]), v_sub(c[2], c[1]), v_sub(c[0], c[2])};
    return widest_edge_axis(&all, edges, max_gap, gap);
}

clearance colli_clearance_box_triangle(const convex *body, vec3 at, const convex *obstacle,
                                       const colli_plane *face, float enough)
{
    return box_from_triangle(body, at, obstacle, face, enough, false);
}

/* The turned box may be sheared or flat. */
clearance colli_clearance_box_turned_box(const convex *body, vec3 at, const convex *box,
                                         const colli_plane *face, float enough)
{
    (void)face;
    const vec3 *axes = box->axes, half = aligned_box_half(body);
    vec3 offset = v_sub(box->centre, v_add(at, body->centre)), reach = box_reach(axes);
    clearance best = widest_axis(v_sub(v_abs(offset), v_add(half, reach)), v_neg(offset));
    float rounding = 2 * FLOAT_STEP * v_dot(v_abs(best.normal), v_add(v_abs(offset), reach));
    float widest = best.gap - rounding; /* on a tie, prefer a face's steadier normal */
    vec3 direction = v_splat(0);
    for (int i = 0; i < 3 && !f_less(enough, widest); i++) {
        vec3 n = v_cross(axes[i == 2 ? 0 : i + 1], axes[i == 0 ? 2 : i - 1]);
        float side = v_dot(n, offset), stretch = v_l1_norm(n);
        float gap = f_abs(side) - aligned_box_reach(body, n) - v_l1_norm(axes_project(axes, n));
        if (f_less(TINY, stretch) && f_less(widest, gap / stretch))
            widest = gap / stretch, direction = v_scale(n, -f_sign(side));
    }
    if (!v_is_zero(direction)) best = clearance_along(direction, widest);
    if (f_less(enough, best.gap)) return best;

    edge_gaps all;
    all.max_gap = fw_splat(-FLT_MAX);
    for (int i = 0; i < 3; i += WIDTH) {
        vec3w edge = lanes_of(axes, i), a = lanes_of(axes, i + 1), b = lanes_of(axes, i + 2);
        vec3w centre = vw_splat(offset);
        for (int axis = 0; axis < 3; axis++) {
            floatw side = cross_x(edge, centre);
            floatw width = fw_add(fw_abs(cross_x(edge, a)), fw_abs(cross_x(edge, b)));
            measure_edge_axis(&all, axis, i, edge, fw_sub(fw_abs(side), width), side, half, false);
            edge = next_axes(edge), a = next_axes(a), b = next_axes(b), centre = next_axes(centre);
        }
    }
    float max_gap = fw_largest(all.max_gap);
    rounding = 2 * FLOAT_STEP * v_dot(v_abs(best.normal), v_add(v_abs(offset), reach));
    return f_less(best.gap + rounding, max_gap) ? widest_edge_axis(&all, axes, max_gap, max_gap)
                                                : best;
}

separation colli_box_widest(const convex *box, vec3 at, const convex *obstacle,
                            const colli_plane *face)
{
    if (obstacle->kind == CONVEX_TRIANGLE) {
        clearance widest = box_from_triangle(box, at, obstacle, face, FLT_MAX, true);
        return (separation){widest.normal, widest.gap};
    }
    if (obstacle->kind == CONVEX_BOX) return colli_convex_distance(box, at, obstacle, FLT_MAX);
    vec3 centre = v_sub(v_add(at, box->centre), obstacle->centre);
    separation best = {{0, 1, 0}, -FLT_MAX};
    for (uint32_t i = 0; obstacle->planes && i < obstacle->plane_count; i++) {
        colli_plane plane = obstacle->planes[i];
        float gap = plane_distance(plane, centre) - aligned_box_reach(box, plane.normal);
        if (f_less(best.gap, gap)) best = (separation){plane.normal, gap};
    }
    return best;
}
