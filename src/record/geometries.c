#include "record/geometries.h"

#include "record/geometry_codec.h"
#include "record/proxy.h"

#include <colli/bake.h>

typedef struct geometry_payload {
    const colli_geometry *source;
    byte_run baked;
} geometry_payload;

static void write_voxels(codec *c, const voxel_world *world)
{
    stored_voxels head = {.source = world->source, .options.block_count = world->block_count};
    head.options.max_reads =
        world->max_reads < UINT32_MAX ? (uint32_t)world->max_reads : UINT32_MAX;
    head.box_count = world->first_box[world->block_count];
    colli_code_voxels_head(c, &head);
    for (uint32_t type = 0; type < world->block_count; type++) {
        uint32_t count = type ? world->first_box[type + 1] - world->first_box[type] : 0;
        colli_code_word(c, &count, "boxes");
    }
    for (uint32_t i = 0; i < head.box_count; i++) {
        colli_aabb box = world->boxes[i];
        CODE_WORDS(c, box);
    }
}

static void write_terrain(codec *c, const terrain *t)
{
    stored_terrain head = {t->grid, t->options, t->options.materials != NULL};
    head.options.min_height = t->geometry.bounds.min.y;
    head.options.max_height = t->geometry.bounds.max.y;
    colli_code_terrain_head(c, &head);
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

static uint32_t record_geometry(geometry_registry *r, geometry_payload payload)
{
    colli_sink_record(r->sink, RECORD_GEOMETRY, write_geometry, &payload);
    return ++r->count;
}

/* Identifies baked bytes by their size and two different checksums. */
static table_key content_key(const unsigned char *bytes, size_t size)
{
    table_key key = {{(uint32_t)size, 1, 0}};
    for (size_t at = 0; at < size; at += 4) {
        key.words[1] = record_checksum_step(key.words[1], little_word(bytes + at));
        key.words[2] += key.words[1] >> 7;
    }
    return key;
}

/* Records baked geometry unless its bytes are known. Returns its number, or 0 if out of memory. */
static uint32_t record_baked(geometry_registry *r, const colli_geometry *source)
{
    const colli_bake_options options = {.byte_order = COLLI_ORDER_LITTLE};
    size_t size = 0;
    colli_bake_save(source, &options, NULL, 0, &size);
    unsigned char *bytes = colli_allocate(r->allocator, size, 1);
    table_entry *known = NULL;
    if (bytes && colli_bake_save(source, &options, bytes, size, NULL) == COLLI_OK)
        known = colli_table_put(&r->by_content, content_key(bytes, size), r->allocator);
    if (known && !known->value.word)
        known->value.word = record_geometry(r, (geometry_payload){source, {bytes, (uint32_t)size}});
    colli_release(r->allocator, bytes, size, 1);
    return known ? known->value.word : 0;
}

typedef struct geometry_in_use {
    geometry_proxy proxy; /* started only for editable geometry */
    uint32_t references;
} geometry_in_use;

static geometry_in_use *find_in_use(const geometry_registry *r, const colli_geometry *geometry)
{
    return colli_table_get(&r->by_address, address_key(geometry)).pointer;
}

static void forget_geometry(geometry_registry *r, geometry_in_use *used)
{
    /* The key is in the table already, so this cannot fail. */
    const table_key key = address_key(used->proxy.source);
    colli_table_put(&r->by_address, key, r->allocator)->value.pointer = NULL;
    colli_proxy_free(&used->proxy);
    colli_release(r->allocator, used, 1, sizeof *used);
}

/* Returns null if out of memory. */
static geometry_in_use *register_geometry(geometry_registry *r, const colli_geometry *source)
{
    table_entry *entry = colli_table_put(&r->by_address, address_key(source), r->allocator);
    geometry_in_use *used = entry ? colli_allocate(r->allocator, 1, sizeof *used) : NULL;
    if (!used) return NULL;
    *used =
        (geometry_in_use){.proxy = {.source = source, .sink = r->sink, .allocator = r->allocator}};
    entry->value.pointer = used;
    const int32_t kind = source->type->kind;
    const bool is_baked = kind != COLLI_GEOMETRY_VOXELS && kind != COLLI_GEOMETRY_HEIGHTFIELD;
    if (!source->type->editable || colli_proxy_start(&used->proxy))
        used->proxy.number = is_baked ? record_baked(r, source)
                                      : record_geometry(r, (geometry_payload){.source = source});
    if (used->proxy.number) return used;
    forget_geometry(r, used);
    return NULL;
}

uint32_t colli_registry_retain(geometry_registry *registry, const colli_geometry *geometry)
{
    if (!geometry) return 0;
    geometry_in_use *used = find_in_use(registry, geometry);
    if (!used && !registry->sink->status) used = register_geometry(registry, geometry);
    if (!used) {
        sink_out_of_memory(registry->sink);
        return 0;
    }
    used->references++;
    return used->proxy.number;
}

void colli_registry_release(geometry_registry *registry, const colli_geometry *geometry)
{
    geometry_in_use *used = find_in_use(registry, geometry);
    if (used && !--used->references) forget_geometry(registry, used);
}

const colli_geometry *colli_registry_proxy(const geometry_registry *registry,
                                           const colli_geometry *geometry)
{
    const geometry_in_use *used = registry->sink->status ? NULL : find_in_use(registry, geometry);
    return used ? &used->proxy.as.base : geometry;
}

void colli_registry_unmark(geometry_registry *registry)
{
    for (uint32_t i = 0; i < registry->by_address.capacity; i++) {
        geometry_in_use *used = registry->by_address.entries[i].value.pointer;
        if (used) used->references = 0;
    }
}

void colli_registry_collect(geometry_registry *registry)
{
    for (uint32_t i = 0; i < registry->by_address.capacity; i++) {
        geometry_in_use *used = registry->by_address.entries[i].value.pointer;
        if (used && !used->references) forget_geometry(registry, used);
    }
}

void colli_registry_free(geometry_registry *registry)
{
    colli_registry_unmark(registry);
    colli_registry_collect(registry);
    colli_table_free(&registry->by_address, registry->allocator);
    colli_table_free(&registry->by_content, registry->allocator);
}
