/* A box set's data: one run of 32-bit words with no pointers, so that it can be used in place.
 *
 *     colli_aabb nodes[2 * count - 1]   the tree of halves.h; none for no boxes
 *     colli_obb  boxes[count]           in the caller's order
 *     uint32_t   leaves[count]          the box at each leaf of the tree
 *     uint32_t   materials[count]       in the caller's order */
#ifndef COLLI_SRC_BOXSET_H
#define COLLI_SRC_BOXSET_H

#include "boxset/halves.h"
#include "geometry/geometry.h"

#include <colli/boxset.h>

#define BOXSET_DEPTH 21 /* levels in the tree of COLLI_MAX_BOXES */

typedef struct boxset {
    colli_geometry geometry;
    const colli_aabb *nodes; /* the start of the words */
    const colli_obb *boxes;
    const uint32_t *leaves, *materials;
    uint32_t count;
    colli_allocator allocator; /* owns this struct and its words; zeroed if they are borrowed */
} boxset;

/* `count` must be at most COLLI_MAX_BOXES. */
static inline uint32_t boxset_word_count(uint32_t count)
{
    return count ? (2 * count - 1) * 6 + count * (15 + 1 + 1) : 0;
}

/* Points a set at words that it does not own. Destroying such a set does nothing. */
void colli_boxset_attach(boxset *set, const void *words, uint32_t count);

/* Checks that an attached set is safe to query: every number and index must be in range. */
colli_status colli_boxset_check(const boxset *set);

static inline colli_status read_boxset(const colli_geometry *geometry, const boxset **set)
{
    if (!geometry) return COLLI_ERROR_NULL;
    *set = (const boxset *)(const void *)geometry;
    return geometry->type->kind == COLLI_GEOMETRY_BOXSET ? COLLI_OK : COLLI_ERROR_KIND;
}

/* ---- visit.c ---- */

void colli_boxset_visit(const colli_geometry *self, visitor *v);

/* Iterates over the boxes whose bounds touch a region. It only compares, so it needs no FPU. */
typedef struct leaf_search {
    const boxset *set;
    colli_aabb region;
    tree_span waiting[BOXSET_DEPTH];
    int left;
} leaf_search;

static inline void start_leaf_search(leaf_search *search, const boxset *set, colli_aabb region)
{
    search->set = set;
    search->region = region;
    search->waiting[0] = span_of_all(set->count);
    search->left = set->count != 0;
}

bool colli_boxset_next_leaf(leaf_search *search, uint32_t *index);

/* ---- pairs.c ---- */

/* Whether two boxes count as touching. If `slanted`, an uneven scale may have left the axes of
 * `other` not at right angles. They still have unit length. */
typedef bool box_test(const colli_obb *box, const colli_obb *other, bool slanted);

/* colli_boxset_overlap with a custom test, which must accept only boxes that really touch. */
colli_status colli_boxset_pairs(const colli_geometry *set, const colli_transform *placement,
                                const colli_geometry *other, const colli_transform *other_placement,
                                box_test *test, colli_box_pair *pairs, uint32_t capacity);

#endif
