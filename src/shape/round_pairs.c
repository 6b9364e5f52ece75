/* Closed forms for a sphere or a capsule against a round solid, a box, a cylinder or a triangle.
 * Each finds the closest point to the body's core, which is a point or a segment. If the core
 * almost touches, the normal is unreliable, and the general method takes over. */
#include "shape/nearest.h"
#include "shape/sweep.h"

/* Cosine: a box counts as sheared if its axes are further from perpendicular than this. Rotating a
 * box leaves an error of a few float steps. */
#define SQUARE_AXES 1e-6f

enum { CYLINDER_ROUNDS = 12 }; /* most searches take under six */

static NO_INLINE clearance by_general_method(const convex *body, vec3 at, const convex *obstacle,
                                             float enough)
{
    separation apart = colli_convex_distance(body, at, obstacle, enough);
    return (clearance){apart.normal, apart.gap, 1};
}

/* ---- Segments ---- */

/* over / under, clamped to between 0 and 1. It divides only if no clamping is needed. */
HOT_INLINE float clamped_ratio(float over, float under)
{
    return !f_less(0, over) ? 0 : f_less(over, under) ? over / under : 1;
}

/* Returns nearest_pair::delta. */
HOT_INLINE pvec nearest_to_segment(pvec half, pvec from, pvec edge, float *on_core)
{
    /* These are heights along the core, scaled by the length of `half`. */
    float top = p_length_squared(half), start = p_dot(from, half), rise = p_dot(edge, half);
    float stop = start + rise, place = start;
    bool beside =
        f_less(f_min(start, stop), top) && f_less(-top, f_max(start, stop)) && f_less(TINY, top);
    if (beside) {
        /* Projected along the core, even a parallel edge has a well-defined closest point. */
        float per_top = 1 / top;
        pvec across = p_along(edge, half, -rise * per_top);
        pvec aside = p_along(from, half, -start * per_top);
        float t = clamped_ratio(-p_dot(aside, across), p_length_squared(across));
        *on_core = place = (start + rise * t) * per_top;
        if (!f_less(1, f_abs(place))) return p_neg(p_along(aside, across, t));
    }
    pvec delta = p_sub(p_flip(half, place), from);
    float t = clamped_ratio(p_dot(delta, edge), p_length_squared(edge));
    delta = p_along(delta, edge, -t);
    *on_core = beside ? f_clamp((start + rise * t) / top, -1, 1) : f_sign(place);
    return beside ? p_along(delta, half, *on_core - f_sign(place)) : delta;
}

NO_INLINE nearest_pair colli_nearest_to_segment(vec3 half, vec3 from, vec3 edge)
{
    nearest_pair pair;
    p_store(&pair.delta,
            nearest_to_segment(p_pack(half), p_pack(from), p_pack(edge), &pair.on_core));
    return pair;
}

clearance colli_clearance_round_round(const convex *body, vec3 at, const convex *obstacle,
                                      const colli_plane *face, float enough)
{
    (void)face;
    vec3 offset = v_sub(v_add(at, body->centre), obstacle->centre);
    vec3 half = body->axes[1], other = obstacle->axes[1];
    vec3 delta =
        colli_nearest_to_segment(half, v_sub(v_neg(offset), other), v_add(other, other)).delta;
    float distance = v_length(delta), size = v_l1_norm(half) + v_l1_norm(other);
    if (!f_less(CLEAR_OFFSET * size + 1e-15f, distance))
        return by_general_method(body, at, obstacle, enough);
    vec3 n = v_over(delta, distance);
    float gap = v_dot(n, offset) - f_abs(v_dot(n, half)) - f_abs(v_dot(n, other));
    /* Rounding on a long core can tilt the normal. The gap then falls short of the distance. */
    if (f_less(gap + 8 * FLOAT_STEP * (size + distance), distance))
        return by_general_method(body, at, obstacle, enough);
    return (clearance){n, gap - (body->radius + obstacle->radius), 1};
}

/* ---- Boxes, and cylinders, which are boxes with a round cross-section ---- */

/* A core in the space of a box. */
typedef struct boxed_core {
    vec3 axes[3]; /* of unit length; not set for an aligned box */
    vec3 box, centre, half;
    bool round_section;
} boxed_core;

static bool to_box_space(boxed_core *c, const convex *box, vec3 centre, vec3 half)
{
    c->box = aligned_box_half(box), c->centre = centre, c->half = half;
    c->round_section = WITH_GENERAL_SHAPES && box->kind == CONVEX_CYLINDER;
    if (box->kind == CONVEX_ALIGNED_BOX) return true;
    float sizes[3];
    for (int i = 0; i < 3; i++) {
        const pvec axis = p_load(&box->axes[i]);
        sizes[i] = sqrtf(p_length_squared(axis));
        if (!f_less(1e-15f, sizes[i])) return false;
        p_store(&c->axes[i], p_scale(axis, 1 / sizes[i]));
    }
    vec3 shear = v_make(v_dot(c->axes[0], c->axes[1]), v_dot(c->axes[1], c->axes[2]),
                        v_dot(c->axes[2], c->axes[0]));
    c->box = v_make(sizes[0], sizes[1], sizes[2]);
    c->centre = axes_project(c->axes, centre);
    c->half = axes_project(c->axes, half);
    if (c->round_section && f_less(SQUARE_AXES * sizes[0], f_abs(sizes[0] - sizes[2])))
        return false;
    return !f_less(SQUARE_AXES, v_max_norm(shear));
}

HOT_INLINE vec3 from_box_space(const boxed_core *c, const convex *box, vec3 local)
{
    return box->kind == CONVEX_ALIGNED_BOX ? local : axes_combine(c->axes, local);
}

static NO_INLINE vec3 delta_from_box(const boxed_core *c, float on_core)
{
    vec3 point = v_along(c->centre, c->half, on_core);
    vec3 delta = v_sub(point, v_min(v_max(point, v_neg(c->box)), c->box));
    if (!WITH_GENERAL_SHAPES || !c->round_section) return delta;
    float aside = sqrtf(point.x * point.x + point.z * point.z);
    float share = f_less(c->box.x, aside) ? (aside - c->box.x) / aside : 0;
    return v_make(point.x * share, delta.y, point.z * share);
}

/* Beside a cylinder the slope (see nearest_to_box) is not linear, so its zero is found by the
 * Illinois form of regula falsi. */
static nearest_pair nearest_to_cylinder(const boxed_core *c, float ends[2], float slopes[2])
{
    float square_enough = 2 * FLOAT_STEP * v_l1_norm(c->half);
    for (int round = 1, last = -1;; round++) {
        float t = ends[0] + (ends[1] - ends[0]) * (slopes[0] / (slopes[0] - slopes[1]));
        vec3 delta = delta_from_box(c, t);
        float slope = v_dot(delta, c->half);
        if (round == CYLINDER_ROUNDS || !f_less(square_enough * v_l1_norm(delta), f_abs(slope)))
            return (nearest_pair){delta, t};
        int side = f_less(0, slope);
        if (side == last) slopes[!side] *= 0.5f;
        ends[side] = t, slopes[side] = slope, last = side;
    }
}

/* Finds where the slope of the squared distance along the core is zero. That slope only rises, and
 * is linear between the places where the core crosses the box's planes. */
static nearest_pair nearest_to_box(const boxed_core *c)
{
    float ends[2] = {-1, 1}, slopes[2];
    for (int i = 0; i < 2; i++) {
        vec3 delta = delta_from_box(c, ends[i]);
        slopes[i] = v_dot(delta, c->half);
        if (!f_less(0, i ? slopes[i] : -slopes[i])) return (nearest_pair){delta, ends[i]};
    }
    const float *rates = &c->half.x, *planes = &c->box.x, *centre = &c->centre.x;
    for (int i = 0; i < 6; i++) {
        float rate = rates[i / 2], ahead = (i & 1 ? planes[i / 2] : -planes[i / 2]) - centre[i / 2];
        if (!f_less(f_abs(ahead), f_abs(rate))) continue;
        float t = ahead / rate;
        if (!(f_less(ends[0], t) && f_less(t, ends[1]))) continue;
        float slope = v_dot(delta_from_box(c, t), c->half);
        ends[f_less(0, slope)] = t;
        slopes[f_less(0, slope)] = slope;
    }
    if (WITH_GENERAL_SHAPES && c->round_section) return nearest_to_cylinder(c, ends, slopes);
    float t = ends[0] + (ends[1] - ends[0]) * (slopes[0] / (slopes[0] - slopes[1]));
    return (nearest_pair){delta_from_box(c, t), t};
}

static float gap_from_box(const boxed_core *c, vec3 normal)
{
    vec3 size = v_abs(normal);
    if (WITH_GENERAL_SHAPES && c->round_section)
        size = v_make(sqrtf(size.x * size.x + size.z * size.z), size.y, 0);
    return v_dot(normal, c->centre) - f_abs(v_dot(normal, c->half)) - v_dot(size, c->box);
}

/* For a core that overlaps a box: the shortest way out is along a face's normal, or along the cross
 * product of the core and a box axis. For a cylinder, this is right only if the core is a point. */
static NO_INLINE separation core_out_of_box(const boxed_core *c)
{
    separation best = {{0, 1, 0}, -FLT_MAX};
    for (int i = 0; i < 6; i++) {
        vec3 normal = v_on_axis((i + 1) % 3, 1);
        if (i >= 3)
            normal = colli_unit(c->round_section ? v_make(c->centre.x, 0, c->centre.z)
                                                 : v_cross(normal, c->half));
        if (f_less(v_dot(normal, c->centre), 0)) normal = v_sub(v_splat(0), normal);
        float gap = gap_from_box(c, normal);
        if (f_less(best.gap, gap) && !v_is_zero(normal)) best = (separation){normal, gap};
    }
    return best;
}

clearance colli_clearance_round_box(const convex *body, vec3 at, const convex *box,
                                    const colli_plane *face, float enough)
{
    (void)face;
    boxed_core c;
    if (!to_box_space(&c, box, v_sub(v_add(at, body->centre), box->centre), body->axes[1]))
        return by_general_method(body, at, box, enough);
    vec3 delta = nearest_to_box(&c).delta;
    float distance = v_length(delta), size = v_l1_norm(c.half);
    separation apart;
    if (f_less(CLEAR_OFFSET * size + 1e-15f, distance)) {
        apart.normal = v_over(delta, distance);
        apart.gap = gap_from_box(&c, apart.normal);
        float rounding = 8 * FLOAT_STEP * (size + v_dot(v_abs(apart.normal), v_abs(c.centre)));
        if (f_less(apart.gap + rounding, distance)) return by_general_method(body, at, box, enough);
    } else {
        apart = core_out_of_box(&c);
        if (f_less(0, apart.gap) || (c.round_section && !v_is_zero(c.half)))
            return by_general_method(body, at, box, enough);
    }
    return (clearance){from_box_space(&c, box, apart.normal), apart.gap - body->radius, 1};
}

bool colli_nearest_point(const convex *solid, vec3 centre, vec3 half, vec3 *point)
{
    nearest_pair pair;
    if (solid->kind == CONVEX_ROUND) {
        vec3 end = solid->axes[1];
        pair = colli_nearest_to_segment(half, v_sub(v_neg(centre), end), v_add(end, end));
    } else {
        boxed_core c;
        if (!to_box_space(&c, solid, centre, half)) return false;
        pair = nearest_to_box(&c);
        pair.delta = from_box_space(&c, solid, pair.delta);
    }
    *point = v_sub(v_along(centre, half, pair.on_core), pair.delta);
    return true;
}

/* ---- Triangles ---- */

/* For a core that pierces a triangle: push out along the face's normal, or across core and edge. */
static NO_INLINE clearance core_out_of_triangle(const convex *body, vec3 centre,
                                                const convex *triangle, clearance flat)
{
    vec3 corners[3];
    float slack = corners_from(triangle, centre, corners);
    for (int i = 0, last = 2; i < 3; last = i++) {
        vec3 across = v_cross(body->axes[1], v_sub(corners[i], corners[last]));
        float length = v_length(across);
        if (!f_less(1e-15f, length)) continue;
        vec3 heights = axes_project(corners, across);
        float ahead = v_largest(heights), behind = -v_smallest(heights);
        /* If the edge is nearly parallel, rounding tilts `across` toward the core. */
        float depth = f_min(ahead, behind) + f_abs(v_dot(across, body->axes[1]));
        float gap = -depth / length - body->radius;
        if (f_less(flat.gap + slack, gap))
            flat = (clearance){v_over(across, f_less(behind, ahead) ? -length : length), gap, 1};
    }
    return flat;
}

clearance colli_clearance_round_triangle(const convex *body, vec3 at, const convex *triangle,
                                         const colli_plane *face, float enough)
{
    const pvec centre = p_add(p_pack(at), p_load(&body->centre)), half = p_load(&body->axes[1]);
    const pvec n = p_load(&face->normal);
    float height = p_dot(n, centre) - face->offset, tilt = p_dot(n, half);
    float lowest = f_abs(height) - f_abs(tilt), gap = lowest - body->radius;
    const pvec facing = f_less(height, 0) ? p_neg(n) : n;
    bool has_face = !v_is_zero(face->normal), crosses = f_less(lowest, 0);
    if (has_face && f_less(enough, gap)) return make_clearance(facing, gap);

    /* The foot is where the core crosses the plane, or else the point under its lower end. */
    pvec foot = crosses ? p_scale(half, -height / tilt)
                        : p_along(f_less(height, 0) == f_less(tilt, 0) ? p_neg(half) : half, facing,
                                  -lowest);
    const vec3 *corners = triangle->axes;
    const pvec inner = p_sub(centre, p_load(&triangle->centre));
    unsigned beyond =
        has_face ? edges_beyond(corners, face->normal, p_unpack(p_add(inner, foot))) : 7;
    if (!beyond && crosses)
        return core_out_of_triangle(body, p_unpack(centre), triangle, make_clearance(facing, gap));
    if (!beyond) return make_clearance(facing, gap);

    /* The closest edge is nearly always one that the foot is outside, so start there. An edge is
     * proved closest if, along the direction found, the third corner is farther than the edge. */
    pvec delta = n, reach = p_splat(0);
    float least = FLT_MAX, on_core;
    for (int tried = 0, i = first_edge(beyond); tried < 3; tried++) {
        int next = i == 2 ? 0 : i + 1;
        const pvec corner = p_load(&corners[i]);
        pvec from = p_sub(corner, inner), edge = p_sub(p_load(&corners[next]), corner);
        pvec third = p_sub(p_load(&corners[3 - i - next]), inner);
        pvec found = nearest_to_segment(half, from, edge, &on_core);
        float squared = p_length_squared(found);
        if (f_less(squared, least)) least = squared, delta = found;
        reach = p_max(p_max(p_abs(from), p_abs(edge)), p_abs(third));
        if (f_less(p_dot(found, third) + f_abs(p_dot(found, half)), -squared)) break;
        i = next;
    }
    float distance = sqrtf(least), slack = FLOAT_STEP * p_l1_norm(reach);
    /* If the edge is no farther than the plane, prefer the face's steadier normal. */
    if (has_face && !crosses && !f_less(lowest + slack, distance))
        return make_clearance(facing, gap);
    if (!f_less(4 * slack, distance)) return by_general_method(body, at, triangle, enough);
    return make_clearance(p_scale(delta, 1 / distance), distance - body->radius);
}

bool colli_holds_origin(const vec3 corners[3], const vec3 *normal)
{
    return !edges_beyond(corners, *normal, v_splat(0));
}
