#include "support/intrusion.h"

#include <math.h>

#define PRISM_SIDES 16

/* The intersection of half-spaces n . p <= d, in coordinates where the body is at the origin and
 * has a radius of 1. */
typedef struct region {
    double n[COLLI_MAX_BRUSH_PLANES + PRISM_SIDES + 2][3];
    double d[COLLI_MAX_BRUSH_PLANES + PRISM_SIDES + 2];
    int count;
} region;

static double dot3(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void region_add(region *r, double x, double y, double z, double d)
{
    double length = sqrt(x * x + y * y + z * z), *n = r->n[r->count];
    n[0] = x / length, n[1] = y / length, n[2] = z / length;
    r->d[r->count++] = d / length;
}

/* Returns the squared distance to the region. Its nearest point lies in at most three of its
 * planes, so this tries every such choice. `at` is the nearest point in the planes chosen so far,
 * and `spanned` is an orthonormal basis of their normals. */
/* NOLINTNEXTLINE(misc-no-recursion): three deep */
static double region_search(const region *r, const double at[3], double spanned[3][3], int rank,
                            int first)
{
    int broken = 0;
    while (broken < r->count && dot3(r->n[broken], at) <= r->d[broken] + 1e-9) broken++;
    if (broken == r->count) return 0;
    double least = INFINITY;
    for (int i = first; i < r->count && rank < 3; i++) {
        double *way = spanned[rank], next[3];
        for (int k = 0; k < 3; k++) {
            way[k] = r->n[i][k];
            for (int j = 0; j < rank; j++) way[k] -= dot3(r->n[i], spanned[j]) * spanned[j][k];
        }
        double length = sqrt(dot3(way, way));
        if (length < 1e-6) continue;
        double step = (r->d[i] - dot3(r->n[i], at)) / length;
        for (int k = 0; k < 3; k++) next[k] = at[k] + step * (way[k] /= length);
        least = fmin(least, step * step + region_search(r, next, spanned, rank + 1, i + 1));
    }
    return least;
}

/* The squared distance from (0, height, 0) to the region, or infinity if the region is empty. */
static double squared_distance(const region *r, double height)
{
    double spanned[3][3];
    return region_search(r, (double[3]){0, height, 0}, spanned, 0, 0);
}

/* The distance is convex along the segment, so a ternary search finds its minimum. */
static bool segment_within_one(const region *r, double reach)
{
    double low = -reach, high = reach;
    while (high - low > 1e-7) {
        double a = (2 * low + high) / 3, b = (low + 2 * high) / 3;
        if (squared_distance(r, a) < squared_distance(r, b)) high = b;
        else low = a;
    }
    return squared_distance(r, low) < 1;
}

static bool prism_meets(region *r, int sides, double apothem)
{
    for (int i = 0; i < sides; i++)
        region_add(r, cos(2 * acos(-1) * i / sides), 0, sin(2 * acos(-1) * i / sides), apothem);
    region_add(r, 0, 1, 0, 1);
    region_add(r, 0, -1, 0, 1);
    return isfinite(squared_distance(r, 0));
}

bool body_intrudes(const colli_plane *planes, uint32_t count, const colli_shape *body, int up,
                   colli_vec3 centre, double margin)
{
    bool capsule = body->kind == COLLI_SHAPE_CAPSULE, box = body->kind == COLLI_SHAPE_BOX;
    bool cylinder = body->kind == COLLI_SHAPE_CYLINDER;
    double width = body->half.x - margin, height = capsule ? width : body->half.y - margin;
    double core = capsule ? (body->half.y - body->half.x) / width : 0;
    region r;
    r.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double given[3] = {planes[i].normal.x, planes[i].normal.y, planes[i].normal.z};
        region_add(&r, given[(up + 2) % 3] * width, given[up] * height, given[(up + 1) % 3] * width,
                   planes[i].offset - dot3(given, (double[3]){centre.x, centre.y, centre.z}));
        const double *n = r.n[i];
        double reach = box        ? fabs(n[0]) + fabs(n[1]) + fabs(n[2])
                       : cylinder ? sqrt(n[0] * n[0] + n[2] * n[2]) + fabs(n[1])
                                  : 1 + core * fabs(n[1]);
        if (r.d[i] <= -reach) return false;
    }
    if (box) return prism_meets(&r, 4, 1);
    if (cylinder) return prism_meets(&r, PRISM_SIDES, cos(acos(-1) / PRISM_SIDES));
    return segment_within_one(&r, core);
}
