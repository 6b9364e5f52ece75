/* Distances from points and boxes to the mesh. */
#include "fit/fit.h"

typedef struct nearest_triangle {
    const fit_triangle *triangle;
    float squared;
} nearest_triangle;

static float squared_to_fit_triangle(const fit_triangle *t, vec3 point)
{
    const vec3 *c = t->corners;
    vec3 normal = colli_unit(v_cross(v_sub(c[1], c[0]), v_sub(c[2], c[0])));
    float least = FLT_MAX, height = v_dot(v_sub(point, c[0]), normal);
    for (int i = 0, before = 2; i < 3; before = i++) {
        vec3 edge = v_sub(c[i], c[before]), offset = v_sub(point, c[before]);
        if (v_dot(v_cross(edge, offset), normal) > 0) continue; /* on the inner side of this edge */
        float along = f_clamp(v_dot(offset, edge) / (v_length_squared(edge) + FLT_MIN), 0, 1);
        vec3 gap = v_along(offset, edge, -along);
        least = f_min(least, v_length_squared(gap));
    }
    return least < FLT_MAX ? least : height * height;
}

static float squared_to_fit_node(const fit_mesh *mesh, tree_span s, vec3 point)
{
    return v_length_squared(v_sub(aabb_nearest(&mesh->nodes[s.node].bounds, point), point));
}

static void find_nearest_triangle(const fit_mesh *mesh, tree_span s, vec3 point,
                                  nearest_triangle *best)
{
    if (s.count == 1) {
        for (uint32_t t = FIT_LEAF_SIZE * s.first; t < fit_leaf_end(mesh, s); t++) {
            float squared = squared_to_fit_triangle(&mesh->triangles[t], point);
            if (squared < best->squared) *best = (nearest_triangle){&mesh->triangles[t], squared};
        }
        return;
    }
    const tree_span halves[2] = {span_lower(s), span_upper(s)};
    const float squared[2] = {squared_to_fit_node(mesh, halves[0], point),
                              squared_to_fit_node(mesh, halves[1], point)};
    for (int turn = 0, i = squared[1] < squared[0]; turn < 2; turn++, i = !i)
        if (squared[i] < best->squared) find_nearest_triangle(mesh, halves[i], point, best);
}

static nearest_triangle nearest_fit_triangle(const fit_mesh *mesh, vec3 point)
{
    nearest_triangle best = {mesh->triangles, FLT_MAX};
    find_nearest_triangle(mesh, fit_root(mesh), point, &best);
    return best;
}

float colli_fit_distance(const fit_mesh *mesh, vec3 point)
{
    return sqrtf(nearest_fit_triangle(mesh, point).squared);
}

/* The distance to one triangle is a convex function, so over a patch it is largest at a corner. */
static bool corners_are_near(const colli_obb *patch, const fit_triangle *t, float gap)
{
    for (unsigned i = 0; i < 8; i++)
        if (squared_to_fit_triangle(t, colli_obb_corner(patch, i)) > gap * gap) return false;
    return true;
}

/* Halves a patch until each part is proven near the surface or inside. A doubtful part fails. */
static bool patch_is_tight(const fit_mesh *mesh, const colli_obb *patch, float gap)
{
    nearest_triangle nearest = nearest_fit_triangle(mesh, patch->centre);
    float distance = sqrtf(nearest.squared), radius = v_length(patch->half);
    if (distance + radius <= gap || corners_are_near(patch, nearest.triangle, gap)) return true;
    /* If the centre is inside, the surface lies between it and any outside point of the patch. */
    bool proven_if_inside = radius - distance <= gap;
    if (proven_if_inside && colli_fit_inside(mesh, patch->centre)) return true;
    if ((proven_if_inside && distance > gap) || 8 * radius < gap) return false;

    int axis = v_largest_axis(patch->half);
    for (int side = 0; side < 2; side++) {
        colli_obb half = *patch;
        fit_push_face(&half, 2 * axis + side, -v_at(patch->half, axis));
        if (!patch_is_tight(mesh, &half, gap)) return false;
    }
    return true;
}

bool colli_fit_is_tight(const fit_mesh *mesh, const colli_obb *box, float gap)
{
    if (2 * v_length(box->half) <= gap) return true; /* every box holds some of the solid */
    for (int face = 0; face < 6; face++) {
        colli_obb patch = fit_face(box, face);
        if (!patch_is_tight(mesh, &patch, gap)) return false;
    }
    return true;
}
