/* A level of brushes as one run of 32-bit words with no pointers, which can be stored, swapped
 * word by word, and used where it lies:
 *
 *     brush_header | brush_node * (count - 1) | brush_leaf * count | hulls
 */
#ifndef COLLI_SRC_BRUSH_H
#define COLLI_SRC_BRUSH_H

#include "bounds/bounds.h"
#include "geometry/swept_box.h"

#include <colli/brush.h>

/* The most nodes from the root to a leaf. */
#define BRUSH_MAX_DEPTH 32

/* The most words in a level, so that its size in bytes fits 32 bits. */
#define BRUSH_MAX_WORDS (1u << 29)

#define BRUSH_WORDS(type) (sizeof(type) / sizeof(uint32_t))

typedef struct brush_header {
    uint32_t count, hull_words, blocking;
    colli_aabb bounds;
} brush_header;

/* Splits a run of leaves in two along an axis. No brush is cut: instead, the node stores the extent
 * of each side on that axis. The back side's nodes follow this node, and then the front side's. */
typedef struct brush_node {
    uint32_t split; /* 4 * the number of leaves on the back side + the axis */
    float back_low, back_high, front_low, front_high;
} brush_node;

#define BRUSH_IS_BOX UINT32_MAX

typedef struct brush_leaf {
    colli_aabb bounds;
    uint32_t part, contents;
    uint32_t hull; /* in words from the first hull, or BRUSH_IS_BOX */
} brush_leaf;

/* A hull is followed by its planes, faces first and then bevels, and then by its corners. */
typedef struct brush_hull {
    vec3 centre;
    uint32_t face_count, plane_count, corner_count;
} brush_hull;

typedef struct brush_level {
    colli_geometry base;
    const brush_header *header; /* the first word */
    const brush_node *nodes;
    const brush_leaf *leaves;
    const uint32_t *hulls;
    colli_allocator allocator; /* owns the level and its words; zeroed if they are borrowed */
} brush_level;

/* A subtree: its root node, and its run of leaves. A single leaf has no node. */
typedef struct brush_branch {
    uint32_t node, first, count;
} brush_branch;

static inline uint32_t brush_node_count(uint32_t count) { return count ? count - 1 : 0; }

static inline brush_branch brush_back(brush_branch b, uint32_t back_count)
{
    return (brush_branch){b.node + 1, b.first, back_count};
}

static inline brush_branch brush_front(brush_branch b, uint32_t back_count)
{
    return (brush_branch){b.node + back_count, b.first + back_count, b.count - back_count};
}

/* The number of words in a level, including the header. */
static inline uint64_t brush_word_count(const brush_header *header)
{
    return BRUSH_WORDS(brush_header) +
           (uint64_t)brush_node_count(header->count) * BRUSH_WORDS(brush_node) +
           (uint64_t)header->count * BRUSH_WORDS(brush_leaf) + header->hull_words;
}

static inline uint32_t brush_hull_words(uint32_t plane_count, uint32_t corner_count)
{
    return (uint32_t)(BRUSH_WORDS(brush_hull) + plane_count * BRUSH_WORDS(colli_plane) +
                      corner_count * BRUSH_WORDS(vec3));
}

static inline const brush_hull *brush_hull_of(const brush_level *level, const brush_leaf *leaf)
{
    return (const void *)(level->hulls + leaf->hull);
}

static inline const colli_plane *brush_planes(const brush_hull *hull)
{
    return (const void *)(hull + 1);
}

/* visit.c: makes `level` a geometry over valid words, which it neither copies nor frees. */
void colli_brush_attach(brush_level *level, const void *words);

/* visit.c: as geometry_class::visit, for the brushes that have one of `contents`. */
void colli_brush_visit(const brush_level *level, uint32_t contents, bool bevelled, visitor *v);

/* verify.c: checks that untrusted words are safe to attach. Returns COLLI_ERROR_CORRUPT if not. */
colli_status colli_brush_verify(const void *words, size_t word_count);

/* tree.c: reorders the leaves, and builds the tree's nodes. */
void colli_brush_build_tree(brush_leaf *leaves, uint32_t count, const colli_aabb *bounds,
                            brush_node *nodes);

#endif
