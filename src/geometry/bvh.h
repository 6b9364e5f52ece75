/* A bounding volume hierarchy with four children per node, used by meshes and worlds. */
#ifndef COLLI_SRC_BVH_H
#define COLLI_SRC_BVH_H

#include "bounds/bounds.h"
#include "math/lanes.h"

enum {
    BVH_MAX_DEPTH = 32,                    /* nodes from the root to a leaf */
    BVH_STACK_SIZE = 3 * BVH_MAX_DEPTH + 1 /* each level leaves three siblings waiting */
};

/* A link to a node is index << LINK_SHIFT. A link to a leaf adds LINK_LEAF, and a bit for each of
 * up to four items. An unused link is a leaf with no items, whose box is inside out. */
enum { LINK_LANES = 15, LINK_LEAF = 16, LINK_SHIFT = 5 };

typedef struct bvh_node {
    float box[6][4]; /* min x, y, z, then max x, y, z, of each child */
    uint32_t links[4];
} bvh_node;

static inline colli_aabb child_bounds(const bvh_node *node, int lane)
{
    return (colli_aabb){{node->box[0][lane], node->box[1][lane], node->box[2][lane]},
                        {node->box[3][lane], node->box[4][lane], node->box[5][lane]}};
}

static inline void set_child_bounds(bvh_node *node, int lane, colli_aabb box)
{
    node->box[0][lane] = box.min.x, node->box[1][lane] = box.min.y, node->box[2][lane] = box.min.z;
    node->box[3][lane] = box.max.x, node->box[4][lane] = box.max.y, node->box[5][lane] = box.max.z;
}

static inline colli_aabb node_bounds(const bvh_node *node)
{
    colli_aabb box = child_bounds(node, 0);
    for (int lane = 1; lane < 4; lane++) box = aabb_with_box(box, child_bounds(node, lane));
    return box;
}

/* ---- Which of four boxes a still box touches ---- */

#ifdef LANES_SCALAR

/* Floats of one sign sort as their bits do, in reverse if negative. So comparing a float with a
 * fixed face takes one exclusive or and an integer comparison. */
typedef struct box_face {
    int32_t flip, key;
} box_face;

typedef struct still_box {
    box_face low[3], high[3];
} still_box;

/* `zero` replaces a face at zero. Its sign is chosen so that both +0 and -0 touch the face. */
static inline box_face make_box_face(float at, uint32_t zero)
{
    uint32_t bits = float_bits(at) << 1 ? float_bits(at) : zero;
    uint32_t flip = bits >> 31 ? 0x7fffffffu : 0;
    return (box_face){(int32_t)flip, (int32_t)(bits ^ flip)};
}

static inline void make_still_box(still_box *s, vec3 low, vec3 high)
{
    for (int axis = 0; axis < 3; axis++) {
        s->low[axis] = make_box_face(v_at(low, axis), 0x80000000u);
        s->high[axis] = make_box_face(v_at(high, axis), 0);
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

#else

typedef struct still_box {
    vec3x4 low, high;
} still_box;

HOT_INLINE void make_still_box(still_box *s, vec3 low, vec3 high)
{
    *s = (still_box){v4_splat(low), v4_splat(high)};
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

#endif

/* Pushes the children in `met`, the first on top, and returns the stack's new height. To avoid
 * branches, every link is written, and the top moves up only for those that were met. */
HOT_INLINE size_t stack_children(uint32_t stack[BVH_STACK_SIZE + 1], size_t top,
                                 const bvh_node *node, unsigned met)
{
    COLLI_ASSERT(top + 4 <= BVH_STACK_SIZE + 1);
    stack[top] = node->links[3], top += met >> 3;
    stack[top] = node->links[2], top += met >> 2 & 1;
    stack[top] = node->links[1], top += met >> 1 & 1;
    stack[top] = node->links[0], top += met & 1;
    return top;
}

#endif
