/* Puts a scene's colliders into a world, moves them, and takes them out. */
#include "scene/scene.h"

#include "world/keys.h"
#include "world/owners.h"

colli_collider colli_scene_collider(const colli_scene *scene, const scene_collider *stored)
{
    return (colli_collider){
        .geometry = stored->geometry ? scene->loaded[stored->geometry - 1].handle : NULL,
        .shape = {.points = scene->pool + stored->points,
                  .point_count = stored->point_count,
                  .kind = stored->shape_kind,
                  .half = stored->half},
        .material = stored->material,
        .flags = stored->flags};
}

/* Applies `inner`, then `outer`. The outer scale must be uniform, as a transform cannot shear. */
static colli_status compose(const colli_transform *inner, const colli_transform *outer,
                            colli_transform *both)
{
    TRY(colli_transform_to_world(outer, &inner->position, &both->position));
    vec3 scale = outer->scale;
    if (scale.x < 0) return COLLI_ERROR_NEGATIVE;
    if (scale.x != scale.y || scale.x != scale.z) return COLLI_ERROR_DEGENERATE;
    both->scale = v_scale(inner->scale, scale.x > 0 ? scale.x : 1);
    return colli_quat_combine(&inner->rotation, &outer->rotation, &both->rotation);
}

colli_status colli_scene_home(const colli_scene *scene, uint32_t index, colli_transform *home)
{
    const scene_object *o = &scene->objects[index];
    const colli_transform drawn = {o->position, o->rotation, {1, 1, 1}};
    return compose(&drawn, &scene->place.placement, home);
}

static colli_status add_object(colli_scene *scene, uint32_t index, const colli_scene_options *how)
{
    const scene_object *o = &scene->objects[index];
    colli_transform home;
    TRY(colli_scene_home(scene, index, &home));
    for (uint32_t i = o->first_collider; i < o->first_collider + o->collider_count; i++) {
        colli_collider made = colli_scene_collider(scene, &scene->colliders[i]);
        made.layers = made.flags ? how->trigger_layers : how->layers;
        TRY(compose(&scene->colliders[i].placement, &home, &made.placement));
        made.key = how->key, made.key_index = how->key ? i : 0;
        TRY(colli_world_add(scene->place.world, &made, &scene->ids[i]));
        collider *added = &scene->place.world->colliders[slot_of(scene->ids[i])];
        added->owner = &scene->owner, added->link = i;
    }
    return COLLI_OK;
}

colli_status colli_scene_add(colli_scene *scene, colli_world *world,
                             const colli_scene_options *options, colli_id *ids, uint32_t capacity)
{
    if (!scene || !world || (capacity && !ids)) return COLLI_ERROR_NULL;
    if (scene->place.world) return COLLI_ERROR_IN_USE;
    colli_scene_options how = {.layers = 0};
    if (options) how = *options;
    TRY(CHECK_RESERVED(&how));
    for (uint32_t i = 0; i < scene->counts.collider_count; i++)
        if (colli_key_holder(world, how.key, i)) return COLLI_ERROR_IN_USE;
    colli_world_reserve(world, scene->counts.collider_count);
    if (scene->listed_in != world) unlist_owner(&scene->owner);
    list_owner(world, &scene->owner);
    scene->listed_in = world;
    scene->place = (owner_place){world, how.placement};
    uint32_t count = scene->counts.object_count;
    for (uint32_t i = 0; i < count; i++) {
        colli_status status = add_object(scene, i, &how);
        if (status >= 0) continue;
        colli_scene_remove(scene);
        return status;
    }
    for (uint32_t i = 0; i < count && i < capacity; i++)
        ids[i] =
            scene->objects[i].collider_count ? scene->ids[scene->objects[i].first_collider] : 0;
    return (colli_status)count;
}

/* Removes in reverse order, so that adding the scene again gives it the same slots. */
colli_status colli_scene_remove(colli_scene *scene)
{
    if (!scene) return COLLI_ERROR_NULL;
    colli_world *world = scene->place.world;
    for (uint32_t i = scene->counts.collider_count; i--; scene->ids[i] = 0)
        if (scene->ids[i]) colli_world_remove(world, scene->ids[i]);
    /* Once a snapshot may bring the scene back, it stays listed, so the world knows it exists. */
    if (world && !world->was_saved) unlist_owner(&scene->owner);
    scene->place = (owner_place){.world = NULL};
    return COLLI_OK;
}

/* Validates a placement without applying it, so that an object is never left half moved. */
static colli_status check_move(const colli_scene *scene, uint32_t i, const colli_transform *placed)
{
    colli_collider now;
    colli_aabb bounds;
    TRY(colli_world_get(scene->place.world, scene->ids[i], &now));
    return now.geometry ? colli_geometry_bounds(now.geometry, placed, &bounds)
                        : colli_transform_to_world(placed, &placed->position, &bounds.min);
}

colli_status colli_scene_move(colli_scene *scene, uint32_t index, const colli_transform *placement)
{
    if (!scene) return COLLI_ERROR_NULL;
    if (index >= scene->counts.object_count) return COLLI_ERROR_INDEX;
    if (!scene->place.world) return COLLI_ERROR_STALE_ID;
    const scene_object *o = &scene->objects[index];
    colli_transform outer = {.position = {0, 0, 0}}, placed;
    if (placement) outer = *placement;
    /* Check every collider in one pass, and move them in a second. A single move checks itself. */
    for (int checked = o->collider_count == 1; checked < 2; checked++)
        for (uint32_t i = o->first_collider; i < o->first_collider + o->collider_count; i++) {
            TRY(compose(&scene->colliders[i].placement, &outer, &placed));
            TRY(checked ? colli_world_move(scene->place.world, scene->ids[i], &placed)
                        : check_move(scene, i, &placed));
        }
    return COLLI_OK;
}
