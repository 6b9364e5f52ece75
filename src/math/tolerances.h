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

/* Length: no part of a box's axis may be larger. It is 1 and the drift that SHEAR_LIMIT allows. */
#define BOX_AXIS_LIMIT 1.001f

/* Cosine: added to each one between two boxes' axes. The cross product of parallel edges is only
 * rounding, and this keeps it from passing for a separating axis. */
#define BOX_PARALLEL_SLACK (4 * FLOAT_STEP)

/* Sine: edges that are nearer to parallel give no way out, since a face's is as good. */
#define BOX_PARALLEL_SINE 1e-3f

/* Bits: a corner within 2^-20 of the pair's largest length is on the surface. That is a few times
 * the rounding in float axes, so that flush faces count however they are turned. */
#define CORNER_MARGIN_BITS 20

/* Relative to the largest coordinate: how much wider a box set's tree is searched, to cover the
 * rounding on the way into its space. */
#define BOXSET_SLACK (16 * FLOAT_STEP)

/* Relative to a drawn box's diagonal: how far a vertex may be from its faces. Modelling programs
 * write as few as four decimals. */
#define DRAWN_BOX_TOLERANCE 2e-3f

/* A fit works on a copy of the mesh whose diagonal is 1, which is the unit of the rest. */

/* Some thirty float steps: what clipping a triangle by a few turned planes may be off by. */
#define FIT_ROUNDING 2e-6f

/* How much a finished box is widened: the rounding of each step that judged it to cover. */
#define FIT_MARGIN (3 * FIT_ROUNDING)

/* Added to half sizes when volumes are compared, so that flat boxes are judged by their area. */
#define FIT_THICKNESS 1e-3f

/* The finest precision, so that the margin is a small part of it. */
#define FIT_FINEST 1e-4f

/* Relative: a cut that promises less of a box's volume than this is not worth another box. */
#define FIT_LEAST_GAIN 1e-3f

/* ---- shape and geometry ---- */

/* Relative to the coordinates: the rounding that a position or a gap has gathered by the time it
 * is compared. Two solids that overlap by no more than this only touch. */
#define TOUCH_ROUNDING (2 * FLOAT_STEP)

/* Relative to a body's size: a shorter offset between two closest points gives their direction to
 * worse than 1e-4. */
#define CLEAR_OFFSET 1e-3f

/* Relative to the coordinates: a gap that is well clear of the rounding along a wide face. */
#define CLEAR_ROUNDING (64 * FLOAT_STEP)

/* Sine: an edge or a face that is tilted less than this from a contact's plane lies in it. */
#define FLAT_CONTACT 1e-5f

/* Cosine: axes that are further from square than this make a sheared box. Rotating a box leaves
 * a few float steps. */
#define SQUARE_AXES 1e-6f

/* Relative to a body's size: contacts this close together are at the same time or depth, as on
 * the two sides of a shared edge. */
#define SAME_CONTACT 2e-5f

/* Cosine: two faces that differ by less agree equally well with a contact's normal. */
#define SAME_AGREEMENT (1.0f / 4096)

/* Length: a cylinder or an ellipsoid that is thinner cannot be mapped onto a unit one without
 * overflow, so rays take the general method. */
#define THINNEST_QUADRIC 1e-6f

/* Of a turning body's reach from its pivot: how near counts as touching. It is some twenty times
 * the rounding in a rotation. */
#define TURN_AIM 1e-5f

/* ---- ccd ---- */

/* Relative: the most that one double operation changes a number. docs/ccd.md counts them. */
#define CCD_ROUNDING 1.1102230246251565e-16

/* Relative to the sizes of its terms: the error of a height over a plane, and of a volume. */
#define CCD_PLANE_DOUBT (8 * CCD_ROUNDING)
#define CCD_VOLUME_DOUBT (24 * CCD_ROUNDING)

/* Relative: the error of the time at which a line reaches zero. */
#define CCD_TIME_DOUBT (6 * CCD_ROUNDING)

/* Absolute: more than all that underflow can lose, with coordinates up to COLLI_MAX_COORDINATE. */
#define CCD_UNDERFLOW 1e-250

/* Rounds of advancing, after which a contact is reported at the time reached. */
#define CCD_MOST_ROUNDS 64

/* ---- grid ---- */

/* Relative: how much a path is widened, to cover the few roundings between it and a cell or box. */
#define GRID_PATH_SLACK (4 * FLOAT_STEP)

/* Length: the smallest cell, and the least that a path is widened. Its inverse times any
 * coordinate is still a float. */
#define GRID_TINY 1e-12f

/* Ratio: the room that a level keeps beyond its largest box, whose size changes by rounding as it
 * moves. */
#define GRID_SPARE_REACH 1.01f

/* ---- mesh ---- */

/* Relative to the coordinates: the widest crack that rounding to floats opens at a T-junction.
 * A ray that passes a triangle's edge this closely hits it. */
#define SEAM_WIDTH (2 * FLOAT_STEP)

/* Relative: covers the few roundings in a test that may only err toward a touch. */
#define BOX_ROUNDING (4 * FLOAT_STEP)

/* Relative to how far a triangle reaches from a ray's start: the crack there, and the rounding in
 * measuring it. */
#define FACET_ROUNDING (SEAM_WIDTH + BOX_ROUNDING)

/* In those roundings: how far a hit that is on an edge, but for rounding, yields to a square one.
 * Far from the origin a whole crack is millimetres, and a hidden surface could win. */
#define EDGE_YIELD 16.0f

/* Width over length: under this, rounding tips a triangle's plane by enough to move a ray's hit
 * by more than 2e-5 of the length. */
#define THIN_FACET (1.0f / 256)

/* Sine: a cast that comes in flatter than this may, by backing out of its aim along the last plane,
 * end far from the solid. */
#define SHALLOW_CAST 0.125f

/* Of the radius squared: a ball that passes a point this near to its outline grazes it, and the
 * closed form is not trusted. */
#define GRAZE_ROOM (SHALLOW_CAST * SHALLOW_CAST)

/* Of the radius: rounding up to this much stays well within that room. */
#define ROUND_CAST_NOISE (GRAZE_ROOM / 16)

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

/* In roundings: a ray that starts on a solid's edge, and is out of it again within this far, was
 * leaving it. That covers angles down to a degree. */
#define FLUSH_DEPARTURE 128

/* Radians: normals given as floats that differ by less than this were meant to be the same. */
#define BRUSH_SAME_DIRECTION 2e-7

/* Relative, and radians: the rounding of a few operations on doubles, with a wide margin. */
#define BRUSH_EXACT 1e-12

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

/* Width over length: below this a triangle's normal needs straightening, and below the second it
 * is rounding alone, so that only the edges count. */
#define THIN_TRIANGLE 0.05f
#define FLAT_TRIANGLE (32 * FLOAT_STEP)

/* Of the body's size: how near to contact a cast takes its normal. Some hundred float steps, so
 * that rounding cannot turn a graze into a hit. */
#define CAST_AIM 3e-5f

/* In aims: the most gap that can be left where a cast reports a hit, having backed out of its aim
 * along a shallow plane. Nothing nearer may be culled, or the order of a visit would show. */
#define CAST_LEAD 12

/* Of the gap: a face's plane that proves this nearly as much as the general method is preferred. */
#define FACE_PREFERENCE 1e-3f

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
