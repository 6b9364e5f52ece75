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

/* ---- brush, voxels and heightfield ---- */

/* ---- sweeps, slide and character ---- */

#endif
