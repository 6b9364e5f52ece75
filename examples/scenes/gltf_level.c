/* Walks through vault.gltf: past a door that swings when it is bumped, up a lift, and into the
 * exit. Run it with the baked file: colli bake --scene vault.gltf -o vault.colli */
#include <colli/colli.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TICK (1.0f / 60)
#define MOST_OBJECTS 64

typedef struct game {
    colli_scene *scene;
    colli_character *player;
    int started[MOST_OBJECTS]; /* the tick at which each object was set going, or zero */
    const char *underfoot;
} game;

static colli_status must(colli_status status, const char *doing)
{
    if (status < 0) {
        fprintf(stderr, "%s: %s\n", doing, colli_status_text(status));
        exit(1);
    }
    return status;
}

/* The bytes stay for as long as the scene does. */
static colli_scene *load(const char *path)
{
    static uint32_t words[4096];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(1);
    }
    const size_t size = fread(words, 1, sizeof words, file);
    fclose(file);
    colli_scene *scene;
    must(colli_bake_convert(words, size, COLLI_ORDER_NATIVE), path);
    must(colli_scene_load(words, size, NULL, &scene), path);
    return scene;
}

/* The designer's own properties say how it moves, which takes it a second. */
static void animate(const game *g, uint32_t index, float seconds)
{
    const float part = seconds < 1 ? seconds : 1, up[3] = {0, 1, 0};
    colli_vec3 travel = {0, 0, 0};
    float swing = 0;
    colli_scene_numbers(g->scene, index, "travel", &travel, 3);
    colli_scene_numbers(g->scene, index, "swing", &swing, 1);

    colli_scene_object drawn;
    colli_quat turn;
    must(colli_scene_get(g->scene, index, &drawn), "finding a mover");
    must(colli_quat_from_axis_angle(up, swing * part, &turn), drawn.name);
    colli_transform now = {.position = colli_vec3_along(drawn.placement.position, travel, part)};
    must(colli_quat_combine(&drawn.placement.rotation, &turn, &now.rotation), drawn.name);
    must(colli_scene_move(g->scene, index, &now), drawn.name);
}

static void touch(game *g, const colli_hit *hit, int tick)
{
    colli_scene_object object;
    if (colli_scene_find_collider(g->scene, hit->collider, &object) != COLLI_HIT) return;
    if (object.role != COLLI_ROLE_MOVING || object.index >= MOST_OBJECTS ||
        g->started[object.index])
        return;
    printf("%s moves\n", object.name);
    g->started[object.index] = tick;
}

/* Returns whether the player has entered the exit. */
static int step(game *g, int tick, colli_id way_out)
{
    const colli_character_report *report = colli_character_get_report(g->player);
    const float velocity[3] = {3, 0, 0};
    for (uint32_t i = 0; i < MOST_OBJECTS; i++)
        if (g->started[i]) animate(g, i, (float)(tick - g->started[i]) * TICK);
    must(colli_character_walk(g->player, velocity, 0, 20, TICK, 0, NULL), "walking");

    if (report->flags & COLLI_ON_WALL) touch(g, &report->wall, tick);
    if (report->flags & COLLI_ON_GROUND) {
        const char *material = colli_scene_material(g->scene, &report->ground);
        if (strcmp(material, g->underfoot) != 0) printf("footsteps on %s\n", material);
        g->underfoot = material;
        touch(g, &report->ground, tick);
    }
    return report->entered_count && report->entered[0] == way_out;
}

int main(int argc, char **argv)
{
    game g = {.scene = load(argc > 1 ? argv[1] : "vault.colli"), .underfoot = ""};
    colli_scene_object start, way_out;
    colli_world *world;
    must(colli_world_create(NULL, NULL, &world), "making a world");
    must(colli_scene_add(g.scene, world, NULL, NULL, 0), "adding the scene");
    if (colli_scene_find(g.scene, "Start", NULL, &start, 1) < 1 ||
        colli_scene_find(g.scene, "Exit", NULL, &way_out, 1) < 1)
        must(COLLI_ERROR_INDEX, "finding the start and the exit");
    const colli_shape capsule = colli_shape_capsule(0.3f, 1.8f);
    must(colli_character_create(world, &capsule, &start.placement.position, NULL, NULL, &g.player),
         "making the player");

    int tick = 1;
    while (tick < 900 && !step(&g, tick, way_out.ids[0])) tick++;
    if (tick < 900) printf("on to the %s\n", colli_scene_text(g.scene, way_out.index, "next"));

    colli_character_destroy(g.player);
    colli_scene_destroy(g.scene);
    colli_world_destroy(world);
    return tick < 900 ? 0 : 1;
}
