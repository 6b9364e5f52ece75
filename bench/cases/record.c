/* What recording adds to a walker's step, and replaying a game compared with playing it. */
#include "bench.h"
#include "scenes/game.h"

enum { GAME_TICKS = 24, TAPE_BYTES = 1 << 17 };

typedef struct walk {
    colli_character *walker;
    colli_recorder *recorder;
    colli_vec3 headings[16];
    uint64_t bytes;
} walk;

static int32_t count_bytes(void *user, const void *bytes, size_t size)
{
    (void)bytes;
    ((walk *)user)->bytes += size;
    return 1;
}

static void *create_walk(const bench_case *self)
{
    walk *w = bench_allocate(1, sizeof *w);
    const bench_level *level = bench_level_rooms(1);
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    const colli_vec3 start = colli_vec3_add(level->spawns[0], colli_vec3_make(0, 1.4f, 0));
    const colli_recorder_options options = {.write = count_bytes, .user = w};
    colli_geometry *mesh;
    colli_world *world;
    bench_rng rng = {1};
    for (size_t i = 0; i < BENCH_COUNT(w->headings); i++)
        w->headings[i] = colli_vec3_scale(bench_level_direction(&rng), 4);
    BENCH_MUST(colli_mesh_create(&level->triangles, NULL, &bench_allocator, &mesh));
    BENCH_MUST(colli_world_create(NULL, &bench_allocator, &world));
    BENCH_MUST(colli_world_add(world, &(colli_collider){.geometry = mesh}, NULL));
    BENCH_MUST(colli_character_create(world, &body, &start, NULL, &bench_allocator, &w->walker));
    if (self->variant)
        BENCH_MUST(colli_recorder_create(world, &options, &bench_allocator, &w->recorder));
    return w;
}

static uint32_t step(void *scene, uint32_t index)
{
    walk *w = scene;
    BENCH_MUST(
        colli_character_walk(w->walker, &w->headings[index / 60 % 16], 0, 20, 1.0f / 60, 0, NULL));
    return colli_character_get_report(w->walker)->flags;
}

static bool check_walk(void *scene)
{
    walk *w = scene;
    uint64_t before = w->bytes;
    uint32_t flags = 0;
    for (uint32_t i = 0; i < 60; i++) flags |= step(w, i);
    return flags & COLLI_ON_GROUND && (w->bytes > before) == (w->recorder != NULL);
}

static void *create_tape(const bench_case *self)
{
    (void)self;
    bench_tape *tape = bench_allocate(1, sizeof *tape);
    tape->capacity = TAPE_BYTES;
    bench_game_record(tape, 1, 0, GAME_TICKS);
    return tape;
}

/* Returns how many ticks replay before the first difference. */
static uint32_t replay_game(void *scene, uint32_t index)
{
    const bench_tape *tape = scene;
    const colli_event *event;
    colli_replay *replay;
    uint32_t ticks = 0;
    (void)index;
    BENCH_MUST(colli_replay_create(tape->bytes, tape->size, NULL, &bench_allocator, &replay));
    while (BENCH_MUST(colli_replay_next(replay, &event)) && !event->difference)
        ticks += event->kind == COLLI_EVENT_TICK;
    colli_replay_destroy(replay);
    return ticks;
}

static uint32_t play_game(void *scene, uint32_t index)
{
    bench_game game;
    (void)scene;
    (void)index;
    bench_game_start(&game, 1);
    while (game.tick < GAME_TICKS) bench_game_tick(&game);
    bench_game_end(&game);
    return game.digest;
}

static bool check_replay(void *scene) { return replay_game(scene, 0) == GAME_TICKS; }

static bool check_play(void *scene)
{
    bench_tape *tape = scene;
    tape->size = 0;
    return play_game(tape, 0) == bench_game_record(tape, 1, 0, GAME_TICKS);
}

/* A recording has the same bytes on every CPU. */
static void checksum(bench_hash *hash)
{
    const bench_tape *tape = create_tape(NULL);
    for (size_t i = 0; i < tape->size; i++) bench_hash_word(hash, tape->bytes[i]);
}

static const bench_case cases[] = {
    {.name = "record/step",
     .unit = "step",
     .baseline = "record/step-unrecorded",
     .create = create_walk,
     .operate = step,
     .check = check_walk,
     .variant = 1},
    {.name = "record/step-unrecorded",
     .unit = "step",
     .create = create_walk,
     .operate = step,
     .check = check_walk},
    {.name = "record/replay",
     .unit = "game",
     .baseline = "record/play",
     .create = create_tape,
     .operate = replay_game,
     .check = check_replay},
    {.name = "record/play",
     .unit = "game",
     .create = create_tape,
     .operate = play_game,
     .check = check_play},
};

BENCH_MODULE(record, cases, checksum);
