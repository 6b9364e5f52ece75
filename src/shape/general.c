/* The distance or the depth between any two solids. */
#include "shape/difference.h"

separation colli_convex_distance(const convex *body, vec3 at, const convex *obstacle, float enough)
{
    difference d = difference_of(body, at, obstacle);
    float radii = body->radius + obstacle->radius;
    float core_enough = enough + radii + TOUCH_ROUNDING * (f_abs(enough) + radii);
    simplex nearest;
    if (!colli_difference_closed_form(&d, core_enough) &&
        !colli_difference_nearest(&d, core_enough, &nearest))
        colli_difference_depth(&d, core_enough);
    return (separation){d.best.normal, d.best.gap - radii};
}
