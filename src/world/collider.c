#include "world/collider.h"

#define COLLIDER_FLAGS                                                                             \
    (COLLI_COLLIDER_TRIGGER | COLLI_COLLIDER_ONE_WAY | COLLI_COLLIDER_NO_WALK |                    \
     COLLI_COLLIDER_NO_STEP)

static colli_shape shape_of(const collider *c)
{
    if (c->geometry) return (colli_shape){.points = NULL};
    return (colli_shape){.points = c->point_count ? c->points : NULL,
                         .point_count = c->point_count,
                         .point_stride = c->point_count ? sizeof(vec3) : 0,
                         .kind = c->shape_kind,
                         .half = c->as.shape.half,
                         .rotation = c->as.shape.rotation};
}

static colli_status bound_solid(collider *c, const convex *solid)
{
    const colli_aabb own = colli_convex_bounds(solid);
    return colli_place_bounds(&own, &(frame){.origin = c->placement.position, .plain = true},
                              &c->bounds);
}

static colli_status place_shape(collider *c, const colli_shape *shape, const frame *place)
{
    convex solid;
    TRY(colli_read_shape(shape, &solid));
    if (!place->plain) {
        const vec3 stretch = v_abs(place->scale);
        const colli_aabb own = colli_convex_bounds(&solid);
        /* An unevenly scaled capsule is not a capsule, nor any other shape that colli supports. */
        if (shape->kind == COLLI_SHAPE_CAPSULE &&
            v_smallest(stretch) * (1 + SHEAR_LIMIT) < v_largest(stretch))
            return COLLI_ERROR_KIND;
        TRY(colli_place_bounds(&own, place, &c->bounds));
        colli_convex_turn(&solid, place);
        TRY(colli_convex_check_kind(&solid));
    }
    c->shape_kind = (uint8_t)shape->kind;
    c->solid_kind = (uint8_t)solid.kind;
    c->point_count = solid.point_count;
    c->as.shape.half = shape->half;
    c->as.shape.rotation = shape->rotation;
    c->as.shape.radius = solid.radius;
    memcpy(c->as.shape.axes, solid.axes, sizeof solid.axes);
    return bound_solid(c, &solid);
}

static colli_status place_with_shape(collider *c, const colli_transform *placement,
                                     const colli_shape *shape)
{
    frame place;
    TRY(colli_read_frame(placement, &place));
    c->placement = placement ? *placement : (colli_transform){0};
    c->placement.scale = place.scale;
    colli_quat *q = &c->placement.rotation;
    if (v_is_zero(v_make(q->x, q->y, q->z))) q->w = 1;
    if (c->flags & COLLI_COLLIDER_ONE_WAY)
        c->world_front = colli_frame_normal(&place, colli_unit(c->front));
    if (!c->geometry) return place_shape(c, shape, &place);
    c->as.place = place;
    return colli_place_bounds(&c->geometry->bounds, &place, &c->bounds);
}

colli_status colli_collider_place(collider *c, const colli_transform *placement)
{
    const colli_shape shape = shape_of(c);
    return place_with_shape(c, placement, &shape);
}

void colli_collider_translate(collider *c, vec3 position)
{
    c->placement.position = position;
    if (c->geometry) {
        c->as.place.origin = position;
        colli_place_bounds(&c->geometry->bounds, &c->as.place, &c->bounds);
        return;
    }
    convex solid;
    collider_solid(c, v_splat(0), &solid);
    bound_solid(c, &solid);
}

COLD colli_status colli_collider_read(const colli_collider *given, collider *c)
{
    if (given->flags & ~(uint32_t)COLLIDER_FLAGS) return COLLI_ERROR_OPTION;
    TRY(check_vec(given->front));
    TRY(check_vec(given->surface_velocity));
    *c = (collider){.geometry = given->geometry,
                    .layers = given->layers ? given->layers : 1,
                    .flags = (uint8_t)given->flags,
                    .in_use = true,
                    .material = given->material,
                    .key = given->key,
                    .key_index = given->key_index,
                    .front = given->front,
                    .surface_velocity = given->surface_velocity,
                    .conveyor_materials = given->conveyor_materials,
                    .user = given->user};
    if (v_is_zero(c->front)) c->front.y = 1;
    return place_with_shape(c, &given->placement, &given->shape);
}

COLD void colli_collider_write(const collider *c, colli_collider *given)
{
    *given = (colli_collider){.geometry = c->geometry,
                              .user = c->user,
                              .shape = shape_of(c),
                              .placement = c->placement,
                              .front = c->front,
                              .layers = c->layers,
                              .material = c->material,
                              .flags = c->flags,
                              .key = c->key,
                              .key_index = c->key_index,
                              .surface_velocity = c->surface_velocity,
                              .conveyor_materials = c->conveyor_materials};
}

vec3 colli_conveyor_velocity(const collider *c, uint32_t material)
{
    frame place;
    if (v_is_zero(c->surface_velocity) ||
        (c->conveyor_materials && !(c->conveyor_materials & material)))
        return v_splat(0);
    colli_read_frame(&c->placement, &place);
    return axes_combine(place.axes, c->surface_velocity);
}
