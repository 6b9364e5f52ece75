/* Turns the controls into calls on a character. */
#include "engine.h"

#define RADIUS 0.3f
#define STANDING_HEIGHT 1.8f
#define CROUCHING_HEIGHT 1.0f
#define GRAVITY 20.0f
#define JUMP_SPEED 7.0f

static Vector true_head(const Player *player)
{
    Vector centre = colli_character_get_report(player->character)->position;
    return along(centre, (Vector){0, 1, 0}, player->shape.half.y - RADIUS);
}

void spawn_player(Player *player, const Level *level)
{
    *player = (Player){.shape = colli_shape_capsule(RADIUS, STANDING_HEIGHT), .pitch = -0.35f};
    check(colli_character_create(level->world, &player->shape, &level->start,
                                 &(colli_character_options){.step_height = level->step_height},
                                 NULL, &player->character),
          "making the player");
    player->head = player->last_head = true_head(player);
}

Vector player_gaze(const Player *player)
{
    float level = cosf(player->pitch);
    return (Vector){-sinf(player->yaw) * level, sinf(player->pitch), -cosf(player->yaw) * level};
}

/* Standing up is refused under a low ceiling, and is tried again on the next tick. */
static void set_crouching(Player *player, bool crouching)
{
    colli_shape shape = colli_shape_capsule(RADIUS, crouching ? CROUCHING_HEIGHT : STANDING_HEIGHT);
    if (crouching == player->crouching) return;
    if (colli_character_set_shape(player->character, &shape) < 0) return;
    player->head_lag += 2 * (shape.half.y - player->shape.half.y);
    player->shape = shape;
    player->crouching = crouching;
}

static Vector wished_velocity(const Player *player, Controls controls)
{
    float speed = player->crouching ? 2 : controls.run ? 8 : 4;
    speed /= fmaxf(1, hypotf(controls.forward, controls.right));
    Vector ahead = {-sinf(player->yaw), 0, -cosf(player->yaw)}, right = {-ahead.z, 0, ahead.x};
    Vector velocity = along((Vector){0, 0, 0}, ahead, speed * controls.forward);
    return along(velocity, right, speed * controls.right);
}

void move_player(Player *player, const Level *level, Controls controls)
{
    const colli_character_report *report = colli_character_get_report(player->character);
    set_crouching(player, controls.crouch);
    Vector velocity = wished_velocity(player, controls);
    uint32_t flags = player->crouching ? COLLI_MOVE_GUARD_EDGES : 0;
    if (swim(player, level, controls, &velocity)) flags = COLLI_MOVE_FLY;
    check(colli_character_walk(player->character, &velocity, controls.jump ? JUMP_SPEED : 0,
                               GRAVITY, TICK_SECONDS, flags, NULL),
          "moving the player");
    player->yaw += report->ground_turn;
    player->triggers += (int)report->entered_count - (int)report->left_count;

    /* The body takes a step at once, and the camera catches up. */
    player->head_lag = 0.8f * (player->head_lag + report->stepped);
    if (report->position.y < level->bottom || report->flags & COLLI_CRUSHED)
        colli_character_teleport(player->character, &level->start);
    player->last_head = player->head;
    player->head = along(true_head(player), (Vector){0, -1, 0}, player->head_lag);
}
