/* Reads a recording record by record. */
#include "record/replay_call.h"
#include "record/replay_geometry.h"

static void keep_sweep(const mover *m, vec3 from, vec3 move, float fraction, const contact *hit)
{
    colli_replay *r = (colli_replay *)m->watcher;
    if (r->event.sweep_count == COLLI_MAX_EVENT_SWEEPS) return;
    colli_event_sweep *kept = &r->sweeps[r->event.sweep_count++];
    *kept =
        (colli_event_sweep){.from = v_add(m->origin, from), .move = move, .status = hit != NULL};
    if (!hit) return;
    colli_mover_describe(m, v_along(from, move, fraction), hit, &kept->hit);
    kept->hit.fraction = fraction;
    kept->hit.collider = world_id(r->world, hit->with.piece.name.collider);
}

static table_key refusal_key(colli_id id, uint32_t asker)
{
    return (table_key){{(uint32_t)id, (uint32_t)(id >> 32), asker}};
}

static bool repeat_filter_result(world_observer *self, const colli_filter *filter, uint32_t asker,
                                 colli_id id)
{
    const colli_replay *r = filter->user;
    (void)self;
    return colli_table_get(&r->refusals, refusal_key(id, asker)).word != r->call_number &&
           colli_table_get(&r->refusals, refusal_key(id, ANY_ASKER)).word != r->call_number;
}

static colli_status check_recording_header(const unsigned char *bytes, size_t size)
{
    const uint64_t magic = (uint64_t)RECORDING_MAGIC_HIGH << 32 | RECORDING_MAGIC_LOW;
    for (size_t i = 0; i < sizeof magic && i < size; i++)
        if (bytes[i] != (magic >> 8 * i & 255)) return COLLI_ERROR_CORRUPT;
    if (size < RECORDING_HEADER_BYTES) return COLLI_ERROR_TRUNCATED;
    uint32_t version = little_word(bytes + 8);
    if (version > COLLI_RECORD_VERSION) return COLLI_ERROR_VERSION;
    return version ? COLLI_OK : COLLI_ERROR_CORRUPT;
}

colli_status colli_replay_create(const void *bytes, size_t size,
                                 const colli_replay_options *options,
                                 const colli_allocator *allocator, colli_replay **replay)
{
    colli_allocator chosen;
    if (!bytes || !replay) return COLLI_ERROR_NULL;
    if (options) TRY(CHECK_RESERVED(options));
    if (options && options->flags & ~(uint32_t)COLLI_REPLAY_UNANSWERED) return COLLI_ERROR_OPTION;
    TRY(check_recording_header(bytes, size));
    TRY(colli_allocator_choose(allocator, &chosen));
    colli_replay *r = colli_allocate(&chosen, 1, sizeof *r);
    if (!r) return COLLI_ERROR_MEMORY;
    memset(r, 0, sizeof *r);
    r->watcher.swept = keep_sweep;
    r->observer = (world_observer){
        .begin = observe_no_call, .accepts = repeat_filter_result, .watcher = &r->watcher};
    r->allocator = chosen;
    r->at = (const unsigned char *)bytes + RECORDING_HEADER_BYTES;
    r->left = size - RECORDING_HEADER_BYTES;
    r->recorded_by = little_word(r->at - 4);
    r->flags = options ? options->flags : 0;
    r->state = COLLI_HIT;
    colli_status status = colli_world_create(NULL, &chosen, &r->world);
    if (status < 0) colli_replay_destroy(r);
    else *replay = r;
    if (status >= 0) r->world->clock = (uint64_t)UINT32_MAX + 1; /* room to backdate history */
    return status;
}

void colli_replay_destroy(colli_replay *replay)
{
    if (!replay) return;
    const colli_allocator allocator = replay->allocator;
    const scratch *all[4] = {&replay->points, &replay->text, &replay->recorded_items,
                             &replay->replayed_items};
    for (uint32_t i = 0; i < replay->characters.capacity; i++)
        colli_character_destroy(replay->characters.entries[i].value.pointer);
    colli_world_destroy(replay->world);
    colli_replay_free_geometry(replay);
    colli_table_free(&replay->characters, &allocator);
    colli_table_free(&replay->refusals, &allocator);
    for (size_t i = 0; i < 4; i++) colli_release(&allocator, all[i]->bytes, all[i]->size, 1);
    colli_release(&allocator, replay, 1, sizeof *replay);
}

const colli_world *colli_replay_world(const colli_replay *replay)
{
    return replay ? replay->world : NULL;
}

uint32_t colli_replay_recorded_by(const colli_replay *replay)
{
    return replay ? replay->recorded_by : 0;
}

/* A file system may fill a file's unwritten end with zeros. That is truncation, not corruption. */
static colli_status bad_record_status(const colli_replay *r, size_t checksum_at)
{
    for (size_t i = checksum_at + 3; i < r->left; i++)
        if (r->at[i]) return COLLI_ERROR_CORRUPT;
    return COLLI_ERROR_TRUNCATED;
}

static colli_status take_record(colli_replay *r, uint32_t *tag, codec *payload)
{
    if (r->left / 4 < RECORD_FRAME_WORDS) return COLLI_ERROR_TRUNCATED;
    uint32_t words = little_word(r->at + 4), sum = 1;
    if (words > r->left / 4 - RECORD_FRAME_WORDS) return COLLI_ERROR_TRUNCATED;
    size_t checksum_at = 4 * ((size_t)words + 2);
    for (size_t i = 0; i < checksum_at; i += 4)
        sum = record_checksum_step(sum, little_word(r->at + i));
    if (sum != little_word(r->at + checksum_at)) return bad_record_status(r, checksum_at);
    *tag = little_word(r->at);
    *payload = (codec){.mode = CODEC_READ, .words = words, .at = r->at + 8};
    r->at += checksum_at + 4;
    r->left -= checksum_at + 4;
    return COLLI_OK;
}

static colli_status replay_note(colli_replay *r, codec *c)
{
    byte_run run = {NULL, 0};
    colli_code_bytes(c, &run);
    if (c->stopped || run.size > COLLI_MAX_NOTE) return COLLI_ERROR_CORRUPT;
    TRY(reserve_scratch(r, &r->text, run.size + 1));
    char *text = r->text.bytes;
    memcpy(text, run.bytes, run.size);
    text[run.size] = 0;
    r->event.kind = COLLI_EVENT_NOTE;
    r->event.text = text;
    return COLLI_HIT;
}

static colli_status replay_refusal(colli_replay *r, codec *c)
{
    refusal refused = {0, ANY_ASKER};
    colli_code_refusal(c, &refused);
    TRY(payload_status(c));
    table_entry *entry =
        colli_table_put(&r->refusals, refusal_key(refused.collider, refused.asker), &r->allocator);
    if (!entry) return COLLI_ERROR_MEMORY;
    entry->value.word = r->call_number;
    return COLLI_OK;
}

/* A call is replayed only when its answer is read, since the cells and refusals that it needs are
 * stored between the two. Unknown tags come from a later version, and are skipped. */
static colli_status replay_record(colli_replay *r, uint32_t tag, codec *c)
{
    switch (tag) {
    case RECORD_TICK:
        r->tick++;
        r->event.kind = COLLI_EVENT_TICK;
        return COLLI_HIT;
    case RECORD_NOTE: return replay_note(r, c);
    case RECORD_GEOMETRY: return colli_replay_geometry(r, c);
    case RECORD_CELL: return colli_replay_cell(r, c);
    case RECORD_COLLIDER: return colli_replay_collider(r, c);
    case RECORD_FREE_SLOT: return colli_replay_free_slot(r, c);
    case RECORD_CHARACTER: return colli_replay_character(r, c);
    case RECORD_REFUSAL: return replay_refusal(r, c);
    case RECORD_ANSWER: return r->call.at ? colli_replay_call(r, c) : COLLI_ERROR_CORRUPT;
    case RECORD_CALL:
        if (r->call.at) return COLLI_ERROR_CORRUPT;
        r->call = *c;
        r->call_number++;
        return COLLI_OK;
    default: return COLLI_OK;
    }
}

/* Replays one record. Returns COLLI_HIT if that made an event. At the end, it sets `r->state`. */
static colli_status replay_step(colli_replay *r)
{
    uint32_t tag = 0;
    codec payload;
    colli_status status = take_record(r, &tag, &payload);
    if (status >= 0 && tag != RECORD_END) return replay_record(r, tag, &payload);
    r->state = status;
    return r->call.at ? colli_replay_call(r, NULL) : COLLI_OK;
}

colli_status colli_replay_next(colli_replay *replay, const colli_event **event)
{
    if (!replay || !event) return COLLI_ERROR_NULL;
    colli_status status = COLLI_OK;
    /* Observe the world only during this call, so that the caller's own queries are not watched. */
    replay->world->observer = &replay->observer;
    while (replay->state == COLLI_HIT && status == COLLI_OK) {
        replay->event = (colli_event){.tick = replay->tick, .sweeps = replay->sweeps};
        status = replay_step(replay);
        if (status < 0) replay->state = status;
    }
    replay->world->observer = NULL;
    if (status != COLLI_HIT) return replay->state;
    *event = &replay->event;
    return COLLI_HIT;
}
