/* Triangulates Quake 3's curved surfaces. Each 3 by 3 block of control points is a biquadratic
 * Bézier patch, and neighbours share their border. All blocks in a column or a row are cut into the
 * same number of strips, so that there are no cracks. */
#include "tool/maps/map.h"

#include <math.h>
#include <stdlib.h>

#define PATCH_TOLERANCE 0.5 /* map units that a strip may stray from the curve */
#define MAX_STRIPS 16       /* across one block */

/* A grid of points, read along one of its two directions. */
typedef struct point_grid {
    const colli_vec3 *points;
    uint32_t length, stride, width, width_stride;
} point_grid;

typedef struct sample {
    uint32_t first; /* the first of three control points */
    double weights[3];
} sample;

typedef LIST(sample) sample_list;

static colli_vec3 grid_point(const point_grid *g, uint32_t along, uint32_t across)
{
    return g->points[along * g->stride + across * g->width_stride];
}

static float difference(colli_vec3 a, colli_vec3 b, colli_vec3 c, colli_vec3 d, colli_vec3 *out)
{
    *out = colli_vec3_sub(colli_vec3_sub(a, b), colli_vec3_sub(c, d));
    return sqrtf(colli_vec3_dot(*out, *out));
}

/* With n strips, a parabola's error is its second difference / (4 n^2). A twisted cell's error is
 * its twist / n^2, where the twist is the mixed difference along the cell's normal. */
static uint32_t count_strips(const point_grid *g, uint32_t first, double tolerance)
{
    float bend = 0;
    for (uint32_t j = 0; j < g->width; j++) {
        colli_vec3 middle = grid_point(g, first + 1, j), change;
        bend = fmaxf(bend, difference(grid_point(g, first, j), middle, middle,
                                      grid_point(g, first + 2, j), &change) /
                               4);
        for (uint32_t i = first; i < first + 2 && j + 1 < g->width; i++) {
            colli_vec3 a = grid_point(g, i, j), b = grid_point(g, i + 1, j);
            colli_vec3 c = grid_point(g, i, j + 1), d = grid_point(g, i + 1, j + 1);
            colli_vec3 normal = colli_vec3_cross(colli_vec3_sub(d, a), colli_vec3_sub(c, b));
            float length = sqrtf(colli_vec3_dot(normal, normal));
            difference(a, b, c, d, &change);
            if (length > 0) bend = fmaxf(bend, fabsf(colli_vec3_dot(change, normal)) / length);
        }
    }
    return (uint32_t)fmax(1, fmin(MAX_STRIPS, ceil(sqrt(bend / tolerance))));
}

static sample_list choose_samples(const point_grid *g, double tolerance)
{
    sample_list samples = {0};
    PUSH(samples, (sample){0, {1, 0, 0}});
    for (uint32_t first = 0; first + 2 < g->length; first += 2) {
        uint32_t strips = count_strips(g, first, tolerance);
        for (uint32_t i = 1; i <= strips; i++) {
            double t = (double)i / strips;
            PUSH(samples, (sample){first, {(1 - t) * (1 - t), 2 * t * (1 - t), t * t}});
        }
    }
    return samples;
}

static colli_vec3 evaluate(const point_grid *g, const sample *u, const sample *v, colli_vec3 origin)
{
    double x = -origin.x, y = -origin.y, z = -origin.z;
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t j = 0; j < 3; j++) {
            colli_vec3 p = grid_point(g, u->first + i, v->first + j);
            double weight = u->weights[i] * v->weights[j];
            x += weight * p.x;
            y += weight * p.y;
            z += weight * p.z;
        }
    return colli_vec3_make((float)x, (float)y, (float)z);
}

void triangulate_patch(const map *m, const map_patch *patch, colli_vec3 origin, patch_mesh *mesh)
{
    const colli_vec3 *points = m->control_points.items + patch->first_point;
    const point_grid by_column = {.points = points,
                                  .length = patch->columns,
                                  .stride = patch->rows,
                                  .width = patch->rows,
                                  .width_stride = 1};
    const point_grid by_row = {.points = points,
                               .length = patch->rows,
                               .stride = 1,
                               .width = patch->columns,
                               .width_stride = patch->rows};
    sample_list us = choose_samples(&by_column, PATCH_TOLERANCE * m->scale);
    sample_list vs = choose_samples(&by_row, PATCH_TOLERANCE * m->scale);
    for (uint32_t i = 0; i < us.count; i++)
        for (uint32_t j = 0; j < vs.count; j++) {
            uint32_t here = mesh->vertices.count, before = here - vs.count;
            PUSH(mesh->vertices, evaluate(&by_column, &us.items[i], &vs.items[j], origin));
            const uint32_t quad[6] = {before - 1, here - 1, here, before - 1, here, before};
            if (i && j) append_words(&mesh->indices, quad, 6);
        }
    free(us.items);
    free(vs.items);
}
