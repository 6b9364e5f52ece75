/* Chooses the method for a pair of solids, and casts one at the other. */
#include "shape/sweep.h"

/* Shifts each of a hull's planes by the box's extent along it. */
static clearance gauge_box_planes(const convex *body, vec3 at, const convex *hull, float enough)
{
    vec3 centre = v_sub(v_add(at, body->centre), hull->centre);
    clearance best = {{0, 1, 0}, -FLT_MAX, 1};
    for (uint32_t i = 0; i < hull->plane_count && !f_less(enough, best.gap); i++) {
        colli_plane plane = hull->planes[i];
        float stretch = sum_of_sizes(plane.normal);
        float gap =
            (colli_plane_distance(plane, centre) - aligned_box_reach(body, plane.normal)) / stretch;
        if (f_less(best.gap, gap)) best = (clearance){plane.normal, gap, stretch};
    }
    return best;
}

separation colli_box_widest(const convex *box, vec3 at, const convex *obstacle,
                            const colli_plane *face)
{
    if (obstacle->kind == CONVEX_TRIANGLE)
        return colli_box_triangle_widest(box, at, obstacle, face);
    vec3 centre = v_sub(v_add(at, box->centre), obstacle->centre);
    separation best = {{0, 1, 0}, -FLT_MAX};
    for (uint32_t i = 0; obstacle->planes && i < obstacle->plane_count; i++) {
        colli_plane plane = obstacle->planes[i];
        float gap = colli_plane_distance(plane, centre) - aligned_box_reach(box, plane.normal);
        if (f_less(best.gap, gap)) best = (separation){plane.normal, gap};
    }
    return best;
}

static bool box_has_closed_form(const convex *obstacle)
{
    return obstacle->kind == CONVEX_TRIANGLE || obstacle->kind == CONVEX_ALIGNED_BOX ||
           obstacle->planes;
}

clearance colli_gauge(const convex *body, vec3 at, const convex *obstacle, const colli_plane *face,
                      float enough)
{
    if (f_less(0, body->radius) && obstacle->kind == CONVEX_TRIANGLE)
        return colli_gauge_round_triangle(body, at, obstacle, face, enough);
    if (body->kind == CONVEX_ALIGNED_BOX && box_has_closed_form(obstacle)) {
        if (obstacle->kind == CONVEX_TRIANGLE)
            return colli_gauge_box_triangle(body, at, obstacle, face, enough);
        if (obstacle->kind == CONVEX_ALIGNED_BOX)
            return colli_gauge_box_box(body, at, obstacle, face, enough);
        return gauge_box_planes(body, at, obstacle, enough);
    }
    separation apart = colli_convex_distance(body, at, obstacle, enough);
    if (!v_is_zero(face->normal) && !f_less(apart.gap, 0)) {
        /* The general method errs low, so on a face the plane does as well, with a truer normal. */
        clearance flat = colli_plane_clearance(body, at, face);
        if (!f_less(flat.gap, apart.gap * (1 - FACE_PREFERENCE))) return flat;
    }
    return (clearance){apart.normal, apart.gap, 1};
}

clearance colli_plane_clearance(const convex *body, vec3 at, const colli_plane *face)
{
    if (body->kind == CONVEX_ROUND) return round_from_plane(body, at, face);
    if (body->kind == CONVEX_ALIGNED_BOX) return box_from_plane(body, at, face);
    float height = colli_plane_distance(*face, at);
    clearance above = {face->normal, height - colli_convex_extent(body, v_neg(face->normal)), 1};
    if (!f_less(above.gap, 0)) return above;
    clearance below = {v_neg(face->normal), -height - colli_convex_extent(body, face->normal), 1};
    return f_less(above.gap, below.gap) ? below : above;
}

separation colli_convex_separate(const convex *body, vec3 at, const convex *obstacle, float enough)
{
    if (!f_less(0, body->radius) || obstacle->kind != CONVEX_TRIANGLE)
        return colli_convex_distance(body, at, obstacle, enough);
    colli_plane face = colli_convex_face(obstacle);
    clearance c = colli_gauge_round_triangle(body, at, obstacle, &face, enough);
    return (separation){c.normal, c.gap};
}

/* A closed form is as good just past contact as before it, so it aims there: what merely grazes
 * is then no hit. The general method has no normal at contact, so it aims just short. */
static sweep plan_cast(const convex *body, vec3 at, vec3 move, const convex *obstacle, float limit,
                       float slop)
{
    float size = 0;
    bool closed_form = false;
    if (body->kind == CONVEX_ROUND) {
        size = body->radius;
        closed_form = obstacle->kind == CONVEX_TRIANGLE && f_less(slop, size);
    } else if (body->kind == CONVEX_ALIGNED_BOX) {
        size = v_largest(aligned_box_half(body));
        /* A box too thin to sink in by the aim would pass through a triangle. */
        closed_form = box_has_closed_form(obstacle) &&
                      f_less(f_max(2 * CAST_AIM * size, slop), v_smallest(aligned_box_half(body)));
    } else {
        colli_aabb bounds = colli_convex_bounds(body);
        size = 0.5f * v_largest(v_sub(bounds.max, bounds.min));
    }
    float aim = f_max(CAST_AIM * size, 0.25f * slop), length = sum_of_sizes(move);
    /* A step must not round its way through two solids that have no thickness. */
    float short_aim = f_max(aim, 2 * FLOAT_STEP * length);
    return (sweep){.measure = colli_gauge,
                   .body = body,
                   .at = at,
                   .move = move,
                   .length = length,
                   .margin = closed_form ? -aim : short_aim,
                   .tolerance = 0.5f * (closed_form ? aim : short_aim),
                   .noise = 4 * FLOAT_STEP * (size + length),
                   .limit = limit,
                   .lead = closed_form ? aim : 0,
                   .deepest = f_max(slop, 2 * aim)};
}

COLD colli_status colli_convex_cast(const convex *body, vec3 at, vec3 move, const convex *obstacle,
                                    float limit, float slop, float *fraction, separation *contact)
{
    sweep s = plan_cast(body, at, move, obstacle, limit, slop);
    colli_plane face = colli_convex_face(obstacle);
    float t = 0;
    if (!v_is_zero(face.normal)) {
        clearance flat = colli_plane_clearance(body, at, &face);
        float speed = closing_speed(&flat, move);
        if (f_less(speed * limit, flat.gap) && f_less(0, flat.gap)) return COLLI_MISS;
        if (!f_less(flat.gap, -s.deepest) && !f_less(s.noise, speed)) return COLLI_MISS;
        if (f_less(s.margin, flat.gap) && f_less(0, flat.gap)) t = (flat.gap - s.margin) / speed;
    }
    clearance c;
    if (!colli_advance(&s, obstacle, &face, &t, &c)) return COLLI_MISS;
    if (!f_less(0, t) && f_less(c.gap, -s.deepest)) {
        *fraction = 0;
        *contact = colli_convex_separate(body, at, obstacle, 0);
        return COLLI_INSIDE;
    }
    /* Along the last plane to where it touches: never past the solid itself. */
    float speed = closing_speed(&c, move);
    bool shallow = f_less(c.gap, 0) && f_less(0, t) && f_less(speed, SHALLOW_CAST * s.length);
    t = f_max(t + c.gap / speed, 0);
    if (shallow) {
        /* That may be a long way back, where the plane has left the solid: so come up again. */
        s.margin = 0;
        s.limit = 1;
        if (colli_advance(&s, obstacle, &face, &t, &c))
            t = f_max(t + c.gap / closing_speed(&c, move), 0);
    }
    if (f_less(limit, t)) return COLLI_MISS;
    *fraction = t;
    *contact = (separation){c.normal, 0};
    return COLLI_HIT;
}
