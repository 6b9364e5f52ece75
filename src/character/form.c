/* A character's body: its shape, how that is turned, and the collider that follows it. */
#include "character/character.h"

/* Of its length: a hull that is thinner has no volume, but for rounding. */
#define FLAT_HULL 1e-4f

colli_shape colli_form_shape(const colli_character *c, const character_form *form)
{
    colli_shape shape = colli_shape_make(form->kind, form->half.x, form->half.y, form->half.z);
    colli_quat yaw = {0, 0, 0, 1};
    shape.rotation = form->rotation;
    if (f_less(0, f_abs(form->yaw))) {
        colli_sin_cos(0.5f * form->yaw, &yaw.y, &yaw.w);
        colli_quat_combine(&form->rotation, &yaw, &shape.rotation);
    }
    colli_quat_combine(&shape.rotation, &form->upright, &shape.rotation);
    if (form->kind == COLLI_SHAPE_HULL) {
        shape.points = c->store.points;
        shape.point_count = c->store.point_count;
    }
    return shape;
}

/* Its thickness across the plane of three points that lie far apart. */
COLD static bool has_volume(const convex *hull)
{
    vec3 sides[2] = {{0, 0, 0}, {0, 0, 0}};
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 1; i < hull->point_count; i++) {
            vec3 offset = v_sub(hull_point(hull, i), hull_point(hull, 0));
            if (side) offset = v_cross(offset, colli_unit(sides[0]));
            if (f_less(v_length(sides[side]), v_length(offset))) sides[side] = offset;
        }
    const vec3 normal = axes_combine(hull->axes, colli_unit(sides[1]));
    return f_less(FLAT_HULL * v_length(sides[0]),
                  colli_convex_extent(hull, normal) + colli_convex_extent(hull, v_neg(normal)));
}

colli_status colli_form_set_shape(colli_character *c, character_form *form,
                                  const colli_shape *shape)
{
    convex body;
    TRY(colli_read_shape(shape, &body));
    if (shape->kind == COLLI_SHAPE_TRIANGLE) return COLLI_ERROR_KIND;
    TRY(check_vec(shape->half));
    form->kind = shape->kind;
    form->half = shape->half;
    form->rotation = shape->rotation;
    if (!WITH_GENERAL_SHAPES || shape->kind != COLLI_SHAPE_HULL) return COLLI_OK;
    if (!has_volume(&body)) return COLLI_ERROR_DEGENERATE;
    vec3 *points = colli_allocate(&c->allocator, body.point_count, sizeof *points);
    if (!points) return COLLI_ERROR_MEMORY;
    for (uint32_t i = 0; i < body.point_count; i++) points[i] = hull_point(&body, i);
    c->store.points = points;
    c->store.point_count = body.point_count;
    return COLLI_OK;
}

void colli_store_release(const colli_character *c, const body_store *store, const body_store *kept)
{
    if (store->points != kept->points)
        colli_release(&c->allocator, store->points, store->point_count, sizeof *store->points);
    if (store->parts != kept->parts)
        colli_release(&c->allocator, store->parts, store->part_count, sizeof *store->parts);
}

/* By the shortest turn from the last up, so that a box does not spin as up changes. */
colli_status colli_form_set_up(character_form *form, vec3 up)
{
    if (v_is_zero(up)) return COLLI_ERROR_DEGENERATE;
    up = colli_unit(up);
    vec3 between = v_add(form->up, up);
    between =
        f_less(v_l1_norm(between), CREASE_SINE) ? colli_perpendicular(up) : colli_unit(between);
    vec3 axis = v_cross(form->up, between);
    const colli_quat turn = {axis.x, axis.y, axis.z, v_dot(form->up, between)};
    form->up = up;
    return colli_quat_combine(&form->upright, &turn, &form->upright);
}

static const convex *outermost_part(const colli_character *c, vec3 direction)
{
    const convex *best = c->parts;
    for (const convex *part = best + 1; part < c->parts + c->part_count; part++)
        if (f_less(colli_convex_extent(best, direction), colli_convex_extent(part, direction)))
            best = part;
    return best;
}

float colli_body_extent(const colli_character *c, vec3 direction)
{
    return colli_convex_extent(outermost_part(c, direction), direction);
}

float colli_body_half_size(const colli_character *c, vec3 direction)
{
    return 0.5f * (colli_body_extent(c, direction) + colli_body_extent(c, v_neg(direction)));
}

void colli_character_measure(colli_character *c)
{
    const vec3 up = c->mover.up, ahead = colli_perpendicular(up);
    c->half_height = colli_body_extent(c, v_neg(up));
    c->stride = STEP_STRIDE *
                f_min(colli_body_half_size(c, ahead), colli_body_half_size(c, v_cross(up, ahead)));
    const vec3 downhill = v_along(v_scale(up, -c->slope_cosine), ahead, c->slope_sine);
    c->bulge =
        c->half_height + v_dot(colli_convex_support(outermost_part(c, downhill), downhill), up);
    forget_surroundings(c);
}

colli_status colli_character_take_form(colli_character *c, const character_form *form)
{
    const colli_shape shape = colli_form_shape(c, form);
    if (form->kind == FORM_BOXES) {
        if (!c->store.boxes) return COLLI_ERROR_KIND;
        c->store.turn_parts(c, shape.rotation);
    } else {
        convex body;
        if (form->kind == COLLI_SHAPE_HULL && !shape.points) return COLLI_ERROR_KIND;
        TRY(colli_read_shape(&shape, &body));
        const colli_aabb bounds = colli_convex_bounds(&body);
        if (!f_less(2 / COLLI_MAX_COORDINATE, v_smallest(v_sub(bounds.max, bounds.min))))
            return COLLI_ERROR_DEGENERATE;
        vec3 axes[3];
        colli_quat_axes(shape.rotation, axes);
        colli_mover_set_body(&c->mover, &body);
        c->parts = &c->mover.body;
        c->part_count = 1;
        c->thinnest = FLT_MAX;
        for (int i = 0; i < 3; i++)
            c->thinnest = f_min(c->thinnest, colli_body_half_size(c, axes[i]));
    }
    c->mover.up = form->up;
    c->memory.form = *form;
    c->report.yaw = form->yaw;
    colli_character_measure(c);
    colli_use_scene(c, NULL);
    return COLLI_OK;
}

colli_status colli_character_shape_body(colli_character *c, bool add)
{
    colli_world *world = c->world;
    const collider *old = colli_world_find(world, c->report.body);
    if (old && old->character != c) old = NULL;
    if (!old && !(add && c->options.layers)) return COLLI_OK;
    colli_collider body = old ? old->given : (colli_collider){.layers = 0};
    const bool boxes = c->memory.form.kind == FORM_BOXES;
    body.shape = colli_form_shape(c, &c->memory.form);
    body.geometry = boxes ? c->store.boxes : NULL;
    body.placement.position = c->report.position;
    body.placement.rotation = boxes ? body.shape.rotation : (colli_quat){0, 0, 0, 1};
    if (add) body.layers = c->options.layers;
    TRY(old ? colli_world_set(world, c->report.body, &body)
            : colli_world_add(world, &body, &c->report.body));
    collider *own = &world->colliders[slot_of(c->report.body)];
    c->view.ignored = slot_of(c->report.body) + 1;
    world->body_reach = f_max(world->body_reach, BOX_TOUCH_SEARCH * c->options.skin);
    own->is_body = true;
    own->character = c;
    own->given.layers = body.layers; /* on none, it keeps its id and blocks nobody */
    colli_world_reindex(world, slot_of(c->report.body));
    return COLLI_OK;
}
