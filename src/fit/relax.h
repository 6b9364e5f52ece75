/* Boxes that shrink as if in a vacuum bag, held open by points of the solid. */
#ifndef COLLI_SRC_FIT_RELAX_H
#define COLLI_SRC_FIT_RELAX_H

#include "fit/fit.h"

/* Four boxes, one per SIMD lane. */
typedef struct box_lanes {
    float axes[3][3][4], offset[3][4], half[3][4], mass[3][4];
} box_lanes;

typedef struct relax_point {
    vec3 at;
    uint32_t owner; /* the box that held it last */
} relax_point;

typedef struct relaxation {
    colli_obb boxes[FIT_MAX_SEARCHED];
    box_lanes lanes[FIT_MAX_SEARCHED / 4];
    bool awake[FIT_MAX_SEARCHED]; /* only boxes that are awake are pressed */
    uint32_t count, point_count, seed;
    bool aligned;
    relax_point *points;
    uint16_t *active; /* room for an index of each point */
} relaxation;

/* Each round, exposed faces move in by a fraction of their box's size: from `first` to `last`. */
typedef struct pressing {
    int rounds;
    float first, last;
} pressing;

/* samples.c: makes up to `max_points` points. The boxes must cover the mesh. */
void colli_relax_sample(relaxation *r, const fit_mesh *mesh, uint32_t max_points);

/* Presses the boxes that are awake. Afterwards every point is in a box. */
void colli_relax(relaxation *r, pressing p);

/* Copies the boxes to the lanes that the two functions below read. colli_relax does this too. */
void colli_relax_refresh(relaxation *r);

/* Estimates the padded volume of the union. `own` gets the volume that only each box covers. */
float colli_relax_volume(const relaxation *r, uint32_t probes, float *own);

/* The cost of growing the cheapest box over a point, or zero if a box holds the point. */
float colli_relax_cost(const relaxation *r, vec3 point);

#endif
