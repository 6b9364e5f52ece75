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

/* ---- debug and record ---- */

/* Relative to a hull's size: a point this near to a face is drawn as part of it. It is well above
 * the rounding in a brush's corners, and well below a pixel. */
#define DRAWN_HULL_FLAT 1e-4f

/* Cosine: faces that meet at less than a quarter of a degree are drawn as one. */
#define DRAWN_CREASE 0.99999f

/* Relative to its coordinates: how far from a hit's point the part that it names is looked for. */
#define DRAWN_PART_REACH 1e-3f

/* Relative to a query's coordinates: how far past it a recorder looks for edits to terrain. It is
 * far more than the query's own margin, since too much costs only time. */
#define RECORDED_TERRAIN_MARGIN 1e-4f

/* ---- sweeps, slide and character ---- */

/* The default skin, of the body's smallest half size: 5 mm for a person, too thin to see. A flat
 * body counts as this slender at most, and a point gets a skin in plain units. */
#define SKIN_SHARE (1.0f / 60)
#define SLENDEREST_BODY 0.05f
#define POINT_SKIN 1e-3f

/* Float steps of the largest coordinate: the least skin. Half of it must outlast the rounding of
 * both the level's corners and the body's position. */
#define SKIN_FLOAT_STEPS 8

/* Of the skin. A sweep stops within the tolerance of its aim, and looks as far as its reach: past
 * the inner gap, yet short of the floor that a body glides over. */
#define SWEEP_TOLERANCE 0.02f
#define SWEEP_REACH 0.625f

/* Of the skin: a contact is within the reach, and is searched for a little further out. */
#define TOUCH_REACH 1.1f
#define TOUCH_SEARCH 1.25f

/* Of the skin: how far aside a box looks for a face to slide on in place of a sliver's. */
#define BOX_TOUCH_SEARCH 3.0f

/* Of the skin: what sticks out of a contact's plane by less is not felt, nor can it be hit. */
#define HIDDEN_HEIGHT 0.25f

/* Of the skin: a box that loses less gap than this, when pushed a skin in, slips past an edge. */
#define GRAZE_LOSS 0.35f

/* Of the skin: a move that ends nearer than this to what it goes toward has hit it. */
#define WORN_GAP 0.95f

/* Of the skin: no move leaves a gap this small, so something else has, and the body is pushed out.
 */
#define CRAMPED_GAP 0.25f

/* Of a move's length: the most gap that it wins back, so that it still goes its way. */
#define MOST_RESTORED 0.1f

/* Sines. A move may point into a plane by the give, since walls that are parallel but for rounding
 * must not pinch; the strict one is rounding alone. Planes nearer to parallel than the crease's
 * have no crease to follow. */
#define CONE_GIVE 1e-3f
#define CONE_GIVE_STRICT (4 * FLOAT_STEP)
#define CREASE_SINE 1e-3f

/* Of the wish: a slide that is slower is rest. */
#define SMALLEST_SLIDE 1e-3f

/* Of the wish: a walker that is slower looks stopped. */
#define NEAR_STOP 0.1f

/* Cosine: a one-way piece blocks only contacts that face its front by more, so not at its rim. */
#define ONE_WAY_COSINE 0.05f

/* Cosine: a one-way piece that faces up by more is a platform, and needs contacts that do too. */
#define PLATFORM_COSINE 0.7f

/* Of a path's extent: how much of a huge box is kept, far more than the path can reach. */
#define BOX_WINDOW 4

/* Cosine with up: within this a surface is plumb, and nothing rests or slides on it. */
#define PLUMB_COSINE 0.02f

/* Cosines with up. A riser may lean over by the first, and past the second a wall is a ceiling. */
#define RISER_COSINE (-0.1f)
#define CEILING_COSINE (-0.5f)

/* Cosine: what bars a step this squarely is more of the same wall, and no way round will help. */
#define SAME_WALL_COSINE 0.95f

/* Cosine: ground exactly at the slope limit is walkable, whatever the rounding of its normal. */
#define SLOPE_ROUNDING 1e-5f

/* Of the body's radius: how far past a riser it looks for footing. A round body that far over an
 * edge meets it at 37 degrees. */
#define STEP_STRIDE 0.4f

/* Of the body's largest half size: how far it goes before its origin follows. Nearer keeps more
 * precision; further keeps the nearby pieces longer. */
#define ORIGIN_LEASH 4

#endif
