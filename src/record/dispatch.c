#include "record/dispatch.h"

#include "world/moment.h"

static colli_status make_world_call(colli_world *world, call_question *q, call_answer *a)
{
    const colli_shape *shape = q->shape.kind ? &q->shape : NULL;
    const colli_filter *filter = &q->filter;
    q->collider.shape = q->shape;
    q->slide_options.filter = q->filter;
    const uint32_t since = q->slide_options.since =
        q->since & MOMENT_BIT ? colli_moment_before(world, q->since & ~MOMENT_BIT) : q->since;
    switch (q->kind) {
    case CALL_ADD: return colli_world_add(world, &q->collider, &a->id);
    case CALL_REMOVE: return colli_world_remove(world, q->id);
    case CALL_MOVE: return colli_world_move(world, q->id, &q->collider.placement);
    case CALL_PLACE: return colli_world_place(world, q->id, &q->collider.placement, q->word);
    case CALL_SET: return colli_world_set(world, q->id, &q->collider);
    case CALL_RAY: return colli_world_ray(world, &q->from, &q->move, filter, &a->hit);
    case CALL_RAY_ALL:
        return colli_world_ray_all(world, &q->from, &q->move, filter, a->items, q->word);
    case CALL_SWEEP: return colli_world_sweep(world, shape, &q->from, &q->move, filter, &a->hit);
    case CALL_SWEEP_ALL:
        return colli_world_sweep_all(world, shape, &q->from, &q->move, filter, a->items, q->word);
    case CALL_OVERLAP:
        return colli_world_overlap(world, shape, &q->from, filter, a->items, q->word);
    case CALL_CLOSEST:
        return colli_world_closest(world, shape, &q->from, q->numbers[0], filter, &a->hit);
    case CALL_PAIRS: return colli_world_pairs(world, filter, a->items, q->word);
    case CALL_SWEEP_TURNING:
        return colli_world_sweep_turning(world, shape, &q->from, &q->motion, filter, &a->hit);
    case CALL_SWEEP_GEOMETRY:
        return colli_world_sweep_geometry(world, q->collider.geometry, &q->collider.placement,
                                          &q->motion, filter, &a->hit, &a->own_part);
    case CALL_VELOCITY:
        return colli_world_velocity(world, q->id, &q->from, since, q->numbers[0], &a->to);
    default:
        return colli_world_slide(world, shape, &q->from, &q->move, &q->slide_options, &a->to,
                                 &a->slide);
    }
}

static colli_status make_character_call(colli_character *character, const call_question *q,
                                        call_answer *a)
{
    const float *numbers = q->numbers;
    switch (q->kind) {
    case CALL_CHARACTER_MOVE:
        return colli_character_move(character, &q->move, numbers[0], q->word, NULL);
    case CALL_CHARACTER_WALK:
        return colli_character_walk(character, &q->move, numbers[0], numbers[1], numbers[2],
                                    q->word, NULL);
    case CALL_CHARACTER_TELEPORT: return colli_character_teleport(character, &q->from);
    case CALL_CHARACTER_SET_SHAPE: return colli_character_set_shape(character, &q->shape);
    case CALL_CHARACTER_SET_UP: return colli_character_set_up(character, &q->move);
    case CALL_CHARACTER_RESTORE: return colli_character_restore(character, &q->state);
    case CALL_CHARACTER_SLIDE:
        return colli_character_slide(character, &q->move, numbers[0], q->word, NULL);
    case CALL_CHARACTER_SET_OPTIONS:
        return colli_character_set_options(character, &q->character_options);
    case CALL_CHARACTER_SET_BOXES:
        return colli_character_set_boxes(character, q->collider.geometry);
    case CALL_CHARACTER_TURN: return colli_character_turn(character, numbers[0]);
    case CALL_CHARACTER_HOLD: return colli_character_hold(character, q->id);
    case CALL_CHARACTER_SHIFT: return colli_character_shift(character, &q->move);
    case CALL_CHARACTER_SET_MOTION:
        return colli_character_set_motion(character, &q->character_motion);
    case CALL_CHARACTER_TRY_MOVE:
        return colli_character_try_move(character, &q->move, numbers[0], q->word, &a->to);
    default: colli_character_destroy(character); return COLLI_OK;
    }
}

void colli_dispatch_call(colli_world *world, colli_character **character, call_question *q,
                         const colli_allocator *allocator, call_answer *a)
{
    uint32_t parts = colli_call_form(q->kind)->parts;
    a->kind = q->kind;
    q->character_options.filter = q->filter;
    if (q->kind == CALL_CHARACTER_CREATE) {
        a->status = colli_character_create(world, &q->shape, &q->from, &q->character_options,
                                           allocator, character);
    } else {
        a->status = parts & ASKS_CHARACTER ? make_character_call(*character, q, a)
                                           : make_world_call(world, q, a);
    }
    if (a->status < 0) return;
    a->count = (uint32_t)a->status < q->word ? (uint32_t)a->status : q->word;
    if (parts & GIVES_REPORT) a->report = *colli_character_get_report(*character);
}
