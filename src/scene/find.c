/* Looks up a scene's objects, their keys, and the names of their materials. */
#include "scene/scene.h"

/* A null `wanted` matches any text. */
static bool text_matches(const char *text, const char *wanted)
{
    for (; wanted && (*text || *wanted); text++, wanted++)
        if (*text != *wanted) return false;
    return true;
}

colli_status colli_scene_get(const colli_scene *scene, uint32_t index, colli_scene_object *object)
{
    if (!scene || !object) return COLLI_ERROR_NULL;
    if (index >= scene->counts.object_count) return COLLI_ERROR_INDEX;
    const scene_object *o = &scene->objects[index];
    *object = (colli_scene_object){.name = scene->text + o->name,
                                   .class_name = scene->text + o->class_name,
                                   .ids = scene->ids + o->first_collider,
                                   .id_count = o->collider_count,
                                   .index = index,
                                   .role = o->role,
                                   .bounds = o->bounds};
    return colli_scene_home(scene, index, &object->placement);
}

colli_status colli_scene_find(const colli_scene *scene, const char *name, const char *class_name,
                              colli_scene_object *objects, uint32_t capacity)
{
    if (!scene || (capacity && !objects)) return COLLI_ERROR_NULL;
    uint32_t found = 0;
    for (uint32_t i = 0; i < scene->counts.object_count; i++) {
        const scene_object *o = &scene->objects[i];
        if (!text_matches(scene->text + o->name, name) ||
            !text_matches(scene->text + o->class_name, class_name))
            continue;
        if (found < capacity) colli_scene_get(scene, i, &objects[found]);
        found++;
    }
    return (colli_status)found;
}

/* Returns a collider's index in the scene plus one, or zero if it is not the scene's. An id that
 * the game has removed is still found, since a character reports leaving a removed trigger. */
static uint32_t collider_number(const colli_scene *scene, colli_id id)
{
    if (!scene->place.world || !id) return 0;
    const collider *c = colli_world_find(scene->place.world, id);
    if (c) return c->owner == &scene->owner ? c->link + 1 : 0;
    uint32_t number = scene->counts.collider_count;
    while (number && scene->ids[number - 1] != id) number--;
    return number;
}

colli_status colli_scene_find_collider(const colli_scene *scene, colli_id id,
                                       colli_scene_object *object)
{
    if (!scene) return COLLI_ERROR_NULL;
    uint32_t number = collider_number(scene, id);
    if (!number) return COLLI_MISS;
    TRY(colli_scene_get(scene, scene->colliders[number - 1].object, object));
    return COLLI_HIT;
}

static const scene_key *nth_key(const colli_scene *scene, uint32_t index, uint32_t nth)
{
    if (!scene || index >= scene->counts.object_count) return NULL;
    const scene_object *o = &scene->objects[index];
    return nth < o->key_count ? &scene->keys[o->first_key + nth] : NULL;
}

static const scene_key *named_key(const colli_scene *scene, uint32_t index, const char *name)
{
    for (uint32_t nth = 0;; nth++) {
        const scene_key *key = name ? nth_key(scene, index, nth) : NULL;
        if (!key || text_matches(scene->text + key->name, name)) return key;
    }
}

const char *colli_scene_key(const colli_scene *scene, uint32_t index, uint32_t nth)
{
    const scene_key *key = nth_key(scene, index, nth);
    return key ? scene->text + key->name : NULL;
}

const char *colli_scene_text(const colli_scene *scene, uint32_t index, const char *key)
{
    const scene_key *found = named_key(scene, index, key);
    return found ? scene->text + found->text : NULL;
}

colli_status colli_scene_numbers(const colli_scene *scene, uint32_t index, const char *key,
                                 void *numbers, uint32_t capacity)
{
    if (!scene || !key || (capacity && !numbers)) return COLLI_ERROR_NULL;
    if (index >= scene->counts.object_count) return COLLI_ERROR_INDEX;
    const scene_key *found = named_key(scene, index, key);
    if (!found) return 0;
    if (capacity > found->number_count) capacity = found->number_count;
    if (capacity) memcpy(numbers, scene->pool + found->numbers, capacity * sizeof(float));
    return (colli_status)found->number_count;
}

/* Names the face whose normal is nearest to `normal`. A surface is stored as a face count, and then
 * for each face a normal, in 10 bits an axis, and a name. */
static const char *surface_name(const colli_scene *scene, uint32_t surface, vec3 normal)
{
    const uint32_t words = scene->counts.pool_words;
    if (surface >= words || scene->pool[surface] > (words - surface - 1) / 2) return "";
    const char *name = "";
    float nearest = FLT_MAX;
    const uint32_t *face = scene->pool + surface + 1;
    for (uint32_t left = scene->pool[surface]; left--; face += 2) {
        vec3 stored = v_make((float)(face[0] & 1023), (float)(face[0] >> 10 & 1023),
                             (float)(face[0] >> 20 & 1023));
        vec3 error = v_sub(v_along(v_splat(512), normal, 511), stored);
        if (face[1] >= scene->text_size || v_length_squared(error) >= nearest) continue;
        nearest = v_length_squared(error);
        name = scene->text + face[1];
    }
    return name;
}

const char *colli_scene_material(const colli_scene *scene, const colli_hit *hit)
{
    uint32_t number = scene && hit ? collider_number(scene, hit->collider) : 0;
    colli_collider now;
    if (!number || colli_world_get(scene->place.world, hit->collider, &now) < 0) return NULL;
    uint32_t geometry = scene->colliders[number - 1].geometry, surface = hit->material >> 8;
    if (geometry && hit->part < scene->geometries[geometry - 1].brush_count)
        surface = scene->pool[scene->geometries[geometry - 1].surfaces + hit->part];
    vec3 normal = {0, 0, 0};
    colli_transform_to_local(&(colli_transform){.rotation = now.placement.rotation},
                             &hit->surface_normal, &normal);
    return surface_name(scene, surface, normal);
}
