/* A Game Boy Advance ROM: a character walks over a baked level, which stays in the cartridge. It
 * tours the yard until you steer with the pad, and jump with A.
 * With an argument it makes one lap, prints what a step cost, and ends. */
#include "screen.h"

#include <level.h> /* from `colli bake level.obj -o level.h` */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define KEYS_UP (*(volatile uint16_t *)0x04000130)
#define TIMERS ((volatile uint16_t *)0x04000100) /* the count and control of timers 0 and 1 */

enum { KEY_A = 1, KEY_RIGHT = 16, KEY_LEFT = 32, KEY_UP = 64, KEY_DOWN = 128, ANY_KEY = 1023 };
enum { TIMER_ON = 0x80, ON_OVERFLOW = 4 };

#define SPEED 3.0f
#define LONGEST_LAP 1200 /* steps */

/* Up the stairs, down the ramp, and along a side of the block. */
static const colli_vec3 tour[] = {
    {7, 0, 1.5f}, {1.5f, 0, 1.5f}, {1.5f, 0, 8}, {7.5f, 0, 7.9f}, {8.5f, 0, 4}};
static const colli_vec3 start = {8.5f, 0.91f, 4};
enum { STOPS = sizeof tour / sizeof *tour };

static void require(colli_status status)
{
    if (status >= 0) return;
    puts(colli_status_text(status));
    exit(1);
}

static colli_character *make_walker(const colli_geometry *geometry)
{
    static unsigned char memory[32 * 1024];
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    colli_allocator arena;
    colli_world *world;
    colli_character *walker;
    require(colli_arena_init(memory, sizeof memory, &arena));
    require(colli_world_create(&(colli_world_options){.capacity = 1}, &arena, &world));
    require(colli_world_add(world, &(colli_collider){.geometry = geometry}, NULL));
    require(colli_character_create(world, &body, &start, NULL, &arena, &walker));
    return walker;
}

/* Returns the cycles that it took. */
static uint32_t step(colli_character *walker, colli_vec3 velocity, float jump_speed)
{
    TIMERS[3] = 0;
    TIMERS[3] = TIMER_ON | ON_OVERFLOW;
    TIMERS[1] = TIMER_ON;
    require(colli_character_walk(walker, &velocity, jump_speed, 20, 1.0f / 60, 0, NULL));
    TIMERS[1] = 0;
    return (uint32_t)TIMERS[2] << 16 | TIMERS[0];
}

/* Heads for the next stop of the tour, and counts it on arrival. */
static colli_vec3 follow_tour(colli_vec3 position, int *stops_made)
{
    colli_vec3 way = colli_vec3_sub(tour[*stops_made % STOPS], position);
    way.y = 0;
    float distance = sqrtf(colli_vec3_dot(way, way));
    *stops_made += distance < 0.3f;
    return colli_vec3_scale(way, SPEED / distance);
}

static colli_vec3 follow_pad(unsigned keys)
{
    float right = (float)(!!(keys & KEY_RIGHT) - !!(keys & KEY_LEFT));
    float down = (float)(!!(keys & KEY_DOWN) - !!(keys & KEY_UP));
    float speed = right != 0 && down != 0 ? SPEED / 2 : SPEED * 0.7071f;
    return colli_vec3_make((down + right) * speed, 0, (down - right) * speed);
}

static void play(colli_character *walker)
{
    const colli_character_report *report = colli_character_get_report(walker);
    int stops_made = 0;
    for (bool steered = false;;) {
        unsigned keys = ~(unsigned)KEYS_UP & ANY_KEY;
        steered = steered || keys;
        colli_vec3 wish = steered ? follow_pad(keys) : follow_tour(report->position, &stops_made);
        uint32_t cycles = step(walker, wish, keys & KEY_A ? 7 : 0);
        if (report->position.y < -8) require(colli_character_teleport(walker, &start));
        draw_frame(report->position, cycles);
    }
}

/* True if it got round by way of the landing, and the mean step took under half a frame. */
static bool time_one_lap(colli_character *walker)
{
    const colli_character_report *report = colli_character_get_report(walker);
    uint32_t steps = 0, total = 0, worst = 0, over_half = 0;
    int stops_made = 0;
    bool climbed = false;
    for (; stops_made < STOPS && steps < LONGEST_LAP; steps++) {
        uint32_t cycles = step(walker, follow_tour(report->position, &stops_made), 0);
        draw_frame(report->position, cycles);
        climbed = climbed || report->position.y > 1.89f;
        total += cycles;
        over_half += cycles > CYCLES_A_FRAME / 2;
        if (cycles > worst) worst = cycles;
    }
    printf("%lu steps: mean %lu cycles, worst %lu, %lu over half a frame\n", steps, total / steps,
           worst, over_half);
    return stops_made == STOPS && climbed && total / steps < CYCLES_A_FRAME / 2;
}

int main(int argc, char **argv)
{
    static colli_bake_storage storage;
    colli_geometry *geometry;
    (void)argv;
    require(colli_bake_load_trusted_mesh(level.bytes, level_size, &storage, &geometry));
    draw_level(geometry);
    colli_character *walker = make_walker(geometry);
    if (argc > 1) return !time_one_lap(walker);
    play(walker);
}
