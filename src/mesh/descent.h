/* Going down the tree along a moving box, near leaves first. */
#ifndef COLLI_SRC_MESH_DESCENT_H
#define COLLI_SRC_MESH_DESCENT_H

#include "mesh/mesh.h"

/* On each axis, the box's leading face comes to a plane at p at (p - lead) * pace, and its
 * trailing face leaves one at (p - trail) * late_pace. */
typedef struct slab_axis {
    f4 lead, trail, pace, late_pace;
    size_t near_row, far_row; /* in bytes, within mesh_node::box */
} slab_axis;

/* The bits of a fraction, which is not negative, over a link: so entries sort as integers. */
typedef uint64_t descent_entry;

HOT_INLINE descent_entry make_entry(float fraction, uint32_t link)
{
    return (uint64_t)float_bits(fraction) << 32 | link;
}

HOT_INLINE float entry_fraction(descent_entry entry) { return bits_float((uint32_t)(entry >> 32)); }

enum { DESCENT_SPARE = 24 }; /* room on the stack for entries of the caller's */

typedef struct descent {
    slab_axis axes[3];
    descent_entry stack[MESH_STACK_SIZE + DESCENT_SPARE];
} descent;

HOT_INLINE slab_axis slab_axis_from(float rows[4][4], size_t axis, float move)
{
    size_t row = sizeof *rows, turned = 3 * row * (float_bits(move) >> 31);
    return (slab_axis){f4_splat(rows[0][axis]), f4_splat(rows[1][axis]), f4_splat(rows[2][axis]),
                       f4_splat(rows[3][axis]), axis * row + turned,     (axis + 3) * row - turned};
}

/* Returns the top of the stack, which holds the root. `half` is null for a ray. */
HOT_INLINE descent_entry *start_descent(descent *d, vec3 from, vec3 move, const vec3 *half)
{
    f4 start = f4_make(from.x, from.y, from.z, 0), way = f4_make(move.x, move.y, move.z, 0);
    f4 ahead = half ? f4_flip(f4_make(half->x, half->y, half->z, 0), way) : start;
    f4 pace = f4_div(f4_flip(f4_splat(1), way), f4_max(f4_abs(way), f4_splat(MESH_LEAST_LENGTH)));
    float rows[4][4];
    f4_store(rows[0], half ? f4_add(start, ahead) : start);
    f4_store(rows[1], half ? f4_sub(start, ahead) : start);
    f4_store(rows[2], pace);
    f4_store(rows[3], f4_mul(pace, f4_splat(1 + BOX_ROUNDING)));
    d->axes[0] = slab_axis_from(rows, 0, move.x);
    d->axes[1] = slab_axis_from(rows, 1, move.y);
    d->axes[2] = slab_axis_from(rows, 2, move.z);
    d->stack[0] = 0;
    return d->stack + 1;
}

HOT_INLINE f4 box_row(const float (*box)[4], size_t offset)
{
    return f4_load((const void *)((const char *)box + offset));
}

HOT_INLINE f4 slab_entry(const slab_axis *a, const float (*box)[4])
{
    return f4_mul(f4_sub(box_row(box, a->near_row), a->lead), a->pace);
}

HOT_INLINE f4 slab_exit(const slab_axis *a, const float (*box)[4])
{
    return f4_mul(f4_sub(box_row(box, a->far_row), a->trail), a->late_pace);
}

/* The fractions between which the moving box touches each of four boxes. */
HOT_INLINE void cross_slabs(const descent *d, const float (*box)[4], f4 limit, f4 *enter, f4 *leave)
{
    *enter = f4_max(f4_max(slab_entry(&d->axes[0], box), slab_entry(&d->axes[1], box)),
                    f4_max(slab_entry(&d->axes[2], box), f4_splat(0)));
    *leave = f4_min(f4_min(slab_exit(&d->axes[0], box), slab_exit(&d->axes[1], box)),
                    f4_min(slab_exit(&d->axes[2], box), limit));
}

HOT_INLINE void order_entries(descent_entry *a, descent_entry *b)
{
    descent_entry nearer = *a < *b ? *a : *b;
    *b = *a < *b ? *b : *a;
    *a = nearer;
}

/* Stacks the children that were met, but for the nearest, whose link it returns. All four are
 * sorted and written, since a branch on their number or order would often be guessed wrong. */
HOT_INLINE uint32_t stack_farther(descent_entry **top, const mesh_node *node, unsigned met,
                                  f4 enter)
{
    float fractions[4];
    f4_store(fractions, enter);
    descent_entry a = make_entry(fractions[0], node->links[0]),
                  b = make_entry(fractions[1], node->links[1]);
    descent_entry c = make_entry(fractions[2], node->links[2]),
                  d = make_entry(fractions[3], node->links[3]);
    order_entries(&a, &b);
    order_entries(&c, &d);
    order_entries(&a, &c);
    order_entries(&b, &d);
    order_entries(&b, &c);
    size_t count = (0x4332322132212110u >> 4 * met) & 7;
    descent_entry *at = *top;
    *at = d, at += count > 3;
    *at = c, at += count > 2;
    *at = b, at += count > 1;
    *top = at;
    return (uint32_t)a;
}

/* The same for just two. */
HOT_INLINE uint32_t stack_second(descent_entry **top, const mesh_node *node, unsigned met, f4 enter)
{
    float fractions[4];
    f4_store(fractions, enter);
    size_t i = (unsigned)first_lane(met), j = (unsigned)first_lane(met & (met - 1));
    descent_entry a = make_entry(fractions[i], node->links[i]),
                  b = make_entry(fractions[j], node->links[j]);
    order_entries(&a, &b);
    *(*top)++ = b;
    return (uint32_t)a;
}

/* A node's link has no low bits, which spares a step on the way from one node to the next. */
HOT_INLINE const mesh_node *linked_node(const mesh_data *m, size_t link)
{
    return (const void *)((const char *)m->nodes +
                          (link >> (LINK_SHIFT - 1)) * (sizeof(mesh_node) / 2));
}

/* Near the leaves, where the cache misses, a node's children are just after it or side by side.
 * A wrong guess is harmless. */
HOT_INLINE void fetch_children(const mesh_data *m, const mesh_node *node)
{
    fetch_ahead(node, 128);
    fetch_ahead(node, 192);
    fetch_ahead(node, 256);
    fetch_ahead(node, 320);
    fetch_ahead(m->leaves, node->links[0]); /* a leaf takes 1 << LINK_SHIFT bytes */
    fetch_ahead(m->leaves, node->links[2]);
}

/* The link of the next leaf that is met no later than `limit`, or zero. */
HOT_INLINE uint32_t next_leaf(const descent *d, descent_entry **top, const mesh_data *m,
                              float limit)
{
    f4 limits = f4_splat(limit);
    while (*top > d->stack) {
        descent_entry next = *--*top;
        if (f_less(limit, entry_fraction(next))) continue;
        for (uint32_t link = (uint32_t)next;;) {
            if (link & LINK_LEAF) return link;
            const mesh_node *node = linked_node(m, link);
            fetch_children(m, node);
            f4 enter, leave;
            cross_slabs(d, node->box, limits, &enter, &leave);
            mask4 touched = f4_at_most(enter, leave);
            unsigned met = mask4_bits(touched);
            if (!met) break;

            if (!(met & (met - 1))) {
                link = node->links[(unsigned)first_lane(met)];
                continue;
            }
            COLLI_ASSERT(*top + 3 <= d->stack + COUNT_OF(d->stack));
            unsigned rest = met & (met - 1);
            link =
                !(rest & (rest - 1))
                    ? stack_second(top, node, met, enter)
                    : stack_farther(top, node, met, f4_select(touched, enter, f4_splat(FLT_MAX)));
        }
    }
    return 0;
}

#endif
