/* Walks through vault.map: past a gate that a trigger opens, up a lift, and into the exit.
 * The build bakes the map into a C array, so the program needs no file and no heap. */
#include "vault_map.h"

#include <colli/colli.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TICK (1.0f / 60)

/* Something that slides up and down. Heights are in the map's units, from where it was drawn. */
typedef struct mover {
    colli_scene_object object;
    float height, goal, speed;
} mover;

static void check(colli_status status)
{
    if (status >= 0) return;
    printf("%s\n", colli_status_text(status));
    exit(1);
}

static colli_scene_object find(const colli_scene *scene, const char *name, const char *class_name)
{
    colli_scene_object found;
    if (colli_scene_find(scene, name, class_name, &found, 1) < 1) check(COLLI_ERROR_INDEX);
    return found;
}

static float number(const colli_scene *scene, uint32_t object, const char *key, float otherwise)
{
    check(colli_scene_numbers(scene, object, key, &otherwise, 1));
    return otherwise;
}

static void advance(colli_scene *scene, mover *m)
{
    m->height += m->speed * TICK;
    if (m->height > m->goal) m->height = m->goal;
    colli_transform placement = m->object.placement;
    placement.position.z += m->height;
    check(colli_scene_move(scene, m->object.index, &placement));
}

/* A door rises by its own height, less the lip that stays in sight. */
static mover open_door(const colli_scene *scene, const char *name)
{
    const colli_scene_object door = find(scene, name, "func_door");
    const float height = door.bounds.max.z - door.bounds.min.z;
    printf("the %s opens\n", door.name);
    return (mover){.object = door,
                   .goal = height - number(scene, door.index, "lip", 8),
                   .speed = number(scene, door.index, "speed", 100)};
}

static int play(colli_scene *scene, colli_character *player)
{
    const colli_character_report *report = colli_character_get_report(player);
    const colli_vec3 velocity = {200, 0, 0};
    /* A lift is drawn at the top, and waits at the bottom. */
    mover door = {.speed = 0}, lift = {.object = find(scene, NULL, "func_plat")};
    lift.height = -number(scene, lift.object.index, "height", 0);

    for (int tick = 0; tick < 600; tick++) {
        if (door.speed > 0) advance(scene, &door);
        advance(scene, &lift);
        check(colli_character_walk(player, &velocity, 0, 800, TICK, 0, NULL));

        if (report->flags & COLLI_ON_GROUND && report->ground.collider == lift.object.ids[0])
            lift.speed = number(scene, lift.object.index, "speed", 150);
        for (uint32_t i = 0; i < report->entered_count; i++) {
            colli_scene_object trigger;
            if (colli_scene_find_collider(scene, report->entered[i], &trigger) != COLLI_HIT)
                continue;
            const char *target = colli_scene_text(scene, trigger.index, "target");
            if (target) door = open_door(scene, target);
            if (strcmp(trigger.class_name, "trigger_changelevel") != 0) continue;
            printf("at the exit after %d ticks, %.0f units up, on %s\n", tick,
                   (double)report->position.z, colli_scene_material(scene, &report->ground));
            return 0;
        }
    }
    printf("stuck at x = %.0f\n", (double)report->position.x);
    return 1;
}

int main(void)
{
    static unsigned char memory[48 * 1024];
    colli_allocator arena;
    colli_world *world;
    colli_scene *scene;
    check(colli_arena_init(memory, sizeof memory, &arena));
    check(colli_world_create(NULL, &arena, &world));
    check(colli_scene_load(vault_map.bytes, vault_map_size, &arena, &scene));
    check(colli_scene_add(scene, world, NULL, NULL, 0));

    /* Quake's player, in a world with Z up. */
    const colli_shape body = colli_shape_box(16, 28, 16);
    const colli_character_options options = {.up = {0, 0, 1}, .step_height = 18};
    const colli_vec3 start = find(scene, NULL, "info_player_start").placement.position;
    colli_character *player;
    check(colli_character_create(world, &body, &start, &options, &arena, &player));
    return play(scene, player);
}
