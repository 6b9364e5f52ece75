/* A balanced tree that needs no links: each node's items are cut into two equal halves.
 *
 * Nodes are numbered parent first, so the shape follows from the number of items alone, and stored
 * data cannot lead a search astray. A tree of n items has 2n - 1 nodes. */
#ifndef COLLI_SRC_HALVES_H
#define COLLI_SRC_HALVES_H

#include "bounds/bounds.h"

/* Relative to the largest coordinate: how much wider a box set's tree is searched, to cover the
 * rounding on the way into its space. */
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

/* Something to put in a tree. */
typedef struct tree_item {
    vec3 centre;
    uint32_t index;
} tree_item;

/* Orders items so that the two halves of each node lie apart along its longest side. Where `group`
 * is above 1, the tree's leaves are runs of that many items. */
void colli_order_by_halves(tree_item *items, uint32_t count, uint32_t group);

#endif
