#include "math/vec.h"

#ifdef SHARED_ARITHMETIC
#define ARITHMETIC NO_INLINE
#include "math/arithmetic.h"
#endif

#ifdef __OPTIMIZE_SIZE__
#define LONG_ARITHMETIC
#include "math/long_arithmetic.h"
#endif

vec3 colli_unit(vec3 a)
{
    float squared = v_length_squared(a);
    if (!(squared > 1e-30f && squared < 1e30f)) {
        float largest = v_max_norm(a);
        if (!(largest > 0)) return v_splat(0);
        a = v_over(a, largest);
        squared = v_length_squared(a);
    }
    return v_over(a, sqrtf(squared));
}

vec3 colli_perpendicular(vec3 unit)
{
    return colli_unit(f_abs(unit.x) < 0.6f ? v_make(0, unit.z, -unit.y)
                                           : v_make(-unit.z, 0, unit.x));
}

/* Clears in two halves. For the whole, compilers pick a string instruction that starts slowly. */
void colli_clear_hit(colli_hit *hit)
{
    memset(hit, 0, sizeof *hit / 2);
    memset((char *)hit + sizeof *hit / 2, 0, sizeof *hit / 2);
}

COLD colli_status colli_plane_from_points(colli_vec3_in a, colli_vec3_in b, colli_vec3_in c,
                                          colli_plane *plane)
{
    vec3 p, q, r;
    TRY(read_vec(a, &p));
    TRY(read_vec(b, &q));
    TRY(read_vec(c, &r));
    if (!plane) return COLLI_ERROR_NULL;
    vec3 normal = colli_unit(v_cross(v_sub(q, p), v_sub(r, p)));
    if (v_is_zero(normal)) return COLLI_ERROR_DEGENERATE;
    *plane = (colli_plane){normal, v_dot(normal, p)};
    return COLLI_OK;
}
