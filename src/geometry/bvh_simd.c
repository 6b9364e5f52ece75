/* The walk of bvh_walk.h, with SIMD. */
#include "geometry/bvh_walk.h"

#ifndef LANES_SCALAR

HOT_INLINE slab_axis slab_axis_from(float rows[4][4], size_t axis, float move)
{
    size_t row = sizeof *rows, turned = 3 * row * (float_bits(move) >> 31);
    return (slab_axis){.lead = f4_splat(rows[0][axis]),
                       .trail = f4_splat(rows[1][axis]),
                       .pace = f4_splat(rows[2][axis]),
                       .late_pace = f4_splat(rows[3][axis]),
                       .near_row = axis * row + turned,
                       .far_row = (axis + 3) * row - turned};
}

void colli_bvh_start(bvh_walk *walk, const bvh_node *nodes, const void *leaves,
                     const bvh_path *path)
{
    vec3 from = path->from, move = path->move, half = path->half;
    f4 start = f4_make(from.x, from.y, from.z, 0), way = f4_make(move.x, move.y, move.z, 0);
    f4 ahead = f4_flip(f4_make(half.x, half.y, half.z, 0), way);
    f4 pace = f4_div(f4_flip(f4_splat(1), way), f4_max(f4_abs(way), f4_splat(LEAST_LENGTH)));
    float rows[4][4];
    f4_store(rows[0], f4_add(start, ahead));
    f4_store(rows[1], f4_sub(start, ahead));
    f4_store(rows[2], pace);
    f4_store(rows[3], f4_mul(pace, f4_splat(1 + BOX_ROUNDING)));
    walk->axes[0] = slab_axis_from(rows, 0, move.x);
    walk->axes[1] = slab_axis_from(rows, 1, move.y);
    walk->axes[2] = slab_axis_from(rows, 2, move.z);
    walk->nodes = nodes;
    walk->leaves = leaves;
    walk->stack[0] = 0;
    walk->top = walk->stack + 1;
}

HOT_INLINE void order_entries(bvh_entry *a, bvh_entry *b)
{
    bvh_entry nearer = *a < *b ? *a : *b;
    *b = *a < *b ? *b : *a;
    *a = nearer;
}

/* Returns the nearest child that was met, and pushes the others. All four are sorted and written,
 * since a branch on their number or order would often be mispredicted. */
HOT_INLINE bvh_entry stack_farther(bvh_entry **top, const bvh_node *node, unsigned met, f4 enter)
{
    float fractions[4];
    f4_store(fractions, enter);
    bvh_entry a = make_entry(fractions[0], node->links[0]);
    bvh_entry b = make_entry(fractions[1], node->links[1]);
    bvh_entry c = make_entry(fractions[2], node->links[2]);
    bvh_entry d = make_entry(fractions[3], node->links[3]);
    order_entries(&a, &b);
    order_entries(&c, &d);
    order_entries(&a, &c);
    order_entries(&b, &d);
    order_entries(&b, &c);
    size_t count = (0x4332322132212110u >> 4 * met) & 7;
    bvh_entry *at = *top;
    *at = d, at += count > 3;
    *at = c, at += count > 2;
    *at = b, at += count > 1;
    *top = at;
    return a;
}

/* A node's link has no low bits set. Using that saves an instruction between nodes. */
HOT_INLINE const bvh_node *linked_node(const bvh_walk *walk, size_t link)
{
    return (const void *)((const char *)walk->nodes +
                          (link >> (LINK_SHIFT - 1)) * (sizeof(bvh_node) / 2));
}

/* Cache misses happen near the leaves, where child nodes follow their parent, and leaves lie side
 * by side. A wrong prefetch is harmless. */
HOT_INLINE void fetch_children(const bvh_walk *walk, const bvh_node *node)
{
    fetch_ahead(node, 128);
    fetch_ahead(node, 192);
    fetch_ahead(node, 256);
    fetch_ahead(node, 320);
    fetch_ahead(walk->leaves, node->links[0]); /* a leaf takes 1 << LINK_SHIFT bytes */
    fetch_ahead(walk->leaves, node->links[2]);
}

uint32_t colli_bvh_next(bvh_walk *walk, float limit)
{
    f4 limits = f4_splat(limit);
    for (bvh_entry *top = walk->top; top > walk->stack;) {
        bvh_entry next = *--top;
        if (entry_fraction(next) > limit) continue;
        for (uint32_t link = (uint32_t)next;;) {
            if (link & LINK_LEAF) {
                walk->top = top;
                walk->leaf_enter = entry_fraction(next);
                return link;
            }
            const bvh_node *node = linked_node(walk, link);
            fetch_children(walk, node);
            f4 enter, leave;
            cross_slabs(walk, node->box, limits, &enter, &leave);
            mask4 touched = f4_at_most(enter, leave);
            unsigned met = mask4_bits(touched);
            if (!met) break;
            if (!(met & (met - 1))) {
                float fractions[4];
                f4_store(fractions, enter);
                link = node->links[(unsigned)first_lane(met)];
                next = make_entry(fractions[(unsigned)first_lane(met)], 0);
                continue;
            }
            COLLI_ASSERT(top + 3 <= walk->stack + BVH_STACK_SIZE + BVH_SPARE);
            next = stack_farther(&top, node, met, f4_select(touched, enter, f4_splat(FLT_MAX)));
            link = (uint32_t)next;
        }
    }
    walk->top = walk->stack;
    return 0;
}

#endif
