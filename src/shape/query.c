#include "shape/query.h"

#include "shape/sweep.h"

static finding test_sweep(const query *q, const convex *solid, float limit)
{
    finding f = {0};
    if (solid->kind == CONVEX_TRIANGLE && colli_cast_at_triangle(q, solid, limit, &f)) return f;
    f.status = colli_convex_cast(&q->body, v_splat(0), q->move, solid, limit, q->slop, &f.fraction,
                                 &f.contact);
    return f;
}

finding colli_test_near(const query *q, const convex *solid, float limit)
{
    separation apart = colli_convex_separate(&q->body, v_splat(0), solid, limit);
    colli_status status = apart.gap < -q->slop ? COLLI_INSIDE : COLLI_HIT;
    return (finding){.status = apart.gap > limit ? COLLI_MISS : status, .contact = apart};
}

void colli_query_start(query *q, vec3 origin, vec3 move)
{
    /* Most bodies are round or aligned boxes, whose bounds can be read straight from the axes. */
    vec3 half = v_grow(aligned_box_half(&q->body), q->body.radius);
    q->middle = v_splat(0);
    q->size = v_largest(half);
    if (!is_simple_body(&q->body) || !v_is_zero(q->body.centre) ||
        !v_is_zero(v_make(q->body.axes[1].x, 0, q->body.axes[1].z)) || q->body.axes[1].y < 0) {
        colli_aabb box = colli_convex_bounds(&q->body);
        q->size = v_largest(v_max(v_neg(box.min), box.max));
        q->middle = v_midpoint(box.min, box.max);
        half = v_sub(box.max, q->middle);
    }
    q->test = test_sweep;
    q->pose = NULL;
    q->kind = QUERY_SWEEP;
    q->origin = origin;
    q->move = move;
    q->limit = 1;
    q->slop = TOUCH_ROUNDING * (v_max_norm(origin) + 2 * q->size);
    float lead = v_is_zero(move) ? 0 : CAST_LEAD * cast_target(q->size, q->slop);
    if (!is_simple_body(&q->body)) lead += 4 * FLOAT_STEP * v_l1_norm(move);
    q->half = v_grow(half, q->slop + lead);
}

void colli_query_near(query *q, float reach)
{
    q->test = colli_test_near;
    q->kind = QUERY_NEAR;
    q->limit = reach + q->slop;
}

colli_status colli_read_sweep(const colli_shape *shape, colli_vec3_in from, colli_vec3_in move,
                              query *q)
{
    vec3 origin, displacement;
    TRY(colli_read_shape(shape, &q->body));
    TRY(read_vec(from, &origin));
    TRY(read_vec(move, &displacement));
    colli_query_start(q, origin, displacement);
    return COLLI_OK;
}

colli_status colli_read_closest(const colli_shape *shape, colli_vec3_in position, float reach,
                                query *q)
{
    static const colli_shape point = {.kind = COLLI_SHAPE_SPHERE};
    TRY(colli_read_sweep(shape ? shape : &point, position, &point.half, q));
    TRY(check_size(reach));
    colli_query_near(q, reach);
    return COLLI_OK;
}

colli_status colli_read_overlap(const colli_shape *shape, colli_vec3_in position, query *q)
{
    return shape ? colli_read_closest(shape, position, 0, q) : COLLI_ERROR_NULL;
}

/* A fast colli_convex_witness for a simple body that just touches a triangle. False if it fails. */
static bool touch_witness(const convex *body, vec3 at, const convex *solid, vec3 normal,
                          vec3 *point, vec3 *surface_normal)
{
    if (!is_simple_body(body)) return false;
    colli_plane face = colli_triangle_plane(solid);
    *surface_normal = v_scale(face.normal, f_sign(v_dot(face.normal, normal)));
    return !v_is_zero(face.normal) &&
           colli_triangle_witness(body, at, solid, &face, &(clearance){normal, 0, 1}, point);
}

void colli_query_report(const query *q, const convex *solid, const finding *found, colli_hit *hit)
{
    vec3 normal = found->contact.normal, at = v_scale(q->move, found->fraction);
    vec3 point = v_along(at, normal, -found->contact.gap), face = normal;
    if (q->kind != QUERY_RAY) {
        bool touches = q->kind == QUERY_SWEEP && found->status == COLLI_HIT && !q->pose;
        if (!touches || !touch_witness(&q->body, at, solid, normal, &point, &face)) {
            convex body = q->pose ? q->pose(q, solid, found) : q->body;
            colli_convex_witness(&body, at, solid, normal, &point, &face);
        }
    } else if (solid->kind == CONVEX_HULL && !solid->planes) {
        face = colli_surface_normal(solid, normal);
    }
    bool inside = found->status == COLLI_INSIDE;
    colli_clear_hit(hit);
    hit->fraction = found->fraction;
    hit->distance = inside ? found->contact.gap : f_max(found->contact.gap, 0);
    hit->point = v_add(q->origin, point);
    hit->normal = normal;
    hit->surface_normal = face;
    hit->flags = inside ? COLLI_HIT_INSIDE : 0;
}
