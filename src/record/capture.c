#include "record/capture.h"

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
    return given->geometry ? COLLI_OK : capture_shape(&given->shape, q);
}

/* Copies a call's struct argument. Only a slide's or a new character's options may be null. */
static colli_status capture_struct(const observed_call *call, uint32_t parts, call_question *q)
{
    if (call->collider) return colli_capture_collider(call->collider, q);
    const bool is_required =
        parts & (ASKS_TRAITS | ASKS_MOTION | ASKS_STATE | ASKS_CHARACTER_MOTION) ||
        q->kind == CALL_CHARACTER_SET_OPTIONS;
    if (call->slide_options) {
        q->slide_options = *call->slide_options;
        q->filter = q->slide_options.filter;
        q->since = q->slide_options.since;
    } else if (call->character_options) {
        q->character_options = *call->character_options;
        q->filter = q->character_options.filter;
    } else if (call->state) q->state = *call->state;
    else if (call->character_motion) q->character_motion = *call->character_motion;
    else if (call->motion) q->motion = *call->motion;
    else if (is_required) return COLLI_ERROR_NULL;
    return CHECK_RESERVED(&q->motion);
}

colli_status colli_capture_question(const observed_call *call, call_question *q)
{
    uint32_t parts = colli_call_form(call->kind)->parts;
    /* No call has both flags and a capacity, so they share one word. */
    *q = (call_question){.kind = call->kind,
                         .word = call->flags | call->capacity,
                         .id = call->id,
                         .since = call->since};
    memcpy(q->numbers, call->numbers, sizeof q->numbers);
    q->collider.geometry = call->geometry;
    if (call->placement) q->collider.placement = *call->placement;
    if (call->filter) q->filter = *call->filter;
    TRY(capture_struct(call, parts, q));
    q->has_accept = q->filter.accept != NULL;

    bool needs_shape = parts & ASKS_SHAPE && !(parts & ASKS_TRAITS) && call->kind != CALL_CLOSEST;
    if (call->shape || needs_shape) TRY(capture_shape(call->shape, q));
    if (parts & ASKS_FROM) TRY(capture_vec(call->from, &q->from));
    if (parts & ASKS_MOVE) TRY(capture_vec(call->move, &q->move));
    if ((call->capacity && !call->hits && !call->pairs) || (parts & GIVES_TO && !call->to) ||
        (parts & ASKS_CHARACTER && !call->character && !call->new_character))
        return COLLI_ERROR_NULL;
    return CHECK_RESERVED(&q->filter);
}

/* If the game passed null for a result, the call wrote it to `a`, so it is copied onto itself. */
void colli_capture_answer(const observed_call *call, colli_status status, call_answer *a)
{
    const uint32_t parts = colli_call_form(call->kind)->parts;
    a->kind = call->kind;
    a->status = status;
    if (status < 0) return;
    a->items = call->hits ? (void *)call->hits : (void *)call->pairs;
    a->count = (uint32_t)status < call->capacity ? (uint32_t)status : call->capacity;
    a->id = *call->new_id;
    if (parts & GIVES_HIT && status) {
        a->hit = *call->hit;
        a->own_part = *call->own_part;
    }
    if (parts & GIVES_TO) a->to = v_load(call->to);
    if (parts & GIVES_SLIDE) a->slide = *call->slide;
    if (parts & GIVES_REPORT)
        a->report =
            *colli_character_get_report(call->character ? call->character : *call->new_character);
}
