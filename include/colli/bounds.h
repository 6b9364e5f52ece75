/** @file
 * Axis-aligned and oriented boxes.
 */
#ifndef COLLI_BOUNDS_H
#define COLLI_BOUNDS_H

#include "math.h"

/** A box along the world's axes. */
typedef struct colli_aabb {
    colli_vec3 min; /**< The lowest corner. */
    colli_vec3 max; /**< The highest corner. */
} colli_aabb;

/** A box turned any way. */
typedef struct colli_obb {
    colli_vec3 centre;  /**< Its middle. */
    colli_vec3 half;    /**< Half its size along each of its axes. */
    colli_vec3 axes[3]; /**< Of unit length, and at right angles. */
} colli_obb;

#endif
