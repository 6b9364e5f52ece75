/* A balanced tree that needs no links: each node's items are split into two equal halves.
 *
 * Nodes are numbered in preorder, so the tree's shape follows from the number of items alone, and
 * corrupt data cannot send a search out of bounds. A tree of n items has 2n - 1 nodes. */
#ifndef COLLI_SRC_HALVES_H
#define COLLI_SRC_HALVES_H

#include "bounds/bounds.h"

/* How much a query is widened to cover the rounding of its transform into a box set's space, as a
 * fraction of the largest coordinate. */
#define BOXSET_SLACK (16 * FLOAT_STEP)

typedef struct tree_span {
    uint32_t node, first, count;
} tree_span;

static inline tree_span span_of_all(uint32_t count) { return (tree_span){0, 0, count}; }
static inline tree_span span_lower(tree_span s)
{
    return (tree_span){s.node + 1, s.first, s.count / 2};
}

static inline tree_span span_upper(tree_span s)
{
    uint32_t lower = s.count / 2;
    return (tree_span){s.node + 2 * lower, s.first + lower, s.count - lower};
}

typedef struct tree_item {
    vec3 centre;
    uint32_t index;
} tree_item;

/* Orders items so that each node is split across its longest side. A leaf holds `group` items. */
void colli_order_by_halves(tree_item *items, uint32_t count, uint32_t group);

#endif
