/* Emitting the triangles that a still box touches, in the order that they are stored. */
#include "math/wide.h"
#include "mesh/leaf.h"

#ifdef LANES_SCALAR

HOT_INLINE bool corners_miss(const still_box *s, int axis, const float *a, const float *b,
                             const float *c)
{
    box_face low = s->low[axis], high = s->high[axis];
    return (is_under(a + axis, low) && is_under(b + axis, low) && is_under(c + axis, low)) ||
           (is_over(a + axis, high) && is_over(b + axis, high) && is_over(c + axis, high));
}

HOT_INLINE unsigned triangles_touched(const still_box *s, const mesh_data *m, const mesh_leaf *leaf)
{
    unsigned met = 0;
    for (int lane = 0; lane < 4; lane++) {
        const float *a = leaf_corner(m, leaf, lane, 0), *b = leaf_corner(m, leaf, lane, 1);
        const float *c = leaf_corner(m, leaf, lane, 2);
        if (!corners_miss(s, 0, a, b, c) && !corners_miss(s, 2, a, b, c) &&
            !corners_miss(s, 1, a, b, c))
            met |= 1u << lane;
    }
    return met;
}

#else

HOT_INLINE unsigned triangles_touched(const still_box *s, const mesh_data *m, const mesh_leaf *leaf)
{
    float box[6][4];
    box_corners(leaf_corners(m, leaf, 0), leaf_corners(m, leaf, 1), leaf_corners(m, leaf, 2), box);
    return boxes_touched(s, (const float(*)[4])box);
}

#endif

#define LEAVES_BEFORE_HINTS 4 /* in a small visit, hints cost more than they save */

/* Returns the children in `met` that the visitor's `radius` and `screen` hints do not cull. */
static NO_INLINE unsigned boxes_hinted(const visitor *v, const float (*box)[4], unsigned met)
{
    float rounding = 2 * FLOAT_STEP * v_max_norm(v->from);
    unsigned kept = 0;
    for (int lane = 0; lane < 4; lane += WIDTH) {
        if (!(met >> lane & WIDE_LANES)) continue;
        floatw zero = fw_splat(0), apart = zero, height = zero;
        for (int axis = 0; axis < 3; axis++) {
            floatw from = fw_splat(v_at(v->from, axis));
            floatw low = fw_sub(fw_load(&box[axis][lane]), from),
                   high = fw_sub(fw_load(&box[axis + 3][lane]), from);
            floatw core = fw_splat(v_at(v->half, axis) - v->radius + rounding);
            floatw gap = fw_max(fw_sub(fw_max(low, fw_sub(zero, high)), core), zero);
            floatw facing = fw_splat(v_at(v->screen->normal, axis));
            apart = fw_add(apart, fw_mul(gap, gap));
            height = fw_add(height, fw_max(fw_mul(low, facing), fw_mul(high, facing)));
        }
        floatw screened = fw_splat(v->screen->offset - 2 * rounding);
        kept |= maskw_bits(maskw_and(fw_at_most(apart, fw_splat(v->radius * v->radius)),
                                     fw_less(screened, height)))
                << lane;
    }
    return met & kept;
}

static void visit_still(const mesh_data *m, visitor *v)
{
    still_box s;
    vec3 half = v->half;
    /* No margin is needed: rounding a face to the nearest float cannot move it past a vertex. */
    make_still_box(&s, v_sub(v->from, half), v_add(v->from, half));
    uint32_t stack[BVH_STACK_SIZE + 1], leaves = 0;
    stack[0] = 0;
    for (size_t top = 1; top;) {
        uint32_t link = stack[--top];
        if (!(link & LINK_LEAF)) {
            const bvh_node *node = &m->nodes[link >> LINK_SHIFT];
            unsigned met = boxes_touched(&s, node->box);
            if (leaves > LEAVES_BEFORE_HINTS) met = boxes_hinted(v, node->box, met);
            top = stack_children(stack, top, node, met);
            continue;
        }
        const mesh_leaf *leaf = &m->leaves[link >> LINK_SHIFT];
        leaves += v->screen != NULL;
        for (unsigned met = triangles_touched(&s, m, leaf) & link; met; met &= met - 1) {
            colli_mesh_offer(m, leaf, first_lane(met), v);
            if (f_less(v->limit, 0)) return;
        }
        if (!f_less(v->half.x, half.x) && !f_less(v->half.y, half.y) && !f_less(v->half.z, half.z))
            continue;
        half = v->half;
        make_still_box(&s, v_sub(v->from, half), v_add(v->from, half));
    }
}

void colli_mesh_visit(const colli_geometry *self, visitor *v)
{
    const mesh_data *m = (const mesh_data *)self;
    if (!m->node_count || f_less(v->limit, 0)) return;
    if (v_is_zero(v->move)) visit_still(m, v);
    else colli_mesh_visit_moving(m, v);
}
