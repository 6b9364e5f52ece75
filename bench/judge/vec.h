/* Vectors in double precision. */
#ifndef COLLI_JUDGE_VEC_H
#define COLLI_JUDGE_VEC_H

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846
#ifndef DEGREES
#define DEGREES (PI / 180)
#endif
#define MM 0.001

typedef struct vec {
    double x, y, z;
} vec;

static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double clamp(double a, double lo, double hi) { return lesser(greater(a, lo), hi); }

static inline vec add(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec sub(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec scale(vec a, double s) { return (vec){a.x * s, a.y * s, a.z * s}; }
static inline vec along(vec from, vec move, double t) { return add(from, scale(move, t)); }
static inline double dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length(vec a) { return sqrt(dot(a, a)); }
static inline double distance(vec a, vec b) { return length(sub(a, b)); }
static inline vec unit(vec a) { return length(a) > 0 ? scale(a, 1 / length(a)) : a; }
static inline vec flat(vec a) { return (vec){a.x, 0, a.z}; }
static inline vec up(double y) { return (vec){0, y, 0}; }
static inline vec splat(double s) { return (vec){s, s, s}; }
static inline bool is_finite(vec a) { return isfinite(a.x + a.y + a.z); }

static inline vec cross(vec a, vec b)
{
    return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline vec lowest(vec a, vec b)
{
    return (vec){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

static inline vec highest(vec a, vec b)
{
    return (vec){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

/* Turns about Y, taking +X toward +Z. */
static inline vec turn(vec a, double angle)
{
    double c = cos(angle), s = sin(angle);
    return (vec){c * a.x - s * a.z, a.y, s * a.x + c * a.z};
}

static inline vec heading(double angle) { return (vec){cos(angle), 0, sin(angle)}; }

static inline vec from_floats(const float f[3]) { return (vec){f[0], f[1], f[2]}; }

static inline void to_floats(vec a, float f[3])
{
    f[0] = (float)a.x;
    f[1] = (float)a.y;
    f[2] = (float)a.z;
}

#endif
