/* Where a contact is. Points here are relative to the obstacle's centre. */
#include "shape/difference.h"

/* Which end of an axis is lowest along a normal; zero if the axis lies flat. */
static float low_end(float rise, float length)
{
    uint32_t slopes = f_less(FLAT_CONTACT * length, f_abs(rise));
    return bits_float((float_bits(-1.0f) ^ (float_bits(rise) & 0x80000000u)) & (0 - slopes));
}

/* The middle of the corner, edge or face that a round core or an aligned box rests on. */
HOT_INLINE vec3 resting_middle(const convex *body, vec3 normal)
{
    vec3 along = body->axes[1];
    if (body->kind == CONVEX_ROUND)
        return v_scale(along, low_end(v_dot(along, normal), v_largest(v_abs(along))));
    vec3 ends = v_make(low_end(normal.x, 1), low_end(normal.y, 1), low_end(normal.z, 1));
    return v_mul(ends, aligned_box_half(body));
}

static vec3 nearest_on_piece(const convex *obstacle, vec3 point)
{
    if (obstacle->kind == CONVEX_ALIGNED_BOX) {
        vec3 half = aligned_box_half(obstacle);
        return v_min(v_max(point, v_neg(half)), half);
    }
    simplex s = {.count = 3};
    for (int i = 0; i < 3; i++) s.corners[i].at = v_sub(obstacle->axes[i], point);
    colli_simplex_reduce(&s);
    return v_along(point, s.direction, s.distance);
}

/* How far a point is outside a round core or an aligned box, roughly. */
static float beyond_core(const convex *body, vec3 point)
{
    if (body->kind != CONVEX_ROUND) return v_largest(v_sub(v_abs(point), aligned_box_half(body)));
    vec3 along = body->axes[1];
    float t = f_clamp(v_dot(point, along) / f_max(v_dot(along, along), FLT_MIN), -1, 1);
    return v_largest(v_abs(v_along(point, along, -t)));
}

/* The obstacle's point nearest to the middle of the resting feature nearly always lies under that
 * feature, and is then the most telling point of a flat contact too. */
static bool quick_witness(const difference *d, vec3 normal, float tolerance, vec3 *point)
{
    const convex *body = d->body, *obstacle = d->obstacle;
    if (body->kind > CONVEX_ALIGNED_BOX ||
        (obstacle->kind != CONVEX_TRIANGLE && obstacle->kind != CONVEX_ALIGNED_BOX))
        return false;
    vec3 middle = resting_middle(body, normal), place = v_add(d->offset, middle);
    *point = nearest_on_piece(obstacle, place);
    vec3 aside = v_sub(*point, place);
    return !f_less(v_dot(aside, normal) + tolerance, -d->best.gap) &&
           !f_less(tolerance, beyond_core(body, v_add(middle, v_across(aside, normal))));
}

/* The point of the body that the simplex's nearest point stands for. */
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
    for (int i = 1; i < s->count && f_less(0, sum); i++)
        blend = v_along(blend, v_sub(p[i].on_body, p[0].on_body), weights[i] / sum);
    return blend;
}

void colli_convex_witness(const convex *body, vec3 at, const convex *obstacle, vec3 normal,
                          vec3 *point, vec3 *surface_normal)
{
    difference d = difference_of(body, at, obstacle);
    colli_difference_probe(&d, normal);
    /* Moving the body along the normal keeps the nearest points, and takes it out of an overlap. */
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
