/* Every tolerance that decides an answer, with its unit and its reason. */
#ifndef COLLI_SRC_TOLERANCES_H
#define COLLI_SRC_TOLERANCES_H

/* ---- math ---- */

/* Relative: the most that one float operation changes a number, twice over. */
#define FLOAT_STEP 1.1920929e-7f

/* Cosine: a matrix whose columns are further from square than this shears. It lets through the
 * drift of some thousand float multiplications. */
#define SHEAR_LIMIT 1e-3f

/* ---- bounds, corners, boxset and fit ---- */

/* ---- shape and geometry ---- */

/* ---- ccd ---- */

/* ---- grid ---- */

/* ---- mesh ---- */

/* Relative to the coordinates: the widest crack that rounding to floats opens at a T-junction.
 * A ray that passes a triangle's edge this closely hits it. */
#define SEAM_WIDTH (2 * FLOAT_STEP)

/* Relative: covers the few roundings in a test that may only err toward a touch. */
#define BOX_ROUNDING (4 * FLOAT_STEP)

/* Length and length cubed: stand in for zero under a division. A coordinate over the first is
 * still finite, and the second is far above where floats underflow. */
#define MESH_LEAST_LENGTH 1e-24f
#define MESH_LEAST_VOLUME 1e-30f

/* ---- brush, voxels and heightfield ---- */

/* Relative to the coordinates: how much a query's box is widened when it looks for brushes and
 * blocks, to cover the few roundings between it and a fraction. */
#define CORRIDOR_SLACK (4 * FLOAT_STEP)

/* Length: a move no longer than this along an axis counts as none, so its inverse stays finite. */
#define CORRIDOR_STILL 1e-20f

/* Radians: normals given as floats that differ by less than this were meant to be the same. */
#define BRUSH_SAME_DIRECTION 2e-7

/* Relative, and radians: the rounding of a few operations on doubles, with a wide margin. */
#define BRUSH_EXACT 1e-12

/* ---- sweeps, slide and character ---- */

/* Width over length: below this a triangle's normal needs straightening, and below the second it
 * is rounding alone, so that only the edges count. */
#define THIN_TRIANGLE 0.05f
#define FLAT_TRIANGLE (32 * FLOAT_STEP)

/* Of the body's size: how near to contact a cast takes its normal. Some hundred float steps, so
 * that rounding cannot turn a graze into a hit. */
#define CAST_AIM 3e-5f

/* Of the gap: a face's plane that proves this nearly as much as the general method is preferred. */
#define FACE_PREFERENCE 1e-3f

#endif
