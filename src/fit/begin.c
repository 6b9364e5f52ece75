/* Starts a fit: checks its options and reads its mesh. */
#include "fit/fit.h"
#include "math/triangles.h"

enum { DEFAULT_FIT_BOXES = 16, DEFAULT_FIT_EFFORT = 5 };

static colli_status read_fit_options(const colli_fit_options *given, colli_fit_options *options)
{
    if (given) *options = *given;
    TRY(CHECK_RESERVED(options));
    TRY(check_size(options->precision));
    if (options->flags & ~(uint32_t)COLLI_FIT_ALIGNED) return COLLI_ERROR_OPTION;
    if (options->boxes > COLLI_MAX_FIT_BOXES || options->effort > COLLI_MAX_FIT_EFFORT)
        return COLLI_ERROR_LIMIT;
    if (!options->boxes)
        options->boxes = options->precision > 0 ? COLLI_MAX_FIT_BOXES : DEFAULT_FIT_BOXES;
    if (!options->effort) options->effort = DEFAULT_FIT_EFFORT;
    return COLLI_OK;
}

colli_status colli_fit_begin(fit_job *job, const colli_triangles *triangles,
                             const colli_fit_options *options, const colli_allocator *allocator)
{
    colli_triangles checked;
    *job = (fit_job){.blocks = NULL};
    TRY(read_fit_options(options, &job->options));
    TRY(colli_allocator_choose(allocator, &job->allocator));
    TRY(colli_read_triangles(triangles, &checked));
    if (!checked.triangle_count) return COLLI_ERROR_DEGENERATE;
    TRY(colli_fit_progress(job, 0));
    return colli_fit_read_mesh(job, &checked);
}
