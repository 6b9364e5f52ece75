/* Outlines one depth of a mesh's or a brush level's tree. */
#include "brush/brush.h"
#include "debug/canvas.h"
#include "mesh/mesh.h"

typedef struct tree_painter {
    canvas c;
    colli_aabb region; /* in the geometry's own space */
    int32_t count;
} tree_painter;

/* Draws the box if it is at the requested depth. Returns whether to descend into it instead. */
static bool tree_enter(tree_painter *t, colli_aabb box, uint32_t depth_left)
{
    if (!canvas_boxes_touch(box, t->region)) return false;
    if (depth_left) return true;
    colli_canvas_outline(&t->c, box);
    t->count++;
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than BVH_MAX_DEPTH */
static void paint_mesh_node(tree_painter *t, const mesh_data *m, uint32_t index,
                            uint32_t depth_left)
{
    for (int lane = 0; lane < 4; lane++) {
        uint32_t link = m->nodes[index].links[lane];
        if (link & LINK_LEAF && !(link & LINK_LANES)) continue;
        if (tree_enter(t, child_bounds(&m->nodes[index], lane), depth_left) && !(link & LINK_LEAF))
            paint_mesh_node(t, m, link >> LINK_SHIFT, depth_left - 1);
    }
}

static colli_aabb narrowed_box(colli_aabb box, uint32_t axis, float low, float high)
{
    memcpy((char *)&box.min + axis * sizeof low, &low, sizeof low);
    memcpy((char *)&box.max + axis * sizeof high, &high, sizeof high);
    return box;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than BRUSH_MAX_DEPTH */
static void paint_brush_branch(tree_painter *t, const brush_level *level, brush_branch branch,
                               colli_aabb box, uint32_t depth_left)
{
    if (!tree_enter(t, box, depth_left) || branch.count < 2) return;
    const brush_node *node = &level->nodes[branch.node];
    uint32_t axis = node->split % 4, back_count = node->split / 4;
    paint_brush_branch(t, level, brush_back(branch, back_count),
                       narrowed_box(box, axis, node->back_low, node->back_high), depth_left - 1);
    paint_brush_branch(t, level, brush_front(branch, back_count),
                       narrowed_box(box, axis, node->front_low, node->front_high), depth_left - 1);
}

colli_status colli_debug_tree(const colli_geometry *geometry, const colli_transform *placement,
                              uint32_t depth, const colli_pen *pen)
{
    tree_painter t = {.count = 0};
    if (!geometry) return COLLI_ERROR_NULL;
    TRY(colli_canvas_start(&t.c, pen, placement, COLLI_COLOUR_BOUNDS));
    if (!colli_canvas_local_region(&t.c, geometry->bounds, &t.region)) return 0;

    if (geometry->type->kind == COLLI_GEOMETRY_BRUSH) {
        const brush_level *level = (const brush_level *)geometry;
        brush_branch root = {0, 0, level->header->count};
        paint_brush_branch(&t, level, root, geometry->bounds, depth);
    } else if (tree_enter(&t, geometry->bounds, depth) &&
               geometry->type->kind == COLLI_GEOMETRY_MESH) {
        paint_mesh_node(&t, (const mesh_data *)geometry, 0, depth - 1);
    }
    return t.count;
}
