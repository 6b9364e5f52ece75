/* Move and slide in a world. */
#include "world/moving_slide.h"
#include "world/observer.h"

HOT_INLINE colli_status slide_in_world(const colli_world *world, const colli_shape *shape,
                                       colli_vec3_in from, colli_vec3_in move,
                                       const colli_slide_options *options, colli_vec3_out to,
                                       colli_slide_result *result)
{
    if (!world) return COLLI_ERROR_NULL;
    mover m = {.watcher = world->observer ? world->observer->watcher : NULL};
    colli_filter filter;
    TRY(colli_read_shape(shape, &m.body));
    TRY(colli_read_filter(options ? &options->filter : NULL, &filter));
    world_view view = colli_world_view(world, &filter, false);
    view.by_rank = true;
    m.scene = &view.base;
    colli_mover_set_body(&m, &m.body);
    const colli_status status = options && (options->since || options->dt > 0)
                                    ? colli_slide_among_moving(&m, from, move, options, to, result)
                                    : colli_mover_slide(&m, from, move, options, to, result);
    for (uint32_t i = 0; status >= 0 && result && i < result->contact_count; i++)
        result->contacts[i].collider = world_id(world, (uint32_t)result->contacts[i].collider);
    return status;
}

colli_status colli_world_slide(const colli_world *world, const colli_shape *shape,
                               colli_vec3_in from, colli_vec3_in move,
                               const colli_slide_options *options, colli_vec3_out to,
                               colli_slide_result *result)
{
    OBSERVE(world, CALL_SLIDE, call->shape = shape, call->from = from, call->move = move,
            call->slide_options = options, call->to = to, SHARE_RESULT(call->slide, result));
    return after_call(call, slide_in_world(world, shape, from, move, options, to, result));
}
