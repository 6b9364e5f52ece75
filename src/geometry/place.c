/* Geometry seen through its placement. */
#include "geometry/geometry.h"

#include "bounds/bounds.h"

/* An adapter: visits in the geometry's own space, on behalf of a visitor in the world. */
typedef struct placed_visitor {
    visitor local;
    visitor *outer;
    const frame *place;
    vec3 shift;    /* from the query's origin to the frame's */
    vec3 half;     /* the outer visitor's, as last seen */
    vec3 rounding; /* of the path, in the geometry's own space */
} placed_visitor;

HOT_INLINE void follow_half(placed_visitor *self)
{
    self->half = self->outer->half;
    vec3 half =
        self->place->plain ? self->half : colli_frame_half_to_local(self->place, self->half);
    self->local.half = v_add(half, self->rounding);
}

void colli_place_piece(const frame *f, const vec3 *shift, piece *p)
{
    convex *solid = &p->solid;
    if (!f->plain) {
        colli_convex_turn(solid, f);
        if (!v_is_zero(p->front)) p->front = colli_frame_normal(f, p->front);
    }
    const vec3 by = *shift;
    /* Shifting each corner, not the centre, leaves a near triangle with small coordinates. */
    if (solid->kind == CONVEX_TRIANGLE && v_is_zero(solid->centre))
        for (int i = 0; i < 3; i++) solid->axes[i] = v_add(solid->axes[i], by);
    else solid->centre = v_add(solid->centre, by);
}

static void meet_placed(visitor *v, piece *p)
{
    placed_visitor *self = (placed_visitor *)v;
    colli_place_piece(self->place, &self->shift, p);
    self->outer->meet(self->outer, p);
    v->limit = self->outer->limit;
    if (v_smallest(v_sub(self->outer->half, self->half)) < 0) follow_half(self);
}

void colli_geometry_visit(const colli_geometry *geometry, const frame *f, vec3 origin, visitor *v)
{
    /* Copy field by field. Copying the whole struct would stall on the caller's recent stores. */
    placed_visitor placed;
    placed.outer = v;
    placed.place = f;
    placed.shift = v_sub(f->origin, origin);
    placed.local.meet = meet_placed;
    placed.local.from = v_sub(v->from, placed.shift);
    placed.local.move = v->move;
    placed.local.limit = v->limit;
    placed.local.skip_materials = v->skip_materials;
    placed.local.radius = v->radius;
    placed.local.screen = v->screen;
    placed.rounding = v_scale(v_abs(placed.local.from), FLOAT_STEP);
    if (!f->plain) {
        float span = v_length(placed.local.from) + v_length(v->move) + v_largest(v->half);
        placed.rounding = colli_frame_half_to_local(f, v_splat(2 * TOUCH_ROUNDING * span));
        placed.local.from = colli_frame_to_local(f, placed.local.from);
        placed.local.radius = 0;
        placed.local.screen = NULL;
        placed.local.move = colli_frame_to_local(f, v->move);
    }
    follow_half(&placed);
    geometry->type->visit(geometry, &placed.local);
}

colli_status colli_place_bounds(const colli_aabb *local, const frame *f, colli_aabb *bounds)
{
    colli_aabb box = *local;
    vec3 reach = v_max(v_abs(box.min), v_abs(box.max));
    if (!f->plain) {
        float size = v_max_norm(v_mul(reach, f->scale));
        if (size > f_max(COLLI_MAX_COORDINATE, v_largest(reach))) return COLLI_ERROR_LIMIT;
        vec3 middle = v_midpoint(box.min, box.max);
        vec3 half = colli_frame_half_to_world(f, v_sub(box.max, middle));
        middle = colli_frame_to_world(f, middle);
        half = v_grow(half, 4 * TOUCH_ROUNDING * size);
        box = aabb_about(middle, half);
    }
    if (!v_is_zero(f->origin)) {
        box = (colli_aabb){v_add(box.min, f->origin), v_add(box.max, f->origin)};
        box.min = v_along(box.min, v_abs(box.min), -FLOAT_STEP);
        box.max = v_along(box.max, v_abs(box.max), FLOAT_STEP);
    }
    *bounds = box;
    return COLLI_OK;
}

static void visit_placed_geometry(const obstacles *self, vec3 origin, visitor *v)
{
    const placed_geometry *placed = (const placed_geometry *)self;
    colli_geometry_visit(placed->geometry, placed->place, origin, v);
}

placed_geometry colli_placed_geometry(const colli_geometry *geometry, const frame *place)
{
    return (placed_geometry){{visit_placed_geometry}, geometry, place};
}
