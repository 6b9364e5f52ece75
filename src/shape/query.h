/* A caller's question about one shape, checked and made ready. */
#ifndef COLLI_SRC_QUERY_H
#define COLLI_SRC_QUERY_H

#include "shape/convex.h"

typedef struct query query;

/* What a query found at one solid. */
typedef struct finding {
    colli_status status;
    float fraction;
    separation contact;
    float delay; /* it ranks among other hits as if its fraction were larger by this */
} finding;

/* Puts a question to one solid, given relative to the query's origin. For a cast `limit` is a
 * fraction, and otherwise a distance. */
typedef finding query_test(const query *q, const convex *solid, float limit);

/* For a body that is not the same all the way: what it is, before the move, at a finding. */
typedef convex query_pose(const query *q, const convex *solid, const finding *found);

struct query {
    query_test *test;
    query_pose *pose; /* may be null */
    convex body;      /* centred on the origin; a ray has only its radius of zero */
    vec3 origin, move;
    vec3 middle, half; /* of the body's bounds */
    float size;        /* the largest coordinate of the body */
    float slop;        /* an overlap no deeper than this is a touch */
    float limit;       /* 1 for a cast; otherwise how far to look */
    enum { QUERY_RAY, QUERY_SWEEP, QUERY_NEAR } kind;
};

/* Makes a body that is already in `q` ready to be swept from `origin`. */
void colli_query_start(query *q, vec3 origin, vec3 move);

/* Turns a sweep into a search for what is within `reach`. With a reach of zero, that is what the
 * body overlaps or touches. */
void colli_query_near(query *q, float reach);

colli_status colli_read_sweep(const colli_shape *shape, colli_vec3_in from, colli_vec3_in move,
                              query *q);
colli_status colli_read_overlap(const colli_shape *shape, colli_vec3_in position, query *q);

/* A null shape is a point. */
colli_status colli_read_closest(const colli_shape *shape, colli_vec3_in position, float reach,
                                query *q);

/* triangle_cast.c: colli_convex_cast in one pass, for a round body or an aligned box that starts
 * clear of a triangle. False if that does not settle it; a miss leaves the finding alone. */
bool colli_cast_at_triangle(const query *q, const convex *triangle, float limit, finding *found);

/* The test of a search for what is near. Its limit may be minus a depth. */
query_test colli_test_near;

/* In ray.c, so that only programs with rays link it. */
void colli_query_ray(query *q, vec3 from, vec3 move);
colli_status colli_read_ray(colli_vec3_in from, colli_vec3_in move, query *q);

/* Fills in a whole hit, with no part or collider. */
void colli_query_report(const query *q, const convex *solid, const finding *found, colli_hit *hit);

#endif
