/* The distance or the depth between any two solids. */
#include "shape/difference.h"
#include "shape/kinds.h"

static void edge_directions(const convex *solid, vec3 edges[3])
{
    for (int i = 0, last = 2; i < 3; last = i++)
        edges[i] = solid->kind == CONVEX_TRIANGLE ? v_sub(solid->axes[i], solid->axes[last])
                                                  : solid->axes[i];
}

static void probe_both_ways(difference *d, vec3 normal)
{
    if (v_dot(normal, d->offset) < 0) normal = v_neg(normal);
    colli_difference_probe(d, normal);
    /* Every other kind is symmetric about its centre, so one probe is enough. */
    if (d->body->kind == CONVEX_TRIANGLE || d->obstacle->kind == CONVEX_TRIANGLE)
        colli_difference_probe(d, v_neg(normal));
}

/* The separating axis test. Two of the six edges span each face of the difference, so the widest
 * gap is exact if the cores overlap. The test stops at the first axis that separates the cores.
 * Returns true if they overlap by more than rounding. */
static NO_INLINE bool separating_axes(difference *d)
{
    static const vec3 origin = {0, 0, 0};
    vec3 edges[6], line = {1, 0, 0};
    bool has_face = false;
    edge_directions(d->obstacle, edges);
    edge_directions(d->body, edges + 3);
    for (int j = 0; j < 6; j++) {
        if (v_is_zero(edges[j])) continue;
        line = edges[j];
        for (int i = 0; i < j; i++) {
            vec3 normal = colli_unit(colli_triangle_cross(&origin, &edges[i], &edges[j]));
            if (v_is_zero(normal)) continue;
            has_face = true;
            probe_both_ways(d, normal);
            if (d->best.gap > 0) return false;
        }
    }
    if (!has_face) probe_both_ways(d, colli_perpendicular(colli_unit(line)));
    return d->best.gap < -4 * difference_rounding(d, d->best.normal);
}

separation colli_convex_distance(const convex *body, vec3 at, const convex *obstacle, float enough)
{
    difference d = difference_of(body, at, obstacle);
    float radii = body->radius + obstacle->radius;
    float core_enough = enough + radii + TOUCH_ROUNDING * (f_abs(enough) + radii);
    simplex nearest;
    if (class_of(body)->three_edges && class_of(obstacle)->three_edges) {
        if (!separating_axes(&d) && d.best.gap <= core_enough)
            colli_difference_nearest(&d, core_enough, &nearest);
    } else if (WITH_GENERAL_SHAPES && !colli_difference_nearest(&d, core_enough, &nearest)) {
        colli_difference_depth(&d, core_enough);
    }
    return (separation){d.best.normal, d.best.gap - radii};
}
