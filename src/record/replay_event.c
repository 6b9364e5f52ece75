#include "record/replay_event.h"

#include "record/characters.h"

static vec3 asked_move(const call_question *q)
{
    if (colli_call_form(q->kind)->parts & ASKS_MOTION) return q->motion.move;
    if (q->kind == CALL_CHARACTER_WALK) return v_scale(q->move, q->numbers[2]);
    if (q->kind == CALL_CHARACTER_SLIDE) return v_scale(q->move, q->numbers[0]);
    return q->kind == CALL_CHARACTER_SET_UP ? v_splat(0) : q->move;
}

void colli_event_ask(colli_replay *r, const colli_character *character)
{
    const call_question *q = &r->question;
    const call_form *form = colli_call_form(q->kind);
    colli_event *e = &r->event;
    e->kind = COLLI_EVENT_QUERY;
    if (form->parts & (ASKS_ID | GIVES_ID)) e->kind = COLLI_EVENT_COLLIDER;
    if (form->parts & ASKS_CHARACTER) e->kind = COLLI_EVENT_CHARACTER;
    if (form->parts & GIVES_TO) e->kind = COLLI_EVENT_QUERY;
    e->text = form->name;
    e->collider = q->id;
    e->character = q->character_number;
    e->from = form->parts & ASKS_PLACEMENT ? q->collider.placement.position : q->from;
    e->move = asked_move(q);
    if (e->kind == COLLI_EVENT_QUERY && q->shape.kind) e->shape = &q->shape;
    if (!character) return;
    e->from = colli_character_get_report(character)->position;
    e->collider = colli_character_get_report(character)->body;
}

static void list_event_hits(colli_event *e, const colli_hit *hits, uint32_t count)
{
    e->hits = hits;
    e->hit_count = count;
}

void colli_event_answer(colli_replay *r, const colli_character *character)
{
    const call_answer *a = &r->recorded;
    uint32_t parts = colli_call_form(a->kind)->parts;
    colli_event *e = &r->event;
    e->status = a->status;
    e->to = e->from;
    if (character) {
        r->body = colli_character_body(character, r->body_corners);
        e->shape = &r->body;
        e->up = colli_character_up(character);
    }
    if (a->status < 0) return;

    e->to = v_along(e->from, e->move, parts & GIVES_HIT && a->status ? a->hit.fraction : 1);
    if (parts & GIVES_ID) e->collider = a->id;
    if (parts & GIVES_HIT) list_event_hits(e, &a->hit, a->status != 0);
    if (parts & GIVES_HITS) list_event_hits(e, a->items, a->count);
    if (parts & GIVES_SLIDE) list_event_hits(e, a->slide.contacts, a->slide.contact_count);
    if (parts & GIVES_TO) e->to = a->to;
    if (a->kind == CALL_VELOCITY) { /* Show the velocity as the point's displacement in `dt`. */
        e->move = v_scale(a->to, r->question.numbers[0]);
        e->to = v_add(e->from, e->move);
    }
    if (parts & GIVES_REPORT) {
        e->report = &a->report;
        e->collider = a->report.body;
        e->to = a->report.position;
    }
}
