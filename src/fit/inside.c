/* Whether a point is in the solid.
 *
 * The winding number is the solid angle of the triangles, as a fraction of the whole sphere: 1
 * inside a closed mesh, 0 outside, and a smooth blend across a hole (Jacobson et al.). Far nodes of
 * the tree are approximated as dipoles (Barill et al.). */
#include "fit/fit.h"

#define FULL_SPHERE 12.566371f

/* atan2(y, x) to 1e-4, which is enough here and four times as fast as colli_angle_of. */
static float rough_angle_of(float x, float y)
{
    float t = (f_abs(y) - f_abs(x)) / (f_abs(y) + f_abs(x) + FLT_MIN), tt = t * t;
    float angle =
        FULL_SPHERE / 16 + t * (0.999215f - tt * (0.321181f - tt * (0.146276f - tt * 0.038912f)));
    if (x < 0) angle = FULL_SPHERE / 4 - angle;
    return y < 0 ? -angle : angle;
}

/* The formula of Van Oosterom and Strackee. */
static float triangle_solid_angle(const fit_triangle *t, vec3 point)
{
    vec3 a = v_sub(t->corners[0], point), b = v_sub(t->corners[1], point);
    vec3 c = v_sub(t->corners[2], point);
    float la = v_length(a), lb = v_length(b), lc = v_length(c);
    vec3 normal = v_cross(v_sub(t->corners[1], t->corners[0]), v_sub(t->corners[2], t->corners[0]));
    float across = la * lb * lc + v_dot(a, b) * lc + v_dot(b, c) * la + v_dot(c, a) * lb;
    return v_is_zero(normal) ? 0 : 2 * rough_angle_of(across, v_dot(a, normal));
}

/* A node is treated as one patch if the point is more than `far` times its radius away. */
static float node_solid_angle(const fit_mesh *mesh, tree_span s, vec3 point, float far)
{
    const fit_node *node = &mesh->nodes[s.node];
    vec3 offset = v_sub(node->patch_centre, point);
    float squared = v_length_squared(offset), sum = 0;
    if (squared > far * far * node->radius_squared + FIT_ROUNDING * FIT_ROUNDING)
        return v_dot(offset, node->patch_normal) / (squared * sqrtf(squared));
    if (s.count > 1)
        return node_solid_angle(mesh, span_lower(s), point, far) +
               node_solid_angle(mesh, span_upper(s), point, far);
    for (uint32_t t = FIT_LEAF_SIZE * s.first; t < fit_leaf_end(mesh, s); t++)
        sum += triangle_solid_angle(&mesh->triangles[t], point);
    return sum;
}

static bool ray_crosses_triangle(const fit_triangle *t, vec3 from, vec3 direction)
{
    vec3 a = v_sub(t->corners[0], from), b = v_sub(t->corners[1], from);
    vec3 c = v_sub(t->corners[2], from), ab = v_cross(a, b);
    int sides = (v_dot(ab, direction) > 0) + (v_dot(v_cross(b, c), direction) > 0) +
                (v_dot(v_cross(c, a), direction) > 0);
    return (sides == 3 && v_dot(ab, c) > 0) || (sides == 0 && v_dot(ab, c) < 0);
}

static bool ray_parity(const fit_mesh *mesh, tree_span s, vec3 from, vec3 direction, vec3 inverse)
{
    const colli_aabb *bounds = &mesh->nodes[s.node].bounds;
    vec3 low = v_mul(v_sub(bounds->min, from), inverse),
         high = v_mul(v_sub(bounds->max, from), inverse);
    if (f_max(v_largest(v_min(low, high)), 0) > v_smallest(v_max(low, high)) + FIT_ROUNDING)
        return false;
    if (s.count > 1)
        return ray_parity(mesh, span_lower(s), from, direction, inverse) !=
               ray_parity(mesh, span_upper(s), from, direction, inverse);
    bool odd = false;
    for (uint32_t t = FIT_LEAF_SIZE * s.first; t < fit_leaf_end(mesh, s); t++)
        odd ^= ray_crosses_triangle(&mesh->triangles[t], from, direction);
    return odd;
}

/* The parity test, for meshes with mixed winding: all eight rays must cross an odd number. */
static bool is_inside_by_parity(const fit_mesh *mesh, vec3 point)
{
    for (int i = 0; i < 8; i++) {
        vec3 d = v_make(i & 1 ? 0.81f : -0.97f, i & 2 ? 1.13f : -0.89f, i & 4 ? 1.03f : -1.19f);
        if (!ray_parity(mesh, fit_root(mesh), point, d, v_make(1 / d.x, 1 / d.y, 1 / d.z)))
            return false;
    }
    return true;
}

bool colli_fit_inside(const fit_mesh *mesh, vec3 point)
{
    if (!aabbs_meet(&mesh->nodes[0].bounds, &(colli_aabb){point, point})) return false;
    /* Each pass is some ten times as accurate as the last, and is needed only if the winding number
     * is still close to one half. A row holds `far`, and the error to allow for. */
    static const float passes[3][2] = {{1.5f, 0.2f}, {4, 0.02f}, {12, 0}};
    float winding = 0;
    for (int i = 0; i < 3; i++) {
        winding = f_abs(node_solid_angle(mesh, fit_root(mesh), point, passes[i][0])) / FULL_SPHERE;
        if (f_abs(winding - 0.5f) > passes[i][1]) break;
    }
    return winding > 0.5f || (!mesh->closed && is_inside_by_parity(mesh, point));
}
