/* The three proofs that a stretch of time is free of contact. Only this file must get rounding
 * right. Errors are bounded axis by axis, so a gap of 1e-30 along Y shows beside lengths of 1 along
 * X. */
#include "ccd/ccd.h"

/* Relative: the largest rounding error of one double operation. docs/algorithms.md counts them. */
#define CCD_ROUNDING 1.1102230246251565e-16

/* Relative to the sizes of its terms: the error of a height over a plane, and of a volume. */
#define CCD_PLANE_ERROR (8 * CCD_ROUNDING)
#define CCD_VOLUME_ERROR (24 * CCD_ROUNDING)

/* Relative: the error of the time at which a line reaches zero. */
#define CCD_TIME_ERROR (6 * CCD_ROUNDING)

static ccd_vec ccd_abs(ccd_vec a) { return (ccd_vec){fabs(a.x), fabs(a.y), fabs(a.z)}; }

/* A cross product with every term made positive, for an error bound. */
static ccd_vec ccd_cross_sizes(ccd_vec p, ccd_vec q)
{
    ccd_vec a = ccd_abs(p), b = ccd_abs(q);
    return (ccd_vec){a.y * b.z + a.z * b.y, a.z * b.x + a.x * b.z, a.x * b.y + a.y * b.x};
}

/* An upper bound on `gap` times the normal's length, even where squares underflow. */
static double ccd_gap_along(double gap, ccd_vec normal)
{
    return gap > 0 ? gap * sqrt(ccd_dot(normal, normal) + CCD_UNDERFLOW) * (1 + CCD_PLANE_ERROR)
                   : 0;
}

double colli_ccd_clear_by_plane(const ccd_polygon *polygon, ccd_vec normal, double time)
{
    ccd_vec errors = ccd_scale(ccd_abs(normal), CCD_PLANE_ERROR);
    double least = ccd_gap_along(polygon->gap, normal) + CCD_UNDERFLOW, until = CCD_NEVER;
    for (int i = 0; i < polygon->count; i++) {
        /* A corner's height over the plane stays above the line from `first` to `last`. */
        ccd_vec a = polygon->corners[0][i], b = polygon->corners[1][i];
        double first = ccd_dot(normal, a) - ccd_dot(errors, ccd_abs(a)) - least;
        double last = ccd_dot(normal, b) - ccd_dot(errors, ccd_abs(b)) - least;
        if (first > 0 && last > 0) continue;
        if (!(first > 0 || last > 0)) return 0;
        double root = first / (first - last);
        if (last > 0 && !(time > root * (1 + CCD_TIME_ERROR) + CCD_UNDERFLOW)) return 0;
        root = root * (1 - CCD_TIME_ERROR) - CCD_UNDERFLOW;
        if (first > 0 && root < until) until = root;
    }
    return until;
}

/* Multiplying a quadratic by a line leaves the cubic's two middle terms three times too large. */
static void ccd_finish_product(ccd_cubic *cubic)
{
    for (int k = 1; k < 3; k++) {
        cubic->terms[k] /= 3;
        cubic->errors[k] /= 3;
    }
}

void colli_ccd_volume(const ccd_polygon *polygon, ccd_cubic *volume)
{
    /* The normal is a quadratic. Its middle term counts twice. */
    ccd_vec normals[3] = {{0, 0, 0}}, sizes[3] = {{0, 0, 0}};
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) {
            ccd_vec a = polygon->sides[i][0], b = polygon->sides[j][1];
            normals[i + j] = ccd_add(normals[i + j], ccd_cross(a, b));
            sizes[i + j] = ccd_add(sizes[i + j], ccd_cross_sizes(a, b));
        }
    *volume = (ccd_cubic){{0}, {0}};
    for (int k = 0; k < 3; k++) {
        double needed = CCD_UNDERFLOW;
        if (polygon->gap > 0) {
            ccd_vec most = ccd_add(ccd_abs(normals[k]), ccd_scale(sizes[k], CCD_VOLUME_ERROR));
            needed += ccd_gap_along(polygon->gap, most) * (1 + CCD_VOLUME_ERROR);
        }
        for (int i = 0; i < 2; i++) {
            ccd_vec corner = polygon->corners[i][0];
            volume->terms[k + i] += ccd_dot(corner, normals[k]);
            volume->errors[k + i] += ccd_dot(ccd_abs(corner), sizes[k]) * CCD_VOLUME_ERROR + needed;
        }
    }
    ccd_finish_product(volume);
}

/* De Casteljau's rule: the terms of the same cubic over the part from `time` to 1. */
static void ccd_cut_before(double terms[4], double time)
{
    for (int count = 3; count; count--)
        for (int i = 0; i < count; i++) terms[i] = terms[i] * (1 - time) + terms[i + 1] * time;
}

/* The fraction of its interval for which a cubic with a positive first term surely stays positive,
 * or CCD_NEVER. The cubic lies above the steepest line from its first term to another term. */
static double ccd_clip(const double terms[4])
{
    double fall = 0;
    bool crosses = false;
    for (int i = 1; i < 4; i++) {
        double slope = (terms[0] - terms[i]) * (3.0 / i);
        crosses |= !(terms[i] > 0);
        if (slope > fall) fall = slope;
    }
    return crosses ? terms[0] / fall : CCD_NEVER;
}

/* As ccd_clip(), looking only as far as `window`. Over a short time a cubic is nearly a line. */
static double ccd_clip_within(const double terms[4], double window)
{
    double near[4], sizes[4];
    for (int i = 0; i < 4; i++) {
        near[i] = terms[i];
        sizes[i] = fabs(terms[i]);
    }
    for (int done = 1; done < 4; done++)
        for (int i = 3; i >= done; i--) {
            near[i] = near[i - 1] * (1 - window) + near[i] * window;
            sizes[i] = sizes[i - 1] * (1 - window) + sizes[i] * window;
        }
    for (int i = 1; i < 4; i++) near[i] -= sizes[i] * CCD_VOLUME_ERROR + CCD_UNDERFLOW;
    return ccd_min(ccd_clip(near), 1) * window;
}

/* The time until which a cubic surely keeps its sign. Without `either_sign` it must be positive. */
static double ccd_clear_by_cubic(ccd_cubic cubic, double time, bool either_sign)
{
    if (time > 0) {
        ccd_cut_before(cubic.terms, time);
        ccd_cut_before(cubic.errors, time);
    }
    double sign = either_sign && cubic.terms[0] < 0 ? -1 : 1, least[4];
    for (int i = 0; i < 4; i++) least[i] = sign * cubic.terms[i] - cubic.errors[i];
    if (!(least[0] > 0)) return 0;
    double part = ccd_clip(least);
    if (part == CCD_NEVER) return CCD_NEVER;
    part = ccd_max(part, ccd_clip_within(least, sqrt(part)));
    return (time + part * (1 - time)) * (1 - 2 * CCD_TIME_ERROR) - CCD_UNDERFLOW;
}

double colli_ccd_clear_by_volume(const ccd_cubic *volume, double time)
{
    return ccd_clear_by_cubic(*volume, time, true);
}

double colli_ccd_clear_by_turning_plane(const ccd_polygon *polygon, const ccd_vec normals[2],
                                        double time)
{
    double until = CCD_NEVER, half_gap = polygon->gap / 2;
    for (int corner = 0; corner < polygon->count && until > time; corner++) {
        /* n . corner - gap (n . n + 1) / 2, where the last factor is never less than n's length. */
        ccd_cubic height = {{0}, {0}};
        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 2; j++) {
                ccd_vec n = normals[i], at = polygon->corners[j][corner];
                double term = ccd_dot(n, at) - half_gap * (ccd_dot(n, normals[j]) + 1);
                double size = ccd_dot(ccd_abs(n), ccd_abs(at)) +
                              half_gap * (ccd_dot(ccd_abs(n), ccd_abs(normals[j])) + 1);
                for (int k = i + j; k < i + j + 2; k++) {
                    height.terms[k] += term;
                    height.errors[k] += size * CCD_VOLUME_ERROR + CCD_UNDERFLOW;
                }
            }
        ccd_finish_product(&height);
        until = ccd_min(until, ccd_clear_by_cubic(height, time, false));
    }
    return until;
}
