/* Convex shapes in double precision, measured by methods that the library does not use. */
#ifndef COLLI_TESTS_REFERENCE_H
#define COLLI_TESTS_REFERENCE_H

#include "support/check.h"

#include <colli/world.h>
#include <stdbool.h>

#define SHAPE_KINDS 7

/* A shape that is scaled, turned and placed, and then swept along `sweep`. */
typedef struct reference {
    colli_shape shape;
    colli_transform placement;
    colli_vec3 sweep;
} reference;

reference reference_at(const colli_shape *shape, colli_vec3 position);
reference reference_point(colli_vec3 position);

/* The gap between the shapes along `normal`, which points from `b` toward `a`. */
double reference_gap(const reference *a, const reference *b, colli_vec3 normal);

/* Zero if they overlap. */
double reference_distance(const reference *a, const reference *b);

/* The depth of an overlap, found by searching over directions. It is never below the true depth. */
double reference_depth(const reference *a, const reference *b);

/* A shape with room for its points. It points into itself, so it must not move. */
typedef struct test_shape {
    colli_shape shape;
    colli_vec3 points[16];
} test_shape;

/* Makes a shape up to 2 across. With `square` it is not turned and its sizes are multiples of a
 * quarter, so that faces lie flush. */
void random_shape(rng *r, uint32_t kind, bool square, test_shape *made);

/* A box as a hull of eight points, numbered by the bits of x, y and z. */
void hull_box(colli_vec3 half, test_shape *made);

/* The same box as a mesh of twelve triangles, of which 6 and 7 are the top. */
colli_geometry *mesh_box(colli_vec3 centre, colli_vec3 half);

/* Adds a collider, which must succeed. */
colli_id add_collider(colli_world *world, colli_collider collider);

#endif
