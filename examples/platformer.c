/* A platformer that owns its velocity, played by a script: it jumps up through a one-way ledge,
 * takes a coin, rides a ferry over a pit, and then rolls time back and replays it. */
#include <colli/colli.h>
#include <stdbool.h>
#include <stdio.h>

#define DT (1.0f / 60)
#define GRAVITY 30.0f
#define JUMP_SPEED 11.0f
#define RUN_SPEED 5.0f
#define GOAL_X 16.0f

typedef struct level {
    colli_world *world;
    colli_character *hero;
    colli_id ledge, coin, ferry;
} level;

/* All that changes, so that a copy of it is a saved game. */
typedef struct game {
    int tick, coins;
    float rise_speed, position[3];
    colli_character_state hero;
} game;

static colli_id add_platform(const level *l, float x, float top, float half_width, uint32_t flags)
{
    colli_collider platform = {.shape = colli_shape_box(half_width, 0.1f, 1),
                               .placement = {.position = {x, top - 0.1f, 0}},
                               .flags = flags};
    colli_id id = 0;
    colli_world_add(l->world, &platform, &id);
    return id;
}

/* It waits at the ledge for two seconds, and then crosses. */
static void place_ferry(const level *l, int tick)
{
    int sailing = tick < 120 ? 0 : tick < 300 ? tick - 120 : 180;
    colli_transform placement = {.position = {4 + 3 * DT * (float)sailing, 1.4f, 0}};
    colli_world_move(l->world, l->ferry, &placement);
}

static void play_tick(const level *l, game *g)
{
    const colli_character_report *hero = colli_character_get_report(l->hero);
    place_ferry(l, ++g->tick);
    bool grounded = hero->flags & COLLI_ON_GROUND, high = g->position[1] > 1.9f;
    bool waiting = !high || (g->position[0] > 4 && g->tick < 300);

    if (grounded) g->rise_speed = high ? 0 : JUMP_SPEED;
    if (hero->flags & COLLI_ON_CEILING && g->rise_speed > 0) g->rise_speed = 0;
    g->rise_speed -= GRAVITY * DT;
    const float move[3] = {waiting ? 0 : RUN_SPEED * DT, g->rise_speed * DT, 0};
    colli_character_move(l->hero, move, DT, 0, g->position);
    for (uint32_t i = 0; i < hero->entered_count; i++) g->coins += hero->entered[i] == l->coin;
}

static void play_to_goal(const level *l, game *g)
{
    while (g->position[0] < GOAL_X && g->tick < 600) play_tick(l, g);
    printf("at %.3f %.3f on tick %d, with %d coin\n", g->position[0], g->position[1], g->tick,
           g->coins);
}

int main(void)
{
    level l = {0};
    game g = {.position = {0, 0.6f, 0}};
    colli_shape body = colli_shape_box(0.3f, 0.5f, 0.3f);
    if (colli_world_create(NULL, NULL, &l.world) < 0 ||
        colli_character_create(l.world, &body, g.position, NULL, NULL, &l.hero) < 0)
        return 1;
    add_platform(&l, 0, 0, 3, 0);
    add_platform(&l, 17, 1.5f, 3, 0);
    l.ledge = add_platform(&l, 0, 1.5f, 3, COLLI_COLLIDER_ONE_WAY);
    l.ferry = add_platform(&l, 4, 1.5f, 1, 0);
    l.coin = add_platform(&l, 8, 2.2f, 0.1f, COLLI_COLLIDER_TRIGGER);

    while (g.tick < 150) play_tick(&l, &g);
    colli_character_save(l.hero, &g.hero);
    game replay = g;
    play_to_goal(&l, &g);

    place_ferry(&l, replay.tick);
    colli_character_restore(l.hero, &replay.hero);
    play_to_goal(&l, &replay);

    colli_character_destroy(l.hero);
    colli_world_destroy(l.world);
    bool same = replay.tick == g.tick && replay.position[0] == g.position[0];
    return same && g.position[0] >= GOAL_X && g.position[1] > 1.9f && g.coins == 1 ? 0 : 1;
}
