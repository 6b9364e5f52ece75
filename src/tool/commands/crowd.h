/* Walkers that roam a level at random. Lengths are in the level's own units. */
#ifndef COLLI_TOOL_CROWD_H
#define COLLI_TOOL_CROWD_H

#include <colli/character.h>
#include <stdbool.h>

#define CROWD_TICK (1.0f / 60) /* seconds */

typedef struct crowd_rules {
    colli_shape body;
    colli_vec3 up;     /* along an axis */
    float metre;       /* the length of a metre, in the level's units */
    float step_height; /* zero for the character's default */
    uint32_t walker_count, seed;
    const colli_vec3 *starts; /* the level's start points; there may be none */
    uint32_t start_count;
} crowd_rules;

typedef struct walker {
    colli_character *character;
    colli_vec3 velocity;
    colli_vec3 last_ground; /* its centre when it was last on the ground */
    uint32_t ticks_to_turn;
    float jump_speed;
} walker;

typedef struct crowd {
    crowd_rules rules;
    colli_world *world;
    colli_aabb bounds;
    walker *walkers;
    uint64_t random;
} crowd;

/* Spawns the walkers. False if the body fits nowhere on the ground. Free the crowd either way. */
bool gather_crowd(crowd *c, colli_world *world, colli_aabb bounds, const crowd_rules *rules);
void free_crowd(crowd *c);

/* steer_crowd() picks each walker's input for the next tick, and move_crowd() runs that tick. */
void steer_crowd(crowd *c);
void move_crowd(crowd *c);

/* Whether a walker is wholly below the level. */
bool has_fallen_out(const crowd *c, const walker *w);

/* Puts a walker on random ground, reusing its character if any. False if there is no room. */
bool place_walker(crowd *c, walker *w);

#endif
