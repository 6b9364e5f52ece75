/* The tolerances that several modules share, each with its unit and its reason. */
#ifndef COLLI_SRC_TOLERANCES_H
#define COLLI_SRC_TOLERANCES_H

/* Relative: twice the largest rounding error of one float operation. */
#define FLOAT_STEP 1.1920929e-7f

/* Cosine: a matrix counts as sheared if its columns are further from perpendicular than this. The
 * limit allows for the drift of about a thousand float multiplications. */
#define SHEAR_LIMIT 1e-3f

/* Relative to the coordinates: the rounding error that a position or a gap has gathered by the time
 * it is compared. Two solids that overlap by no more than this count as touching. */
#define TOUCH_ROUNDING (2 * FLOAT_STEP)

/* Relative to the coordinates: the widest crack that rounding to floats opens at a T-junction.
 * A ray that passes a triangle's edge this closely hits it. */
#define SEAM_WIDTH (2 * FLOAT_STEP)

/* Relative: covers the few roundings in a conservative test, which must never miss a touch. */
#define BOX_ROUNDING (4 * FLOAT_STEP)

/* A length and a volume that replace a zero divisor. A coordinate divided by LEAST_LENGTH is still
 * finite, and LEAST_VOLUME is far above where floats underflow. */
#define LEAST_LENGTH 1e-24f
#define LEAST_VOLUME 1e-30f

/* Relative to the coordinates: how much to widen a query's box when looking for brushes and blocks.
 * This covers the few roundings on the way from the box to a fraction. */
#define SWEPT_BOX_SLACK (4 * FLOAT_STEP)

/* Length: a move no longer than this along an axis counts as none, so its inverse stays finite. */
#define SWEPT_BOX_STILL 1e-20f

/* Cosine: a one-way piece blocks only if normal . front is above this, so its rim never blocks. */
#define ONE_WAY_COSINE 0.05f

#endif
