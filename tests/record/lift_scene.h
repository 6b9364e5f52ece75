/* Two solid characters ride a lift, one on the other's head, and a third walks into them at the
 * top. It uses nothing that came after 1.0.0, which recorded it as lift-1.0.0.colrec. */
#ifndef COLLI_TESTS_LIFT_SCENE_H
#define COLLI_TESTS_LIFT_SCENE_H

#include <colli/colli.h>

enum { LIFT_TICKS = 16, LIFT_CHARACTERS = 3 };

/* The recording starts after the characters are made. */
static void record_lift_scene(const colli_recorder_options *options)
{
    const colli_shape body = colli_shape_box(0.3f, 0.9f, 0.3f), slab = colli_shape_box(1, 0.5f, 1);
    const colli_vec3 starts[LIFT_CHARACTERS] = {
        {0.5f, 0.905f, 0}, {0.5f, 2.71f, 0}, {1.8f, 1.905f, 0}};
    const colli_character_options solid = {.layers = 1};
    colli_transform lift = {.position = {0, -0.5f, 0}};
    colli_character *characters[LIFT_CHARACTERS];
    colli_recorder *recorder;
    colli_world *world;
    colli_id id;
    colli_world_create(NULL, NULL, &world);
    colli_world_add(world, &(colli_collider){.shape = slab, .placement = lift}, &id);
    colli_world_add(world, &(colli_collider){.shape = slab, .placement.position = {2.01f, 0.5f, 0}},
                    NULL);
    for (int i = 0; i < LIFT_CHARACTERS; i++)
        colli_character_create(world, &body, &starts[i], &solid, NULL, &characters[i]);
    colli_recorder_create(world, options, NULL, &recorder);
    for (int tick = 0; tick < LIFT_TICKS; tick++) {
        if (tick > 0 && tick <= 10) lift.position.y += 0.1f;
        colli_world_move(world, id, &lift);
        for (int i = 0; i < LIFT_CHARACTERS; i++) {
            const colli_vec3 velocity = {i == 2 ? -1.0f : 0.0f, 0, 0};
            colli_character_walk(characters[i], &velocity, 0, 10, 0.05f, 0, NULL);
        }
        colli_recorder_tick(recorder);
    }
    colli_recorder_destroy(recorder);
    for (int i = 0; i < LIFT_CHARACTERS; i++) colli_character_destroy(characters[i]);
    colli_world_destroy(world);
}

#endif
