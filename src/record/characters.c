#include "record/characters.h"

#include "character/character.h"

colli_filter *colli_character_filter(colli_character *character) { return &character->filter; }

colli_shape colli_character_body(const colli_character *character)
{
    return colli_form_shape(&character->memory.form);
}

vec3 colli_character_up(const colli_character *character) { return character->memory.form.up; }

void colli_character_watch(colli_character *character, const struct sweep_watcher *watcher)
{
    character->mover.watcher = watcher;
}

static float length_or_off(float length) { return length > 0 ? length : COLLI_OFF; }

void colli_character_describe(const colli_character *character, call_question *q)
{
    *q = (call_question){
        .kind = CALL_CHARACTER_CREATE,
        .shape = colli_character_body(character),
        .from = character->report.position,
        .filter = character->filter,
        .has_accept = character->filter.accept != NULL,
        .character_options = {.max_slope = character->max_slope,
                              .step_height = length_or_off(character->step_height),
                              .snap_distance = length_or_off(character->snap_distance),
                              .skin = character->skin}};
    colli_character_save(character, &q->state);
}

void colli_character_resume(colli_character *character, const call_question *q)
{
    colli_character_restore(character, &q->state);
    vec3 position = character->report.position; /* the one that has been checked */
    character->report = *q->report;
    character->report.position = position;
    character->mover.ignored[0] = (uint32_t)q->report->body;
}

void colli_character_correct(colli_character *character, const colli_character_report *report)
{
    character_memory memory = character->memory;
    colli_character_state state = {{0}};
    if (v_is_zero(v_sub(report->position, character->report.position)) &&
        float_bits(report->rise_speed) == float_bits(memory.rise_speed))
        return;
    memory.origin = report->position;
    memory.at = v_splat(0);
    memory.rise_speed = report->rise_speed;
    memory.flags = report->flags & COLLI_ON_GROUND ? memory.flags | STATE_GROUNDED : 0;
    memcpy(&state, &memory, sizeof memory);
    colli_character_restore(character, &state);
}
