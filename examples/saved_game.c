/* A saved game. The player rides a lift and stands in a beam of light, which is a trigger.
 *
 *     saved_game              plays to the end
 *     saved_game save FILE    plays the first half, and saves
 *     saved_game load FILE    loads, and plays the second half
 *
 * A state names colliders by their keys, so the loading run may add them in any order. */
#include <colli/colli.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define DT (1.0f / 60)
#define LAST_TICK 240

enum { KEY_FLOOR = 1, KEY_LIFT, KEY_BEAM, KEY_COUNT = KEY_BEAM };

/* All of its words are 32 bits. Swap each of them to load it on a CPU of the other byte order. */
typedef struct saved_game {
    int32_t tick;
    colli_character_state player;
} saved_game;

static colli_transform lift_at(int tick)
{
    return (colli_transform){.position = {DT * (float)tick, 2 * DT * (float)tick, 0}};
}

static colli_status build_level(colli_world *world, int tick, bool backward)
{
    const colli_collider level[KEY_COUNT] = {
        {.key = KEY_FLOOR, .shape = colli_shape_box(20, 1, 20), .placement.position.y = -1},
        {.key = KEY_LIFT, .shape = colli_shape_box(3, 0.1f, 3), .placement = lift_at(tick)},
        {.key = KEY_BEAM,
         .shape = colli_shape_box(1, 20, 1),
         .placement.position.x = 3,
         .flags = COLLI_COLLIDER_TRIGGER}};
    colli_status status = COLLI_OK;
    for (int i = 0; i < KEY_COUNT && status >= 0; i++)
        status = colli_world_add(world, &level[backward ? KEY_COUNT - 1 - i : i], NULL);
    return status;
}

static void play(colli_world *world, colli_character *player, int tick, int last_tick)
{
    const colli_character_report *report = colli_character_get_report(player);
    colli_id lift = 0;
    colli_world_find_key(world, KEY_LIFT, 0, &lift);
    while (++tick <= last_tick) {
        const colli_transform placement = lift_at(tick);
        colli_world_move(world, lift, &placement);
        colli_character_walk(player, (float[]){0.5f, 0, 0}, tick == 130 ? 4 : 0, 20, DT, 0, NULL);
        if (report->entered_count) printf("tick %d: enters the beam\n", tick);
        if (report->left_count) printf("tick %d: leaves the beam\n", tick);
    }
    if (last_tick == LAST_TICK)
        printf("ends at %.9g %.9g\n", report->position.x, report->position.y);
}

static bool transfer(const char *path, saved_game *saved, bool writes)
{
    FILE *file = fopen(path, writes ? "wb" : "rb");
    bool done = file && (writes ? fwrite(saved, sizeof *saved, 1, file)
                                : fread(saved, sizeof *saved, 1, file)) == 1;
    if (file && fclose(file)) done = false;
    if (!done) fprintf(stderr, "cannot %s %s\n", writes ? "write" : "read", path);
    return done;
}

int main(int count, char **words)
{
    const bool saves = count == 3 && !strcmp(words[1], "save"),
               loads = count == 3 && !strcmp(words[1], "load");
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    saved_game saved = {.tick = 0};
    colli_world *world = NULL;
    colli_character *player = NULL;
    if (count > 1 && !saves && !loads) {
        fprintf(stderr, "usage: saved_game [save FILE | load FILE]\n");
        return 2;
    }
    if (loads && !transfer(words[2], &saved, false)) return 1;

    /* The colliders go where they were first, and then the character is restored among them. */
    colli_status status = colli_world_create(NULL, NULL, &world);
    if (status >= 0) status = build_level(world, saved.tick, loads);
    if (status >= 0)
        status = colli_character_create(world, &body, (float[]){0, 1.01f, 0}, NULL, NULL, &player);
    if (status >= 0 && loads) status = colli_character_restore(player, &saved.player);
    if (status >= 0) play(world, player, saved.tick, saves ? LAST_TICK / 2 : LAST_TICK);
    if (status >= 0 && saves) status = colli_character_save(player, &saved.player);
    if (status < 0) fprintf(stderr, "%s\n", colli_status_text(status));
    colli_character_destroy(player);
    colli_world_destroy(world);
    saved.tick = LAST_TICK / 2;
    return status < 0 || (saves && !transfer(words[2], &saved, true));
}
