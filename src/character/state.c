/* Taking back a saved state, which may have come over a network. */
#include "character/character.h"

typedef char memory_fits_state[sizeof(character_memory) <= sizeof(colli_character_state) ? 1 : -1];

static bool is_sound(const character_memory *memory)
{
    if (check_vec(memory->origin) < 0 || check_vec(memory->at) < 0 ||
        check_vec(memory->crush_normal) < 0 || check_vec(memory->ground_origin) < 0 ||
        check_vec(memory->ground_scale) < 0 ||
        check_vec(v_make(memory->footing_depth, memory->rise_speed, 0)) < 0)
        return false;
    if (id_joined(memory->ground)) {
        for (int i = 0; i < 3; i++)
            if (!v_is_near_unit(memory->ground_axes[i])) return false;
        if (v_smallest(v_abs(memory->ground_scale)) < 1 / COLLI_MAX_COORDINATE) return false;
    }
    colli_quat unit;
    const character_form *form = &memory->form;
    return memory->version && check_size(memory->strayed) >= 0 && memory->flags <= STATE_ALL &&
           memory->trigger_count <= COLLI_MAX_TRIGGERS &&
           (!(memory->flags & STATE_CRUSHED) || v_is_near_unit(memory->crush_normal)) &&
           form->kind <= COLLI_SHAPE_ELLIPSOID && v_is_near_unit(form->up) &&
           colli_read_quat(&form->rotation, &unit) >= 0 &&
           colli_read_quat(&form->upright, &unit) >= 0;
}

colli_status colli_character_load(colli_character *c, const colli_character_state *state)
{
    character_memory memory;
    memcpy(&memory, state, sizeof memory);
    if (memory.version > MEMORY_VERSION) return COLLI_ERROR_VERSION;
    if (!is_sound(&memory) || colli_character_take_form(c, &memory.form) < 0)
        return COLLI_ERROR_CORRUPT;
    c->memory = memory;
    c->report =
        (colli_character_report){.position = v_add(memory.origin, memory.at),
                                 .flags = memory.flags & STATE_GROUNDED ? COLLI_ON_GROUND : 0u,
                                 .rise_speed = memory.rise_speed,
                                 .body = c->report.body,
                                 .ground = {.collider = id_joined(memory.ground),
                                            .normal = memory.form.up,
                                            .surface_normal = memory.form.up}};
    return COLLI_OK;
}
