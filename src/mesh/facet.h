/* One triangle of a surface, as meshes and heightfields offer it and cast rays at it. */
#ifndef COLLI_SRC_MESH_FACET_H
#define COLLI_SRC_MESH_FACET_H

#include "geometry/geometry.h"

/* Fills in all but the name. */
HOT_INLINE void triangle_piece(piece *p, vec3 a, vec3 b, vec3 c, bool one_way)
{
    p->solid = (convex){.kind = CONVEX_TRIANGLE, .axes = {a, b, c}};
    p->front = one_way ? v_cross(v_sub(b, a), v_sub(c, a)) : v_splat(0);
}

/* A ray, and its nearest hit so far. Triangles are seen from along it: a point p, relative to
 * `from`, lies at p[across[i]] - shear[i] * p[along] on a screen where the ray is the origin.
 * A corner lands on the same spot for every triangle that shares it, so none can slip between. */
typedef struct facet_ray {
    vec3 from, move;
    int along, across[2];
    float shear[2];
    float pace;     /* 1 / move[along] */
    float far_out;  /* the largest coordinate of `from` */
    float limit;    /* of the ray itself */
    float rank;     /* what a hit must beat: the last one's fraction, or a little more */
    float fraction; /* negative until there is a hit */
    vec3 normal;    /* toward the ray, of any length */
    bool one_way;
} facet_ray;

/* False for a ray that is too short to have a direction. */
HOT_INLINE bool start_facet_ray(facet_ray *r, const local_ray *ray, bool one_way)
{
    const float move[3] = {ray->move.x, ray->move.y, ray->move.z};
    vec3 size = v_abs(ray->move);
    int along = f_less(size.x, size.y);
    along += (2 - along) * f_less(f_max(size.x, size.y), size.z);
    if (f_less(f_abs(move[along]), MESH_LEAST_LENGTH)) return false;
    r->from = ray->from;
    r->move = ray->move;
    r->along = along;
    r->across[0] = along == 0;
    r->across[1] = 2 - (along == 2);
    r->pace = 1 / move[along];
    r->shear[0] = move[r->across[0]] * r->pace;
    r->shear[1] = move[r->across[1]] * r->pace;
    r->far_out = v_largest(v_abs(ray->from));
    r->limit = ray->limit;
    r->rank = FLT_MAX;
    r->fraction = -1;
    r->one_way = one_way;
    return true;
}

/* How closely the ray must pass a triangle whose corners are within `distance` on each axis. */
static inline float facet_margin(const facet_ray *r, float distance)
{
    return SEAM_WIDTH * r->far_out + (SEAM_WIDTH + BOX_ROUNDING) * distance;
}

/* No hit beyond this fraction matters any more. */
static inline float facet_horizon(const facet_ray *r) { return f_min(r->limit, r->rank); }

/* Whether the triangle is the nearest hit so far. Each corner is three floats. */
bool colli_facet_ray(facet_ray *r, const float *a, const float *b, const float *c);

/* The record of the nearest hit. */
void colli_facet_hit(const facet_ray *r, const piece_name *name, colli_hit *hit);

#endif
