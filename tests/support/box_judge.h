/* Random boxes, and checks on them that use doubles and other methods than the library does. */
#ifndef COLLI_TESTS_BOX_JUDGE_H
#define COLLI_TESTS_BOX_JUDGE_H

#include "support/check.h"

#include <colli/bounds.h>
#include <stdbool.h>

/* A box whose edges may be slanted to one another. */
typedef struct judged_box {
    double centre[3], edges[3][3]; /* each edge runs from the centre to the middle of a face */
} judged_box;

colli_obb plain_box(float x, float y, float z, float half_x, float half_y, float half_z);
colli_obb random_box(rng *r, float reach, float least_half, float most_half);

/* The box, enlarged by `grow` on every side, and then placed. `placement` may be null. */
judged_box judge_box(const colli_obb *box, double grow, const colli_transform *placement);

bool judged_box_holds(const judged_box *box, colli_vec3 point);
bool judged_segment_meets(const judged_box *box, colli_vec3 from, colli_vec3 move);

/* Whether either box contains a corner of the other. */
bool judged_corner_held(const judged_box *a, const judged_box *b);

/* Whether an edge of either passes through the other. */
bool judged_boxes_touch(const judged_box *a, const judged_box *b);

/* Appends a box's 12 triangles, as 36 vertices, facing outward. Returns the end. */
colli_vec3 *append_box_triangles(colli_vec3 *vertices, colli_obb box);

#endif
