#ifndef COLLI_SRC_MOVING_SLIDE_H
#define COLLI_SRC_MOVING_SLIDE_H

#include "slide/mover.h"

/* As colli_mover_slide(), for a mover whose scene is a world_view, and options with a `since` or a
 * `dt`. */
colli_status colli_slide_among_moving(mover *m, colli_vec3_in from, colli_vec3_in move,
                                      const colli_slide_options *options, colli_vec3_out to,
                                      colli_slide_result *result);

#endif
