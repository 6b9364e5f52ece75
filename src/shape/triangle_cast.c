/* The usual casts at a triangle, without advancing step by step.
 *
 * As in sweep.c, a hit is where the body would sink in by the aim, backed out along that plane.
 * Starts in contact and most grazes are left to sweep.c. */
#include "shape/edge_lanes.h"
#include "shape/query.h"
#include "shape/sweep.h"

/* A cast, with the body's centre as the origin. */
typedef struct triangle_cast {
    edge_lanes e;
    vec3x4 edges;
    colli_plane face;
    vec3 move;
    float aim, noise, length;
} triangle_cast;

/* ---- An aligned box, by swept separating axes ---- */

/* Along four directions of any length: how far the triangle is ahead of a box, and the fraction at
 * which the box has sunk in. */
typedef struct approaches {
    f4 gap, velocity, enter;
} approaches;

/* The latest fractions at which the box touches and sinks in, and the first at which it is out. */
typedef struct transit {
    f4 touch, enter, leave;
} transit;

/* The triangle lies between a and b along each direction. */
HOT_INLINE void cross_planes(transit *all, approaches *set, f4 a, f4 b, f4 reach, f4 sink,
                             f4 velocity)
{
    a = f4_flip(a, velocity);
    b = f4_flip(b, velocity);
    /* An edge along an axis gives no direction, and so is never left. */
    reach = f4_add(reach, f4_splat(1e-20f));
    f4 pace = f4_div(f4_splat(1), f4_max(f4_abs(velocity), f4_splat(TINY)));
    f4 gap = f4_sub(f4_min(a, b), reach), enter = f4_mul(f4_add(gap, sink), pace);
    all->touch = f4_max(f4_mul(gap, pace), all->touch);
    all->enter = f4_max(enter, all->enter);
    all->leave = f4_min(f4_mul(f4_add(f4_max(a, b), f4_sub(reach, sink)), pace), all->leave);
    *set = (approaches){gap, velocity, enter};
}

/* Along the face's normal and then y, x and z: the order in which they win a tie. */
HOT_INLINE f4 face_and_axes(float along_normal, vec3 v)
{
    return f4_make(along_normal, v.y, v.x, v.z);
}

HOT_INLINE vec3x4 next_axes(vec3x4 v) { return (vec3x4){v.y, v.z, v.x}; }

/* Across each edge and the box's x, y and z. */
HOT_INLINE void cross_edges(const triangle_cast *c, vec3 half_size, transit *all,
                            approaches sets[3])
{
    vec3x4 p = c->e.from, q = c->e.opposite, d = c->edges;
    vec3x4 half = v4_splat(half_size), move = v4_splat(c->move);
    for (int axis = 0; axis < 3; axis++) {
        f4 y = f4_abs(d.y), z = f4_abs(d.z);
        cross_planes(all, &sets[axis], v4_cross(d, p).x, v4_cross(d, q).x,
                     f4_add(f4_mul(y, half.z), f4_mul(z, half.y)),
                     f4_mul(f4_add(y, z), f4_splat(c->aim)), v4_cross(d, move).x);
        p = next_axes(p), q = next_axes(q), d = next_axes(d);
        half = next_axes(half), move = next_axes(move);
    }
}

HOT_INLINE bool cast_box(const triangle_cast *c, const convex *box, const convex *triangle,
                         finding *found)
{
    vec3 half = aligned_box_half(box), n = c->face.normal;
    if (!f_less(4 * f_max(c->aim, c->noise), v_smallest(half))) return false;
    transit all = {f4_splat(-FLT_MAX), f4_splat(-FLT_MAX), f4_splat(1)};
    f4 low = f4_splat(FLT_MAX), high = f4_splat(-FLT_MAX);
    for (int i = 0; i < 3; i++) {
        f4 corner = face_and_axes(c->face.offset, triangle->axes[i]);
        low = f4_min(low, corner), high = f4_max(high, corner);
    }
    f4 stretch = face_and_axes(sum_of_sizes(n), v_splat(1));
    approaches sets[4];
    cross_planes(&all, sets, low, high, face_and_axes(aligned_box_reach(box, n), half),
                 f4_mul(stretch, f4_splat(c->aim)), face_and_axes(v_dot(n, c->move), c->move));
    cross_edges(c, half, &all, sets + 1);
    f4 last = f4_splat(f4_largest3(f4_max(all.enter, f4_skip_first(all.enter))));
    if (mask4_bits(f4_at_most(all.leave, f4_max(last, f4_splat(0))))) return true;

    f4 behind = f4_mul(f4_sub(last, sets[0].enter), f4_abs(sets[0].velocity));
    unsigned lanes = mask4_bits(f4_at_most(behind, f4_mul(stretch, f4_splat(c->e.slack))));
    int set = 0;
    while (!lanes && set < 3) lanes = mask4_bits(f4_at_most(last, sets[++set].enter));
    int lane = first_lane(lanes | 8);
    float gap = lane_value(sets[set].gap, lane), velocity = lane_value(sets[set].velocity, lane);
    static const vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (set) n = colli_unit(v_cross(axes[set - 1], lane_of(c->edges, lane)));
    else if (lane) n = axes[lane == 3 ? 2 : 2 - lane];
    n = v_along(v_splat(0), n, -f_sign(velocity));
    float speed = -v_dot(n, c->move) / sum_of_sizes(n);
    if (!f_less(0, gap) || !f_less(c->noise, speed)) return false;
    *found = (finding){COLLI_HIT, gap / f_abs(velocity), {n, 0}, 0};
    /* Backing out along a shallow plane may end far from the triangle. */
    f4 soon = f4_splat(found->fraction + c->aim / c->length);
    return !f_less(speed, SHALLOW_CAST * c->length) || !mask4_bits(f4_less(soon, all.touch));
}

/* ---- A ball or a capsule ----
 *
 * The time at which a point of the core comes within the radius of a point of an edge is convex in
 * the two. So the first pair is found as the nearest one is, by clamping each in turn. */

HOT_INLINE f4 per_square(vec3x4 v)
{
    return f4_div(f4_splat(1), f4_add(v4_dot(v, v), f4_splat(TINY)));
}

/* The point of the segment start + u * along, for u from `least` to 1, that a ball meets first. */
static NO_INLINE f4 first_on_segment(const vec3x4 *start, const vec3x4 *along, const vec3x4 *move,
                                     f4 squared_radius, float least)
{
    f4 per = per_square(*along);
    f4 u = f4_mul(v4_dot(*start, *along), per), rise = f4_mul(v4_dot(*move, *along), per);
    vec3x4 place = v4_sub(*start, v4_scale(*along, u)), way = v4_sub(*move, v4_scale(*along, rise));
    f4 pace = per_square(way), t = f4_mul(v4_dot(place, way), pace);
    place = v4_sub(place, v4_scale(way, t));
    f4 room = f4_max(f4_sub(squared_radius, v4_dot(place, place)), f4_splat(0));
    t = f4_clamp(f4_sub(t, f4_sqrt(f4_mul(room, pace))), 0, 1);
    return f4_clamp(f4_sub(f4_mul(rise, t), u), least, 1);
}

/* The point of the core, from -1 to 1, that first meets each edge's whole line. */
HOT_INLINE f4 first_on_core(const triangle_cast *c, vec3x4 axis, vec3x4 move, float radius)
{
    vec3x4 across = v4_cross(axis, c->edges), up = v4_cross(c->edges, across);
    f4 squared = f4_add(v4_dot(across, across), f4_splat(TINY)), speed = v4_dot(across, move);
    f4 gap = f4_sub(f4_flip(v4_dot(across, c->e.from), speed),
                    f4_mul(f4_sqrt(squared), f4_splat(radius)));
    f4 t = f4_clamp(f4_div(gap, f4_max(f4_abs(speed), f4_splat(TINY))), 0, 1);
    return f4_clamp(f4_div(v4_dot(v4_sub(c->e.from, v4_scale(move, t)), up), squared), -1, 1);
}

/* A hit is where the body has sunk in. */
HOT_INLINE bool cast_round_at_edges(const triangle_cast *c, const convex *body, finding *found)
{
    float radius = body->radius - c->aim;
    f4 squared = f4_splat(radius * radius), zero = f4_splat(0);
    vec3x4 move = v4_splat(c->move), axis = v4_splat(body->axes[1]);
    bool tall = !v_is_zero(body->axes[1]);
    vec3x4 point =
        v4_sub(c->e.from, v4_scale(axis, tall ? first_on_core(c, axis, move, radius) : zero));
    vec3x4 part = v4_scale(c->edges, first_on_segment(&point, &c->edges, &move, squared, 0));
    vec3x4 on_edge = v4_add(c->e.from, part);
    point =
        v4_add(on_edge,
               v4_scale(axis, tall ? first_on_segment(&on_edge, &axis, &move, squared, -1) : zero));

    f4 pace = per_square(move), middle = f4_mul(v4_dot(point, move), pace);
    vec3x4 aside = v4_sub(point, v4_scale(move, middle));
    f4 room = f4_sub(squared, v4_dot(aside, aside));
    if (mask4_bits(f4_less(f4_abs(room), f4_mul(squared, f4_splat(GRAZE_ROOM)))) & 7) return false;
    f4 early = f4_sqrt(f4_mul(f4_max(room, zero), pace));
    mask4 meets = mask4_and(f4_less(zero, room), f4_less(zero, f4_add(middle, early)));
    f4 t = f4_select(meets, f4_sub(middle, early), f4_splat(1));
    found->fraction = f4_smallest3(t);
    found->status = f_less(found->fraction, 1) ? COLLI_HIT : COLLI_MISS;
    int lane = first_lane(mask4_bits(f4_at_most(t, f4_splat(found->fraction))) | 8);
    /* Measured afresh from where the body stops. The way there rounds by more than a thin body's
     * normal can bear, and this one is square to the edge and the core wherever that is. */
    vec3 edge = v_scale(lane_of(c->edges, lane), 0.5f);
    vec3 offset = v_sub(v_scale(c->move, found->fraction), lane_of(c->e.from, lane));
    if (found->status)
        found->contact.normal = colli_between_segments(v_sub(offset, edge), body->axes[1], edge);
    return true;
}

HOT_INLINE bool cast_round(const triangle_cast *c, const convex *body, finding *found)
{
    vec3 half = body->axes[1], n = v_scale(c->face.normal, -f_sign(c->face.offset));
    float tilt = v_dot(n, half), speed = -v_dot(n, c->move), height = f_abs(c->face.offset);
    float gap = height - (f_abs(tilt) + body->radius);
    if (!f_less(f_max(f_max(c->aim, c->noise), c->e.slack), ROUND_CAST_NOISE * body->radius) ||
        !f_less(4 * c->aim, f_abs(gap)) || !f_less(c->noise, c->length))
        return false;
    bool clear = f_less(0, gap);
    if (clear && (!f_less(gap + c->aim, speed) || !f_less(c->noise, speed))) return true;
    /* Unless the core's point nearest to the plane comes down inside, an edge is met first. */
    float t = clear ? gap / speed : 0;
    vec3 end = v_scale(half, -f_sign(tilt) * height / (f_max(f_abs(tilt), height) + TINY));
    if (covers_point(&c->e, c->edges, c->face.normal, v_along(end, c->move, t))) {
        if (!clear) return false;
    } else {
        if (!cast_round_at_edges(c, body, found)) return false;
        if (!found->status) return true;
        /* Where an edge is as near as the plane, the face's normal is the steadier one. */
        if (!clear || f_less(gap + c->aim + c->e.slack, found->fraction * speed)) {
            n = colli_unit(found->contact.normal);
            t = found->fraction + c->aim / v_dot(n, c->move);
        }
    }
    *found = (finding){COLLI_HIT, t, {n, 0}, 0};
    return f_less(0, t);
}

bool colli_cast_at_triangle(const query *q, const convex *triangle, float limit, finding *found)
{
    const convex *body = &q->body;
    if (body->kind > CONVEX_ALIGNED_BOX || !v_is_zero(body->centre) || !v_is_zero(triangle->centre))
        return false;
    triangle_cast c;
    c.face = colli_convex_face(triangle);
    if (v_is_zero(c.face.normal)) return false;
    c.e = load_edges(triangle, triangle->centre);
    c.edges = v4_sub(c.e.to, c.e.from);
    c.move = q->move;
    c.length = sum_of_sizes(c.move);
    bool is_round = body->kind == CONVEX_ROUND;
    float size = is_round ? body->radius : q->size;
    c.aim = f_max(CAST_AIM * size, 0.25f * q->slop);
    c.noise = 4 * FLOAT_STEP * (size + c.length);
    if (!(is_round ? cast_round(&c, body, found) : cast_box(&c, body, triangle, found)))
        return false;
    if (f_less(limit, found->fraction)) found->status = COLLI_MISS;
    return true;
}
