/* Offering the triangles that a still box touches, in the order that they are stored. */
#include "mesh/visit.h"

NO_INLINE void colli_mesh_offer(const mesh_data *m, const mesh_leaf *leaf, int lane, visitor *v)
{
    uint32_t part = leaf->parts[lane], material = mesh_material(m, part);
    if (material & v->skip_materials) return;
    piece p;
    const float *a = leaf_corner(m, leaf, lane, 0), *b = leaf_corner(m, leaf, lane, 1),
                *c = leaf_corner(m, leaf, lane, 2);
    triangle_piece(&p, v_make(a[0], a[1], a[2]), v_make(b[0], b[1], b[2]), v_make(c[0], c[1], c[2]),
                   m->flags & COLLI_MESH_ONE_WAY);
    p.name = (piece_name){0, part, material, {0, 0, 0}};
    v->meet(v, &p);
}

/* Rounding the box's faces to the nearest float loses no vertex that it holds. */

#ifdef LANES_SCALAR

/* Floats of one sign sort as their bits do, negative ones backward. So against a fixed face, one
 * exclusive or makes a float comparison an integer one. */
typedef struct box_face {
    int32_t flip, key;
} box_face;

typedef struct still_box {
    box_face low[3], high[3];
} still_box;

/* `zero` is the zero that lets both zeros in. */
static box_face make_box_face(float at, uint32_t zero)
{
    uint32_t bits = float_bits(at) << 1 ? float_bits(at) : zero;
    uint32_t flip = bits >> 31 ? 0x7fffffffu : 0;
    return (box_face){(int32_t)flip, (int32_t)(bits ^ flip)};
}

static void make_still_box(still_box *s, vec3 from, vec3 half)
{
    for (int axis = 0; axis < 3; axis++) {
        s->low[axis] = make_box_face(v_at(from, axis) - v_at(half, axis), 0x80000000u);
        s->high[axis] = make_box_face(v_at(from, axis) + v_at(half, axis), 0);
    }
}

HOT_INLINE bool is_under(const float *at, box_face face)
{
    return ((int32_t)float_bits(*at) ^ face.flip) < face.key;
}

HOT_INLINE bool is_over(const float *at, box_face face)
{
    return ((int32_t)float_bits(*at) ^ face.flip) > face.key;
}

HOT_INLINE unsigned boxes_touched(const still_box *s, const float (*box)[4])
{
    unsigned met = 0;
    for (int lane = 0; lane < 4; lane++)
        if (!is_over(&box[0][lane], s->high[0]) && !is_under(&box[3][lane], s->low[0]) &&
            !is_over(&box[2][lane], s->high[2]) && !is_under(&box[5][lane], s->low[2]) &&
            !is_over(&box[1][lane], s->high[1]) && !is_under(&box[4][lane], s->low[1]))
            met |= 1u << lane;
    return met;
}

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

typedef struct still_box {
    vec3x4 low, high;
} still_box;

HOT_INLINE void make_still_box(still_box *s, vec3 from, vec3 half)
{
    *s = (still_box){v4_splat(v_sub(from, half)), v4_splat(v_add(from, half))};
}

HOT_INLINE mask4 spans_touch(const float *min, const float *max, f4 low, f4 high)
{
    return f4_at_most(f4_max(f4_load(min), low), f4_min(f4_load(max), high));
}

HOT_INLINE unsigned boxes_touched(const still_box *s, const float (*box)[4])
{
    return mask4_bits(mask4_and(mask4_and(spans_touch(box[0], box[3], s->low.x, s->high.x),
                                          spans_touch(box[1], box[4], s->low.y, s->high.y)),
                                spans_touch(box[2], box[5], s->low.z, s->high.z)));
}

HOT_INLINE unsigned triangles_touched(const still_box *s, const mesh_data *m, const mesh_leaf *leaf)
{
    float box[6][4];
    box_corners(leaf_corners(m, leaf, 0), leaf_corners(m, leaf, 1), leaf_corners(m, leaf, 2), box);
    return boxes_touched(s, (const float(*)[4])box);
}

#endif

#define LEAVES_BEFORE_HINTS 4 /* they cost more than they save in a small visit */

/* The children that a visitor's hints leave in. */
static NO_INLINE unsigned boxes_hinted(const visitor *v, const float (*box)[4])
{
    f4 apart = f4_splat(0), height = f4_splat(0);
    float rounding = 2 * FLOAT_STEP * v_largest(v_abs(v->from));
    for (int axis = 0; axis < 3; axis++) {
        f4 from = f4_splat(v_at(v->from, axis));
        f4 low = f4_sub(f4_load(box[axis]), from), high = f4_sub(f4_load(box[axis + 3]), from);
        f4 core = f4_splat(v_at(v->half, axis) - v->radius + rounding);
        f4 gap = f4_max(f4_sub(f4_max(low, f4_sub(f4_splat(0), high)), core), f4_splat(0));
        f4 facing = f4_splat(v_at(v->screen->normal, axis));
        apart = f4_add(apart, f4_mul(gap, gap));
        height = f4_add(height, f4_max(f4_mul(low, facing), f4_mul(high, facing)));
    }
    f4 screened = f4_splat(v->screen->offset - 2 * rounding);
    return mask4_bits(
        mask4_and(f4_at_most(apart, f4_splat(v->radius * v->radius)), f4_less(screened, height)));
}

static void visit_still(const mesh_data *m, visitor *v)
{
    still_box s;
    vec3 half = v->half;
    make_still_box(&s, v->from, half);
    uint32_t stack[MESH_STACK_SIZE + 1], leaves = 0;
    stack[0] = 0;
    for (size_t top = 1; top;) {
        uint32_t link = stack[--top];
        if (!(link & LINK_LEAF)) {
            /* Every link is written, and kept if it was met: there is no branch to guess. */
            const mesh_node *node = &m->nodes[link >> LINK_SHIFT];
            unsigned met = boxes_touched(&s, node->box);
            if (leaves > LEAVES_BEFORE_HINTS) met &= boxes_hinted(v, node->box);
            COLLI_ASSERT(top + 4 <= COUNT_OF(stack));
            stack[top] = node->links[3], top += met >> 3;
            stack[top] = node->links[2], top += met >> 2 & 1;
            stack[top] = node->links[1], top += met >> 1 & 1;
            stack[top] = node->links[0], top += met & 1;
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
        make_still_box(&s, v->from, half);
    }
}

void colli_mesh_visit(const colli_geometry *self, visitor *v)
{
    const mesh_data *m = (const mesh_data *)self;
    if (!m->node_count || f_less(v->limit, 0)) return;
    if (v_is_zero(v->move)) visit_still(m, v);
    else colli_mesh_visit_moving(m, v);
}
