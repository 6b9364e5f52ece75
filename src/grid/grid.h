/* What the layers above may know about a grid. Nothing here checks its arguments. */
#ifndef COLLI_SRC_GRID_H
#define COLLI_SRC_GRID_H

#include "math/vec.h"

#include <colli/grid.h>

/* Takes one box, and returns false to end the visit. It must not change the grid. */
typedef bool grid_visitor(void *context, uint32_t key, const colli_aabb *box);

/* Visits, once each, the boxes that touch `box` and share a bit with `layers`. Their order depends
 * on past changes to the grid. Returns false if the visitor ended the visit. */
bool colli_grid_visit(const colli_grid *grid, const colli_aabb *box, uint32_t layers,
                      grid_visitor *visitor, void *context);

/* A box that goes from `from` to `from + limit * move`. */
typedef struct grid_path {
    vec3 from, move, half;
    float limit; /* at most 1; the visitor may lower it through its context */
} grid_path;

/* As colli_grid_visit, for the boxes that the path touches or misses only by a rounding error. Near
 * boxes tend to come first. */
bool colli_grid_visit_path(const colli_grid *grid, const grid_path *path, uint32_t layers,
                           grid_visitor *visitor, void *context);

/* Makes room for the keys below `count`, so that inserting them cannot fail. */
colli_status colli_grid_reserve(colli_grid *grid, uint32_t count);

/* Inserts or moves a key, and cannot fail. The key must be reserved, and `layers` must not be zero.
 * The box may be any finite box, even past COLLI_MAX_COORDINATE. */
void colli_grid_put(colli_grid *grid, uint32_t key, const colli_aabb *box, uint32_t layers);

#endif
