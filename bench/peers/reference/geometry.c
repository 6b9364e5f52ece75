#include "reference/geometry.h"

triangle triangle_make(vec a, vec b, vec c)
{
    vec normal = cross(sub(b, a), sub(c, a));
    return (triangle){.corner = {a, b, c},
                      .normal = length(normal) > 1e-12 ? unit(normal) : splat(0),
                      .lo = lowest(a, lowest(b, c)),
                      .hi = highest(a, highest(b, c))};
}

double shape_reach(const subject_shape *shape, vec direction)
{
    vec h = from_floats(shape->half), d = highest(direction, scale(direction, -1));
    return shape->kind == SUBJECT_BOX ? dot(d, h) : h.x + d.y * (h.y - h.x);
}

/* Whether a point projects into the triangle, give or take a nanometre. */
static bool covers(const triangle *t, vec p)
{
    for (int i = 0; i < 3; i++) {
        vec edge = sub(t->corner[(i + 1) % 3], t->corner[i]);
        double inward = dot(cross(edge, sub(p, t->corner[i])), t->normal);
        if (inward < 0 && inward * inward > 1e-18 * dot(edge, edge)) return false;
    }
    return dot(t->normal, t->normal) > 0;
}

double triangle_ray(const triangle *t, vec from, vec move)
{
    double fraction = -triangle_height(t, from) / dot(t->normal, move);
    return fraction >= 0 && fraction <= 1 && covers(t, along(from, move, fraction)) ? fraction
                                                                                    : NO_HIT;
}

static double nearest_fraction(vec from, vec move, vec p)
{
    return dot(move, move) > 0 ? clamp(dot(sub(p, from), move) / dot(move, move), 0, 1) : 0;
}

/* Between the segments p + s u and q + t v, with s and t in [0, 1]. */
static double segment_distance(vec p, vec u, vec q, vec v)
{
    vec n = cross(u, v);
    double s = dot(n, n) > 0 ? clamp(dot(cross(sub(q, p), v), n) / dot(n, n), 0, 1) : 0;
    vec on_v = along(q, v, nearest_fraction(q, v, along(p, u, s)));
    return distance(on_v, along(p, u, nearest_fraction(p, u, on_v)));
}

static double segment_triangle_distance(const triangle *t, vec from, vec move)
{
    if (triangle_ray(t, from, move) != NO_HIT) return 0;
    double best = INFINITY;
    for (int end = 0; end < 2; end++) {
        vec p = along(from, move, end);
        if (covers(t, p)) best = lesser(best, fabs(triangle_height(t, p)));
    }
    for (int i = 0; i < 3; i++) {
        vec edge = sub(t->corner[(i + 1) % 3], t->corner[i]);
        best = lesser(best, segment_distance(from, move, t->corner[i], edge));
    }
    return best;
}

/* The gap along one axis between a box at the origin and three points. */
static double axis_gap(vec axis, vec half, const vec p[3])
{
    if (dot(axis, axis) < 1e-24) return -INFINITY;
    double a = dot(axis, p[0]), b = dot(axis, p[1]), c = dot(axis, p[2]);
    double reach = fabs(axis.x) * half.x + fabs(axis.y) * half.y + fabs(axis.z) * half.z;
    return (greater(lesser(a, lesser(b, c)), -greater(a, greater(b, c))) - reach) / length(axis);
}

static double box_clearance(const triangle *t, vec half, vec centre)
{
    static const vec axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    vec p[3];
    for (int i = 0; i < 3; i++) p[i] = sub(t->corner[i], centre);
    double best = axis_gap(t->normal, half, p);
    for (int i = 0; i < 3; i++) {
        vec edge = sub(t->corner[(i + 1) % 3], t->corner[i]);
        best = greater(best, axis_gap(axes[i], half, p));
        for (int j = 0; j < 3; j++) best = greater(best, axis_gap(cross(edge, axes[j]), half, p));
    }
    return best;
}

double triangle_clearance(const triangle *t, const subject_shape *shape, vec centre)
{
    if (shape->kind == SUBJECT_BOX) return box_clearance(t, from_floats(shape->half), centre);
    double radius = shape->half[0];
    double reach = shape->kind == SUBJECT_CAPSULE ? shape->half[1] - radius : 0;
    return segment_triangle_distance(t, sub(centre, up(reach)), up(2 * reach)) - radius;
}

/* Clearance is convex along the move, so a secant through two earlier samples never overshoots
 * the first root, and once the clearance stops falling it never falls again. */
double triangle_sweep(const triangle *t, const subject_shape *shape, vec from, vec move, double gap)
{
    const double touching = 1e-7;
    double at = 0, excess = triangle_clearance(t, shape, from) - gap, fall = length(move);
    while (excess > touching) {
        if (fall <= 0) return NO_HIT;
        double next = at + excess / fall;
        if (next > 1) return NO_HIT;
        double next_excess = triangle_clearance(t, shape, along(from, move, next)) - gap;
        fall = (excess - next_excess) / (next - at);
        at = next;
        excess = next_excess;
    }
    return at;
}
