/* A ray in the space of what it is cast at. */
#ifndef COLLI_SRC_LOCAL_RAY_H
#define COLLI_SRC_LOCAL_RAY_H

#include "shape/convex.h"

/* The side that a one-way collider blocks from. */
typedef struct solid_side {
    const frame *place; /* from the ray's space to the world's */
    vec3 front;         /* in the world, of unit length */
} solid_side;

typedef struct local_ray {
    vec3 from, move;
    float limit;
    uint32_t skip_materials;
    const solid_side *side; /* null if all sides block */
} local_ray;

/* Wraps a geometry's ray function, which becomes null if this build leaves rays out. */
#define RAY_METHOD(function) (WITH_RAYS ? (function) : NULL)

/* Checks the caller's ray. Every public ray starts here, so a build without rays drops the rest. */
HOT_INLINE colli_status read_ray_vectors(colli_vec3_in from, colli_vec3_in move, vec3 *start,
                                         vec3 *displacement)
{
    if (!WITH_RAYS) return COLLI_ERROR_LEFT_OUT;
    TRY(read_vec(from, start));
    return read_vec(move, displacement);
}

/* Whether a ray passes through a one-way surface. `normal` faces the ray, at any length. */
static inline bool ray_passes(const local_ray *ray, vec3 normal)
{
    const solid_side *side = ray->side;
    return side && v_dot(colli_frame_normal(side->place, normal), side->front) <= ONE_WAY_COSINE;
}

#endif
