/* Records a short walk and replays it. Given a file, it replays that instead: unlike the colli
 * command it needs only the library, so it also runs on the device. */
#include <colli/colli.h>
#include <stdio.h>
#include <stdlib.h>

static void must(colli_status status)
{
    if (status >= 0) return;
    fprintf(stderr, "replay_file: %s\n", colli_status_text(status));
    exit(EXIT_FAILURE);
}

typedef struct buffer {
    char *bytes;
    size_t size, capacity;
} buffer;

/* A game would more likely call fwrite here. */
static int32_t append(void *user, const void *bytes, size_t size)
{
    buffer *b = user;
    if (size > b->capacity - b->size) {
        char *grown = realloc(b->bytes, 2 * (b->size + size));
        if (!grown) return 0;
        b->bytes = grown;
        b->capacity = 2 * (b->size + size);
    }
    for (size_t i = 0; i < size; i++) b->bytes[b->size++] = ((const char *)bytes)[i];
    return 1;
}

static void record_walk(buffer *recording)
{
    const colli_collider floor = {.shape = colli_shape_box(9, 1, 9),
                                  .placement.position = {0, -1, 0}};
    const colli_collider kerb = {.shape = colli_shape_box(1, 0.2f, 1),
                                 .placement.position = {3, 0, 0}};
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    const colli_recorder_options options = {.write = append, .user = recording};
    const float start[3] = {0, 1, 0}, velocity[3] = {3, 0, 0};
    colli_world *world;
    colli_character *walker;
    colli_recorder *recorder;
    must(colli_world_create(NULL, NULL, &world));
    must(colli_world_add(world, &floor, NULL));
    must(colli_character_create(world, &body, start, NULL, NULL, &walker));

    must(colli_recorder_create(world, &options, NULL, &recorder));
    must(colli_world_add(world, &kerb, NULL));
    for (int tick = 0; tick < 120; tick++) {
        must(colli_character_walk(walker, velocity, 0, 20, 1.0f / 60, 0, NULL));
        must(colli_recorder_tick(recorder));
    }
    colli_recorder_destroy(recorder);

    colli_character_destroy(walker);
    colli_world_destroy(world);
}

static void read_file(const char *path, buffer *recording)
{
    char block[4096];
    FILE *file = fopen(path, "rb");
    for (size_t size = 1; file && size;) {
        size = fread(block, 1, sizeof block, file);
        if (!append(recording, block, size)) must(COLLI_ERROR_MEMORY);
    }
    if (!file || ferror(file)) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
}

int main(int argc, char **argv)
{
    buffer recording = {NULL, 0, 0};
    if (argc > 1) read_file(argv[1], &recording);
    else record_walk(&recording);

    colli_replay *replay;
    const colli_event *event;
    colli_status status;
    unsigned long ticks = 0, differences = 0;
    must(colli_replay_create(recording.size ? recording.bytes : "", recording.size, NULL, NULL,
                             &replay));
    while ((status = colli_replay_next(replay, &event)) == COLLI_HIT) {
        if (event->kind == COLLI_EVENT_TICK) ticks++;
        if (event->difference && !differences++)
            printf("tick %lu: %s: %s was %.9g, and is now %.9g\n", ticks, event->text,
                   event->difference, event->recorded, event->replayed);
    }
    printf("%lu bytes, %lu ticks, %lu answers differ\n", (unsigned long)recording.size, ticks,
           differences);
    colli_replay_destroy(replay);
    free(recording.bytes);
    must(status);
    return differences ? EXIT_FAILURE : EXIT_SUCCESS;
}
