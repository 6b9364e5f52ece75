/* Convex polygons, cut by boxes. */
#ifndef COLLI_SRC_FIT_POLYGON_H
#define COLLI_SRC_FIT_POLYGON_H

#include "bounds/bounds.h"

/* The error of clipping a triangle by a few turned planes: some thirty float steps. Like all
 * lengths in a fit, it is a fraction of the mesh's diagonal. */
#define FIT_ROUNDING 2e-6f

#define FIT_MAX_POLYGON_POINTS 24

typedef struct fit_polygon {
    vec3 points[FIT_MAX_POLYGON_POINTS];
    int count;
} fit_polygon;

typedef void fit_polygon_sink(void *user, const fit_polygon *polygon);

/* Clips a polygon to a box widened by FIT_ROUNDING. Returns false if nothing is left. */
bool colli_polygon_clip(fit_polygon *polygon, const colli_obb *box);

/* Gives `sink` the parts of a polygon that are outside all the boxes that `indices` lists. */
void colli_polygon_subtract(const fit_polygon *polygon, const colli_obb *boxes,
                            const uint16_t *indices, uint32_t count, fit_polygon_sink *sink,
                            void *user);

vec3 colli_polygon_middle(const fit_polygon *polygon);

/* The area vector: the polygon's normal times its area. */
vec3 colli_polygon_area(const fit_polygon *polygon);

#endif
