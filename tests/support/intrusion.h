/* Whether a body is inside a brush, worked out in doubles from the brush's planes alone. */
#ifndef COLLI_TESTS_INTRUSION_H
#define COLLI_TESTS_INTRUSION_H

#include <colli/brush.h>
#include <stdbool.h>

/* The body stands along axis `up`, with no rotation of its own, and is first made thinner by
 * `margin` all round. A cylinder is taken as the 16-sided prism inside it. */
bool body_intrudes(const colli_plane *planes, uint32_t count, const colli_shape *body, int up,
                   colli_vec3 centre, double margin);

#endif
