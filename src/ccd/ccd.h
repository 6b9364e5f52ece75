/* Vertex-face and edge-edge are the same test: does a moving polygon come within a gap of the
 * origin? The polygon is the Minkowski difference of the two parts: a triangle for a vertex and a
 * face, a parallelogram for two edges. docs/algorithms.md has the argument. */
#ifndef COLLI_SRC_CCD_H
#define COLLI_SRC_CCD_H

#include "math/vec.h"

#include <colli/ccd.h>

/* Absolute: more than all that underflow can lose, with coordinates up to COLLI_MAX_COORDINATE. */
#define CCD_UNDERFLOW 1e-250

typedef struct ccd_vec {
    double x, y, z;
} ccd_vec;

/* Corner i is point first[i] minus point second[i]. */
typedef struct ccd_kind {
    int count;
    uint8_t first[4], second[4];
} ccd_kind;

extern const ccd_kind colli_ccd_triangle, colli_ccd_parallelogram;

/* The polygon at times 0 and 1. Each number is one subtraction away from the caller's input. */
typedef struct ccd_polygon {
    int count;
    double gap;
    ccd_vec corners[2][4];
    ccd_vec sides[2][2]; /* from the first corner to the second, and to the last */
} ccd_polygon;

/* The polygon's closest features to the origin at one time. No proof rests on their accuracy. */
typedef struct ccd_view {
    ccd_vec to_rim, to_face; /* of any length */
    int side;                /* the closest side, which runs from this corner to the next */
    double along;            /* the closest point's fraction along that side */
    bool over_face;
    double u, v; /* if over the face: where, in multiples of the two `sides` */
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

/* A contact, with the last normal that was proved to separate the parts, or zero if none was. */
typedef struct ccd_contact {
    ccd_polygon polygon;
    double time;
    ccd_vec separator;
} ccd_contact;

/* Checks the input, and finds the first contact. */
colli_status colli_ccd_advance(const ccd_kind *kind, const double *from, const double *to,
                               double gap, ccd_contact *contact);

void colli_ccd_view(const ccd_polygon *polygon, double time, ccd_view *view);

/* Finds a normal, given at times 0 and 1, that matches the view's at `time` and turns with the
 * closest side or face. Returns false at a corner, or if there is no direction. */
bool colli_ccd_turning_normal(const ccd_polygon *polygon, const ccd_view *view, double time,
                              ccd_vec normals[2]);

/* proofs.c: each proof returns a time, and shows that there is no contact from `time` until then. A
 * result no later than `time` proves nothing. */

/* Proof by a still plane with this normal, between the origin and the polygon. */
double colli_ccd_clear_by_plane(const ccd_polygon *polygon, ccd_vec normal, double time);

/* Proof by a plane whose normal, of about unit length, moves linearly between the two `normals`. */
double colli_ccd_clear_by_turning_plane(const ccd_polygon *polygon, const ccd_vec normals[2],
                                        double time);

/* A cubic in time, in Bernstein form, with an error bound for each term. */
typedef struct ccd_cubic {
    double terms[4], errors[4];
} ccd_cubic;

/* The volume that a corner and the polygon's sides span. */
void colli_ccd_volume(const ccd_polygon *polygon, ccd_cubic *volume);

/* Proof by the polygon's own plane: there is no contact while the volume keeps its sign. */
double colli_ccd_clear_by_volume(const ccd_cubic *volume, double time);

#endif
