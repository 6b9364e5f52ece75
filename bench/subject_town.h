/* What the town asks of a collision library: a game's whole tick, through the library's own world.
 * A subject that takes part also exports `subject_describe_town`. Units are as in subject.h. */
#ifndef SUBJECT_TOWN_H
#define SUBJECT_TOWN_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TOWN_TICK (1.0f / 60)
#define TOWN_GRAVITY 20.0f
#define TOWN_RADIUS 0.3f /* of the capsule that walks, and that is swept */
#define TOWN_HEIGHT 1.8f
#define TOWN_STEP_HEIGHT 0.35f

typedef struct town_box {
    float centre[3], half[3];
    float rotation[4]; /* x, y, z, w */
} town_box;

/* The arrays outlive the town. */
typedef struct town_plan {
    const float *xyz;
    const uint32_t *indices;
    uint32_t vertex_count, triangle_count;
    const town_box *boxes; /* The first `door_count` will move. */
    uint32_t box_count, door_count;
    const float *homes; /* each walker's centre at first */
    uint32_t walker_count;
    int32_t solid; /* whether walkers block casts and each other */
} town_plan;

/* There is one town at a time. */
typedef struct subject_town {
    void *(*create)(const town_plan *plan);
    void (*destroy)(void *town);
    void (*move_door)(void *town, uint32_t door, const town_box *box);
    void (*place_walker)(void *town, uint32_t walker, const float centre[3]);
    void (*walk)(void *town, uint32_t walker, const float velocity[3], float centre[3]);
    /* Each returns whether it hit. */
    int (*ray)(void *town, const float from[3], const float move[3]);
    int (*sweep)(void *town, const float from[3], const float move[3]);
} subject_town;

const subject_town *subject_describe_town(void);

#ifdef __cplusplus
}
#endif

#endif
