/* Boxes that shrink as if in a vacuum bag, held open by points of the solid. */
#ifndef COLLI_SRC_FIT_RELAX_H
#define COLLI_SRC_FIT_RELAX_H

#include "fit/fit.h"

/* Four boxes side by side. */
typedef struct box_lanes {
    float axes[3][3][4], offset[3][4], half[3][4], mass[3][4];
} box_lanes;

typedef struct relax_point {
    vec3 at;
    uint32_t owner; /* the box that held it last */
} relax_point;

typedef struct relaxation {
    colli_obb boxes[FIT_SEARCHED];
    box_lanes lanes[FIT_SEARCHED / 4];
    bool awake[FIT_SEARCHED]; /* the others stay as they are */
    uint32_t count, point_count, seed;
    bool aligned;
    relax_point *points;
    uint16_t *active; /* room for an index of each point */
} relaxation;

/* Each round, open faces move in by a share of their box's size, which falls from first to last. */
typedef struct pressing {
    int rounds;
    float first, last;
} pressing;

/* samples.c: makes up to `most` points, given boxes that cover the mesh. */
void colli_relax_sample(relaxation *r, const fit_mesh *mesh, uint32_t most);

/* Presses the boxes that are awake. Afterwards every point is in a box. */
void colli_relax(relaxation *r, pressing p);

/* Brings the lanes up to date, which the two below need unless colli_relax came last. */
void colli_relax_refresh(relaxation *r);

/* An estimate of the union's bulk. `own` gets what each box has to itself. */
float colli_relax_bulk(const relaxation *r, uint32_t probes, float *own);

/* How dear it is to take a point in: zero if a box holds it. */
float colli_relax_cost(const relaxation *r, vec3 point);

#endif
