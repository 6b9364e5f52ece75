/** @file
 * The classic cheap test: does either box hold a corner of the other?
 *
 * It runs on integers, for CPUs with no FPU. It misses boxes that cross like a plus sign, and
 * boxes that nearly coincide, since neither then holds a corner. colli_obb_overlap() and
 * colli_boxset_overlap() miss nothing.
 */
#ifndef COLLI_CORNERS_H
#define COLLI_CORNERS_H

#include "boxset.h"

/** ::COLLI_HIT if either box holds a corner of the other, also on its surface. */
COLLI_API colli_status colli_corners_obb(const colli_obb *box, const colli_obb *other);

/** As colli_boxset_overlap(), with the corner test for each pair of boxes. */
COLLI_API colli_status colli_corners_boxset(const colli_geometry *set,
                                            const colli_transform *placement,
                                            const colli_geometry *other,
                                            const colli_transform *other_placement,
                                            colli_box_pair *pairs, uint32_t capacity);

#endif
