/* Takes each call on a world: writes it down, makes it, and writes down its answer. */
#include "record/recorder.h"

#include "record/characters.h"

static void recorder_lock(const colli_recorder *r)
{
    if (r->sink.options.lock) r->sink.options.lock(r->sink.options.user);
}

static void recorder_unlock(const colli_recorder *r)
{
    if (r->sink.options.unlock) r->sink.options.unlock(r->sink.options.user);
}

static void code_refusal(codec *c, void *id) { colli_code_id(c, id, "collider"); }

/* Stands in for the game's filter callback. */
static int32_t record_verdict(void *user, colli_id id)
{
    colli_recorder *r = user;
    int32_t accepted = r->filter.accept(r->filter.user, id);
    if (!accepted) colli_sink_record(&r->sink, RECORD_REFUSAL, code_refusal, &id);
    return accepted;
}

static void number_character(colli_recorder *r, const colli_character *character, uint32_t number)
{
    table_entry *entry = colli_table_put(&r->characters, address_key(character), &r->allocator);
    if (entry) entry->value.word = number;
    else recorder_starve(r);
}

/* A world keeps no list of its characters, so an older one is recorded at its first call. */
static void meet_character(colli_recorder *r, const colli_character *character)
{
    if (r->sink.status || colli_table_word(&r->characters, address_key(character))) return;
    colli_character_describe(character, &r->question);
    r->answer.report = *colli_character_get_report(character);
    r->question.report = &r->answer.report;
    r->question.character_number = ++r->character_count;
    number_character(r, character, r->character_count);
    colli_sink_record(&r->sink, RECORD_CHARACTER, colli_code_old_character, &r->question);
}

static void make_with_verdicts(colli_recorder *r, const observed_call *call,
                               colli_character **character)
{
    call_question *q = &r->question;
    colli_filter *filter = *character ? colli_character_filter(*character) : &q->filter;
    /* A new character keeps the filter that it is given, and a destroyed one has none to mend. */
    bool asks =
        filter->accept && q->kind != CALL_CHARACTER_CREATE && q->kind != CALL_CHARACTER_DESTROY;
    if (asks) {
        r->filter = *filter;
        filter->accept = record_verdict;
        filter->user = r;
    }
    r->answer.items = call->out;
    colli_call_make(r->world, character, q, call->allocator, &r->answer);
    if (asks) *filter = r->filter;
}

/* The geometry that a call gives up if it works. */
static const colli_geometry *replaced_geometry(const colli_recorder *r, const call_question *q)
{
    if (q->kind != CALL_SET && q->kind != CALL_REMOVE) return NULL;
    const collider *old = colli_world_find(r->world, q->id);
    return old ? old->given.geometry : NULL;
}

static void record_call(colli_recorder *r, const observed_call *call, colli_character *character)
{
    call_question *q = &r->question;
    const table_key key = address_key(character);
    const colli_geometry *replaced = replaced_geometry(r, q);
    q->geometry_number = colli_recorder_hold(r, &q->collider.geometry);
    if (character) q->character_number = colli_table_word(&r->characters, key);
    if (q->kind == CALL_CHARACTER_CREATE) q->character_number = ++r->character_count;

    colli_sink_record(&r->sink, RECORD_CALL, colli_code_question, q);
    make_with_verdicts(r, call, &character);
    colli_sink_record(&r->sink, RECORD_ANSWER, colli_code_answer, &r->answer);
    colli_deliver_answer(call, &r->answer);

    bool worked = r->answer.status >= 0;
    colli_recorder_let_go(r, worked && q->kind != CALL_SWEEP_GEOMETRY ? replaced
                                                                      : q->collider.geometry);
    if (call->kind == CALL_CHARACTER_CREATE && worked && call->character) {
        *(colli_character **)call->character = character;
        number_character(r, character, q->character_number);
    } else if (q->kind == CALL_CHARACTER_DESTROY) {
        table_entry *entry = colli_table_find(&r->characters, key);
        if (entry) entry->value.word = 0;
    }
}

/* Not recorded, but it must not show a stand-in. */
static colli_status get_collider(const colli_recorder *r, const observed_call *call)
{
    colli_world unobserved = *r->world;
    colli_collider *given = call->out;
    unobserved.observer = NULL;
    TRY(colli_world_get(&unobserved, call->id, given));
    given->geometry = colli_recorder_source(r, given->geometry);
    return COLLI_OK;
}

static bool recorder_take(world_observer *self, const observed_call *call, colli_status *status)
{
    colli_recorder *r = (colli_recorder *)self;
    bool taken = call->kind == CALL_GET;
    recorder_lock(r);
    if (taken) {
        *status = get_collider(r, call);
    } else if (!r->in_call) {
        colli_character *character = call->kind == CALL_CHARACTER_CREATE ? NULL : call->character;
        r->in_call = true;
        if (character) meet_character(r, character);
        taken = colli_capture_call(call, &r->question) == COLLI_OK;
        if (taken) record_call(r, call, character);
        *status = r->answer.status;
        r->in_call = false;
    }
    recorder_unlock(r);
    return taken;
}

/* Every slot is recorded, in order, since ids and the order of contacts follow from the slots. */
static void record_colliders(colli_recorder *r)
{
    call_question *q = &r->question;
    for (uint32_t slot = 0; slot < r->world->slot_count; slot++) {
        collider *c = &r->world->colliders[slot];
        if (!c->given.layers) {
            colli_sink_record(&r->sink, RECORD_VACANCY, NULL, NULL);
            continue;
        }
        *q = (call_question){.id = colli_world_id(r->world, slot + 1), .move = c->last_move};
        colli_capture_collider(&c->given, q);
        q->geometry_number = colli_recorder_hold(r, &c->given.geometry);
        colli_sink_record(&r->sink, RECORD_COLLIDER, colli_code_old_collider, q);
    }
}

colli_status colli_recorder_create(colli_world *world, const colli_recorder_options *options,
                                   const colli_allocator *allocator, colli_recorder **recorder)
{
    colli_allocator chosen;
    if (!world || !options || !options->write || !options->lock != !options->unlock || !recorder)
        return COLLI_ERROR_NULL;
    TRY(CHECK_RESERVED(options));
    if (world->observer) return COLLI_ERROR_IN_USE;
    TRY(colli_allocator_choose(allocator, &chosen));
    colli_recorder *r = colli_allocate(&chosen, 1, sizeof *r);
    if (!r) return COLLI_ERROR_MEMORY;
    memset(r, 0, sizeof *r);
    r->observer.take = recorder_take;
    r->world = world;
    r->allocator = chosen;
    r->sink.options = *options;

    const uint32_t header[] = {RECORDING_MAGIC_LOW, RECORDING_MAGIC_HIGH, COLLI_RECORD_VERSION,
                               COLLI_VERSION};
    for (size_t i = 0; i < COUNT_OF(header); i++) colli_sink_word(&r->sink, header[i]);
    colli_sink_flush(&r->sink);
    record_colliders(r);
    colli_status status = r->sink.status;
    world->observer = &r->observer;
    if (status < 0) colli_recorder_destroy(r);
    else *recorder = r;
    return status;
}

void colli_recorder_destroy(colli_recorder *recorder)
{
    if (!recorder) return;
    const colli_allocator allocator = recorder->allocator;
    colli_sink_record(&recorder->sink, RECORD_END, NULL, NULL);
    recorder->world->observer = NULL;
    colli_recorder_let_go_of_all(recorder);
    colli_table_free(&recorder->characters, &allocator);
    colli_release(&allocator, recorder, 1, sizeof *recorder);
}

static colli_status record_mark(colli_recorder *r, record_tag tag, payload_coder *code,
                                void *subject)
{
    recorder_lock(r);
    colli_sink_record(&r->sink, tag, code, subject);
    colli_status status = r->sink.status;
    recorder_unlock(r);
    return status;
}

colli_status colli_recorder_tick(colli_recorder *recorder)
{
    return recorder ? record_mark(recorder, RECORD_TICK, NULL, NULL) : COLLI_ERROR_NULL;
}

static void code_note(codec *c, void *text) { colli_code_bytes(c, text); }

colli_status colli_recorder_note(colli_recorder *recorder, const char *text)
{
    if (!recorder || !text) return COLLI_ERROR_NULL;
    byte_run run = {(const unsigned char *)text, 0};
    while (text[run.size])
        if (++run.size > COLLI_MAX_NOTE) return COLLI_ERROR_LIMIT;
    return record_mark(recorder, RECORD_NOTE, code_note, &run);
}
