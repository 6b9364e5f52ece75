#include "record/characters.h"

#include "character/character.h"
#include "character/form.h"

static colli_shape centred_body(const colli_character *character)
{
    const vec3 half = character->body.walker.mover.half;
    return character->body.state.form.kind == FORM_BOXES
               ? colli_shape_box(half.x, half.y, half.z)
               : colli_form_shape(&character->body, &character->body.state.form);
}

colli_shape colli_character_body(const colli_character *character, vec3 corners[8])
{
    const mover *m = &character->body.walker.mover;
    if (character->body.state.form.kind != FORM_BOXES) return centred_body(character);
    for (int i = 0; i < 8; i++) {
        const vec3 signs = v_make(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        corners[i] = v_add(m->middle, v_mul(signs, m->half));
    }
    return colli_shape_hull(corners, 8, 0);
}

vec3 colli_character_up(const colli_character *character) { return character->body.state.form.up; }

void colli_character_watch(colli_character *character, const struct sweep_watcher *watcher)
{
    character->body.walker.mover.watcher = watcher;
}

/* The saved state holds the form, but not a hull's points or a box set, so those go in the call. */
void colli_character_describe(const colli_character *character, call_question *q)
{
    const body_store *store = &character->body.store;
    *q = (call_question){.kind = CALL_CHARACTER_CREATE,
                         .shape = store->points
                                      ? colli_shape_hull(store->points, store->point_count, 0)
                                      : centred_body(character),
                         .from = character->body.position,
                         .filter = character->body.options.filter,
                         .has_accept = character->body.options.filter.accept != NULL,
                         .character_options = character->body.options};
    if (character->body.state.form.kind == FORM_BOXES) q->collider.geometry = store->compound.boxes;
    q->character_options.up = v_splat(0);
    colli_character_save(character, &q->state);
}

colli_status colli_character_resume(colli_character *c, const call_question *q, uint32_t layers)
{
    body *b = &c->body;
    const collider *own = colli_world_find(b->world, q->report->body);
    if (q->collider.geometry)
        TRY(colli_compound_create(q->collider.geometry, &b->allocator, &b->store.compound));
    if (own && !own->owner) colli_body_adopt_collider(b, q->report->body);
    b->options.layers = layers;
    colli_character_restore(c, &q->state);
    c->reporter.report = *q->report;
    report_pose(&c->reporter, b);
    return COLLI_OK;
}

void colli_character_correct(colli_character *c, const colli_character_report *report)
{
    body *b = &c->body;
    if (check_vec(report->position) < 0 || check_float(report->rise_speed) < 0 ||
        (v_equal(report->position, b->position) &&
         float_bits(report->rise_speed) == float_bits(c->reporter.report.rise_speed)))
        return;
    b->state.origin = b->position = report->position;
    b->state.at = v_splat(0);
    b->state.grounded = report->flags & COLLI_ON_GROUND;
    c->flight = (flight_state){.rise_speed = report->rise_speed};
    forget_surroundings(b);
    colli_body_refresh(b);
    colli_publish_position(c);
}
