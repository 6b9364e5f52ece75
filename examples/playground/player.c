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
                                 &(colli_character_options){.step_height = level->step_height,
                                                            .flags = COLLI_CHARACTER_KEEP_VELOCITY |
                                                                     COLLI_CHARACTER_TUCK},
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
    const float head = true_head(player).y;
    if (colli_character_set_shape(player->character, &shape) < 0) return;
    player->shape = shape;
    player->head_lag += true_head(player).y - head;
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

/* Its velocity eases toward the wish: soon on the ground, and hardly in the air. */
static colli_status coast(Player *player, Vector wish, bool jump)
{
    const colli_character_report *report = colli_character_get_report(player->character);
    const bool grounded = report->flags & COLLI_ON_GROUND;
    Vector velocity =
        between(report->velocity, colli_vec3_scale(wish, 2), grounded ? 0.05f : 0.01f);
    velocity.y = report->velocity.y + (grounded && jump ? JUMP_SPEED : -GRAVITY * TICK_SECONDS);
    uint32_t flags = COLLI_MOVE_AIR_STEP | (velocity.y > 2 ? COLLI_MOVE_NO_SNAP : 0);
    return colli_character_slide(player->character, &velocity, TICK_SECONDS, flags, NULL);
}

void move_player(Player *player, const Level *level, Controls controls)
{
    const colli_character_report *report = colli_character_get_report(player->character);
    set_crouching(player, controls.crouch);
    Vector velocity = wished_velocity(player, controls);
    uint32_t flags = player->crouching ? COLLI_MOVE_GUARD_EDGES : 0;
    if (player->flying)
        velocity.y = 4 * (controls.rise ? 1 : controls.forward * sinf(player->pitch));
    if (player->flying || swim(player, level, controls, &velocity)) flags = COLLI_MOVE_FLY;
    check(player->coasting && !flags
              ? coast(player, velocity, controls.jump)
              : colli_character_walk(player->character, &velocity, controls.jump ? JUMP_SPEED : 0,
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
