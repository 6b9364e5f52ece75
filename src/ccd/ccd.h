/* Both tests are one: whether a moving polygon comes within a gap of the origin. Its corners are
 * the differences between a point of the first part and one of the second: a triangle for a vertex
 * and a face, a parallelogram for two edges. docs/ccd.md has the argument. */
#ifndef COLLI_SRC_CCD_H
#define COLLI_SRC_CCD_H

#include "math/vec.h"

#include <colli/ccd.h>

/* Absolute: more than all that underflow can lose, with coordinates up to COLLI_MAX_COORDINATE. */
#define CCD_UNDERFLOW 1e-250

typedef struct ccd_vec {
    double x, y, z;
} ccd_vec;

/* Corner i is point first[i] less point second[i]. */
typedef struct ccd_kind {
    int count;
    uint8_t first[4], second[4];
} ccd_kind;

extern const ccd_kind colli_ccd_triangle, colli_ccd_parallelogram;

/* At times 0 and 1. Each number is one subtraction away from the caller's. */
typedef struct ccd_polygon {
    int count;
    double gap;
    ccd_vec corners[2][4];
    ccd_vec sides[2][2]; /* from the first corner to the second, and to the last */
} ccd_polygon;

/* The polygon as seen from the origin at one time. A guide only: nothing rests on its accuracy. */
typedef struct ccd_view {
    ccd_vec to_rim, to_face; /* of any length */
    int side;                /* The rim is nearest on the side from this corner to the next, */
    double along;            /* so far along it. */
    bool over_face;
    double u, v; /* if so, where: in multiples of the two `sides` */
} ccd_view;

/* A time past the end: there is no contact. */
#define CCD_NEVER 2.0

static inline double ccd_min(double a, double b) { return a < b ? a : b; }
static inline double ccd_max(double a, double b) { return a > b ? a : b; }

static inline ccd_vec ccd_add(ccd_vec a, ccd_vec b)
{
    return (ccd_vec){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline ccd_vec ccd_sub(ccd_vec a, ccd_vec b)
{
    return (ccd_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline ccd_vec ccd_scale(ccd_vec a, double k)
{
    return (ccd_vec){a.x * k, a.y * k, a.z * k};
}
static inline double ccd_dot(ccd_vec a, ccd_vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double ccd_length(ccd_vec a) { return sqrt(ccd_dot(a, a)); }

static inline ccd_vec ccd_cross(ccd_vec a, ccd_vec b)
{
    return (ccd_vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline ccd_vec ccd_mix(ccd_vec a, ccd_vec b, double t)
{
    return ccd_add(ccd_scale(a, 1 - t), ccd_scale(b, t));
}

static inline ccd_vec ccd_point(const double *points, int i)
{
    return (ccd_vec){points[3 * i], points[3 * i + 1], points[3 * i + 2]};
}

/* What was found, and the last direction that was shown to part the two; zero if none was. */
typedef struct ccd_contact {
    ccd_polygon polygon;
    double time;
    ccd_vec parting;
} ccd_contact;

/* Checks its input. */
colli_status colli_ccd_advance(const ccd_kind *kind, const double *from, const double *to,
                               double gap, ccd_contact *contact);

void colli_ccd_view(const ccd_polygon *polygon, double time, ccd_view *view);

/* A normal at times 0 and 1 that, at `time`, is the view's and turns with the nearest side or face.
 * False if the nearest point is a corner, or there is no direction. */
bool colli_ccd_turning_normal(const ccd_polygon *polygon, const ccd_view *view, double time,
                              ccd_vec normals[2]);

/* proofs.c: each returns a time before which, from `time` on, there is surely no contact. It may
 * be no later than `time`. */

/* By a still plane with this normal, between the origin and the polygon. */
double colli_ccd_clear_by_plane(const ccd_polygon *polygon, ccd_vec normal, double time);

/* By a plane whose normal, of about unit length, goes evenly from the first to the second. */
double colli_ccd_clear_by_turning_plane(const ccd_polygon *polygon, const ccd_vec normals[2],
                                        double time);

/* A cubic in time, in Bernstein form, with the most that each term may be off. */
typedef struct ccd_cubic {
    double terms[4], doubts[4];
} ccd_cubic;

/* The volume that a corner and the polygon's sides span. */
void colli_ccd_volume(const ccd_polygon *polygon, ccd_cubic *volume);

/* By the polygon's own plane. */
double colli_ccd_clear_by_volume(const ccd_cubic *volume, double time);

#endif
