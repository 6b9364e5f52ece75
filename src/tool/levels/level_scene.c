/* What the commands ask of a loaded level, which may be a scene. */
#include "tool/common/matrix.h"
#include "tool/common/report.h"
#include "tool/common/text.h"
#include "tool/levels/level.h"
#include "tool/maps/map_contents.h"

#include <colli/debug.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

colli_vec3 object_centre(const colli_scene_object *object)
{
    const colli_aabb b = object->bounds;
    colli_vec3 centre = colli_vec3_scale(colli_vec3_add(b.min, b.max), 0.5f);
    require(colli_transform_to_world(&object->placement, &centre, &centre), object->name);
    return centre;
}

const char *role_name(uint32_t role)
{
    static const char *const names[] = {[COLLI_ROLE_POINT] = "point",
                                        [COLLI_ROLE_STILL] = "still",
                                        [COLLI_ROLE_MOVING] = "moving",
                                        [COLLI_ROLE_TRIGGER] = "trigger",
                                        [COLLI_ROLE_LIQUID] = "liquid"};
    return names[role];
}

colli_scene_object *scene_objects(const colli_scene *scene, uint32_t *count)
{
    *count = scene ? (uint32_t)colli_scene_find(scene, NULL, NULL, NULL, 0) : 0;
    colli_scene_object *objects = resize_or_fail(NULL, *count, sizeof *objects);
    if (scene) colli_scene_find(scene, NULL, NULL, objects, *count);
    return objects;
}

static void include_triangle(void *box, const colli_vec3 *corners, uint32_t colour)
{
    (void)colour;
    for (int i = 0; i < 3; i++) include_point(box, corners[i]);
}

/* Rotated geometry has loose bounds. If they stick out of the box, use its triangles instead. */
static void include_collider(colli_aabb *box, colli_collider c)
{
    colli_aabb own, both = *box;
    c.shape.rotation = c.placement.rotation;
    require(c.geometry ? colli_geometry_bounds(c.geometry, &c.placement, &own)
                       : colli_shape_bounds(&c.shape, &c.placement.position, &own),
            "the level");
    include_point(&both, own.min);
    include_point(&both, own.max);
    const colli_quat q = c.placement.rotation;
    if (!c.geometry || (q.x == 0 && q.y == 0 && q.z == 0)) *box = both;
    else if (memcmp(box, &both, sizeof both) != 0)
        colli_debug_collider(&c, &(colli_pen){.triangle = include_triangle, .user = box});
}

static colli_aabb scene_bounds(colli_scene *scene)
{
    colli_aabb box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    colli_world *world;
    require(colli_world_create(NULL, NULL, &world), "the level");
    require(colli_scene_add(scene, world, NULL, NULL, 0), "the level");
    colli_scene_object o;
    for (uint32_t index = 0; colli_scene_get(scene, index, &o) == COLLI_OK; index++)
        for (uint32_t i = 0; i < o.id_count; i++) {
            colli_collider c;
            require(colli_world_get(world, o.ids[i], &c), "the level");
            include_collider(&box, c);
        }
    colli_scene_remove(scene);
    colli_world_destroy(world);
    return box;
}

colli_aabb level_bounds(const level *l)
{
    colli_aabb box;
    if (l->scene) return scene_bounds(l->scene);
    require(colli_geometry_bounds(l->geometry, NULL, &box), "the level");
    return box;
}

void add_level(level *l, colli_world *world)
{
    if (l->scene) require(colli_scene_add(l->scene, world, NULL, NULL, 0), "the level");
    else
        require(colli_world_add(world, &(colli_collider){.geometry = l->geometry}, NULL),
                "the level");
    uint32_t count;
    colli_scene_object *objects = scene_objects(l->scene, &count);
    for (const colli_scene_object *o = objects; o < objects + count; o++)
        for (uint32_t i = 0; i < o->id_count; i++) {
            colli_collider collider;
            require(colli_world_get(world, o->ids[i], &collider), "the level");
            if (collider.flags & COLLI_COLLIDER_TRIGGER) colli_world_remove(world, o->ids[i]);
        }
    free(objects);
}

colli_vec3 *level_starts(const level *l, uint32_t *count)
{
    static const char *const names[] = {"*start*", "*spawn*", NULL};
    LIST(colli_vec3) starts = {0};
    colli_scene_object *objects = scene_objects(l->scene, count);
    for (const colli_scene_object *o = objects; o < objects + *count; o++) {
        bool is_start = *o->class_name ? is_start_class(o->class_name)
                                       : is_start_class(o->name) || matches_any(names, o->name);
        if (is_start && o->role == COLLI_ROLE_POINT) PUSH(starts, o->placement.position);
    }
    free(objects);
    *count = starts.count;
    return starts.items;
}
