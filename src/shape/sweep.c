/* Chooses the method for a pair of solids, and casts one at the other. */
#include "shape/sweep.h"

/* Prefer a face's plane if its gap is within this fraction of the general method's gap. */
#define FACE_PREFERENCE 1e-3f

const closed_forms colli_closed_forms[CONVEX_KINDS] = {
    [CONVEX_ROUND] = {colli_clearance_round_round, NULL},
    [CONVEX_ALIGNED_BOX] = {colli_clearance_round_box, colli_clearance_box_box},
    [CONVEX_BOX] = {colli_clearance_round_box, colli_clearance_box_turned_box},
    [CONVEX_TRIANGLE] = {colli_clearance_round_triangle, colli_clearance_box_triangle},
    [CONVEX_CYLINDER] = {GENERAL(colli_clearance_round_box), NULL},
    [CONVEX_HULL] = {NULL, GENERAL(colli_clearance_box_planes)},
};

/* Null if the pair has no closed form. A bare point or segment has no normal on a triangle. */
HOT_INLINE clearance_query *closed_form(const convex *body, const convex *obstacle)
{
    const closed_forms *forms = &colli_closed_forms[obstacle->kind];
    if (body->kind == CONVEX_ROUND)
        return obstacle->kind != CONVEX_TRIANGLE || f_less(0, body->radius) ? forms->from_round
                                                                            : NULL;
    bool planes_known = obstacle->kind != CONVEX_HULL || obstacle->planes;
    return body->kind == CONVEX_ALIGNED_BOX && planes_known ? forms->from_box : NULL;
}

static NO_INLINE clearance any_pair(const convex *body, vec3 at, const convex *obstacle,
                                    const colli_plane *face, float enough)
{
    separation apart = colli_convex_separate(body, at, obstacle, enough);
    if (!v_is_zero(face->normal) && apart.gap >= 0) {
        /* The general method errs low, so over a face the plane is as good, with a truer normal. */
        clearance flat = colli_plane_clearance(body, at, face);
        if (flat.gap >= apart.gap * (1 - FACE_PREFERENCE)) return flat;
    }
    return (clearance){apart.normal, apart.gap, 1};
}

clearance colli_clearance(const convex *body, vec3 at, const convex *obstacle,
                          const colli_plane *face, float enough)
{
    clearance_query *measure = closed_form(body, obstacle);
    return (measure ? measure : any_pair)(body, at, obstacle, face, enough);
}

clearance colli_plane_clearance(const convex *body, vec3 at, const colli_plane *face)
{
    if (body->kind == CONVEX_ROUND) return round_from_plane(body, at, face);
    if (body->kind == CONVEX_ALIGNED_BOX) return box_from_plane(body, at, face);
    float height = plane_distance(*face, at);
    clearance above = {face->normal, height - colli_convex_extent(body, v_neg(face->normal)), 1};
    if (above.gap >= 0) return above;
    clearance below = {v_neg(face->normal), -height - colli_convex_extent(body, face->normal), 1};
    return above.gap < below.gap ? below : above;
}

separation colli_convex_separate(const convex *body, vec3 at, const convex *obstacle, float enough)
{
    /* The closed forms take the round solid first. */
    bool swap = body->kind != CONVEX_ROUND && obstacle->kind == CONVEX_ROUND;
    const convex *round = swap ? obstacle : body, *other = swap ? body : obstacle;
    clearance_query *measure = round->kind == CONVEX_ROUND ? closed_form(round, other) : NULL;
    if (!measure) return colli_convex_distance(body, at, obstacle, enough);
    colli_plane face = colli_triangle_plane(other);
    clearance c = measure(round, swap ? v_neg(at) : at, other, &face, enough);
    return (separation){swap ? v_sub(v_splat(0), c.normal) : c.normal, c.gap};
}

/* A closed form is accurate in a slight overlap, so its cast aims just past contact, and a mere
 * graze is no hit. The general method has no normal at contact, so its cast aims just short. */
static sweep plan_cast(const convex *body, vec3 at, vec3 move, const convex *obstacle, float limit,
                       float slop)
{
    float size = body->radius;
    clearance_query *measure = closed_form(body, obstacle);
    bool sinks = false;
    if (body->kind == CONVEX_ROUND) {
        sinks = measure && size > slop;
    } else if (body->kind == CONVEX_ALIGNED_BOX) {
        size = v_largest(aligned_box_half(body));
        /* A box thinner than the target depth would pass through a triangle. */
        sinks = measure && v_smallest(aligned_box_half(body)) > f_max(2 * CAST_TARGET * size, slop);
    } else {
        colli_aabb bounds = colli_convex_bounds(body);
        size = 0.5f * v_largest(v_sub(bounds.max, bounds.min));
    }
    float target = cast_target(size, slop), length = v_l1_norm(move);
    /* Stop short by more than a step's rounding, or flat solids could pass through each other. */
    float target_gap = f_max(target, 2 * FLOAT_STEP * length);
    return (sweep){.measure = measure ? measure : colli_clearance,
                   .body = body,
                   .at = at,
                   .move = move,
                   .length = length,
                   .margin = sinks ? -target : target_gap,
                   .tolerance = 0.5f * (sinks ? target : target_gap),
                   .noise = 4 * FLOAT_STEP * (size + length),
                   .limit = limit,
                   .lead = CAST_LEAD * target,
                   .deepest = f_max(slop, 2 * target)};
}

colli_status colli_convex_cast(const convex *body, vec3 at, vec3 move, const convex *obstacle,
                               float limit, float slop, float *fraction, separation *contact)
{
    sweep s = plan_cast(body, at, move, obstacle, limit, slop);
    colli_plane face = colli_triangle_plane(obstacle);
    float t = 0;
    if (!v_is_zero(face.normal)) {
        clearance flat = colli_plane_clearance(body, at, &face);
        float speed = closing_speed(&flat, move);
        if (f_min(speed * limit + s.lead, speed) < flat.gap && flat.gap > 0) return COLLI_MISS;
        if (flat.gap >= -s.deepest && speed <= s.noise) return COLLI_MISS;
        if (flat.gap > s.margin && flat.gap > 0) t = (flat.gap - s.margin) / speed;
    }
    clearance c;
    if (!colli_advance(&s, obstacle, &face, &t, &c)) return COLLI_MISS;
    if (!(t > 0) && c.gap < -s.deepest) {
        *fraction = 0;
        /* A box's closed form grows it by a cube, so measure the Euclidean depth afresh. */
        *contact = body->kind == CONVEX_ALIGNED_BOX ? colli_convex_separate(body, at, obstacle, 0)
                                                    : (separation){c.normal, c.gap};
        return COLLI_INSIDE;
    }
    /* Go to where the body touches the last plane, which is never past the solid itself. */
    float speed = closing_speed(&c, move);
    bool shallow = c.gap < 0 && t > 0 && speed < SHALLOW_CAST * s.length;
    t = f_max(t + c.gap / speed, 0);
    if (shallow) {
        /* A shallow plane may back the body up to far from the solid, so advance again. */
        s.margin = 0;
        s.limit = 1;
        if (colli_advance(&s, obstacle, &face, &t, &c))
            t = f_max(t + c.gap / closing_speed(&c, move), 0);
    }
    if (t > limit) return COLLI_MISS;
    *fraction = t;
    *contact = (separation){c.normal, 0};
    return COLLI_HIT;
}
