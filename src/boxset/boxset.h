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
    colli_allocator allocator; /* of this struct and the words after it; zeroed if not owned */
} boxset;

/* For a count of up to COLLI_MAX_BOXES. */
static inline uint32_t boxset_word_count(uint32_t count)
{
    return count ? (2 * count - 1) * 6 + count * (15 + 1 + 1) : 0;
}

/* Makes a set of words that it does not own: destroying it does nothing. */
void colli_boxset_attach(boxset *set, const void *words, uint32_t count);

/* Whether every query on an attached set is safe: an error if a number or index is out of range. */
colli_status colli_boxset_check(const boxset *set);

static inline colli_status read_boxset(const colli_geometry *geometry, const boxset **set)
{
    if (!geometry) return COLLI_ERROR_NULL;
    *set = (const boxset *)(const void *)geometry;
    return geometry->type->kind == COLLI_GEOMETRY_BOXSET ? COLLI_OK : COLLI_ERROR_KIND;
}

/* ---- visit.c ---- */

void colli_boxset_visit(const colli_geometry *self, visitor *v);

/* Yields each box whose bounds meet a region. It only compares, so it is cheap with no FPU. */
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

/* Whether two boxes count as touching. Under an uneven scale the axes of `other`, though still of
 * unit length, may be `slanted` to one another. */
typedef bool box_test(const colli_obb *box, const colli_obb *other, bool slanted);

/* colli_boxset_overlap with any test that finds only boxes that do touch. */
colli_status colli_boxset_pairs(const colli_geometry *set, const colli_transform *placement,
                                const colli_geometry *other, const colli_transform *other_placement,
                                box_test *test, colli_box_pair *pairs, uint32_t capacity);

#endif
