#include "record/characters.h"

#include "character/character.h"

static colli_shape centred_body(const colli_character *character)
{
    const vec3 half = character->mover.half;
    return character->memory.form.kind == FORM_BOXES
               ? colli_shape_box(half.x, half.y, half.z)
               : colli_form_shape(character, &character->memory.form);
}

colli_shape colli_character_body(const colli_character *character, vec3 corners[8])
{
    const mover *m = &character->mover;
    if (character->memory.form.kind != FORM_BOXES) return centred_body(character);
    for (int i = 0; i < 8; i++) {
        const vec3 signs = v_make(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        corners[i] = v_add(m->middle, v_mul(signs, m->half));
    }
    return colli_shape_hull(corners, 8, 0);
}

vec3 colli_character_up(const colli_character *character) { return character->memory.form.up; }

void colli_character_watch(colli_character *character, const struct sweep_watcher *watcher)
{
    character->mover.watcher = watcher;
}

/* Its state has its form, but for the hull and the boxes that it was last given. */
void colli_character_describe(const colli_character *character, call_question *q)
{
    const body_store *store = &character->store;
    *q = (call_question){.kind = CALL_CHARACTER_CREATE,
                         .shape = store->points
                                      ? colli_shape_hull(store->points, store->point_count, 0)
                                      : centred_body(character),
                         .from = character->report.position,
                         .filter = character->options.filter,
                         .has_accept = character->options.filter.accept != NULL,
                         .character_options = character->options};
    if (character->memory.form.kind == FORM_BOXES) q->collider.geometry = store->boxes;
    q->character_options.up = v_splat(0);
    colli_character_save(character, &q->state);
}

colli_status colli_character_resume(colli_character *c, const call_question *q, uint32_t layers)
{
    const collider *body = colli_world_find(c->world, q->report->body);
    if (q->collider.geometry) TRY(colli_store_boxes(c, q->collider.geometry));
    if (body && !body->character) {
        c->world->colliders[slot_of(q->report->body)].is_body = true;
        colli_character_adopt_body(c, q->report->body);
    }
    c->options.layers = layers;
    colli_character_restore(c, &q->state);
    /* These have been checked, and the rest has not. */
    const colli_character_report restored = c->report;
    c->report = *q->report;
    c->report.position = restored.position;
    c->report.body = restored.body;
    c->report.ground.normal = restored.ground.normal;
    c->report.ground.surface_normal = restored.ground.surface_normal;
    c->report.ground_velocity = restored.ground_velocity;
    return COLLI_OK;
}

void colli_character_correct(colli_character *c, const colli_character_report *report)
{
    character_memory *memory = &c->memory;
    if (check_vec(report->position) < 0 || check_float(report->rise_speed) < 0 ||
        (v_is_zero(v_sub(report->position, c->report.position)) &&
         float_bits(report->rise_speed) == float_bits(memory->rise_speed)))
        return;
    memory->origin = report->position;
    memory->at = memory->momentum = v_splat(0);
    memory->rise_speed = report->rise_speed;
    memory->flags &= report->flags & COLLI_ON_GROUND ? STATE_ALL : STATE_HOLDING | STATE_RETUNED;
    if (report->flags & COLLI_ON_GROUND) memory->flags |= STATE_GROUNDED;
    forget_surroundings(c);
    colli_refresh_cache(c);
    colli_publish_position(c, report->position);
}
