/* The form of a body: its shape, how that is turned, and the collider that follows it. */
#include "character/form.h"

/* A hull that is thinner than this fraction of its length has no volume, but for rounding. */
#define FLAT_HULL 1e-4f

colli_shape colli_form_shape(const body *b, const body_form *form)
{
    colli_shape shape = colli_shape_make(form->kind, form->half.x, form->half.y, form->half.z);
    colli_quat yaw = {0, 0, 0, 1};
    shape.rotation = form->rotation;
    if (f_abs(form->yaw) > 0) {
        colli_sin_cos(0.5f * form->yaw, &yaw.y, &yaw.w);
        colli_quat_combine(&form->rotation, &yaw, &shape.rotation);
    }
    colli_quat_combine(&shape.rotation, &form->upright, &shape.rotation);
    if (form->kind == COLLI_SHAPE_HULL) {
        shape.points = b->store.points;
        shape.point_count = b->store.point_count;
    }
    return shape;
}

/* Measures a hull's thickness across the plane of three points that lie far apart. */
COLD static bool has_volume(const convex *hull)
{
    vec3 sides[2] = {{0, 0, 0}, {0, 0, 0}};
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 1; i < hull->point_count; i++) {
            vec3 offset = v_sub(hull_point(hull, i), hull_point(hull, 0));
            if (side) offset = v_cross(offset, colli_unit(sides[0]));
            if (v_length(sides[side]) < v_length(offset)) sides[side] = offset;
        }
    const vec3 normal = axes_combine(hull->axes, colli_unit(sides[1]));
    return FLAT_HULL * v_length(sides[0]) <
           colli_convex_extent(hull, normal) + colli_convex_extent(hull, v_neg(normal));
}

colli_status colli_form_set_shape(body *b, body_form *form, const colli_shape *shape)
{
    convex solid;
    TRY(colli_read_shape(shape, &solid));
    if (shape->kind == COLLI_SHAPE_TRIANGLE) return COLLI_ERROR_KIND;
    TRY(check_vec(shape->half));
    form->kind = shape->kind;
    form->half = shape->half;
    form->rotation = shape->rotation;
    if (check_general_shapes() < 0 || shape->kind != COLLI_SHAPE_HULL) return COLLI_OK;
    if (!has_volume(&solid)) return COLLI_ERROR_DEGENERATE;
    vec3 *points = colli_allocate(&b->allocator, solid.point_count, sizeof *points);
    if (!points) return COLLI_ERROR_MEMORY;
    for (uint32_t i = 0; i < solid.point_count; i++) points[i] = hull_point(&solid, i);
    b->store.points = points;
    b->store.point_count = solid.point_count;
    return COLLI_OK;
}

void colli_store_release(const body *b, const body_store *store, const body_store *kept)
{
    if (store->points != kept->points)
        colli_release(&b->allocator, store->points, store->point_count, sizeof *store->points);
    if (store->parts != kept->parts)
        colli_release(&b->allocator, store->parts, store->part_count, sizeof *store->parts);
}

/* Takes the shortest turn from the last up, so that a box does not spin as up changes. */
colli_status colli_form_set_up(body_form *form, vec3 up)
{
    if (v_is_zero(up)) return COLLI_ERROR_DEGENERATE;
    up = colli_unit(up);
    vec3 between = v_add(form->up, up);
    between = v_l1_norm(between) < CREASE_SINE ? colli_perpendicular(up) : colli_unit(between);
    vec3 axis = v_cross(form->up, between);
    const colli_quat turn = {axis.x, axis.y, axis.z, v_dot(form->up, between)};
    form->up = up;
    return colli_quat_combine(&form->upright, &turn, &form->upright);
}

static const convex *outermost_part(const body *b, vec3 direction)
{
    const convex *best = b->parts;
    for (const convex *part = best + 1; part < b->parts + b->part_count; part++)
        if (colli_convex_extent(best, direction) < colli_convex_extent(part, direction))
            best = part;
    return best;
}

float colli_body_extent(const body *b, vec3 direction)
{
    return colli_convex_extent(outermost_part(b, direction), direction);
}

float colli_body_half_size(const body *b, vec3 direction)
{
    return 0.5f * (colli_body_extent(b, direction) + colli_body_extent(b, v_neg(direction)));
}

void colli_body_measure(body *b)
{
    walk_limits *limits = &b->walker.limits;
    const vec3 up = b->walker.mover.up, ahead = colli_perpendicular(up), side = v_cross(up, ahead);
    const vec3 to_slope = v_along(v_scale(up, -limits->slope_cosine), ahead, limits->slope_sine);
    const vec3 touch = colli_convex_support(outermost_part(b, to_slope), to_slope);
    limits->feet_depth = colli_body_extent(b, v_neg(up));
    limits->stride =
        STRIDE_FRACTION * f_min(colli_body_half_size(b, ahead), colli_body_half_size(b, side));
    limits->bulge = limits->feet_depth + v_dot(touch, up);
    forget_surroundings(b);
}

colli_status colli_body_take_form(body *b, const body_form *form)
{
    const colli_shape shape = colli_form_shape(b, form);
    if (form->kind == FORM_BOXES) {
        if (!b->store.boxes) return COLLI_ERROR_KIND;
        b->store.turn_parts(b, shape.rotation);
    } else {
        convex solid;
        if (form->kind == COLLI_SHAPE_HULL && !shape.points) return COLLI_ERROR_KIND;
        TRY(colli_read_shape(&shape, &solid));
        const colli_aabb bounds = colli_convex_bounds(&solid);
        if (v_smallest(v_sub(bounds.max, bounds.min)) <= 2 / COLLI_MAX_COORDINATE)
            return COLLI_ERROR_DEGENERATE;
        vec3 axes[3];
        colli_quat_axes(shape.rotation, axes);
        colli_mover_set_body(&b->walker.mover, &solid);
        b->parts = &b->walker.mover.body;
        b->part_count = 1;
        b->thinnest = FLT_MAX;
        for (int i = 0; i < 3; i++)
            b->thinnest = f_min(b->thinnest, colli_body_half_size(b, axes[i]));
    }
    b->walker.mover.up = form->up;
    b->state.form = *form;
    colli_body_measure(b);
    colli_body_use_scene(b, NULL);
    return COLLI_OK;
}

colli_status colli_body_shape_collider(body *b, bool set_layers)
{
    colli_world *world = b->world;
    const collider *old = colli_world_find(world, b->collider);
    if (old && old->character != b->owner) old = NULL;
    if (!old && !(set_layers && b->options.layers)) return COLLI_OK;
    colli_collider given = old ? old->given : (colli_collider){.layers = 0};
    const bool boxes = b->state.form.kind == FORM_BOXES;
    given.shape = colli_form_shape(b, &b->state.form);
    given.geometry = boxes ? b->store.boxes : NULL;
    given.placement.position = b->position;
    given.placement.rotation = boxes ? given.shape.rotation : (colli_quat){0, 0, 0, 1};
    if (set_layers) given.layers = b->options.layers;
    TRY(old ? colli_world_set(world, b->collider, &given)
            : colli_world_add(world, &given, &b->collider));
    collider *own = &world->colliders[slot_of(b->collider)];
    b->view.ignored = slot_of(b->collider) + 1;
    world->body_reach = f_max(world->body_reach, BOX_TOUCH_SEARCH * b->options.skin);
    own->is_body = true;
    own->character = b->owner;
    own->given.layers = given.layers; /* On no layers, it keeps its id and blocks nobody. */
    colli_world_reindex(world, slot_of(b->collider));
    return COLLI_OK;
}
