/* A scene on the viewer's page: each object on the layer of its role, under its name. */
#include "tool/common/report.h"
#include "tool/viewer/view.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Geometry is drawn once in its own space, however often it is placed. */
static uint32_t collider_mesh(page *p, const colli_collider *c)
{
    const colli_pen pen = page_pen(p, !c->geometry || is_drawn_with_lines(c->geometry));
    if (!c->geometry) {
        require(colli_debug_shape(&c->shape, &(colli_vec3){0, 0, 0}, &pen), "drawing");
        return page_mesh(p);
    }
    uint32_t *known = page_memo(p, &c->geometry, sizeof(const colli_geometry *));
    if (!*known) {
        require(colli_debug_geometry(c->geometry, NULL, &pen), "drawing");
        *known = page_mesh(p);
    }
    return *known;
}

static void show_object(page *p, const colli_world *world, const colli_scene_object *o)
{
    static const page_layer layers[] = {[COLLI_ROLE_POINT] = LAYER_POINTS,
                                        [COLLI_ROLE_STILL] = LAYER_LEVEL,
                                        [COLLI_ROLE_MOVING] = LAYER_MOVERS,
                                        [COLLI_ROLE_TRIGGER] = LAYER_TRIGGERS,
                                        [COLLI_ROLE_LIQUID] = LAYER_LIQUIDS};
    for (uint32_t i = 0; i < o->id_count; i++) {
        colli_collider c;
        require(colli_world_get(world, o->ids[i], &c), "drawing");
        bool is_odd_trigger = c.flags & COLLI_COLLIDER_TRIGGER && o->role < COLLI_ROLE_TRIGGER;
        page_place(p, o->ids[i], is_odd_trigger ? LAYER_TRIGGERS : layers[o->role],
                   collider_mesh(p, &c), &c.placement);
    }
    if (!o->index) return;
    char label[256];
    if (!snprintf(label, sizeof label, "%s%s%s", o->class_name,
                  *o->class_name && *o->name ? " " : "", o->name))
        snprintf(label, sizeof label, "object %" PRIu32, o->index);
    page_word(p, page_text(p, label));
    page_word(p, layers[o->role]);
    page_vec(p, object_centre(o));
    page_word(p, o->index);
    page_word(p, o->id_count);
    for (uint32_t i = 0; i < o->id_count; i++) page_id(p, o->ids[i]);
    page_record(p, PAGE_LABEL);
}

void show_scene(page *p, const level *l)
{
    colli_world *world;
    require(colli_world_create(NULL, NULL, &world), "drawing");
    require(colli_scene_add(l->scene, world, NULL, NULL, 0), "drawing");
    uint32_t count;
    colli_scene_object *objects = scene_objects(l->scene, &count);
    for (uint32_t i = 0; i < count; i++) show_object(p, world, &objects[i]);
    free(objects);
    colli_scene_remove(l->scene);
    colli_world_destroy(world);

    const colli_aabb bounds = level_bounds(l);
    const colli_vec3 size = colli_vec3_sub(bounds.max, bounds.min);
    if (*l->baked.tally) page_fact(p, l->parts, "%" PRIu32, l->part_count);
    page_fact(p, "objects", "%" PRIu32, count);
    page_lengths(p, "size", (float[]){size.x, size.y, size.z}, 3);
}
