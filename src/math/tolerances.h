/* The tolerances that several modules share, each with its unit and its reason. */
#ifndef COLLI_SRC_TOLERANCES_H
#define COLLI_SRC_TOLERANCES_H

/* Relative: the most that one float operation changes a number, twice over. */
#define FLOAT_STEP 1.1920929e-7f

/* Cosine: a matrix whose columns are further from square than this shears. It lets through the
 * drift of some thousand float multiplications. */
#define SHEAR_LIMIT 1e-3f

/* Relative to the coordinates: the rounding that a position or a gap has gathered by the time it
 * is compared. Two solids that overlap by no more than this only touch. */
#define TOUCH_ROUNDING (2 * FLOAT_STEP)

/* Relative to the coordinates: the widest crack that rounding to floats opens at a T-junction.
 * A ray that passes a triangle's edge this closely hits it. */
#define SEAM_WIDTH (2 * FLOAT_STEP)

/* Relative: covers the few roundings in a test that may only err toward a touch. */
#define BOX_ROUNDING (4 * FLOAT_STEP)

/* Length and length cubed: stand in for zero under a division. A coordinate over the first is
 * still finite, and the second is far above where floats underflow. */
#define LEAST_LENGTH 1e-24f
#define LEAST_VOLUME 1e-30f

/* Relative to the coordinates: how much a query's box is widened when it looks for brushes and
 * blocks, to cover the few roundings between it and a fraction. */
#define SWEPT_BOX_SLACK (4 * FLOAT_STEP)

/* Length: a move no longer than this along an axis counts as none, so its inverse stays finite. */
#define SWEPT_BOX_STILL 1e-20f

/* Cosine: a one-way piece blocks only contacts that face its front by more, so not at its rim. */
#define ONE_WAY_COSINE 0.05f

#endif
