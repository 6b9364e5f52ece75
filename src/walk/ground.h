#ifndef COLLI_SRC_GROUND_H
#define COLLI_SRC_GROUND_H

#include "walk/walker.h"

/* The floor, or else the contact that faces up the most. Null if none faces up. */
const contact *colli_underfoot(const walker *w);

/* The contact underfoot, if it is a slope that the walker slides down. Otherwise null. */
const contact *colli_steep_underfoot(const walker *w);

/* The normal of the ground at a contact, for laying a velocity along it. It is never steep. */
vec3 colli_ground_normal(const walker *w, const contact *c);

/* The height of the point at which a body at `at` touches a contact. */
float colli_touch_height(const walker *w, vec3 at, const contact *c);

/* Returns whether the contacts give the walker footing. If so, notes that in its progress. */
bool colli_find_footing(walker *w);

/* For a walker that has lost its footing since `walk_start`. Lowers it onto new footing, at most
 * `depth` below the old footing, or perches it. If the walker must fall, this returns false and
 * does not move it. */
bool colli_snap_down(walker *w, vec3 walk_start, vec3 wish, float depth);

#endif
