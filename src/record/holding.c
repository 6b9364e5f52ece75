/* Records each geometry once. An address may come back as other geometry after the game has freed
 * it, so an address counts only while it is held. After that, baked geometry is known by content.
 */
#include "record/geometry_codec.h"
#include "record/recorder.h"

#include <colli/bake.h>

typedef struct geometry_payload {
    const colli_geometry *source;
    byte_run baked;
} geometry_payload;

static void write_voxels(codec *c, const voxel_world *world)
{
    stored_voxels head = {world->source, {.block_count = world->block_count}, 0};
    head.options.max_reads =
        world->max_reads < UINT32_MAX ? (uint32_t)world->max_reads : UINT32_MAX;
    head.box_count = world->first_box[world->block_count];
    code_voxels_head(c, &head);
    for (uint32_t type = 0; type < world->block_count; type++) {
        uint32_t count = type ? world->first_box[type + 1] - world->first_box[type] : 0;
        colli_code_word(c, &count, "boxes");
    }
    for (uint32_t i = 0; i < head.box_count; i++) {
        colli_aabb box = world->boxes[i];
        code_block_box(c, &box);
    }
}

static void write_terrain(codec *c, const terrain *t)
{
    stored_terrain head = {t->grid, t->options, t->options.materials != NULL};
    head.options.min_height = t->geometry.bounds.min.y;
    head.options.max_height = t->geometry.bounds.max.y;
    code_terrain_head(c, &head);
    for (uint32_t layer = 0; layer <= head.has_materials; layer++)
        for (uint32_t z = 0; z < t->grid.size[1]; z++)
            for (uint32_t x = 0; x < t->grid.size[0]; x++) {
                uint32_t word = terrain_word(t, x, layer, z);
                colli_code_word(c, &word, "sample");
            }
}

static void write_geometry(codec *c, void *subject)
{
    geometry_payload *payload = subject;
    int32_t kind = payload->source->type->kind;
    colli_code_signed(c, &kind, "kind");
    if (kind == COLLI_GEOMETRY_VOXELS) write_voxels(c, (const voxel_world *)payload->source);
    else if (kind == COLLI_GEOMETRY_HEIGHTFIELD) write_terrain(c, (const terrain *)payload->source);
    else colli_code_bytes(c, &payload->baked);
}

static uint32_t record_geometry(colli_recorder *r, geometry_payload payload)
{
    colli_sink_record(&r->sink, RECORD_GEOMETRY, write_geometry, &payload);
    return ++r->geometry_count;
}

/* The size, and two checksums of different kinds. */
static table_key content_key(const unsigned char *bytes, size_t size)
{
    table_key key = {{(uint32_t)size, 1, 0}};
    for (size_t at = 0; at < size; at += 4) {
        key.words[1] = record_checksum_step(key.words[1], little_word(bytes + at));
        key.words[2] += key.words[1] >> 7;
    }
    return key;
}

/* Zero if there is no memory. */
static uint32_t record_baked(colli_recorder *r, const colli_geometry *source)
{
    const colli_bake_options options = {.byte_order = COLLI_ORDER_LITTLE};
    size_t size = 0;
    colli_bake_save(source, &options, NULL, 0, &size);
    unsigned char *bytes = colli_allocate(&r->allocator, size, 1);
    table_entry *known = NULL;
    if (bytes && colli_bake_save(source, &options, bytes, size, NULL) == COLLI_OK)
        known = colli_table_put(&r->baked, content_key(bytes, size), &r->allocator);
    if (known && !known->value.word)
        known->value.word = record_geometry(r, (geometry_payload){source, {bytes, (uint32_t)size}});
    colli_release(&r->allocator, bytes, size, 1);
    return known ? known->value.word : 0;
}

static held_geometry *find_held(const colli_recorder *r, const colli_geometry *geometry)
{
    const table_entry *entry = colli_table_find(&r->held, address_key(geometry));
    return entry ? entry->value.pointer : NULL;
}

static bool list_held(colli_recorder *r, const void *address, held_geometry *held)
{
    table_entry *entry = held ? colli_table_put(&r->held, address_key(address), &r->allocator)
                              : colli_table_find(&r->held, address_key(address));
    if (entry) entry->value.pointer = held;
    return entry != NULL;
}

static void free_held(colli_recorder *r, held_geometry *held)
{
    list_held(r, held->source, NULL);
    list_held(r, &held->stand_in, NULL);
    colli_stand_in_free(held);
    colli_release(&r->allocator, held, 1, sizeof *held);
}

static held_geometry *start_holding(colli_recorder *r, const colli_geometry *source)
{
    held_geometry *held = colli_allocate(&r->allocator, 1, sizeof *held);
    if (!held) return NULL;
    *held = (held_geometry){.source = source, .recorder = r};
    int32_t kind = source->type->kind;
    bool is_baked = kind != COLLI_GEOMETRY_VOXELS && kind != COLLI_GEOMETRY_HEIGHTFIELD;
    if (list_held(r, source, held) &&
        (!source->type->editable ||
         (list_held(r, &held->stand_in, held) && colli_stand_in_make(held))))
        held->number = is_baked ? record_baked(r, source)
                                : record_geometry(r, (geometry_payload){source, {NULL, 0}});
    if (held->number) return held;
    free_held(r, held);
    return NULL;
}

uint32_t colli_recorder_hold(colli_recorder *r, const colli_geometry **geometry)
{
    if (!*geometry) return 0;
    held_geometry *held = find_held(r, *geometry);
    if (!held && !r->sink.status) held = start_holding(r, *geometry);
    if (!held) {
        recorder_starve(r);
        return 0;
    }
    held->users++;
    if (held->source->type->editable) *geometry = &held->stand_in.base;
    return held->number;
}

void colli_recorder_let_go(colli_recorder *r, const colli_geometry *geometry)
{
    held_geometry *held = geometry ? find_held(r, geometry) : NULL;
    if (held && !--held->users) free_held(r, held);
}

const colli_geometry *colli_recorder_source(const colli_recorder *r, const colli_geometry *geometry)
{
    const held_geometry *held = geometry ? find_held(r, geometry) : NULL;
    return held ? held->source : geometry;
}

void colli_recorder_loosen(colli_recorder *r)
{
    for (uint32_t slot = 0; slot < r->world->slot_count; slot++) {
        colli_collider *given = &r->world->colliders[slot].given;
        given->geometry = colli_recorder_source(r, given->geometry);
    }
    for (uint32_t i = 0; i < r->held.capacity; i++) {
        held_geometry *held = r->held.entries[i].value.pointer;
        if (held) held->users = 0;
    }
}

void colli_recorder_drop_unused(colli_recorder *r)
{
    for (uint32_t i = 0; i < r->held.capacity; i++) {
        held_geometry *held = r->held.entries[i].value.pointer;
        if (held && !held->users) free_held(r, held);
    }
}
