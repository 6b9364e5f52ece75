/* Makes every kind of call on bytes that may be forged, and aborts at an impossible answer. */
#ifndef COLLI_TESTS_USE_SCENE_H
#define COLLI_TESTS_USE_SCENE_H

#include <colli/scene.h>
#include <stdlib.h>
#include <string.h>

static void use_text(const char *text, const void *bytes, size_t size)
{
    const char *start = bytes;
    if (!text || (*text && (text < start || text + strlen(text) >= start + size))) abort();
}

static void use_object(colli_scene *scene, const colli_world *world, const colli_scene_object *o,
                       const void *bytes, size_t size)
{
    const char *key;
    float numbers[3];
    use_text(o->name, bytes, size);
    use_text(o->class_name, bytes, size);
    for (uint32_t nth = 0; nth < 8 && (key = colli_scene_key(scene, o->index, nth)); nth++) {
        use_text(colli_scene_text(scene, o->index, key), bytes, size);
        if (colli_scene_numbers(scene, o->index, key, numbers, 3) < 0) abort();
    }
    if (!o->id_count || !o->ids[0]) return;
    const colli_vec3 move = {0.1f, -300, -200},
                     from = colli_vec3_along(o->placement.position, move, -0.1f);
    colli_hit hit;
    colli_scene_move(scene, o->index, &o->placement);
    if (colli_world_ray(world, &from, &move, NULL, &hit) > 0)
        use_text(colli_scene_material(scene, &hit), bytes, size);
}

/* Returns what loading did. */
static colli_status use_scene(const void *bytes, size_t size)
{
    colli_scene *scene;
    colli_world *world;
    const colli_status status = colli_scene_load(bytes, size, NULL, &scene);
    if (status < 0) return status;
    if (colli_world_create(NULL, NULL, &world) < 0) abort();
    colli_scene_add(scene, world, NULL, NULL, 0);
    const uint32_t count = (uint32_t)colli_scene_find(scene, NULL, NULL, NULL, 0);
    for (uint32_t i = 0; i < count; i++) {
        colli_scene_object object;
        if (colli_scene_get(scene, i, &object) < 0) abort();
        use_object(scene, world, &object, bytes, size);
    }
    colli_scene_destroy(scene);
    colli_world_destroy(world);
    return status;
}

#endif
