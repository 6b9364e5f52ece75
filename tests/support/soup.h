/* Triangles as plain lists of corners, and answers about them found with no tree. */
#ifndef COLLI_TESTS_SOUP_H
#define COLLI_TESTS_SOUP_H

#include "support/check.h"

#include <colli/mesh.h>

/* Three corners for each triangle. `options` may be null. */
colli_geometry *soup_mesh(const colli_vec3 *corners, uint32_t count,
                          const colli_mesh_options *options);

/* Triangles of all sizes within `reach` of `centre`, some flat along an axis, some with no area. */
void soup_scatter(rng *r, colli_vec3 centre, float reach, colli_vec3 *corners, uint32_t count);

/* The first fraction at which a ray meets a triangle, or 2 for a miss, worked out in doubles.
 * `inset` shrinks each triangle by that fraction of its height; a negative one grows it. */
double soup_ray(const colli_vec3 *corners, uint32_t count, colli_vec3 from, colli_vec3 move,
                double inset);

/* A sphere, capsule or box, turned or not, of about this radius. */
colli_shape soup_body(rng *r, float size);

/* Runs the same random rays, sweeps, overlaps and closest-point queries on both geometries, near
 * `a`. Fails unless they agree within `tolerance`, a length. Returns how many queries hit. */
uint32_t assert_geometries_agree(const colli_geometry *a, const colli_geometry *b, uint32_t rounds,
                                 double tolerance);

#endif
