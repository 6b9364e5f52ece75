/* A ray at one solid. Solids are closed: a ray that grazes one from outside hits it. */
#include "shape/difference.h"
#include "shape/flush.h"
#include "shape/query.h"
#include "shape/triangle_ray.h"

/* Length: mapping a thinner cylinder or ellipsoid to unit size would overflow, so a ray at such a
 * solid takes the general method. */
#define MIN_QUADRIC_SIZE 1e-6f

/* The part of a ray's whole line that is inside something. */
typedef struct ray_span {
    float enter, leave;
    vec3 normal; /* where the line enters, of any length */
} ray_span;

static const ray_span whole_line = {-FLT_MAX, FLT_MAX, {0, 0, 0}};
static const ray_span no_span = {FLT_MAX, -FLT_MAX, {0, 0, 0}};

/* Clips a span to a plane. The line starts `height` above the plane, and climbs by `rate`. */
static void clip_span(ray_span *s, vec3 normal, float height, float rate)
{
    if (rate == 0) {
        if (height > 0) *s = no_span;
        return;
    }
    float t = -height / rate;
    if (rate > 0) s->leave = f_min(s->leave, t);
    else if (s->enter < t) s->enter = t, s->normal = normal;
}

static void clip_to_slab(ray_span *s, vec3 normal, float half, vec3 from, vec3 move)
{
    float place = v_dot(normal, from), rate = v_dot(normal, move);
    clip_span(s, normal, place - half, rate);
    clip_span(s, v_neg(normal), -place - half, -rate);
}

/* Works from the line's closest point to the centre, so that a far start costs no precision. */
static ray_span ball_span(vec3 from, vec3 move, float radius)
{
    float speed = v_length_squared(move);
    if (speed < FLT_MIN) return v_length(from) > radius ? no_span : whole_line;
    float middle = -v_dot(from, move) / speed;
    vec3 nearest = v_along(from, move, middle);
    float room = radius * radius - v_length_squared(nearest);
    if (room < 0) return no_span;
    float half = sqrtf(room) / sqrtf(speed);
    return (ray_span){middle - half, middle + half, v_along(nearest, move, -half)};
}

static bool span_is_empty(ray_span s) { return s.leave < s.enter; }

static ray_span round_span(const convex *round, vec3 from, vec3 move)
{
    vec3 end = round->axes[1], axis = colli_unit(end);
    ray_span s = ball_span(v_across(from, axis), v_across(move, axis), round->radius);
    if (v_is_zero(axis) || span_is_empty(s)) return s;
    clip_to_slab(&s, axis, v_dot(axis, end), from, move);
    if (span_is_empty(s)) s = no_span;
    for (int i = 0; i < 2; i++) {
        ray_span cap = ball_span(i ? v_add(from, end) : v_sub(from, end), move, round->radius);
        if (s.enter >= cap.enter) s.enter = cap.enter, s.normal = cap.normal;
        s.leave = f_max(s.leave, cap.leave);
    }
    return s;
}

/* One of the three pairs of planes that enclose a box, cylinder or ellipsoid. The normal is zero if
 * the solid is flat along one of the other two axes. */
static colli_plane side_plane(const convex *solid, int axis)
{
    vec3 normal = colli_unit(v_cross(solid->axes[(axis + 1) % 3], solid->axes[(axis + 2) % 3]));
    return (colli_plane){normal, f_abs(v_dot(normal, solid->axes[axis]))};
}

/* Returns false if the cylinder or ellipsoid is too thin. */
static bool quadric_span(const convex *solid, vec3 from, vec3 move, ray_span *s)
{
    colli_plane sides[3];
    vec3 rows[3];
    for (int i = 0; i < 3; i++) {
        sides[i] = side_plane(solid, i);
        if (sides[i].offset < MIN_QUADRIC_SIZE) return false;
        rows[i] = v_scale(sides[i].normal, 1 / sides[i].offset);
    }
    if (solid->kind == CONVEX_CYLINDER) rows[1] = v_splat(0);
    *s = ball_span(axes_project(rows, from), axes_project(rows, move), 1);
    s->normal = axes_combine(rows, s->normal);
    if (solid->kind == CONVEX_CYLINDER)
        clip_to_slab(s, sides[1].normal, sides[1].offset, from, move);
    return true;
}

/* False if the solid has no closed form. */
static bool solid_span(const convex *solid, vec3 from, vec3 move, ray_span *s)
{
    if (solid->kind == CONVEX_ROUND) {
        *s = round_span(solid, from, move);
    } else if (solid->kind == CONVEX_HULL) {
        *s = whole_line;
        if (!solid->planes) return false;
        for (const colli_plane *p = solid->planes; p < solid->planes + solid->plane_count; p++)
            clip_span(s, p->normal, plane_distance(*p, from), v_dot(p->normal, move));
    } else {
        return (solid->kind == CONVEX_CYLINDER || solid->kind == CONVEX_ELLIPSOID) &&
               quadric_span(solid, from, move, s);
    }
    return true;
}

/* The ray starts at the origin. */
static finding ray_at_solid(const convex *solid, vec3 move, float limit)
{
    static const convex tip = {.kind = CONVEX_ROUND};
    const vec3 from = v_splat(0), start = v_sub(from, solid->centre);
    float slop = 2 * TOUCH_ROUNDING * v_max_norm(start);
    finding f = {.status = COLLI_MISS};
    ray_span s;
    if (!solid_span(solid, start, move, &s)) {
        f.status = colli_convex_cast(&tip, from, move, solid, limit, slop, &f.fraction, &f.contact);
        return f;
    }
    if (span_is_empty(s) || s.leave < 0 || s.enter > limit) return f;
    if (s.enter > 0) {
        vec3 normal = colli_unit(v_is_zero(s.normal) ? v_neg(move) : s.normal);
        return (finding){.status = COLLI_HIT, .fraction = s.enter, .contact = {normal, 0}};
    }
    separation out = colli_convex_separate(&tip, from, solid, FLT_MAX);
    if (out.gap < -slop) return (finding){.status = COLLI_INSIDE, .contact = out};
    if (v_dot(move, out.normal) >= -TOUCH_ROUNDING * v_length(move)) return f;
    return (finding){.status = COLLI_HIT, .contact = {out.normal, 0}};
}

/* False unless the solid is a box with a normal for each face. */
static bool box_faces(const convex *solid, colli_plane faces[6])
{
    if (solid->kind != CONVEX_BOX) return false;
    for (int i = 0; i < 3; i++) {
        faces[i] = side_plane(solid, i);
        faces[i + 3] = (colli_plane){v_neg(faces[i].normal), faces[i].offset};
        if (v_is_zero(faces[i].normal)) return false;
    }
    return true;
}

/* Boxes often lie flush, so a hit on an edge is delayed, and loses to a neighbour's open face. */
static finding ray_at_box(const query *q, const convex *box, float limit)
{
    flush_hit hit;
    if (!colli_flush_clip(box, v_splat(0), q->move, v_max_norm(q->origin), &hit) ||
        hit.score > limit)
        return (finding){.status = COLLI_MISS};
    if (hit.score < 0)
        return (finding){.status = COLLI_INSIDE, .fraction = 0, .contact = {hit.normal, hit.score}};
    float hidden_faces = hit.faces > 1 ? (float)(hit.faces - 1) : 0;
    float delay = hidden_faces * (hit.tie + 8 * TOUCH_ROUNDING * hit.score);
    return (finding){
        .status = COLLI_HIT, .fraction = hit.score, .contact = {hit.normal, 0}, .delay = delay};
}

static finding ray_at_triangle(const query *q, const convex *triangle, float limit)
{
    const local_ray ray = {.from = v_neg(triangle->centre), .move = q->move, .limit = limit};
    const vec3 *c = triangle->axes;
    facet_ray r;
    if (!start_facet_ray(&r, &ray, false)) return (finding){.status = COLLI_MISS};
    r.crack = SEAM_WIDTH * v_max_norm(q->origin);
    /* A shape has no front. Wind the triangle to face the ray, so a ray that starts on it hits. */
    bool back = v_dot(v_cross(v_sub(c[1], c[0]), v_sub(c[2], c[0])), q->move) > 0;
    if (!colli_facet_ray(&r, &c[0].x, &c[1 + back].x, &c[2 - back].x, 0))
        return (finding){.status = COLLI_MISS};
    return (finding){.status = COLLI_HIT,
                     .fraction = f_max(r.fraction, 0),
                     .contact = {colli_unit(r.normal), 0},
                     .delay = r.rank - r.fraction};
}

static finding test_ray(const query *q, const convex *solid, float limit)
{
    if (solid->kind == CONVEX_TRIANGLE) return ray_at_triangle(q, solid, limit);
    if (solid->kind == CONVEX_ALIGNED_BOX) return ray_at_box(q, solid, limit);
    colli_plane faces[6];
    if (box_faces(solid, faces)) {
        const convex box = {
            .kind = CONVEX_HULL, .centre = solid->centre, .planes = faces, .plane_count = 6};
        return ray_at_box(q, &box, limit);
    }
    return ray_at_solid(solid, q->move, limit);
}

void colli_query_ray(query *q, vec3 from, vec3 move)
{
    /* Set the fields one by one. Clearing the unused body would take as long as a short ray. */
    q->test = test_ray;
    q->pose = NULL;
    q->kind = QUERY_RAY;
    q->body.radius = q->size = q->slop = 0;
    q->origin = from;
    q->move = move;
    q->middle = v_splat(0);
    q->limit = 1;
    /* Widen the ray, so that a visit also emits the boxes that it misses only by rounding. */
    q->half = v_splat(SWEPT_BOX_SLACK * v_max_norm(from));
}

colli_status colli_read_ray(colli_vec3_in from, colli_vec3_in move, query *q)
{
    vec3 start, displacement;
    TRY(read_ray_vectors(from, move, &start, &displacement));
    colli_query_ray(q, start, displacement);
    return COLLI_OK;
}
