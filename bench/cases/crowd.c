/* Solid characters that move in one call: few, many, all spawned at one point, and in scenes where
 * distant colliders might add to the cost. */
#include "scenes/crowd.h"
#include "bench.h"

#define LARGE_CROWD 10000
#define SETTLING_TICKS 10

static void *create(const bench_case *self) { return bench_crowd_create(self->size); }

static uint32_t tick(void *crowd, uint32_t index)
{
    bench_crowd_tick(crowd, NULL);
    return index;
}

static uint32_t as_many_steps_as_a_large_crowd(void *context, uint32_t index)
{
    bench_crowd *crowd = context;
    for (uint32_t steps = 0; steps < LARGE_CROWD; steps += crowd->count) tick(crowd, index);
    return index;
}

static uint32_t spawn_wave(void *crowd, uint32_t index)
{
    bench_crowd_spawn(crowd, true);
    return tick(crowd, index);
}

static bool check(void *crowd)
{
    for (uint32_t i = 0; i < SETTLING_TICKS; i++) tick(crowd, i);
    return bench_crowd_is_clear(crowd);
}

static colli_id add_box(colli_world *world, colli_vec3 at, colli_vec3 half, uint32_t flags)
{
    colli_id id;
    const colli_collider box = {
        .shape = colli_shape_box(half.x, half.y, half.z), .placement.position = at, .flags = flags};
    BENCH_MUST(colli_world_add(world, &box, &id));
    return id;
}

/* Idle characters on a floor. In all but the room, one collider rises and falls in each tick. */
typedef struct idlers {
    colli_world *world;
    colli_move *moves;
    uint32_t count;
    colli_id moving;
    colli_vec3 home;
} idlers;

enum { OVERFULL_ROOM, RISING_WATER, RIDERS_MADE_APART };

static void *create_idlers(const bench_case *self)
{
    const bool in_room = self->variant == OVERFULL_ROOM;
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    idlers *s = bench_allocate(1, sizeof *s);
    *s = (idlers){.count = in_room ? self->size : 2, .home = {0, -0.5f, 0}};
    s->moves = bench_allocate(s->count, sizeof *s->moves);
    BENCH_MUST(colli_world_create(NULL, &bench_allocator, &s->world));
    const colli_id floor = add_box(s->world, s->home, colli_vec3_make(3, 0.5f, 3), 0);
    for (int side = -1; in_room && side <= 1; side += 2) {
        add_box(s->world, colli_vec3_make(2.5f * (float)side, 2, 0), colli_vec3_make(0.5f, 2, 3),
                0);
        add_box(s->world, colli_vec3_make(0, 2, 2.5f * (float)side), colli_vec3_make(3, 2, 0.5f),
                0);
    }
    if (self->variant == RIDERS_MADE_APART) s->moving = floor;
    if (self->variant == RISING_WATER)
        s->moving =
            add_box(s->world, s->home, colli_vec3_make(2000, 1, 2000), COLLI_COLLIDER_TRIGGER);
    for (uint32_t i = 0; i < s->count; i++) {
        /* The props get their slots between those of the first two characters. */
        for (uint32_t prop = 0; !in_room && i == 1 && prop < self->size; prop++) {
            const uint32_t row = prop / 300;
            add_box(s->world, colli_vec3_make((float)(10 + 4 * (prop % 300)), 0, (float)(4 * row)),
                    colli_vec3_make(0.5f, 0.5f, 0.5f), 0);
        }
        s->moves[i] = (colli_move){.gravity = 20};
        BENCH_MUST(colli_character_create(
            s->world, &body, &(colli_vec3){in_room ? 0 : (float)i, 1, 0},
            &(colli_character_options){.layers = 2}, &bench_allocator, &s->moves[i].character));
    }
    for (uint32_t i = 0; i < SETTLING_TICKS; i++)
        BENCH_MUST(colli_character_move_many(s->moves, s->count, 1.0f / 60, NULL));
    return s;
}

static uint32_t tick_idlers(void *context, uint32_t index)
{
    const idlers *s = context;
    colli_transform placement = {.position = s->home};
    placement.position.y += 0.01f * (float)(index % 64 < 32 ? index % 64 : 64 - index % 64);
    if (s->moving) colli_world_move(s->world, s->moving, &placement);
    return (uint32_t)colli_character_move_many(s->moves, s->count, 1.0f / 60, NULL);
}

/* Each character must still be over the floor, and within the room's walls. */
static bool check_idlers(void *context)
{
    const idlers *s = context;
    const colli_aabb room = {{-1.71f, 0.89f, -1.71f}, {1.71f, 1.3f, 1.71f}};
    for (uint32_t i = 0; i < s->count; i++)
        if (!colli_aabb_contains(&room,
                                 &colli_character_get_report(s->moves[i].character)->position))
            return false;
    return true;
}

static void checksum(bench_hash *hash)
{
    bench_crowd *crowd = bench_crowd_create(6);
    bench_crowd_spawn(crowd, true);
    for (uint32_t i = 0; i < 60 * crowd->count; i++) {
        if (i % crowd->count == 0) tick(crowd, i);
        bench_hash_vec(
            hash, colli_character_get_report(crowd->moves[i % crowd->count].character)->position);
    }
}

#define CROWD(count, operation)                                                                    \
    .create = create, .operate = (operation), .check = check, .size = (count)

#define IDLERS(kind, count)                                                                        \
    .create = create_idlers, .operate = tick_idlers, .check = check_idlers, .variant = (kind),     \
    .size = (count)

static const bench_case cases[] = {
    {"crowd/tick", "100 steps", NULL, CROWD(100, tick)},
    {"crowd/spawn-wave", "100 steps", "crowd/tick", CROWD(100, spawn_wave)},
    {"crowd/among-100", "10k steps", NULL, CROWD(100, as_many_steps_as_a_large_crowd),
     .large = true},
    {"crowd/among-10k", "10k steps", "crowd/among-100",
     CROWD(LARGE_CROWD, as_many_steps_as_a_large_crowd), .large = true},
    {"crowd/overfull-room-100", "tick", NULL, IDLERS(OVERFULL_ROOM, 100)},
    {"crowd/overfull-room-400", "tick", "crowd/overfull-room-100", IDLERS(OVERFULL_ROOM, 400),
     .large = true},
    {"crowd/rising-water-100", "tick", NULL, IDLERS(RISING_WATER, 100)},
    {"crowd/rising-water-100k", "tick", "crowd/rising-water-100", IDLERS(RISING_WATER, 100000),
     .large = true},
    {"crowd/riders-made-apart-100", "tick", NULL, IDLERS(RIDERS_MADE_APART, 100)},
    {"crowd/riders-made-apart-100k", "tick", "crowd/riders-made-apart-100",
     IDLERS(RIDERS_MADE_APART, 100000), .large = true},
};

BENCH_MODULE(crowd, cases, checksum);
