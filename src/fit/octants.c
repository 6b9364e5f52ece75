/* Fits boxes by octree subdivision. */
#include "fit/fit.h"

enum { OCTANT_PROBES = 16 };

/* The cells are walked twice: first to count them, with `kept.at` null, and then to store them. */
typedef struct octant_walk {
    fit_job *job;
    fit_boxes kept;
} octant_walk;

/* Counts the probes that are in the solid, for a cell that no triangle touches. The probes can
 * disagree only near a hole in the mesh. */
static int octant_probes_inside(const fit_mesh *mesh, const colli_obb *cell)
{
    if (mesh->closed) return colli_fit_inside(mesh, cell->centre) ? OCTANT_PROBES : 0;
    int inside = 0;
    for (uint32_t i = 0; i < OCTANT_PROBES; i++)
        inside += colli_fit_inside(mesh, i < 8 ? colli_obb_corner(cell, i)
                                               : colli_fit_sample(cell, i - 8));
    return inside;
}

/* Walking this cell takes the progress from `done` to `done + share`. */
static colli_status walk_octant(octant_walk *walk, const colli_obb *cell, uint32_t depth,
                                float done, float share)
{
    const fit_mesh *mesh = &walk->job->mesh;
    if (!colli_fit_surface_in(mesh, cell, NULL, NULL)) {
        int inside = octant_probes_inside(mesh, cell);
        if (inside == 0) return COLLI_OK;
        if (inside == OCTANT_PROBES) depth = 0;
    }
    if (depth == 0) {
        if (walk->kept.count == COLLI_MAX_BOXES) return COLLI_ERROR_LIMIT;
        if (walk->kept.at) walk->kept.at[walk->kept.count] = *cell;
        walk->kept.count++;
        return COLLI_OK;
    }
    TRY(colli_fit_progress(walk->job, done));
    colli_obb inner = *cell;
    inner.half = v_scale(cell->half, 0.5f);
    unsigned flat = 0; /* a bit for each axis with nothing to cut */
    for (int k = 0; k < 3; k++) flat |= (unsigned)(v_at(cell->half, k) <= 0) << k;
    for (unsigned i = 0; i < 8; i++) {
        if (i & flat) continue;
        colli_obb part = inner;
        part.centre = colli_obb_corner(&inner, i);
        TRY(walk_octant(walk, &part, depth - 1, done + (float)i * share / 8, share / 8));
    }
    return COLLI_OK;
}

static colli_status fit_by_octants(fit_job *job, uint32_t depth, colli_geometry **set)
{
    colli_obb all = fit_aligned_obb(&job->mesh.nodes[0].bounds);
    octant_walk walk = {job, {NULL, 0}};
    TRY(walk_octant(&walk, &all, depth, 0, 0.5f));
    walk.kept = (fit_boxes){colli_fit_alloc(job, walk.kept.count, sizeof(colli_obb)), 0};
    if (!walk.kept.at) return COLLI_ERROR_MEMORY;
    TRY(walk_octant(&walk, &all, depth, 0.5f, 0.5f));
    return colli_fit_make_set(job, walk.kept, set);
}

colli_status colli_fit_octants(const colli_triangles *triangles, uint32_t depth,
                               const colli_fit_options *options, const colli_allocator *allocator,
                               colli_geometry **set)
{
    if (!set) return COLLI_ERROR_NULL;
    if (depth > COLLI_MAX_OCTANT_DEPTH) return COLLI_ERROR_LIMIT;
    fit_job job;
    colli_status status = colli_fit_begin(&job, triangles, options, allocator);
    if (status == COLLI_OK) status = fit_by_octants(&job, depth, set);
    colli_fit_end(&job);
    return status;
}
