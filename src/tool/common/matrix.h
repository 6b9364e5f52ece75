/* Affine maps in doubles, for placing what a file holds. */
#ifndef COLLI_TOOL_MATRIX_H
#define COLLI_TOOL_MATRIX_H

#include <colli/bounds.h>
#include <stdbool.h>

/* Each row gives one coordinate, and the last column is the translation. */
typedef struct matrix {
    double m[3][4];
} matrix;

matrix scaling_matrix(double x, double y, double z);

/* Scales, then turns by a quaternion of any length, then moves. */
matrix placing_matrix(const double position[3], const double rotation[4], const double scale[3]);

/* Does `inner`, and then `outer`. */
matrix multiply(const matrix *outer, const matrix *inner);

/* Adds `weight` times a term to a sum. */
void accumulate(matrix *sum, const matrix *term, double weight);

/* Below zero if it mirrors. */
double determinant(const matrix *a);

colli_vec3 apply(const matrix *a, colli_vec3 point);

/* The position and the nearest rotation, with no scale, and the map that undoes those two. */
colli_transform rigid_part(const matrix *a, matrix *inverse);

/* False if it shears or flattens. */
bool split_matrix(const matrix *a, colli_transform *transform);

/* Grows a box to hold a point. */
void include_point(colli_aabb *box, colli_vec3 p);

#endif
