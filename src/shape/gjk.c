/* The distance between any two solids, by the method of Gilbert, Johnson and Keerthi.
 *
 * GJK keeps a simplex of up to four points of the difference. Each round adds the support point
 * toward the origin, and drops the corners that the nearest point does not need. The simplex bounds
 * the distance from above and the support plane from below; it ends when the two meet. */
#include "shape/difference.h"
#include "shape/kinds.h"

enum {
    GJK_ROUNDS = 48, /* flat faces need under ten, and two curved ones about twenty */
    GJK_STALLS = 3   /* a round may turn the normal without measurably reducing the distance */
};

difference_point colli_difference_probe(difference *d, vec3 normal)
{
    vec3 on_body = colli_convex_core_support(d->body, v_neg(normal));
    vec3 on_obstacle = colli_convex_core_support(d->obstacle, normal);
    difference_point point = {v_sub(v_add(d->offset, on_body), on_obstacle), on_body};
    d->size = v_max(d->size, v_add(v_abs(on_body), v_abs(on_obstacle)));
    float gap = v_dot(point.at, normal);
    if (d->best.gap < gap) d->best = (separation){normal, gap};
    return point;
}

/* For a triangle, start with all three corners, so a body over its face takes only one round. */
static NO_INLINE void first_simplex(difference *d, simplex *s)
{
    const vec3 *corners = d->obstacle->axes;
    bool triangle = d->obstacle->kind == CONVEX_TRIANGLE;
    vec3 normal = d->best.normal;
    if (!(d->best.gap > -FLT_MAX)) {
        vec3 guess = colli_unit(triangle ? colli_triangle_cross(corners, corners + 1, corners + 2)
                                         : d->offset);
        if (triangle && v_dot(guess, v_sub(d->offset, corners[0])) < 0) guess = v_neg(guess);
        if (!v_is_zero(guess)) normal = guess;
    }
    difference_point first = colli_difference_probe(d, normal);
    *s = (simplex){.corners = {first, first, first}, .count = triangle ? 3 : 1};
    for (int i = 0; triangle && i < 3; i++)
        s->corners[i].at = v_sub(v_add(d->offset, first.on_body), corners[i]);
    colli_simplex_reduce(s);
}

void colli_difference_try_face(difference *d)
{
    colli_difference_probe(d, colli_surface_normal(d->obstacle, d->best.normal));
}

bool colli_difference_nearest(difference *d, float enough, simplex *s)
{
    first_simplex(d, s);
    float least = s->distance;
    for (int round = 0, stalls = 0; round < GJK_ROUNDS && stalls < GJK_STALLS; round++) {
        if (d->best.gap > enough) return true;
        if (v_is_zero(s->direction)) break;
        difference_point corner = colli_difference_probe(d, s->direction);
        float gap = v_dot(corner.at, s->direction);
        if (!(gap + difference_rounding(d, s->direction) < s->distance)) {
            d->best = (separation){s->direction, gap};
            return true;
        }
        if (!colli_simplex_add(s, corner)) break;
        if (s->distance < least) least = s->distance;
        else stalls++;
    }
    colli_difference_try_face(d);
    return d->best.gap > 0;
}
