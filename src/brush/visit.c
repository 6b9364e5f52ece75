/* Walks a moving box down the tree, shifting each plane by the box's extent on the way. */
#include "brush/brush.h"

typedef struct brush_pending {
    brush_branch branch;
    interval when;
} brush_pending;

static convex brush_solid(const brush_level *level, const brush_leaf *leaf, bool bevelled)
{
    if (leaf->hull == BRUSH_IS_BOX) return box_between(leaf->bounds.min, leaf->bounds.max);
    const brush_hull *hull = brush_hull_of(level, leaf);
    return (convex){.kind = CONVEX_HULL,
                    .centre = hull->centre,
                    .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                    .points = brush_planes(hull) + hull->plane_count,
                    .planes = brush_planes(hull),
                    .point_stride = sizeof(vec3),
                    .point_count = (uint16_t)hull->corner_count,
                    .plane_count = (uint16_t)(bevelled ? hull->plane_count : hull->face_count)};
}

/* Follows the nearer sides down, and pushes the farther sides. False if no leaf is reached. */
static bool brush_descend(const brush_node *nodes, const swept_box *c, brush_pending *at,
                          brush_pending *stack, int *depth)
{
    while (at->branch.count > 1) {
        const brush_node *node = &nodes[at->branch.node];
        int axis = (int)(node->split & 3);
        brush_pending back = {brush_back(at->branch, node->split >> 2), at->when};
        brush_pending front = {brush_front(at->branch, node->split >> 2), at->when};
        bool in_back = swept_box_clip(c, axis, node->back_low, node->back_high, &back.when);
        bool in_front = swept_box_clip(c, axis, node->front_low, node->front_high, &front.when);
        if (in_back && in_front) {
            bool front_first = swept_box_goes_back(c, axis);
            COLLI_ASSERT(*depth < BRUSH_MAX_DEPTH);
            stack[(*depth)++] = front_first ? back : front;
            *at = front_first ? front : back;
        } else if (in_back || in_front) {
            *at = in_back ? back : front;
        } else {
            return false;
        }
    }
    return true;
}

void colli_brush_visit(const brush_level *level, uint32_t contents, bool bevelled, visitor *v)
{
    brush_pending stack[BRUSH_MAX_DEPTH];
    swept_box c;
    colli_swept_box_start(&c, v);
    stack[0] = (brush_pending){{0, 0, level->header->count}, {0, v->limit}};
    int depth =
        level->header->count && colli_swept_box_clip_box(&c, &level->base.bounds, &stack[0].when);
    while (depth) {
        brush_pending at = stack[--depth];
        at.when.leave = f_min(at.when.leave, v->limit);
        if (at.when.leave < at.when.enter) continue;
        if (!brush_descend(level->nodes, &c, &at, stack, &depth)) continue;

        const brush_leaf *leaf = &level->leaves[at.branch.first];
        if (!(leaf->contents & contents) || leaf->contents & v->skip_materials) continue;
        if (!colli_swept_box_clip_box(&c, &leaf->bounds, &at.when)) continue;
        piece p = {.solid = brush_solid(level, leaf, bevelled),
                   .name = {.part = leaf->part, .material = leaf->contents}};
        float size = v->half.x;
        v->meet(v, &p);
        if (float_bits(size) != float_bits(v->half.x)) colli_swept_box_fit(&c, v);
    }
}

static void brush_visit_blocking(const colli_geometry *self, visitor *v)
{
    const brush_level *level = (const brush_level *)self;
    colli_brush_visit(level, level->header->blocking, true, v);
}

static void brush_visit_all(const colli_geometry *self, visitor *v)
{
    colli_brush_visit((const brush_level *)self, UINT32_MAX, true, v);
}

static void brush_visit_faces(const colli_geometry *self, visitor *v)
{
    const brush_level *level = (const brush_level *)self;
    colli_brush_visit(level, level->header->blocking, false, v);
}

static colli_status brush_ray(const colli_geometry *self, const local_ray *ray, colli_hit *hit)
{
    return colli_flush_ray(self, brush_visit_faces, ray, hit);
}

static void brush_destroy(colli_geometry *self)
{
    brush_level *level = (brush_level *)self;
    colli_allocator allocator = level->allocator;
    size_t words = (size_t)brush_word_count(level->header);
    colli_release(&allocator, level, BRUSH_WORDS(brush_level) + words, sizeof(uint32_t));
}

static const geometry_class brush_class = {.kind = COLLI_GEOMETRY_BRUSH,
                                           .visit = brush_visit_blocking,
                                           .visit_all = brush_visit_all,
                                           .ray = RAY_METHOD(brush_ray),
                                           .destroy = brush_destroy};

void colli_brush_attach(brush_level *level, const void *words)
{
    const brush_header *header = words;
    *level = (brush_level){.base = {&brush_class, header->bounds}, .header = header};
    level->nodes = (const void *)(header + 1);
    level->leaves = (const void *)(level->nodes + brush_node_count(header->count));
    level->hulls = (const void *)(level->leaves + header->count);
}
