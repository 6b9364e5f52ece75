/* Closed forms for spheres, capsules and boxes against each other. */
#include "shape/difference.h"

/* Where the segment from -half to half is nearest to a point, from -1 to 1. */
static float place_on_segment(vec3 half, vec3 point)
{
    float squared = v_dot(half, half);
    return f_less(FLT_MIN, squared) ? f_clamp(v_dot(point, half) / squared, -1, 1) : 0;
}

vec3 colli_between_segments(vec3 offset, vec3 a, vec3 b)
{
    vec3 wall = v_cross(b, colli_unit(v_cross(a, b))); /* the plane through b that a crosses */
    float rate = v_dot(a, wall), height = v_dot(offset, wall);
    float s = f_less(0, f_abs(rate)) ? f_clamp(-height / rate, -1, 1) : 0;
    vec3 rest = v_along(offset, b, -place_on_segment(b, v_along(offset, a, s)));
    return v_along(rest, a, -place_on_segment(a, rest));
}

static vec3 outside_box(vec3 point, vec3 half)
{
    return v_sub(point, v_min(v_max(point, v_neg(half)), half));
}

/* The shortest way from an aligned box to a segment. Along the segment, the slope of the squared
 * distance rises, and is straight between the places where it crosses the box's planes. */
static vec3 from_box_to_segment(vec3 half, vec3 centre, vec3 along)
{
    float ends[2] = {-1, 1}, slopes[2];
    for (int i = 0; i < 2; i++) {
        vec3 way = outside_box(v_along(centre, along, ends[i]), half);
        slopes[i] = v_dot(way, along);
        if (!f_less(0, slopes[i] * ends[i])) return way;
    }
    for (int i = 0; i < 6; i++) {
        float rate = v_at(along, i / 2), plane = v_at(half, i / 2);
        if (rate == 0) continue;
        float t = ((i & 1 ? plane : -plane) - v_at(centre, i / 2)) / rate;
        if (!(f_less(ends[0], t) && f_less(t, ends[1]))) continue;
        float slope = v_dot(outside_box(v_along(centre, along, t), half), along);
        ends[f_less(0, slope)] = t;
        slopes[f_less(0, slope)] = slope;
    }
    float t = ends[0] + (ends[1] - ends[0]) * (slopes[0] / (slopes[0] - slopes[1]));
    return outside_box(v_along(centre, along, t), half);
}

/* Zero for a box that is sheared or flat. */
static vec3 from_box_to_round(const convex *box, vec3 centre, vec3 along)
{
    if (box->kind == CONVEX_ALIGNED_BOX)
        return from_box_to_segment(aligned_box_half(box), centre, along);
    vec3 axes[3];
    float half[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = colli_unit(box->axes[i]);
        half[i] = v_dot(axes[i], box->axes[i]);
    }
    for (int i = 0; i < 3; i++)
        if (v_is_zero(axes[i]) || f_less(SQUARE_AXES, f_abs(v_dot(axes[i], axes[(i + 1) % 3]))))
            return v_splat(0);
    return axes_combine(axes, from_box_to_segment(v_load(half), axes_project(axes, centre),
                                                  axes_project(axes, along)));
}

static bool rounds_apart(difference *d)
{
    const convex *body = d->body, *obstacle = d->obstacle;
    vec3 way, along = body->axes[1];
    if (body->kind != CONVEX_ROUND) {
        along = obstacle->axes[1];
        way = v_neg(from_box_to_round(body, v_neg(d->offset), along));
    } else if (obstacle->kind != CONVEX_ROUND) {
        way = from_box_to_round(obstacle, d->offset, along);
    } else {
        way = colli_between_segments(d->offset, along, obstacle->axes[1]);
        along = v_max(v_abs(along), v_abs(obstacle->axes[1]));
    }
    if (!f_less(CLEAR_OFFSET * v_largest(v_abs(along)), v_largest(v_abs(way)))) return false;
    colli_difference_probe(d, colli_unit(way));
    /* Rounding far along a wide box can turn the way, which then shows as a shorter gap. */
    return !f_less(d->best.gap + 8 * difference_rounding(d, d->best.normal), v_length(way));
}

/* Each face of the difference of two boxes or segments is spanned by two of their six axes. */
static bool separating_axes(difference *d, float enough)
{
    vec3 axes[6];
    memcpy(axes, d->obstacle->axes, sizeof d->obstacle->axes);
    memcpy(axes + 3, d->body->axes, sizeof d->body->axes);
    for (int j = 1; j < 6; j++) {
        for (int i = 0; i < j; i++) {
            vec3 normal = colli_unit(v_cross(axes[i], axes[j]));
            if (v_is_zero(normal)) continue;
            colli_difference_probe(d, f_less(v_dot(normal, d->offset), 0) ? v_neg(normal) : normal);
            if (f_less(enough, d->best.gap)) return true;
        }
    }
    /* A difference with no volume has no depth, and leaves the distance open. */
    vec3 n = d->best.normal;
    float depth = -d->best.gap;
    return f_less(depth, FLT_MAX) && f_less(4 * difference_rounding(d, n), depth);
}

bool colli_difference_closed_form(difference *d, float enough)
{
    if (d->body->kind > CONVEX_BOX || d->obstacle->kind > CONVEX_BOX) return false;
    bool round = d->body->kind == CONVEX_ROUND, other_round = d->obstacle->kind == CONVEX_ROUND;
    if ((round || other_round) && rounds_apart(d)) return true;
    return !(round && other_round) && separating_axes(d, enough);
}
