/* The public calls on rotations and transforms. */
#include "math/frame.h"

#define MAX_QUAT_ANGLE 1e4f /* radians; a larger float cannot resolve a milliradian */

colli_status colli_quat_from_axis_angle(colli_vec3_in axis, float radians, colli_quat *rotation)
{
    vec3 about;
    TRY(read_vec(axis, &about));
    TRY(check_float(radians));
    if (!rotation) return COLLI_ERROR_NULL;
    if (f_abs(radians) > MAX_QUAT_ANGLE) return COLLI_ERROR_LIMIT;
    if (v_is_zero(about)) return COLLI_ERROR_DEGENERATE;
    float sine, cosine;
    colli_sin_cos(0.5f * radians, &sine, &cosine);
    about = v_scale(colli_unit(about), sine);
    *rotation = (colli_quat){about.x, about.y, about.z, cosine};
    return COLLI_OK;
}

colli_status colli_quat_combine(const colli_quat *first, const colli_quat *second,
                                colli_quat *rotation)
{
    colli_quat a, b;
    TRY(colli_read_quat(first, &a));
    TRY(colli_read_quat(second, &b));
    if (!rotation) return COLLI_ERROR_NULL;
    vec3 u = v_make(a.x, a.y, a.z), v = v_make(b.x, b.y, b.z);
    vec3 axis = v_along(v_along(v_cross(v, u), u, b.w), v, a.w);
    *rotation = (colli_quat){axis.x, axis.y, axis.z, a.w * b.w - v_dot(u, v)};
    return COLLI_OK;
}

colli_quat colli_quat_from_axes(const vec3 axes[3])
{
    /* Each row is the quaternion scaled by one of its components. The largest row rounds least. */
    vec3 x = axes[0], y = axes[1], z = axes[2];
    const colli_quat rows[4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    const float sizes[4] = {rows[0].x, rows[1].y, rows[2].z, rows[3].w};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (sizes[i] > sizes[best]) best = i;
    colli_quat unit = {0, 0, 0, 1};
    colli_read_quat(&rows[best], &unit);
    return unit;
}

colli_status colli_transform_from_matrix(const void *matrix, colli_transform *transform)
{
    if (!matrix || !transform) return COLLI_ERROR_NULL;
    float m[4][4];
    memcpy(m, matrix, sizeof m);
    for (int i = 0; i < 16; i++) TRY(check_float(m[i / 4][i % 4]));

    vec3 axes[3];
    float scale[3], error = f_abs(m[3][3] - 1);
    for (int i = 0; i < 3; i++) {
        axes[i] = colli_unit(v_load(m[i]));
        scale[i] = v_dot(axes[i], v_load(m[i]));
        if (v_is_zero(axes[i])) return COLLI_ERROR_DEGENERATE;
    }
    for (int i = 0; i < 3; i++)
        error = f_max(error, f_max(f_abs(m[i][3]), f_abs(v_dot(axes[i], axes[(i + 1) % 3]))));
    if (error > SHEAR_LIMIT) return COLLI_ERROR_DEGENERATE;
    if (v_dot(v_cross(axes[0], axes[1]), axes[2]) < 0) {
        axes[0] = v_neg(axes[0]);
        scale[0] = -scale[0];
    }
    *transform = (colli_transform){v_load(m[3]), colli_quat_from_axes(axes), v_load(scale)};
    return COLLI_OK;
}

static colli_status transform_point(const colli_transform *transform, colli_vec3_in point,
                                    bool to_world, colli_vec3_out result)
{
    frame f;
    vec3 p;
    TRY(colli_read_frame(transform, &f));
    TRY(read_vec(point, &p));
    if (!result) return COLLI_ERROR_NULL;
    v_store(result, to_world ? v_add(colli_frame_to_world(&f, p), f.origin)
                             : colli_frame_to_local(&f, v_sub(p, f.origin)));
    return COLLI_OK;
}

colli_status colli_transform_to_world(const colli_transform *transform, colli_vec3_in point,
                                      colli_vec3_out result)
{
    return transform_point(transform, point, true, result);
}

colli_status colli_transform_to_local(const colli_transform *transform, colli_vec3_in point,
                                      colli_vec3_out result)
{
    return transform_point(transform, point, false, result);
}
