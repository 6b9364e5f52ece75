/* A move that is made and then taken back. */
#include "character/form.h"
#include "character/tick.h"

/* All that a move changes in a character, but for what only saves work. */
typedef struct backup {
    unsigned char parts[offsetof(colli_character, batch_place)];
    body_state state;
    vec3 position;
    bool hindered;
} backup;

static colli_status try_move(colli_character *c, colli_vec3_in move, float dt, uint32_t flags,
                             colli_vec3_out to)
{
    if (!c || !move || !to) return COLLI_ERROR_NULL;
    TRY(check_size(dt));
    body *b = &c->body;
    backup before = {.state = b->state, b->position, b->hindered};
    memcpy(before.parts, c, sizeof before.parts);
    c->is_isolated = true;
    const colli_status status =
        colli_checked_tick(c, &(move_order){.move = v_load(move), .dt = dt}, flags, to);
    const bool grounded = b->state.grounded;
    c->is_isolated = false;
    if (b->state.form.yaw != before.state.form.yaw) colli_body_take_form(b, &before.state.form);
    if (!v_equal(b->state.origin, before.state.origin)) forget_surroundings(b);
    memcpy(c, before.parts, sizeof before.parts);
    b->state = before.state, b->position = before.position, b->hindered = before.hindered;
    b->knows_contacts = b->resting = false;
    TRY(status);
    return grounded ? COLLI_HIT : COLLI_MISS;
}

colli_status colli_character_try_move(colli_character *character, colli_vec3_in move, float dt,
                                      uint32_t flags, colli_vec3_out to)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_TRY_MOVE, call->move = move, call->numbers[0] = dt,
                      call->flags = flags, call->to = to);
    return after_call(call, try_move(character, move, dt, flags, to));
}
