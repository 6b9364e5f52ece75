/* Observes a world: writes down each call before it runs, and its answer after. */
#include "record/call_codec.h"
#include "record/capture.h"
#include "record/characters.h"
#include "record/geometries.h"
#include "world/moment.h"

struct colli_recorder {
    world_observer observer;
    colli_world *world;
    colli_allocator allocator;
    geometry_registry geometries;
    word_table characters; /* their numbers, by address */
    uint32_t character_count;

    bool in_call; /* the lock is held while this is set */
    observed_call call;
    const colli_geometry *replaced; /* the geometry of the call's collider, before the call */
    uint32_t slots_before;
    call_question question;
    call_answer answer;
    record_sink sink;
};

static void recorder_lock(const colli_recorder *r)
{
    if (r->sink.options.lock) r->sink.options.lock(r->sink.options.user);
}

static void recorder_unlock(const colli_recorder *r)
{
    if (r->sink.options.unlock) r->sink.options.unlock(r->sink.options.user);
}

/* A character's move may call other characters' filters, so a refusal records who asked. */
static bool record_filter_result(world_observer *self, const colli_filter *filter, uint32_t asker,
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
    else sink_out_of_memory(&r->sink);
}

/* Records a character that predates the recording. A world lists only its solid characters, so the
 * others are recorded at their first call. */
static void record_character_once(colli_recorder *r, const colli_character *character)
{
    if (r->sink.status || colli_table_get(&r->characters, address_key(character)).word) return;
    colli_character_describe(character, &r->question);
    r->answer.report = *colli_character_get_report(character);
    r->question.report = &r->answer.report;
    r->question.character_number = ++r->character_count;
    number_character(r, character, r->character_count);
    r->question.geometry_number =
        colli_registry_retain(&r->geometries, r->question.collider.geometry);
    colli_sink_record(&r->sink, RECORD_CHARACTER, colli_code_existing_character, &r->question);
    colli_registry_release(&r->geometries, r->question.collider.geometry);
}

/* The geometry to release if the call succeeds. A character's collider keeps no reference, so for
 * that collider it is the geometry that the call has just retained. */
static const colli_geometry *replaced_geometry(const colli_recorder *r, const call_question *q)
{
    if (q->kind != CALL_SET && q->kind != CALL_REMOVE) return NULL;
    const collider *old = colli_world_find(r->world, q->id);
    if (!old) return NULL;
    return old->is_body ? q->collider.geometry : old->geometry;
}

static uint32_t placements_ago(const colli_world *world, uint64_t time)
{
    return world->clock - time < INT32_MAX ? (uint32_t)(world->clock - time) : INT32_MAX;
}

static void store_history(const colli_world *world, uint32_t slot, stored_history *past)
{
    const history *h = &world->histories[slot];
    past->is_body = world->colliders[slot].is_body;
    past->needs_update = world->colliders[slot].needs_update;
    past->count = colli_movement_count(world, slot, 0);
    if (!past->count) return;
    const uint64_t teleported = colli_history_time(world, slot, TIME_TELEPORTED),
                   forgotten = colli_history_time(world, slot, TIME_FORGOTTEN);
    if (teleported) past->teleported = placements_ago(world, teleported) + 1;
    if (forgotten) past->forgotten = placements_ago(world, forgotten) + 1;
    for (uint32_t i = 0; i < past->count; i++) {
        past->ago[i] = placements_ago(world, colli_history_time(world, slot, i));
        past->flags[i] = placement_flags(h, i) & ~(uint32_t)PLACE_FAR;
        past->from[i] = h->from[i];
    }
}

static void code_free_slot(codec *c, void *slot) { colli_code_word(c, slot, "slot"); }

/* Records every slot in order, free or not, since ids and the order of contacts depend on slots. */
static void record_colliders(colli_recorder *r, uint32_t slots)
{
    call_question *q = &r->question;
    for (uint32_t slot = 0; slot < slots; slot++) {
        const collider *c = &r->world->colliders[slot];
        if (!c->in_use) {
            colli_sink_record(&r->sink, RECORD_FREE_SLOT, code_free_slot, &slot);
            continue;
        }
        *q = (call_question){.id = world_id(r->world, slot + 1)};
        colli_collider given;
        colli_collider_write(c, &given);
        colli_capture_collider(&given, q);
        store_history(r->world, slot, &q->past);
        q->past.owner = 1 + colli_table_get(&r->characters, address_key(character_of(c))).word;
        q->geometry_number = colli_registry_retain(&r->geometries, c->geometry);
        colli_sink_record(&r->sink, RECORD_COLLIDER, colli_code_existing_collider, q);
        /* Keep no reference, since a character may drop its boxes with no call on its collider. */
        if (c->is_body) colli_registry_release(&r->geometries, c->geometry);
    }
}

static observed_call *begin_recorded_call(world_observer *self, call_kind kind)
{
    colli_recorder *r = (colli_recorder *)self;
    recorder_lock(r);
    if (r->in_call) {
        recorder_unlock(r);
        return NULL;
    }
    r->in_call = true;
    r->slots_before = r->world->slot_count;
    r->call = (observed_call){.observer = self,
                              .kind = kind,
                              .new_id = &r->answer.id,
                              .hit = &r->answer.hit,
                              .own_part = &r->answer.own_part,
                              .slide = &r->answer.slide};
    return &r->call;
}

static void record_question(world_observer *self)
{
    colli_recorder *r = (colli_recorder *)self;
    call_question *q = &r->question;
    const colli_character *character = r->call.character;
    if (character) record_character_once(r, character);
    if (colli_capture_question(&r->call, q) < 0) {
        r->call.kind = CALL_NONE;
        return;
    }
    r->replaced = replaced_geometry(r, q);
    if (q->since & MOMENT_BIT)
        q->since = MOMENT_BIT | placements_ago(r->world, colli_clock_at(r->world, q->since));
    q->geometry_number = colli_registry_retain(&r->geometries, q->collider.geometry);
    if (character)
        q->character_number = colli_table_get(&r->characters, address_key(character)).word;
    if (q->kind == CALL_CHARACTER_CREATE) q->character_number = ++r->character_count;
    colli_sink_record(&r->sink, RECORD_CALL, colli_code_question, q);
}

static void record_answer(colli_recorder *r, colli_status status)
{
    const call_question *q = &r->question;
    colli_capture_answer(&r->call, status, &r->answer);
    colli_sink_record(&r->sink, RECORD_ANSWER, colli_code_answer, &r->answer);

    const bool changed = status >= 0 && colli_call_form(q->kind)->parts & (ASKS_ID | GIVES_ID);
    colli_registry_release(&r->geometries, changed ? r->replaced : q->collider.geometry);
    if (q->kind == CALL_CHARACTER_CREATE && status >= 0)
        number_character(r, *r->call.new_character, q->character_number);
    if (q->kind == CALL_CHARACTER_DESTROY) number_character(r, r->call.character, 0);
}

/* Lists the colliders again after a restore or a shift, which changes all of them at once. */
static void record_colliders_again(colli_recorder *r)
{
    const uint32_t slots = r->world->slot_count;
    colli_registry_unmark(&r->geometries);
    record_colliders(r, r->slots_before > slots ? r->slots_before : slots);
    colli_registry_collect(&r->geometries);
}

static colli_status end_recorded_call(world_observer *self, colli_status status)
{
    colli_recorder *r = (colli_recorder *)self;
    if (r->call.kind > CALL_KINDS) {
        if (status >= 0) record_colliders_again(r);
    } else if (r->call.kind != CALL_NONE) {
        record_answer(r, status);
    }
    r->in_call = false;
    recorder_unlock(r);
    return status;
}

static const colli_geometry *watch_edits(world_observer *self, const colli_geometry *geometry)
{
    return colli_registry_proxy(&((colli_recorder *)self)->geometries, geometry);
}

colli_status colli_recorder_create(colli_world *world, const colli_recorder_options *options,
                                   const colli_allocator *allocator, colli_recorder **recorder)
{
    colli_allocator chosen;
    TRY(check_recording());
    if (!world || !options || !options->write || !options->lock != !options->unlock || !recorder)
        return COLLI_ERROR_NULL;
    TRY(CHECK_RESERVED(options));
    if (world->observer) return COLLI_ERROR_IN_USE;
    TRY(colli_allocator_choose(allocator, &chosen));
    colli_recorder *r = colli_allocate(&chosen, 1, sizeof *r);
    if (!r) return COLLI_ERROR_MEMORY;
    memset(r, 0, sizeof *r);
    r->observer = (world_observer){.begin = begin_recorded_call,
                                   .before = record_question,
                                   .after = end_recorded_call,
                                   .accepts = record_filter_result,
                                   .watch = watch_edits};
    r->geometries.sink = &r->sink;
    r->geometries.allocator = &r->allocator;
    r->world = world;
    r->allocator = chosen;
    r->sink.options = *options;

    const uint32_t header[] = {RECORDING_MAGIC_LOW, RECORDING_MAGIC_HIGH, COLLI_RECORD_VERSION,
                               COLLI_VERSION};
    for (size_t i = 0; i < COUNT_OF(header); i++) colli_sink_word(&r->sink, header[i]);
    colli_sink_flush(&r->sink);
    record_colliders(r, world->slot_count);
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        if (character_of(&world->colliders[slot]))
            record_character_once(r, character_of(&world->colliders[slot]));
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
    colli_registry_free(&recorder->geometries);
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
