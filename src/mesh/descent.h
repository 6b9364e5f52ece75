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

typedef struct descent_entry {
    uint32_t link;
    float fraction;
} descent_entry;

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

/* Returns the top of the stack, which holds the root. */
HOT_INLINE descent_entry *start_descent(descent *d, vec3 from, vec3 move, vec3 half)
{
    f4 start = f4_make(from.x, from.y, from.z, 0), way = f4_make(move.x, move.y, move.z, 0);
    f4 ahead = f4_flip(f4_make(half.x, half.y, half.z, 0), way);
    f4 pace = f4_div(f4_flip(f4_splat(1), way), f4_max(f4_abs(way), f4_splat(MESH_LEAST_LENGTH)));
    float rows[4][4];
    f4_store(rows[0], f4_add(start, ahead));
    f4_store(rows[1], f4_sub(start, ahead));
    f4_store(rows[2], pace);
    f4_store(rows[3], f4_mul(pace, f4_splat(1 + BOX_ROUNDING)));
    d->axes[0] = slab_axis_from(rows, 0, move.x);
    d->axes[1] = slab_axis_from(rows, 1, move.y);
    d->axes[2] = slab_axis_from(rows, 2, move.z);
    d->stack[0] = (descent_entry){0, 0};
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

/* Stacks the lanes of a node that were met, but for the nearest, whose link it returns. */
HOT_INLINE uint32_t stack_farther(descent_entry **top, const mesh_node *node, unsigned met,
                                  f4 enter)
{
    int lane = first_lane(met);
    met &= met - 1;
    if (!met) return node->links[lane];
    float fractions[4];
    f4_store(fractions, enter);
    descent_entry nearest = {node->links[lane], fractions[lane]}, *bottom = *top;
    do {
        lane = first_lane(met);
        descent_entry other = {node->links[lane], fractions[lane]}, *at = (*top)++;
        if (f_less(other.fraction, nearest.fraction)) {
            *at = nearest;
            nearest = other;
            continue;
        }
        for (; at > bottom && f_less(at[-1].fraction, other.fraction); at--) at[0] = at[-1];
        *at = other;
    } while (met &= met - 1);
    return nearest.link;
}

/* The link of the next leaf that is met no later than `limit`, or zero. */
HOT_INLINE uint32_t next_leaf(const descent *d, descent_entry **top, const mesh_node *nodes,
                              float limit)
{
    f4 limits = f4_splat(limit);
    while (*top > d->stack) {
        descent_entry next = *--*top;
        if (f_less(limit, next.fraction)) continue;
        for (uint32_t link = next.link;;) {
            if (link & LINK_LEAF) return link;
            const mesh_node *node = &nodes[link >> LINK_SHIFT];
            f4 enter, leave;
            cross_slabs(d, node->box, limits, &enter, &leave);
            unsigned met = mask4_bits(f4_at_most(enter, leave));
            if (!met) break;
            link = stack_farther(top, node, met, enter);
        }
    }
    return 0;
}

#endif
