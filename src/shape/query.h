/* A validated ray, sweep or proximity query, ready to be tested against solids. */
#ifndef COLLI_SRC_QUERY_H
#define COLLI_SRC_QUERY_H

#include "shape/convex.h"

typedef struct query query;

/* What a query found at one solid. */
typedef struct finding {
    colli_status status;
    float fraction;
    separation contact;
    float delay; /* added to the fraction when this hit is ranked against others */
} finding;

/* Tests the query against one solid, which is relative to the query's origin. `limit` is a fraction
 * for a cast, and otherwise a distance. */
typedef finding query_test(const query *q, const convex *solid, float limit);

/* For a body that changes during the move: returns its pose at a finding, not yet translated. */
typedef convex query_pose(const query *q, const convex *solid, const finding *found);

struct query {
    query_test *test;
    query_pose *pose; /* may be null */
    convex body;      /* a ray sets only `radius`, to zero */
    vec3 origin, move;
    vec3 middle, half; /* of the body's bounds */
    float size;        /* the largest coordinate of the body */
    float slop;        /* an overlap no deeper than this is a touch */
    float limit;       /* 1 for a cast; otherwise how far to look */
    enum { QUERY_RAY, QUERY_SWEEP, QUERY_NEAR } kind;
};

/* Sets up a sweep from `origin`. The caller has already filled in `q->body`. */
void colli_query_start(query *q, vec3 origin, vec3 move);

/* Turns a sweep into a search for solids within `reach`. A reach of zero finds those that the body
 * overlaps or touches. */
void colli_query_near(query *q, float reach);

colli_status colli_read_sweep(const colli_shape *shape, colli_vec3_in from, colli_vec3_in move,
                              query *q);
colli_status colli_read_overlap(const colli_shape *shape, colli_vec3_in position, query *q);

/* A null shape is a point. */
colli_status colli_read_closest(const colli_shape *shape, colli_vec3_in position, float reach,
                                query *q);

/* triangle_cast.c: a one-pass colli_convex_cast for a round body or an aligned box that starts
 * clear of a triangle. False if the full cast is needed. A miss may leave `found` unchanged. */
bool colli_cast_at_triangle(const query *q, const convex *triangle, float limit, finding *found);

/* The test for QUERY_NEAR. A negative limit accepts only overlaps at least that deep. */
query_test colli_test_near;

/* These are in ray.c, so that only programs with rays link them. */
void colli_query_ray(query *q, vec3 from, vec3 move);
colli_status colli_read_ray(colli_vec3_in from, colli_vec3_in move, query *q);

/* Fills in a whole hit, with no part or collider. */
void colli_query_report(const query *q, const convex *solid, const finding *found, colli_hit *hit);

#endif
