#ifndef COLLI_SRC_GROUND_H
#define COLLI_SRC_GROUND_H

#include "walk/walker.h"

/* The floor, or else the contact that faces up the most. Null if none faces up. */
const contact *colli_underfoot(const walker *w);

/* The contact underfoot, if it is a slope that the walker slides down. Otherwise null. */
const contact *colli_steep_underfoot(const walker *w);

/* The normal of the ground at a contact. If the contact is too steep, this returns up instead. */
vec3 colli_ground_normal(const walker *w, const contact *c);

/* The height of the point at which a body at `at` touches a contact. */
float colli_touch_height(const walker *w, vec3 at, const contact *c);

/* Returns whether the contacts give the walker footing. If so, it updates `progress`. */
bool colli_find_footing(walker *w);

/* Call this when a walk from `walk_start` has ended with no footing. It lowers the body onto the
 * ground, or perches it on an edge. The ground may be at most `depth` below the last footing. If
 * there is none, this returns false, and the body stays where it is. */
bool colli_snap_down(walker *w, vec3 walk_start, vec3 wish, float depth);

#endif
