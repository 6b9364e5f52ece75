/* The judge's own view of a level: its triangles in a uniform grid. */
#ifndef COLLI_PEERS_WORLD_H
#define COLLI_PEERS_WORLD_H

#include "level.h"
#include "reference/geometry.h"

typedef struct world {
    triangle *triangles;
    uint32_t triangle_count;
    vec lo, hi;
    double grain; /* the spacing of floats at the farthest coordinate */

    double cell_size;
    int cells[3];
    uint32_t *cell_start, *cell_triangles;
    uint64_t *seen_in, query; /* the last query in which each triangle was returned */
    const triangle **found;
} world;

/* Valid until the next query on the same world. */
typedef struct triangle_list {
    const triangle **at;
    uint32_t count;
} triangle_list;

typedef struct hit {
    double fraction; /* NO_HIT for none */
    const triangle *triangle;
} hit;

/* ANY_FACE is all that may block a move; BINDING_FACES is all that must. */
typedef enum faces { ANY_FACE, BINDING_FACES } faces;

world world_make(const level *m);
void world_free(world *w);

/* Whether a triangle must block something that comes from `viewer`. Back faces may or may not,
 * since many libraries are one-sided. */
static inline bool faces_toward(const triangle *t, vec viewer)
{
    return triangle_height(t, viewer) > 0;
}

/* Every triangle within `margin` of a shape, and maybe others. */
triangle_list world_near(world *w, const subject_shape *shape, vec centre, double margin);

/* The least clearance to any triangle, up to `limit`. */
double world_clearance(world *w, const subject_shape *shape, vec centre, double limit);

hit world_ray(world *w, vec from, vec move, faces which);

/* Where a moving shape first sinks `depth` into a binding face. */
hit world_sweep(world *w, const subject_shape *shape, vec from, vec move, double depth);

#endif
