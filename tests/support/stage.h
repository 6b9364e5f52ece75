/* A world with one character in it, for scenes that are played with each body and on both meshes
 * and shape colliders. Metres and seconds, +Y up, gravity 20, steps of 0.35, 60 ticks a second. */
#ifndef COLLI_TESTS_STAGE_H
#define COLLI_TESTS_STAGE_H

#include "support/solids.h"

#include <colli/character.h>
#include <math.h>
#include <stdbool.h>

#define DEGREES (3.14159265358979 / 180)
#define GRAVITY 20.0f
#define RESTING_GAP 0.02 /* the most that a player would not notice */

typedef struct stage {
    uint32_t kind; /* of the body */
    bool meshes;   /* solids become a mesh each, and not a box or a hull */
    colli_world *world;
    colli_geometry *geometries[512];
    uint32_t geometry_count;

    /* A scene may change these. */
    colli_shape body;
    colli_character_options options;
    colli_collider next; /* the flags, layers and material of what is added */
    colli_vec3 offset;   /* shifts the whole scene; other positions here leave it out */
    float dt;
    uint32_t flags;

    colli_character *extras[128];
    uint32_t extra_count;
    colli_character *character;
    const colli_character_report *report;
    colli_vec3 at, moved; /* its centre, and how the last tick changed that */
} stage;

#define SCENE(name)                                                                                \
    static void name##_on(stage *s);                                                               \
    static void name(void **state) { name##_on(*state); }                                          \
    static void name##_on(stage *s)

/* Entries for a list of cmocka tests. */
#define STAGED(name, body, solids, as_meshes)                                                      \
    {                                                                                              \
#name " (" #body ", " solids ")", name, stage_open, stage_close, &(stage)                  \
        {                                                                                          \
            .kind = COLLI_SHAPE_##body, .meshes = (as_meshes)                                      \
        }                                                                                          \
    }
#define WITH_BODY(name, body)                                                                      \
    STAGED(name, body, "shapes", false), STAGED(name, body, "meshes", true)
#define WITH_WALKERS(name) WITH_BODY(name, CAPSULE), WITH_BODY(name, BOX)
#define WITH_TALL_BODIES(name)                                                                     \
    WITH_WALKERS(name), WITH_BODY(name, CYLINDER), WITH_BODY(name, ELLIPSOID)
#define WITH_ALL_BODIES(name) WITH_TALL_BODIES(name), WITH_BODY(name, SPHERE)

#define assert_ok(call) assert_int_equal(call, COLLI_OK)
#define assert_reports(s, flag) assert_int_equal((s)->report->flags &(flag), flag)
#define assert_lacks(s, flag) assert_int_equal((s)->report->flags &(flag), 0)
#define assert_stands_at(s, height)                                                                \
    (assert_reports(s, COLLI_ON_GROUND),                                                           \
     assert_between(stage_feet(s), height, (height) + RESTING_GAP))

int stage_open(void **state);
int stage_close(void **state);

/* Empties the world, and keeps the settings. */
void stage_clear(stage *s);

/* 0.6 wide and 1.8 high; a sphere is 1 across. */
colli_shape standard_body(uint32_t kind);

colli_quat turn_about(colli_vec3_in axis, double radians);

/* A box between two corners. Its placement is its centre. */
colli_id stage_box(stage *s, double x0, double y0, double z0, double x1, double y1, double z1);
colli_id stage_solid(stage *s, const test_solid *solid);
colli_id stage_triangles(stage *s, const colli_vec3 *corners, uint32_t count);
colli_id stage_shape(stage *s, colli_shape shape, double x, double y, double z);

/* 200 across, with its top at y = 0. */
colli_id stage_floor(stage *s);

/* Unit cubes over x = 0 to 40: a floor at y = 0, and a wall 3 high at z = 1. */
void stage_cubes(stage *s);

/* A convex outline, counter-clockwise in x and y, over z = -50 to 50. */
#define stage_prism(s, ...)                                                                        \
    stage_outline(s, (const float[][2]){__VA_ARGS__},                                              \
                  sizeof((const float[][2]){__VA_ARGS__}) / sizeof(float[2]))
colli_id stage_outline(stage *s, const float outline[][2], uint32_t sides);

void stage_place(stage *s, colli_id id, double x, double y, double z);
void stage_turn(stage *s, colli_id id, colli_vec3_in axis, double radians);

/* Makes the character anew with its feet at a point; stage_stand() also lets it land. */
void stage_spawn(stage *s, double x, double feet, double z);
void stage_stand(stage *s, double x, double feet, double z);

/* One tick each. */
void stage_move(stage *s, double x, double y, double z);
void stage_jump(stage *s, double speed_x, double speed_z, double jump_speed);
void stage_walk(stage *s, double speed_x, double speed_z);

/* One tick of colli_character_slide(). Returns the velocity that it reports. */
colli_vec3 stage_slide(stage *s, colli_vec3 velocity);

/* Another character, which the stage destroys. */
colli_character *stage_extra(stage *s, colli_shape body, double x, double y, double z);

void stage_walk_for(stage *s, double speed_x, double speed_z, double seconds);

/* Brings `at` and `moved` up to date, after a call made directly. */
void stage_look(stage *s);

double stage_feet(const stage *s);
double length_of(colli_vec3 v);

#endif
