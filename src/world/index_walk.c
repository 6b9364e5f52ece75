/* Searching the world's index. */
#include "world/index.h"

void colli_index_visit(const box_index *index, unsigned kinds, const colli_aabb *box,
                       index_visitor *visitor, void *context)
{
    still_box s;
    make_still_box(&s, box->min, box->max);
    uint32_t stack[BVH_STACK_SIZE + 1];
    stack[0] = 0;
    for (size_t top = index->capacity != 0; top;) {
        uint32_t link = stack[--top];
        if (!(link & LINK_LEAF)) {
            const bvh_node *node = &index->nodes[link >> LINK_SHIFT];
            const unsigned wanted = index->kinds[link >> LINK_SHIFT] & kinds;
            const unsigned met =
                boxes_touched(&s, node->box) & (wanted | wanted >> 4 | wanted >> 8);
            if (met) top = stack_children(stack, top, node, met);
        } else if (!visitor(context, link >> LINK_SHIFT)) {
            return;
        }
    }
}

void colli_index_visit_path(const box_index *index, const bvh_path *path, const float *limit,
                            index_visitor *visitor, void *context)
{
    if (!index->capacity) return;
    bvh_walk walk;
    colli_bvh_start(&walk, index->nodes, index->nodes, path);
    for (uint32_t link; (link = colli_bvh_next(&walk, *limit)) != 0;)
        if (!visitor(context, link >> LINK_SHIFT)) return;
}
