/* Outlines the boxes of a grid, and the cell that stores each box. */
#include "debug/canvas.h"
#include "grid/cells.h"

typedef struct grid_painter {
    const colli_grid *grid;
    canvas boxes, cells;
} grid_painter;

/* Cells are centred on whole multiples of their size. */
static colli_aabb cell_around(vec3 point, float per_cell)
{
    vec3 rounder = v_splat(GRID_ROUNDER), half = v_splat(0.5f / per_cell);
    vec3 centre = v_scale(v_sub(v_along(rounder, point, per_cell), rounder), 1 / per_cell);
    return aabb_about(centre, half);
}

static bool paint_grid_box(void *context, uint32_t key, const colli_aabb *box)
{
    const grid_painter *painter = context;
    const grid_level *level = &painter->grid->levels[grid_level_of(&painter->grid->items[key])];
    colli_canvas_outline(&painter->cells, cell_around(box->min, level->per_cell));
    colli_canvas_outline(&painter->boxes, *box);
    return true;
}

colli_status colli_debug_grid(const colli_grid *grid, const colli_pen *pen)
{
    grid_painter painter = {.grid = grid};
    if (!grid) return COLLI_ERROR_NULL;
    TRY(colli_canvas_start(&painter.boxes, pen, NULL, COLLI_COLOUR_BOUNDS));
    painter.cells = painter.boxes;
    painter.cells.colour = COLLI_COLOUR_CELL;
    colli_grid_visit(grid, &painter.boxes.region, UINT32_MAX, paint_grid_box, &painter);
    return COLLI_OK;
}
