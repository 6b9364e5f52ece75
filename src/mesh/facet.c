/* A ray against one triangle, leaving no crack at an edge, a vertex or a T-junction. */
#include "mesh/facet.h"

/* x and y are on the ray's screen, and z is the fraction at which the ray is level with it. */
HOT_INLINE vec3 to_screen(const facet_ray *r, vec3 relative)
{
    const float p[3] = {relative.x, relative.y, relative.z};
    float along = p[r->along];
    return v_make(p[r->across[0]] - r->shear[0] * along, p[r->across[1]] - r->shear[1] * along,
                  along * r->pace);
}

/* The fraction at which the ray first passes within `margin` of an edge, or FLT_MAX. */
static NO_INLINE float graze_edges(const vec3 screen[3], float margin)
{
    float fraction = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        vec3 start = screen[i], edge = v_sub(screen[i == 2 ? 0 : i + 1], start);
        float squared = edge.x * edge.x + edge.y * edge.y;
        float toward = f_clamp(-(start.x * edge.x + start.y * edge.y), 0, squared);
        vec3 nearest = f_less(0, squared) ? v_along(start, edge, toward / squared) : start;
        if (!f_less(margin, f_max(f_abs(nearest.x), f_abs(nearest.y))))
            fraction = f_min(fraction, nearest.z);
    }
    return fraction;
}

HOT_INLINE bool surrounds_ray(const vec3 s[3])
{
    float u = s[1].x * s[2].y - s[1].y * s[2].x, v = s[2].x * s[0].y - s[2].y * s[0].x;
    float w = s[0].x * s[1].y - s[0].y * s[1].x;
    return f_less(0, f_min(f_min(u, v), w)) | f_less(f_max(f_max(u, v), w), 0);
}

bool colli_facet_ray(facet_ray *r, const float *a, const float *b, const float *c)
{
    vec3 p = v_load(a), q = v_load(b), s = v_load(c);
    vec3 first = v_sub(q, p), second = v_sub(s, p), normal = v_cross(first, second);
    p = v_sub(p, r->from), q = v_sub(q, r->from), s = v_sub(s, r->from);

    /* The ray must cross the plane. One that starts on it counts as starting in front. */
    float speed = v_dot(normal, r->move), height = v_dot(normal, p);
    bool from_front = f_less(speed, 0);
    if (from_front ? f_less(0, height) : r->one_way || !f_less(0, speed) || !f_less(0, height))
        return false;
    float crossing = f_abs(height / speed), fraction = crossing, rank;

    const vec3 screen[3] = {to_screen(r, p), to_screen(r, q), to_screen(r, s)};
    float margin = facet_margin(r, v_largest(v_max(v_max(v_abs(p), v_abs(q)), v_abs(s))));
    float delay = margin * f_abs(r->pace);
    float length = v_largest(v_max(v_abs(first), v_abs(second)));
    bool sliver = !f_less(margin * length, v_largest(v_abs(normal)));
    if (!sliver && surrounds_ray(screen)) {
        rank = crossing;
    } else {
        /* A near miss, or a sliver whose normal is mostly rounding, yields to a neighbour that is
         * hit squarely. It waits until its plane is crossed, as a flush neighbour's would be. */
        float graze = graze_edges(screen, margin);
        if (f_less(graze, -delay) || !f_less(graze, FLT_MAX)) return false;
        fraction = f_max(f_clamp(crossing, graze - delay, graze + delay), 0);
        crossing = sliver ? fraction : f_max(crossing, fraction);
        rank = crossing +
               (sliver ? 4 * delay : facet_margin(r, 0) * f_abs(r->pace) + BOX_ROUNDING * crossing);
    }
    if (f_less(r->limit, crossing) || !f_less(rank, r->rank)) return false;
    r->rank = rank;
    r->fraction = fraction;
    r->normal = from_front ? normal : v_neg(normal);
    return true;
}

void colli_facet_hit(const facet_ray *r, const piece_name *name, colli_hit *hit)
{
    vec3 normal = colli_unit(r->normal);
    *hit = (colli_hit){.fraction = r->fraction,
                       .point = v_along(r->from, r->move, r->fraction),
                       .normal = normal,
                       .surface_normal = normal,
                       .part = name->part,
                       .material = name->material,
                       .cell = {name->cell[0], name->cell[1], name->cell[2]}};
}
