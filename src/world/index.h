/* The world's broad phase: a tree of boxes that is kept balanced as they come, go and move.
 *
 * It is Guttman's R-tree with two to four children to a node, so all leaves are equally deep and
 * every change takes logarithmic time. A huge box, such as a whole level's, would swell each node
 * above it, so the three largest boxes sit in a node of their own, beside the root:
 *
 *     top:   [ large | large | large | root ]
 *
 * Each node knows which kinds of collider lie under each child. So a search for one kind pays next
 * to nothing for the others.
 *
 * Nothing here checks its arguments, and only colli_index_reserve allocates. */
#ifndef COLLI_SRC_WORLD_INDEX_H
#define COLLI_SRC_WORLD_INDEX_H

#include "geometry/bvh_walk.h"

/* Kinds of collider, as a bit for each lane of a node. */
enum {
    INDEX_STILL = 0x00f, /* never placed since it was added */
    INDEX_PLACED = 0x0f0,
    INDEX_BODIES = 0xf00, /* solid characters */
    INDEX_SCENERY = INDEX_STILL | INDEX_PLACED,
    INDEX_ALL = INDEX_SCENERY | INDEX_BODIES
};

/* A zeroed index is empty and has no capacity. A place is a node's number times four, plus a lane.
 */
typedef struct box_index {
    bvh_node *nodes;       /* node 0 is the top */
    uint32_t *node_places; /* each node's place in its parent, or the next free node */
    uint32_t *key_places;
    uint16_t *kinds; /* for each node: the kinds under it, cut down to the lanes that have them */
    uint32_t capacity, node_count, first_free;
    uint32_t height; /* levels from the root down to the nodes that hold leaves */
} box_index;

/* Makes room for the keys below `capacity`, which must exceed the present capacity. */
colli_status colli_index_reserve(box_index *index, uint32_t capacity,
                                 const colli_allocator *allocator);
void colli_index_release(box_index *index, const colli_allocator *allocator);

/* Adds a key or moves it. A moved key is stored with a margin, so that its next few moves need not
 * change the tree. */
void colli_index_put(box_index *index, uint32_t key, const colli_aabb *box, unsigned kind);

/* Removes a key. Does nothing if the key is not in the index. */
void colli_index_remove(box_index *index, uint32_t key);

/* Takes one key, and returns false to end the visit. */
typedef bool index_visitor(void *context, uint32_t key);

/* Visits once each key of these kinds whose box touches `box`, and perhaps others of those kinds.
 * The order depends on the changes that built the tree. */
void colli_index_visit(const box_index *index, unsigned kinds, const colli_aabb *box,
                       index_visitor *visitor, void *context);

/* Visits the keys along a path as far as `*limit`, which the visitor may lower. Near keys come
 * first. */
void colli_index_visit_path(const box_index *index, const bvh_path *path, const float *limit,
                            index_visitor *visitor, void *context);

#endif
