/* The face of a solid at a contact. */
#include "shape/kinds.h"
#include "shape/sweep.h"

static vec3 face_of_triangle(const convex *triangle, vec3 normal)
{
    return v_facing(colli_triangle_plane(triangle).normal, normal);
}

static vec3 face_of_box(const convex *box, vec3 normal)
{
    vec3 best = v_splat(0);
    float most = 0; /* the square of the cosine */
    for (int i = 0; i < 3; i++) {
        vec3 face = box->kind == CONVEX_ALIGNED_BOX
                        ? v_on_axis(i, 1)
                        : v_cross(box->axes[(i + 1) % 3], box->axes[(i + 2) % 3]);
        float along = v_dot(face, normal),
              agreement = along * (along / (v_length_squared(face) + FLT_MIN));
        if (most < agreement) most = agreement, best = face;
    }
    return colli_unit(v_facing(best, normal));
}

static vec3 face_of_cylinder(const convex *cylinder, vec3 normal)
{
    const vec3 *axes = cylinder->axes;
    vec3 cap = v_facing(colli_unit(v_cross(axes[0], axes[2])), normal);
    vec3 tangent =
        v_along(v_scale(axes[0], v_dot(axes[2], normal)), axes[2], -v_dot(axes[0], normal));
    vec3 side = v_facing(colli_unit(v_cross(colli_unit(tangent), axes[1])), normal);
    return v_dot(cap, normal) < v_dot(side, normal) ? side : cap;
}

/* Tilts a plane from `normal` about `pivot` and `hinge`, which may be zero. Returns the direction,
 * across the hinge, to the first point that the plane meets; zero if all are on the hinge. */
static vec3 first_met(const convex *hull, vec3 pivot, vec3 hinge, vec3 normal)
{
    vec3 best = v_splat(0);
    float highest = -FLT_MAX, size = v_max_norm(pivot);
    for (uint32_t i = 0; i < hull->point_count; i++) {
        vec3 to = v_sub(axes_combine(hull->axes, hull_point(hull, i)), pivot);
        vec3 across = v_across(to, hinge);
        float rounding = 8 * FLOAT_STEP * (size + v_max_norm(to));
        if (v_max_norm(across) <= rounding) continue;
        /* Among points in one face, prefer a far point, which gives the most accurate normal. */
        float rise = (v_dot(across, normal) - rounding) / v_length(across);
        if (highest < rise) highest = rise, best = across;
    }
    return colli_unit(best);
}

/* A hull has no list of faces, so the contact's plane tilts onto an edge and then onto a face. */
static vec3 face_of_hull(const convex *hull, vec3 normal)
{
    vec3 pivot = colli_convex_core_support(hull, normal);
    vec3 edge = first_met(hull, pivot, v_splat(0), normal);
    vec3 tilted = colli_unit(v_across(normal, edge));
    return v_facing(colli_unit(v_cross(edge, first_met(hull, pivot, edge, tilted))), tilted);
}

vec3 colli_surface_normal(const convex *obstacle, vec3 normal)
{
    /* Each returns the face normal nearest to `normal`, or zero. Smooth solids have no entry. */
    static vec3 (*const faces[CONVEX_KINDS])(const convex *solid, vec3 normal) = {
        [CONVEX_ALIGNED_BOX] = face_of_box,    [CONVEX_BOX] = face_of_box,
        [CONVEX_TRIANGLE] = face_of_triangle,  [CONVEX_CYLINDER] = GENERAL(face_of_cylinder),
        [CONVEX_HULL] = GENERAL(face_of_hull),
    };
    vec3 face = faces[obstacle->kind] ? faces[obstacle->kind](obstacle, normal) : normal;
    return v_is_zero(face) ? normal : face;
}
