/* Draws a world's colliders, hits and slides. */
#include "debug/canvas.h"
#include "slide/mover.h"
#include "world/observer.h"

/* Draws a collider. If `only` is set, draws just the part that it names. */
static colli_status draw_collider(const colli_collider *given, const colli_hit *only,
                                  const colli_pen *pen)
{
    canvas c;
    convex solid;
    uint32_t colour = given->geometry ? COLLI_COLOUR_GEOMETRY : COLLI_COLOUR_SHAPE;
    if (given->flags & COLLI_COLLIDER_TRIGGER) colour = COLLI_COLOUR_TRIGGER;
    TRY(colli_canvas_start(&c, pen, &given->placement, only ? COLLI_COLOUR_CONTACT : colour));
    if (given->geometry) {
        colli_canvas_geometry(&c, given->geometry, only);
    } else {
        TRY(colli_read_shape(&given->shape, &solid));
        colli_canvas_solid(&c, &solid);
    }
    return COLLI_OK;
}

colli_status colli_debug_collider(const colli_collider *given, const colli_pen *pen)
{
    if (!given) return COLLI_ERROR_NULL;
    return draw_collider(given, NULL, pen);
}

static void draw_by_id(const colli_world *world, colli_id id, const colli_hit *only,
                       const colli_pen *pen)
{
    colli_collider given;
    if (colli_world_get(world, id, &given) == COLLI_OK) draw_collider(&given, only, pen);
}

colli_status colli_debug_world(const colli_world *world, uint32_t layers, const colli_pen *pen)
{
    canvas c;
    if (!world) return COLLI_ERROR_NULL;
    TRY(colli_canvas_start(&c, pen, NULL, 0));
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const collider *each = &world->colliders[slot];
        if (each->layers & (layers ? layers : UINT32_MAX) &&
            canvas_boxes_touch(each->bounds, c.region))
            draw_by_id(world, world_id(world, slot + 1), NULL, pen);
    }
    return COLLI_OK;
}

/* Draws a cross in the contact plane, and an arrow along the normal. */
static void draw_marker(const canvas *c, vec3 point, vec3 normal)
{
    float length = c->pen.normal_length;
    vec3 tip = v_along(point, normal, length), neck = v_along(point, normal, 0.8f * length);
    vec3 across = v_scale(colli_perpendicular(normal), 0.1f * length);
    colli_canvas_line(c, point, tip);
    for (int i = 0; i < 4; i++, across = v_cross(normal, across)) {
        colli_canvas_line(c, point, v_add(point, across));
        colli_canvas_line(c, tip, v_along(neck, across, 0.6f));
    }
}

colli_status colli_debug_hit(const colli_world *world, const colli_hit *hit, const colli_pen *pen)
{
    canvas c;
    if (!hit) return COLLI_ERROR_NULL;
    TRY(check_vec(hit->point));
    TRY(check_vec(hit->normal));
    TRY(colli_canvas_start(&c, pen, NULL, COLLI_COLOUR_CONTACT));
    if (world) draw_by_id(world, hit->collider, hit, pen);
    if (c.pen.normal_length > 0 && !v_is_zero(hit->normal))
        draw_marker(&c, hit->point, colli_unit(hit->normal));
    return COLLI_OK;
}

typedef struct path_painter {
    sweep_watcher base;
    canvas c;
} path_painter;

static void paint_sweep(const mover *m, vec3 from, vec3 move, float fraction, const contact *hit)
{
    const path_painter *painter = (const path_painter *)m->watcher;
    const vec3 start = v_add(m->origin, from);
    (void)hit;
    colli_canvas_line(&painter->c, start, v_along(start, move, fraction));
}

colli_status colli_debug_slide(const colli_world *world, const colli_shape *shape,
                               colli_vec3_in from, colli_vec3_in move,
                               const colli_slide_options *options, const colli_pen *pen)
{
    path_painter painter = {.base = {paint_sweep}};
    if (!world) return COLLI_ERROR_NULL;
    TRY(colli_canvas_start(&painter.c, pen, NULL, COLLI_COLOUR_PATH));
    /* Watch a copy of the world's struct, so that other threads and a recorder see nothing. */
    world_observer observer = {.begin = observe_no_call, .watcher = &painter.base};
    colli_world watched = *world;
    watched.observer = &observer;

    colli_slide_result result;
    convex body;
    TRY(colli_read_shape(shape, &body));
    vec3 to;
    colli_status status = colli_world_slide(&watched, shape, from, move, options, &to, &result);
    TRY(status);
    for (uint32_t i = 0; i < result.contact_count; i++)
        colli_debug_hit(world, &result.contacts[i], pen);
    painter.c.place.origin = to;
    colli_canvas_solid(&painter.c, &body);
    return status;
}
