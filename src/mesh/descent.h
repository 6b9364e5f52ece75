/* Going down the tree along a moving box, near leaves first. */
#ifndef COLLI_SRC_MESH_DESCENT_H
#define COLLI_SRC_MESH_DESCENT_H

#include "mesh/mesh.h"

/* On each axis, the box's leading face comes to a plane at p at (p - lead) * pace, and its
 * trailing face leaves one at (p - trail) * late_pace. */
typedef struct slab_axis {
    f4 lead, trail, pace, late_pace;
    size_t near_row, far_row; /* of mesh_node::box */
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
    size_t turned = 3 * (size_t)(float_bits(move) >> 31);
    return (slab_axis){f4_splat(rows[0][axis]), f4_splat(rows[1][axis]), f4_splat(rows[2][axis]),
                       f4_splat(rows[3][axis]), axis + turned,           axis + 3 - turned};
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

HOT_INLINE f4 slab_entry(const slab_axis *a, const float (*box)[4])
{
    return f4_mul(f4_sub(f4_load(box[a->near_row]), a->lead), a->pace);
}

HOT_INLINE f4 slab_exit(const slab_axis *a, const float (*box)[4])
{
    return f4_mul(f4_sub(f4_load(box[a->far_row]), a->trail), a->late_pace);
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

/* The link of the next leaf that is met no later than `limit`, or zero. */
HOT_INLINE uint32_t next_leaf(const descent *d, descent_entry **top, const mesh_node *nodes,
                              float limit)
{
    f4 limits = f4_splat(limit);
    while (*top > d->stack) {
        descent_entry next = *--*top;
        if (f_less(limit, entry_fraction(next))) continue;
        for (uint32_t link = (uint32_t)next;;) {
            if (link & LINK_LEAF) return link;
            const mesh_node *node = &nodes[link >> LINK_SHIFT];
            f4 enter, leave;
            cross_slabs(d, node->box, limits, &enter, &leave);
            mask4 touched = f4_at_most(enter, leave);
            unsigned met = mask4_bits(touched);
            if (!met) break;

            if (!(met & (met - 1))) {
                link = node->links[first_lane(met)];
                continue;
            }
            link = stack_farther(top, node, met, f4_select(touched, enter, f4_splat(FLT_MAX)));
        }
    }
    return 0;
}

#endif
