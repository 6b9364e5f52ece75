/* Traversing a BVH along a moving box, near leaves first.
 *
 * A SIMD build clips four boxes at a time in floats, and a scalar build one at a time in integers.
 * The two may emit different leaves in a different order, so no answer may depend on either. */
#ifndef COLLI_SRC_BVH_WALK_H
#define COLLI_SRC_BVH_WALK_H

#include "geometry/bvh.h"
#include "geometry/fixed_path.h"

#ifdef LANES_SCALAR

typedef struct bvh_level {
    const bvh_node *node;
    uint16_t waiting[4]; /* each child's fraction / 2, shifted above its lane; the nearest last */
    uint32_t count;
} bvh_level;

typedef struct bvh_walk {
    fixed_path path;
    const bvh_node *nodes;
    const float *leaf_box; /* of the leaf last returned, as a column of bvh_node::box */
    uint32_t first;        /* the root's link; an unused link once the walk has begun */
    uint32_t depth;
    bvh_level levels[BVH_MAX_DEPTH];
} bvh_walk;

#else

/* One axis of the moving box. Its leading face reaches the plane at p at the fraction (p - lead) *
 * pace. Its trailing face leaves that plane at (p - trail) * late_pace. */
typedef struct slab_axis {
    f4 lead, trail, pace, late_pace;
    size_t near_row, far_row; /* in bytes, within bvh_node::box */
} slab_axis;

/* A non-negative fraction in the high word and a link in the low, so entries sort as integers. */
typedef uint64_t bvh_entry;

HOT_INLINE bvh_entry make_entry(float fraction, uint32_t link)
{
    return (uint64_t)float_bits(fraction) << 32 | link;
}

HOT_INLINE float entry_fraction(bvh_entry entry) { return bits_float((uint32_t)(entry >> 32)); }

enum { BVH_SPARE = 12 }; /* room on the stack for the caller's own entries */

typedef struct bvh_walk {
    slab_axis axes[3];
    const bvh_node *nodes;
    const void *leaves; /* only prefetched, 1 << LINK_SHIFT bytes each; may point anywhere */
    float leaf_enter;   /* of the leaf last returned */
    bvh_entry *top, stack[BVH_STACK_SIZE + BVH_SPARE];
} bvh_walk;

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
HOT_INLINE void cross_slabs(const bvh_walk *d, const float (*box)[4], f4 limit, f4 *enter,
                            f4 *leave)
{
    *enter = f4_max(f4_max(slab_entry(&d->axes[0], box), slab_entry(&d->axes[1], box)),
                    f4_max(slab_entry(&d->axes[2], box), f4_splat(0)));
    *leave = f4_min(f4_min(slab_exit(&d->axes[0], box), slab_exit(&d->axes[1], box)),
                    f4_min(slab_exit(&d->axes[2], box), limit));
}

#endif

/* A moving box whose edges are rounded off by `radius`. `half` must allow for rounding errors. */
typedef struct bvh_path {
    vec3 from, move, half;
    float radius;
} bvh_path;

/* The root is the first node. */
void colli_bvh_start(bvh_walk *walk, const bvh_node *nodes, const void *leaves,
                     const bvh_path *path);

/* Returns the link of the next leaf that may be met within `limit`, or zero at the end. */
uint32_t colli_bvh_next(bvh_walk *walk, float limit);

/* For a ray: the fraction at which it enters the last leaf's box, with the same bits in every
 * build. It is above 1 if the ray misses that box. */
#ifdef LANES_SCALAR
float colli_bvh_leaf_enter(const bvh_walk *walk, vec3 from, vec3 move);
#else
#define colli_bvh_leaf_enter(walk, from, move) ((walk)->leaf_enter)
#endif

#endif
