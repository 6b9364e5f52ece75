/* Draws geometry of any kind, by visiting its convex pieces. */
#include "debug/canvas.h"

#include <colli/voxels.h>

/* How far from a hit's point to look for its part, as a fraction of the coordinates. */
#define DRAWN_PART_REACH 1e-3f

typedef struct piece_painter {
    visitor base;
    const canvas *c;
    const colli_hit *only;
} piece_painter;

static void paint_piece(visitor *self, piece *p)
{
    const piece_painter *painter = (piece_painter *)self;
    const colli_hit *only = painter->only;
    if (p->name.part == COLLI_VOXELS_UNREAD) return;
    if (only &&
        (only->part != p->name.part || memcmp(only->cell, p->name.cell, sizeof only->cell) != 0))
        return;
    colli_canvas_solid(painter->c, &p->solid);
}

void colli_canvas_geometry(const canvas *c, const colli_geometry *geometry, const colli_hit *only)
{
    canvas search = *c;
    if (only) {
        float size = v_largest(v_abs(only->point)) + v_largest(v_abs(c->place.origin));
        vec3 reach = v_splat(DRAWN_PART_REACH * (size + v_largest(v_abs(c->place.scale))));
        search.region = aabb_about(only->point, reach);
        search.pen.region = &search.region;
    }
    colli_aabb box;
    if (!colli_canvas_local_region(&search, geometry->bounds, &box)) return;
    /* Widen the box by the rounding error in its centre. */
    float rounding = 2 * FLOAT_STEP * v_largest(v_max(v_abs(box.min), v_abs(box.max)));
    vec3 half = aabb_half_size(&box);
    piece_painter painter = {.base = {.meet = paint_piece, .limit = 1}, .c = c, .only = only};
    painter.base.from = v_add(box.min, half);
    painter.base.half = v_add(half, v_splat(rounding));
    geometry->type->visit(geometry, &painter.base);
}

colli_status colli_debug_geometry(const colli_geometry *geometry, const colli_transform *placement,
                                  const colli_pen *pen)
{
    canvas c;
    if (!geometry) return COLLI_ERROR_NULL;
    TRY(colli_canvas_start(&c, pen, placement, COLLI_COLOUR_GEOMETRY));
    colli_canvas_geometry(&c, geometry, NULL);
    return COLLI_OK;
}
