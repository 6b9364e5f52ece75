/* Replays and draws any bytes as a recording, with its checksums mended so that changes get in.
 * Seeds: tests/record/game.colrec
 */
#include "support/records.h"

#include <colli/record.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_READS_WORD = 9, FEW_READS = 2000 };

/* What docs/debugging.md promises. */
#define MEMORY_BOUND(size) (200 * (size) + 65536)

static void *allocate_within_bound(void *left, size_t size)
{
    if (size > *(size_t *)left) abort();
    *(size_t *)left -= size;
    return malloc(size);
}

static void release_within_bound(void *left, void *block, size_t size)
{
    *(size_t *)left += size;
    free(block);
}

static void take_points(void *user, const colli_vec3 *points, uint32_t colour)
{
    *(volatile float *)user = points[1].z + (float)colour;
}

/* Voxels may ask for billions of reads, which is slow but no fault. */
static void mend(unsigned char *bytes, size_t size)
{
    for (size_t at = FIRST_RECORD, length;
         at < size && (length = record_size(bytes + at, size - at)); at += length) {
        unsigned char *record = bytes + at;
        set_record_word(record, 0, record_word(record, 0));
        if (length > 4 * MAX_READS_WORD + 4 && record_word(record, 0) == TAG_GEOMETRY &&
            record_word(record, 2) == COLLI_GEOMETRY_VOXELS)
            set_record_word(record, MAX_READS_WORD,
                            1 + record_word(record, MAX_READS_WORD) % FEW_READS);
    }
}

static void draw_event(const colli_replay *replay, const colli_event *event)
{
    float sink;
    const colli_pen pen = {.line = take_points, .triangle = take_points, .user = &sink};
    const colli_world *world = colli_replay_world(replay);
    colli_collider collider;
    if (event->text && strlen(event->text) > COLLI_MAX_NOTE) abort();
    if (event->shape && event->shape->point_count)
        colli_debug_shape(event->shape, &event->to, &pen);
    for (uint32_t i = 0; i < event->hit_count; i++) colli_debug_hit(world, &event->hits[i], &pen);
    if (colli_world_get(world, event->collider, &collider) < 0 || !collider.geometry) return;
    colli_replay_draw(replay, collider.geometry, &collider.placement, &pen);
    colli_debug_tree(collider.geometry, &collider.placement, event->tick % 4, &pen);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t left = MEMORY_BOUND(size);
    const colli_allocator allocator = {allocate_within_bound, release_within_bound, &left};
    const colli_replay_options options = {.flags = COLLI_REPLAY_UNANSWERED};
    unsigned char *bytes = size ? malloc(size) : NULL;
    if (!bytes) return 0;
    mend(memcpy(bytes, data, size), size);

    colli_replay *replay = NULL;
    const colli_event *event;
    colli_replay_create(bytes, size, &options, &allocator, &replay);
    while (colli_replay_next(replay, &event) == COLLI_HIT) draw_event(replay, event);
    colli_replay_destroy(replay);
    free(bytes);
    if (left != MEMORY_BOUND(size)) abort();
    return 0;
}
