/* A ray against one triangle, leaving no crack at an edge, a vertex or a T-junction.
 *
 * It builds on the watertight test of Woop, Benthin and Wald: shear space so that the ray is an
 * axis, and take the signs of three edge functions. A near miss of an edge counts too. */
#include "shape/triangle_ray.h"

/* Puts corners, given relative to the ray's start, on a screen where the ray is the origin. There
 * z is the fraction at which the ray is level with them. A corner lands on the same spot for every
 * triangle that shares it, so no ray can slip between two. */
static void put_on_screen(vec3 move, vec3 corners[3])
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
static float graze_edges(const vec3 screen[3], float margin)
{
    float fraction = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        vec3 start = screen[i], edge = v_sub(screen[i == 2 ? 0 : i + 1], start);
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

/* Of any length. Rounding tips a thin triangle's normal along it, which its length would magnify,
 * so that part is taken out. `length` is the largest coordinate of two edges. */
static vec3 facet_normal(const float *a, const float *b, const float *c, float *length)
{
    vec3 first = v_sub(v_load(b), v_load(a)), second = v_sub(v_load(c), v_load(a));
    vec3 normal = v_cross(first, second);
    *length = v_largest(v_max(v_abs(first), v_abs(second)));
    if (v_max_norm(normal) >= THIN_FACET * *length * *length) return normal;
    vec3 along = v_max_norm(first) < *length ? second : first;
    return v_along(normal, along, -v_dot(normal, along) / v_length_squared(along));
}

/* Takes a hit that is ranked first so far, and no later than the limit at `crossing`. */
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

    /* The ray must cross the plane. One that starts on it counts as starting in front. */
    float speed = v_dot(normal, r->ray->move), height = v_dot(normal, s[0]);
    if (speed < 0 ? height > 0 : r->one_way || speed <= 0 || height <= 0) return false;
    float rounding = FACET_ROUNDING * (v_max_norm(s[0]) + length);
    float margin = r->crack + rounding;
    float crossing = f_abs(height / speed);
    bool sliver = margin * length >= v_max_norm(normal);
    if (!sliver && facet_horizon(r) < crossing) return false;
    if (speed > 0) normal = v_neg(normal);
    put_on_screen(r->ray->move, s);
    if (!sliver && surrounds_ray(s))
        return rank_facet(r, part, normal, crossing, crossing, crossing);

    /* A near miss waits until its plane is crossed, as a flush neighbour's would be. A sliver's
     * normal is mostly rounding, so it yields even to a near miss. */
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
