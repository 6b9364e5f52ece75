/* Adds, moves and removes the boxes of the world's index. */
#include "world/index.h"

#include "bounds/bounds.h"

enum { ROOT_PLACE = 3 }; /* the top's last lane; the places before it hold the largest boxes */

/* A moving box keeps its parent for this many updates, and is then inserted again. */
enum { MAX_MOVES_IN_PLACE = 6 };

#define NOWHERE UINT32_MAX
#define FIRST_LANE 0x111u /* of every kind */

/* The margin on each side of a moving box, as a fraction of its girth. It lasts a walking character
 * a few steps. */
#define MOVING_MARGIN 0.06f

/* A copy of a node's child, which is a leaf or another node. */
typedef struct branch {
    colli_aabb box;
    uint32_t link;
    uint32_t kinds; /* those under it, as for the first lane */
} branch;

/* The sum of a box's sides, which estimates how often queries meet it. Unlike an area, it does not
 * vanish for a thin box. */
static NO_INLINE float girth(const colli_aabb *box)
{
    vec3 size = v_sub(box->max, box->min);
    return size.x + size.y + size.z;
}

static NO_INLINE bool holds_box(const colli_aabb *outer, const colli_aabb *inner)
{
    return v_none_above(outer->min, inner->min) && v_none_above(inner->max, outer->max);
}

static uint32_t link_at(const box_index *index, uint32_t place)
{
    return index->nodes[place / 4].links[place % 4];
}

static NO_INLINE branch branch_at(const box_index *index, uint32_t place)
{
    return (branch){child_bounds(&index->nodes[place / 4], (int)(place % 4)), link_at(index, place),
                    index->kinds[place / 4] >> place % 4 & FIRST_LANE};
}

static NO_INLINE void set_branch(box_index *index, uint32_t place, const branch *b)
{
    set_child_bounds(&index->nodes[place / 4], (int)(place % 4), b->box);
    index->nodes[place / 4].links[place % 4] = b->link;
    uint16_t *kinds = &index->kinds[place / 4];
    *kinds = (uint16_t)((*kinds & ~(FIRST_LANE << place % 4)) | b->kinds << place % 4);
    if (b->link != LINK_LEAF)
        (b->link & LINK_LEAF ? index->key_places : index->node_places)[b->link >> LINK_SHIFT] =
            place;
}

static void clear_place(box_index *index, uint32_t place)
{
    static const branch unused = {
        {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}}, LINK_LEAF, 0};
    set_branch(index, place, &unused);
}

/* A node's children are in its first lanes. */
static uint32_t child_count(const box_index *index, uint32_t node)
{
    uint32_t count = 0;
    while (count < 4 && index->nodes[node].links[count] != LINK_LEAF) count++;
    return count;
}

static branch whole_node(const box_index *index, uint32_t node)
{
    uint32_t kinds = index->kinds[node];
    kinds |= kinds >> 2;
    return (branch){node_bounds(&index->nodes[node]), node << LINK_SHIFT,
                    (kinds | kinds >> 1) & FIRST_LANE};
}

static uint32_t new_node(box_index *index)
{
    uint32_t node = index->first_free;
    if (node) index->first_free = index->node_places[node];
    else node = index->node_count++;
    COLLI_ASSERT(node < index->capacity + 2);
    index->kinds[node] = 0;
    for (uint32_t lane = 0; lane < 4; lane++) clear_place(index, 4 * node + lane);
    return node;
}

static void free_node(box_index *index, uint32_t node)
{
    index->node_places[node] = index->first_free;
    index->first_free = node;
}

/* Fits the boxes above a node to what it now holds. */
static void refit_above(box_index *index, uint32_t node)
{
    while (node) {
        uint32_t place = index->node_places[node];
        branch now = whole_node(index, node), before = branch_at(index, place);
        if (now.kinds == before.kinds && holds_box(&before.box, &now.box) &&
            holds_box(&now.box, &before.box))
            return;
        set_branch(index, place, &now);
        node = place / 4;
    }
}

/* Picks the child that would grow least by taking in a box. A little of the child's own girth is
 * added to the cost, because otherwise a huge child would take in everything. */
static uint32_t best_child(const box_index *index, uint32_t node, const colli_aabb *box)
{
    uint32_t best = 0;
    float least = FLT_MAX;
    for (uint32_t lane = 0, count = child_count(index, node); lane < count; lane++) {
        branch child = branch_at(index, 4 * node + lane);
        float before = girth(&child.box);
        colli_aabb_widen(&child.box, box);
        float cost = girth(&child.box) - 0.98f * before;
        if (cost < least) least = cost, best = child.link >> LINK_SHIFT;
    }
    return best;
}

/* Splits a full node's four children and one more into the groups of three and two with the least
 * total girth. The two go to a new node, which is returned. */
static branch split_node(box_index *index, uint32_t node, const branch *extra)
{
    static const uint8_t pairs[] = {3,  5,  6,  9,  10,
                                    12, 17, 18, 20, 24}; /* each two of five, as bits */
    branch all[5] = {[4] = *extra};
    for (uint32_t lane = 0; lane < 4; lane++) all[lane] = branch_at(index, 4 * node + lane);
    unsigned best = pairs[0];
    float least = FLT_MAX;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        colli_aabb sides[2] = {aabb_nothing(), aabb_nothing()};
        for (int j = 0; j < 5; j++) colli_aabb_widen(&sides[pairs[i] >> j & 1], &all[j].box);
        float cost = girth(&sides[0]) + girth(&sides[1]);
        if (cost < least) least = cost, best = pairs[i];
    }
    uint32_t sibling = new_node(index), next[2] = {4 * node, 4 * sibling};
    for (int j = 0; j < 5; j++) set_branch(index, next[best >> j & 1]++, &all[j]);
    clear_place(index, next[0]);
    return whole_node(index, sibling);
}

/* Adds a branch to a node `height` levels above those that hold leaves, splitting full nodes. */
static void insert_branch(box_index *index, branch b, uint32_t height)
{
    uint32_t node = link_at(index, ROOT_PLACE) >> LINK_SHIFT;
    for (uint32_t level = index->height; level > height; level--)
        node = best_child(index, node, &b.box);
    while (child_count(index, node) == 4) {
        b = split_node(index, node, &b);
        uint32_t place = index->node_places[node];
        if (place == ROOT_PLACE) {
            branch root = {.link = new_node(index) << LINK_SHIFT};
            set_branch(index, ROOT_PLACE, &root);
            place = 4 * (root.link >> LINK_SHIFT);
            index->height++;
            COLLI_ASSERT(index->height + 2 <= BVH_MAX_DEPTH);
        }
        branch rest = whole_node(index, node);
        set_branch(index, place, &rest);
        node = place / 4;
    }
    set_branch(index, 4 * node + child_count(index, node), &b);
    refit_above(index, node);
}

static void insert_leaf(box_index *index, branch leaf)
{
    for (uint32_t place = 0; place < ROOT_PLACE; place++) {
        branch large = branch_at(index, place);
        if (large.link != LINK_LEAF && girth(&leaf.box) <= 2 * girth(&large.box)) continue;
        set_branch(index, place, &leaf);
        if (large.link == LINK_LEAF) return;
        leaf = large;
    }
    insert_branch(index, leaf, 0);
}

/* Takes a child out of its node, and returns how many are left. */
static uint32_t remove_child(box_index *index, uint32_t place)
{
    uint32_t left = child_count(index, place / 4) - 1, last = place / 4 * 4 + left;
    branch moved = branch_at(index, last);
    if (last != place) set_branch(index, place, &moved);
    clear_place(index, last);
    return left;
}

void colli_index_remove(box_index *index, uint32_t key)
{
    uint32_t place = index->key_places[key], lone[BVH_MAX_DEPTH], lone_count = 0;
    if (place == NOWHERE) return;
    index->key_places[key] = NOWHERE;
    if (place < ROOT_PLACE) {
        clear_place(index, place);
        return;
    }
    /* A node that is left with one child comes out too, and its child goes back in elsewhere. */
    while (remove_child(index, place) == 1 && index->node_places[place / 4] != ROOT_PLACE) {
        lone[lone_count++] = place / 4;
        place = index->node_places[place / 4];
    }
    uint32_t node = place / 4;
    refit_above(index, node);
    while (lone_count--) {
        branch child = branch_at(index, 4 * lone[lone_count]);
        free_node(index, lone[lone_count]);
        insert_branch(index, child, lone_count);
    }
    uint32_t root = link_at(index, ROOT_PLACE) >> LINK_SHIFT;
    if (index->height && child_count(index, root) == 1) {
        branch child = branch_at(index, 4 * root);
        set_branch(index, ROOT_PLACE, &child);
        free_node(index, root);
        index->height--;
    }
}

void colli_index_put(box_index *index, uint32_t key, const colli_aabb *box, unsigned kind)
{
    uint32_t place = index->key_places[key];
    branch leaf = {*box, key << LINK_SHIFT | LINK_LEAF | 1, kind & FIRST_LANE};
    if (place != NOWHERE) {
        branch filed = branch_at(index, place);
        float size = girth(box);
        if (filed.kinds == leaf.kinds && holds_box(&filed.box, box) &&
            girth(&filed.box) <= 3 * size)
            return;
        vec3 room = v_splat(MOVING_MARGIN * size);
        leaf.box = (colli_aabb){v_sub(box->min, room), v_add(box->max, room)};
        /* After a short move the leaf keeps its parent, and the boxes above are refitted. The
         * link's low bits count these moves. */
        if ((filed.link & LINK_LANES) <= MAX_MOVES_IN_PLACE && aabbs_meet(&filed.box, box)) {
            leaf.link = filed.link + 1;
            set_branch(index, place, &leaf);
            refit_above(index, place / 4);
            return;
        }
        colli_index_remove(index, key);
    }
    insert_leaf(index, leaf);
}

/* The size of the one block that holds the nodes, their places and kinds, and the keys' places.
 * Nodes have at least two children, so `capacity` keys never need more than capacity + 2 nodes. */
static size_t block_words(uint32_t capacity)
{
    return ((size_t)capacity + 2) * (sizeof(bvh_node) / sizeof(uint32_t) + 1) + capacity +
           capacity / 2 + 2;
}

colli_status colli_index_reserve(box_index *index, uint32_t capacity,
                                 const colli_allocator *allocator)
{
    box_index grown = *index;
    grown.nodes = colli_allocate(allocator, block_words(capacity), sizeof(uint32_t));
    if (!grown.nodes) return COLLI_ERROR_MEMORY;
    grown.node_places = (uint32_t *)(grown.nodes + capacity + 2);
    grown.key_places = grown.node_places + capacity + 2;
    grown.kinds = (uint16_t *)(grown.key_places + capacity);
    grown.capacity = capacity;
    memset(grown.key_places, 0xff, capacity * sizeof(uint32_t));
    if (index->capacity) {
        memcpy(grown.nodes, index->nodes, index->node_count * sizeof(bvh_node));
        memcpy(grown.node_places, index->node_places, index->node_count * sizeof(uint32_t));
        memcpy(grown.kinds, index->kinds, index->node_count * sizeof *index->kinds);
        memcpy(grown.key_places, index->key_places, index->capacity * sizeof(uint32_t));
    } else {
        new_node(&grown);
        branch root = whole_node(&grown, new_node(&grown));
        set_branch(&grown, ROOT_PLACE, &root);
    }
    colli_index_release(index, allocator);
    *index = grown;
    return COLLI_OK;
}

void colli_index_release(box_index *index, const colli_allocator *allocator)
{
    colli_release(allocator, index->nodes, block_words(index->capacity), sizeof(uint32_t));
}
