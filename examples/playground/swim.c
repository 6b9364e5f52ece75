/* A player whose middle is in a liquid swims the way that it looks, and otherwise sinks slowly.
 * Against a bank it leaps out. */
#include "engine.h"

#define SWIM_SPEED 3.0f
#define SINK_SPEED 0.6f
#define LEAP_SPEED 4.0f
#define LEAP_TICKS 20

bool swim(Player *player, const Level *level, Controls controls, Vector *velocity)
{
    const colli_character_report *report = colli_character_get_report(player->character);
    if (player->leap_ticks) {
        player->leap_ticks--;
        velocity->y = LEAP_SPEED;
        return true;
    }
    if (!is_in_liquid(level, report->position)) return false;
    const Vector right = {cosf(player->yaw), 0, -sinf(player->yaw)};
    *velocity = colli_vec3_scale(player_gaze(player), SWIM_SPEED * controls.forward);
    *velocity = along(*velocity, right, SWIM_SPEED * controls.right);
    if (controls.forward == 0) velocity->y = -SINK_SPEED;
    if (controls.rise) velocity->y = SWIM_SPEED;
    if (controls.forward > 0 && report->flags & COLLI_ON_WALL && !is_in_liquid(level, player->head))
        player->leap_ticks = LEAP_TICKS;
    return true;
}
