/* The exact test between two box sets. */
#include "boxset/boxset.h"

static float obb_projected_radius(const colli_obb *box, vec3 axis)
{
    return v_dot(v_abs(axes_project(box->axes, axis)), box->half);
}

/* The separating axis test. The 15 cross products of the six edge directions are the face normals
 * and the edge-edge axes. Both boxes use the same axis, so rounding in it does no harm. */
static bool boxes_touch_exactly(const colli_obb *a, const colli_obb *b, bool slanted)
{
    if (!slanted) return colli_obbs_touch(a, b);
    const vec3 edges[6] = {a->axes[0], a->axes[1], a->axes[2], b->axes[0], b->axes[1], b->axes[2]};
    vec3 between = v_sub(b->centre, a->centre);
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < i; j++) {
            vec3 axis = v_cross(edges[i], edges[j]);
            float reach = obb_projected_radius(a, axis) + obb_projected_radius(b, axis);
            if (f_abs(v_dot(between, axis)) > reach) return false;
        }
    }
    return true;
}

colli_status colli_boxset_overlap(const colli_geometry *set, const colli_transform *placement,
                                  const colli_geometry *other,
                                  const colli_transform *other_placement, colli_box_pair *pairs,
                                  uint32_t capacity)
{
    return colli_boxset_pairs(set, placement, other, other_placement, boxes_touch_exactly, pairs,
                              capacity);
}
