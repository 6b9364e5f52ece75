/* A snapshot is a header, the colliders and their histories as they lie in memory, and then the
 * points of each hull. */
#include "world/history.h"
#include "world/observer.h"

#define SNAPSHOT_MAGIC 0x70616e73u

typedef struct snapshot_header {
    uint32_t magic, slot_count, first_free, trigger_count;
    uint64_t size, clock, revision;
    const colli_world *world;
} snapshot_header;

static size_t points_size(const collider *c) { return c->given.shape.point_count * sizeof(vec3); }

colli_status colli_world_save(const colli_world *world, void *buffer, size_t capacity, size_t *size)
{
    if (!world || (!buffer && !size)) return COLLI_ERROR_NULL;
    const size_t colliders = world->slot_count * sizeof(collider);
    const size_t histories = world->slot_count * sizeof(history);
    size_t needed = sizeof(snapshot_header) + colliders + histories, at = needed;
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        needed += points_size(&world->colliders[slot]);
    if (size) *size = needed;
    if (!buffer) return COLLI_OK;
    if (capacity < needed) return COLLI_ERROR_CAPACITY;

    const snapshot_header header = {.magic = SNAPSHOT_MAGIC,
                                    .slot_count = world->slot_count,
                                    .first_free = world->first_free,
                                    .trigger_count = world->trigger_count,
                                    .size = needed,
                                    .clock = world->clock,
                                    .revision = world->revision,
                                    .world = world};
    unsigned char *bytes = buffer;
    memcpy(bytes, &header, sizeof header);
    if (!world->slot_count) return COLLI_OK;
    memcpy(bytes + sizeof header, world->colliders, colliders);
    memcpy(bytes + sizeof header + colliders, world->histories, histories);
    for (const collider *c = world->colliders; at < needed; at += points_size(c++))
        if (points_size(c)) memcpy(bytes + at, c->points, points_size(c));
    return COLLI_OK;
}

#define SAVED_FIELD(saved, field, copy)                                                            \
    memcpy(copy, (saved) + offsetof(collider, field), sizeof *(copy))

static colli_status check_snapshot(const colli_world *world, const unsigned char *bytes,
                                   size_t size, snapshot_header *header)
{
    if (size < sizeof *header) return COLLI_ERROR_TRUNCATED;
    memcpy(header, bytes, sizeof *header);
    if (header->magic != SNAPSHOT_MAGIC) return COLLI_ERROR_CORRUPT;
    if (size < header->size) return COLLI_ERROR_TRUNCATED;
    /* A later world may reuse the address. Refuse it too if its revision, clock or capacity is
     * behind the snapshot's. */
    bool fits = header->world == world && header->revision <= world->revision &&
                header->clock <= world->clock && header->slot_count <= world->slot_capacity;
    for (uint32_t slot = 0; fits && slot < header->slot_count; slot++) {
        uint32_t count;
        SAVED_FIELD(bytes + sizeof *header + slot * sizeof(collider), given.shape.point_count,
                    &count);
        fits = count <= world->colliders[slot].point_capacity;
    }
    return fits ? COLLI_OK : COLLI_ERROR_OTHER_WORLD;
}

/* Copies a saved collider into a slot. The slot keeps its own buffer of points. It keeps its
 * character only if the saved collider is that same character's body. */
static void restore_collider(collider *c, const void *saved, const void *points)
{
    const collider was = *c;
    memcpy(c, saved, sizeof *c);
    c->needs_update = was.needs_update;
    c->points = was.points;
    c->point_capacity = was.point_capacity;
    c->character = c->is_body && c->generation == was.generation ? was.character : NULL;
    if (points_size(c))
        c->given.shape.points = c->solid.points = memcpy(c->points, points, points_size(c));
}

/* Characters store the world's clock, so a restore cannot turn it back. Instead, this adds the time
 * since the snapshot to a restored history. */
static void advance_history_times(collider *c, history *h, uint64_t delay)
{
    c->placed_at += delay;
    h->teleported_at += h->teleported_at ? delay : 0;
    for (int age = 0; age < HISTORY_LENGTH && h->times[age]; age++) h->times[age] += delay;
}

static colli_status restore_world(colli_world *world, const void *buffer, size_t size)
{
    static const collider vacant = {.in_use = false};
    snapshot_header header;
    if (!world || !buffer) return COLLI_ERROR_NULL;
    TRY(check_snapshot(world, buffer, size, &header));
    const unsigned char *saved = (const unsigned char *)buffer + sizeof header;
    const unsigned char *histories = saved + header.slot_count * sizeof(collider);
    const unsigned char *points = histories + header.slot_count * sizeof(history);
    for (uint32_t slot = header.slot_count; slot < world->slot_count; slot++) {
        restore_collider(&world->colliders[slot], &vacant, points);
        colli_world_reindex(world, slot);
    }
    for (uint32_t slot = 0; slot < header.slot_count; slot++, saved += sizeof(collider)) {
        collider *c = &world->colliders[slot];
        history *h = &world->histories[slot];
        uint64_t revision;
        SAVED_FIELD(saved, revision, &revision);
        bool changed = revision != c->revision;
        if (changed) restore_collider(c, saved, points);
        points += points_size(c);
        if (c->placed_at) {
            memcpy(h, histories + slot * sizeof *h, sizeof *h);
            c->placed_at = h->times[0];
            advance_history_times(c, h, world->clock - header.clock);
        }
        if (changed) colli_world_reindex(world, slot);
    }
    world->slot_count = header.slot_count;
    world->first_free = header.first_free;
    world->trigger_count = header.trigger_count;
    return COLLI_OK;
}

colli_status colli_world_restore(colli_world *world, const void *buffer, size_t size)
{
    observed_call *call = begin_call(world, CALL_RESTORE);
    return after_call(call, restore_world(world, buffer, size));
}
