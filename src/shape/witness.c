/* Finding contact points. The general method works relative to the obstacle's centre. */
#include "shape/difference.h"
#include "shape/nearest.h"
#include "shape/sweep.h"

/* Sine: an edge or a face that is tilted less than this from the contact plane lies flat on it. */
#define FLAT_CONTACT 1e-5f

/* Which end of an axis is lowest along a normal: -1 or 1, or zero if the axis lies flat. */
static float low_end(float rise, float length)
{
    uint32_t slopes = f_abs(rise) > FLAT_CONTACT * length;
    return bits_float((float_bits(-1.0f) ^ (float_bits(rise) & 0x80000000u)) & (0 - slopes));
}

/* The middle of the corner, edge or face that a round core or an aligned box rests on. */
HOT_INLINE vec3 resting_middle(const convex *body, vec3 normal)
{
    vec3 along = body->axes[1];
    if (body->kind == CONVEX_ROUND)
        return v_scale(along, low_end(v_dot(along, normal), v_max_norm(along)));
    vec3 ends = v_make(low_end(normal.x, 1), low_end(normal.y, 1), low_end(normal.z, 1));
    return v_mul(ends, aligned_box_half(body));
}

/* How far a point is outside a round core or an aligned box, roughly. */
static float beyond_core(const convex *body, vec3 point)
{
    if (body->kind != CONVEX_ROUND) return v_largest(v_sub(v_abs(point), aligned_box_half(body)));
    vec3 along = body->axes[1];
    float t = f_clamp(v_dot(point, along) / f_max(v_length_squared(along), FLT_MIN), -1, 1);
    return v_max_norm(v_along(point, along, -t));
}

/* Tries the obstacle's closest point to the middle of the body's resting feature. That point nearly
 * always lies under the feature, and is also the best single point for a flat contact. If it does
 * not, a round body uses the closest point to its whole core. */
static bool quick_witness(const difference *d, vec3 normal, float tolerance, vec3 *point)
{
    const convex *body = d->body, *obstacle = d->obstacle;
    if (!is_simple_body(body)) return false;
    vec3 middle = resting_middle(body, normal), place = v_add(d->offset, middle);
    if (obstacle->kind == CONVEX_TRIANGLE) {
        simplex s = {.count = 3};
        for (int i = 0; i < 3; i++) s.corners[i].at = v_sub(obstacle->axes[i], place);
        colli_simplex_reduce(&s);
        *point = v_along(place, s.direction, s.distance);
    } else if (!colli_closed_forms[obstacle->kind].from_round ||
               !colli_nearest_point(obstacle, place, v_splat(0), point)) {
        return false;
    }
    vec3 aside = v_sub(*point, place);
    if (v_dot(aside, normal) + tolerance >= -d->best.gap &&
        beyond_core(body, v_add(middle, v_across(aside, normal))) <= tolerance)
        return true;
    return body->kind == CONVEX_ROUND && obstacle->kind != CONVEX_TRIANGLE &&
           colli_nearest_point(obstacle, d->offset, body->axes[1], point);
}

/* The point on the body that corresponds to the simplex's nearest point, by barycentric weights. */
static vec3 blend_body_points(const simplex *s)
{
    const difference_point *p = s->corners;
    float weights[3] = {1, 0, 0}, sum = 0;
    for (int i = 0; i < s->count && s->count > 1; i++) {
        vec3 next = p[(i + 1) % s->count].at;
        if (s->count == 2) weights[i] = v_dot(next, v_sub(next, p[i].at));
        else weights[i] = v_dot(v_cross(next, v_sub(p[(i + 2) % 3].at, next)), s->direction);
    }
    for (int i = 0; i < 3; i++) sum += weights[i] = f_abs(weights[i]);
    vec3 blend = p[0].on_body;
    for (int i = 1; i < s->count && sum > 0; i++)
        blend = v_along(blend, v_sub(p[i].on_body, p[0].on_body), weights[i] / sum);
    return blend;
}

void colli_convex_witness(const convex *body, vec3 at, const convex *obstacle, vec3 normal,
                          vec3 *point, vec3 *surface_normal)
{
    difference d = difference_of(body, at, obstacle);
    colli_difference_probe(&d, normal);
    /* Lift the body along the normal. That keeps the closest points, and ends any overlap. */
    float size = colli_convex_size(body), rounding = 4 * difference_rounding(&d, normal);
    float clear = f_max(CLEAR_OFFSET * size, CLEAR_ROUNDING * v_largest(d.size));
    float lift = f_max(clear - d.best.gap, 0);
    d.offset = v_along(d.offset, normal, lift);
    d.best.gap += lift;
    vec3 found;
    if (!quick_witness(&d, normal, FLAT_CONTACT * size + rounding, &found)) {
        simplex s;
        colli_difference_nearest(&d, FLT_MAX, &s);
        found = v_along(v_add(d.offset, blend_body_points(&s)), s.direction, -s.distance);
    }
    *point = v_add(obstacle->centre, v_along(found, normal, obstacle->radius));
    *surface_normal = colli_surface_normal(obstacle, normal);
}

/* Clips an edge to the box of half sizes `room` about the origin. False if nothing is left. */
static bool clip_edge(vec3 from, vec3 edge, vec3 room, float *enter, float *leave)
{
    *enter = 0, *leave = 1;
    for (int axis = 0; axis < 3; axis++) {
        float step = v_at(edge, axis), start = f_flip(v_at(from, axis), step),
              half = v_at(room, axis);
        step = f_abs(step);
        if (half < start || start + step < -half) return false;
        if (start < -half) *enter = f_max(*enter, (-half - start) / step);
        if (half < start + step) *leave = f_min(*leave, (half - start) / step);
    }
    return *leave >= *enter;
}

/* `corner` is the middle of the body's resting edge or face, and `*point` starts under it. Moves
 * `*point` to the closest point of the triangle that is still under that edge or face. */
static NO_INLINE bool move_onto_triangle(const convex *body, const convex *triangle,
                                         const colli_plane *face, const vec3 *normal, vec3 corner,
                                         vec3 *point)
{
    const vec3 n = *normal,
               half = body->kind == CONVEX_ROUND ? body->axes[1] : aligned_box_half(body);
    vec3 c[3];
    float tolerance =
        FLAT_CONTACT * v_l1_norm(body->axes[1]) + 4 * corners_from(triangle, *point, c);
    if (colli_holds_origin(c, &face->normal))
        return f_abs(plane_distance(*face, *point)) <= tolerance;
    vec3 room = v_grow(v_abs(half), 0.5f * tolerance), aside = room;
    float least = FLT_MAX;
    for (int i = 0, last = 2; i < 3; last = i++) {
        vec3 edge = v_sub(c[i], c[last]);
        float enter, leave;
        if (!clip_edge(v_add(c[last], corner), edge, room, &enter, &leave)) continue;
        float t = f_clamp(-v_dot(c[last], edge) / (v_length_squared(edge) + TINY), enter, leave);
        vec3 way = v_along(c[last], edge, t);
        if (v_length_squared(way) < least) least = v_length_squared(way), aside = way;
    }
    *point = v_add(*point, aside);
    return least < FLT_MAX &&
           tolerance >= f_max(beyond_core(body, v_add(corner, aside)), f_abs(v_dot(aside, n)));
}

bool colli_triangle_witness(const convex *body, vec3 at, const convex *triangle,
                            const colli_plane *face, const clearance *apart, vec3 *point)
{
    const vec3 corner = resting_middle(body, apart->normal);
    const pvec on_body = p_add(p_add(p_pack(at), p_load(&body->centre)), p_pack(corner));
    p_store(point, p_along(on_body, p_load(&apart->normal),
                           -(body->radius + apart->gap * apart->stretch)));
    const bool rests_on_point =
        body->kind == CONVEX_ROUND && (!v_is_zero(corner) || v_is_zero(body->axes[1]));
    return rests_on_point ||
           move_onto_triangle(body, triangle, face, &apart->normal, corner, point);
}
