/* A snapshot is a header, the colliders and their histories as they lie in memory, a record of each
 * owner, and then the points of each hull. The buffer may have any alignment. */
#include "world/history.h"
#include "world/keys.h"
#include "world/marks.h"
#include "world/observer.h"

#define SNAPSHOT_MAGIC 0x70616e73u

typedef struct snapshot_header {
    uint32_t magic, slot_count, owner_count, first_free, trigger_count;
    uint64_t size, clock, rewound, revision;
    const colli_world *world;
} snapshot_header;

typedef struct owner_record {
    const collider_owner *address;
    uint32_t serial, id_count;
    colli_id body;     /* of a character */
    owner_place place; /* of a scene */
} owner_record;

typedef struct snapshot {
    snapshot_header header;
    const unsigned char *colliders, *histories, *owners, *points;
} snapshot;

static size_t points_size(const collider *c) { return c->point_count * sizeof(vec3); }

static unsigned char *append(unsigned char *at, const void *bytes, size_t size)
{
    if (size) memcpy(at, bytes, size);
    return at + size;
}

static owner_record record_of(const colli_world *world, const collider_owner *owner)
{
    owner_record record = {owner, owner->serial, owner->id_count, .body = 0};
    const collider *body = owner->place ? NULL : colli_world_find(world, *owner->ids);
    if (body && body->owner == owner) record.body = *owner->ids;
    if (owner->place) record.place = *owner->place;
    return record;
}

colli_status colli_world_save(const colli_world *world, void *buffer, size_t capacity, size_t *size)
{
    if (!world || (!buffer && !size)) return COLLI_ERROR_NULL;
    snapshot_header header = {.magic = SNAPSHOT_MAGIC,
                              .slot_count = world->slot_count,
                              .first_free = world->first_free,
                              .trigger_count = world->trigger_count,
                              .clock = world->clock,
                              .rewound = world->rewound,
                              .revision = world->revision,
                              .world = world};
    for (const collider_owner *owner = world->owners; owner; owner = owner->next)
        header.owner_count++;
    size_t needed = sizeof header + header.owner_count * sizeof(owner_record);
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        needed += sizeof(collider) + sizeof(history) + points_size(&world->colliders[slot]);
    if (size) *size = needed;
    if (!buffer) return COLLI_OK;
    if (capacity < needed) return COLLI_ERROR_CAPACITY;

    header.size = needed;
    if (!world->was_saved) ((colli_world *)world)->was_saved = true;
    unsigned char *at = append(buffer, &header, sizeof header);
    at = append(at, world->colliders, world->slot_count * sizeof(collider));
    at = append(at, world->histories, world->slot_count * sizeof(history));
    for (const collider_owner *owner = world->owners; owner; owner = owner->next) {
        const owner_record record = record_of(world, owner);
        at = append(at, &record, sizeof record);
    }
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        at = append(at, world->colliders[slot].points, points_size(&world->colliders[slot]));
    return COLLI_OK;
}

#define SAVED_AT(s, slot, field)                                                                   \
    ((s)->colliders + (slot) * sizeof(collider) + offsetof(collider, field))
#define READ_SAVED(s, slot, field, copy) memcpy(copy, SAVED_AT(s, slot, field), sizeof *(copy))
#define IS_AS_SAVED(s, slot, c, field)                                                             \
    (memcmp(SAVED_AT(s, slot, field), (const void *)&(c)->field, sizeof(c)->field) == 0)

/* A later world may lie at the address of the one that was saved. In the true one, each slot has
 * either changed since the snapshot, or is just as it was. */
static bool may_be_same_world(const colli_world *world, const snapshot *s)
{
    const snapshot_header *header = &s->header;
    if (header->world != world || header->revision > world->revision || !world->was_saved ||
        header->clock > world->clock || header->slot_count > world->slot_capacity)
        return false;
    for (uint32_t slot = 0; slot < header->slot_count; slot++) {
        const collider *c = &world->colliders[slot];
        const void *geometry;
        READ_SAVED(s, slot, geometry, &geometry);
        uint16_t point_count;
        READ_SAVED(s, slot, point_count, &point_count);
        const bool is_same = IS_AS_SAVED(s, slot, c, revision) && IS_AS_SAVED(s, slot, c, bounds) &&
                             geometry == c->geometry;
        if (point_count > c->point_capacity || (c->revision <= header->revision && !is_same))
            return false;
    }
    return true;
}

/* Reads an owner's record, and returns that owner if it still exists. The records are in the order
 * of the world's list, so `*rest` goes along that list only once. */
static collider_owner *find_owner(const snapshot *s, uint32_t index, collider_owner **rest,
                                  owner_record *record)
{
    memcpy(record, s->owners + index * sizeof *record, sizeof *record);
    while (*rest && (*rest)->serial > record->serial) *rest = (*rest)->next;
    const bool exists = *rest && *rest == record->address && (*rest)->serial == record->serial &&
                        (*rest)->id_count == record->id_count;
    return exists ? *rest : NULL;
}

static colli_status open_snapshot(const colli_world *world, const unsigned char *bytes, size_t size,
                                  snapshot *s)
{
    if (size < sizeof s->header) return COLLI_ERROR_TRUNCATED;
    memcpy(&s->header, bytes, sizeof s->header);
    if (s->header.magic != SNAPSHOT_MAGIC) return COLLI_ERROR_CORRUPT;
    if (size < s->header.size) return COLLI_ERROR_TRUNCATED;
    s->colliders = bytes + sizeof s->header;
    s->histories = s->colliders + s->header.slot_count * sizeof(collider);
    s->owners = s->histories + s->header.slot_count * sizeof(history);
    s->points = s->owners + s->header.owner_count * sizeof(owner_record);
    if (!may_be_same_world(world, s)) return COLLI_ERROR_OTHER_WORLD;
    /* A scene's colliders point into the scene, so they cannot come back without it. */
    collider_owner *rest = world->owners;
    for (uint32_t i = 0; i < s->header.owner_count; i++) {
        owner_record record;
        if (!find_owner(s, i, &rest, &record) && record.place.world) return COLLI_ERROR_STALE_ID;
    }
    return COLLI_OK;
}

/* Copies a saved collider into a slot, which keeps its own buffer of points. Returns whether that
 * gives the slot another key. */
static bool restore_collider(collider *c, const void *saved, const void *points)
{
    const collider was = *c;
    memcpy(c, saved, sizeof *c);
    c->points = was.points;
    c->point_capacity = was.point_capacity;
    if (c->point_count) memcpy(c->points, points, points_size(c));
    return !same_key(c, was.key, was.key_index);
}

static void restore_colliders(colli_world *world, const snapshot *s)
{
    static const collider vacant = {.in_use = false};
    const unsigned char *points = s->points;
    bool new_keys = false;
    for (uint32_t slot = s->header.slot_count; slot < world->slot_count; slot++) {
        new_keys |= restore_collider(&world->colliders[slot], &vacant, points);
        colli_world_reindex(world, slot);
    }
    world->slot_count = s->header.slot_count;
    world->marked_count = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        collider *c = &world->colliders[slot];
        const bool changed = !IS_AS_SAVED(s, slot, c, revision);
        if (changed) new_keys |= restore_collider(c, s->colliders + slot * sizeof *c, points);
        points += points_size(c);
        READ_SAVED(s, slot, needs_update, &c->needs_update);
        READ_SAVED(s, slot, was_stood_on, &c->was_stood_on);
        c->is_queued = false;
        if (c->needs_update) colli_world_mark_for_update(world, slot);
        if (c->placed_at) {
            /* Characters store the world's clock, so a restore cannot turn that back. It moves the
             * history forward instead. */
            READ_SAVED(s, slot, placed_at, &c->placed_at);
            c->placed_at += world->clock - s->header.clock;
            memcpy(&world->histories[slot], s->histories + slot * sizeof(history), sizeof(history));
        }
        if (changed) colli_world_reindex(world, slot);
    }
    if (new_keys) colli_keys_rebuild(world);
}

/* An owner that came later than the snapshot is left with nothing. The collider of a character that
 * has been destroyed is left with no owner. */
static void restore_owners(colli_world *world, const snapshot *s)
{
    for (collider_owner *owner = world->owners; owner; owner = owner->next) {
        memset(owner->ids, 0, owner->id_count * sizeof *owner->ids);
        if (owner->place) *owner->place = (owner_place){.world = NULL};
    }
    collider_owner *rest = world->owners;
    for (uint32_t i = 0; i < s->header.owner_count; i++) {
        owner_record record;
        collider_owner *owner = find_owner(s, i, &rest, &record);
        if (owner && owner->place) *owner->place = record.place;
        if (record.body) world->colliders[slot_of(record.body)].owner = owner;
    }
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const collider *c = &world->colliders[slot];
        if (c->owner) c->owner->ids[c->link] = world_id(world, slot + 1);
    }
}

static colli_status restore_world(colli_world *world, const void *buffer, size_t size)
{
    snapshot s;
    if (!world || !buffer) return COLLI_ERROR_NULL;
    TRY(open_snapshot(world, buffer, size, &s));
    restore_colliders(world, &s);
    restore_owners(world, &s);
    world->rewound = s.header.rewound + (world->clock - s.header.clock);
    world->still_revision = world->revision;
    world->first_free = s.header.first_free;
    world->trigger_count = s.header.trigger_count;
    return COLLI_OK;
}

colli_status colli_world_restore(colli_world *world, const void *buffer, size_t size)
{
    observed_call *call = begin_call(world, CALL_RESTORE);
    return after_call(call, restore_world(world, buffer, size));
}
