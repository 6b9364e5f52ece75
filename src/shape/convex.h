/* Reading and placing a convex solid, and the two questions that everything else is built on:
 * how far apart two of them are, and when a moving one comes too near. */
#ifndef COLLI_SRC_CONVEX_H
#define COLLI_SRC_CONVEX_H

#include "shape/solid.h"

/* Relative to a body's size: a shorter offset between two closest points gives their direction to
 * worse than 1e-4. */
#define CLEAR_OFFSET 1e-3f

/* Relative to the coordinates: a gap that is well clear of the rounding along a wide face. */
#define CLEAR_ROUNDING (64 * FLOAT_STEP)

/* ---- convex.c ---- */

/* Checks the caller's shape, and makes it a solid centred on the origin. */
colli_status colli_read_shape(const colli_shape *shape, convex *solid);

/* An error for a kind that this build leaves out, as a sphere may become by an uneven scale. */
colli_status colli_convex_check_kind(const convex *solid);

/* Takes a solid from a frame's own space to the world's axes, leaving out the frame's origin.
 * A box that ends up along the axes becomes an aligned box. */
void colli_convex_turn(convex *solid, const frame *f);

/* The most that dot(direction, p) gets over the solid, and a point where it does. */
float colli_convex_extent(const convex *solid, vec3 direction);
vec3 colli_convex_support(const convex *solid, vec3 direction);

colli_aabb colli_convex_bounds(const convex *solid);
bool colli_hull_has_volume(const convex *hull);

/* The largest coordinate that the solid reaches, from its centre. */
float colli_convex_size(const convex *solid);

/* ---- Two solids. `body` is moved by `at`, and both are given relative to a point near it. ---- */

/* A plane between two solids: the body is at least `gap` from the obstacle along `normal`. */
typedef struct separation {
    vec3 normal; /* of unit length, from the obstacle toward the body */
    float gap;   /* negative when they overlap */
} separation;

/* general.c: the true distance, erring only low; or minus the depth and the way out.
 * If they are more than `enough` apart, any plane with more than that gap may be returned. */
separation colli_convex_distance(const convex *body, vec3 at, const convex *obstacle, float enough);

/* witness.c: given the normal of a contact, a point of the obstacle that is nearest to the body,
 * and the normal of the obstacle's own face there that agrees best with the contact's. */
void colli_convex_witness(const convex *body, vec3 at, const convex *obstacle, vec3 normal,
                          vec3 *point, vec3 *surface_normal);

/* face.c: that normal alone. */
vec3 colli_surface_normal(const convex *obstacle, vec3 normal);

/* sweep.c: as colli_convex_distance, by a closed form where the pair has one. */
separation colli_convex_separate(const convex *body, vec3 at, const convex *obstacle, float enough);

/* sweep.c: where a moving body first touches, no farther than `limit`. It errs only toward
 * stopping short. `slop` is the rounding in the positions: an overlap no deeper is a touch, which
 * blocks only motion into the surface, and a deeper one gives COLLI_INSIDE and the way out. */
colli_status colli_convex_cast(const convex *body, vec3 at, vec3 move, const convex *obstacle,
                               float limit, float slop, float *fraction, separation *contact);

#endif
