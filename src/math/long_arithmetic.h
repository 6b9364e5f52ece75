/* Like arithmetic.h, for functions that take more code than a call does, even with an FPU. */

LONG_ARITHMETIC vec3 v_cross(vec3 a, vec3 b)
{
    return v_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* x * axes[0] + y * axes[1] + z * axes[2]. */
LONG_ARITHMETIC vec3 axes_combine(const vec3 *axes, vec3 v)
{
    return v_along(v_along(v_scale(axes[0], v.x), axes[1], v.y), axes[2], v.z);
}

/* The dot product with each of three axes. For orthonormal axes this undoes axes_combine. */
LONG_ARITHMETIC vec3 axes_project(const vec3 *axes, vec3 v)
{
    return v_make(v_dot(axes[0], v), v_dot(axes[1], v), v_dot(axes[2], v));
}

LONG_ARITHMETIC colli_status check_vec(vec3 v)
{
    TRY(check_float(v.x));
    TRY(check_float(v.y));
    return check_float(v.z);
}
