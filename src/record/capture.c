/* Between a call's pointers and plain data. */
#include "record/recorder.h"

static colli_status capture_shape(const colli_shape *shape, call_question *q)
{
    convex solid;
    if (!shape) return COLLI_ERROR_NULL;
    TRY(colli_read_shape(shape, &solid));
    q->shape = *shape;
    q->shape.point_count = solid.point_count;
    return COLLI_OK;
}

static colli_status capture_vec(colli_vec3_in given, vec3 *copy)
{
    if (!given) return COLLI_ERROR_NULL;
    memcpy(copy, given, sizeof *copy);
    return COLLI_OK;
}

colli_status colli_capture_collider(const colli_collider *given, call_question *q)
{
    q->collider = *given;
    TRY(CHECK_RESERVED(given));
    return given->geometry ? COLLI_OK : capture_shape(&given->shape, q);
}

/* What observed_call::given points to, which only options may leave null. */
static colli_status capture_given(const void *given, uint32_t parts, call_question *q)
{
    bool needed =
        parts & (ASKS_TRAITS | ASKS_MOTION | ASKS_STATE) || q->kind == CALL_CHARACTER_SET_OPTIONS;
    if (!given) return needed ? COLLI_ERROR_NULL : COLLI_OK;
    if (parts & ASKS_TRAITS) return colli_capture_collider(given, q);
    if (parts & ASKS_STATE) {
        q->state = *(const colli_character_state *)given;
        return COLLI_OK;
    }
    if (parts & ASKS_MOTION) {
        q->motion = *(const colli_motion *)given;
        return CHECK_RESERVED(&q->motion);
    }
    if (parts & ASKS_SLIDE_OPTIONS) {
        q->slide_options = *(const colli_slide_options *)given;
        q->filter = q->slide_options.filter;
        return CHECK_RESERVED(&q->slide_options);
    }
    q->character_options = *(const colli_character_options *)given;
    q->filter = q->character_options.filter;
    return CHECK_RESERVED(&q->character_options);
}

colli_status colli_capture_call(const observed_call *call, call_question *q)
{
    uint32_t parts = colli_call_form(call->kind)->parts;
    *q = (call_question){.kind = call->kind, .word = call->word, .id = call->id};
    memcpy(q->numbers, call->numbers, sizeof q->numbers);
    q->collider.geometry = call->geometry;
    if (call->placement) q->collider.placement = *call->placement;
    if (call->filter) q->filter = *call->filter;
    TRY(capture_given(call->given, parts, q));
    q->has_accept = q->filter.accept != NULL;

    bool needs_shape = parts & ASKS_SHAPE && !(parts & ASKS_TRAITS) && call->kind != CALL_CLOSEST;
    if (call->shape || needs_shape) TRY(capture_shape(call->shape, q));
    if (parts & ASKS_FROM) TRY(capture_vec(call->from, &q->from));
    if (parts & ASKS_MOVE) TRY(capture_vec(call->move, &q->move));
    if ((parts & (GIVES_HITS | GIVES_PAIRS) && call->word && !call->out) ||
        (parts & GIVES_SLIDE && !call->to) || (parts & ASKS_CHARACTER && !call->character))
        return COLLI_ERROR_NULL;
    return CHECK_RESERVED(&q->filter);
}

void colli_deliver_answer(const observed_call *call, const call_answer *a)
{
    uint32_t parts = colli_call_form(call->kind)->parts;
    if (a->status < 0 || (parts & GIVES_HIT && !a->status)) return;
    if (call->out && parts & GIVES_ID) *(colli_id *)call->out = a->id;
    if (call->out && parts & GIVES_HIT) *(colli_hit *)call->out = a->hit;
    if (call->out && parts & GIVES_SLIDE) *(colli_slide_result *)call->out = a->slide;
    if (!call->to) return;
    if (parts & GIVES_OWN_PART) *(uint32_t *)call->to = a->own_part;
    else v_store(call->to, a->to);
}
