/* Affine transforms in doubles, for placing a file's contents. */
#ifndef COLLI_TOOL_MATRIX_H
#define COLLI_TOOL_MATRIX_H

#include <colli/bounds.h>
#include <stdbool.h>

/* Each row gives one coordinate, and the last column is the translation. */
typedef struct matrix {
    double m[3][4];
} matrix;

matrix scaling_matrix(double x, double y, double z);

/* Scales, then rotates by a quaternion of any length, then translates. */
matrix placing_matrix(const double position[3], const double rotation[4], const double scale[3]);

/* The product applies `inner`, and then `outer`. */
matrix multiply(const matrix *outer, const matrix *inner);

/* Adds `weight` times a term to a sum. */
void accumulate(matrix *sum, const matrix *term, double weight);

/* Negative if the matrix mirrors. */
double determinant(const matrix *a);

colli_vec3 apply(const matrix *a, colli_vec3 point);

/* Returns the translation and the nearest rotation, with no scale. `inverse` gets their inverse. */
colli_transform rigid_part(const matrix *a, matrix *inverse);

/* Splits a matrix into position, rotation and scale. False if it shears or has an extreme scale. */
bool split_matrix(const matrix *a, colli_transform *transform);

/* Grows a box to hold a point. */
void include_point(colli_aabb *box, colli_vec3 p);

#endif
