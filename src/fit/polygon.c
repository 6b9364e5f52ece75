/* Sutherland-Hodgman clipping, one face of a box at a time. What each face cuts off is convex and
 * outside the box, so the same cuts also subtract a box from a polygon. */
#include "fit/polygon.h"

static void polygon_add(fit_polygon *polygon, vec3 point)
{
    if (polygon->count < FIT_MAX_POLYGON_POINTS) polygon->points[polygon->count++] = point;
}

/* Keeps what is behind one face of a box, and puts the rest in `beyond`. */
static void cut_by_face(fit_polygon *polygon, const colli_obb *box, int face, fit_polygon *beyond)
{
    vec3 normal = face & 1 ? box->axes[face / 2] : v_neg(box->axes[face / 2]);
    float offset = v_dot(normal, box->centre) + v_at(box->half, face / 2) + FIT_ROUNDING;
    float heights[FIT_MAX_POLYGON_POINTS];
    bool any_beyond = false;
    for (int i = 0; i < polygon->count; i++) {
        heights[i] = v_dot(normal, polygon->points[i]) - offset;
        any_beyond |= heights[i] > 0;
    }
    beyond->count = 0;
    if (!any_beyond) return;

    fit_polygon whole = *polygon;
    polygon->count = 0;
    for (int i = 0, before = whole.count - 1; i < whole.count; before = i++) {
        if ((heights[before] > 0) != (heights[i] > 0)) {
            vec3 from = whole.points[before];
            float fraction = heights[before] / (heights[before] - heights[i]);
            vec3 crossing = v_along(from, v_sub(whole.points[i], from), fraction);
            polygon_add(polygon, crossing);
            polygon_add(beyond, crossing);
        }
        polygon_add(heights[i] > 0 ? beyond : polygon, whole.points[i]);
    }
}

bool colli_polygon_clip(fit_polygon *polygon, const colli_obb *box)
{
    fit_polygon beyond;
    for (int face = 0; face < 6 && polygon->count; face++) cut_by_face(polygon, box, face, &beyond);
    return polygon->count > 0;
}

/* Splits a polygon along the diagonal from point 0 to the middle point, and returns one half. */
static fit_polygon polygon_half(const fit_polygon *polygon, bool second)
{
    fit_polygon half = {{polygon->points[0]}, 1};
    int middle = polygon->count / 2, last = second ? polygon->count - 1 : middle;
    for (int i = second ? middle : 1; i <= last; i++) polygon_add(&half, polygon->points[i]);
    return half;
}

void colli_polygon_subtract(const fit_polygon *polygon, const colli_obb *boxes,
                            const uint16_t *indices, uint32_t count, fit_polygon_sink *sink,
                            void *user)
{
    fit_polygon rest, beyond;
    if (polygon->count > FIT_MAX_POLYGON_POINTS / 2) { /* each face of a box may add a point */
        for (int second = 0; second < 2; second++) {
            rest = polygon_half(polygon, second);
            colli_polygon_subtract(&rest, boxes, indices, count, sink, user);
        }
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        rest = *polygon;
        if (!colli_polygon_clip(&rest, &boxes[indices[i]])) continue;
        const colli_obb box = boxes[indices[i]]; /* copied, since the sink may enlarge it */
        rest = *polygon;
        for (int face = 0; face < 6; face++) {
            cut_by_face(&rest, &box, face, &beyond);
            if (beyond.count)
                colli_polygon_subtract(&beyond, boxes, indices + i + 1, count - i - 1, sink, user);
        }
        return;
    }
    sink(user, polygon);
}

vec3 colli_polygon_middle(const fit_polygon *polygon)
{
    vec3 first = polygon->points[0], sum = v_splat(0);
    for (int i = 1; i < polygon->count; i++) sum = v_add(sum, v_sub(polygon->points[i], first));
    return v_along(first, sum, 1 / (float)polygon->count);
}

vec3 colli_polygon_area(const fit_polygon *polygon)
{
    const vec3 *p = polygon->points;
    vec3 sum = v_splat(0);
    for (int i = 2; i < polygon->count; i++)
        sum = v_add(sum, v_cross(v_sub(p[i - 1], p[0]), v_sub(p[i], p[0])));
    return v_scale(sum, 0.5f);
}
