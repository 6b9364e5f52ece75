/* A fit's memory, progress and result. */
#include "fit/fit.h"

void colli_fit_end(fit_job *job)
{
    while (job->blocks) {
        fit_block *block = job->blocks;
        job->blocks = block->next;
        colli_release(&job->allocator, block, 1, block->size);
    }
}

void *colli_fit_alloc(fit_job *job, size_t count, size_t size)
{
    if (count > (SIZE_MAX - sizeof(fit_block)) / size) return NULL;
    size_t bytes = sizeof(fit_block) + count * size;
    fit_block *block = colli_allocate(&job->allocator, 1, bytes);
    if (!block) return NULL;
    *block = (fit_block){job->blocks, bytes};
    job->blocks = block;
    return block + 1;
}

colli_status colli_fit_progress(fit_job *job, float done)
{
    job->done = f_clamp(done, job->done, 1);
    bool cancelled = job->options.progress && !job->options.progress(job->options.user, job->done);
    return cancelled ? COLLI_ERROR_CANCELLED : COLLI_OK;
}

colli_status colli_fit_make_set(fit_job *job, fit_boxes boxes, colli_geometry **set)
{
    const fit_mesh *mesh = &job->mesh;
    float margin = FIT_MARGIN * mesh->size + 2 * FLOAT_STEP * v_max_norm(mesh->origin);
    for (colli_obb *box = boxes.at; box < boxes.at + boxes.count; box++) {
        box->centre = v_along(mesh->origin, box->centre, mesh->size);
        box->half = v_along(v_splat(margin), box->half, mesh->size);
    }
    TRY(colli_fit_progress(job, 1));
    return colli_boxset_create(boxes.at, boxes.count, NULL, &job->allocator, set);
}

/* Roberts' R3 sequence: steps of 1/g, 1/g^2 and 1/g^3, where g^4 = g + 1. */
vec3 colli_fit_sample(const colli_obb *box, uint32_t n)
{
    static const uint32_t steps[3] = {3518319155u, 2882110345u, 2360945575u};
    float at[3];
    for (int k = 0; k < 3; k++) at[k] = (float)((n * steps[k] + 0x80000000u) >> 8) / 8388608 - 1;
    return obb_to_world(box, v_mul(box->half, v_make(at[0], at[1], at[2])));
}
