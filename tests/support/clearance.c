#include "support/clearance.h"

#include <stdlib.h>

#define GAP_PRECISION 1e-8

judged_level judged_level_make(const colli_vec3 *corners, uint32_t count)
{
    judged_level level = {malloc(count * sizeof *level.triangles), 0};
    if (!level.triangles) abort();
    for (const colli_vec3 *p = corners; p < corners + 3 * (size_t)count; p += 3) {
        const dvec a = d_of(p[0]), b = d_of(p[1]), c = d_of(p[2]);
        const dvec n = d_cross(d_sub(b, a), d_sub(c, a));
        if (d_length(n) > 0)
            level.triangles[level.count++] = (judged_triangle){{a, b, c},
                                                               d_scale(n, 1 / d_length(n)),
                                                               d_min(a, d_min(b, c)),
                                                               d_max(a, d_max(b, c))};
    }
    return level;
}

const judged_triangle *next_near(const judged_level *level, const judged_triangle *last,
                                 const colli_shape *body, dvec at, double reach)
{
    const dvec half = d_along(d_of(body->half), (dvec){1, 1, 1}, reach);
    const dvec low = d_sub(at, half), high = d_along(at, half, 1);
    const judged_triangle *end = level->triangles + level->count;
    for (const judged_triangle *t = last ? last + 1 : level->triangles; t < end; t++)
        if (t->low.x <= high.x && t->high.x >= low.x && t->low.z <= high.z && t->high.z >= low.z &&
            t->low.y <= high.y && t->high.y >= low.y)
            return t;
    return NULL;
}

/* The body's farthest point along a unit vector. */
static dvec body_support(const colli_shape *body, dvec d)
{
    const dvec h = d_of(body->half), stretched = {h.x * d.x, h.y * d.y, h.z * d.z};
    const double level = fmax(sqrt(d.x * d.x + d.z * d.z), 1e-300);
    switch (body->kind) {
    case COLLI_SHAPE_BOX: return (dvec){copysign(h.x, d.x), copysign(h.y, d.y), copysign(h.z, d.z)};
    case COLLI_SHAPE_CYLINDER:
        return (dvec){stretched.x / level, copysign(h.y, d.y), stretched.z / level};
    case COLLI_SHAPE_ELLIPSOID:
        return d_scale((dvec){h.x * stretched.x, h.y * stretched.y, h.z * stretched.z},
                       1 / d_length(stretched));
    default: return d_along((dvec){0, copysign(h.y - h.x, d.y), 0}, d, h.x);
    }
}

/* The point nearest the origin in the span of some points, if that lies among them. */
static bool nearest_among(const dvec *p, int count, dvec *nearest)
{
    dvec edge[3], square[3], at = p[0];
    double weight[3], sum = 0;
    for (int i = 0; i + 1 < count; i++) {
        square[i] = edge[i] = d_sub(p[i + 1], p[0]);
        for (int k = 0; k < i; k++)
            square[i] = d_along(square[i], square[k],
                                -d_dot(square[i], square[k]) / d_dot(square[k], square[k]));
        if (d_dot(square[i], square[i]) <= 1e-22 * d_dot(edge[i], edge[i])) return false;
    }
    for (int i = count - 2; i >= 0; i--) {
        sum += weight[i] = -d_dot(at, square[i]) / d_dot(square[i], square[i]);
        if (weight[i] < 0) return false;
        at = d_along(at, edge[i], weight[i]);
    }
    *nearest = at;
    return sum <= 1;
}

/* Keeps those points that hold the one nearest the origin, which it returns. The last is new. */
static dvec reduce(dvec points[4], int *count)
{
    dvec best = points[*count - 1], kept[4] = {best};
    int kept_count = 1;
    for (int choice = 1; choice < 1 << (*count - 1); choice++) {
        dvec chosen[4] = {points[*count - 1]}, nearest;
        int n = 1;
        for (int i = 0; i < *count - 1; i++)
            if (choice >> i & 1) chosen[n++] = points[i];
        if (!nearest_among(chosen, n, &nearest) || d_dot(nearest, nearest) >= d_dot(best, best))
            continue;
        best = nearest;
        for (kept_count = 0; kept_count < n; kept_count++) kept[kept_count] = chosen[kept_count];
    }
    for (*count = 0; *count < kept_count; ++*count) points[*count] = kept[*count];
    return best;
}

/* Closes in on the distance from both sides, by the method of Gilbert, Johnson and Keerthi. */
double triangle_gap(const judged_triangle *t, const colli_shape *body, dvec at, dvec move,
                    double enough)
{
    dvec points[4],
        way = d_scale(t->normal, copysign(1, d_dot(t->normal, d_sub(t->corners[0], at))));
    double most = INFINITY;
    for (int round = 0, count = 0; round < 60; round++) {
        dvec corner = t->corners[0];
        for (int i = 1; i < 3; i++)
            if (d_dot(t->corners[i], way) < d_dot(corner, way)) corner = t->corners[i];
        points[count] =
            d_sub(d_sub(corner, d_along(at, move, d_dot(move, way) > 0)), body_support(body, way));
        const double least = d_dot(points[count++], way);
        if (least > enough) return least;
        if (most - least < GAP_PRECISION) break;
        const dvec nearest = reduce(points, &count);
        most = fmin(most, d_length(nearest));
        if (count == 4 || most < GAP_PRECISION) return 0;
        way = d_scale(nearest, 1 / d_length(nearest));
    }
    return most;
}

double level_gap(const judged_level *level, const colli_shape *body, dvec at, dvec move,
                 double enough)
{
    const dvec middle = d_along(at, move, 0.5);
    const double reach = d_length(move) / 2 + enough;
    for (const judged_triangle *t = NULL; (t = next_near(level, t, body, middle, reach));)
        enough = fmin(enough, triangle_gap(t, body, at, move, enough));
    return enough;
}

colli_shape body_thinned(const colli_shape *body, double margin)
{
    const float m = (float)margin;
    return colli_shape_make(body->kind, body->half.x - m, body->half.y - m, body->half.z - m);
}
