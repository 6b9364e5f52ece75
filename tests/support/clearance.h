/* Distances from an upright body to triangles, in doubles and without the library. */
#ifndef COLLI_TESTS_CLEARANCE_H
#define COLLI_TESTS_CLEARANCE_H

#include <colli/shape.h>
#include <math.h>
#include <stdbool.h>

typedef struct dvec {
    double x, y, z;
} dvec;

static inline dvec d_of(colli_vec3 v) { return (dvec){v.x, v.y, v.z}; }
static inline dvec d_along(dvec a, dvec b, double t)
{
    return (dvec){a.x + t * b.x, a.y + t * b.y, a.z + t * b.z};
}
static inline dvec d_scale(dvec v, double t) { return (dvec){t * v.x, t * v.y, t * v.z}; }
static inline dvec d_sub(dvec a, dvec b) { return d_along(a, b, -1); }
static inline double d_dot(dvec a, dvec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double d_length(dvec v) { return sqrt(d_dot(v, v)); }
static inline dvec d_cross(dvec a, dvec b)
{
    return (dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline dvec d_min(dvec a, dvec b)
{
    return (dvec){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
}
static inline dvec d_max(dvec a, dvec b)
{
    return (dvec){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}

typedef struct judged_triangle {
    dvec corners[3], normal, low, high;
} judged_triangle;

typedef struct judged_level {
    judged_triangle *triangles; /* free() this */
    uint32_t count;
} judged_level;

/* From three corners for each triangle. Those with no area are left out. */
judged_level judged_level_make(const colli_vec3 *corners, uint32_t count);

/* The first triangle after `last`, which may be null, that comes within `reach` of the body's
 * bounds; or null. */
const judged_triangle *next_near(const judged_level *level, const judged_triangle *last,
                                 const colli_shape *body, dvec at, double reach);

/* The least gap while the body moves from `at` by `move`; zero if they meet. Any gap over `enough`
 * may be given as a smaller one that is still over it. */
double triangle_gap(const judged_triangle *t, const colli_shape *body, dvec at, dvec move,
                    double enough);

/* As triangle_gap() for all of them, and at most `enough`. */
double level_gap(const judged_level *level, const colli_shape *body, dvec at, dvec move,
                 double enough);

colli_shape body_thinned(const colli_shape *body, double margin);

#endif
