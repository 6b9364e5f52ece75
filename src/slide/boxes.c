/* A box among an array of boxes. */
#include "slide/boxes.h"

#include "bounds/bounds.h"
#include "geometry/order.h"

/* A huge box is cut down to this many times the extent of the path, so that it rounds no worse than
 * a small one. */
#define BOX_WINDOW 4

static float box_extent(const convex *box, vec3 direction)
{
    return v_dot(box->centre, direction) + aligned_box_reach(box, direction);
}

/* The middle of where the two boxes face each other. */
static void meet_in_middle(const convex *body, vec3 at, const convex *obstacle, colli_hit *hit)
{
    vec3 half = aligned_box_half(body), reach = aligned_box_half(obstacle);
    vec3 low = v_max(v_sub(at, half), v_sub(obstacle->centre, reach));
    vec3 high = v_min(v_add(at, half), v_add(obstacle->centre, reach));
    vec3 middle = v_across(v_midpoint(low, high), hit->normal);
    hit->point = v_along(middle, hit->normal, box_extent(obstacle, hit->normal));
    hit->surface_normal = hit->normal;
}

static void box_witness(const convex *body, vec3 at, const contact *c, colli_hit *hit)
{
    meet_in_middle(body, at, &c->with.piece.solid, hit);
}

colli_status colli_mover_set_box(mover *m, colli_vec3_in half)
{
    static const body_methods box_among_boxes = {
        .measure = colli_clearance_box_box, .extent = box_extent, .witness = box_witness};
    TRY(read_vec(half, &m->half));
    TRY(check_size(v_smallest(m->half)));
    m->methods = &box_among_boxes;
    m->body = aligned_box(v_splat(0), m->half);
    return COLLI_OK;
}

void colli_visit_box(const colli_aabb *box, uint32_t part, vec3 origin, visitor *v)
{
    vec3 end = v_along(v->from, v->move, v->limit);
    vec3 low = v_sub(box->min, origin), near_low = v_sub(v_min(v->from, end), v->half);
    vec3 high = v_sub(box->max, origin), near_high = v_add(v_max(v->from, end), v->half);
    if (v_largest(v_max(v_sub(low, near_high), v_sub(near_low, high))) > 0) return;
    vec3 window =
        v_splat(BOX_WINDOW * v_l1_norm(v_add(v_add(v_abs(v->from), v_abs(v->move)), v->half)));
    if (window.x > 0) {
        low = v_max(low, v_neg(window));
        high = v_min(high, window);
    }
    piece p = {.solid = aligned_box(v_midpoint(low, high), v_scale(v_sub(high, low), 0.5f)),
               .name = {.part = part}};
    v->meet(v, &p);
}

typedef struct box_array {
    obstacles base;
    const colli_aabb *boxes;
    uint32_t count;
} box_array;

static void visit_box_array(const obstacles *self, vec3 origin, visitor *v)
{
    const box_array *array = (const box_array *)self;
    for (uint32_t i = 0; i < array->count && v->limit >= 0; i++)
        colli_visit_box(&array->boxes[i], i, origin, v);
}

static colli_status check_box_array(const colli_aabb *boxes, uint32_t count)
{
    if (count && !boxes) return COLLI_ERROR_NULL;
    for (uint32_t i = 0; i < count; i++) {
        TRY(check_vec(boxes[i].min));
        TRY(check_vec(boxes[i].max));
        if (v_smallest(v_sub(boxes[i].max, boxes[i].min)) < 0) return COLLI_ERROR_NEGATIVE;
    }
    return COLLI_OK;
}

colli_status colli_slide_boxes(const colli_aabb *boxes, uint32_t count, colli_vec3_in half,
                               colli_vec3_in from, colli_vec3_in move,
                               const colli_slide_options *options, colli_vec3_out to,
                               colli_slide_result *result)
{
    const box_array scene = {{visit_box_array}, boxes, count};
    mover m = {.scene = &scene.base};
    TRY(check_box_array(boxes, count));
    TRY(colli_mover_set_box(&m, half));
    return colli_mover_slide(&m, from, move, options, to, result);
}

typedef struct box_cast {
    visitor base;
    convex body;
    float slop;
    colli_status status;
    colli_hit hit;
} box_cast;

static void meet_cast_box(visitor *v, piece *p)
{
    box_cast *cast = (box_cast *)v;
    colli_hit hit = {.part = p->name.part};
    clearance now = colli_clearance_box_box(&cast->body, v->from, &p->solid, NULL, 0);
    if (now.gap < -cast->slop) {
        hit.distance = now.gap;
        hit.normal = now.normal;
        hit.flags = COLLI_HIT_INSIDE;
    } else {
        vec3 reach = v_add(v->half, aligned_box_half(&p->solid));
        const colli_aabb widened = aabb_about(p->solid.centre, reach);
        box_entry entry;
        if (!colli_enter_slabs(&widened, v->move, axes_wider_than(reach, cast->slop), cast->slop,
                               &entry))
            return;
        hit.fraction = entry.fraction;
        hit.normal = entry.normal;
    }
    if (cast->status != COLLI_MISS && !hit_precedes(&hit, &cast->hit)) return;
    meet_in_middle(&cast->body, v_scale(v->move, hit.fraction), &p->solid, &hit);
    cast->status = hit.flags ? COLLI_INSIDE : COLLI_HIT;
    cast->hit = hit;
    v->limit = hit.fraction;
}

colli_status colli_slide_sweep_boxes(const colli_aabb *boxes, uint32_t count, colli_vec3_in half,
                                     colli_vec3_in from, colli_vec3_in move, colli_hit *hit)
{
    const box_array scene = {{visit_box_array}, boxes, count};
    box_cast cast = {.base = {.meet = meet_cast_box, .limit = 1}};
    vec3 origin;
    TRY(check_box_array(boxes, count));
    TRY(read_vec(half, &cast.base.half));
    TRY(check_size(v_smallest(cast.base.half)));
    TRY(read_vec(from, &origin));
    TRY(read_vec(move, &cast.base.move));
    cast.body = aligned_box(v_splat(0), cast.base.half);
    cast.slop = FLOAT_STEP * (v_max_norm(origin) +
                              BOX_WINDOW * v_l1_norm(v_add(v_abs(cast.base.move), cast.base.half)));
    visit_box_array(&scene.base, origin, &cast.base);
    if (cast.status != COLLI_MISS && hit) {
        *hit = cast.hit;
        hit->point = v_add(hit->point, origin);
    }
    return cast.status;
}
