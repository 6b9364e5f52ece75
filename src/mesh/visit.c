/* Offering the triangles near a box, still or moving. */
#include "mesh/descent.h"
#include "mesh/facet.h"

static void offer_triangle(const mesh_data *m, const mesh_leaf *leaf, int lane, visitor *v)
{
    uint32_t part = leaf->parts[lane], material = mesh_material(m, part);
    if (material & v->skip_materials) return;
    piece p;
    triangle_piece(&p, v_load(leaf_corner(m, leaf, lane, 0)), v_load(leaf_corner(m, leaf, lane, 1)),
                   v_load(leaf_corner(m, leaf, lane, 2)), m->flags & COLLI_MESH_ONE_WAY);
    p.name = (piece_name){0, part, material, {0, 0, 0}};
    v->meet(v, &p);
}

/* The rows of mesh_node::box for four triangles. */
HOT_INLINE void box_corners(vec3x4 a, vec3x4 b, vec3x4 c, float box[6][4])
{
    f4_store(box[0], f4_min(f4_min(a.x, b.x), c.x));
    f4_store(box[1], f4_min(f4_min(a.y, b.y), c.y));
    f4_store(box[2], f4_min(f4_min(a.z, b.z), c.z));
    f4_store(box[3], f4_max(f4_max(a.x, b.x), c.x));
    f4_store(box[4], f4_max(f4_max(a.y, b.y), c.y));
    f4_store(box[5], f4_max(f4_max(a.z, b.z), c.z));
}

/* ---- A still box. Rounding its faces to the nearest float loses no vertex that it holds. ---- */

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

static NO_INLINE void visit_still(const mesh_data *m, visitor *v)
{
    still_box s;
    vec3 half = v->half;
    make_still_box(&s, v->from, half);
    uint32_t stack[MESH_STACK_SIZE + 1];
    stack[0] = 0;
    for (size_t top = 1; top;) {
        uint32_t link = stack[--top];
        if (!(link & LINK_LEAF)) {
            /* Every link is written, and kept if it was met: there is no branch to guess. */
            const mesh_node *node = &m->nodes[link >> LINK_SHIFT];
            unsigned met = boxes_touched(&s, node->box);
            stack[top] = node->links[3], top += met >> 3;
            stack[top] = node->links[2], top += met >> 2 & 1;
            stack[top] = node->links[1], top += met >> 1 & 1;
            stack[top] = node->links[0], top += met & 1;
            continue;
        }
        const mesh_leaf *leaf = &m->leaves[link >> LINK_SHIFT];
        for (unsigned met = triangles_touched(&s, m, leaf) & link; met; met &= met - 1) {
            offer_triangle(m, leaf, first_lane(met), v);
            if (f_less(v->limit, 0)) return;
        }
        if (!f_less(v->half.x, half.x) && !f_less(v->half.y, half.y) && !f_less(v->half.z, half.z))
            continue;
        half = v->half;
        make_still_box(&s, v->from, half);
    }
}

/* ---- A moving box. ---- */

typedef struct moving_box {
    vec3x4 from, move, half;
} moving_box;

HOT_INLINE vec3x4 v4_magnitudes(vec3x4 a)
{
    return (vec3x4){f4_abs(a.x), f4_abs(a.y), f4_abs(a.z)};
}

/* Narrows the fractions to those where the box touches the slab that holds each triangle along
 * its normal. A sliver's normal is noise, so the slab is as thick as that noise can make it. */
HOT_INLINE void cross_planes(const moving_box *box, vec3x4 a, vec3x4 b, vec3x4 c, f4 *enter,
                             f4 *leave)
{
    vec3x4 ab = v4_sub(b, a), ac = v4_sub(c, a), to_a = v4_sub(a, box->from);
    vec3x4 normal = v4_cross(ab, ac), size = v4_magnitudes(normal);
    vec3x4 span = v4_add(v4_add(v4_magnitudes(ab), v4_magnitudes(ac)), v4_magnitudes(to_a));
    f4 warp = f4_max(f4_abs(v4_dot(normal, ab)), f4_abs(v4_dot(normal, ac)));
    vec3x4 half = v4_add(box->half, v4_scale(span, f4_splat(BOX_ROUNDING)));
    f4 reach = f4_add(f4_add(v4_dot(size, half), warp), f4_splat(MESH_LEAST_VOLUME));
    f4 speed = v4_dot(normal, box->move), height = v4_dot(normal, to_a);
    f4 pace = f4_div(f4_splat(1), f4_select(f4_less(f4_abs(speed), f4_splat(MESH_LEAST_VOLUME)),
                                            f4_splat(MESH_LEAST_VOLUME / 2), speed));
    f4 first = f4_mul(f4_sub(height, reach), pace), second = f4_mul(f4_add(height, reach), pace);
    *enter = f4_max(f4_min(first, second), *enter);
    *leave = f4_min(f4_max(first, second), *leave);
}

static NO_INLINE void visit_moving(const mesh_data *m, visitor *v)
{
    vec3 size = v_add(v_add(v_abs(v->from), v_abs(v->move)), v->half);
    vec3 half = v_add(v_along(v->half, size, BOX_ROUNDING), v_splat(2 * MESH_LEAST_LENGTH));
    moving_box moving = {v4_splat(v->from), v4_splat(v->move), v4_splat(half)};
    descent d;
    descent_entry *top = start_descent(&d, v->from, v->move, half);
    for (uint32_t link; (link = next_leaf(&d, &top, m->nodes, v->limit)) != 0;) {
        const mesh_leaf *leaf = &m->leaves[link >> LINK_SHIFT];
        vec3x4 a = leaf_corners(m, leaf, 0), b = leaf_corners(m, leaf, 1);
        vec3x4 c = leaf_corners(m, leaf, 2);
        float box[6][4], fractions[4];
        f4 enter, leave;
        box_corners(a, b, c, box);
        cross_slabs(&d, (const float(*)[4])box, f4_splat(v->limit), &enter, &leave);
        if (!(mask4_bits(f4_at_most(enter, leave)) & link)) continue;
        cross_planes(&moving, a, b, c, &enter, &leave);
        f4_store(fractions, enter);
        for (unsigned met = mask4_bits(f4_at_most(enter, leave)) & link; met; met &= met - 1)
            if (!f_less(v->limit, fractions[first_lane(met)]))
                offer_triangle(m, leaf, first_lane(met), v);
    }
}

void colli_mesh_visit(const colli_geometry *self, visitor *v)
{
    const mesh_data *m = (const mesh_data *)self;
    if (!m->node_count || f_less(v->limit, 0)) return;
    if (v_is_zero(v->move)) visit_still(m, v);
    else visit_moving(m, v);
}
