/* The table of kinds, and the support function of each kind. */
#include "shape/kinds.h"

static vec3 round_support(const convex *solid, vec3 direction)
{
    vec3 end = solid->axes[1];
    return f_less(v_dot(end, direction), 0) ? v_neg(end) : end;
}

HOT_INLINE float signed_like(float size, float sign) { return f_less(sign, 0) ? -size : size; }

static vec3 aligned_box_support(const convex *box, vec3 direction)
{
    vec3 half = aligned_box_half(box);
    return v_make(signed_like(half.x, direction.x), signed_like(half.y, direction.y),
                  signed_like(half.z, direction.z));
}

static vec3 box_support(const convex *box, vec3 direction)
{
    vec3 corner = v_splat(0);
    for (int i = 0; i < 3; i++) {
        vec3 axis = box->axes[i];
        float along = v_dot(axis, direction);
        corner = v_add(corner,
                       v_make(f_flip(axis.x, along), f_flip(axis.y, along), f_flip(axis.z, along)));
    }
    return corner;
}

static vec3 triangle_support(const convex *triangle, vec3 direction)
{
    vec3 u = axes_project(triangle->axes, direction);
    return triangle->axes[f_less(f_max(u.x, u.y), u.z) ? 2 : f_less(u.x, u.y)];
}

/* A cylinder is an ellipsoid across its axis, and a box along it. */
static vec3 quadric_support(const convex *solid, vec3 direction)
{
    vec3 u = axes_project(solid->axes, direction);
    bool capped = solid->kind == CONVEX_CYLINDER;
    vec3 unit = colli_unit(v_make(u.x, capped ? 0 : u.y, u.z));
    if (capped) unit.y = signed_like(1, u.y);
    return axes_combine(solid->axes, unit);
}

static vec3 hull_support(const convex *hull, vec3 direction)
{
    vec3 u = axes_project(hull->axes, direction);
    uint32_t best = 0;
    float most = -FLT_MAX;
    for (uint32_t i = 0; i < hull->point_count; i++) {
        float along = v_dot(hull_point(hull, i), u);
        if (f_less(most, along)) most = along, best = i;
    }
    return axes_combine(hull->axes, hull_point(hull, best));
}

const convex_class colli_convex_classes[CONVEX_KINDS] = {
    [CONVEX_ROUND] = {.support = round_support, .three_edges = true},
    [CONVEX_ALIGNED_BOX] = {.support = aligned_box_support, .three_edges = true},
    [CONVEX_BOX] = {.support = box_support, .three_edges = true},
    [CONVEX_TRIANGLE] = {.support = triangle_support, .three_edges = true},
    [CONVEX_CYLINDER] = {.support = GENERAL(quadric_support)},
    [CONVEX_ELLIPSOID] = {.support = GENERAL(quadric_support)},
    [CONVEX_HULL] = {.support = GENERAL(hull_support)},
};

vec3 colli_convex_core_support(const convex *solid, vec3 direction)
{
    return class_of(solid)->support(solid, direction);
}
