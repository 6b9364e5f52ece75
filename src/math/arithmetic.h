/* The most common arithmetic and checks. vec.h inlines them, or else vec.c compiles one copy. */

/* a < b for numbers that are not NaN. Without an FPU this costs a sixth of a float comparison. Use
 * f_less only in kernels that run for every piece, box or step, and only where `./dev instructions`
 * shows a gain. Elsewhere write a plain `<`. */
ARITHMETIC bool f_less(float a, float b)
{
#ifdef COLLI_SOFT_FLOAT
    return float_key(a) < float_key(b);
#else
    return a < b;
#endif
}

ARITHMETIC float f_min(float a, float b) { return f_less(a, b) ? a : b; }
ARITHMETIC float f_max(float a, float b) { return f_less(b, a) ? a : b; }
ARITHMETIC float f_clamp(float a, float low, float high) { return f_min(f_max(a, low), high); }
ARITHMETIC vec3 v_add(vec3 a, vec3 b) { return v_make(a.x + b.x, a.y + b.y, a.z + b.z); }
ARITHMETIC vec3 v_sub(vec3 a, vec3 b) { return v_make(a.x - b.x, a.y - b.y, a.z - b.z); }
ARITHMETIC vec3 v_mul(vec3 a, vec3 b) { return v_make(a.x * b.x, a.y * b.y, a.z * b.z); }
ARITHMETIC vec3 v_neg(vec3 a) { return v_make(-a.x, -a.y, -a.z); }
ARITHMETIC vec3 v_abs(vec3 a) { return v_make(f_abs(a.x), f_abs(a.y), f_abs(a.z)); }
ARITHMETIC vec3 v_scale(vec3 a, float by) { return v_make(a.x * by, a.y * by, a.z * by); }
ARITHMETIC vec3 v_along(vec3 from, vec3 move, float by) { return v_add(from, v_scale(move, by)); }
ARITHMETIC float v_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

ARITHMETIC float v_length_squared(vec3 a) { return v_dot(a, a); }
ARITHMETIC float v_length(vec3 a) { return sqrtf(v_length_squared(a)); }
ARITHMETIC float v_l1_norm(vec3 a) { return f_abs(a.x) + f_abs(a.y) + f_abs(a.z); }
ARITHMETIC float v_largest(vec3 a) { return f_max(f_max(a.x, a.y), a.z); }
ARITHMETIC float v_smallest(vec3 a) { return f_min(f_min(a.x, a.y), a.z); }

ARITHMETIC float v_max_norm(vec3 a) { return v_largest(v_abs(a)); }
/* Dividing, unlike multiplying by a reciprocal, keeps a vector along an axis exact. */
ARITHMETIC vec3 v_over(vec3 a, float length)
{
    return v_make(a.x / length, a.y / length, a.z / length);
}

ARITHMETIC vec3 v_midpoint(vec3 a, vec3 b) { return v_scale(v_add(a, b), 0.5f); }

/* Adds `by` to each coordinate. */
ARITHMETIC vec3 v_grow(vec3 a, float by) { return v_make(a.x + by, a.y + by, a.z + by); }

ARITHMETIC float v_at(vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }

ARITHMETIC vec3 v_on_axis(int axis, float length)
{
    return v_make(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}

ARITHMETIC bool v_is_zero(vec3 a)
{
    return ((float_bits(a.x) | float_bits(a.y) | float_bits(a.z)) << 1) == 0;
}

ARITHMETIC bool v_equal(vec3 a, vec3 b) { return v_is_zero(v_sub(a, b)); }

/* The part of `a` at right angles to a unit vector. */
ARITHMETIC vec3 v_across(vec3 a, vec3 unit) { return v_along(a, unit, -v_dot(a, unit)); }

ARITHMETIC vec3 v_min(vec3 a, vec3 b)
{
    return v_make(f_min(a.x, b.x), f_min(a.y, b.y), f_min(a.z, b.z));
}

ARITHMETIC vec3 v_max(vec3 a, vec3 b)
{
    return v_make(f_max(a.x, b.x), f_max(a.y, b.y), f_max(a.z, b.z));
}

ARITHMETIC float plane_distance(colli_plane plane, vec3 point)
{
    return v_dot(plane.normal, point) - plane.offset;
}

ARITHMETIC colli_status check_size(float value)
{
    TRY(check_float(value));
    return f_less(value, 0) ? COLLI_ERROR_NEGATIVE : COLLI_OK;
}
