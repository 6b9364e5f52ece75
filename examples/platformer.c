/* A platformer, played by a script. The hero jumps up through a one-way ledge, hops for a coin on a
 * ferry, runs against a conveyor, pushes two crates off its end, and grabs a ledge that rises. Then
 * the game is rolled back, and played again to the same bits. */
#include <colli/colli.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define DT (1.0f / 60)
#define GRAVITY 30.0f
#define JUMP_SPEED 11.0f
#define RUN_SPEED 5.0f
#define FERRY_TICKS 300 /* when it has crossed */
#define GOAL_X 27.0f
#define MOVERS 3 /* the hero, and then the crates */

typedef struct level {
    colli_world *world;
    colli_character *movers[MOVERS];
    colli_id coin, ferry, crane;
} level;

/* With a snapshot of the world and the characters' states, this is a saved game. */
typedef struct game {
    int tick, coins, hoisted; /* the last in ticks */
    bool hanging;
} game;

static colli_id add_platform(const level *l, float x, float top, float half_width,
                             colli_collider with)
{
    colli_id id = 0;
    with.shape = colli_shape_box(half_width, 0.1f, 1);
    with.placement.position = colli_vec3_make(x, top - 0.1f, 0);
    colli_world_add(l->world, &with, &id);
    return id;
}

static bool add_mover(level *l, int index, float x, float y, colli_character_options options)
{
    const colli_shape body = colli_shape_box(0.3f, 0.5f, 0.3f);
    options.layers = 2;
    return colli_character_create(l->world, &body, (float[]){x, y, 0}, &options, NULL,
                                  &l->movers[index]) >= 0;
}

static bool build_level(level *l)
{
    if (colli_world_create(NULL, NULL, &l->world) < 0) return false;
    add_platform(l, 0, 0, 3, (colli_collider){.flags = 0});
    add_platform(l, 0, 1.5f, 3, (colli_collider){.flags = COLLI_COLLIDER_ONE_WAY});
    l->ferry = add_platform(l, 4, 1.5f, 1, (colli_collider){.flags = 0});
    l->coin = add_platform(l, 8, 4, 0.1f, (colli_collider){.flags = COLLI_COLLIDER_TRIGGER});
    add_platform(l, 16, 1.5f, 2, (colli_collider){.surface_velocity = {-2, 0, 0}});
    add_platform(l, 20, 1.5f, 2, (colli_collider){.flags = 0});
    l->crane = add_platform(l, 28, 3.9f, 3, (colli_collider){.flags = COLLI_COLLIDER_NO_STEP});
    return add_mover(
               l, 0, 0, 0.6f,
               (colli_character_options){.strength = 1, .flags = COLLI_CHARACTER_KEEP_VELOCITY}) &&
           add_mover(l, 1, 19, 2.1f, (colli_character_options){.strength = 0}) &&
           add_mover(l, 2, 20, 2.1f, (colli_character_options){.strength = 0});
}

/* The ferry waits for two seconds, and then crosses. The crane rises while the hero hangs from it.
 */
static void move_platforms(const level *l, const game *g)
{
    int sailing = g->tick < 120 ? 0 : (g->tick < FERRY_TICKS ? g->tick : FERRY_TICKS) - 120;
    colli_world_move(l->world, l->ferry,
                     &(colli_transform){.position = {4 + 3 * DT * (float)sailing, 1.4f, 0}});
    colli_world_move(l->world, l->crane,
                     &(colli_transform){.position = {28, 3.8f + 2 * DT * (float)g->hoisted, 0}});
}

static void move_hero(const level *l, game *g)
{
    const colli_character_report *hero = colli_character_get_report(l->movers[0]);
    const colli_vec3 at = hero->position;
    bool waits = (at.y < 1.9f && at.x < 1) || (at.x > 4 && g->tick < FERRY_TICKS);
    bool jumps = at.y < 1 || g->tick == 180 || (at.x > 21.9f && at.x < 23);
    colli_vec3 velocity = {waits ? 0 : RUN_SPEED, hero->velocity.y - GRAVITY * DT, 0};
    if (jumps && hero->flags & COLLI_ON_GROUND) velocity.y = JUMP_SPEED;

    /* It grabs the ledge as it meets it, hangs for a second, and then leaps onto it. */
    if (!g->hoisted && hero->flags & COLLI_ON_WALL && hero->wall.collider == l->crane)
        g->hanging = true;
    if (g->hanging && ++g->hoisted == 60) {
        g->hanging = false;
        velocity.y = JUMP_SPEED;
    }
    colli_character_hold(l->movers[0], g->hanging ? l->crane : 0);
    if (g->hanging) velocity = colli_vec3_make(0, 0, 0);
    colli_character_slide(l->movers[0], &velocity, DT, g->hanging ? COLLI_MOVE_FLY : 0, NULL);
    for (uint32_t i = 0; i < hero->entered_count; i++) g->coins += hero->entered[i] == l->coin;
}

static void play_until(const level *l, game *g, int last_tick)
{
    const colli_character_report *hero = colli_character_get_report(l->movers[0]);
    while (g->tick < last_tick && !(hero->position.x > GOAL_X && hero->flags & COLLI_ON_GROUND)) {
        g->tick++;
        move_platforms(l, g);
        move_hero(l, g);
        for (int i = 1; i < MOVERS; i++)
            colli_character_walk(l->movers[i], (float[]){0, 0, 0}, 0, GRAVITY, DT, 0, NULL);
    }
    printf("tick %d: at %.3f %.3f, with %d coin\n", g->tick, hero->position.x, hero->position.y,
           g->coins);
}

int main(void)
{
    static unsigned char snapshot[12 * 1024];
    colli_character_state saved[MOVERS], ends[2];
    level l = {0};
    game g = {0};
    if (!build_level(&l)) return 1;
    play_until(&l, &g, 150);

    const game then = g;
    if (colli_world_save(l.world, snapshot, sizeof snapshot, NULL) < 0) return 1;
    for (int i = 0; i < MOVERS; i++) colli_character_save(l.movers[i], &saved[i]);
    for (int pass = 0; pass < 2; pass++) {
        g = then;
        colli_world_restore(l.world, snapshot, sizeof snapshot);
        for (int i = 0; i < MOVERS; i++) colli_character_restore(l.movers[i], &saved[i]);
        play_until(&l, &g, 900);
        colli_character_save(l.movers[0], &ends[pass]);
    }

    bool arrived = g.tick < 900 && colli_character_get_report(l.movers[0])->position.y > 6;
    bool crate_fell = colli_character_get_report(l.movers[2])->position.y < 0;
    for (int i = 0; i < MOVERS; i++) colli_character_destroy(l.movers[i]);
    colli_world_destroy(l.world);
    return arrived && crate_fell && g.coins == 1 && !memcmp(&ends[0], &ends[1], sizeof *ends) ? 0
                                                                                              : 1;
}
