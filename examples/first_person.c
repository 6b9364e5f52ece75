/* A first-person level, played by a script: a trigger opens a door, the player crouches under a
 * duct, rides a lift, and shoots at a target. The game keeps its own vector type throughout. */
typedef struct vec3 {
    float x, y, z;
} vec3;

#define COLLI_VEC3_TYPE vec3
#include <colli/colli.h>
#include <stdbool.h>
#include <stdio.h>

#define DT (1.0f / 60)
#define LIFT_RISE 3.0f
#define EYE_HEIGHT 0.7f /* above the centre */

enum { STONE = 1, METAL = 2, WOOD = 4 };

typedef struct game {
    colli_world *world;
    colli_character *player;
    colli_id door, door_sensor, lift;
    float door_height, lift_height;
    float camera_lag; /* how far the camera is still behind after a step */
    bool door_opening, crouched;
    vec3 position;
} game;

static colli_id add_block(game *g, vec3 centre, vec3 half, uint32_t material, uint32_t flags)
{
    colli_collider block = {.shape = colli_shape_box(half.x, half.y, half.z),
                            .placement = {.position = centre},
                            .material = material,
                            .flags = flags};
    colli_id id = 0;
    colli_world_add(g->world, &block, &id);
    return id;
}

/* It runs along +X: a step, the door, the duct, the lift, and a gallery with the target. */
static void build_level(game *g)
{
    add_block(g, (vec3){6, -0.5f, 0}, (vec3){8, 0.5f, 2}, STONE, 0);
    add_block(g, (vec3){2, 0.1f, 0}, (vec3){0.5f, 0.1f, 2}, STONE, 0);
    g->door_sensor = add_block(g, (vec3){4, 1, 0}, (vec3){0.5f, 1, 2}, 0, COLLI_COLLIDER_TRIGGER);
    g->door = add_block(g, (vec3){6, 1.25f, 0}, (vec3){0.05f, 1.25f, 2}, METAL, 0);
    add_block(g, (vec3){10, 2, 0}, (vec3){1, 0.7f, 2}, METAL, 0);
    g->lift = add_block(g, (vec3){15, -0.1f, 0}, (vec3){1, 0.1f, 2}, METAL, 0);
    add_block(g, (vec3){20, 1, 0}, (vec3){4, 2, 2}, STONE, 0);
    add_block(g, (vec3){23, 4.5f, 0}, (vec3){0.1f, 0.5f, 0.5f}, WOOD, 0);
}

static void move_machines(game *g, const colli_character_report *player)
{
    for (uint32_t i = 0; i < player->entered_count; i++)
        if (player->entered[i] == g->door_sensor) {
            g->door_opening = true;
            puts("the door opens");
        }
    if (g->door_opening && g->door_height < 2.5f) {
        g->door_height += 2 * DT;
        colli_world_move(g->world, g->door,
                         &(colli_transform){.position = {6, 1.25f + g->door_height, 0}});
    }
    bool ridden = player->flags & COLLI_ON_GROUND && player->ground.collider == g->lift;
    if (ridden && g->lift_height < LIFT_RISE) {
        g->lift_height += 1.5f * DT;
        colli_world_move(g->world, g->lift,
                         &(colli_transform){.position = {15, g->lift_height - 0.1f, 0}});
    }
}

/* Standing up is refused for as long as there is no room. */
static void set_crouch(game *g, bool wanted)
{
    colli_shape body = colli_shape_capsule(0.3f, wanted ? 1.1f : 1.8f);
    if (wanted == g->crouched || colli_character_set_shape(g->player, &body) < 0) return;
    g->crouched = wanted;
    printf("%s at x = %.1f\n", wanted ? "crouches" : "stands up", g->position.x);
}

static uint32_t shoot(const game *g)
{
    vec3 eye = {g->position.x, g->position.y + EYE_HEIGHT - g->camera_lag, g->position.z};
    colli_hit hit;
    if (colli_world_ray(g->world, &eye, &(vec3){100, 0, 0}, NULL, &hit) != COLLI_HIT) return 0;
    vec3 mark = hit.point;
    printf("the shot hits %s at %.1f %.1f %.1f\n", hit.material == WOOD ? "wood" : "something else",
           mark.x, mark.y, mark.z);
    return hit.material;
}

int main(void)
{
    game g = {.position = {0, 1, 0}};
    colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    if (colli_world_create(NULL, NULL, &g.world) < 0 ||
        colli_character_create(g.world, &body, &g.position, NULL, NULL, &g.player) < 0)
        return 1;
    build_level(&g);

    const colli_character_report *report = colli_character_get_report(g.player);
    for (int tick = 0; tick < 20 * 60 && g.position.x < 18; tick++) {
        move_machines(&g, report);
        set_crouch(&g, g.position.x > 8 && g.position.x < 9.5f);
        colli_character_walk(g.player, &(vec3){4, 0, 0}, 0, 20, DT, 0, &g.position);
        g.camera_lag = 0.8f * (g.camera_lag + report->stepped);
    }
    bool won = shoot(&g) == WOOD;

    colli_character_destroy(g.player);
    colli_world_destroy(g.world);
    return won ? 0 : 1;
}
