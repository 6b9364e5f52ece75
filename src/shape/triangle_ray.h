/* The one test of a ray against a triangle, for meshes, heightfields and shapes. */
#ifndef COLLI_SRC_TRIANGLE_RAY_H
#define COLLI_SRC_TRIANGLE_RAY_H

#include "shape/local_ray.h"

/* Relative to a triangle's reach from the ray's start: a crack's width, plus the test's error. */
#define FACET_ROUNDING (SEAM_WIDTH + BOX_ROUNDING)

/* In units of FACET_ROUNDING: the most by which a hit on an edge ranks behind a hit inside a face.
 * Far from the origin a whole crack is millimetres, which could let a hidden surface win. */
#define EDGE_YIELD 16.0f

/* Width over length: in a thinner triangle, rounding tilts the plane enough to move a ray's hit by
 * more than 2e-5 of the length. */
#define THIN_FACET (1.0f / 256)

#define NO_RANK 1e38f /* later than any hit, and still finite when made a little larger */

/* A ray, and its nearest hit so far. */
typedef struct facet_ray {
    const local_ray *ray;
    float length;     /* the largest coordinate of the move */
    float crack;      /* the widest crack near the start; a near miss ranks this much later */
    float pace;       /* one over the length */
    float rank;       /* what a hit must beat: the best fraction so far, or a little more */
    float fraction;   /* negative until there is a hit */
    uint32_t part;    /* of the best hit; on equal ranks the lower part wins */
    float least_rank; /* a lower bound on the rank of the next hit */
    vec3 normal;      /* of the best hit, toward the ray, of any length */
    bool one_way;
} facet_ray;

/* False for a ray that is too short to have a direction. */
HOT_INLINE bool start_facet_ray(facet_ray *r, const local_ray *ray, bool one_way)
{
    float length = v_max_norm(ray->move), crack = SEAM_WIDTH * v_max_norm(ray->from);
    if (length < LEAST_LENGTH) return false;
    *r = (facet_ray){.ray = ray,
                     .length = length,
                     .crack = crack,
                     .pace = 1 / length,
                     .rank = NO_RANK,
                     .fraction = -1,
                     .one_way = one_way};
    return true;
}

/* No hit beyond this fraction matters any more. */
static inline float facet_horizon(const facet_ray *r) { return f_min(r->ray->limit, r->rank); }

/* Sorts hits by rank, which is not negative, and then by part. The two low bits are free. */
HOT_INLINE uint64_t facet_order(float rank, uint32_t part)
{
    return (uint64_t)float_bits(rank) << 33 | (uint64_t)part << 2;
}

/* Tests a triangle, and returns whether it is the nearest hit so far. Each corner is 3 floats. */
bool colli_facet_ray(facet_ray *r, const float *a, const float *b, const float *c, uint32_t part);

/* Fills in the record of the nearest hit, with no cell. */
HOT_INLINE void report_facet(const facet_ray *r, uint32_t material, colli_hit *hit)
{
    float squared = v_length_squared(r->normal), length = sqrtf(squared);
    vec3 normal = squared > LEAST_VOLUME ? v_over(r->normal, length) : colli_unit(r->normal);
    vec3 point = v_along(r->ray->from, r->ray->move, r->fraction);
    colli_clear_hit(hit);
    hit->fraction = r->fraction;
    hit->point = point;
    hit->normal = hit->surface_normal = normal;
    hit->part = r->part;
    hit->material = material;
}

#endif
