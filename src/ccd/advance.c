/* Advances time as far as it can be proved free. Where the proofs stop, there is a contact. */
#include "ccd/ccd.h"

/* After this many rounds, a contact is reported at the time reached. */
#define CCD_MAX_ROUNDS 64

/* Most queries end within this many rounds, and so never pay for a turning plane. */
enum { CCD_PLAIN_ROUNDS = 3 };

const ccd_kind colli_ccd_triangle = {3, {0, 0, 0, 0}, {1, 2, 3, 3}};
const ccd_kind colli_ccd_parallelogram = {4, {0, 1, 1, 0}, {2, 2, 3, 3}};

static colli_status ccd_check(const double *numbers, int count)
{
    for (int i = 0; i < count; i++)
        if (!(fabs(numbers[i]) <= (double)COLLI_MAX_COORDINATE))
            return fabs(numbers[i]) <= DBL_MAX ? COLLI_ERROR_LIMIT : COLLI_ERROR_NOT_FINITE;
    return COLLI_OK;
}

static void ccd_set_polygon(const ccd_kind *kind, const double *points, ccd_vec corners[4],
                            ccd_vec sides[2])
{
    for (int i = 0; i < 4; i++)
        corners[i] = ccd_sub(ccd_point(points, kind->first[i]), ccd_point(points, kind->second[i]));
    sides[0] = kind->count == 3 ? ccd_sub(ccd_point(points, 1), ccd_point(points, 2))
                                : ccd_sub(ccd_point(points, 1), ccd_point(points, 0));
    sides[1] = ccd_sub(ccd_point(points, kind->second[0]), ccd_point(points, 3));
}

/* This test is exact, since rounding never carries a difference past the gap. */
static bool ccd_apart_on_an_axis(const ccd_polygon *polygon)
{
    ccd_vec low = polygon->corners[0][0], high = low;
    for (int end = 0; end < 2; end++)
        for (int i = 0; i < 4; i++) {
            ccd_vec c = polygon->corners[end][i];
            low = (ccd_vec){ccd_min(low.x, c.x), ccd_min(low.y, c.y), ccd_min(low.z, c.z)};
            high = (ccd_vec){ccd_max(high.x, c.x), ccd_max(high.y, c.y), ccd_max(high.z, c.z)};
        }
    return ccd_max(ccd_max(low.x, low.y), low.z) > polygon->gap ||
           ccd_min(ccd_min(high.x, high.y), high.z) < -polygon->gap;
}

static double ccd_try_plane(ccd_contact *contact, ccd_vec normal)
{
    double until = colli_ccd_clear_by_plane(&contact->polygon, normal, contact->time);
    if (until > contact->time) contact->separator = normal;
    return until;
}

colli_status colli_ccd_advance(const ccd_kind *kind, const double *from, const double *to,
                               double gap, ccd_contact *contact)
{
    if (!from || !to) return COLLI_ERROR_NULL;
    TRY(ccd_check(from, 12));
    TRY(ccd_check(to, 12));
    TRY(ccd_check(&gap, 1));
    if (gap < 0) return COLLI_ERROR_NEGATIVE;
    ccd_polygon *polygon = &contact->polygon;
    polygon->count = kind->count;
    polygon->gap = gap;
    ccd_set_polygon(kind, from, polygon->corners[0], polygon->sides[0]);
    ccd_set_polygon(kind, to, polygon->corners[1], polygon->sides[1]);
    if (ccd_apart_on_an_axis(polygon)) return COLLI_MISS;

    ccd_cubic volume;
    contact->time = 0;
    contact->separator = (ccd_vec){0, 0, 0};
    for (int round = 0; round < CCD_MAX_ROUNDS; round++) {
        ccd_view view;
        colli_ccd_view(polygon, contact->time, &view);
        double until = ccd_try_plane(contact, view.over_face ? view.to_face : view.to_rim);
        if (until > 1) return COLLI_MISS;
        if (round == 0) colli_ccd_volume(polygon, &volume);
        until = ccd_max(until, colli_ccd_clear_by_volume(&volume, contact->time));
        if (!(until > contact->time))
            until = ccd_try_plane(contact, view.over_face ? view.to_rim : view.to_face);
        ccd_vec normals[2];
        if (round >= CCD_PLAIN_ROUNDS && until < 1 &&
            colli_ccd_turning_normal(polygon, &view, contact->time, normals))
            until =
                ccd_max(until, colli_ccd_clear_by_turning_plane(polygon, normals, contact->time));
        if (until == CCD_NEVER) return COLLI_MISS;
        if (!(until > contact->time)) break;
        contact->time = until;
    }
    return contact->time > 0 ? COLLI_HIT : COLLI_INSIDE;
}

static colli_status ccd_time_of(const ccd_kind *kind, const double *from, const double *to,
                                double gap, double *time)
{
    ccd_contact contact;
    colli_status status = colli_ccd_advance(kind, from, to, gap, &contact);
    if (status > 0 && time) *time = contact.time;
    return status;
}

colli_status colli_ccd_vertex_face_double(const double from[12], const double to[12], double gap,
                                          double *time)
{
    return ccd_time_of(&colli_ccd_triangle, from, to, gap, time);
}

colli_status colli_ccd_edge_edge_double(const double from[12], const double to[12], double gap,
                                        double *time)
{
    return ccd_time_of(&colli_ccd_parallelogram, from, to, gap, time);
}
