/* Sweeps of things that turn, and of geometry. Both go through sweep_motion(). */
#include "geometry/search.h"
#include "shape/turning.h"
#include "world/observer.h"

/* A sweep whose origin is the pivot. When geometry moves, `base.body` is only its bounding box. */
typedef struct motion_query {
    query base;
    spin turn;
    const colli_geometry *geometry; /* null for a shape */
    frame place;                    /* relative to the pivot */
    uint32_t *own_part;
} motion_query;

static finding cast_body(const motion_query *m, const convex *body, const convex *solid,
                         float limit)
{
    const query *q = &m->base;
    if (m->turn.angle > 0) return colli_cast_turning(body, q->move, m->turn, solid, limit, q->slop);
    finding f = {0};
    f.status = colli_convex_cast(body, v_splat(0), q->move, solid, limit, q->slop, &f.fraction,
                                 &f.contact);
    return f;
}

/* Finds which of the moving geometry's pieces meets one solid first. */
typedef struct own_search {
    visitor base;
    const motion_query *m;
    const convex *solid;
    finding found;
    piece first;
} own_search;

static bool found_sooner(const finding *a, const finding *b)
{
    if (a->status != b->status) return a->status > b->status;
    return a->status == COLLI_INSIDE ? a->contact.gap < b->contact.gap : a->fraction < b->fraction;
}

static void meet_own_piece(visitor *v, piece *p)
{
    own_search *s = (own_search *)v;
    float limit = s->found.status ? s->found.fraction : v->limit;
    finding f = cast_body(s->m, &p->solid, s->solid, limit);
    if (!f.status || !found_sooner(&f, &s->found)) return;
    s->found = f;
    s->first = *p;
    v->limit = f.fraction;
}

/* Visits the moving geometry's pieces along the solid's path. In the geometry's frame, that path is
 * the reverse of the geometry's own motion. */
static void search_own_pieces(own_search *s, const motion_query *m, const convex *solid,
                              float limit)
{
    const query *q = &m->base;
    colli_aabb box = colli_convex_bounds(solid);
    vec3 back = v_neg(q->move);
    if (m->turn.angle > 0) {
        /* Only the part of the solid that enters the geometry's bounds can be hit. */
        box.min = v_max(v_min(box.min, v_along(box.min, back, limit)), v_sub(q->middle, q->half));
        box.max = v_min(v_max(box.max, v_along(box.max, back, limit)), v_add(q->middle, q->half));
        box = colli_spun_bounds((colli_aabb){box.min, v_max(box.min, box.max)}, m->turn);
        back = v_splat(0);
    }
    *s = (own_search){box_visitor(box, v_splat(0), 0), m, solid, .found.status = COLLI_MISS};
    s->base.meet = meet_own_piece;
    s->base.move = back;
    s->base.half = v_grow(s->base.half, q->slop);
    s->base.limit = limit;
    colli_geometry_visit(m->geometry, &m->place, v_splat(0), &s->base);
}

static finding test_motion(const query *q, const convex *solid, float limit)
{
    const motion_query *m = (const motion_query *)q;
    if (!m->geometry) return cast_body(m, &q->body, solid, limit);
    own_search s;
    search_own_pieces(&s, m, solid, limit);
    return s.found;
}

static convex pose_in_motion(const query *q, const convex *solid, const finding *found)
{
    const motion_query *m = (const motion_query *)q;
    own_search s;
    s.found.status = COLLI_MISS;
    if (m->geometry) search_own_pieces(&s, m, solid, 1);
    if (s.found.status && m->own_part) *m->own_part = s.first.name.part;
    return colli_spun(s.found.status ? &s.first.solid : &q->body, m->turn, found->fraction);
}

/* Checks a motion and sweeps `m` through the world. Its body is given relative to `position`. */
static colli_status sweep_motion(const colli_world *world, motion_query *m, vec3 position,
                                 const colli_motion *motion, const colli_filter *given,
                                 colli_hit *hit)
{
    colli_filter filter;
    if (!world || !motion) return COLLI_ERROR_NULL;
    TRY(check_vec(motion->move));
    TRY(check_vec(motion->turn));
    TRY(check_vec(motion->pivot));
    TRY(CHECK_RESERVED(motion));
    TRY(colli_read_filter(given, &filter));
    m->turn = (spin){colli_unit(motion->turn), v_length(motion->turn)};
    if (m->turn.angle > COLLI_MAX_TURN) return COLLI_ERROR_LIMIT;

    query *q = &m->base;
    bool turns = m->turn.angle > 0;
    vec3 origin = turns ? v_add(position, motion->pivot) : position;
    m->place.origin = v_sub(position, origin);
    q->body.centre = v_add(q->body.centre, m->place.origin);
    colli_query_start(q, origin, motion->move);
    q->test = test_motion;
    q->pose = pose_in_motion;
    if (turns) {
        colli_aabb box = {v_sub(q->middle, q->half), v_add(q->middle, q->half)};
        visitor around = box_visitor(colli_spun_bounds(box, m->turn), v_splat(0), 0);
        q->middle = around.from;
        q->half = around.half;
    }
    return colli_world_search(world, q, &filter, hit);
}

HOT_INLINE colli_status sweep_turning_shape(const colli_world *world, const colli_shape *shape,
                                            colli_vec3_in from, const colli_motion *motion,
                                            const colli_filter *filter, colli_hit *hit)
{
    motion_query m = {.geometry = NULL};
    vec3 position;
    TRY(colli_read_shape(shape, &m.base.body));
    TRY(read_vec(from, &position));
    return sweep_motion(world, &m, position, motion, filter, hit);
}

colli_status colli_world_sweep_turning(const colli_world *world, const colli_shape *shape,
                                       colli_vec3_in from, const colli_motion *motion,
                                       const colli_filter *filter, colli_hit *hit)
{
    OBSERVE(world, CALL_SWEEP_TURNING, call->shape = shape, call->from = from,
            call->motion = motion, call->filter = filter, SHARE_RESULT(call->hit, hit));
    return after_call(call, sweep_turning_shape(world, shape, from, motion, filter, hit));
}

HOT_INLINE colli_status sweep_placed_geometry(
    const colli_world *world, const colli_geometry *geometry, const colli_transform *placement,
    const colli_motion *motion, const colli_filter *filter, colli_hit *hit, uint32_t *own_part)
{
    if (!world || !geometry) return COLLI_ERROR_NULL;
    motion_query m = {.geometry = observed_geometry(world, geometry)};
    m.own_part = own_part;
    colli_aabb bounds;
    colli_hit unwanted;
    TRY(colli_read_frame(placement, &m.place));
    vec3 position = m.place.origin;
    m.place.origin = v_splat(0);
    TRY(colli_place_bounds(&geometry->bounds, &m.place, &bounds));
    visitor around = box_visitor(bounds, v_splat(0), 0);
    m.base.body = aligned_box(around.from, around.half);
    return sweep_motion(world, &m, position, motion, filter, own_part && !hit ? &unwanted : hit);
}

colli_status colli_world_sweep_geometry(const colli_world *world, const colli_geometry *geometry,
                                        const colli_transform *placement,
                                        const colli_motion *motion, const colli_filter *filter,
                                        colli_hit *hit, uint32_t *own_part)
{
    OBSERVE(world, CALL_SWEEP_GEOMETRY, call->geometry = geometry, call->placement = placement,
            call->motion = motion, call->filter = filter, SHARE_RESULT(call->hit, hit),
            SHARE_RESULT(call->own_part, own_part));
    return after_call(
        call, sweep_placed_geometry(world, geometry, placement, motion, filter, hit, own_part));
}
