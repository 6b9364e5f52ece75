/* The common casts at a triangle, in one pass and with one edge per SIMD lane.
 *
 * As in sweep.c, a cast finds where the body has sunk in by the target depth, and then backs out to
 * that plane. Starts in contact and most grazes are left to sweep.c. */
#include "shape/nearest.h"
#include "shape/query.h"
#include "shape/sweep.h"

/* Relative to the radius squared: a point that passes this near to a ball's outline is a graze, for
 * which the closed form is not trusted. */
#define GRAZE_ROOM (SHALLOW_CAST * SHALLOW_CAST)

/* Relative to the radius: rounding errors up to this stay well within GRAZE_ROOM. */
#define ROUND_CAST_NOISE (GRAZE_ROOM / 16)

/* A cast, with the body's centre as the origin. */
typedef struct triangle_cast {
    const vec3 *corners;
    colli_plane face;
    vec3 move;
    float target, noise, length;
    float slack; /* the rounding in a distance from the corners */
} triangle_cast;

/* ---- An aligned box, by swept separating axes ---- */

/* Row 0 holds the face's normal and then y, x and z, in the order in which they win a tie. Rows 1
 * to 3 hold the cross products of x, y and z with each edge. The directions are not normalised. */
typedef struct swept_axes {
    float gap[4][4], velocity[4][4], enter[4][4]; /* `enter` is when the box has sunk in */
    floatw last_touch, last_enter, first_leave;
} swept_axes;

/* The triangle lies between a and b along each direction. */
HOT_INLINE void cross_planes(swept_axes *all, int row, int lane, floatw a, floatw b, floatw reach,
                             floatw sink, floatw velocity)
{
    a = fw_flip(a, velocity);
    b = fw_flip(b, velocity);
    /* An edge along an axis gives a zero direction. The tiny reach keeps that from separating. */
    reach = fw_add(reach, fw_splat(1e-20f));
    floatw pace = fw_div(fw_splat(1), fw_max(fw_abs(velocity), fw_splat(TINY)));
    floatw gap = fw_sub(fw_min(a, b), reach), enter = fw_mul(fw_add(gap, sink), pace);
    all->last_touch = fw_max(fw_mul(gap, pace), all->last_touch);
    all->last_enter = fw_max(enter, all->last_enter);
    all->first_leave =
        fw_min(fw_mul(fw_add(fw_max(a, b), fw_sub(reach, sink)), pace), all->first_leave);
    fw_store(&all->gap[row][lane], gap);
    fw_store(&all->velocity[row][lane], velocity);
    fw_store(&all->enter[row][lane], enter);
}

HOT_INLINE floatw face_and_axes(int lane, float along_normal, vec3 v)
{
    return fw_make(lane ? v_at(v, lane == 3 ? 2 : 2 - lane) : along_normal, v.y, v.x, v.z);
}

HOT_INLINE void cross_all_planes(swept_axes *all, const triangle_cast *c, const convex *box)
{
    vec3 n = c->face.normal, half_size = aligned_box_half(box);
    const vec3 *p = c->corners;
    vec3 low = v_min(v_min(p[0], p[1]), p[2]), high = v_max(v_max(p[0], p[1]), p[2]);
    float reach = aligned_box_reach(box, n), sink = v_l1_norm(n) * c->target,
          speed = v_dot(n, c->move);
    all->last_touch = all->last_enter = fw_splat(-FLT_MAX);
    all->first_leave = fw_splat(1);
    for (int i = 0; i < 4; i += WIDTH)
        cross_planes(all, 0, i, face_and_axes(i, c->face.offset, low),
                     face_and_axes(i, c->face.offset, high), face_and_axes(i, reach, half_size),
                     face_and_axes(i, sink, v_splat(c->target)), face_and_axes(i, speed, c->move));
    for (int i = 0; i < 3; i += WIDTH) {
        vec3w from = lanes_of(p, i), third = lanes_of(p, i + 2),
              edge = vw_sub(lanes_of(p, i + 1), from);
        vec3w half = vw_splat(half_size), move = vw_splat(c->move);
        for (int row = 1; row < 4; row++) {
            floatw y = fw_abs(edge.y), z = fw_abs(edge.z);
            cross_planes(all, row, i, vw_cross(edge, from).x, vw_cross(edge, third).x,
                         fw_add(fw_mul(y, half.z), fw_mul(z, half.y)),
                         fw_mul(fw_add(y, z), fw_splat(c->target)), vw_cross(edge, move).x);
            from = next_axes(from), third = next_axes(third), edge = next_axes(edge);
            half = next_axes(half), move = next_axes(move);
        }
    }
}

/* The direction along which the box sinks in last, as 4 * row + lane. A direction in row 0 wins
 * even if it is a rounding error earlier. */
HOT_INLINE int last_direction(const swept_axes *all, const triangle_cast *c, float last)
{
    unsigned lanes = 0;
    float slack = c->slack * v_l1_norm(c->face.normal);
    for (int i = 0; i < 4; i += WIDTH) {
        floatw behind = fw_mul(fw_sub(fw_splat(last), fw_load(&all->enter[0][i])),
                               fw_abs(fw_load(&all->velocity[0][i])));
        lanes |= maskw_bits(fw_at_most(behind, face_and_axes(i, slack, v_splat(c->slack)))) << i;
    }
    if (lanes) return first_lane(lanes);
    int i = 0;
    while (i < 8 && all->enter[1 + i / 3][i % 3] < last) i++;
    return 4 + i + i / 3;
}

static bool cast_box(const triangle_cast *c, const convex *box, finding *found)
{
    static const vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (v_smallest(aligned_box_half(box)) <= 4 * f_max(c->target, c->noise)) return false;
    swept_axes all;
    cross_all_planes(&all, c, box);
    float last = fw_largest(all.last_enter);
    if (maskw_bits(fw_at_most(all.first_leave, fw_splat(f_max(last, 0))))) return true;

    int which = last_direction(&all, c, last), row = which / 4, lane = which % 4;
    float gap = all.gap[row][lane], velocity = all.velocity[row][lane];
    vec3 n = c->face.normal;
    if (row)
        n = colli_unit(v_cross(axes[row - 1], v_sub(c->corners[(lane + 1) % 3], c->corners[lane])));
    else if (lane) n = axes[lane == 3 ? 2 : 2 - lane];
    n = v_along(v_splat(0), n, -f_sign(velocity));
    float speed = -v_dot(n, c->move) / v_l1_norm(n);
    if (gap <= 0 || speed <= c->noise) return false;
    *found = (finding){.status = COLLI_HIT, .fraction = gap / f_abs(velocity), .contact = {n, 0}};
    /* Backing out along a shallow plane may end far from the triangle. */
    floatw soon = fw_splat(found->fraction + c->target / c->length);
    return speed >= SHALLOW_CAST * c->length || !maskw_bits(fw_less(soon, all.last_touch));
}

/* ---- A ball or a capsule ----
 *
 * The time at which a point of the core comes within the radius of a point of an edge is convex in
 * those two points. So the first pair is found as a closest pair is: by clamping each in turn. */

HOT_INLINE floatw fw_clamp(floatw a, float low, float high)
{
    return fw_min(fw_max(a, fw_splat(low)), fw_splat(high));
}

HOT_INLINE floatw inverse_square(vec3w v)
{
    return fw_div(fw_splat(1), fw_max(vw_dot(v, v), fw_splat(TINY)));
}

/* The u, from `least` to 1, of the point start + u * along that a moving ball meets first. */
static NO_INLINE floatw first_on_segment(const vec3w *start, const vec3w *along, const vec3w *move,
                                         floatw squared_radius, float least)
{
    floatw per = inverse_square(*along);
    floatw u = fw_mul(vw_dot(*start, *along), per), rise = fw_mul(vw_dot(*move, *along), per);
    vec3w place = vw_sub(*start, vw_scale(*along, u));
    vec3w delta = vw_sub(*move, vw_scale(*along, rise));
    floatw pace = inverse_square(delta), t = fw_mul(vw_dot(place, delta), pace);
    place = vw_sub(place, vw_scale(delta, t));
    floatw room = fw_max(fw_sub(squared_radius, vw_dot(place, place)), fw_splat(0));
    t = fw_clamp(fw_sub(t, fw_sqrt(fw_mul(room, pace))), 0, 1);
    return fw_clamp(fw_sub(fw_mul(rise, t), u), least, 1);
}

/* The point of the core, from -1 to 1, that first meets each edge's whole line. */
HOT_INLINE floatw first_on_core(vec3w from, vec3w edge, vec3w axis, vec3w move, float radius)
{
    vec3w across = vw_cross(axis, edge), up = vw_cross(edge, across);
    floatw squared = fw_max(vw_dot(across, across), fw_splat(TINY)), speed = vw_dot(across, move);
    floatw gap =
        fw_sub(fw_flip(vw_dot(across, from), speed), fw_mul(fw_sqrt(squared), fw_splat(radius)));
    floatw t = fw_clamp(fw_div(gap, fw_max(fw_abs(speed), fw_splat(TINY))), 0, 1);
    return fw_clamp(fw_div(vw_dot(vw_sub(from, vw_scale(move, t)), up), squared), -1, 1);
}

/* Finds when the body has sunk into each of WIDTH edges (1 if never). Returns a bit per graze. */
HOT_INLINE unsigned sink_into_edges(const triangle_cast *c, const convex *body, int i,
                                    float times[WIDTH])
{
    float radius = body->radius - c->target;
    floatw squared = fw_splat(radius * radius), zero = fw_splat(0);
    vec3w move = vw_splat(c->move), axis = vw_splat(body->axes[1]);
    bool tall = !v_is_zero(body->axes[1]);
    vec3w from = lanes_of(c->corners, i), edge = vw_sub(lanes_of(c->corners, i + 1), from),
          point = from;
    if (tall) point = vw_sub(from, vw_scale(axis, first_on_core(from, edge, axis, move, radius)));
    point = vw_add(from, vw_scale(edge, first_on_segment(&point, &edge, &move, squared, 0)));
    if (tall)
        point = vw_add(point, vw_scale(axis, first_on_segment(&point, &axis, &move, squared, -1)));

    floatw pace = inverse_square(move), middle = fw_mul(vw_dot(point, move), pace);
    vec3w aside = vw_sub(point, vw_scale(move, middle));
    floatw room = fw_sub(squared, vw_dot(aside, aside));
    floatw early = fw_sqrt(fw_mul(fw_max(room, zero), pace));
    maskw meets = maskw_and(fw_less(zero, room), fw_less(zero, fw_add(middle, early)));
    fw_store(times, fw_select(meets, fw_sub(middle, early), fw_splat(1)));
    return maskw_bits(fw_less(fw_abs(room), fw_mul(squared, fw_splat(GRAZE_ROOM))));
}

/* Tries the edges, starting at `edge`. A hit on an edge is the first on the triangle if the third
 * corner is behind the contact plane. The fraction found is where the body has sunk in. */
HOT_INLINE bool cast_round_at_edges(const triangle_cast *c, const convex *body, int edge,
                                    finding *found)
{
    float times[WIDTH];
    unsigned grazed = 0;
    bool missed = true;
    for (int tried = 0; tried < 3; tried++, edge = edge == 2 ? 0 : edge + 1) {
        int lane = edge % WIDTH, next = edge == 2 ? 0 : edge + 1;
        if (tried % WIDTH == 0) grazed = sink_into_edges(c, body, edge - lane, times);
        if (grazed >> lane & 1) return false;
        if (!(times[lane] < 1)) continue;
        missed = false;
        /* Measure the normal afresh where the body stops, since the cast rounds too much for a thin
         * body. A closest-point normal is always perpendicular to the edge and the core. */
        vec3 half = body->axes[1], at = v_scale(c->move, times[lane]), from = c->corners[edge];
        vec3 delta =
            colli_nearest_to_segment(half, v_sub(from, at), v_sub(c->corners[next], from)).delta;
        vec3 third = v_sub(c->corners[3 - edge - next], at);
        if (c->slack * body->radius < v_dot(delta, v_add(third, delta)) + f_abs(v_dot(delta, half)))
            continue;
        *found = (finding){.status = COLLI_HIT, .fraction = times[lane], .contact = {delta, 0}};
        return true;
    }
    return missed;
}

static bool cast_round(const triangle_cast *c, const convex *body, finding *found)
{
    vec3 half = body->axes[1], n = v_scale(c->face.normal, -f_sign(c->face.offset));
    float tilt = v_dot(n, half), speed = -v_dot(n, c->move), height = f_abs(c->face.offset);
    float gap = height - (f_abs(tilt) + body->radius);
    if (f_max(f_max(c->target, c->noise), c->slack) >= ROUND_CAST_NOISE * body->radius ||
        f_abs(gap) <= 4 * c->target || c->length <= c->noise)
        return false;
    bool clear = gap > 0;
    if (clear && (gap + c->target >= speed || speed <= c->noise)) return true;
    /* The body meets an edge first, unless the core's lowest point lands inside the triangle. */
    float t = clear ? gap / speed : 0,
          above = clear ? body->radius : f_max(height - f_abs(tilt), 0);
    vec3 end = v_scale(half, -f_sign(tilt) * height / (f_max(f_abs(tilt), height) + TINY));
    unsigned beyond =
        edges_beyond(c->corners, c->face.normal, v_along(v_along(end, c->move, t), n, -above));
    if (!beyond && !clear) return false;
    if (beyond) {
        if (!cast_round_at_edges(c, body, first_edge(beyond), found)) return false;
        if (!found->status) return true;
        /* If the edge is met no later than the plane, keep the face's steadier normal. */
        if (!clear || gap + c->target + c->slack < found->fraction * speed) {
            n = colli_unit(found->contact.normal);
            speed = -v_dot(n, c->move);
            if (speed <= 0) return false;
            t = found->fraction - c->target / speed;
        }
    }
    *found = (finding){.status = COLLI_HIT, .fraction = t, .contact = {n, 0}};
    return t > 0;
}

bool colli_cast_at_triangle(const query *q, const convex *triangle, float limit, finding *found)
{
    const convex *body = &q->body;
    if (!is_simple_body(body) || !v_is_zero(body->centre) || !v_is_zero(triangle->centre))
        return false;
    bool is_round = body->kind == CONVEX_ROUND;
    float size = is_round ? body->radius : q->size, length = v_l1_norm(q->move);
    const triangle_cast c = {.corners = triangle->axes,
                             .face = colli_triangle_plane(triangle),
                             .move = q->move,
                             .target = cast_target(size, q->slop),
                             .noise = 4 * FLOAT_STEP * (size + length),
                             .length = length,
                             .slack = corner_rounding(triangle->axes)};
    if (v_is_zero(c.face.normal) ||
        !(is_round ? cast_round(&c, body, found) : cast_box(&c, body, found)))
        return false;
    if (found->fraction > limit) found->status = COLLI_MISS;
    return true;
}
