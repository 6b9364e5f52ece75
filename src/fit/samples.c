/* The points that hold boxes open: corners, points on edges and faces, and points inside. */
#include "fit/relax.h"

/* Inserts the point at a random index, so that any run of the points is a fair sample. */
static void add_sample(relaxation *r, vec3 point)
{
    uint32_t slot = fit_random_below(&r->seed, r->point_count + 1);
    relax_point added = {point, 0};
    r->points[r->point_count] = slot < r->point_count ? r->points[slot] : added;
    r->points[slot] = added;
    r->point_count++;
}

/* A prime stride visits each corner at most once, in an order scattered over the mesh. */
static void sample_corners(const fit_mesh *mesh, relaxation *r, uint32_t max_points)
{
    uint32_t corners = 3 * mesh->count, tries = corners < 6 * max_points ? corners : 6 * max_points;
    for (uint32_t n = 0; n < tries && r->point_count < max_points; n++) {
        uint32_t place = (uint32_t)((uint64_t)n * 2654435761u % corners), i = 0;
        vec3 corner = mesh->triangles[place / 3].corners[place % 3];
        while (i < r->point_count && !v_equal(r->points[i].at, corner)) i++;
        if (i == r->point_count) add_sample(r, corner);
    }
}

static double sampling_weight(const fit_mesh *mesh, uint32_t place, bool by_area)
{
    const vec3 *c = mesh->triangles[place / 3].corners;
    vec3 edge = v_sub(c[(place + 1) % 3], c[place % 3]);
    return (double)v_length(by_area ? v_cross(edge, v_sub(c[(place + 2) % 3], c[place % 3]))
                                    : edge);
}

/* Spreads points evenly along the edges or, with `by_area`, over the faces. */
static void sample_triangles(const fit_mesh *mesh, relaxation *r, uint32_t count, bool by_area)
{
    double total = 0, passed = 0;
    for (uint32_t i = 0; i < 3 * mesh->count; i++) total += sampling_weight(mesh, i, by_area);
    for (uint32_t i = 0, taken = 0; i < 3 * mesh->count; i++) {
        const vec3 *c = mesh->triangles[i / 3].corners;
        passed += sampling_weight(mesh, i, by_area);
        for (; taken < count && (taken + 0.5) * total < passed * count; taken++) {
            vec3 from = c[i % 3], far = c[(i + 2) % 3];
            vec3 point = v_along(from, v_sub(c[(i + 1) % 3], from), fit_random_fraction(&r->seed));
            if (by_area)
                point = v_along(far, v_sub(point, far), sqrtf(fit_random_fraction(&r->seed)));
            add_sample(r, point);
        }
    }
}

/* Without many inner points, boxes flatten into plates on the surface and leave a hollow. */
static void sample_solid(const fit_mesh *mesh, relaxation *r, uint32_t tries)
{
    float all = 0;
    for (uint32_t i = 0; i < r->count; i++) all += padded_volume(r->boxes[i].half);
    for (uint32_t i = 0; i < r->count; i++) {
        uint32_t own = (uint32_t)((float)tries * padded_volume(r->boxes[i].half) / all);
        for (uint32_t n = 0; n < own; n++) {
            vec3 point = colli_fit_sample(&r->boxes[i], n);
            if (colli_fit_inside(mesh, point)) add_sample(r, point);
        }
    }
}

void colli_relax_sample(relaxation *r, const fit_mesh *mesh, uint32_t max_points)
{
    sample_corners(mesh, r, max_points / 6);
    sample_triangles(mesh, r, max_points / 8, false);
    sample_triangles(mesh, r, max_points / 12, true);
    sample_solid(mesh, r, max_points * 3 / 5);
}
