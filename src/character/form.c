/* A character's shape and up direction, and changing them or its place where there is room. */
#include "character/character.h"

colli_shape colli_form_shape(const character_form *form)
{
    colli_shape shape = colli_shape_make(form->kind, form->half.x, form->half.y, form->half.z);
    colli_quat_combine(&form->rotation, &form->upright, &shape.rotation);
    return shape;
}

colli_status colli_form_set_shape(character_form *form, const colli_shape *shape)
{
    convex body;
    TRY(colli_read_shape(shape, &body));
    if (shape->kind == COLLI_SHAPE_TRIANGLE || shape->kind == COLLI_SHAPE_HULL)
        return COLLI_ERROR_KIND;
    TRY(check_vec(shape->half));
    form->kind = shape->kind;
    form->half = shape->half;
    form->rotation = shape->rotation;
    return COLLI_OK;
}

/* By the shortest turn from the last up, so that a box does not spin as up changes. */
colli_status colli_form_set_up(character_form *form, vec3 up)
{
    if (v_is_zero(up)) return COLLI_ERROR_DEGENERATE;
    up = colli_unit(up);
    vec3 between = v_add(form->up, up);
    between =
        f_less(sum_of_sizes(between), CREASE_SINE) ? colli_perpendicular(up) : colli_unit(between);
    vec3 axis = v_cross(form->up, between);
    const colli_quat turn = {axis.x, axis.y, axis.z, v_dot(form->up, between)};
    form->up = up;
    return colli_quat_combine(&form->upright, &turn, &form->upright);
}

colli_status colli_character_take_form(colli_character *c, const character_form *form)
{
    const colli_shape shape = colli_form_shape(form);
    convex body;
    TRY(colli_read_shape(&shape, &body));
    vec3 up = form->up, ahead = colli_perpendicular(up);
    float half_height = colli_convex_extent(&body, up);
    float radius =
        f_min(colli_convex_extent(&body, ahead), colli_convex_extent(&body, v_cross(up, ahead)));
    if (!f_less(1 / COLLI_MAX_COORDINATE, f_min(radius, half_height)))
        return COLLI_ERROR_DEGENERATE;

    colli_mover_set_body(&c->mover, &body);
    c->mover.up = up;
    c->memory.form = *form;
    c->half_height = half_height;
    c->stride = STEP_STRIDE * radius;
    vec3 downhill = v_along(v_scale(up, -c->slope_cosine), ahead, c->slope_sine);
    c->bulge = half_height + v_dot(colli_convex_support(&body, downhill), up);
    forget_surroundings(c);
    return COLLI_OK;
}

colli_status colli_character_refit(colli_character *c, const character_form *form, vec3 origin,
                                   vec3 at, float most_push, float most_lift)
{
    mover *m = &c->mover;
    const character_memory before = c->memory;
    TRY(colli_character_take_form(c, form));
    c->memory.origin = origin;
    c->memory.at = at;
    colli_character_begin(c, 0, 0);
    bool inside = f_less(colli_mover_least_gap(m), -m->noise);
    bool fits = f_less(most_push, 0) ? colli_mover_find_room(m, true)
                                     : colli_mover_push_out(m, NULL, NULL) &&
                                           !f_less(most_push, v_length(v_sub(m->at, at)));
    if (!fits && f_less(0, most_lift)) {
        m->at = v_along(at, m->up, most_lift);
        colli_mover_touch(m);
        fits = !mover_is_cramped(m);
        if (fits) colli_mover_leg(m, v_scale(m->up, -most_lift));
    }
    if (!fits) {
        c->memory = before;
        colli_character_take_form(c, &before.form);
        return COLLI_ERROR_NO_ROOM;
    }
    c->memory.flags &= ~(uint32_t)(STATE_PLACED | STATE_CRUSHED);
    colli_character_end(c);
    forget_surroundings(c);
    return inside ? COLLI_INSIDE : COLLI_OK;
}
