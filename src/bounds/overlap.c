/* The separating axis test. Two boxes are apart exactly if their projections are apart on an axis
 * of either box, or on the cross product of an axis of each. */
#include "bounds/bounds.h"

/* Cosine: added to each cosine between two boxes' axes. The cross product of parallel edges is pure
 * rounding error, and the slack keeps it from passing for a separating axis. */
#define BOX_PARALLEL_SLACK (4 * FLOAT_STEP)

/* Sine: a pair of edges nearer to parallel is not tried as a way out. A face does as well. */
#define BOX_PARALLEL_SINE 1e-3f

/* The axis with the least overlap so far. */
typedef struct shallowest {
    float depth;
    vec3 direction; /* of any length and either sign */
} shallowest;

static colli_hit overlap_hit(float depth, vec3 point, vec3 normal, vec3 surface_normal)
{
    return (colli_hit){.distance = 0 - depth,
                       .point = point,
                       .normal = normal,
                       .surface_normal = surface_normal,
                       .flags = depth > 0 ? COLLI_HIT_INSIDE : 0};
}

float colli_aabb_way_out(const colli_aabb *box, const colli_aabb *other, vec3 *normal)
{
    vec3 up = v_sub(other->max, box->min), down = v_sub(box->max, other->min);
    vec3 least = v_min(up, down);
    int axis = v_largest_axis(v_neg(least));
    *normal = v_on_axis(axis, v_at(down, axis) < v_at(up, axis) ? -1.0f : 1.0f);
    return v_at(least, axis);
}

colli_status colli_aabb_overlap(const colli_aabb *box, const colli_aabb *other, colli_hit *hit)
{
    TRY(colli_check_aabb(box));
    TRY(colli_check_aabb(other));
    if (!aabbs_meet(box, other)) return COLLI_MISS;
    if (hit) {
        vec3 normal;
        float depth = colli_aabb_way_out(box, other, &normal);
        *hit = overlap_hit(depth, aabb_nearest(other, aabb_middle(box)), normal, normal);
    }
    return COLLI_HIT;
}

static void keep_shallower(shallowest *way, float depth, vec3 direction)
{
    if (depth < way->depth) *way = (shallowest){depth, direction};
}

/* Computes each row of cosines only when it is needed, to exit early. `way` may be null. */
static bool no_axis_separates(const colli_obb *a, const colli_obb *b, shallowest *way)
{
    const float a_half[3] = {a->half.x, a->half.y, a->half.z};
    const float b_half[3] = {b->half.x, b->half.y, b->half.z};
    float cosine[3][3], size[3][3], offset[3]; /* of b, in the space of a */
    vec3 between = v_sub(b->centre, a->centre);

    for (int i = 0; i < 3; i++) {
        float reach = a_half[i];
        for (int j = 0; j < 3; j++) {
            cosine[i][j] = v_dot(a->axes[i], b->axes[j]);
            reach += b_half[j] * f_abs(cosine[i][j]);
        }
        offset[i] = v_dot(between, a->axes[i]);
        if (f_abs(offset[i]) > reach) return false;
        if (way) keep_shallower(way, reach - f_abs(offset[i]), a->axes[i]);
    }
    for (int j = 0; j < 3; j++) {
        float reach = b_half[j], apart = f_abs(v_dot(between, b->axes[j]));
        for (int i = 0; i < 3; i++) reach += a_half[i] * f_abs(cosine[i][j]);
        if (apart > reach) return false;
        if (way) keep_shallower(way, reach - apart, b->axes[j]);
        for (int i = 0; i < 3; i++) size[i][j] = f_abs(cosine[i][j]) + BOX_PARALLEL_SLACK;
    }
    for (int i = 0, i1 = 1, i2 = 2; i < 3; i1 = i2, i2 = i++) {
        for (int j = 0, j1 = 1, j2 = 2; j < 3; j1 = j2, j2 = j++) {
            float reach = a_half[i1] * size[i2][j] + a_half[i2] * size[i1][j] +
                          b_half[j1] * size[i][j2] + b_half[j2] * size[i][j1];
            float apart = f_abs(offset[i2] * cosine[i1][j] - offset[i1] * cosine[i2][j]);
            if (apart > reach) return false;
            if (!way) continue;
            vec3 across = v_cross(a->axes[i], b->axes[j]);
            float sine = v_length(across);
            if (sine > BOX_PARALLEL_SINE) keep_shallower(way, (reach - apart) / sine, across);
        }
    }
    return true;
}

bool colli_obbs_touch(const colli_obb *a, const colli_obb *b)
{
    return no_axis_separates(a, b, NULL);
}

colli_status colli_obb_overlap(const colli_obb *box, const colli_obb *other, colli_hit *hit)
{
    TRY(colli_check_obb(box));
    TRY(colli_check_obb(other));
    shallowest way = {FLT_MAX, {0, 0, 0}};
    if (!no_axis_separates(box, other, hit ? &way : NULL)) return COLLI_MISS;
    if (hit) {
        vec3 normal = v_facing(colli_unit(way.direction), v_sub(box->centre, other->centre));
        vec3 face = other->axes[v_largest_axis(v_abs(axes_project(other->axes, normal)))];
        *hit =
            overlap_hit(way.depth, obb_nearest(other, box->centre), normal, v_facing(face, normal));
    }
    return COLLI_HIT;
}
