/* A side-scroller on a tile map, played by a script. The hero runs over a hill, jumps up through
 * two one-way ledges, rides a lift, is crushed once under a press, and then waits for it and gets
 * by. `plane_normal` keeps him at z = 0 whatever pushes him. */
#include <colli/colli.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define DT (1.0f / 60)
#define GRAVITY 30.0f
#define JUMP_SPEED 12.0f
#define RUN_SPEED 5.0f
#define ROWS 10

/* # is a block, / and \ are slopes, and = is a one-way ledge. */
static const char *const map[ROWS] = {
    "                                ",  "                                ",
    "                   #############",  "                   #            ",
    "                   #            ",  "            ===    #            ",
    "              #    #            ",  "     /#\\    ==#    #            ",
    "    /###\\     #    #            ", "################################"};

enum { LIFT_X = 17, PRESS_X = 25, GOAL_X = 30, TOP_Y = 8 };

typedef struct game {
    colli_world *world;
    colli_character *hero;
    colli_id lift, press;
    int tick, deaths;
} game;

static colli_status add_tile(colli_world *world, char tile, int column, int row)
{
    const float high = tile == '/' ? 0.5f : -0.5f;
    const colli_vec3 wedge[6] = {{-0.5f, -0.5f, -0.5f}, {0.5f, -0.5f, -0.5f}, {high, 0.5f, -0.5f},
                                 {-0.5f, -0.5f, 0.5f},  {0.5f, -0.5f, 0.5f},  {high, 0.5f, 0.5f}};
    const colli_collider collider = {
        .shape = tile == '/' || tile == '\\' ? colli_shape_hull(wedge, 6, 0)
                                             : colli_shape_box(0.5f, 0.5f, 0.5f),
        .placement.position = {(float)column + 0.5f, (float)(ROWS - row) - 0.5f, 0},
        .flags = tile == '=' ? COLLI_COLLIDER_ONE_WAY : 0};
    return tile == ' ' ? COLLI_OK : colli_world_add(world, &collider, NULL);
}

/* It waits at 0, goes to 1, waits there, and comes back, each for a quarter of `period` ticks. */
static float stroke(int tick, int period)
{
    const float out =
        4 * (float)abs((tick + period * 3 / 8) % period - period / 2) / (float)period - 0.5f;
    return out < 0 ? 0 : out > 1 ? 1 : out;
}

static colli_transform lift_at(int tick)
{
    return (colli_transform){.position = {LIFT_X, 4.9f + 3 * stroke(tick, 400), 0}};
}

static colli_transform press_at(int tick)
{
    return (colli_transform){.position = {PRESS_X, TOP_Y + 3.5f - 2.4f * stroke(tick, 160), 0}};
}

static bool build(game *g)
{
    const colli_shape body = colli_shape_capsule(0.3f, 1.4f);
    const colli_character_options options = {.plane_normal = {0, 0, 1}};
    const colli_collider lift = {.shape = colli_shape_box(2, 0.1f, 0.5f), .placement = lift_at(0)};
    /* It is thinner than the hero, who would slip out sideways if he could. */
    const colli_collider press = {.shape = colli_shape_box(1.5f, 1, 0.05f),
                                  .placement = press_at(0)};
    if (colli_world_create(NULL, NULL, &g->world) < 0) return false;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; map[row][column]; column++)
            if (add_tile(g->world, map[row][column], column, row) < 0) return false;
    return colli_world_add(g->world, &lift, &g->lift) >= 0 &&
           colli_world_add(g->world, &press, &g->press) >= 0 &&
           colli_character_create(g->world, &body, (float[]){1, 2, 0}, &options, NULL, &g->hero) >=
               0;
}

/* Stands in for a player. Returns whether he holds the stick to the right. */
static bool runs(const game *g, colli_vec3 at, bool *jumps)
{
    *jumps = at.x > 12.5f && at.x < 14 && at.y < 5.5f;
    if (*jumps) return false;
    if (at.x > 14.5f && at.x < 15) return stroke(g->tick + 20, 400) <= 0;
    if (at.x > LIFT_X && at.x < LIFT_X + 1) return at.y > TOP_Y + 0.65f;
    if (!g->deaths) return at.x < PRESS_X;
    return at.x < PRESS_X - 3 || at.x > PRESS_X - 2 || g->tick % 160 < 10;
}

static void play_tick(game *g)
{
    const colli_character_report *hero = colli_character_get_report(g->hero);
    const colli_transform lift = lift_at(++g->tick), press = press_at(g->tick);
    colli_world_move(g->world, g->lift, &lift);
    colli_world_move(g->world, g->press, &press);
    bool jumps;
    const colli_vec3 velocity = {runs(g, hero->position, &jumps) ? RUN_SPEED : 0, 0, 0};
    colli_character_walk(g->hero, &velocity, jumps ? JUMP_SPEED : 0, GRAVITY, DT, 0, NULL);
    if (!(hero->flags & COLLI_CRUSHED)) return;
    printf("tick %d: crushed at x = %.1f\n", g->tick, hero->position.x);
    g->deaths++;
    colli_character_teleport(g->hero, (float[]){20, TOP_Y + 1, 0});
}

int main(void)
{
    game g = {0};
    bool won = build(&g);
    const colli_character_report *hero = colli_character_get_report(g.hero);
    while (won && hero->position.x < GOAL_X) {
        play_tick(&g);
        won = g.tick < 3000 && hero->position.z == 0;
    }
    if (won) printf("tick %d: at the goal\n", g.tick);
    colli_character_destroy(g.hero);
    colli_world_destroy(g.world);
    return won && g.deaths == 1 ? 0 : 1;
}
