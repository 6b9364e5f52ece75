#include "bounds/bounds.h"

/* Length: the limit on each coordinate of a box's axis: 1, plus the drift of SHEAR_LIMIT. */
#define BOX_AXIS_LIMIT 1.001f

colli_status colli_check_aabb(const colli_aabb *box)
{
    if (!box) return COLLI_ERROR_NULL;
    TRY(check_vec(box->min));
    TRY(check_vec(box->max));
    return v_none_above(box->min, box->max) ? COLLI_OK : COLLI_ERROR_NEGATIVE;
}

/* The result's top bit is set if any coordinate is NaN or has a magnitude above `limit`. */
HOT_INLINE uint32_t past_limit(const vec3 *v, float limit)
{
    uint32_t most = float_bits(limit), size = 0x7fffffffu;
    return (most - (float_bits(v->x) & size)) | (most - (float_bits(v->y) & size)) |
           (most - (float_bits(v->z) & size));
}

static NO_INLINE colli_status find_obb_error(const colli_obb *box)
{
    TRY(check_vec(box->centre));
    for (int i = 0; i < 3; i++) {
        TRY(check_size(v_at(box->half, i)));
        TRY(check_vec(box->axes[i]));
        if (past_limit(&box->axes[i], BOX_AXIS_LIMIT) >> 31) return COLLI_ERROR_DEGENERATE;
    }
    return COLLI_OK; /* a half size was minus zero */
}

/* Checks all fifteen numbers with one branch, because the queries that call this are short. */
colli_status colli_check_obb(const colli_obb *box)
{
    if (!box) return COLLI_ERROR_NULL;
    uint32_t faults = float_bits(box->half.x) | float_bits(box->half.y) | float_bits(box->half.z);
    faults |= past_limit(&box->centre, COLLI_MAX_COORDINATE) |
              past_limit(&box->half, COLLI_MAX_COORDINATE) |
              past_limit(&box->axes[0], BOX_AXIS_LIMIT) |
              past_limit(&box->axes[1], BOX_AXIS_LIMIT) | past_limit(&box->axes[2], BOX_AXIS_LIMIT);
    return faults >> 31 ? find_obb_error(box) : COLLI_OK;
}
