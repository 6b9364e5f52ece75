#ifndef COLLI_SRC_COMPOUND_H
#define COLLI_SRC_COMPOUND_H

#include "slide/mover.h"

/* A body that is a box set. */
typedef struct compound {
    const colli_geometry *boxes;
    convex *parts; /* the boxes, turned */
    uint32_t part_count;
    /* Turns the boxes and makes them a mover's body. Returns the smallest half size of any. It is a
     * pointer, so that a program with no such body does not link it. */
    float (*take)(const struct compound *self, colli_quat rotation, mover *m);
} compound;

/* Whether a body with these sizes is large enough to divide by. */
static inline bool has_size(vec3 sizes) { return v_smallest(sizes) > 2 / COLLI_MAX_COORDINATE; }

/* Checks a box set, and allocates the parts. On an error, `made` is left as it was. */
colli_status colli_compound_create(const colli_geometry *boxes, const colli_allocator *allocator,
                                   compound *made);

#endif
