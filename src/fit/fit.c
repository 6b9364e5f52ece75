#include "fit/fit.h"

/* As a fraction of the mesh's diagonal. It keeps FIT_MARGIN a small part of the precision. */
#define FIT_MIN_PRECISION 1e-4f

static colli_status fit_by_options(fit_job *job, colli_geometry **set)
{
    const colli_fit_options *options = &job->options;
    bool by_precision = options->precision > 0;
    if (by_precision && options->precision < FIT_MIN_PRECISION * job->mesh.size)
        return COLLI_ERROR_LIMIT;
    bool search = !by_precision && options->effort > 1 && options->boxes <= FIT_MAX_SEARCHED;

    fit_boxes boxes;
    TRY(colli_fit_divide(job, search ? 0.1f : 0.9f, &boxes));
    /* If dividing did not use the whole budget, there is nothing left for the search to save. */
    colli_status replaced =
        search && boxes.count == options->boxes ? colli_fit_search(job, &boxes) : 0;
    TRY(replaced);
    if (!replaced && !job->mesh.closed) TRY(colli_fit_cover_solid(job, boxes, options->effort > 1));
    return colli_fit_make_set(job, boxes, set);
}

colli_status colli_fit_boxes(const colli_triangles *triangles, const colli_fit_options *options,
                             const colli_allocator *allocator, colli_geometry **set)
{
    if (!set) return COLLI_ERROR_NULL;
    fit_job job;
    colli_status status = colli_fit_begin(&job, triangles, options, allocator);
    if (status == COLLI_OK) status = fit_by_options(&job, set);
    colli_fit_end(&job);
    return status;
}
