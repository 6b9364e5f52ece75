#ifndef COLLI_SRC_OPTIONS_H
#define COLLI_SRC_OPTIONS_H

#include "character/body.h"

/* Checks a `plane_normal`, which may be zero. */
colli_status colli_check_plane(vec3 normal, vec3 up);

/* Checks options and takes them, except for `up` and the collider's layers. The body's form sets
 * the defaults. */
colli_status colli_body_take_options(body *b, const colli_character_options *options);

#endif
