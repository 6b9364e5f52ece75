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

/* A character's move may call the filters of others, so a refusal says whose it was. */
static bool record_verdict(world_observer *self, const colli_filter *filter, uint32_t asker,
                           colli_id id)
{
    colli_recorder *r = (colli_recorder *)self;
    if (filter->accept(filter->user, id)) return true;
    recorder_lock(r);
    if (r->in_call)
        colli_sink_record(&r->sink, RECORD_REFUSAL, colli_code_refusal, &(refusal){id, asker});
    recorder_unlock(r);
    return false;
}

static void number_character(colli_recorder *r, const colli_character *character, uint32_t number)
{
    table_entry *entry = colli_table_put(&r->characters, address_key(character), &r->allocator);
    if (entry) entry->value.word = number;
    else recorder_starve(r);
}

/* A world knows only its solid characters, so any other older one is recorded at its first call. */
static void meet_character(colli_recorder *r, const colli_character *character)
{
    if (r->sink.status || colli_table_word(&r->characters, address_key(character))) return;
    colli_character_describe(character, &r->question);
    r->answer.report = *colli_character_get_report(character);
    r->question.report = &r->answer.report;
    r->question.character_number = ++r->character_count;
    number_character(r, character, r->character_count);
    r->question.geometry_number = colli_recorder_hold(r, &r->question.collider.geometry);
    colli_sink_record(&r->sink, RECORD_CHARACTER, colli_code_old_character, &r->question);
    colli_recorder_let_go(r, r->question.collider.geometry);
}

/* The geometry that a call gives up if it works. */
static const colli_geometry *replaced_geometry(const colli_recorder *r, const call_question *q)
{
    if (q->kind != CALL_SET && q->kind != CALL_REMOVE) return NULL;
    const collider *old = colli_world_find(r->world, q->id);
    return old && !old->is_body ? old->given.geometry : NULL;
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
    r->answer.items = call->out;
    colli_call_make(r->world, &character, q, call->allocator, &r->answer);
    colli_sink_record(&r->sink, RECORD_ANSWER, colli_code_answer, &r->answer);
    colli_deliver_answer(call, &r->answer);

    bool worked = r->answer.status >= 0;
    colli_recorder_let_go(r, worked && colli_call_form(q->kind)->parts & (ASKS_ID | GIVES_ID)
                                 ? replaced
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

static uint32_t placements_ago(const colli_world *world, uint64_t time)
{
    return world->clock - time < INT32_MAX ? (uint32_t)(world->clock - time) : INT32_MAX;
}

static void store_history(const colli_world *world, uint32_t slot, stored_history *past)
{
    const history *h = &world->histories[slot];
    past->is_body = world->colliders[slot].is_body;
    past->count = colli_placing_count(world, slot, 0);
    if (past->count && h->teleported_at)
        past->teleported = placements_ago(world, h->teleported_at) + 1;
    for (uint32_t i = 0; i < past->count; i++) {
        past->ago[i] = placements_ago(world, h->times[i]);
        past->flags[i] = h->flags[i] & ~(uint32_t)PLACE_FAR;
        past->from[i] = h->from[i];
    }
}

static void code_vacancy(codec *c, void *slot) { colli_code_word(c, slot, "slot"); }

/* Every slot is recorded, in order, since ids and the order of contacts follow from the slots. */
static void record_colliders(colli_recorder *r, uint32_t slots)
{
    call_question *q = &r->question;
    for (uint32_t slot = 0; slot < slots; slot++) {
        collider *c = &r->world->colliders[slot];
        if (!c->in_use) {
            colli_sink_record(&r->sink, RECORD_VACANCY, code_vacancy, &slot);
            continue;
        }
        *q = (call_question){.id = colli_world_id(r->world, slot + 1)};
        colli_capture_collider(&c->given, q);
        store_history(r->world, slot, &q->past);
        q->geometry_number = colli_recorder_hold(r, &c->given.geometry);
        colli_sink_record(&r->sink, RECORD_COLLIDER, colli_code_old_collider, q);
        if (c->is_body) colli_recorder_let_go(r, c->given.geometry); /* its character may drop it */
    }
}

/* A call on all colliders at once. No snapshot may hold a stand-in, so it sees none. */
static colli_status take_whole_world(colli_recorder *r, const observed_call *call)
{
    colli_world *world = r->world;
    const uint32_t slots = world->slot_count;
    colli_recorder_loosen(r);
    colli_status status =
        call->kind == CALL_SAVE    ? colli_world_save(world, call->out, call->size, call->to)
        : call->kind == CALL_SHIFT ? colli_world_shift(world, call->move)
                                   : colli_world_restore(world, call->given, call->size);
    if (status >= 0 && call->kind != CALL_SAVE)
        record_colliders(r, slots > world->slot_count ? slots : world->slot_count);
    else
        for (collider *c = world->colliders; c < world->colliders + slots; c++)
            if (!c->is_body) colli_recorder_hold(r, &c->given.geometry);
    colli_recorder_drop_unused(r);
    return status;
}

static bool recorder_take(world_observer *self, const observed_call *call, colli_status *status)
{
    colli_recorder *r = (colli_recorder *)self;
    bool taken = call->kind == CALL_GET;
    recorder_lock(r);
    if (taken) {
        *status = get_collider(r, call);
    } else if (!r->in_call && call->kind > CALL_KINDS) {
        taken = r->in_call = true;
        *status = take_whole_world(r, call);
        r->in_call = false;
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

colli_status colli_recorder_create(colli_world *world, const colli_recorder_options *options,
                                   const colli_allocator *allocator, colli_recorder **recorder)
{
    colli_allocator chosen;
    if (!WITH_RECORDING) return COLLI_ERROR_LEFT_OUT;
    if (!world || !options || !options->write || !options->lock != !options->unlock || !recorder)
        return COLLI_ERROR_NULL;
    TRY(CHECK_RESERVED(options));
    if (world->observer) return COLLI_ERROR_IN_USE;
    TRY(colli_allocator_choose(allocator, &chosen));
    colli_recorder *r = colli_allocate(&chosen, 1, sizeof *r);
    if (!r) return COLLI_ERROR_MEMORY;
    memset(r, 0, sizeof *r);
    r->observer.take = recorder_take;
    r->observer.accepts = record_verdict;
    r->world = world;
    r->allocator = chosen;
    r->sink.options = *options;

    const uint32_t header[] = {RECORDING_MAGIC_LOW, RECORDING_MAGIC_HIGH, COLLI_RECORD_VERSION,
                               COLLI_VERSION};
    for (size_t i = 0; i < COUNT_OF(header); i++) colli_sink_word(&r->sink, header[i]);
    colli_sink_flush(&r->sink);
    record_colliders(r, world->slot_count);
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        if (world->colliders[slot].character) meet_character(r, world->colliders[slot].character);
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
    colli_recorder_loosen(recorder);
    colli_recorder_drop_unused(recorder);
    colli_table_free(&recorder->held, &allocator);
    colli_table_free(&recorder->baked, &allocator);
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
