/* Reading and placing a convex solid, and the two queries that everything else is built on: the
 * distance between two solids, and the time of impact of a moving solid. */
#ifndef COLLI_SRC_CONVEX_H
#define COLLI_SRC_CONVEX_H

#include "shape/solid.h"

/* Relative to a body's size: if two closest points are nearer than this, the direction between them
 * may be off by more than 1e-4. */
#define CLEAR_OFFSET 1e-3f

/* Relative to the coordinates: a gap that is well clear of the rounding along a wide face. */
#define CLEAR_ROUNDING (64 * FLOAT_STEP)

/* ---- convex.c ---- */

/* Checks the caller's shape, and makes it a solid centred on the origin. */
colli_status colli_read_shape(const colli_shape *shape, convex *solid);

/* Fails if this build leaves out the solid's kind. An uneven scale makes a sphere an ellipsoid. */
colli_status colli_convex_check_kind(const convex *solid);

/* Rotates and scales a solid by a frame, but does not add the frame's origin. A box that ends up
 * along the world's axes becomes an aligned box. */
void colli_convex_turn(convex *solid, const frame *f);

/* The maximum of dot(direction, p) over the solid, and a support point p that reaches it. */
float colli_convex_extent(const convex *solid, vec3 direction);
vec3 colli_convex_support(const convex *solid, vec3 direction);

colli_aabb colli_convex_bounds(const convex *solid);
bool colli_hull_has_volume(const convex *hull);

/* The largest coordinate that the solid reaches, from its centre. */
float colli_convex_size(const convex *solid);

/* ---- Two solids. `body` is moved by `at`. Both are relative to a point near the body. ---- */

/* A plane between two solids: the body is at least `gap` from the obstacle along `normal`. */
typedef struct separation {
    vec3 normal; /* of unit length, from the obstacle toward the body */
    float gap;   /* negative when they overlap */
} separation;

/* general.c: the distance, never overestimated; or for an overlap, minus the depth and the way out.
 * For solids more than `enough` apart, it may return any plane with a gap above `enough`. */
separation colli_convex_distance(const convex *body, vec3 at, const convex *obstacle, float enough);

/* witness.c: given a contact's normal, finds the obstacle's point that is nearest to the body, and
 * the normal of the obstacle's face there that agrees best with the contact's normal. */
void colli_convex_witness(const convex *body, vec3 at, const convex *obstacle, vec3 normal,
                          vec3 *point, vec3 *surface_normal);

/* face.c: the `surface_normal` of colli_convex_witness, without the point. */
vec3 colli_surface_normal(const convex *obstacle, vec3 normal);

/* sweep.c: as colli_convex_distance, by a closed form where the pair has one. */
separation colli_convex_separate(const convex *body, vec3 at, const convex *obstacle, float enough);

/* sweep.c: finds where a moving body first touches, up to `limit`. Any error stops the body short.
 * `slop` is the rounding in the positions. An overlap within `slop` is a touch, which blocks only
 * motion into the surface. A deeper overlap gives COLLI_INSIDE and the way out. */
colli_status colli_convex_cast(const convex *body, vec3 at, vec3 move, const convex *obstacle,
                               float limit, float slop, float *fraction, separation *contact);

#endif
