/* Whether a point is inside a mesh, by its winding number along the six axes. A mesh that is open
 * on any of those sides has no inside. */
#include "world/world.h"

typedef struct crossing_count {
    visitor base;
    int axis;
    int winding[2]; /* summed over the triangles behind the point, and over those ahead */
} crossing_count;

/* Two triangles that share an edge get the same product with opposite signs, so a line through that
 * edge is counted once. */
static void count_crossing(visitor *v, piece *p)
{
    crossing_count *count = (crossing_count *)v;
    const int u = (count->axis + 1) % 3, w = (count->axis + 2) % 3;
    vec3 corners[3];
    int turns = 0;
    for (int i = 0; i < 3; i++) corners[i] = v_add(p->solid.axes[i], p->solid.centre);
    for (int i = 0; i < 3; i++) {
        const vec3 a = corners[i], b = corners[(i + 1) % 3];
        const int rises = (v_at(b, w) > 0) - (v_at(a, w) > 0);
        if ((float)rises * (v_at(a, u) * v_at(b, w) - v_at(a, w) * v_at(b, u)) > 0) turns += rises;
    }
    float volume =
        v_dot(corners[0], v_cross(v_sub(corners[1], corners[0]), v_sub(corners[2], corners[0])));
    count->winding[(float)turns * volume > 0] += turns;
}

bool colli_mesh_encloses(const collider *c, vec3 origin, const visitor *at)
{
    if (!c->geometry || c->geometry->type->kind != COLLI_GEOMETRY_MESH) return false;
    const float size = v_largest(v_sub(c->bounds.max, c->bounds.min));
    for (int axis = 0; axis < 3; axis++) {
        crossing_count count = {
            .base = {.meet = count_crossing,
                     .half = v_grow(v_on_axis(axis, size), CLEAR_ROUNDING * size),
                     .limit = 1,
                     .skip_materials = at->skip_materials},
            .axis = axis};
        colli_geometry_visit(c->geometry, &c->as.place, v_add(origin, at->from), &count.base);
        if (!count.winding[0] || !count.winding[1]) return false;
    }
    return true;
}
