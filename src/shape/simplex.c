/* The point of a simplex that is nearest to the origin.
 *
 * The direction comes from the feature itself: a face's normal, or the perpendicular to an edge. A
 * weighted sum of far corners would lose the direction to rounding just when the gap is small. */
#include "shape/difference.h"

/* The part of `a` at right angles to an edge of any length. */
HOT_INLINE vec3 off_edge(vec3 a, vec3 edge, float edge_squared)
{
    return v_along(a, edge, -v_dot(a, edge) / edge_squared);
}

vec3 colli_triangle_cross(const vec3 *a, const vec3 *b, const vec3 *c)
{
    vec3 base = v_sub(*b, *a), next = v_sub(*c, *b), rise = v_sub(*c, *a);
    float squared = v_length_squared(base), next_squared = v_length_squared(next);
    /* The base is the longer of two edges, and so at least half the longest. The rise is the
     * shorter of the other two, which rounds least. */
    if (squared < next_squared) {
        vec3 shorter = squared < v_length_squared(rise) ? base : rise;
        rise = v_neg(shorter);
        base = next;
        squared = next_squared;
    } else if (next_squared < v_length_squared(rise)) {
        rise = next;
    }
    if (squared < FLT_MIN) return v_splat(0);
    return v_cross(base, off_edge(rise, base, squared));
}

static void set_nearest(simplex *s, vec3 point)
{
    s->direction = colli_unit(point);
    s->distance = v_dot(s->direction, point);
}

static void reduce_edge(simplex *s)
{
    vec3 a = s->corners[0].at, b = s->corners[1].at, edge = v_sub(b, a);
    float squared = v_length_squared(edge), before = -v_dot(a, edge), after = v_dot(b, edge);
    if (before > 0 && after > 0 && squared > FLT_MIN) {
        /* Project twice, to remove the rounding error that the first pass left along the edge. */
        vec3 point = off_edge(before < after ? a : b, edge, squared);
        set_nearest(s, off_edge(point, edge, squared));
        return;
    }
    if (before > 0) s->corners[0] = s->corners[1];
    s->count = 1;
    set_nearest(s, s->corners[0].at);
}

static void keep_nearer(simplex *best, const simplex *other)
{
    if (other->distance < best->distance ||
        (other->count > best->count && best->distance >= other->distance))
        *best = *other;
}

static vec3 simplex_cross(const simplex *s)
{
    return colli_triangle_cross(&s->corners[0].at, &s->corners[1].at, &s->corners[2].at);
}

/* `cross` must be simplex_cross(s). */
static void reduce_triangle(simplex *s, vec3 cross)
{
    const difference_point *p = s->corners;
    vec3 normal = colli_unit(cross);
    simplex best;
    best.count = 0, best.distance = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        difference_point from = p[i], to = p[(i + 1) % 3];
        /* Within rounding, prefer the face. Otherwise the search could stall on a long diagonal. */
        vec3 outward = v_cross(v_sub(to.at, from.at), normal);
        float doubt = FLOAT_STEP * v_dot(v_abs(outward), v_abs(from.at));
        if (-doubt < v_dot(outward, from.at)) continue;
        simplex edge = {.corners = {from, to}, .count = 2};
        reduce_edge(&edge);
        keep_nearer(&best, &edge);
    }
    if (best.count) {
        *s = best;
        return;
    }
    float height = v_dot(normal, p[0].at);
    s->direction = height < 0 ? v_neg(normal) : normal;
    s->distance = f_abs(height);
}

void colli_simplex_reduce(simplex *s)
{
    COLLI_ASSERT(s->count >= 1 && s->count <= 3);
    if (s->count == 1) set_nearest(s, s->corners[0].at);
    else if (s->count == 2) reduce_edge(s);
    else reduce_triangle(s, simplex_cross(s));
}

bool colli_simplex_add(simplex *s, difference_point corner)
{
    if (s->count < 3) {
        s->corners[s->count++] = corner;
        colli_simplex_reduce(s);
        return true;
    }
    /* The origin is on the new corner's side of the old face. It is outside a new face if, seen
     * from the origin, that face winds the other way. */
    bool inner_side = v_dot(simplex_cross(s), s->corners[0].at) > 0;
    simplex best;
    best.count = 0, best.distance = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        simplex face = {.corners = {corner, s->corners[(i + 1) % 3], s->corners[i]}, .count = 3};
        vec3 cross = simplex_cross(&face);
        if ((v_dot(cross, corner.at) > 0) == inner_side) continue;
        reduce_triangle(&face, cross);
        keep_nearer(&best, &face);
    }
    if (best.count) *s = best;
    return best.count != 0;
}
