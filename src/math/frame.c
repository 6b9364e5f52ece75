#include "math/frame.h"

#define MIN_SCALE (1 / COLLI_MAX_COORDINATE)

colli_status colli_read_quat(const colli_quat *given, colli_quat *unit)
{
    if (!given) return COLLI_ERROR_NULL;
    colli_quat q = *given;
    vec3 axis = v_make(q.x, q.y, q.z);
    TRY(check_vec(axis));
    TRY(check_float(q.w));
    *unit = (colli_quat){0, 0, 0, 1};
    if (v_is_zero(axis)) return COLLI_OK;
    float squared = v_length_squared(axis) + q.w * q.w;
    if (squared < FLT_MIN) return COLLI_ERROR_DEGENERATE;
    float length = sqrtf(squared);
    *unit = (colli_quat){q.x / length, q.y / length, q.z / length, q.w / length};
    return COLLI_OK;
}

/* Snaps a column that is within rounding of a world axis, so that aligned boxes stay aligned. */
static vec3 snap_to_axis(vec3 a)
{
    vec3 size = v_abs(a);
    int axis = size.x > 0.5f ? 0 : size.y > 0.5f ? 1 : 2;
    vec3 exact = v_on_axis(axis, v_at(a, axis) < 0 ? -1.0f : 1.0f);
    return v_max_norm(v_sub(a, exact)) <= 3 * FLOAT_STEP ? exact : a;
}

void colli_quat_axes(colli_quat unit, vec3 axes[3])
{
    float x = unit.x, y = unit.y, z = unit.z, w = unit.w;
    axes[0] = v_make(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y));
    axes[1] = v_make(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x));
    axes[2] = v_make(2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y));
    for (int i = 0; i < 3; i++) axes[i] = snap_to_axis(axes[i]);
}

colli_status colli_read_frame(const colli_transform *given, frame *f)
{
    *f = (frame){{0, 0, 0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {1, 1, 1}, true};
    if (!given) return COLLI_OK;
    colli_quat rotation;
    TRY(read_vec(&given->position, &f->origin));
    TRY(colli_read_quat(&given->rotation, &rotation));
    if (!v_is_zero(given->scale)) {
        TRY(read_vec(&given->scale, &f->scale));
        if (v_smallest(v_abs(f->scale)) < MIN_SCALE) return COLLI_ERROR_DEGENERATE;
        f->plain = v_equal(f->scale, v_splat(1));
    }
    if (!v_is_zero(v_make(rotation.x, rotation.y, rotation.z))) {
        colli_quat_axes(rotation, f->axes);
        f->plain = false;
    }
    return COLLI_OK;
}

static vec3 divide_by_scale(const frame *f, vec3 v)
{
    return v_make(v.x / f->scale.x, v.y / f->scale.y, v.z / f->scale.z);
}

vec3 colli_frame_to_world(const frame *f, vec3 local)
{
    return f->plain ? local : axes_combine(f->axes, v_mul(local, f->scale));
}

vec3 colli_frame_to_local(const frame *f, vec3 world)
{
    return f->plain ? world : divide_by_scale(f, axes_project(f->axes, world));
}

vec3 colli_frame_normal(const frame *f, vec3 local)
{
    return f->plain ? local : colli_unit(axes_combine(f->axes, divide_by_scale(f, local)));
}

vec3 colli_frame_half_to_world(const frame *f, vec3 half)
{
    if (f->plain) return half;
    const vec3 sizes[3] = {v_abs(f->axes[0]), v_abs(f->axes[1]), v_abs(f->axes[2])};
    return axes_combine(sizes, v_abs(v_mul(half, f->scale)));
}

vec3 colli_frame_half_to_local(const frame *f, vec3 half)
{
    if (f->plain) return half;
    const vec3 sizes[3] = {v_abs(f->axes[0]), v_abs(f->axes[1]), v_abs(f->axes[2])};
    return v_abs(divide_by_scale(f, axes_project(sizes, half)));
}
