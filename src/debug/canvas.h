/* A validated pen, with the colour and the placement of the object being drawn. */
#ifndef COLLI_SRC_CANVAS_H
#define COLLI_SRC_CANVAS_H

#include "bounds/bounds.h"
#include "geometry/geometry.h"

#include <colli/debug.h>

typedef struct canvas {
    colli_pen pen;     /* with its defaults filled in */
    colli_aabb region; /* everything, if the pen has none */
    frame place;       /* from the drawn object's space to world space */
    uint32_t colour;
} canvas;

static inline bool canvas_boxes_touch(colli_aabb a, colli_aabb b)
{
    return v_smallest(v_sub(v_min(a.max, b.max), v_max(a.min, b.min))) >= 0;
}

/* ---- canvas.c ---- */

colli_status colli_canvas_start(canvas *c, const colli_pen *pen, const colli_transform *placement,
                                uint32_t colour);
void colli_canvas_line(const canvas *c, vec3 a, vec3 b);
void colli_canvas_triangle(const canvas *c, vec3 a, vec3 b, vec3 d);

/* Gives the region as a box in local space, clipped to `bounds`. False if nothing is left. */
bool colli_canvas_local_region(const canvas *c, colli_aabb bounds, colli_aabb *region);

/* ---- solids.c and hull.c ---- */

void colli_canvas_solid(const canvas *c, const convex *solid);
void colli_canvas_hull(const canvas *c, const convex *hull);

/* Draws only the box's edges. */
void colli_canvas_outline(const canvas *c, colli_aabb box);

/* ---- level.c ---- */

/* Draws the pieces in the region. If `only` is set, draws just the part that it names. */
void colli_canvas_geometry(const canvas *c, const colli_geometry *geometry, const colli_hit *only);

#endif
