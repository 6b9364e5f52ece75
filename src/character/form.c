/* The form of a body: its shape, how that is turned, and the collider that follows it. */
#include "character/form.h"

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
    if (!colli_hull_has_volume(&solid)) return COLLI_ERROR_DEGENERATE;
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
    const compound *boxes = &store->compound;
    if (boxes->parts != kept->compound.parts)
        colli_release(&b->allocator, boxes->parts, boxes->part_count, sizeof *boxes->parts);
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

void colli_body_measure(body *b)
{
    walk_limits *limits = &b->walker.limits;
    const mover *m = &b->walker.mover;
    const vec3 ahead = colli_perpendicular(m->up), side = v_cross(m->up, ahead);
    const vec3 to_slope = v_along(v_scale(m->up, -limits->slope_cosine), ahead, limits->slope_sine);
    limits->feet_depth = colli_mover_extent(m, v_neg(m->up));
    limits->stride =
        STRIDE_FRACTION * f_min(colli_mover_half_size(m, ahead), colli_mover_half_size(m, side));
    limits->max_touch_height = limits->feet_depth + v_dot(colli_mover_support(m, to_slope), m->up);
    forget_surroundings(b);
}

colli_status colli_body_take_form(body *b, const body_form *form)
{
    const colli_shape shape = colli_form_shape(b, form);
    mover *m = &b->walker.mover;
    if (form->kind == FORM_BOXES) {
        if (!b->store.compound.boxes) return COLLI_ERROR_KIND;
        b->thinnest = b->store.compound.take(&b->store.compound, shape.rotation, m);
        const colli_aabb *bounds = &b->store.compound.boxes->bounds;
        b->default_skin = colli_default_skin(v_scale(v_sub(bounds->max, bounds->min), 0.5f));
    } else {
        convex solid;
        vec3 axes[3];
        if (form->kind == COLLI_SHAPE_HULL && !shape.points) return COLLI_ERROR_KIND;
        TRY(colli_read_shape(&shape, &solid));
        const colli_aabb bounds = colli_convex_bounds(&solid);
        if (!has_size(v_sub(bounds.max, bounds.min))) return COLLI_ERROR_DEGENERATE;
        colli_mover_set_body(m, &solid);
        colli_quat_axes(shape.rotation, axes);
        const vec3 half = {colli_mover_half_size(m, axes[0]), colli_mover_half_size(m, axes[1]),
                           colli_mover_half_size(m, axes[2])};
        b->thinnest = v_smallest(half);
        b->default_skin = colli_default_skin(half);
    }
    m->up = form->up;
    b->state.form = *form;
    colli_body_measure(b);
    colli_body_use_scene(b, NULL);
    return COLLI_OK;
}

colli_status colli_body_shape_collider(body *b, bool set_layers)
{
    colli_world *world = b->world;
    const collider *old = colli_world_find(world, b->collider);
    if (old && character_of(old) != b->character) old = NULL;
    if (!old && !(set_layers && b->options.layers)) return COLLI_OK;
    colli_collider given = {.layers = 0};
    if (old) colli_collider_write(old, &given);
    const bool boxes = b->state.form.kind == FORM_BOXES;
    given.shape = colli_form_shape(b, &b->state.form);
    given.geometry = boxes ? b->store.compound.boxes : NULL;
    given.placement.position = b->position;
    given.placement.rotation = boxes ? given.shape.rotation : (colli_quat){0, 0, 0, 1};
    if (set_layers) given.layers = b->options.layers, given.key = b->options.key;
    TRY(old ? colli_world_set(world, b->collider, &given)
            : colli_world_add(world, &given, &b->collider));
    b->view.ignored = slot_of(b->collider) + 1;
    colli_world_attach_body(world, b->collider, (collider_owner *)(void *)b->character,
                            given.layers, BOX_TOUCH_SEARCH * b->options.skin);
    return COLLI_OK;
}

void colli_body_adopt_collider(body *b, colli_id id)
{
    if (b->collider) colli_world_remove(b->world, b->collider);
    b->collider = id;
    colli_world_attach_body(b->world, id, (collider_owner *)(void *)b->character,
                            b->world->colliders[slot_of(id)].layers, 0);
}
