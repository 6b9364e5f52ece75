/* Convex polygons, cut by boxes. */
#ifndef COLLI_SRC_FIT_POLYGON_H
#define COLLI_SRC_FIT_POLYGON_H

#include "bounds/bounds.h"

/* Of the diagonal, as are all lengths in a fit. Some thirty float steps: what clipping a triangle
 * by a few turned planes may be off by. */
#define FIT_ROUNDING 2e-6f

#define FIT_POLYGON_ROOM 24

typedef struct fit_polygon {
    vec3 points[FIT_POLYGON_ROOM];
    int count;
} fit_polygon;

typedef void fit_polygon_sink(void *user, const fit_polygon *polygon);

/* Keeps the part that is in a box, or within FIT_ROUNDING of it. False if there is none. */
bool colli_polygon_clip(fit_polygon *polygon, const colli_obb *box);

/* Gives `sink` the parts that are in none of the boxes which `indices` lists. */
void colli_polygon_subtract(const fit_polygon *polygon, const colli_obb *boxes,
                            const uint16_t *indices, uint32_t count, fit_polygon_sink *sink,
                            void *user);

vec3 colli_polygon_middle(const fit_polygon *polygon);

/* At right angles to it, and as long as its area is large. */
vec3 colli_polygon_area(const fit_polygon *polygon);

#endif
