#include "judge/solid.h"

#define GAP_PRECISION 1e-8

pose pose_make(vec position, vec axis, double angle)
{
    pose p = {position, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (vec *v = p.axes; v < p.axes + 3; v++)
        *v = along(along(scale(*v, cos(angle)), cross(axis, *v), sin(angle)), axis,
                   dot(axis, *v) * (1 - cos(angle)));
    return p;
}

vec pose_direction(const pose *p, vec own)
{
    return along(along(scale(p->axes[0], own.x), p->axes[1], own.y), p->axes[2], own.z);
}

vec pose_point(const pose *p, vec own) { return add(p->position, pose_direction(p, own)); }

static vec own_direction(const pose *p, vec d)
{
    return (vec){dot(p->axes[0], d), dot(p->axes[1], d), dot(p->axes[2], d)};
}

vec pose_own_point(const pose *p, vec world) { return own_direction(p, sub(world, p->position)); }

static vec own_support(solid_kind kind, vec h, vec d)
{
    const vec stretched = {h.x * d.x, h.y * d.y, h.z * d.z};
    const vec corner = {copysign(h.x, d.x), copysign(h.y, d.y), copysign(h.z, d.z)};
    const double most = fmax(fmax(fabs(stretched.x), fabs(stretched.y)), fabs(stretched.z));
    switch (kind) {
    case SOLID_BOX: return corner;
    case SOLID_CYLINDER: return add(scale(unit(flat(d)), h.x), up(corner.y));
    case SOLID_ELLIPSOID:
        return scale((vec){h.x * stretched.x, h.y * stretched.y, h.z * stretched.z},
                     1 / length(stretched));
    case SOLID_OCTAHEDRON:
        if (fabs(stretched.y) >= most) return up(corner.y);
        return fabs(stretched.x) >= most ? (vec){corner.x, 0, 0} : (vec){0, 0, corner.z};
    default: return along(up(copysign(h.y - h.x, d.y)), d, h.x);
    }
}

/* Its farthest point along a unit vector. */
static vec support(const solid *s, vec d)
{
    if (s->kind != SOLID_TRIANGLE)
        return pose_point(&s->place, own_support(s->kind, s->half, own_direction(&s->place, d)));
    const vec *best = s->place.axes;
    for (int i = 1; i < 3; i++)
        if (dot(s->place.axes[i], d) > dot(*best, d)) best = &s->place.axes[i];
    return *best;
}

solid solid_make(solid_kind kind, vec half, pose place)
{
    solid s = {.kind = kind, .place = place, .half = half};
    s.low = (vec){support(&s, (vec){-1, 0, 0}).x, support(&s, up(-1)).y,
                  support(&s, (vec){0, 0, -1}).z};
    s.high =
        (vec){support(&s, (vec){1, 0, 0}).x, support(&s, up(1)).y, support(&s, (vec){0, 0, 1}).z};
    return s;
}

solid solid_triangle(vec a, vec b, vec c)
{
    return (solid){.kind = SOLID_TRIANGLE,
                   .place = {a, {a, b, c}},
                   .low = lowest(a, lowest(b, c)),
                   .high = highest(a, highest(b, c))};
}

solid solid_placed(const solid *own, const pose *by)
{
    pose place = {.position = pose_point(by, own->place.position)};
    for (int i = 0; i < 3; i++) place.axes[i] = pose_direction(by, own->place.axes[i]);
    return solid_make(own->kind, own->half, place);
}

solid solid_thinned(const solid *s, double margin)
{
    solid thin = *s;
    const double least = fmin(fmin(s->half.x, s->half.y), s->half.z);
    /* Each face of an octahedron is at least half of its smallest half size from the centre. */
    thin.half = s->kind == SOLID_OCTAHEDRON ? scale(s->half, fmax(1 - 2 * margin / least, 1e-9))
                                            : highest(sub(s->half, splat(margin)), splat(1e-9));
    return thin;
}

vec triangle_normal(const solid *s)
{
    const vec *corners = s->place.axes;
    return unit(cross(sub(corners[1], corners[0]), sub(corners[2], corners[0])));
}

/* Projects the origin onto the span of some points. Returns false if that lies outside their
 * hull. */
static bool nearest_among(const vec *p, int count, vec *nearest)
{
    vec edge[3], square[3], at = p[0];
    double weight[3], sum = 0;
    for (int i = 0; i + 1 < count; i++) {
        square[i] = edge[i] = sub(p[i + 1], p[0]);
        for (int k = 0; k < i; k++)
            square[i] =
                along(square[i], square[k], -dot(square[i], square[k]) / dot(square[k], square[k]));
        if (dot(square[i], square[i]) <= 1e-22 * dot(edge[i], edge[i])) return false;
    }
    for (int i = count - 2; i >= 0; i--) {
        sum += weight[i] = -dot(at, square[i]) / dot(square[i], square[i]);
        if (weight[i] < 0) return false;
        at = along(at, edge[i], weight[i]);
    }
    *nearest = at;
    return sum <= 1;
}

/* Returns the point of the simplex that is nearest the origin, and drops the corners that it does
 * not need. The last corner is the one just added. */
static vec reduce(vec points[4], int *count)
{
    vec best = points[*count - 1], kept[4] = {best};
    int kept_count = 1;
    for (int choice = 1; choice < 1 << (*count - 1); choice++) {
        vec chosen[4] = {points[*count - 1]}, nearest;
        int n = 1;
        for (int i = 0; i < *count - 1; i++)
            if (choice >> i & 1) chosen[n++] = points[i];
        if (!nearest_among(chosen, n, &nearest) || dot(nearest, nearest) >= dot(best, best))
            continue;
        best = nearest;
        for (kept_count = 0; kept_count < n; kept_count++) kept[kept_count] = chosen[kept_count];
    }
    for (*count = 0; *count < kept_count; ++*count) points[*count] = kept[*count];
    return best;
}

/* Closes in on the distance from both sides, by the method of Gilbert, Johnson and Keerthi. */
parting solid_parting(const solid *a, vec at, vec move, const solid *b, double enough)
{
    vec points[4], way = b->kind == SOLID_TRIANGLE ? triangle_normal(b) : splat(0);
    way = length(way) > 0 ? way : up(1);
    way = scale(way, copysign(1, dot(way, sub(b->place.position, add(at, a->place.position)))));
    parting best = {INFINITY, scale(way, -1)};
    for (int round = 0, count = 0; round < 60; round++) {
        points[count] = sub(support(b, scale(way, -1)),
                            add(along(at, move, dot(move, way) > 0), support(a, way)));
        const double least = dot(points[count++], way);
        if (least > enough) return (parting){least, scale(way, -1)};
        if (best.gap - least < GAP_PRECISION) break;
        const vec nearest = reduce(points, &count);
        if (count == 4 || length(nearest) < GAP_PRECISION) return (parting){0, up(1)};
        way = unit(nearest);
        if (length(nearest) < best.gap) best = (parting){length(nearest), scale(way, -1)};
    }
    return best;
}
