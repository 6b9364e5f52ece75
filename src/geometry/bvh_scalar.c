/* The walk of bvh_walk.h, in integers. */
#include "geometry/bvh_walk.h"

#ifdef LANES_SCALAR

void colli_bvh_start(bvh_walk *walk, const bvh_node *nodes, const void *leaves,
                     const bvh_path *path)
{
    (void)leaves;
    colli_fixed_start(&walk->path, path->from, path->move, path->half, path->radius);
    walk->nodes = nodes;
    walk->first = 0;
    walk->depth = 0;
}

/* Lists the children that are met, the nearest last, and returns how many there are. */
static uint32_t meet_children(const fixed_path *path, const bvh_node *node, int32_t limit,
                              uint16_t met[4])
{
    uint32_t count = 0;
    for (int32_t lane = 0; lane < 4; lane++) {
        fixed_span s = {0, limit};
        if (node->links[lane] == LINK_LEAF || !fixed_meets_box(path, &node->box[0][lane], 4, &s))
            continue;
        uint16_t entry = (uint16_t)(s.enter >> 1 << 2 | lane);
        uint32_t at = count++;
        for (; at && met[at - 1] < entry; at--) met[at] = met[at - 1];
        met[at] = entry;
    }
    return count;
}

uint32_t colli_bvh_next(bvh_walk *walk, float limit)
{
    if (limit < 0) return 0;
    int32_t last = colli_fixed_fraction(limit);
    uint32_t link = walk->first;
    walk->first = LINK_LEAF;
    for (;;) {
        if (!(link & LINK_LEAF)) {
            COLLI_ASSERT(walk->depth < BVH_MAX_DEPTH);
            bvh_level *level = &walk->levels[walk->depth++];
            level->node = &walk->nodes[link >> LINK_SHIFT];
            level->count = meet_children(&walk->path, level->node, last, level->waiting);
        }
        bvh_level *level;
        do {
            if (!walk->depth) return 0;
            level = &walk->levels[--walk->depth];
        } while (!level->count || level->waiting[level->count - 1] >> 2 << 1 > last);
        walk->depth++;
        int lane = level->waiting[--level->count] & 3;
        link = level->node->links[lane];
        walk->leaf_box = &level->node->box[0][lane];
        if (link & LINK_LEAF) return link;
    }
}

/* Gives the same bits as cross_slabs() does in a SIMD build. */
float colli_bvh_leaf_enter(const bvh_walk *walk, vec3 from, vec3 move)
{
    float enter = 0, leave = FLT_MAX;
    for (int axis = 0; axis < 3; axis++) {
        float way = v_at(move, axis), start = v_at(from, axis);
        float pace = f_sign(way) / f_max(f_abs(way), LEAST_LENGTH);
        int turned = 3 * (int)(float_bits(way) >> 31);
        float near = walk->leaf_box[4 * (axis + turned)];
        if (f_flip(start, way) < f_flip(near, way)) enter = f_max((near - start) * pace, enter);
        leave = f_min(
            (walk->leaf_box[4 * (axis + 3 - turned)] - start) * (pace * (1 + BOX_ROUNDING)), leave);
    }
    return leave < enter ? FLT_MAX : enter;
}

#endif
