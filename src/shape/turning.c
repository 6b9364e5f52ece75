/* Conservative advancement for a turning body.
 *
 * Over a separating plane with normal n, a point p of the body rises in time t by at least
 *
 *     t n.(move + w x p) - t^2 |w| |w x n| r / 2
 *
 * where w is the turn and r the body's reach from the axis. The lowest of these parabolas is
 * concave, so where it is above a level at two times, the body is above it in between. A door
 * turning over a floor has w x n = 0, and passes in one step. */
#include "shape/turning.h"

#include "shape/kinds.h"

/* Relative to a turning body's reach from its pivot: a gap this small counts as touching. It is
 * some twenty times the rounding in a rotation. */
#define TURN_TOLERANCE 1e-5f

enum {
    TURN_ROUNDS = 64,
    TURN_ROUNDS_PER_RADIAN = 1024, /* a wheel that spins against a floor needs this many */
    TURN_REFINEMENTS = 24,
    TURN_STRIDE = 64 /* in tolerances: a step that moves no point this far is no progress */
};

convex colli_spun(const convex *body, spin turn, float fraction)
{
    float sine, cosine;
    colli_sin_cos(0.5f * turn.angle * fraction, &sine, &cosine);
    vec3 part = v_scale(turn.axis, sine);
    frame turned = {.scale = {1, 1, 1}, .plain = v_is_zero(part)};
    colli_quat_axes((colli_quat){part.x, part.y, part.z, cosine}, turned.axes);
    convex result = *body;
    colli_convex_turn(&result, &turned);
    return result;
}

/* How far a box reaches from an axis through the origin. */
static float reach_from_axis(colli_aabb box, vec3 axis)
{
    float reach = 0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = v_make(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                             i & 4 ? box.max.z : box.min.z);
        reach = f_max(reach, v_length(v_across(corner, axis)));
    }
    return reach;
}

colli_aabb colli_spun_bounds(colli_aabb box, spin turn)
{
    vec3 a = turn.axis, middle = v_midpoint(box.min, box.max);
    vec3 squares = v_mul(a, a);
    vec3 disc = v_make(sqrtf(squares.y + squares.z), sqrtf(squares.z + squares.x),
                       sqrtf(squares.x + squares.y));
    disc = v_scale(disc, reach_from_axis(box, a));
    /* No point goes farther than its arc, and none leaves the cylinder around the axis. */
    vec3 arc = v_scale(disc, turn.angle), centre = v_scale(a, v_dot(a, middle));
    vec3 half = v_along(disc, v_abs(a), v_dot(v_abs(a), v_sub(box.max, middle)));
    vec3 rounding = v_splat(TURN_TOLERANCE * v_largest(v_max(v_neg(box.min), box.max)));
    return (colli_aabb){v_sub(v_max(v_sub(box.min, arc), v_sub(centre, half)), rounding),
                        v_add(v_min(v_add(box.max, arc), v_add(centre, half)), rounding)};
}

/* How a body's points move over one plane. */
typedef struct descent_bound {
    const convex *body;
    vec3 normal, swing; /* a point's rate of rise is `rate` plus its dot product with `swing` */
    float rate, bend;
} descent_bound;

/* Returns a time step, up to `most`, during which the body sinks by no more than `room`. */
static float safe_step(const descent_bound *b, float room, float max_step)
{
    vec3 lowest = colli_convex_core_support(b->body, v_neg(b->normal));
    float t = max_step;
    for (int round = 1;; round++) {
        vec3 p = colli_convex_core_support(b->body, v_neg(v_along(b->normal, b->swing, t)));
        float height = room + f_max(v_dot(v_sub(p, lowest), b->normal), 0);
        float rate = b->rate + v_dot(v_add(b->body->centre, p), b->swing);
        float left = height + t * (rate - t * b->bend);
        if (!(left < 0)) return t;
        /* Once t is nearly right, interpolating linearly from the start loses little. */
        if (round == TURN_REFINEMENTS || room > -16 * left) return t * room / (room - left);
        float root = sqrtf(rate * rate + 4 * b->bend * height);
        t = f_min(t, rate > 0 ? (rate + root) / (2 * b->bend) : 2 * height / (root - rate));
    }
}

finding colli_cast_turning(const convex *body, vec3 move, spin turn, const convex *obstacle,
                           float limit, float slop)
{
    convex core = *body;
    core.radius = 0;
    colli_aabb box = colli_convex_bounds(&core);
    float swing = turn.angle * reach_from_axis(box, turn.axis), travel = swing + v_length(move);
    float size = v_largest(v_max(v_neg(box.min), box.max)) + body->radius;
    float tolerance = f_max(TURN_TOLERANCE * size + 4 * FLOAT_STEP * travel, slop);
    float deepest = -2 * tolerance;
    int rounds = TURN_ROUNDS + (int)(TURN_ROUNDS_PER_RADIAN * turn.angle);

    /* Advance to contact, record the touch, and go on a little to tell a hit from a graze. */
    finding touch = {.status = COLLI_MISS, .fraction = 0, .contact = {{0, 1, 0}, 0}};
    float t = 0, step = 1;
    for (int round = 0;; round++) {
        convex now = colli_spun(body, turn, t);
        separation apart = colli_convex_separate(&now, v_scale(move, t), obstacle, travel);
        if (!round && apart.gap < -2 * tolerance)
            return (finding){.status = COLLI_INSIDE, .fraction = 0, .contact = apart};
        if (!round) deepest = f_min(deepest, apart.gap - tolerance);
        bool clear = apart.gap > 0.5f * tolerance, sunk = apart.gap < -0.25f * tolerance;
        if (!sunk || !touch.status ||
            (step * travel > TURN_STRIDE * tolerance && apart.gap >= -0.75f * tolerance))
            touch = (finding){.status = clear ? COLLI_MISS : COLLI_HIT,
                              .fraction = t,
                              .contact = {apart.normal, 0}};
        if (touch.fraction > limit) break;
        if (round == rounds || apart.gap < deepest + 0.5f * tolerance) {
            touch.status = COLLI_HIT;
            return touch;
        }
        vec3 lever = v_cross(apart.normal, turn.axis);
        descent_bound bound = {.body = &now,
                               .normal = apart.normal,
                               .swing = v_scale(lever, turn.angle),
                               .rate = v_dot(apart.normal, move),
                               .bend = 0.5f * turn.angle * swing * v_length(lever)};
        float level = clear ? 0.125f * tolerance : sunk ? deepest : -0.5f * tolerance;
        step = safe_step(&bound, apart.gap - level, 1 - t);
        if (!(step < 1 - t)) break;
        t += step;
    }
    return (finding){.status = COLLI_MISS};
}
