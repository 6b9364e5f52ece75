/* A box among axis-aligned boxes. */
#ifndef COLLI_SRC_SLIDE_BOXES_H
#define COLLI_SRC_SLIDE_BOXES_H

#include "slide/mover.h"

/* Checks the half sizes, and readies a zeroed mover for colli_mover_slide. */
colli_status colli_mover_set_box(mover *m, colli_vec3_in half);

/* Emits a box, given in world coordinates, if the visitor's path comes near it. */
void colli_visit_box(const colli_aabb *box, uint32_t part, vec3 origin, visitor *v);

#endif
