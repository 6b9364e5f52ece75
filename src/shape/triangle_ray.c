/* A ray against one triangle, leaving no crack at an edge, a vertex or a T-junction.
 *
 * It builds on the watertight test of Woop, Benthin and Wald: shear space so that the ray is an
 * axis, and take the signs of three edge functions. A near miss of an edge counts too. */
#include "shape/triangle_ray.h"

/* Shears corners, given relative to the ray's start, so that the ray runs along z through x = y =
 * 0. Each z is the fraction at which the ray is level with that corner. A shared corner lands on
 * the same spot for every triangle, so no ray can slip between two triangles. */
static void shear_to_ray_space(vec3 move, vec3 corners[3])
{
    vec3 size = v_abs(move);
    int along = size.z > f_max(size.x, size.y) ? 2 : size.x < size.y;
    int first = along == 0, second = 2 - (along == 2);
    const float d[3] = {move.x, move.y, move.z};
    for (int i = 0; i < 3; i++) {
        const float p[3] = {corners[i].x, corners[i].y, corners[i].z};
        float z = p[along] / d[along];
        corners[i] = v_make(p[first] - z * d[first], p[second] - z * d[second], z);
    }
}

/* The fraction at which the ray first passes within `margin` of an edge, or FLT_MAX. */
static float graze_edges(const vec3 sheared[3], float margin)
{
    float fraction = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        vec3 start = sheared[i], edge = v_sub(sheared[i == 2 ? 0 : i + 1], start);
        float squared = edge.x * edge.x + edge.y * edge.y;
        float toward = f_clamp(-(start.x * edge.x + start.y * edge.y), 0, squared);
        vec3 nearest = squared > 0 ? v_along(start, edge, toward / squared) : start;
        if (margin >= f_max(f_abs(nearest.x), f_abs(nearest.y)))
            fraction = f_min(fraction, nearest.z);
    }
    return fraction;
}

static bool surrounds_ray(const vec3 s[3])
{
    float u = s[1].x * s[2].y - s[1].y * s[2].x, v = s[2].x * s[0].y - s[2].y * s[0].x;
    float w = s[0].x * s[1].y - s[0].y * s[1].x;
    return f_min(f_min(u, v), w) > 0 || f_max(f_max(u, v), w) < 0;
}

/* A triangle's normal, of any length. Rounding tilts a thin triangle's normal along its length, so
 * that tilt is removed. `length` gets the largest coordinate of the two edges from `a`. */
static vec3 facet_normal(const float *a, const float *b, const float *c, float *length)
{
    vec3 first = v_sub(v_load(b), v_load(a)), second = v_sub(v_load(c), v_load(a));
    vec3 normal = v_cross(first, second);
    *length = v_largest(v_max(v_abs(first), v_abs(second)));
    if (v_max_norm(normal) >= THIN_FACET * *length * *length) return normal;
    vec3 along = v_max_norm(first) < *length ? second : first;
    return v_along(normal, along, -v_dot(normal, along) / v_length_squared(along));
}

/* Keeps a hit if it ranks first so far, and its `crossing` is within the ray's limit. */
static bool rank_facet(facet_ray *r, uint32_t part, vec3 normal, float fraction, float crossing,
                       float rank)
{
    rank = f_max(rank, r->least_rank);
    if (crossing > r->ray->limit || facet_order(rank, part) >= facet_order(r->rank, r->part) ||
        ray_passes(r->ray, normal))
        return false;
    r->rank = rank;
    r->part = part;
    r->fraction = fraction;
    r->normal = normal;
    return true;
}

bool colli_facet_ray(facet_ray *r, const float *a, const float *b, const float *c, uint32_t part)
{
    float length;
    vec3 from = r->ray->from, normal = facet_normal(a, b, c, &length);
    vec3 s[3] = {v_sub(v_load(a), from), v_sub(v_load(b), from), v_sub(v_load(c), from)};

    /* The ray must cross the plane. A ray that starts on the plane counts as starting in front. */
    float speed = v_dot(normal, r->ray->move), height = v_dot(normal, s[0]);
    if (speed < 0 ? height > 0 : r->one_way || speed <= 0 || height <= 0) return false;
    float rounding = FACET_ROUNDING * (v_max_norm(s[0]) + length);
    float margin = r->crack + rounding;
    float crossing = f_abs(height / speed);
    bool sliver = margin * length >= v_max_norm(normal);
    if (!sliver && facet_horizon(r) < crossing) return false;
    if (speed > 0) normal = v_neg(normal);
    shear_to_ray_space(r->ray->move, s);
    if (!sliver && surrounds_ray(s))
        return rank_facet(r, part, normal, crossing, crossing, crossing);

    /* A near miss ranks no earlier than the crossing of its plane, where a flush neighbour would be
     * hit. A sliver's normal is mostly rounding error, so a sliver ranks after even a near miss. */
    float graze = graze_edges(s, margin), delay = margin / r->length;
    if (graze < -delay || !(graze < FLT_MAX)) return false;
    float fraction = f_clamp(crossing, graze - delay, graze + delay);
    crossing = sliver ? fraction : f_max(crossing, fraction);
    if (sliver) return rank_facet(r, part, normal, fraction, crossing, crossing + 4 * delay);
    float yield = r->crack;
    if (yield > EDGE_YIELD * rounding && graze_edges(s, rounding) < FLT_MAX)
        yield = EDGE_YIELD * rounding;
    return rank_facet(r, part, normal, fraction, crossing,
                      crossing + (yield * r->pace + BOX_ROUNDING * crossing));
}
