#include "record/replay_call.h"

#include "record/call_codec.h"
#include "record/characters.h"
#include "record/dispatch.h"
#include "record/replay_event.h"
#include "world/bodies.h"
#include "world/keys.h"
#include "world/marks.h"

/* Only marks a filter that had a callback. The replay's observer answers in its place. */
static int32_t recorded_callback(void *user, colli_id id) { return user && id; }

static colli_status read_recorded_question(colli_replay *r, codec *c, payload_coder *code)
{
    call_question *q = &r->question;
    TRY(reserve_scratch(r, &r->points, 4 * c->words));
    *q = (call_question){.points = r->points.bytes, .report = &r->recorded.report};
    r->recorded.report = (colli_character_report){.flags = 0};
    code(c, q);
    TRY(payload_status(c));
    if (q->has_accept) {
        q->filter.accept = recorded_callback;
        q->filter.user = r;
    }
    const replay_geometry *used =
        colli_table_get(&r->geometries, number_key(q->geometry_number)).pointer;
    if (q->geometry_number && !used) return COLLI_ERROR_CORRUPT;
    q->collider.geometry = used ? used->geometry : NULL;
    return COLLI_OK;
}

static colli_status add_free_slot(colli_replay *r)
{
    const colli_collider filler = {.shape = colli_shape_sphere(0)};
    colli_id id;
    r->world->first_free = 0;
    TRY(colli_world_add(r->world, &filler, &id));
    return colli_world_remove(r->world, id);
}

/* Makes the world give a recorded id to its next collider. A recording names a slot only after all
 * lower slots, so a small file cannot ask for a large world. */
static colli_status prepare_id(colli_replay *r, colli_id id)
{
    colli_world *world = r->world;
    uint32_t slot = (uint32_t)id - 1;
    if (slot > world->slot_count) return COLLI_ERROR_CORRUPT;
    if (slot == world->slot_count) TRY(add_free_slot(r));
    colli_world_remove(world, world_id(world, slot + 1));
    world->colliders[slot].generation = (uint32_t)(id >> 32);
    world->colliders[slot].link = 0;
    world->first_free = slot + 1;
    return COLLI_OK;
}

static colli_status collider_event(colli_replay *r, colli_id id, call_kind kind)
{
    r->event.kind = COLLI_EVENT_COLLIDER;
    r->event.collider = id;
    r->event.text = colli_call_form(kind)->name;
    return COLLI_HIT;
}

colli_status colli_replay_free_slot(colli_replay *r, codec *c)
{
    uint32_t slot = r->world->slot_count;
    if (codec_has_more(c)) colli_code_word(c, &slot, "slot");
    if (slot >= r->world->slot_count) return add_free_slot(r);
    const colli_id id = world_id(r->world, slot + 1);
    return colli_world_remove(r->world, id) < 0 ? COLLI_OK : collider_event(r, id, CALL_REMOVE);
}

/* Running out of memory fails the replay. Any other error is just the call's answer. */
static colli_status replay_question(colli_replay *r, colli_character **character)
{
    colli_dispatch_call(r->world, character, &r->question, &r->allocator, &r->replayed);
    return r->replayed.status == COLLI_ERROR_MEMORY ? COLLI_ERROR_MEMORY : COLLI_OK;
}

/* Finds or adds the table entry for the question's character. */
static colli_status find_character(colli_replay *r, table_entry **entry)
{
    table_key key = number_key(r->question.character_number);
    *entry = colli_table_put(&r->characters, key, &r->allocator);
    if (!*entry) return COLLI_ERROR_MEMORY;
    bool is_new = r->question.kind == CALL_CHARACTER_CREATE;
    return is_new && (*entry)->value.pointer ? COLLI_ERROR_CORRUPT : COLLI_OK;
}

/* Rebuilds a new collider's history: repeats its recorded placements, and then backdates them. */
static colli_status repeat_history(colli_world *world, colli_id id, const stored_history *past,
                                   const colli_transform *last)
{
    const uint64_t clock = world->clock;
    collider *c = &world->colliders[slot_of(id)];
    history *h = &world->histories[slot_of(id)];
    const float body_reach = world->body_reach;
    colli_status status = COLLI_OK;
    world->body_reach = 0; /* Mark no character for update: the recording says which need it. */
    for (uint32_t age = past->count; age-- && status >= 0;)
        status = colli_world_place(world, id, age ? &past->from[age - 1] : last, past->flags[age]);
    world->clock = clock;
    world->body_reach = body_reach;
    if (status < 0) return COLLI_ERROR_CORRUPT;
    if (!c->placed_at) return COLLI_OK;
    const uint32_t count = colli_movement_count(world, slot_of(id), 0), latest = past->ago[0];
    c->placed_at = clock - latest;
    for (uint32_t age = 1; age < count; age++) h->before[age - 1] = past->ago[age] - latest;
    h->before[TIME_TELEPORTED - 1] = past->teleported ? past->teleported - 1 - latest : NEVER;
    h->before[TIME_FORGOTTEN - 1] = past->forgotten ? past->forgotten - 1 - latest : NEVER;
    return COLLI_OK;
}

colli_status colli_replay_collider(colli_replay *r, codec *c)
{
    call_question *q = &r->question;
    TRY(read_recorded_question(r, c, colli_code_existing_collider));
    const collider *old = colli_world_find(r->world, q->id);
    collider_owner *owner = old ? old->owner : NULL;
    if (q->past.owner)
        owner = colli_table_get(&r->characters, number_key(q->past.owner - 1)).pointer;
    /* After a restore, a later slot's old collider may still hold this key. Remove it first. */
    colli_world_remove(r->world, world_id(r->world, colli_key_holder(r->world, q->collider.key,
                                                                     q->collider.key_index)));
    const colli_transform last = q->collider.placement;
    if (q->past.count) q->collider.placement = q->past.from[q->past.count - 1];
    q->kind = CALL_ADD;
    TRY(prepare_id(r, q->id));
    TRY(replay_question(r, NULL));
    if (r->replayed.status < 0) return COLLI_ERROR_CORRUPT;
    TRY(repeat_history(r->world, q->id, &q->past, &last));
    if (q->past.is_body) colli_world_attach_body(r->world, q->id, owner, q->collider.layers, 0);
    if (q->past.is_body && owner) *owner->ids = q->id;
    r->world->colliders[slot_of(q->id)].was_stood_on = q->past.is_body; /* only a hint */
    if (q->past.needs_update) colli_world_mark_for_update(r->world, slot_of(q->id));
    return collider_event(r, q->id, CALL_ADD);
}

colli_status colli_replay_character(colli_replay *r, codec *c)
{
    table_entry *entry;
    colli_character *character = NULL;
    TRY(read_recorded_question(r, c, colli_code_existing_character));
    r->question.kind = r->recorded.kind = CALL_CHARACTER_CREATE;
    const uint32_t layers = r->question.character_options.layers;
    r->question.character_options.layers = 0;
    TRY(find_character(r, &entry));
    TRY(replay_question(r, &character));
    if (!character) return COLLI_ERROR_CORRUPT;
    entry->value.pointer = character;
    colli_status status = colli_character_resume(character, &r->question, layers);
    if (status < 0) return status == COLLI_ERROR_MEMORY ? status : COLLI_ERROR_CORRUPT;
    r->recorded.status = COLLI_OK;
    colli_event_ask(r, character);
    colli_event_answer(r, character);
    return COLLI_HIT;
}

/* Also sets a list query's capacity to the number of items stored, whatever the game's was. */
static colli_status read_recorded_answer(colli_replay *r, const codec *payload)
{
    call_question *q = &r->question;
    call_answer *a = &r->recorded;
    a->kind = q->kind;
    a->status = COLLI_ERROR_TRUNCATED;
    a->count = 0;
    a->report = (colli_character_report){.flags = 0};
    if (payload) {
        codec c = *payload;
        TRY(reserve_scratch(r, &r->recorded_items, 8 * c.words));
        TRY(reserve_scratch(r, &r->replayed_items, 8 * c.words));
        a->items = r->recorded_items.bytes;
        r->replayed.items = r->replayed_items.bytes;
        colli_code_answer(&c, a);
        TRY(payload_status(&c));
    }
    if (colli_call_form(q->kind)->parts & (GIVES_HITS | GIVES_PAIRS)) q->word = a->count;
    return COLLI_OK;
}

static void compare_answers(colli_replay *r, const codec *payload)
{
    /* With COLLI_FILTER_ANY, the hit found depends on the grid's history, which is not recorded. */
    bool any_hit =
        r->question.filter.flags & COLLI_FILTER_ANY &&
        colli_call_form(r->question.kind)->parts & (GIVES_HIT | GIVES_HITS | GIVES_PAIRS);
    if (any_hit && r->recorded.status > 0 && r->replayed.status > 0) return;
    codec c = *payload;
    c.mode = CODEC_COMPARE;
    c.difference = &r->difference;
    colli_code_answer(&c, &r->replayed);
    if (!c.stopped) return;
    r->event.difference = r->difference.name;
    r->event.recorded = r->difference.recorded;
    r->event.replayed = r->difference.replayed;
}

static colli_id recorded_new_id(const colli_replay *r)
{
    const call_answer *a = &r->recorded;
    if (a->status < 0) return 0;
    if (a->kind == CALL_ADD) return a->id;
    bool may_add = a->kind == CALL_CHARACTER_SET_OPTIONS || a->kind == CALL_CHARACTER_RESTORE;
    return a->kind == CALL_CHARACTER_CREATE ||
                   (may_add && !colli_world_find(r->world, a->report.body))
               ? a->report.body
               : 0;
}

static colli_status repeat_call(colli_replay *r, const codec *answer, table_entry *entry)
{
    colli_character *character = entry ? entry->value.pointer : NULL;
    colli_id new_id = recorded_new_id(r);
    if (character) colli_character_watch(character, &r->watcher);
    if (new_id) TRY(prepare_id(r, new_id));
    TRY(replay_question(r, &character));
    if (entry) entry->value.pointer = r->question.kind == CALL_CHARACTER_DESTROY ? NULL : character;
    if (answer) compare_answers(r, answer);
    if (r->event.difference && colli_call_form(r->question.kind)->parts & GIVES_REPORT &&
        character && r->recorded.status >= 0)
        colli_character_correct(character, &r->recorded.report);
    return COLLI_OK;
}

colli_status colli_replay_call(colli_replay *r, const codec *answer)
{
    table_entry *entry = NULL;
    codec call = r->call;
    r->call.at = NULL;
    TRY(read_recorded_question(r, &call, colli_code_question));
    if (r->question.kind == CALL_NONE) return COLLI_OK; /* a call from a later version */
    TRY(read_recorded_answer(r, answer));
    if (colli_call_form(r->question.kind)->parts & ASKS_CHARACTER) TRY(find_character(r, &entry));

    colli_event_ask(r, entry ? entry->value.pointer : NULL);
    /* A call that ran out of memory changed nothing, so it is not repeated. */
    if (answer ? r->recorded.status != COLLI_ERROR_MEMORY : r->flags & COLLI_REPLAY_UNANSWERED)
        TRY(repeat_call(r, answer, entry));
    colli_event_answer(r, entry ? entry->value.pointer : NULL);
    return COLLI_HIT;
}
