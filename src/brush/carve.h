/* Finds the faces, corners and bevels of one brush. */
#ifndef COLLI_SRC_CARVE_H
#define COLLI_SRC_CARVE_H

#include "brush/brush.h"

/* One of the caller's planes, with a normal of unit length. */
typedef struct carve_plane {
    double normal[3], offset;
    double first_edge[3]; /* the direction of one of its edges; zero until one is found */
    bool is_face;         /* the plane holds two edges that are not parallel */
} carve_plane;

typedef struct carving {
    /* Room for a brush of `room` planes, in one block of colli_carve_size() bytes. */
    carve_plane *given;
    double (*corners)[3];
    colli_plane *planes;
    uint32_t room, given_count;

    double low[3], high[3];
    brush_hull hull;
    colli_aabb bounds;
    bool is_box;
} carving;

size_t colli_carve_size(uint32_t room);
void colli_carve_start(carving *c, void *block, uint32_t room);

/* Checks a brush of at most `room` planes, and works out its solid. */
colli_status colli_carve(carving *c, const colli_brush *brush);

/* Writes the hull that was last carved, with its planes and corners after it. */
void colli_carve_write(const carving *c, brush_hull *hull);

#endif
