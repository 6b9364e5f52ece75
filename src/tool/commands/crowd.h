/* Walkers that roam a level at random. Lengths are in the level's own units. */
#ifndef COLLI_TOOL_CROWD_H
#define COLLI_TOOL_CROWD_H

#include <colli/character.h>
#include <stdbool.h>

#define CROWD_TICK (1.0f / 60) /* seconds */

typedef struct crowd_rules {
    colli_shape body;
    colli_vec3 up;     /* along an axis */
    float metre;       /* in units */
    float step_height; /* zero for the character's default */
    uint32_t walker_count, seed;
    const colli_vec3 *starts; /* the level's own, which may be none */
    uint32_t start_count;
} crowd_rules;

typedef struct walker {
    colli_character *character;
    colli_vec3 velocity;
    colli_vec3 last_ground; /* where its centre was when it last stood */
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

/* False if the body fits nowhere on the ground. Either way, free the crowd. */
bool gather_crowd(crowd *c, colli_world *world, colli_aabb bounds, const crowd_rules *rules);
void free_crowd(crowd *c);

/* Picks what each walker does in the next tick, and then does it. */
void steer_crowd(crowd *c);
void move_crowd(crowd *c);

/* Whether it is wholly below the level. */
bool has_fallen_out(const crowd *c, const walker *w);

/* Puts it on the ground somewhere, as the same character. False if it finds no room. */
bool place_walker(crowd *c, walker *w);

#endif
