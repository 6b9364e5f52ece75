/* The public calls on one shape or two. */
#include "shape/query.h"

static colli_status read_placed_shape(const colli_shape *shape, colli_vec3_in position,
                                      convex *solid)
{
    TRY(colli_read_shape(shape, solid));
    return read_vec(position, &solid->centre);
}

static colli_status query_shape(const query *q, const colli_shape *shape, colli_vec3_in position,
                                colli_hit *hit)
{
    convex solid;
    TRY(read_placed_shape(shape, position, &solid));
    solid.centre = v_sub(solid.centre, q->origin);
    finding found = q->test(q, &solid, q->limit);
    if (found.status && hit) colli_query_report(q, &solid, &found, hit);
    return found.status;
}

colli_status colli_shape_bounds(const colli_shape *shape, colli_vec3_in position,
                                colli_aabb *bounds)
{
    convex solid;
    TRY(read_placed_shape(shape, position, &solid));
    if (!bounds) return COLLI_ERROR_NULL;
    *bounds = colli_convex_bounds(&solid);
    return COLLI_OK;
}

colli_status colli_shape_ray(const colli_shape *shape, colli_vec3_in position, colli_vec3_in from,
                             colli_vec3_in move, colli_hit *hit)
{
    query q;
    TRY(colli_read_ray(from, move, &q));
    return query_shape(&q, shape, position, hit);
}

colli_status colli_shape_overlap(const colli_shape *shape, colli_vec3_in position,
                                 const colli_shape *other, colli_vec3_in other_position,
                                 colli_hit *hit)
{
    query q;
    TRY(colli_read_overlap(shape, position, &q));
    colli_status status = query_shape(&q, other, other_position, hit);
    return status > 0 ? COLLI_HIT : status;
}

colli_status colli_shape_closest(const colli_shape *shape, colli_vec3_in position,
                                 const colli_shape *other, colli_vec3_in other_position,
                                 colli_hit *hit)
{
    query q;
    TRY(colli_read_overlap(shape, position, &q));
    if (!hit) return COLLI_ERROR_NULL;
    q.limit = FLT_MAX;
    return query_shape(&q, other, other_position, hit);
}

colli_status colli_shape_sweep(const colli_shape *shape, colli_vec3_in from, colli_vec3_in move,
                               const colli_shape *other, colli_vec3_in other_from,
                               colli_vec3_in other_move, colli_hit *hit)
{
    query q;
    vec3 drift = v_splat(0);
    TRY(colli_read_sweep(shape, from, move, &q));
    if (other_move) TRY(read_vec(other_move, &drift));
    q.move = v_sub(q.move, drift);
    colli_status status = query_shape(&q, other, other_from, hit);
    if (status > 0 && hit) hit->point = v_along(hit->point, drift, hit->fraction);
    return status;
}
