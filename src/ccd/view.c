/* Finds the normals that are worth trying in a proof. They come from cross products, which stay
 * accurate when the distance is far smaller than the polygon. */
#include "ccd/ccd.h"

static void ccd_view_rim(const ccd_vec corners[4], int count, ccd_view *view)
{
    double least = DBL_MAX;
    for (int i = 0; i < count; i++) {
        ccd_vec start = corners[i], side = ccd_sub(corners[i + 1 < count ? i + 1 : 0], start);
        double squared = ccd_dot(side, side), ahead = -ccd_dot(start, side), part = 0;
        ccd_vec to = start;
        if (ahead > CCD_UNDERFLOW && ahead < squared) {
            double inverse = 1 / squared;
            part = ahead * inverse;
            to = ccd_scale(ccd_cross(side, ccd_cross(start, side)), inverse);
        }
        double distance = ccd_dot(to, to);
        if (i && !(distance < least)) continue;
        least = distance;
        view->side = i;
        view->along = part;
        view->to_rim = to;
    }
}

void colli_ccd_view(const ccd_polygon *polygon, double time, ccd_view *view)
{
    ccd_vec corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = ccd_mix(polygon->corners[0][i], polygon->corners[1][i], time);
    ccd_view_rim(corners, polygon->count, view);

    ccd_vec a = ccd_mix(polygon->sides[0][0], polygon->sides[1][0], time);
    ccd_vec b = ccd_mix(polygon->sides[0][1], polygon->sides[1][1], time);
    ccd_vec normal = ccd_cross(a, b), turned = ccd_cross(normal, corners[0]);
    double whole = ccd_dot(normal, normal), u = -ccd_dot(turned, b), v = ccd_dot(turned, a);
    view->to_face = ccd_scale(normal, ccd_dot(normal, corners[0]) < 0 ? -1 : 1);
    view->over_face =
        u > 0 && v > 0 && (polygon->count == 3 ? u + v < whole : u < whole && v < whole);
    if (!view->over_face) return;
    view->u = u / whole;
    view->v = v / whole;
}

bool colli_ccd_turning_normal(const ccd_polygon *polygon, const ccd_view *view, double time,
                              ccd_vec normals[2])
{
    ccd_vec normal = view->over_face ? view->to_face : view->to_rim, rate;
    if (view->over_face) {
        const ccd_vec *first = polygon->sides[0], *last = polygon->sides[1];
        ccd_vec a = ccd_mix(first[0], last[0], time), b = ccd_mix(first[1], last[1], time);
        rate = ccd_add(ccd_cross(ccd_sub(last[0], first[0]), b),
                       ccd_cross(a, ccd_sub(last[1], first[1])));
        if (ccd_dot(ccd_cross(a, b), normal) < 0) rate = ccd_scale(rate, -1);
    } else {
        int next = view->side + 1 < polygon->count ? view->side + 1 : 0;
        ccd_vec first = ccd_sub(polygon->corners[0][next], polygon->corners[0][view->side]);
        ccd_vec last = ccd_sub(polygon->corners[1][next], polygon->corners[1][view->side]);
        ccd_vec side = ccd_mix(first, last, time);
        if (!(view->along > 0)) return false;
        /* The normal turns and stretches with the side, which is exact for planar motion. */
        ccd_vec change = ccd_scale(ccd_sub(last, first), 1 / ccd_dot(side, side));
        rate = ccd_sub(ccd_scale(normal, ccd_dot(side, change)),
                       ccd_scale(side, ccd_dot(normal, change)));
    }
    double length = ccd_length(normal);
    if (!(length * (double)COLLI_MAX_COORDINATE > ccd_length(rate))) return false;
    normal = ccd_scale(normal, 1 / length);
    rate = ccd_scale(rate, 1 / length);
    normals[0] = ccd_sub(normal, ccd_scale(rate, time));
    normals[1] = ccd_add(normal, ccd_scale(rate, 1 - time));
    return true;
}
