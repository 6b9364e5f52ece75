#include "geometry/fixed_path.h"

#include "math/lanes.h"

#ifdef LANES_SCALAR

enum {
    MIN_EXPONENT = 80,  /* keeps a unit larger than what the float tests treat as zero */
    PATH_MARGIN = 256,  /* in units: 32 float steps of the path's largest number */
    TRIANGLE_BITS = 14, /* per coordinate in a triangle test, so products fit in 32 bits */
    TRIANGLE_MARGIN = 6 /* in triangle units: covers truncation and a thin triangle's tilt */
};

HOT_INLINE int32_t exponent_of(float value) { return (int32_t)(float_bits(value) >> 23 & 255); }
HOT_INLINE int32_t i_abs(int32_t a) { return a < 0 ? -a : a; }

/* The right shift that makes a non-negative number fit in `bits` bits. */
static int32_t excess_bits(int32_t size, int32_t bits)
{
    int32_t shift = 0;
    size >>= bits;
    for (; size >= 16; size >>= 4) shift += 4;
    for (; size; size >>= 1) shift++;
    return shift;
}

void colli_fixed_start(fixed_path *path, vec3 from, vec3 move, vec3 half, float radius)
{
    const float given[3][3] = {
        {from.x, from.y, from.z}, {move.x, move.y, move.z}, {half.x, half.y, half.z}};
    int32_t exponent = MIN_EXPONENT;
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 3; i++) exponent = i_max(exponent, exponent_of(given[row][i]));
    path->exponent = exponent;
    path->radius = fixed_of_bits(float_bits(radius), exponent);
    path->is_ray = v_is_zero(half);
    for (int i = 0; i < 3; i++) {
        fixed_axis *a = &path->axes[i];
        path->from[i] = fixed_of_bits(float_bits(given[0][i]), exponent);
        path->move[i] = fixed_of_bits(float_bits(given[1][i]), exponent);
        path->half[i] = fixed_of_bits(float_bits(given[2][i]), exponent) + PATH_MARGIN;
        a->mirror = float_bits(given[1][i]) & 0x80000000u;
        a->length = i_abs(path->move[i]);
        a->shift = excess_bits(a->length, 15);
        a->pace =
            (int32_t)((uint32_t)FIXED_ONE * FIXED_ONE / (uint32_t)((a->length >> a->shift) + 1));
        /* Grow the box to cover the rounding of a fraction. */
        int32_t start = a->mirror ? -path->from[i] : path->from[i];
        int32_t reach = path->half[i] + (5 << a->shift);
        a->lead = start + reach;
        a->trail = start - reach;
    }
}

int32_t colli_fixed_fraction(float fraction)
{
    return i_min(fixed_of_bits(float_bits(fraction), 126 + PATH_BITS - 15), FIXED_ONE - 1) + 1;
}

/* ---- Triangles, by separating axes. Any direction is a valid axis, so each may be rough. ---- */

/* A triangle and the moving box, relative to the box's start, in a unit that suits the triangle. */
typedef struct fixed_pair {
    int32_t corners[3][3], move[3], core[3], radius;
    fixed_span span;
} fixed_pair;

HOT_INLINE int32_t i_dot(const int32_t a[3], const int32_t b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* An upper bound on the length of `n`. */
static int32_t length_above(const int32_t n[3])
{
    int32_t squared = i_dot(n, n), root = 0;
    for (int32_t bit = 1 << (TRIANGLE_BITS - 1); bit > 2; bit >>= 1)
        if ((root + bit) * (root + bit) <= squared) root += bit;
    return root + 4;
}

/* Narrows the span along a direction of any length. False if nothing is left. */
static bool narrow_along(fixed_pair *p, int32_t x, int32_t y, int32_t z)
{
    int32_t shift = excess_bits(i_abs(x) | i_abs(y) | i_abs(z), TRIANGLE_BITS - 1);
    const int32_t n[3] = {x >> shift, y >> shift, z >> shift};
    const int32_t size[3] = {i_abs(n[0]), i_abs(n[1]), i_abs(n[2])};
    int32_t a = i_dot(n, p->corners[0]), b = i_dot(n, p->corners[1]), c = i_dot(n, p->corners[2]);
    int32_t speed = i_dot(n, p->move), reach = i_dot(size, p->core);
    if (speed < 0) a = -a, b = -b, c = -c, speed = -speed;
    if (p->radius) reach += p->radius * length_above(n);
    int32_t near = i_min(i_min(a, b), c) - reach, far = i_max(i_max(a, b), c) + reach;
    if (near > speed || far < 0) return false;
    if (near <= 0 && far >= speed) return true;
    shift = excess_bits(speed, 15);
    uint32_t way = (uint32_t)(speed >> shift);
    if (near > 0)
        p->span.enter =
            i_max(p->span.enter, (int32_t)((uint32_t)(near >> shift) * FIXED_ONE / (way + 1)));
    if (far < speed)
        p->span.leave =
            i_min(p->span.leave, (int32_t)((uint32_t)((far >> shift) + 1) * FIXED_ONE / way) + 1);
    return p->span.enter <= p->span.leave;
}

static bool narrow_across(fixed_pair *p, const int32_t a[3], const int32_t b[3])
{
    return narrow_along(p, a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                        a[0] * b[1] - a[1] * b[0]);
}

static void fit_pair(fixed_pair *p, const fixed_path *path, const float *const corners[3],
                     int32_t exponent)
{
    int32_t coarser = i_min(exponent - path->exponent, 30), size = 0;
    for (int i = 0; i < 3; i++) {
        for (int corner = 0; corner < 3; corner++) {
            p->corners[corner][i] = fixed_of_bits(float_bits(corners[corner][i]), exponent) -
                                    (path->from[i] >> coarser);
            size |= i_abs(p->corners[corner][i]);
        }
        size |= (i_abs(path->move[i]) | path->half[i]) >> coarser;
    }
    int32_t shift = excess_bits(size, TRIANGLE_BITS), both = i_min(coarser + shift, 30);
    p->radius = path->radius >> both;
    for (int i = 0; i < 3; i++) {
        for (int corner = 0; corner < 3; corner++) p->corners[corner][i] >>= shift;
        p->move[i] = path->move[i] >> both;
        p->core[i] = i_max((path->half[i] >> both) - p->radius, 0) + TRIANGLE_MARGIN;
    }
}

static bool meets_bounds(const fixed_path *path, const float *const corners[3], fixed_span *s)
{
    float box[6];
    for (int i = 0; i < 3; i++) {
        box[i] = f_min(f_min(corners[0][i], corners[1][i]), corners[2][i]);
        box[i + 3] = f_max(f_max(corners[0][i], corners[1][i]), corners[2][i]);
    }
    return fixed_meets_box(path, box, 1, s);
}

bool colli_fixed_meets_triangle(const fixed_path *path, const float *const corners[3], fixed_span s)
{
    /* Rays skip the bounds test: the path's margin does not cover the rounding of far corners. */
    if (!path->is_ray && !meets_bounds(path, corners, &s)) return false;
    int32_t exponent = path->exponent;
    for (int i = 0; i < 3; i++)
        exponent = i_max(i_max(exponent, exponent_of(corners[i][0])),
                         i_max(exponent_of(corners[i][1]), exponent_of(corners[i][2])));

    fixed_pair p;
    fit_pair(&p, path, corners, exponent);
    p.span = s;
    int32_t edges[3][3];
    for (int i = 0, last = 2; i < 3; last = i++) {
        for (int axis = 0; axis < 3; axis++)
            edges[i][axis] = (p.corners[i][axis] - p.corners[last][axis]) / 2;
        if (!narrow_across(&p, edges[i], p.move)) return false;
    }
    if (!narrow_across(&p, edges[0], edges[1])) return false;
    for (int i = 0; i < 3 && !path->is_ray; i++) {
        const int32_t *e = edges[i];
        if (!narrow_along(&p, e[2], 0, -e[0]) || !narrow_along(&p, 0, e[2], -e[1]) ||
            !narrow_along(&p, e[1], -e[0], 0))
            return false;
    }
    return true;
}

#endif
