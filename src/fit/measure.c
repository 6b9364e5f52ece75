/* How well a box set fits a mesh, by sampling. */
#include "boxset/boxset.h"
#include "fit/fit.h"

enum { VOLUME_SAMPLES = 12000, GAP_SAMPLES = 6000 };

static vec3 to_fit_space(const fit_mesh *mesh, vec3 point)
{
    return v_scale(v_sub(point, mesh->origin), 1 / mesh->size);
}

static uint32_t boxes_at(const boxset *set, vec3 point)
{
    uint32_t first;
    colli_status count = colli_boxset_contains(&set->geometry, NULL, &point, &first, 1);
    return count > 0 ? (uint32_t)count : 0;
}

static double box_volume_of(const colli_obb *box)
{
    return 8 * (double)box->half.x * (double)box->half.y * (double)box->half.z;
}

/* Samples each box in proportion to its volume. A sample that is in n boxes counts 1 / n. */
static void measure_volumes(const boxset *set, const fit_mesh *mesh, colli_fit_report *report)
{
    double total = 0, passed = 0, volume = 0, solid = 0;
    for (uint32_t i = 0; i < set->count; i++) total += box_volume_of(&set->boxes[i]);
    for (uint32_t i = 0, n = 0; i < set->count; i++) {
        passed += box_volume_of(&set->boxes[i]);
        for (; n < VOLUME_SAMPLES && (n + 0.5) * total < passed * VOLUME_SAMPLES; n++) {
            vec3 point = colli_fit_sample(&set->boxes[i], n);
            uint32_t holders = boxes_at(set, point);
            double weight = total / VOLUME_SAMPLES / (holders ? holders : 1);
            volume += weight;
            if (colli_fit_inside(mesh, to_fit_space(mesh, point))) solid += weight;
        }
    }
    report->volume = (float)volume;
    report->solid_volume = (float)solid;
}

/* The widest gaps are at corners and edges. So sample the corners first, then edges and faces. */
static vec3 gap_sample(const colli_obb *box, uint32_t n)
{
    if (n < 8) return colli_obb_corner(box, n);
    colli_obb part = fit_face(box, (int)(n % 6));
    if (n / 6 % 3) part = fit_face(&part, (int)((n % 6 / 2 + n / 6 % 3) % 3 * 2 + n / 18 % 2));
    return colli_fit_sample(&part, n);
}

static float measure_gap(const boxset *set, const fit_mesh *mesh)
{
    float largest = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        colli_obb wider = set->boxes[i];
        float step = FIT_ROUNDING * mesh->size + BOXSET_SLACK * v_max_norm(wider.centre);
        wider.half = v_grow(wider.half, step);
        for (uint32_t n = 0; n < 8 + GAP_SAMPLES / set->count; n++) {
            vec3 point = gap_sample(&wider, n), local = to_fit_space(mesh, point);
            if (boxes_at(set, point)) continue;
            float gap = colli_fit_distance(mesh, local) * mesh->size - step;
            if (gap > largest && !colli_fit_inside(mesh, local)) largest = gap;
        }
    }
    return largest;
}

colli_status colli_fit_measure(const colli_geometry *set, const colli_triangles *triangles,
                               const colli_allocator *allocator, colli_fit_report *report)
{
    const boxset *boxes;
    TRY(read_boxset(set, &boxes));
    if (!report) return COLLI_ERROR_NULL;
    fit_job job;
    colli_status status = colli_fit_begin(&job, triangles, NULL, allocator);
    if (status == COLLI_OK) {
        *report = (colli_fit_report){.largest_gap = measure_gap(boxes, &job.mesh)};
        measure_volumes(boxes, &job.mesh, report);
    }
    colli_fit_end(&job);
    return status;
}
