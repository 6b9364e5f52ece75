/* The calls for floats. Floats convert to doubles exactly, so the same guarantee holds. */
#include "ccd/ccd.h"

static vec3 ccd_to_floats(ccd_vec a) { return v_make((float)a.x, (float)a.y, (float)a.z); }

/* Normalises a vector. Zero stays zero. */
static vec3 ccd_direction(ccd_vec a)
{
    double size = fabs(a.x) + fabs(a.y) + fabs(a.z);
    return size > DBL_MIN ? colli_unit(ccd_to_floats(ccd_scale(a, 1 / size))) : v_splat(0);
}

/* Maps a point of the polygon back to one part. `taken` lists that part's point for each corner.
 * The point is `u` of the way from corner `from` to `next`, plus `v` of the way to the last. */
static ccd_vec ccd_place(const ccd_vec points[4], const uint8_t *taken, int from, int next,
                         double u, double v)
{
    ccd_vec origin = points[taken[from]];
    return ccd_add(origin, ccd_add(ccd_scale(ccd_sub(points[taken[next]], origin), u),
                                   ccd_scale(ccd_sub(points[taken[3]], origin), v)));
}

/* Returns the distance, and finds the second part's closest point. Clears `view->over_face` if the
 * rim is closer than the face, as can happen for a sliver. */
static double ccd_nearest(const ccd_kind *kind, const ccd_vec points[4], ccd_view *view,
                          ccd_vec *point)
{
    int next = (view->side + 1) % kind->count;
    double to_rim = ccd_length(view->to_rim);
    *point = ccd_place(points, kind->second, view->side, next, view->along, 0);
    if (!view->over_face) return to_rim;
    ccd_vec inner = ccd_place(points, kind->second, 0, 1, view->u, view->v);
    double to_face =
        ccd_length(ccd_sub(ccd_place(points, kind->first, 0, 1, view->u, view->v), inner));
    view->over_face = to_face <= to_rim;
    if (view->over_face) *point = inner;
    return ccd_min(to_face, to_rim);
}

static void ccd_describe(const ccd_kind *kind, const double *from, const double *to,
                         const ccd_contact *contact, colli_hit *hit)
{
    ccd_view view;
    ccd_vec points[4];
    colli_ccd_view(&contact->polygon, contact->time, &view);
    for (int i = 0; i < 4; i++)
        points[i] = ccd_mix(ccd_point(from, i), ccd_point(to, i), contact->time);
    ccd_vec point;
    double distance = ccd_nearest(kind, points, &view, &point);

    /* With no gap, the view at the contact cannot tell one side from the other. */
    vec3 face = ccd_direction(view.to_face), separator = ccd_direction(contact->separator);
    vec3 normal = view.over_face ? face : ccd_direction(view.to_rim);
    if (contact->polygon.gap == 0 && !v_is_zero(separator)) {
        if (!view.over_face) normal = separator;
        else if (v_dot(face, separator) < 0) normal = v_neg(face);
    }
    if (v_is_zero(normal)) normal = v_is_zero(face) ? v_make(0, 1, 0) : face;
    if (kind->count == 4 || v_is_zero(face)) face = normal;

    float fraction = (float)contact->time;
    if ((double)fraction > contact->time) fraction = bits_float(float_bits(fraction) - 1);
    *hit = (colli_hit){.fraction = fraction,
                       .distance = (float)distance,
                       .point = ccd_to_floats(point),
                       .normal = normal,
                       .surface_normal = v_dot(face, normal) < 0 ? v_neg(face) : face,
                       .flags = contact->time > 0 ? 0 : COLLI_HIT_INSIDE};
}

static colli_status ccd_hit_of(const ccd_kind *kind, const void *from, const void *to, float gap,
                               colli_hit *hit)
{
    float given[24];
    double points[24];
    ccd_contact contact;
    if (!from || !to) return COLLI_ERROR_NULL;
    memcpy(given, from, sizeof given / 2);
    memcpy(given + 12, to, sizeof given / 2);
    for (int i = 0; i < 24; i++) points[i] = (double)given[i];
    colli_status status = colli_ccd_advance(kind, points, points + 12, (double)gap, &contact);
    if (status > 0 && hit) ccd_describe(kind, points, points + 12, &contact, hit);
    return status;
}

colli_status colli_ccd_vertex_face(const void *from, const void *to, float gap, colli_hit *hit)
{
    return ccd_hit_of(&colli_ccd_triangle, from, to, gap, hit);
}

colli_status colli_ccd_edge_edge(const void *from, const void *to, float gap, colli_hit *hit)
{
    return ccd_hit_of(&colli_ccd_parallelogram, from, to, gap, hit);
}
