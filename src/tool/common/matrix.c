#include "tool/common/matrix.h"

#include <math.h>

matrix scaling_matrix(double x, double y, double z)
{
    return (matrix){{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}}};
}

matrix placing_matrix(const double position[3], const double rotation[4], const double scale[3])
{
    double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    double squared = x * x + y * y + z * z + w * w, k = squared > 0 ? 2 / squared : 0;
    matrix a = {{{1 - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w), position[0]},
                 {k * (x * y + z * w), 1 - k * (x * x + z * z), k * (y * z - x * w), position[1]},
                 {k * (x * z - y * w), k * (y * z + x * w), 1 - k * (x * x + y * y), position[2]}}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) a.m[row][column] *= scale[column];
    return a;
}

matrix multiply(const matrix *outer, const matrix *inner)
{
    matrix product;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) {
            double sum = column == 3 ? outer->m[row][3] : 0;
            for (int k = 0; k < 3; k++) sum += outer->m[row][k] * inner->m[k][column];
            product.m[row][column] = sum;
        }
    return product;
}

void accumulate(matrix *sum, const matrix *term, double weight)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            sum->m[row][column] += weight * term->m[row][column];
}

double determinant(const matrix *a)
{
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        sum += a->m[0][i] * (a->m[1][j] * a->m[2][k] - a->m[1][k] * a->m[2][j]);
    }
    return sum;
}

colli_vec3 apply(const matrix *a, colli_vec3 point)
{
    float out[3];
    for (int row = 0; row < 3; row++) {
        const double *r = a->m[row];
        out[row] = (float)(r[0] * point.x + r[1] * point.y + r[2] * point.z + r[3]);
    }
    return colli_vec3_make(out[0], out[1], out[2]);
}

static bool read_transform(const matrix *a, colli_transform *transform)
{
    float columns[4][4] = {[3][3] = 1};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) columns[column][row] = (float)a->m[row][column];
    return colli_transform_from_matrix(columns, transform) == COLLI_OK;
}

static matrix rigid_matrix(const colli_transform *t, colli_vec3 scale)
{
    const colli_quat q = t->rotation;
    return placing_matrix((double[]){t->position.x, t->position.y, t->position.z},
                          (double[]){q.x, q.y, q.z, q.w}, (double[]){scale.x, scale.y, scale.z});
}

/* The nearest rotation or reflection, found by repeatedly averaging the matrix with its inverse
 * transpose. A singular matrix is returned unchanged. */
static matrix polar_factor(matrix a)
{
    for (int round = 0; round < 64; round++) {
        double cofactors[3][3], volume = 0;
        for (int i = 0; i < 9; i++) {
            const int r = (i / 3 + 1) % 3, s = (i / 3 + 2) % 3, c = (i + 1) % 3, d = (i + 2) % 3;
            cofactors[i / 3][i % 3] = a.m[r][c] * a.m[s][d] - a.m[r][d] * a.m[s][c];
        }
        for (int i = 0; i < 3; i++) volume += a.m[0][i] * cofactors[0][i];
        if (!isnormal(volume)) break;
        for (int i = 0; i < 9; i++)
            a.m[i / 3][i % 3] = (a.m[i / 3][i % 3] + cofactors[i / 3][i % 3] / volume) / 2;
    }
    return a;
}

colli_transform rigid_part(const matrix *a, matrix *inverse)
{
    colli_transform t = {.rotation.w = 1};
    if (!read_transform(a, &t)) {
        const matrix unsheared = polar_factor(*a);
        read_transform(&unsheared, &t);
    }
    t.position = apply(a, colli_vec3_make(0, 0, 0));
    t.scale = colli_vec3_make(1, 1, 1);
    const matrix forward = rigid_matrix(&t, t.scale);
    *inverse = scaling_matrix(0, 0, 0);
    for (int row = 0; row < 3; row++)
        for (int k = 0; k < 3; k++) {
            inverse->m[row][k] = forward.m[k][row];
            inverse->m[row][3] -= forward.m[k][row] * forward.m[k][3];
        }
    return t;
}

/* As a fraction of an axis's length, this is a few ulps: far less than the library allows. */
#define MAX_SHEAR 1e-6

/* A scale above this, or below its inverse, hides or flattens a mesh, and is no placement. */
#define MAX_SCALE 1e5

bool split_matrix(const matrix *a, colli_transform *transform)
{
    if (!read_transform(a, transform)) return false;
    const colli_vec3 s = transform->scale;
    const matrix again = rigid_matrix(transform, s);
    const double lengths[3] = {fabsf(s.x), fabsf(s.y), fabsf(s.z)};
    for (int i = 0; i < 3; i++)
        if (lengths[i] < 1 / MAX_SCALE || lengths[i] > MAX_SCALE) return false;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (fabs(again.m[row][column] - a->m[row][column]) > MAX_SHEAR * lengths[column])
                return false;
    return true;
}

void include_point(colli_aabb *box, colli_vec3 p)
{
    box->min =
        colli_vec3_make(fminf(box->min.x, p.x), fminf(box->min.y, p.y), fminf(box->min.z, p.z));
    box->max =
        colli_vec3_make(fmaxf(box->max.x, p.x), fmaxf(box->max.y, p.y), fmaxf(box->max.z, p.z));
}
