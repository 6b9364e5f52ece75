/* Boxes around points. */
#include "fit/fit.h"

static colli_aabb points_in_box(const colli_obb *box, colli_aabb local, const vec3 *points,
                                uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        local = aabb_with_point(local, obb_to_local(box, points[i]));
    return local;
}

colli_obb colli_fit_enclose(const colli_obb *like, const vec3 *points, uint32_t count)
{
    colli_aabb local = points_in_box(like, aabb_nothing(), points, count);
    return colli_obb_part(like, &local);
}

void colli_fit_grow(colli_obb *box, const vec3 *points, uint32_t count)
{
    colli_aabb local = points_in_box(box, obb_own_bounds(box), points, count);
    *box = colli_obb_part(box, &local);
}

void colli_fit_turn(colli_obb *box, vec3 turn)
{
    vec3 first = axes_combine(box->axes, v_make(1, turn.z, -turn.y));
    vec3 second = axes_combine(box->axes, v_make(-turn.z, 1, turn.x));
    box->axes[0] = v_scale(first, 1 / v_length(first));
    second = v_across(second, box->axes[0]);
    box->axes[1] = v_scale(second, 1 / v_length(second));
    box->axes[2] = v_cross(box->axes[0], box->axes[1]);
}

static bool try_turn(colli_obb *best, colli_obb from, vec3 turn, const vec3 *points, uint32_t count)
{
    colli_fit_turn(&from, turn);
    colli_obb turned = colli_fit_enclose(&from, points, count);
    if (padded_volume(turned.half) >= padded_volume(best->half) * (1 - FIT_MIN_GAIN)) return false;
    *best = turned;
    return true;
}

/* Tries coarse turns about each axis, and then refines the best with ever smaller turns. */
colli_obb colli_fit_enclose_turning(const colli_obb *like, const vec3 *points, uint32_t count)
{
    /* The tangents of angles that are 15 degrees apart. */
    static const float wide[] = {-0.577f, -0.268f, 0.268f, 0.577f, 1};
    colli_obb best = colli_fit_enclose(like, points, count);
    for (int axis = 0; axis < 3; axis++) {
        const colli_obb from = best;
        for (size_t i = 0; i < COUNT_OF(wide); i++)
            try_turn(&best, from, v_on_axis(axis, wide[i]), points, count);
    }
    float step = 0.13f;
    for (int round = 0; round < 16 && step > 0.002f; round++) {
        bool helped = false;
        for (int face = 0; face < 6; face++)
            helped |= try_turn(&best, best, v_scale(fit_face_direction(face), step), points, count);
        if (!helped) step *= 0.4f;
    }
    return best;
}
